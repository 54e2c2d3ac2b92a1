"""Submissions and whole classes for the benchmarks, made from the reference and its mistakes."""

from pathlib import Path

from graders import submission
from graders.course import Course, write_files
from graders.course.model import Edit

PARI = Course().exercise("pari")
WRONG_PROMPT = Edit(old="Voulez-vous jouer", new="Veux-tu jouer")
# With this import, a program could leave state behind, so each run gets a new process.
NEEDS_A_FORK = Edit(old="COULEURS = ", new="import json\nCOULEURS = ")
HANGS = [Edit(old=end, new=f"{end}\n    while True: pass") for end in ("-> bool:", "-> None:")]
WRONG_PAYOUT = Edit(old="return 4", new="return 3")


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
