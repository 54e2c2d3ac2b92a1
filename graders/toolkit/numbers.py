"""Finds the numbers in a program's output, and follows one from run to run."""

import re
from collections import Counter

from msgspec import Struct

from graders.text import fold

_NUMBER = re.compile(
    r"(?P<sign>(?<![\w.-])-[$€]?)?(?<!\d)(?P<whole>[1-9]\d{0,2}(?:[ ,'_]\d{3})+(?!\d)|\d{1,18})"
    r"(?:[.,](?P<decimals>\d+))?"
)
_WORD = re.compile(r"[^\W\d_]+")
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
    for line in (fold(line[:1000].replace("½", ".5")) for line in lines):
        start = 0
        for match in _NUMBER.finditer(line):
            digits = re.sub(r"\D", "", match["whole"])
            value = float(f"{'-' if match['sign'] else ''}{digits}.{match['decimals'] or 0}")
            before = _WORD.findall(line[start : match.start()])[-_WORDS_BEFORE:]
            after = _WORD.findall(line[match.end() :])[:1]
            found.append((value, " ".join(before) or "# " + "".join(after).rstrip("s")))
            start = match.end()
    later = Counter(context for _, context in found)
    numbers = []
    for value, context in found:
        later[context] -= 1
        numbers.append(Number(value, (context, later[context])))
    return numbers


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
