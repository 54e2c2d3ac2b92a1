"""Who else fails on the input that one student is shown. It changes no mark and no report.

A report shows the smallest failure of its own program, so the others must be run to know.
"""

import hashlib
from collections import Counter
from collections.abc import Iterator

from msgspec import Struct, field

from graders.batch.folder.store import Store
from graders.batch.grade.answers import Answers
from graders.batch.grade.jobs import Job, Run
from graders.batch.grade.result import Result
from graders.cache import engine_digest
from graders.course.model import Exercise
from graders.results import Counterexample, Report

_SHELF = "tallies"
_MOST_INPUTS = 200
"""Of one exercise, the most often shown. It keeps the time linear in the size of the class."""


class _Tally(Struct):
    """Each of these programs has been tried on each of these inputs."""

    version: str = ""
    inputs: list[str] = field(default_factory=list)
    failures: dict[str, list[str]] = field(default_factory=dict)
    """By the program's job."""


def tally(
    exercise: Exercise, results: list[Result], store: Store, answers: Answers, run: Run
) -> None:
    """Fills in each result's `fails_on`. A program that has lost nothing is not run."""
    reports = {r.job: r.outcome.report for r in results if r.outcome.report and r.job}
    shown = {job: _shown(report) for job, report in reports.items() if _is_suspect(report)}
    counts = Counter(one for own in shown.values() for one in own)
    wanted = {one.key: one for one, _ in counts.most_common(_MOST_INPUTS)}
    version = _version(exercise)
    stored = store.get(_SHELF, exercise.id, _Tally)
    known = stored if stored and stored.version == version else _Tally()
    failures, untried = {}, {}
    for job, own in shown.items():
        failures[job] = {*known.failures.get(job, ()), *(one.key for one in own)} & wanted.keys()
        tried = failures[job].union(known.inputs if job in known.failures else ())
        if left := tuple(one for key, one in wanted.items() if key not in tried):
            untried[job] = left

    def jobs() -> Iterator[Job]:
        by_job = {result.job: result for result in results}
        for job, inputs in untried.items():
            program = answers.program(by_job[job], exercise.id)
            assert program
            yield Job(job, exercise.id, program, inputs)

    for job, outcome in run(jobs(), len(untried)):
        failures[job].update(outcome.fails_on)
    for result in results:
        result.fails_on = failures.get(result.job, set())
    if wanted or stored:
        listed = {job: sorted(own) for job, own in failures.items()}
        store.put(_SHELF, exercise.id, _Tally(version, [*wanted], listed))


def _is_suspect(report: Report) -> bool:
    return report.starts and report.score < report.max_score


def _shown(report: Report) -> list[Counterexample]:
    """A known mistake has a row of its own, whatever input shows it."""
    lost = (c.finding for c in report.checks if c.status != "passed" and not c.mistake)
    return [*dict.fromkeys(f.counterexample for f in lost if f and f.counterexample)]


def _version(exercise: Exercise) -> str:
    """An answer about one input leaves the judging of all the others as it was."""
    rulings = [answer for answer in exercise.answers.answers if answer.kind != "input"]
    facts = exercise.basis, rulings, engine_digest()
    return hashlib.sha256(repr(facts).encode(errors="replace")).hexdigest()[:16]
