"""Passes the cases of a check in Python in one request, without running the check.

A check only knows what the program replies. So the requests that it makes of the solution are
recorded, case by case, and a program that replies to them as the solution did would pass too.
Any other case is left to the check itself.
"""

import msgspec

from graders.checks.context import Context
from graders.checks.verdicts import Faults
from graders.course.checks import Check
from graders.oracle import NotFrozen
from graders.oracle.trail import key_of
from graders.running.program import Program

_MAX_REPLY_BYTES = 600_000


class Plan(msgspec.Struct, frozen=True, array_like=True):
    """Of one case."""

    requests: msgspec.Raw
    replies: str
    """Their digest."""
    reply_bytes: int
    steps: int
    """The most that the solution takes for one request."""
    relies_on: list[str]
    """The checks that must have passed."""


def faults(context: Context[Check]) -> Faults:
    passed = _passed(context)
    if not (passed and all(passed)):
        from graders.checks.custom import runner

        yield from runner.faults(context, passed)


def _passed(context: Context[Check]) -> list[bool]:
    """For each case, whether the program is sure to pass it. It may be empty."""
    student, oracle = context.student, context.oracle
    if not student.language.has_objects or not oracle.exercise.spec.entry.endswith(
        student.language.suffix
    ):
        return []

    def record() -> list[Plan | None]:
        from graders.checks.custom.rehearsal import rehearse

        return rehearse(context)

    try:
        plans = oracle.remember(f"plans:{context.check.id}", list[Plan | None], record)
    except NotFrozen:
        return []
    status = context.schedule.result
    usable = {
        index: plan
        for index, plan in enumerate(plans)
        if plan and all(status(other).status == "passed" for other in plan.relies_on)
    }
    alike = replies_alike(student, usable)
    return [index in alike for index in range(len(plans))]


def replies_alike(student: Program, plans: dict[int, Plan]) -> set[int]:
    """The plans to which the program replies as the solution did."""
    usable, room = {}, _MAX_REPLY_BYTES
    for index, plan in plans.items():
        if plan.reply_bytes < room:
            usable[index], room = plan, room - plan.reply_bytes
    if not usable:
        return set()
    steps = max(plan.steps for plan in usable.values())
    replies = student.series([plan.requests for plan in usable.values()], steps)
    pairs = zip(usable.items(), replies, strict=False)
    return {index for (index, plan), own in pairs if digest(own) == plan.replies}


def digest(replies: object) -> str:
    # To a check, an abstract class is a class like any other.
    return key_of(
        msgspec.Raw(msgspec.json.encode(replies).replace(b'"type":"ABCMeta"', b'"type":"type"'))
    )
