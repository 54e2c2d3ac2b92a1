"""How late work is. Only days that are certain cost points, and the rest is a question."""

import math
from datetime import datetime, timedelta

from msgspec import Struct

from graders.batch.grade.result import Result
from graders.batch.intake.handin import Handin
from graders.batch.intake.receipts import Receipt, receipt_in_worksheet
from graders.batch.intake.roster import Person, Roster
from graders.batch.settle.overrides import Override
from graders.course.assignments import Assignment, Late
from graders.results import Phrase, say

_DAY, _MINUTE, _SECOND = timedelta(days=1), timedelta(minutes=1), timedelta(seconds=1)
_WESTMOST, _EASTMOST = timedelta(hours=-12), timedelta(hours=14)
_NONE = timedelta()


class Delay(Struct, frozen=True):
    days: int | None = 0
    """Those that have certainly begun; None when unknown."""
    penalty: float = 0
    is_late: bool = False
    doubt: tuple[str, Phrase] | None = None
    """The code and the words of a flag, if the delay may be another."""


class _Range(Struct, frozen=True):
    """The time from a due date to a hand-in, which depends on zones."""

    least: timedelta
    most: timedelta


def receipt_of(results: list[Result], person: Person, roster: Roster | None, known: int) -> Receipt:
    """The roster was downloaded before any work whose serial is above `known`."""
    answered = [result for result in results if result.digest] or results
    handins = [result.handin for result in answered if result.handin]
    return _from_handins(handins) or _from_worksheet(results, person, roster, known)


def _from_handins(handins: list[Handin]) -> Receipt | None:
    dated = {handin.time.timestamp(): handin for handin in handins if handin.time}
    if dated and all(handin.time for handin in handins):
        latest = dated[max(dated)]
        return Receipt(submitted=latest.time, offsets=tuple(latest.offsets))
    is_late = any(handin.late for handin in handins)
    if is_late or {handin.platform for handin in handins} == {"canvas"}:
        return Receipt(is_late=is_late)
    return None


def _from_worksheet(
    results: list[Result], person: Person, roster: Roster | None, known: int
) -> Receipt:
    if not (roster and roster.kind == "moodle" and person.row is not None):
        return Receipt()
    graded = [result.handin for result in results if result.handin]
    serials = {h.serial for result in results for h in (*result.superseded, result.handin) if h}
    is_replaced = len(serials) > 1 or any(h.is_revised and h.serial > known for h in graded)
    return receipt_in_worksheet(roster, person.row, is_replaced)


def delay_of(receipt: Receipt, override: Override, assignment: Assignment | None) -> Delay:
    due, policy = (assignment.due, assignment.late) if assignment else (None, None)
    days, doubt = override.days_late, None
    if days is None:
        days, doubt = _count(receipt, receipt.due or due, override.extra_time, policy)
        if receipt.is_replaced and policy and not (days or override.extension):
            days = None
    if days is None:
        is_asked = receipt.is_late or due or policy
        return Delay(None if is_asked else 0, 0, bool(receipt.is_late), doubt)
    return Delay(days, policy.cost(days) if policy else 0, days > 0, doubt)


def flags_of(delay: Delay, is_assignment: bool) -> dict[str, Phrase]:
    flags = {}
    if delay.days:
        key = "flag.late" if delay.penalty else "flag.late-free"
        flags["late"] = say(key, days=delay.days, penalty=delay.penalty)
    elif delay.is_late:
        flags["late"] = say("flag.late-marked")
    if delay.days is None and is_assignment:
        flags["late-unknown"] = say("flag.late-unknown")
    return flags | dict([delay.doubt] if delay.doubt else [])


Counted = tuple[int | None, tuple[str, Phrase] | None]


