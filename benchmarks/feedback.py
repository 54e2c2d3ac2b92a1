"""What the cards say about the wrong Singapore attempts, and about mutants of the right ones.

python -m benchmarks.feedback DATA [--every N] [--start N] [--mutants N] [--work DIR]

DATA is as for benchmarks.singapore. One wrong attempt in every N is graded. Each exercise also gets
--mutants programs: a right attempt after one small edit, so that the faulty line is known.
WORK keeps the exercises between runs, and cards.txt, where every card can be read.
"""

import argparse
import ast
import random
import re
import subprocess
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import TextIO

from benchmarks import singapore
from graders import languages, submission
from graders.course import Course, write_files
from graders.grading import Grader
from graders.report.problems import Problem, problems
from graders.report.words import Words
from graders.running.sandbox import keeping_warm

MOST_MARKED = 3
Tally = Counter[str]


def exercise(data: Path, number: str, work: Path) -> Grader:
    trial, home = singapore.trial(data, {}, number), work / number
    if not (home / "course").exists():
        write_files(home, trial.files)
        command = ["grade", "new", "tp", *trial.options, "--course", "course"]
        subprocess.run(command, cwd=home, stdin=subprocess.DEVNULL, capture_output=True, check=True)
    return Grader(Course(home / "course").exercise("tp"))


def cards(grader: Grader, source: str, log: TextIO, title: str) -> list[Problem]:
    """Those that cost points, and show a call."""
    program = submission.assemble({"tp.py": source.encode()}, "tp.py", grader.exercise)
    found = problems(grader.grade(program, in_class=True))
    found = [card for card in found if card.lead.status == "failed" and card.finding.calls]
    numbered = (f"{n:3} {line}" for n, line in enumerate(source.rstrip().split("\n"), 1))
    print(f"==== {title}", *numbered, sep="\n", file=log)
    print(*(Words("en").message(card.lead) for card in found), sep="\n--\n", file=log, flush=True)
    return found


def count_attempt(found: list[Problem], tally: Tally, errors: Counter[tuple[str, str]]) -> None:
    raised = set()
    for finding in (card.finding for card in found):
        kind = "error" if finding.error else "result"
        codes = [place.code for place in finding.marked]
        tally[kind] += 1
        tally[f"{kind}, def"] += bool(codes) and all(code.startswith("def ") for code in codes)
        tally[f"{kind}, nothing"] += not codes
        if finding.error:
            told = (note.key for note in finding.notes if note.key.startswith("explain."))
            raised.add((without_particulars(finding.error), next(told, "NOT EXPLAINED")))
    errors.update(raised)
    tally["attempts"] += 1


def without_particulars(error: str) -> str:
    return re.sub(r"'[^']*'|\"[^\"]*\"|\d+|[\w.<>]+(?=\(\))", "_", error)[:80]


def mutants(folder: Path, start: int) -> Iterator[tuple[str, str, int]]:
    """A right attempt, one of its mutants, and the line on which the changed statement starts."""
    chance, paths = random.Random(start), sorted(folder.glob("code/correct/*.py"))
    for path in chance.sample(paths, len(paths)):
        # Each statement on one line, so that there is no doubt which line was changed.
        source = ast.unparse(ast.parse(path.read_bytes()))
        if own := [one for one in languages.of(path.name).mutants(source) if one.function]:
            mutant = chance.choice(own)
            yield source, mutant.source, mutant.line


def count_mutant(found: list[Problem], source: str, line: int, tally: Tally) -> None:
    """The first card is the one that a student reads."""
    finding = found[0].finding
    marked = {place.line for place in finding.marked[-MOST_MARKED:]}
    kind = "removed" if source.split("\n")[line - 1].strip() == "pass" else "edited"
    function = [f for f in ast.parse(source).body if f.lineno <= line][-1]
    lines = {node.lineno for node in ast.walk(function) if isinstance(node, ast.stmt)}
    for key in ("mutants", f"mutants, {kind}"):
        tally[key] += 1
        tally[f"{key}, found"] += line in marked
    tally["marked"] += len(marked)
    tally["lines"] += len(lines) - 1
    tally["by chance"] += round(100 * min(len(marked) / max(len(lines) - 1, 1), 1))


def measure(given: argparse.Namespace, work: Path, log: TextIO) -> None:
    tally, errors = Tally(), Counter[tuple[str, str]]()
    for number in "12345":
        folder = given.data / f"question_{number}"
        with keeping_warm(), exercise(given.data, number, work) as grader:
            wrong = sorted(folder.glob("code/wrong/*.py"))
            for path in wrong[given.start :: given.every] if given.every else ():
                source = path.read_text(encoding="utf-8")
                count_attempt(cards(grader, source, log, path.stem), tally, errors)
            wanted = tally["mutants"] + given.mutants
            for original, source, line in mutants(folder, given.start):
                if tally["mutants"] == wanted:
                    break
                found = cards(grader, source, log, f"mutant, line {line}")
                if found and not cards(grader, original, log, "its original"):
                    count_mutant(found, source, line, tally)
    print(*summary(tally, errors), singapore.CREDIT, sep="\n")


def summary(tally: Tally, errors: Counter[tuple[str, str]]) -> Iterator[str]:
    def share(part: str, whole: str) -> str:
        return f"{tally[part]} of {tally[whole]} ({tally[part] / max(tally[whole], 1):.0%})"

    yield f"{tally['attempts']} wrong attempts"
    for kind, title in (("result", "a wrong result"), ("error", "an error")):
        only_def, nothing = (share(f"{kind}, {what}", kind) for what in ("def", "nothing"))
        yield f"  Cards for {title}: only the def line {only_def}, nothing {nothing}"
    for (error, told), count in errors.most_common():
        yield f"  {count / tally['attempts']:6.1%}  {error:80}  {told}"
    yield f"Mutants whose changed line is marked: {share('mutants, found', 'mutants')}"
    for kind, title in (("edited", "a statement edited"), ("removed", "a statement removed")):
        yield f"  with {title}: {share(f'mutants, {kind}, found', f'mutants, {kind}')}"
    marked, lines, luck = (
        tally[key] / max(tally["mutants"], 1) for key in ("marked", "lines", "by chance")
    )
    yield f"  {marked:.1f} lines marked, of {lines:.1f} in the function. By chance: {luck:.0f}%"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--work", type=Path)
    for option, default in (("--every", 5), ("--start", 0), ("--mutants", 40)):
        parser.add_argument(option, type=int, default=default)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        home = arguments.work or Path(temporary)
        home.mkdir(parents=True, exist_ok=True)
        with (home / "cards.txt").open("w", encoding="utf-8") as file:
            measure(arguments, home, file)
