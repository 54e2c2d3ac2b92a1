"""Grades other people's programs with the `grade` on the PATH, and compares the marks with labels."""

import argparse
import csv
import json
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

MOST_QUESTIONS = 30
OUTCOMES = ("full", "open", "lost")


@dataclass
class Trial:
    """One exercise, and a class that answered it."""

    name: str
    files: dict[str, bytes]
    """What the teacher has."""
    options: list[str]
    """For `grade new`."""
    programs: dict[str, tuple[str, Path]]
    """Each one's label and file, by its name."""
    allows: Callable[[str], bool]
    """Answers a question's input in the teacher's place."""
    free_points: float = 0
    """What a right program may lose, such as the point for wording."""


@dataclass
class Figures:
    before: Counter[tuple[str, str]] = field(default_factory=Counter)
    after: Counter[tuple[str, str]] = field(default_factory=Counter)
    questions: int = 0
    blocking: int = 0


def arguments(usage: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(usage=usage)
    parser.add_argument("data", type=Path)
    parser.add_argument("labels", type=Path)
    parser.add_argument("only", nargs="*")
    parser.add_argument("--work", type=Path)
    parser.add_argument("--jobs", default="2")
    return parser


def rows(labels: Path) -> list[dict[str, str]]:
    lines = labels.read_text(encoding="utf-8").splitlines()
    return list(csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE))


def run(trials: Iterable[Trial], work: Path | None, jobs: str, credit: str) -> None:
    """Each trial replaces its own folder in `work`, where `outcomes.tsv` lists its programs."""
    found = []
    with tempfile.TemporaryDirectory() as temporary:
        for trial in trials:
            found.append(_measure(trial, (work or Path(temporary)) / trial.name, jobs))
            print(_table(trial.name, found[-1:]), flush=True)
    made = sum(bool(figures.before) for figures in found)
    print(_table(f"All, {made} made of {len(found)}", found))
    print(
        f"Each cell: {' / '.join(OUTCOMES)}. Open is nothing lost, but points undecided.\n{credit}"
    )


def _measure(trial: Trial, home: Path, jobs: str) -> Figures:
    _lay_out(trial, home)
    try:
        made = _grade(home, "new", "tp", *trial.options, "--course", "course")
    except SystemExit as refusal:
        print(refusal.code)
        return Figures()
    (home / "new.txt").write_text(made, encoding="utf-8")
    course = ("--course", "course", "--exercise", "tp")
    _grade(home, "batch", "class", *course, "--out", "out", "--jobs", jobs)
    before = _outcomes(trial, home)
    figures = Figures()
    _answer(trial, home, figures)
    after = _outcomes(trial, home)
    lines = ["program\tlabel\tbefore\tafter"]
    for name, (label, _) in trial.programs.items():
        figures.before[label, before[name]] += 1
        figures.after[label, after[name]] += 1
        lines.append(f"{name}\t{label}\t{before[name]}\t{after[name]}")
    (home / "outcomes.tsv").write_text("\n".join([*lines, ""]), encoding="utf-8")
    return figures


def _lay_out(trial: Trial, home: Path) -> None:
    shutil.rmtree(home, ignore_errors=True)
    files = {f"class/{name}/tp.py": path.read_bytes() for name, (_, path) in trial.programs.items()}
    for name, data in (trial.files | files).items():
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_bytes(data)


def _answer(trial: Trial, home: Path, figures: Figures) -> None:
    """One at a time, best first. Questions about a rule are optional, and are left open."""
    answer: Sequence[str] = ()
    with (home / "questions.jsonl").open("w", encoding="utf-8") as log:
        while True:
            asked = json.loads(_grade(home, "questions", "out", *answer, "--format", "json"))
            question = next((q for q in asked["questions"] if q["kind"] == "input"), None)
            if question is None or figures.questions == MOST_QUESTIONS:
                return
            answer = ("--yes" if trial.allows(question["input"]) else "--no", question["id"])
            figures.questions += 1
            figures.blocking += question["blocking"]
            print(json.dumps({"answer": answer[0], **question}), file=log, flush=True)


def _outcomes(trial: Trial, home: Path) -> dict[str, str]:
    students = json.loads((home / "out/results.json").read_bytes())["students"]
    return {
        entry["entry"]: _outcome(student["report"], trial.free_points)
        for student in students
        for entry in student["entries"]
    }


def _outcome(report: dict[str, Any] | None, free_points: float) -> str:
    if (
        not report
        or report["score"] + report["undecided"] < report["max_score"] - free_points - 0.01
    ):
        return "lost"
    return "open" if report["undecided"] else "full"


def _grade(home: Path, *words: str) -> str:
    done = subprocess.run(
        ["grade", *words],
        cwd=home,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    if done.returncode:
        sys.exit(f"In {home}, grade {' '.join(words)} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def _table(title: str, found: Sequence[Figures]) -> str:
    moments = {
        "before questions": sum((f.before for f in found), Counter[tuple[str, str]]()),
        "after": sum((f.after for f in found), Counter[tuple[str, str]]()),
    }
    questions, blocking = sum(f.questions for f in found), sum(f.blocking for f in found)
    title += f": {questions} questions, {blocking} blocking"
    lines = [title, " " * 28 + "".join(f"{moment:>22}" for moment in moments)]
    for label in sorted({label for label, _ in moments["before questions"]}):
        cells = (" / ".join(str(tally[label, o]) for o in OUTCOMES) for tally in moments.values())
        lines.append(f"  {label:26}" + "".join(f"{cell:>22}" for cell in cells))
    return "\n".join([*lines, ""])