def _count(
    receipt: Receipt,
    due: datetime | None,
    extension: timedelta | datetime | None,
    policy: Late | None,
) -> Counted:
    """The platform's verdict and the dates are two witnesses. Where they differ, the lesser counts."""
    end = _extended(due, extension)
    dated = _range(receipt, end) if end else None
    stated = _stated(receipt, due, extension)
    if not (dated and end and receipt.submitted):
        return (None if stated is None else _days(stated)), None
    on_its_face = receipt.submitted.replace(tzinfo=None) - end.replace(tzinfo=None)
    if receipt.may_have_no_due and on_its_face > _EASTMOST:
        stated = None
    if stated is None:
        days, doubt = _by_dates(dated, policy)
        return (None if days == 0 and receipt.is_late and not extension else days), doubt
    if receipt.may_have_no_due:
        dated = _Range(on_its_face, on_its_face)
    return _by_both(stated, dated, is_extended=extension is not None)


def _by_dates(dated: _Range, policy: Late | None) -> Counted:
    least, most = _days(dated.least), _days(dated.most)
    is_capped = least > 0 and policy and policy.cost(least) == policy.cost(most)
    if least == most or is_capped:
        return least, None
    return least or None, ("late-unknown", say("flag.late-zone", least=least, most=most))


def _by_both(stated: timedelta, dated: _Range, is_extended: bool) -> Counted:
    if stated - _SECOND == dated.most:  # To the minute, nothing was cut from the stated delay.
        stated = dated.most
    # A date is cut to the minute, so only the status shows a delay of seconds.
    platform, least, most = _days(stated), _days(dated.least), _days(dated.most + _MINUTE)
    if least <= platform <= most or (is_extended and platform > most):
        return min(platform, most), None
    by_due = least if platform < least else _days(dated.most)
    doubt = say("flag.due-differs", platform=platform, due=by_due)
    return min(platform, by_due), ("due-differs", doubt)


def _stated(
    receipt: Receipt, due: datetime | None, extension: timedelta | datetime | None
) -> timedelta | None:
    """The delay in the platform's own verdict, less the teacher's extension."""
    if receipt.delay is None:
        return _NONE if receipt.is_late is False else None
    # Moodle cuts a delay short: "1 day" is up to an hour more, so a second day has begun.
    delay = receipt.delay + _SECOND
    if not isinstance(extension, datetime):
        return delay - (extension or _NONE)
    if not due or (extension.tzinfo and not due.tzinfo):
        return None
    return delay - (extension.replace(tzinfo=extension.tzinfo or due.tzinfo) - due)


def _extended(due: datetime | None, extension: timedelta | datetime | None) -> datetime | None:
    """A new due date with no zone is in that of the usual one."""
    if isinstance(extension, datetime):
        return extension.replace(tzinfo=extension.tzinfo or (due.tzinfo if due else None))
    return due and due + (extension or _NONE)


def _range(receipt: Receipt, due: datetime) -> _Range | None:
    if not (time := receipt.submitted):
        return None
    face = time.replace(tzinfo=None) - due.replace(tzinfo=None)
    own = [time.utcoffset()] if time.tzinfo else [_MINUTE * offset for offset in receipt.offsets]
    if not (own or due.tzinfo):  # Both are as the teacher sees them on the platform.
        return _Range(face, face)
    elapsed = [
        face - (offset or _NONE) + due_offset
        for offset in own or (_WESTMOST, _EASTMOST)
        for due_offset in _offsets_of(due, offset or _NONE)
    ]
    return _Range(min(elapsed), max(elapsed))


def _offsets_of(due: datetime, beside: timedelta) -> set[timedelta]:
    """With no zone, it is in this machine's or the server's. UTC is just a clock nobody has set."""
    if due.tzinfo:
        return {due.utcoffset() or _NONE}
    return {due.astimezone().utcoffset() or _NONE, beside} - {_NONE} or {_WESTMOST, _EASTMOST}


def _days(elapsed: timedelta) -> int:
    return max(math.ceil(elapsed / _DAY), 0)
