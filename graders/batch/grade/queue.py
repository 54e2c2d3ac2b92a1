"""Grades what has no stored result yet. Identical programs are graded once."""

import hashlib
from collections.abc import Callable, Iterator

from msgspec import structs

from graders.batch.folder.store import Store
from graders.batch.grade.answers import Answers
from graders.batch.grade.jobs import Job, Outcome, Run
from graders.batch.grade.result import Result
from graders.batch.task import Task
from graders.cache import engine_digest
from graders.course.model import Exercise
from graders.oracle import consult
from graders.questions.dependencies import Dependencies
from graders.results import Phrase, Report, say

RESULTS = "results"


class Queue:
    def __init__(
        self, store: Store, task: Task, answers: Answers, sandbox: str, shelf: str = RESULTS
    ) -> None:
        """Whatever else is stored under `shelf` is dropped."""
        self._store, self._task, self._answers, self._shelf = store, task, answers, shelf
        self._seed = store.memory.settings.seed or 0
        self._waiting: dict[str, tuple[str, list[Result]]] = {}
        self._dependencies = {
            e.id: _dependencies_of(e, self._seed, sandbox)
            for e in task.exercises
            if e.has_questions
        }

    def grade(
        self,
        students: list[list[Result]],
        run: Run,
        tell: Callable[[Phrase], None] = lambda _: None,
    ) -> None:
        """Fills in each result's outcome."""
        for index, exercise in enumerate(self._task.exercises):
            for result in (results[index] for results in students if results[index].digest):
                key = self._key(exercise, result)
                self._waiting.setdefault(key, (exercise.id, []))[1].append(result)
        todo = []
        for key in self._waiting:
            if outcome := self._still_good(key):
                self._deliver(key, outcome)
            else:
                todo.append(key)
        kept = len(self._waiting) - len(todo)
        tell(say("batch.plan", exercise=self._task.id, count=len(todo), kept=kept))
        for key, outcome in run(self._jobs(todo), len(todo)):
            if outcome.report and not outcome.is_fault:  # A fault is tried again on the next run.
                self._keep(key, outcome, outcome.report)
            self._deliver(key, outcome)
        self._store.keep_only(self._shelf, self._waiting)

    def _key(self, exercise: Exercise, result: Result) -> str:
        # Where there are questions, an answer only outdates the results that it touches.
        version = exercise.basis if exercise.has_questions else exercise.digest
        facts = f"{result.job} {exercise.id} {version} {self._seed} {engine_digest()}"
        return hashlib.sha256(facts.encode()).hexdigest()[:24]

    def _keep(self, key: str, outcome: Outcome, report: Report) -> None:
        if dependencies := self._dependencies.get(self._waiting[key][0]):
            outcome = structs.replace(
                outcome, depends_on=dependencies.of(report), refusals=dependencies.refusals
            )
        self._store.put(self._shelf, key, outcome)

    def _still_good(self, key: str) -> Outcome | None:
        outcome = self._store.get(self._shelf, key, Outcome)
        dependencies = self._dependencies.get(self._waiting[key][0])
        if not (dependencies and outcome and outcome.report):
            return outcome
        taken_back = {*outcome.refusals} - {*dependencies.refusals}
        if taken_back or dependencies.of(outcome.report) != outcome.depends_on:
            return None
        return structs.replace(
            outcome, report=structs.replace(outcome.report, spec=dependencies.digest)
        )

    def _deliver(self, key: str, outcome: Outcome) -> None:
        for result in self._waiting[key][1]:
            result.outcome = outcome

    def _jobs(self, keys: list[str]) -> Iterator[Job]:
        for key in keys:
            exercise_id, results = self._waiting[key]
            program = self._answers.program(results[0], exercise_id)
            assert program
            yield Job(key, exercise_id, program)


def _dependencies_of(exercise: Exercise, seed: int, sandbox: str) -> Dependencies:
    with consult(exercise, seed, sandbox=sandbox) as oracle:
        dependencies = Dependencies(oracle)
        oracle.save()
    return dependencies
