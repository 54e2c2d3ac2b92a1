"""How long a loop may take that has used up its steps, when its text does not show that it ends."""

import re
from collections import deque
from contextlib import suppress
from itertools import combinations, islice
from types import FrameType
from typing import NamedTuple

_SIZED = (list, tuple, str, dict, set, deque)
_MAX_NUMBERS = 60
_WHOLE_PART = re.compile(r"(?<![\d.])\d{1,18}")


class Turn(NamedTuple):
    """A loop, as one of its turns starts."""

    step: int
    numbers: dict[str, float]


def numbers_in(frame: FrameType, with_constants: bool) -> dict[str, float]:
    """Zero, and each variable's value or length."""
    values = dict(frame.f_locals)
    with suppress(Exception):
        values |= {f"self.{name}": value for name, value in vars(values["self"]).items()}
    if with_constants:
        values |= {f"#{at}": value for at, value in enumerate(frame.f_code.co_consts)}
    sized = ((name, len(v) if type(v) in _SIZED else v) for name, v in values.items())
    numbers = ((name, v) for name, v in sized if type(v) in (int, float) and abs(v) < 1e18)
    return {"": 0, **dict(islice(numbers, _MAX_NUMBERS))}


def steps_to_meet(first: Turn, second: Turn, most: int) -> int:
    """Of all the numbers that are closing in on each other within `most` steps, the last to meet."""
    found = 0.0
    for one, other in combinations(first.numbers.keys() & second.numbers.keys(), 2):
        before, gap = (turn.numbers[one] - turn.numbers[other] for turn in (first, second))
        if 0 < gap < before or before < gap < 0:
            steps = gap / (before - gap) * (second.step - first.step)
            found = max(found, steps) if steps <= most else found
    return int(found)


def size_of(given: object) -> int:
    """The largest number in an input, or its length if that is greater."""
    text = str(given)
    return max([len(text), *map(int, _WHOLE_PART.findall(text))])
