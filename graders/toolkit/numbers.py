"""Finds the numbers in a program's output, and follows one from run to run."""

import re
from collections import Counter
from collections.abc import Iterator

from msgspec import Struct

from graders.text import fold
from graders.tokens import tokens, ungrouped

_GROUPED = re.compile(r"(?<!\d)[1-9]\d{0,2}(?:[ ,'_]\d{3})+(?!\d)")
_MOST_CHARACTERS = 30
_WORDS_BEFORE = 2
_LINES_AT_EACH_END = 200


Place = tuple[str, int]


class Number(Struct, frozen=True):
    """As printed, with its `value` and its `place`."""

    value: float
    place: Place
    """The words around it, and how many later numbers have the same: stable across runs."""


def numbers_in(text: str) -> list[Number]:
    """In order. Of a long text, only the first and the last lines are read."""
    found: list[tuple[float, str]] = []
    lines = text.split("\n")
    del lines[_LINES_AT_EACH_END:-_LINES_AT_EACH_END]
    for line in lines:
        found += _with_contexts(fold(line[:1000].replace("½", ".5")))
    later = Counter(context for _, context in found)
    numbers = []
    for value, context in found:
        later[context] -= 1
        numbers.append(Number(value, (context, later[context])))
    return numbers


def _with_contexts(line: str) -> Iterator[tuple[float, str]]:
    """Each number, with the words before it, or else the one after it."""
    line = _GROUPED.sub(lambda grouped: ungrouped(grouped[0]), re.sub(r"-[$€]", "-", line))
    found, before = tokens(line), list[str]()
    for at, token in enumerate(found):
        if token.kind == "word":
            before.append(token.key)
        elif token.kind == "number" and len(token.text) <= _MOST_CHARACTERS:
            after = next((other.key for other in found[at:] if other.kind == "word"), "")
            yield token.value, " ".join(before[-_WORDS_BEFORE:]) or "# " + after.rstrip("s")
            before = []


def without_numbers(text: str) -> str:
    return re.sub(r"[\d.,+-]+", "", text)


def follow(first: str, second: str) -> list[tuple[Number, float]]:
    """Each number of the first output that the second has too, with its value there."""
    again = {number.place: number.value for number in numbers_in(second)}
    return [(number, again[number.place]) for number in numbers_in(first) if number.place in again]


class Trend(Struct, frozen=True):
    """How a printed number follows something typed: `base` is what typing 0 would give."""

    place: Place
    base: float
    slope: float


def trends(first: tuple[float, str], second: tuple[float, str]) -> list[Trend]:
    """From two runs that differ in one answer, each given as that answer and the output."""
    (typed, output), (retyped, other_output) = first, second
    slopes = [
        (number, (other - number.value) / (retyped - typed))
        for number, other in follow(output, other_output)
    ]
    return [Trend(n.place, n.value - slope * typed, slope) for n, slope in slopes]
