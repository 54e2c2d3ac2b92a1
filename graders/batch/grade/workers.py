"""Where a batch's jobs run: on this machine's cores, or on a cluster."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from msgspec import Struct

from graders.batch.grade.cores import Cores
from graders.batch.grade.jobs import Job, Outcomes, Run
from graders.cache import engine_digest
from graders.course import Course
from graders.course.model import Exercise
from graders.errors import InputError

Progress = Callable[[Outcomes, int], Outcomes]
# These stop the whole batch: they are the instructor's to mend, and no student's problem.
_FATAL = (
    "disk-full",
    "invalid-spec",
    "invalid-reference",
    "missing-package",
    "no-isolation",
    "other-version",
    "sandbox-unavailable",
)


class Workers(Struct, frozen=True, kw_only=True):
    """Where to grade. It changes no mark, and a results folder does not remember it."""

    jobs: int | None = None
    scheduler: str | None = None
    sandbox: str = "auto"

    @contextmanager
    def hired(
        self, course: Course, exercises: list[Exercise], seed: int, progress: Progress
    ) -> Iterator[Run]:
        """Nothing starts before the first job, and what has started serves the later ones."""
        count = self.jobs or _cores() or 1
        with Cores({e.id: e for e in exercises}, seed, self.sandbox, count) as cores:

            def outcomes(jobs: Iterator[Job]) -> Outcomes:
                if not self.scheduler:
                    return cores.run(jobs)
                from graders.batch.grade.cluster import Setting, run_on_cluster

                common = engine_digest(), seed, self.sandbox
                settings = {
                    e.id: Setting(course.pack(e.id), e.id, e.digest, *common, e.waived)
                    for e in exercises
                }
                return run_on_cluster(jobs, settings, self.scheduler)

            def run(jobs: Iterator[Job], count: int) -> Outcomes:
                for key, outcome in progress(outcomes(jobs), count) if count else ():
                    if outcome.problem in _FATAL and outcome.message:
                        raise InputError.saying(outcome.message, outcome.problem)
                    yield key, outcome

            yield run


def _cores() -> int | None:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
