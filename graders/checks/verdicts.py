"""How a check says that a program is wrong, or that it cannot say."""

from collections.abc import Callable, Iterator
from typing import ClassVar

from msgspec import Struct, structs

from graders.results import Finding, Status, say


class Fault(Struct, frozen=True):
    """One way in which the program is wrong."""

    behaviour: object
    """In terms that any program wrong in that way shares, whatever its wording."""
    explain: Callable[[], Finding]
    """Shrinks the case and words the evidence. Only the fault that is shown pays for that."""


Faults = Iterator[Fault | None]
"""What a check yields. Grading takes the first fault, and diagnosis takes them all.

A None stands for a case that passed, and tells apart programs that fail different cases alike.
"""


class Verdict(Exception):
    """Ends a check at once."""

    status: ClassVar[Status]

    def __init__(self, finding: Finding) -> None:
        super().__init__(finding.summary.key)
        self.finding = finding


class Failed(Verdict):
    """There is evidence that the program is wrong."""

    status = "failed"


class Undecided(Verdict):
    """A person must look."""

    status = "undecided"


class Skipped(Verdict):
    """The check could not be run, and the finding says why."""

    status = "skipped"


class EnoughShrinking(BaseException):
    """Stops a search for a smaller case after so many tries. A time would not repeat."""


def doubting(finding: Finding, promise: str) -> Undecided:
    """For a difference on a case that the statement may not allow."""
    notes = [*finding.notes, say("standing.likely")]
    return Undecided(structs.replace(finding, notes=notes))
