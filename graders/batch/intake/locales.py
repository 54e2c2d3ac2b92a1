"""Each language's words for dates and delays, from the Unicode CLDR as Babel carries it."""

from collections.abc import Iterator
from datetime import timedelta
from functools import cache
from importlib.util import find_spec
from typing import TYPE_CHECKING, Literal, NamedTuple

from graders.errors import InputError
from graders.text import fold

if TYPE_CHECKING:
    from babel import Locale

USUAL = ("en", "en_GB", "fr")
"""Tried first, as loading all the others takes a second."""
_REGIONAL = ("de_AT", "es_MX", "fr_CA", "pt_PT", "sr_Latn", "zh_Hant")
Unit = Literal["year", "day", "hour", "minute", "second"]
_UNITS: dict[Unit, timedelta] = {
    "year": timedelta(days=365),
    "day": timedelta(days=1),
    "hour": timedelta(hours=1),
    "minute": timedelta(minutes=1),
    "second": timedelta(seconds=1),
}
_PLURALS = (1, 2, 5, 11)
# Moodle's language packs have these, and the CLDR does not.
_MOODLES_OWN = {"uren": "hour", "min": "minute", "mins": "minute"} | dict.fromkeys(
    ("sec", "secs", "seg", "segs", "sek"), "second"
)


class Calendar(NamedTuple):
    """From each name, `plain`, to what it means."""

    months: dict[str, int]
    weekdays: dict[str, int]
    periods: dict[str, int]
    """The hour at which each half of the day starts."""


def plain(text: str) -> str:
    """Folded, and without the dots of abbreviations."""
    return " ".join(fold(text).replace(".", " ").split())


@cache
def languages() -> tuple[str, ...]:
    _require_babel()
    from babel.localedata import locale_identifiers

    return (*USUAL, *_REGIONAL, *sorted(name for name in locale_identifiers() if "_" not in name))


@cache
def calendar_of(language: str) -> Calendar:
    locale, found = _locale(language), Calendar({}, {}, {"am": 0, "a m": 0, "pm": 12, "p m": 12})
    for context in ("stand-alone", "format"):
        for width in ("abbreviated", "wide"):
            found.months.update({plain(n): i for i, n in locale.months[context][width].items()})
            found.weekdays.update({plain(n): i for i, n in locale.days[context][width].items()})
    for names in locale.day_periods["format"].values():
        halves = {"am": 0, "pm": 12}.items()
        found.periods.update({plain(names[half]): hour for half, hour in halves if half in names})
    return found


@cache
def units_of(language: str) -> dict[str, timedelta]:
    """From the word that follows a number, `plain`, to the length of time."""
    found: dict[str, timedelta] = {}
    for unit, length in _UNITS.items():
        found |= {word: length for word, meant in _MOODLES_OWN.items() if meant == unit}
        for count in _PLURALS:
            for phrase in _phrases(_locale(language), unit, count):
                after = plain(phrase).partition(str(count))[2].split()
                found.update(dict.fromkeys(after[:1], length))
    return found


def _phrases(locale: "Locale", unit: Unit, count: int) -> Iterator[str]:
    """Some languages have one word in "3 days", and another in "3 days ago"."""
    from babel.dates import format_timedelta
    from babel.units import format_unit

    delay = count * _UNITS[unit]
    for length in ("long", "short"):
        yield format_unit(count, f"duration-{unit}", length, locale=locale)
        for signed in (delay, -delay):
            yield format_timedelta(signed, unit, 1, True, length, locale)


@cache
def _locale(language: str) -> "Locale":
    _require_babel()
    from babel import Locale

    return Locale.parse(language)


def _require_babel() -> None:
    """A student's kit installs Croupier without it."""
    if not find_spec("babel"):
        raise InputError("no-babel")
