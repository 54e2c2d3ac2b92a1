"""Dates and delays as a platform words them, in a language that nothing names.

The languages that explain most of the text are believed. If they disagree, it is not read.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from functools import cache
from typing import TypeVar

from graders.batch.intake.locales import USUAL, calendar_of, languages, plain, units_of
from graders.text import fold

T = TypeVar("T")
_CLOCKS = (
    r"(?<!\d)(\d\d?):(\d\d)(?::(\d\d))?",
    r"(?<![\d.])(\d\d?) ?(?:\.|[^\W\d]) ?(\d\d)(?:\.(\d\d))?(?=\D*$)",  # 18.02, 18 h 02
    r"(?:(?<=\d{4} )|(?<=\d{4}, ))(\d\d?)(\d\d)()(?=\D*$)",  # A file's name cannot hold a colon.
)
_CLOCK_MARK = "@"
_YEAR = re.compile(r"(?<!\d)20\d\d(?!\d)")
_SHORTEST_STEM = 6
"""A name this long may be followed by an ending that the locale data does not have."""


def has_year(text: str) -> bool:
    return bool(_YEAR.search(_ascii_digits(text)))


@cache
def date_in(text: str) -> datetime | None:
    """None for 05/10/2026 too, which could be May or October."""
    text = fold(_ascii_digits(text))
    clock = next(filter(None, (re.search(pattern, text) for pattern in _CLOCKS)), None)
    if not (clock and has_year(text)):
        return None
    rest = f"{text[: clock.start()]} {_CLOCK_MARK} {text[clock.end() :]}"
    numbers = [int(number or 0) for number in clock.groups()]
    usual = list(_moments(rest, numbers, USUAL))
    if any(unexplained == 0 for (unexplained, _), _ in usual):
        return _agreed(usual)
    return _agreed(_moments(rest, numbers, languages()))


@cache
def duration_in(text: str) -> timedelta | None:
    """None unless every number in the text is a number of days, hours or the like."""
    amounts = re.findall(r"(\d+) ?(\D*)", plain(_ascii_digits(text)))
    if not amounts or any(len(count) > 4 for count, _ in amounts):
        return None
    return _agreed(_durations(amounts, USUAL)) or _agreed(_durations(amounts, languages()))


def _agreed(scored: Iterable[tuple[tuple[int, ...], T]]) -> T | None:
    """The one value with the lowest score."""
    scored = list(scored)
    lowest = min((score for score, _ in scored), default=None)
    values = {value for score, value in scored if score == lowest}
    return values.pop() if len(values) == 1 else None


def _moments(
    text: str, clock: list[int], tried: Iterable[str]
) -> Iterator[tuple[tuple[int, int], datetime]]:
    """Each scored by the letters that it leaves unexplained, then by a weekday that is wrong."""
    # 11月 is a month's name, however it is padded.
    bare = re.sub(r"(?<=\d) (?=[月월])|(?<!\d)0(?=\d)", "", plain(text))
    for language in tried:
        calendar = calendar_of(language)
        half, dated = _without_period(bare, calendar.periods)
        for day, rest in _days(dated, calendar.months, is_dotted="." in text):
            weekday, rest = next(_without_each(rest, calendar.weekdays), (day.weekday(), rest))
            hour = clock[0] if half is None or clock[0] > 12 else clock[0] % 12 + half
            with suppress(ValueError):
                moment = datetime.combine(day, time(hour, clock[1], clock[2]))
                yield (sum(map(str.isalpha, rest)), weekday != day.weekday()), moment


def _without_period(text: str, periods: dict[str, int]) -> tuple[int | None, str]:
    """AM or PM only counts beside the clock."""
    beside = {f"{_CLOCK_MARK} {name}": hour for name, hour in periods.items()}
    beside |= {f"{name} {_CLOCK_MARK}": hour for name, hour in periods.items()}
    return next(_without_each(text, beside), (None, text))


def _days(text: str, months: dict[str, int], is_dotted: bool) -> Iterator[tuple[date, str]]:
    """Each day that the text may name, and what is left of the text."""
    orders = []
    for month, rest in _without_each(text, months):
        if len(numbers := _numbers(rest)) == 2:
            orders.append((max(numbers), month, min(numbers), rest))
    if len(numbers := _numbers(text)) == 3:
        first, second, third = numbers
        orders += [(first, second, third, text), (third, second, first, text)]
        orders += [] if is_dotted else [(third, first, second, text)]
    for year, month, day, rest in orders:
        with suppress(ValueError, OverflowError):
            if has_year(str(year)):
                yield date(year, month, day), rest


def _durations(
    amounts: list[tuple[str, str]], tried: Iterable[str]
) -> Iterator[tuple[tuple[int], timedelta]]:
    """Each scored by the letters that it explains: the more, the lower."""
    for language in tried:
        units = units_of(language)
        names = [_unit_at_start(words, units) for _, words in amounts]
        lengths = [units[name] for name in names if name]
        if all(names) and lengths == sorted(set(lengths), reverse=True):
            parts = (int(count) * unit for (count, _), unit in zip(amounts, lengths, strict=True))
            yield (-sum(map(len, names)),), sum(parts, timedelta())


def _unit_at_start(text: str, units: Iterable[str]) -> str:
    fitting = (name for name in units if text.startswith(name) and _is_whole(text, name, 0))
    return max(fitting, key=len, default="")


def _without_each(text: str, meanings: dict[str, T]) -> Iterator[tuple[T, str]]:
    """For each name in the text, longest first: its meaning, and the text without it."""
    for name in sorted((name for name in meanings if name in text), key=len, reverse=True):
        starts = (found.start() for found in re.finditer(re.escape(name), text))
        if (at := next((at for at in starts if _is_whole(text, name, at)), None)) is not None:
            yield meanings[name], f"{text[:at]} {text[at + len(name) :]}"


def _is_whole(text: str, name: str, at: int) -> bool:
    before, after = text[:at][-1:], text[at + len(name) :][:1]
    is_stem = len(name) >= _SHORTEST_STEM and after.isalpha()
    return not _run_together(before, name[0]) and (is_stem or not _run_together(name[-1], after))


def _run_together(left: str, right: str) -> bool:
    """Scripts that have no capitals often put no space between words."""
    return (left.islower() and right.islower()) or (left.isdigit() and right.isdigit())


def _numbers(text: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d{1,9}", text)]


def _ascii_digits(text: str) -> str:
    return re.sub(r"\d", lambda digit: str(int(digit[0])), text)
