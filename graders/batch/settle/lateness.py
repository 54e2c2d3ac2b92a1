"""How late work is, from the platform's own data. An unknown delay costs nothing."""

import math
import re
from collections import Counter
from datetime import datetime, timedelta
from functools import cache

from msgspec import Struct

from graders.batch.grade.result import Result
from graders.batch.intake.dates import date_in, duration_in
from graders.batch.intake.roster import Person, Roster
from graders.batch.settle.overrides import Override
from graders.course.assignments import Assignment
from graders.text import fold

_DRAFT = re.compile(r"\b(draft|brouillon|entwurf|borrador|bozza|rascunho|concept)\b")
_EARLY = re.compile(r"\b(early|avance|fruh|fruher|antes|anticipo)\b")
_DAY, _MINUTE = timedelta(days=1), timedelta(minutes=1)


class Timing(Struct, frozen=True, kw_only=True):
    """What the platform says of one student's work."""

    submitted: datetime | None = None
    due: datetime | None = None
    """This student's own, if the platform has given them one."""
    delay: timedelta | None = None
    """Counted from the platform's due date."""
    is_late: bool | None = None
    is_draft: bool = False
    is_replaced: bool = False
    """Whether the work replaces an earlier version, which the worksheet may be about."""


class Delay(Struct, frozen=True):
    days: int | None = 0
    """Started days; None when unknown."""
    penalty: float = 0
    is_late: bool = False


def timing_of(results: list[Result], person: Person, roster: Roster | None, known: int) -> Timing:
    """The roster was downloaded before any work whose serial is above `known`."""
    handins = [result.handin for result in results if result.handin and result.digest]
    handins = handins or [result.handin for result in results if result.handin]
    times = [handin.time for handin in handins if handin.time]
    if handins and len(times) == len(handins):
        return Timing(submitted=max(times, key=datetime.timestamp))
    if any(handin.late for handin in handins):
        return Timing(is_late=True)
    if handins and all(handin.platform == "canvas" for handin in handins):
        return Timing(is_late=False)
    if not (roster and roster.kind == "moodle" and person.row is not None):
        return Timing()
    status, modified = roster.cell(person.row, "status"), roster.cell(person.row, "submitted")
    is_draft = bool(_DRAFT.search(fold(status)))
    if modified == "-":  # Any delay in the status only runs to the day of the download.
        return Timing(is_draft=is_draft)
    own_due = roster.cell(person.row, "due")
    delay = None if _EARLY.search(fold(status)) else duration_in(status)
    versions = {h.serial for result in results for h in (*result.superseded, result.handin) if h}
    return Timing(
        submitted=date_in(modified),
        due=date_in(status) or (date_in(own_due) if own_due != _usual_due(roster) else None),
        delay=delay,
        is_late=True if delay is not None else False if date_in(modified) and status else None,
        is_draft=is_draft,
        is_replaced=len(versions) > 1 or any(h.is_revised and h.serial > known for h in handins),
    )


@cache
def _usual_due(roster: Roster) -> str:
    return Counter(roster.cell(p.row or 0, "due") for p in roster.people).most_common(1)[0][0]


def delay_of(timing: Timing, override: Override, assignment: Assignment | None) -> Delay:
    due, policy = (assignment.due, assignment.late) if assignment else (None, None)
    days = override.days_late
    if days is None and (elapsed := _elapsed(timing, due, override.extra_time)) is not None:
        days = max(math.ceil(elapsed / _DAY), 0)
        if timing.is_replaced and policy and not (days or override.extension):
            days = None
    if days is None:
        return Delay(None if timing.is_late or due or policy else 0, 0, bool(timing.is_late))
    return Delay(days, policy.cost(days) if policy else 0, days > 0)


def _elapsed(
    timing: Timing, usual: datetime | None, extension: timedelta | datetime | None
) -> timedelta | None:
    grace = extension if isinstance(extension, timedelta) else timedelta()
    due = timing.due or usual
    submitted = timing.submitted
    if timing.delay is not None and due:
        # The date is cut to the minute, so only the status shows a delay of seconds.
        stated = due + timing.delay
        if not submitted or -_MINUTE < _between(submitted, stated) <= timedelta():
            submitted = stated
    due = extension if isinstance(extension, datetime) else due
    if submitted and due:
        return _between(submitted, due) - grace
    if timing.delay is not None and not isinstance(extension, datetime):
        return timing.delay - grace
    return timedelta() if timing.is_late is False else None


def _between(later: datetime, earlier: datetime) -> timedelta:
    """A platform's bare time is in the due date's zone, and a bare due date in this machine's."""
    if not later.tzinfo:
        return later - earlier.replace(tzinfo=None)
    return later - (earlier if earlier.tzinfo else earlier.astimezone())
