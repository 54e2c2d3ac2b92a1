"""Marks on 4,225 students' attempts at five exercises, before and after the teacher's answers.

python -m benchmarks.singapore DATA LABELS [NUMBER...] [--work DIR] [--jobs N]

DATA holds the public folders question_1 to question_5. LABELS is a table, with tabs, of the attempts
that are not as the course sorted them: `program`, and `label` (wrong, forbidden, or - to leave it out).
Each exercise is made from the course's solution and tests, with no statement.
"""

import ast
from collections.abc import Callable
from pathlib import Path
from typing import Any

from benchmarks import field

CREDIT = (
    "Attempts by students of the National University of Singapore, published by Hu, Ahmed, Mechtaev,"
    " Leong and Roychoudhury (ASE 2019). Labels other than the course's are model-labelled."
)
LABELS = {"wrong": "bug that the course missed", "forbidden": "right, but uses sort"}
DAYS = [str(day) for day in range(1, 32)]
WITHOUT_SORT = ("4", "5")


def are_integers(items: Any) -> bool:
    return all(type(item) is int for item in items)


def are_pairs(items: Any, first: type, second: type) -> bool:
    return all(type(item) is tuple and [*map(type, item)] == [first, second] for item in items)


def search(x: Any, seq: Any) -> bool:
    return type(seq) in (list, tuple) and are_integers([x, *seq]) and list(seq) == sorted(seq)


def among_birthdays(word: Any, birthdays: Any) -> bool:
    if not (type(word) is str and type(birthdays) is tuple and are_pairs(birthdays, str, str)):
        return False
    are_dates = all(month.isalpha() and day in DAYS for month, day in birthdays)
    return word.isalnum() and are_dates and len({*birthdays}) == len(birthdays)


def remove_extras(lst: Any) -> bool:
    return type(lst) is list and are_integers(lst)


def sort_age(lst: Any) -> bool:
    if not (type(lst) is list and are_pairs(lst, str, int)):
        return False
    are_people = all(gender in ("M", "F") and age > 0 for gender, age in lst)
    return are_people and len({age for _, age in lst}) == len(lst)


def top_k(lst: Any, k: Any) -> bool:
    return type(lst) is list and are_integers([*lst, k]) and 0 <= k <= len(lst)


CONTRACTS: dict[str, Callable[..., bool]] = {
    "search": search,
    "remove_extras": remove_extras,
    "sort_age": sort_age,
    "top_k": top_k,
    **dict.fromkeys(("unique_day", "unique_month", "contains_unique_day"), among_birthdays),
}


def allows(source: str) -> bool:
    """Runs a question's input, with each function's contract in its place."""
    verdicts: list[bool] = []

    def noting(contract: Callable[..., bool]) -> Callable[..., None]:
        return lambda *arguments: verdicts.append(contract(*arguments))

    exec(source, {name: noting(contract) for name, contract in CONTRACTS.items()})
    return all(verdicts)


def examples(folder: Path) -> str:
    """The course's tests, with the values of its global variables written out."""
    pairs = zip(
        sorted(folder.glob("ans/input_*")), sorted(folder.glob("ans/output_*")), strict=True
    )
    text = "".join(f">>> {a.read_text().strip()}\n{b.read_text().strip()}\n\n" for a, b in pairs)
    for path in folder.glob("code/global.py"):
        for node in ast.parse(path.read_bytes()).body:
            if isinstance(node, ast.Assign):
                text = text.replace(ast.unparse(node.targets[0]), ast.unparse(node.value))
    return text


def trial(data: Path, labels: dict[str, str], number: str) -> field.Trial:
    folder, programs = data / f"question_{number}", {}
    for kind, label in (("correct", "right"), ("wrong", "failed by the course")):
        for path in sorted(folder.glob(f"code/{kind}/*.py")):
            if labels.get(path.stem) != "-":
                programs[path.stem] = LABELS.get(labels.get(path.stem, ""), label), path
    files = {
        "solution.py": (folder / "code/reference/reference.py").read_bytes(),
        "examples.txt": examples(folder).encode(),
    }
    options = ["--from", "solution.py", "--examples", "examples.txt"]
    options += ["--forbid", "sort", "--forbid", "sorted"] if number in WITHOUT_SORT else []
    return field.Trial(folder.name, files, options, programs, allows)


if __name__ == "__main__":
    given = field.arguments(__doc__).parse_intermixed_args()
    relabelled = {row["program"]: row["label"] for row in field.rows(given.labels)}
    trials = (trial(given.data, relabelled, number) for number in given.only or "12345")
    field.run(trials, given.work, given.jobs, CREDIT)
