"""The conditions of `assume`, and the tests that they may use."""

import builtins
import datetime
import math
import re
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import accumulate, pairwise
from types import CodeType

from graders.values import Value, everything_in

_BRACKETS = {")": "(", "]": "[", "}": "{"}
_BLANKS = (None, 0, "", " ", ".", "-", "_")


def is_date(year: int, month: int, day: int) -> bool:
    return bool(datetime.date(year, month, day))


def is_balanced(text: str) -> bool:
    opened = [""]
    for character in text:
        if character in _BRACKETS.values():
            opened.append(character)
        elif character in _BRACKETS and opened.pop() != _BRACKETS[character]:
            return False
    return opened == [""]


def is_postfix(expression: Sequence[object]) -> bool:
    items = expression.split(" ") if isinstance(expression, str) else expression
    depths = [*accumulate(1 if str(item)[-1].isalnum() else -1 for item in items)]
    return min(depths) == depths[-1] == 1


def are_apart(intervals: Sequence[tuple[float, float]]) -> bool:
    """They do not overlap, though one may start where another ends."""
    return all(before[1] <= after[0] for before, after in pairwise(sorted(intervals)))


def integers_in(value: Value) -> list[int]:
    return [part for part in everything_in(value) if type(part) is int]


def has_one_winner(board: Sequence[Sequence[object]]) -> bool:
    """At most one player fills a row, a column or a diagonal."""
    diagonals = ([row[::step][at] for at, row in enumerate(board)] for step in (1, -1))
    lines = [*board, *zip(*board, strict=True), *diagonals]
    return len({line[0] for line in lines if len({*line}) == 1}.difference(_BLANKS)) < 2


NAMES = {**vars(builtins), "math": math, "re": re} | {
    test.__name__: test
    for test in (is_date, is_balanced, is_postfix, are_apart, integers_in, has_one_winner)
}


def satisfies(assumption: str, values: dict[str, Value]) -> bool:
    names = {name.lstrip("*"): value for name, value in values.items()}
    with suppress(Exception):
        # The course's own text, which is trusted as much as its checks.py.
        return bool(eval(_compiled(assumption), NAMES | names))
    return False


@lru_cache(maxsize=256)
def _compiled(assumption: str) -> CodeType:
    return compile(assumption.strip(), "<assume>", "eval")
