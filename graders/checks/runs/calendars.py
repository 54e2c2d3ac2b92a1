"""Dates and times that do not exist. A solution may let one through, and a right program not."""

import calendar
import re

from graders.text import fold

_MONTHS = {"february": 2, "april": 4, "june": 6, "september": 9, "november": 11}
_MONTHS |= {"fevrier": 2, "avril": 4, "juin": 6, "septembre": 9, "novembre": 11}


def is_off_calendar(line: str) -> bool:
    clock = re.fullmatch(r"(-?\d{1,9})[:h](-?\d{2,9}|-\d)(?: ?([ap])\.?m\.?)?", fold(line).strip())
    hours = range(1, 13) if clock and clock[3] else range(24)
    return bool(
        clock and (int(clock[1]) not in hours or int(clock[2]) not in range(60))
    ) or _is_impossible_date(line)


def _is_impossible_date(line: str) -> bool:
    spelt = re.sub(r"[a-z]{3,}", lambda m: str(_MONTHS.get(m[0], m[0])), fold(line))
    found = re.fullmatch(r"(\d\d?)[/. -](\d\d?),?[/. -](\d{4})", spelt)
    if not found or not int(found[3]):
        return False
    month, day = sorted(map(int, found.groups()[:2]))
    return 1 <= month <= 12 and calendar.monthrange(int(found[3]), month)[1] < day <= 31
