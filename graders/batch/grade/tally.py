"""Who else fails on the input that one student is shown. It changes no mark and no report.

A report shows the smallest failure of its own program, so the others must be run to know.
"""

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator

from msgspec import Struct, field

from graders.batch.folder.store import Store
from graders.batch.grade.answers import Answers
from graders.batch.grade.jobs import Job, Run
from graders.batch.grade.result import Result
from graders.cache import engine_digest
from graders.course.model import Exercise
from graders.results import Counterexample

_SHELF = "tallies"
_MOST_INPUTS = 100
"""Of one exercise, the most often shown. It keeps the time linear in the size of the class."""
Inputs = dict[str, Counterexample]
"""By their keys."""


class _Tally(Struct):
    """Each of these programs has been tried on each of these inputs."""

    version: str
    inputs: list[str] = field(default_factory=list)
    failures: dict[str, list[str]] = field(default_factory=dict)
    """By the program's job."""

    def untried(self, job: str, inputs: Inputs, own: Inputs) -> tuple[Counterexample, ...]:
        tried = {*own, *(self.inputs if job in self.failures else ())}
        return tuple(one for key, one in inputs.items() if key not in tried)


def tally(
    exercise: Exercise, results: list[Result], store: Store, answers: Answers, run: Run
) -> None:
    """Fills in each result's `fails_on`. A program that has lost nothing is not run."""
    suspects = {result.job: result for result in results if _is_suspect(result)}
    shown = {job: _shown(result) for job, result in suspects.items()}
    inputs = _commonest(shown.values())
    known = _stored(store, exercise)
    untried = {job: left for job in suspects if (left := known.untried(job, inputs, shown[job]))}
    failures = {job: {*known.failures.get(job, ()), *shown[job]} & inputs.keys() for job in shown}

    def jobs() -> Iterator[Job]:
        for job, left in untried.items():
            program = answers.program(suspects[job], exercise.id)
            assert program
            yield Job(job, exercise.id, program, left)

    for job, outcome in run(jobs(), len(untried)):
        failures[job].update(outcome.fails_on)
        if outcome.problem:  # It is tried again on the next run.
            del failures[job]
    for result in results:
        result.fails_on = failures.get(result.job, set())
    listed = {job: sorted(own) for job, own in failures.items()}
    store.put(_SHELF, exercise.id, _Tally(known.version, [*inputs], listed))


def _stored(store: Store, exercise: Exercise) -> _Tally:
    stored, version = store.get(_SHELF, exercise.id, _Tally), _version(exercise)
    return stored if stored and stored.version == version else _Tally(version)


def _commonest(shown: Iterable[Inputs]) -> Inputs:
    counts = Counter(one for own in shown for one in own.values())
    return {one.key: one for one, _ in counts.most_common(_MOST_INPUTS)}


def _is_suspect(result: Result) -> bool:
    report = result.outcome.report
    return bool(result.job and report and report.starts and report.score < report.max_score)


def _shown(result: Result) -> Inputs:
    """A known mistake has a row of its own, whatever input shows it."""
    checks = result.outcome.report.checks if result.outcome.report else []
    lost = (check.finding for check in checks if check.status != "passed" and not check.mistake)
    return {f.counterexample.key: f.counterexample for f in lost if f and f.counterexample}


def _version(exercise: Exercise) -> str:
    """An answer about one input leaves the judging of all the others as it was."""
    rulings = [answer for answer in exercise.answers.answers if answer.kind != "input"]
    facts = exercise.basis, rulings, engine_digest()
    return hashlib.sha256(repr(facts).encode(errors="replace")).hexdigest()[:16]
