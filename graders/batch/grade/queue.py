"""Grades what has no stored result yet. Identical programs are graded once."""

import hashlib
import os
from collections.abc import Callable, Iterable, Iterator

from msgspec import Struct, structs

from graders.batch.folder.store import Store
from graders.batch.grade.answers import Answers
from graders.batch.grade.cores import run_locally
from graders.batch.grade.jobs import Job, Outcome
from graders.batch.grade.result import Result
from graders.batch.task import Task
from graders.cache import engine_digest
from graders.course import Course
from graders.course.model import Exercise
from graders.errors import InputError
from graders.oracle import consult
from graders.questions.footing import Footing
from graders.results import Phrase, Report, say

RESULTS = "results"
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
Outcomes = Iterable[tuple[str, Outcome]]
Progress = Callable[[Outcomes, int], Outcomes]


class Workers(Struct, frozen=True, kw_only=True):
    """Where to grade. It changes no mark, and a results folder does not remember it."""

    jobs: int | None = None
    scheduler: str | None = None
    sandbox: str = "auto"


class Queue:
    def __init__(
        self, store: Store, task: Task, course: Course, answers: Answers, shelf: str = RESULTS
    ) -> None:
        """Whatever else is stored under `shelf` is dropped."""
        self._shelf = shelf
        self._store, self._task, self._course, self._answers = store, task, course, answers
        self._seed = store.memory.settings.seed or 0
        self._waiting: dict[str, tuple[str, list[Result]]] = {}

    def grade(
        self,
        students: list[list[Result]],
        workers: Workers,
        progress: Progress,
        tell: Callable[[Phrase], None],
    ) -> None:
        """Fills in each result's outcome."""
        for index, exercise in enumerate(self._task.exercises):
            # Where there are questions, an answer only outdates the results that it touches.
            version = exercise.basis if exercise.has_questions else exercise.digest
            for result in (results[index] for results in students if results[index].digest):
                facts = f"{result.job} {exercise.id} {version} {self._seed} {engine_digest()}"
                key = hashlib.sha256(facts.encode()).hexdigest()[:24]
                self._waiting.setdefault(key, (exercise.id, []))[1].append(result)
        self._footings = {
            e.id: self._footing(e, workers) for e in self._task.exercises if e.has_questions
        }
        todo = []
        for key in self._waiting:
            if outcome := self._still_good(key):
                self._deliver(key, outcome)
            else:
                todo.append(key)
        kept = len(self._waiting) - len(todo)
        tell(say("batch.plan", exercise=self._task.id, count=len(todo), kept=kept))
        for key, outcome in progress(self._outcomes(todo, workers), len(todo)) if todo else ():
            if outcome.problem in _FATAL and outcome.message:
                raise InputError.saying(outcome.message, outcome.problem)
            if outcome.report and not outcome.is_fault:  # A fault is tried again on the next run.
                self._keep(key, outcome, outcome.report)
            self._deliver(key, outcome)
        self._store.keep_only(self._shelf, self._waiting)

    def _footing(self, exercise: Exercise, workers: Workers) -> Footing:
        with consult(exercise, self._seed, sandbox=workers.sandbox) as oracle:
            footing = Footing(oracle)
            oracle.save()
        return footing

    def _keep(self, key: str, outcome: Outcome, report: Report) -> None:
        if footing := self._footings.get(self._waiting[key][0]):
            outcome = structs.replace(
                outcome, footing=footing.of(report), refusals=footing.refusals
            )
        self._store.put(self._shelf, key, outcome)

    def _still_good(self, key: str) -> Outcome | None:
        outcome, footing = (
            self._store.get(self._shelf, key, Outcome),
            self._footings.get(self._waiting[key][0]),
        )
        if not (footing and outcome and outcome.report):
            return outcome
        if footing.of(outcome.report) != outcome.footing or {*outcome.refusals} - {
            *footing.refusals
        }:
            return None
        return structs.replace(outcome, report=structs.replace(outcome.report, spec=footing.digest))

    def _deliver(self, key: str, outcome: Outcome) -> None:
        for result in self._waiting[key][1]:
            result.outcome = outcome

    def _jobs(self, keys: list[str]) -> Iterator[Job]:
        for key in keys:
            exercise_id, results = self._waiting[key]
            program = self._answers.program(results[0], exercise_id)
            assert program
            yield Job(key, exercise_id, program)

    def _outcomes(self, keys: list[str], workers: Workers) -> Outcomes:
        exercises = {exercise.id: exercise for exercise in self._task.exercises}
        if not workers.scheduler:
            count = workers.jobs or _cores() or 1
            return run_locally(self._jobs(keys), exercises, self._seed, workers.sandbox, count)
        from graders.batch.grade.cluster import Setting, run_on_cluster

        settings = {
            i: Setting(
                self._course.pack(i),
                i,
                e.digest,
                engine_digest(),
                self._seed,
                workers.sandbox,
                e.waived,
            )
            for i, e in exercises.items()
        }
        return run_on_cluster(self._jobs(keys), settings, workers.scheduler)


def _cores() -> int | None:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
