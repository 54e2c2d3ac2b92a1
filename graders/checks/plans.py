"""Passes a check in Python, or a teacher's test, in one request and without running it.

Such code only knows what the program replies. So the requests that it makes of the solution are
recorded, and a program that replies to them as the solution did would pass too.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Self

import msgspec

from graders.oracle.trail import key_of
from graders.running.program import Program

_MAX_REPLY_BYTES = 600_000


class Plan(msgspec.Struct, frozen=True, array_like=True):
    """Of one case, or one test."""

    requests: msgspec.Raw
    replies: str
    """Their digest."""
    reply_bytes: int
    steps: int
    """The most that the solution takes for one request."""
    relies_on: list[str]
    """The checks that must have passed."""

    @classmethod
    def of(
        cls,
        requests: Sequence[object],
        replies: Sequence[object],
        steps: int,
        relies_on: Iterable[str] = (),
    ) -> Self:
        asked, replied = map(msgspec.json.encode, (requests, replies))
        return cls(msgspec.Raw(asked), _digest(replies), len(replied), steps, [*relies_on])


def replies_alike(student: Program, plans: Mapping[int, Plan]) -> set[int]:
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
    return {index for (index, plan), own in pairs if _digest(own) == plan.replies}


def _digest(replies: object) -> str:
    # To a check, an abstract class is a class like any other.
    return key_of(
        msgspec.Raw(msgspec.json.encode(replies).replace(b'"type":"ABCMeta"', b'"type":"type"'))
    )
