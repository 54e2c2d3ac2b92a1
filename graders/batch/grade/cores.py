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
from contextlib import suppress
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


def run_locally(
    jobs: Iterable[Job], exercises: Mapping[str, Exercise], seed: int, sandbox: str, workers: int
) -> Iterator[tuple[str, Outcome]]:
    """Jobs are read as workers come free, so memory stays flat."""
    makers = {i: partial(Grader, e, seed=seed, sandbox=sandbox) for i, e in exercises.items()}
    waiting = iter(jobs)
    with tempfile.TemporaryDirectory(prefix="croupier-", ignore_cleanup_errors=True) as folder:
        os.chmod(folder, 0o711)
        while first := list(islice(waiting, workers)):
            lost = yield from _pooled(chain(first, waiting), len(first), makers, folder)
            for job in lost:  # Each alone, since any of them may be the cause.
                if (yield from _pooled(iter([job]), 1, makers, folder)):
                    yield job.key, fault("the worker was killed")


def _pooled(
    jobs: Iterator[Job], workers: int, makers: Makers, folder: str
) -> Generator[tuple[str, Outcome], None, list[Job]]:
    """If a worker dies, returns the jobs that were under way."""
    # A fork has nothing to import again, but is only safe on Linux, and with no other thread.
    can_fork = sys.platform == "linux" and threading.active_count() == 1
    context = multiprocessing.get_context("fork" if can_fork else "spawn")
    theirs, ours = multiprocessing.Pipe(duplex=False)
    running: dict[Future[Outcome], Job] = {}
    setting = makers, folder, theirs, ours
    with ProcessPoolExecutor(workers, context, _begin, setting) as pool, theirs, ours:
        unsent: list[Job] = []
        with suppress(BrokenProcessPool):
            while (unsent := [*islice(jobs, workers * _JOBS_PER_WORKER - len(running))]) or running:
                while unsent:
                    running[pool.submit(_grade, unsent[0])] = unsent[0]
                    del unsent[0]
                for done in wait(running, return_when=FIRST_COMPLETED).done:
                    outcome = done.result()
                    yield running.pop(done).key, outcome
            pool.shutdown()
        return [*running.values(), *unsent]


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
    return _graders.grade(job.exercise, _makers[job.exercise], job.program)
