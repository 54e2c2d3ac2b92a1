"""Runs grading jobs on this machine's cores. A job that kills its worker harms no other."""

import errno
import multiprocessing
import multiprocessing.connection
import os
import signal
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, suppress
from functools import partial
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import NamedTuple, cast

from msgspec import Struct

from graders.course.model import Exercise
from graders.errors import InputError
from graders.grading import Grader
from graders.results import Phrase, Report, say
from graders.running import sandbox as sandboxes
from graders.submission import Submission

NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_ATTEMPTS = 2


class Job(NamedTuple):
    key: str
    exercise: str
    program: Submission


class Outcome(Struct, frozen=True):
    """A report, or the code and message of what prevented one."""

    report: Report | None = None
    problem: str | None = None
    message: Phrase | None = None

    @property
    def is_fault(self) -> bool:
        return self.problem == "grader-fault" or bool(self.report and self.report.has_error)


def fault(detail: str) -> Outcome:
    return Outcome(None, "grader-fault", say("error.grader-fault", detail=detail))


def prevented_by(error: Exception) -> Outcome:
    if isinstance(error, OSError) and error.errno in NO_ROOM:
        place = os.fsdecode(error.filename or tempfile.gettempdir())
        error = InputError("disk-full", path=place, why=error.strerror or "")
    if isinstance(error, InputError):
        return Outcome(None, error.code, error.phrase)
    return fault(f"{type(error).__name__}: {error}")


class Graders(ExitStack):
    """One at a time: jobs come exercise by exercise, and each grader keeps processes alive."""

    _key: str | None = None

    def grade(self, key: str, make: Callable[[], Grader], program: Submission) -> Outcome:
        try:
            if key != self._key:
                self._key = None
                self.close()
                self.enter_context(sandboxes.keeping_warm())
                self._grader, self._key = self.enter_context(make()), key
            return Outcome(self._grader.grade(program))
        except Exception as error:
            return prevented_by(error)


def run_locally(
    jobs: Iterable[Job], exercises: Mapping[str, Exercise], seed: int, sandbox: str, workers: int
) -> Iterator[tuple[str, Outcome]]:
    """Jobs are read one at a time, as workers come free, so memory stays flat."""
    context = multiprocessing.get_context("spawn")
    waiting = iter(jobs)
    processes: dict[Connection, BaseProcess] = {}
    busy: dict[Connection, tuple[Job, int]] = {}

    def assign(job: Job, attempt: int, line: Connection | None = None) -> None:
        if line is None:
            line, theirs = context.Pipe()
            processes[line] = context.Process(
                target=_work, args=(theirs, exercises, seed, sandbox, folder)
            )
            processes[line].start()
            theirs.close()
        busy[line] = (job, attempt)
        with suppress(OSError):  # A dead worker shows when its answer is awaited.
            line.send(job)

    with tempfile.TemporaryDirectory(prefix="croupier-", ignore_cleanup_errors=True) as folder:
        os.chmod(folder, 0o711)
        try:
            for _, job in zip(range(workers), waiting, strict=False):
                assign(job, 1)
            while busy:
                for line in cast(list[Connection], multiprocessing.connection.wait(busy)):
                    job, attempt = busy.pop(line)
                    try:
                        outcome, free = line.recv(), line
                    except (EOFError, OSError):
                        if attempt < _ATTEMPTS:
                            assign(job, attempt + 1)
                            continue
                        outcome, free = fault("the worker was killed"), None
                    if following := next(waiting, None):
                        assign(following, 1, free)
                    yield job.key, outcome
        finally:
            for line, process in processes.items():
                line.close()
                if line in busy:
                    process.terminate()
                process.join()


def _work(
    line: Connection, exercises: Mapping[str, Exercise], seed: int, sandbox: str, folder: str
) -> None:
    """Ends when the line closes, as it does if the parent is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    tempfile.tempdir = folder
    with suppress(EOFError, OSError, KeyboardInterrupt), Graders() as graders:
        while True:
            job: Job = line.recv()
            make = partial(Grader, exercises[job.exercise], seed=seed, sandbox=sandbox)
            line.send(graders.grade(job.exercise, make, job.program))
