"""Dates and delays as Moodle words them, in the languages whose worksheets are read."""

import re
from datetime import datetime, timedelta

from graders.text import fold

_MONTHS = (
    "jan|ene|gen", "fe[bv]", "mar|maa|mrt", "a[pvb]r", "ma[iy]|mag|mei", "jun|juin|giu",
    "jul|juil|lug", "aug|aou|ago", "se[pt]", "o[ck]t|ott|out", "nov", "de[cz]|dic",
)  # fmt: skip
_DAY, _MONTH, _YEAR = r"\b(?P<day>\d\d?)", r"(?P<month>[a-z]{3,})\.?", r"(?P<year>\d{4})"
_CLOCK = r"\D{1,8}(?P<hour>\d\d?) ?[:h.] ?(?P<minute>\d\d)(?::\d\d)? ?(?P<half>[ap](?=\.? ?m\b))?"
_DATES = (
    rf"{_DAY}(?:er|\.)? (?:de )?{_MONTH},? (?:de )?{_YEAR}{_CLOCK}",
    rf"{_MONTH} {_DAY},? {_YEAR}{_CLOCK}",
    rf"{_YEAR}-(?P<month>\d\d)-(?P<day>\d\d){_CLOCK}",
)
_UNITS = {
    r"years?|ans?|annees?|jahre?|anos?|ann[oi]|jaar|jaren": timedelta(days=365),
    r"days?|jours?|tage?|dias?|giorn[oi]|dag|dagen": timedelta(days=1),
    r"hours?|heures?|h|stunden?|horas?|or[ae]|uur|uren": timedelta(hours=1),
    r"min\w*": timedelta(minutes=1),
    r"s|se[ckg]\w*": timedelta(seconds=1),
}


def date_in(text: str) -> datetime | None:
    """None for 05/10/2026 too, which could be May or October."""
    for found in filter(None, (re.search(pattern, fold(text)) for pattern in _DATES)):
        names = (n for n, name in enumerate(_MONTHS, 1) if re.match(name, found["month"]))
        month = int(found["month"]) if found["month"].isdigit() else next(names, 0)
        hour = int(found["hour"])
        if found["half"]:
            hour = hour % 12 + (12 if found["half"] == "p" else 0)
        try:
            return datetime(
                int(found["year"]), month, int(found["day"]), hour, int(found["minute"])
            )
        except ValueError:
            continue
    return None


def duration_in(text: str) -> timedelta | None:
    text = re.sub("|".join(re.sub(r"\?P<\w+>", "?:", p) for p in _DATES), "", fold(text))
    parts = [
        int(count) * unit
        for names, unit in _UNITS.items()
        for count in re.findall(rf"\b(\d{{1,4}}) ?(?:{names})\b", text)
    ]
    return sum(parts, timedelta()) if parts else None
