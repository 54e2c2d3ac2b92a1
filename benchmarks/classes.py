"""Submissions and whole classes for the benchmarks, made from the reference and its mistakes."""

import zipfile
from pathlib import Path

from graders import submission
from graders.course import Course, write_files
from graders.course.model import Edit

PARI = Course().exercise("pari")
WRONG_PROMPT = Edit(old="Voulez-vous jouer", new="Veux-tu jouer")
# With this import, a program could leave state behind, so each run gets a new process.
NEEDS_A_FORK = Edit(old="COULEURS = ", new="import io\nCOULEURS = ")
ENDLESS = {
    "a loop": "while True: pass",
    "a power": "9**9**9",
    "a search": "__import__('re').match('(a+)+b', 'a' * 50)",
    "a sum": "sum(__import__('itertools').count())",
}
WRONG_PAYOUT = Edit(old="return 4", new="return 3")


def everywhere(statement: str) -> list[Edit]:
    return [Edit(old=end, new=f"{end}\n    {statement}") for end in ("-> bool:", "-> None:")]


def write(folder: Path, *edits: Edit, language: str = "python") -> Path:
    program = submission.reference(PARI, language, edits)
    write_files(folder, program.files)
    return folder / program.entry


def write_class(folder: Path, size: int) -> list[Path]:
    """Of every ten: four right, one with a wrong prompt, and five with a known mistake.

    One in five needs a fork for each run. No two files are alike, so none is graded for free.
    """
    entries = []
    for number in range(size):
        edits = [Edit(old="def main()", new=f"AUTHOR = {number}\n\n\ndef main()")]
        edits += [NEEDS_A_FORK] * (number % 5 == 0)
        if number % 10 == 4:
            edits.append(WRONG_PROMPT)
        elif number % 10 > 4:
            edits += PARI.mistakes[(number // 10 * 5 + number % 5) % len(PARI.mistakes)].edits
        entries.append(write(folder / f"student-{number:04}", *edits))
    return entries


_OPERATORS = {"produit": "*", "somme": "+", "ecart": "-"}
_SPEC = """format: 1
domains: {n: {min: 0, max: 5}}
checks: [{id: rule.result, title: Result, points: 20, function: %s, arguments: [n, n]}]
"""
_COURSE = """format: 1
assignments:
  week:
    exercises: {produit: 2, somme: 1, ecart: 1}
    due: 2026-10-05 18:00
    late: {per-day: 2}
"""


def write_assignment(folder: Path, size: int) -> list[str]:
    """A course of three small exercises, Moodle's zip and its worksheet. Returns the arguments.

    One answer in five is wrong and one student in ten is late. No two files are alike.
    """
    texts = {"course/course.yaml": _COURSE}
    for name, operator in _OPERATORS.items():
        texts[f"course/specs/{name}/exercise.yaml"] = _SPEC % name
        texts[f"course/reference/{name}/{name}.py"] = (
            f"def {name}(a, b):\n    return a {operator} b\n"
        )
    lines = ["Identifier,Full name,Status,Grade,Maximum grade,Last modified (submission)"]
    folder.mkdir(parents=True)
    with zipfile.ZipFile(folder / "class.zip", "w") as archive:
        for number in range(size):
            day = 7 if number % 10 == 0 else 5
            lines.append(
                f"Participant {number},Student {number},Submitted,,20.00,{day} October 2026 12:00"
            )
            for rank, name in enumerate(_OPERATORS, 1):
                code = texts[f"course/reference/{name}/{name}.py"]
                code = code.replace(" b\n", " b + 1\n") if (number + rank) % 5 == 0 else code
                file = f"Student {number}_{number}_assignsubmission_file/exo{rank}.py"
                archive.writestr(file, f"AUTHOR = {number}\n{code}")
    texts["sheet.csv"] = "\n".join(lines)
    write_files(folder, {name: text.encode() for name, text in texts.items()})
    arguments = ["batch", f"{folder}/class.zip", "--out", f"{folder}/out", "--assignment", "week"]
    return [*arguments, "--roster", f"{folder}/sheet.csv", "--course", f"{folder}/course"]
