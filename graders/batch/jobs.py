"""Runs grading jobs on this machine's cores. A job that kills its worker harms no other."""

import multiprocessing
import multiprocessing.connection
import os
import signal
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import cast

from msgspec import Struct

from graders.course.model import Exercise
from graders.errors import InputError
from graders.grading import Grader
from graders.results import Phrase, Report, say
from graders.submission import Submission

Job = tuple[str, Submission]
_ATTEMPTS = 2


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


def run_job(grader: Grader, program: Submission) -> Outcome:
    try:
        return Outcome(grader.grade(program))
    except InputError as error:
        return Outcome(None, error.code, error.phrase)
    except Exception as error:
        return fault(f"{type(error).__name__}: {error}")


def run_locally(
    jobs: Iterable[Job], exercise: Exercise, seed: int, sandbox: str, workers: int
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
                target=_work, args=(theirs, exercise, seed, sandbox, folder)
            )
            processes[line].start()
            theirs.close()
        busy[line] = (job, attempt)
        with suppress(OSError):  # A dead worker shows when its answer is awaited.
            line.send(job[1])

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
                    yield job[0], outcome
        finally:
            for line, process in processes.items():
                line.close()
                if line in busy:
                    process.terminate()
                process.join()


def _work(line: Connection, exercise: Exercise, seed: int, sandbox: str, folder: str) -> None:
    """Ends when the line closes, as it does if the parent is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    tempfile.tempdir = folder
    with (
        suppress(EOFError, OSError, KeyboardInterrupt),
        Grader(exercise, seed=seed, sandbox=sandbox) as grader,
    ):
        while True:
            line.send(run_job(grader, line.recv()))
