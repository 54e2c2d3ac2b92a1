"""What a check is given: one program, the oracle, and the way to the other checks."""

import zlib
from typing import TYPE_CHECKING, Generic, TypeVar

from graders.course.checks import Check
from graders.results import Finding

if TYPE_CHECKING:
    from graders.checks.schedule import Schedule

C = TypeVar("C", bound=Check, covariant=True)


class Context(Generic[C]):
    def __init__(self, check: C, schedule: "Schedule", *, wants_all: bool = False) -> None:
        self.check, self.schedule = check, schedule
        self.student, self.oracle = schedule.student, schedule.oracle
        self.exercise = self.student.exercise
        self.wants_all = wants_all
        """Whether every fault will be taken. Only checks that cannot be paused need to know."""
        self.remark: Finding | None = None
        """Something to tell the student even though the check passes."""
        self.shrinks = schedule.shrinks
        self._keys_taken = 0

    @property
    def may_shrink(self) -> bool:
        # Each try at a shorter hang would cost a whole time limit.
        return self.shrinks and not self.wants_all and not self.student.has_hung

    @property
    def seed(self) -> int:
        return zlib.crc32(f"{self.oracle.seed}:{self.check.id}".encode())

    def next_key(self) -> str:
        """Names the next thing that this check asks the oracle to remember."""
        self._keys_taken += 1
        return f"{self.check.id}:{self._keys_taken}"
