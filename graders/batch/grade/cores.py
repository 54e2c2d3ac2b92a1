"""Runs grading jobs on this machine's cores. A job that kills its worker harms no other."""

import gc
import multiprocessing
import os
import signal
import sys
import tempfile
import threading
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import ExitStack, suppress
from functools import partial
from itertools import chain, islice
from multiprocessing.connection import Connection

from graders.batch.grade.jobs import Graders, Job, Outcome, fault
from graders.course.model import Exercise
from graders.grading import Grader

_JOBS_PER_WORKER = 2
Makers = Mapping[str, Callable[[], Grader]]
_makers: Makers = {}
_graders = Graders()


class Cores(ExitStack):
    """Its workers start with the first job, and stay for later runs."""

    def __init__(
        self, exercises: Mapping[str, Exercise], seed: int, sandbox: str, workers: int
    ) -> None:
        super().__init__()
        self._makers = {
            name: partial(Grader, one, seed=seed, sandbox=sandbox)
            for name, one in exercises.items()
        }
        self._most, self._started = workers, 0

    def run(self, jobs: Iterable[Job]) -> Iterator[tuple[str, Outcome]]:
        """Jobs are read as workers come free, so memory stays flat."""
        waiting = iter(jobs)
        while first := list(islice(waiting, self._most)):
            lost = yield from self._pooled(chain(first, waiting), len(first))
            for job in lost:  # Each alone, since any of them may be the cause.
                if (yield from self._pooled(iter([job]), 1)):
                    yield job.key, fault("the worker was killed")

    def _pooled(
        self, jobs: Iterator[Job], workers: int
    ) -> Generator[tuple[str, Outcome], None, list[Job]]:
        """If a worker dies, returns the jobs that were under way."""
        if workers > self._started:
            self._start(workers)
        running: dict[Future[Outcome], Job] = {}
        unsent: list[Job] = []
        try:
            while (unsent := [*islice(jobs, workers * _JOBS_PER_WORKER - len(running))]) or running:
                while unsent:
                    running[self._pool.submit(_grade, unsent[0])] = unsent[0]
                    del unsent[0]
                for done in wait(running, return_when=FIRST_COMPLETED).done:
                    outcome = done.result()
                    yield running.pop(done).key, outcome
        except BrokenProcessPool:
            self._started = 0
        return [*running.values(), *unsent]

    def _start(self, workers: int) -> None:
        self.close()
        temporary = tempfile.TemporaryDirectory(prefix="croupier-", ignore_cleanup_errors=True)
        os.chmod(folder := self.enter_context(temporary), 0o711)
        # A fork has nothing to import again, but is only safe on Linux, and with no other thread.
        can_fork = sys.platform == "linux" and threading.active_count() == 1
        context = multiprocessing.get_context("fork" if can_fork else "spawn")
        theirs, ours = multiprocessing.Pipe(duplex=False)
        setting = self._makers, folder, theirs, ours
        self._pool = self.enter_context(ProcessPoolExecutor(workers, context, _begin, setting))
        # Closed before the pool is waited for, which ends at once any job that is under way.
        self.enter_context(theirs)
        self.enter_context(ours)
        self._started = workers


def _begin(makers: Makers, folder: str, lifeline: Connection, parents_end: Connection) -> None:
    """A worker ends, and its hosts with it, once the batch closes the line or is killed."""
    global _makers

    def end_with_the_batch() -> None:
        with suppress(OSError):
            lifeline.poll(None)
        os._exit(0)

    gc.freeze()  # Or each collection would copy the pages that a fork shares.
    _makers, tempfile.tempdir = makers, folder
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    parents_end.close()
    threading.Thread(target=end_with_the_batch, daemon=True).start()


def _grade(job: Job) -> Outcome:
    return _graders.outcome(job.exercise, _makers[job.exercise], job)
