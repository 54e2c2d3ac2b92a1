"""Marks on learners' answers to five console problems, before and after the teacher's answers.

python -m benchmarks.cs50p DATA LABELS [PROBLEM...] [--exercises DIR] [--work DIR] [--jobs N]

DATA holds each answer as PROBLEM/ID/PROBLEM.py. LABELS is a table, with tabs, of `problem`, `id` and
`label` (right, wrong, or - to leave it out). --exercises holds PROBLEM/, with a solution PROBLEM.py,
examples.txt and any data files. By default it is the folder that has LABELS's name.
"""

import re
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from pathlib import Path

from benchmarks import field

CREDIT = (
    "Problems from Harvard's CS50P; answers published by its learners, and model-labelled."
    " A program that loses only the point for wording counts as full."
)
END_OF_INPUT = "^D"
MOST_TRIES = 10


def plates(typed: list[str]) -> bool:
    """Letters are capitals, and nothing is said of spaces around a plate."""
    return all(line and line == line.strip().upper() and line != END_OF_INPUT for line in typed)


def fuel(typed: list[str]) -> bool:
    return len(typed) <= MOST_TRIES and all(map(_is_settled, typed))


def _is_settled(line: str) -> bool:
    """Open are signs, a missing or extra slash, ties, and whether rounding precedes E and F."""
    if not (found := re.fullmatch(r"([A-Za-z\d.]+)/([A-Za-z\d.]+)", line)):
        return False
    if not (found[1].isdecimal() and found[2].isdecimal() and int(found[2])):
        return True
    percent = 100 * Fraction(int(found[1]), int(found[2]))
    return percent.denominator != 2 and not (1 < percent < 1.5 or 98.5 < percent < 99)


def grocery(typed: list[str]) -> bool:
    return all(re.fullmatch(r"[A-Za-z]+( [A-Za-z]+)*|\^D", line) for line in typed)


def game(typed: list[str]) -> bool:
    """Whether a guess of 0 is refused or too small is left open."""
    if not all(re.fullmatch(r"-?\d+|[A-Za-z]+|\d+\.\d+", line) for line in typed):
        return False
    level = next(
        (at for at, line in enumerate(typed) if line.isdecimal() and int(line)), len(typed)
    )
    return not any(re.fullmatch("-?0+", line) for line in typed[level:])


def lines(typed: list[str]) -> bool:
    """Any arguments and any file will do, but it reads no keyboard."""
    return not typed


CONTRACTS = {contract.__name__: contract for contract in (plates, fuel, grocery, game, lines)}


def allows(contract: Callable[[list[str]], bool], run: str) -> bool:
    return contract([line.replace("␣", " ") for line in re.findall(r"(?m)«(.*)»\s*$", run)])


def trial(data: Path, rows: list[dict[str, str]], exercises: Path, problem: str) -> field.Trial:
    programs = {
        row["id"]: (row["label"], data / problem / row["id"] / f"{problem}.py")
        for row in rows
        if row["problem"] == problem and row["label"] != "-"
    }
    files = {path.name: path.read_bytes() for path in (exercises / problem).glob("*.*")}
    options = ["--from", f"{problem}.py", "--examples", "examples.txt"]
    contract = partial(allows, CONTRACTS[problem])
    return field.Trial(problem, files, options, programs, contract, free_points=1)


if __name__ == "__main__":
    parser = field.arguments(__doc__)
    parser.add_argument("--exercises", type=Path)
    given = parser.parse_intermixed_args()
    labelled, solutions = field.rows(given.labels), given.exercises or given.labels.with_suffix("")
    trials = (trial(given.data, labelled, solutions, name) for name in given.only or CONTRACTS)
    field.run(trials, given.work, given.jobs, CREDIT)
