"""What a run types, each line with the prompt that it answers."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from msgspec import Struct

from graders.checks.dialogue.cases import Case


class Reply(Struct, frozen=True):
    """A typed line, or an argument."""

    name: str
    """The words of its prompt, or `argument 1`."""
    line: str
    step: int
    """Of the output that follows it. That is 0 for an argument."""
    position: int = 0
    """Among the arguments."""
    is_refused: bool = False


def replies(case: Case) -> Iterator[Reply]:
    for at, text in enumerate(case.run.arguments):
        yield Reply(f"argument {at + 1}", text, 0, at, 0 in case.refused)
    for step, pair in enumerate(zip(case.questions, case.run.lines, strict=False), 1):
        yield Reply(*pair, step, 0, step in case.refused)


def numbers_in(line: str) -> list[float]:
    """None in a line with letters."""
    found = [] if any(map(str.isalpha, line)) else re.findall(r"-?\d+(?:\.\d+)?", line)
    return [*map(float, found)]


def announced(case: Case, first: str, second: str) -> list[tuple[float, int]]:
    """For each reply to `second`, the last number given to `first`, and its own count of them."""
    pairs, told = [], None
    for reply in (reply for reply in replies(case) if not reply.is_refused):
        numbers = numbers_in(reply.line)
        if reply.name == first and numbers:
            told = numbers[-1]
        elif reply.name == second and numbers and told is not None:
            pairs.append((told, len(numbers)))
    return pairs


def streaks(case: Case) -> list[tuple[str, int]]:
    """How many replies in a row each prompt took, for those that were asked to the end."""
    taken = [reply.name for reply in replies(case) if reply.step and not reply.is_refused]
    is_menu = {name for name, times in Counter(n for n, _ in groupby(taken)).items() if times > 1}
    found = [(name, len([*same])) for name, same in groupby(taken) if name not in is_menu]
    return found if case.ends else found[:-1]


def has_repeats(line: str) -> bool:
    items = re.findall(r"[^\s,;]+", line.lower())
    return len({*items}) < len(items)
