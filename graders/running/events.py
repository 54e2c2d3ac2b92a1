"""What a host may tell the grader. Everything in here is untrusted until it is decoded."""

from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct, field

from graders.languages.failure import Failure as Failure
from graders.languages.failure import Limit as Limit
from graders.results import Place, Trace

Jump = tuple[str, int, int]
"""A file, a line and the next to run in that call. Line 0 is outside the function."""


class Result(Struct, frozen=True, omit_defaults=True, gc=False):
    value: Any = None
    printed: str = ""
    error: Failure | None = None
    after: Any = None
    """The arguments that a call changed, by their position."""
    before: Any = None
    """What was observed of those of them that are objects, before the call."""
    steps: int | None = None
    unread: int = 0
    """How many of the lines to type it left."""
    jumps: tuple[Jump, ...] = ()


class _Event(Struct, frozen=True, tag_field="event", tag=str.lower):
    pass


class Traced(_Event, frozen=True, kw_only=True):
    called: list[str] = field(default_factory=list)
    receivers: dict[str, list[int]] = field(default_factory=dict)
    returned: dict[str, list[str]] = field(default_factory=dict)
    steps: int = 0
    reached: list[tuple[str, int]] = field(default_factory=list)
    tape: Trace | None = None


class Ended(Traced, frozen=True, kw_only=True):
    written: dict[str, bytes] = field(default_factory=dict)
    removed: list[str] = field(default_factory=list)


class Started(_Event, frozen=True):
    reusable: bool = False
    """Whether the same process can serve the next run too."""
    meddles: bool = False
    """Whether the program may change what it imports, so that each load needs a new process."""


class Waiting(Traced, frozen=True):
    site: list[Place] = field(default_factory=list)


class _Draw(_Event, frozen=True):
    """One of `size` outcomes, or with size 0 a fraction."""

    size: Annotated[int, Meta(ge=0, le=2**53)]
    outcomes: list[int] = field(default_factory=list)
    site: list[Place] = field(default_factory=list)
    low: float | None = None
    high: float | None = None
    fraction: float | None = None


class Drawing(_Draw, frozen=True):
    """The program waits for a random number."""


class Drawn(_Draw, frozen=True):
    """The program took one of the draws that came with the run."""


class Printing(_Event, frozen=True):
    """The output that follows comes from here."""

    stack: list[Place]


class Answered(_Event, frozen=True):
    """One of the results that a reply will hold, told early in case there is none."""

    result: Result


class Replied(_Event, frozen=True):
    results: list[Result]
    problems: list[Failure] = field(default_factory=list)
    skip: list[str] = field(default_factory=list)


class Exited(Ended, frozen=True):
    status: int = 0


class Crashed(Ended, frozen=True):
    error: Failure


class Stopped(Traced, frozen=True):
    limit: Limit
    places: list[Place] = field(default_factory=list)
    stuck: str = ""
    is_foreseen: bool = False

    @property
    def failure(self) -> Failure:
        return Failure(
            self.limit, places=self.places, stuck=self.stuck, is_foreseen=self.is_foreseen
        )


class Killed(_Event, frozen=True):
    """The process died without a word, or said something that made no sense."""

    signal: int = 0


_Last = Replied | Exited | Crashed | Stopped | Killed
Event = Started | Waiting | Drawing | Drawn | Printing | Answered | _Last
_DECODER = msgspec.json.Decoder(Event)


def decode(line: bytes) -> Event:
    try:
        event: Event = _DECODER.decode(line)
    except (msgspec.DecodeError, RecursionError, ValueError):
        return Killed()
    return event


def failures_in(event: Event) -> list[Failure]:
    if isinstance(event, Replied):
        return [*event.problems, *(result.error for result in event.results if result.error)]
    return [event.error] if isinstance(event, Crashed) else []
