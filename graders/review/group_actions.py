"""The decisions about several students at once: for those ticked in a group, and on a waiver."""

from collections.abc import Callable
from itertools import count

from graders.batch.cohort import Cohort
from graders.batch.settle.draft import Draft, Key
from graders.batch.settle.faults import Fault, Member
from graders.batch.settle.marks import WORK_STAMP
from graders.batch.settle.overrides import GroupDecision
from graders.errors import InputError
from graders.review.forms import Form, numeral, plain, require
from graders.review.groups import Group, decided_for, fault_called


def ticket(member: Member) -> str:
    """Names a student in a form, with the work that its page showed."""
    return f"{member.row.id} {_work(member)}"


def _decide(form: Form, draft: Draft, cohort: Cohort) -> None:
    """Whoever is not ticked keeps what was decided for them."""
    fault, points = _fault(form, cohort), form["points"]
    if points == "share":
        points = f"{numeral(form['share'].strip(' %'))}%"
    if points and GroupDecision(exercise="", points=points).share is None:
        raise InputError("bad-share")
    members = _ticked(form, fault)
    wanted = [(points, form.value)] if points or form.value else []
    if all(_said_to(member) == wanted for member in members):
        return
    if Group(fault).stamp not in form.all("was"):
        raise InputError("group-changed")
    for member in members:
        _release(member, draft, cohort)
    if wanted:
        keys = (f"{fault.key}-{n}" if n > 1 else fault.key for n in count(1))
        key = next(key for key in keys if key not in cohort.decisions.groups)
        draft.set(("groups", key), _entry(members, points, form.value))


def _said_to(member: Member) -> list[tuple[str, str]]:
    return [(own.decision.points, plain(own.decision.comment)) for own in decided_for(member)]


def _release(member: Member, draft: Draft, cohort: Cohort) -> None:
    """Takes the member's checks out of earlier decisions, and drops one that is left for nobody."""
    for key, earlier in cohort.decisions.groups.items():
        if earlier.exercise != member.part.exercise.id:
            continue
        for name in reversed(member.row.claim.ids):
            place = ("groups", key, "students", name)
            if set(draft.get((*place, "checks")) or ()) & set(member.checks):
                _leave_to_partners(member, place, draft, cohort)
                _take_out(member, place, draft)


def _leave_to_partners(member: Member, place: Key, draft: Draft, cohort: Cohort) -> None:
    """Work that has since been given to several is listed under a name that they all bear."""
    for row in cohort.rows if place[-1] != member.row.id else ():
        if row is not member.row and place[-1] in row.claim.ids:
            draft.set((*place[:-1], row.id), draft.get(place))


def _take_out(member: Member, place: Key, draft: Draft) -> None:
    share = draft.get(place)
    left = [check for check in share["checks"] if check not in member.checks]
    if left and share.get("work", "") in ("", _work(member)):
        draft.set((*place, "checks"), left)
    else:
        draft.set(place, None)
    if not draft.get(place[:-1]):
        draft.set(place[:-2], None)


def _count_again(form: Form, draft: Draft, _: Cohort) -> None:
    draft.set(("inputs", form["exercise"], form["kind"]), None)


def _fault(form: Form, cohort: Cohort) -> Fault:
    if not (fault := fault_called(form["group"], cohort)):
        raise InputError("changed-since")
    return fault


def _ticked(form: Form, fault: Fault) -> list[Member]:
    """Those whom the page listed, and no one who has joined the group since."""
    ticked = set(form.all("member"))
    members = [member for member in fault.members if ticket(member) in ticked]
    require(len(members) == len(ticked))
    if not members:
        raise InputError("nobody-ticked")
    return members


def _entry(members: list[Member], points: str, comment: str) -> dict[str, object]:
    shares = {}
    for member in members:
        share = {"checks": member.checks, "work": _work(member)}
        shares[member.row.id] = {key: value for key, value in share.items() if value}
    lead = members[0].problem.lead
    entry = {
        "exercise": members[0].part.exercise.id,
        "about": lead.mistake or lead.id,
        "points": points,
        "comment": comment,
        "students": shares,
    }
    return {key: value for key, value in entry.items() if value}


def _work(member: Member) -> str:
    return member.part.result.digest[:WORK_STAMP]


BY_NAME: dict[str, Callable[[Form, Draft, Cohort], None]] = {
    "group": _decide,
    "inputs": _count_again,
}
