"""The answers that a run gives, each with its question."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from graders.checks.dialogue.cases import Case
from graders.checks.dialogue.tokens import tokens


def has_repeats(line: str) -> bool:
    items = re.findall(r"[^\s,;]+", line.lower())
    return len({*items}) < len(items)


def named(case: Case, step: int) -> list[tuple[str, str]]:
    if step:
        return [(case.questions[step - 1], case.run.lines[step - 1])]
    return [(f"argument {n}", text) for n, text in enumerate(case.run.arguments, 1)]


def accepted_numbers(case: Case) -> dict[str, list[float]]:
    """The numbers in the last answer that each question took."""
    return dict(_numbers_taken(case))


def announced(case: Case, first: str, second: str) -> list[tuple[float, int]]:
    """For each answer to `second`, the last number given to `first`, and its own count of them."""
    pairs, told = [], None
    for name, numbers in _numbers_taken(case):
        if name == first and numbers:
            told = numbers[-1]
        elif name == second and told is not None:
            pairs.append((told, len(numbers)))
    return pairs


def _numbers_taken(case: Case) -> Iterator[tuple[str, list[float]]]:
    return (
        (name, [float(t.key) for t in tokens(line.replace(",", ", ")) if t.kind == "number"])
        for step in range(len(case.outputs))
        if step not in case.refused
        for name, line in named(case, step)
        if not any(map(str.isalpha, line))
    )


def streaks(case: Case) -> list[tuple[str, int]]:
    """How many answers in a row each question took, for those that were asked to the end."""
    steps = range(1, len(case.outputs))
    taken = [case.questions[step - 1] for step in steps if step not in case.refused]
    is_menu = {name for name, times in Counter(n for n, _ in groupby(taken)).items() if times > 1}
    found = [(name, len([*same])) for name, same in groupby(taken) if name not in is_menu]
    return found if case.ends else found[:-1]
