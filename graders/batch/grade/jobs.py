"""A program to grade, and what comes of it."""

import errno
import os
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from typing import NamedTuple

from msgspec import Struct

from graders.errors import InputError, is_out_of_room
from graders.grading import Grader
from graders.results import Counterexample, Phrase, Report, say
from graders.running import sandbox as sandboxes
from graders.submission import Submission


class Job(NamedTuple):
    key: str
    exercise: str
    program: Submission
    inputs: tuple[Counterexample, ...] = ()
    """With these, it is not graded but only tried on them."""


class Outcome(Struct, frozen=True):
    """A report, or the code and message of what prevented one."""

    report: Report | None = None
    problem: str | None = None
    message: Phrase | None = None
    depends_on: str = ""
    """What the report rests on, where answers may change that."""
    refusals: tuple[str, ...] = ()
    fails_on: tuple[str, ...] = ()
    """For a job with inputs, the keys of those that the program fails on."""

    @property
    def is_fault(self) -> bool:
        return self.problem == "grader-fault" or bool(self.report and self.report.has_error)


Outcomes = Iterable[tuple[str, Outcome]]
Run = Callable[[Iterator[Job], int], Outcomes]
"""Given jobs and their number, each one's key and outcome as it comes."""


def fault(detail: str) -> Outcome:
    return Outcome(None, "grader-fault", say("error.grader-fault", detail=detail))


def prevented_by(error: Exception) -> Outcome:
    if is_out_of_room(error):
        place = os.fsdecode(getattr(error, "filename", None) or tempfile.tempdir or "TMPDIR")
        why = getattr(error, "strerror", None) or os.strerror(errno.ENOSPC)
        error = InputError("disk-full", path=place, why=why)
    if isinstance(error, InputError):
        return Outcome(None, error.code, error.phrase)
    return fault(f"{type(error).__name__}: {error}")


class Graders(ExitStack):
    """One at a time: jobs come exercise by exercise, and each grader keeps processes alive."""

    _key: str | None = None

    def outcome(self, key: str, make: Callable[[], Grader], job: Job) -> Outcome:
        try:
            if key != self._key:
                self._key = None
                self.close()
                self.enter_context(sandboxes.keeping_warm())
                self._grader, self._key = self.enter_context(make()), key
            if not job.inputs:
                return Outcome(self._grader.grade(job.program, in_class=True))
            failed = self._grader.failures(job.program, job.inputs)
            return Outcome(fails_on=tuple(one.key for one in failed))
        except Exception as error:
            return prevented_by(error)
