"""One batch, from the class archive to the output folder."""

import hashlib
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from graders import submission
from graders.batch import gradebooks, intake, layouts, overrides, rows
from graders.batch.jobs import Job, Outcome, fault, run_locally
from graders.batch.likeness import fingerprint
from graders.batch.outputs import Outputs
from graders.batch.roster import Roster
from graders.batch.rows import Row, Work
from graders.batch.source import Source, opened
from graders.batch.store import Store
from graders.cache import engine_digest
from graders.checks.failures import source_lines
from graders.course import Course
from graders.course.model import Exercise
from graders.errors import InputError
from graders.report.words import Words
from graders.results import Phrase, say
from graders.running import sandbox as sandboxes
from graders.text import decode

_SHOWN_SOURCE_CHARACTERS = 40_000
# These stop the whole batch: they are the instructor's to mend, and no student's problem.
_FATAL = (
    "invalid-spec",
    "invalid-reference",
    "missing-package",
    "no-isolation",
    "other-version",
    "sandbox-unavailable",
)
Progress = Callable[[Iterable[tuple[str, Outcome]], int], Iterable[tuple[str, Outcome]]]


class Request(Struct, frozen=True, kw_only=True):
    source: Path
    out: Path
    course: Course
    exercise_id: str | None
    roster: Path | None
    column: str | None
    scale: float | None
    jobs: int | None
    scheduler: str | None
    seed: int
    sandbox: str
    lang: str


def run(request: Request, progress: Progress, tell: Callable[[Phrase], None]) -> list[Row]:
    if not request.scheduler and sandboxes.choose(request.sandbox) == "none" != request.sandbox:
        raise InputError("no-isolation")
    roster = Roster(request.roster) if request.roster else None
    with opened(request.source, layouts.is_class) as source:
        course = request.course
        chosen = (
            [course.exercise(request.exercise_id)] if request.exercise_id else course.exercises()
        )
        supplied = {name for exercise in chosen for name in exercise.spec.supplied}
        handins = layouts.handins(
            source.names, supplied, lambda name: decode(source.read(name, 1 << 20)) or ""
        )
        if not handins:
            raise InputError("no-students", path=str(request.source))
        exercise = (
            chosen[0]
            if len(chosen) == 1
            else intake.exercise_of(handins, source, course, str(request.source))
        )
        column = gradebooks.mark_column(roster, exercise, request.column) if roster else None
        store = Store(request.out, exercise.id)
        if request.roster and request.out.resolve() in request.roster.resolve().parents:
            raise InputError("roster-in-out", path=str(request.roster))
        decisions = overrides.read(request.out, exercise)

        batch = _Batch(request, exercise, source, store)
        works = [batch.prepare(handin) for handin in handins]
        batch.grade(progress, tell)

        table = rows.build(works, roster)
        rows.mark(table, decisions, store.state, exercise.spec.points)
        rows.flag_likenesses(table, *batch.shipped_fingerprints())
        if strangers := decisions.keys() - {row.id for row in table}:
            tell(say("batch.unknown-overrides", names=", ".join(sorted(strangers))))
        outputs = Outputs(
            out=request.out,
            exercise=exercise,
            words=Words(request.lang),
            scale=request.scale,
            roster=roster,
            column=column,
            tell=tell,
        )
        is_moodle = any("_assignsubmission_" in name for name in source.names)
        store.finish(batch.waiting, outputs.write(table, batch.sources, is_moodle))
    return table


class _Batch:
    def __init__(self, request: Request, exercise: Exercise, source: Source, store: Store) -> None:
        self._request, self._exercise, self._source, self._store = request, exercise, source, store
        self.waiting: dict[str, list[Work]] = {}
        """By job. Identical submissions are graded once."""

    def prepare(self, handin: layouts.Handin) -> Work:
        work = Work(handin)
        try:
            program, work.other_entries = intake.program_of(handin, self._source, self._exercise)
            work.digest, work.fingerprint = intake.digest(program), fingerprint(program)
        except InputError as error:
            work.outcome = Outcome(None, error.code, error.phrase)
        except Exception as error:
            work.outcome = fault(f"{type(error).__name__}: {error}")
        else:
            facts = f"{work.digest} {self._exercise.digest} {self._request.seed} {engine_digest()}"
            self.waiting.setdefault(hashlib.sha256(facts.encode()).hexdigest()[:24], []).append(
                work
            )
        return work

    def grade(self, progress: Progress, tell: Callable[[Phrase], None]) -> None:
        todo = []
        for key, works in self.waiting.items():
            outcome = self._store.get(key)
            todo += [] if outcome else [key]
            for work in works:
                work.outcome = outcome or work.outcome
        tell(
            say(
                "batch.plan",
                exercise=self._exercise.id,
                count=len(todo),
                kept=len(self.waiting) - len(todo),
            )
        )
        for key, outcome in progress(self._outcomes(todo), len(todo)) if todo else ():
            if outcome.problem in _FATAL and outcome.message:
                raise InputError(outcome.problem, **outcome.message.values)
            self._store.put(key, outcome)
            for work in self.waiting[key]:
                work.outcome = outcome

    def sources(self, row: Row) -> dict[str, str]:
        """Read again on demand, so that a class's code is never all in memory."""
        if not (row.work and row.report):
            return {}
        program = self._program(row.work)
        texts = {
            name: "\n".join(source_lines(name, data))
            for name, data in program.used_sources().items()
        }
        return {
            name: text[: _SHOWN_SOURCE_CHARACTERS // len(texts)] for name, text in texts.items()
        }

    def shipped_fingerprints(self) -> tuple[set[str], set[str]]:
        """Those of the references, and of the starters."""
        exercise = self._exercise
        found: tuple[set[str], set[str]] = (set(), set())
        for language in ("python", "java"):
            for prints, shipped in zip(
                found, (submission.reference, submission.starter), strict=True
            ):
                with suppress(InputError):
                    prints.add(fingerprint(shipped(exercise, language)))
        return found

    def _program(self, work: Work) -> submission.Submission:
        return intake.program_of(work.handin, self._source, self._exercise)[0]

    def _outcomes(self, keys: list[str]) -> Iterator[tuple[str, Outcome]]:
        request, exercise = self._request, self._exercise
        jobs: Iterator[Job] = ((key, self._program(self.waiting[key][0])) for key in keys)
        if not request.scheduler:
            cores = (
                len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
            )
            return run_locally(
                jobs, exercise, request.seed, request.sandbox, request.jobs or cores or 1
            )
        from graders.batch.cluster import Setting, run_on_cluster

        files = request.course.pack(exercise.id)
        setting = Setting(
            files, exercise.id, exercise.digest, engine_digest(), request.seed, request.sandbox
        )
        return run_on_cluster(jobs, setting, request.scheduler)
