"""From a submission to its report."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from fnmatch import fnmatchcase
from itertools import compress
from typing import TYPE_CHECKING, Self

from msgspec import structs

from graders.course.model import Exercise, translations
from graders.errors import GraderError, InputError
from graders.oracle import consult
from graders.results import Counterexample, Divergence, Report
from graders.running import sandbox as sandboxes
from graders.running.program import OutOfPatience, Program
from graders.submission import Submission
from graders.version import __version__

if TYPE_CHECKING:
    from graders.checks.schedule import Schedule

# A plugin could register strategies, and so change marks from one machine to the next.
os.environ.setdefault("HYPOTHESIS_NO_PLUGINS", "1")


class Grader:
    """Grades any number of submissions for one exercise, sharing the reference's answers."""

    def __init__(
        self, exercise: Exercise, *, seed: int = 0, sandbox: str = "auto", cached: bool = True
    ) -> None:
        self.exercise = exercise
        self.sandbox = sandboxes.choose(sandbox)
        self.oracle = consult(exercise, seed, cached=cached, sandbox=sandbox)
        self.seed = self.oracle.seed

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.oracle.close()

    def grade(
        self,
        submission: Submission,
        only: Sequence[str] = (),
        shrinks: bool = True,
        in_class: bool = False,
    ) -> Report:
        """`in_class`, the report also has what the teacher's questions are made of."""
        exercise = self.exercise
        chosen = select([check.id for check in exercise.spec.checks if not check.disabled], only)
        with Program(submission, exercise, self.sandbox) as student:
            student.host.warm()
            if not (
                self.oracle.stored.answers or self.oracle.stored.suites or self.oracle.is_frozen
            ):
                self.oracle.solution.host.warm()
            report = self._judge(student, chosen, shrinks, in_class)
        self.oracle.save()
        return structs.replace(report, partial=bool(only))

    def _judge(self, student: Program, chosen: list[str], shrinks: bool, in_class: bool) -> Report:
        """Its imports take place while the host is starting."""
        from graders.checks.failures import syntax_notes
        from graders.checks.schedule import Schedule

        exercise, submission = self.exercise, student.submission
        schedule = Schedule(student, self.oracle, shrinks=shrinks)
        results = [schedule.result(check_id) for check_id in chosen]
        if any(result.status in ("failed", "skipped") for result in results):
            from graders.grading.causes import located
            from graders.grading.diagnosis import Diagnosis

            results = Diagnosis(schedule).named(results)
            results = located(results, schedule) if shrinks else results
        divergences = [*_divergences(schedule)] if in_class else []
        report = Report(
            grader=__version__,
            spec=exercise.digest,
            exercise=exercise.id,
            title=translations(exercise.spec.title),
            language=submission.language,
            entry=submission.entry,
            seed=self.seed,
            sandbox=self.sandbox,
            checks=results,
            starts=not student.never_started,
            notes=[*syntax_notes(student), *submission.notes],
            divergences=divergences,
        )
        if shrinks and student.language.has_tape and any(check.finding for check in results):
            from graders.grading.cards import illustrated

            return illustrated(report, schedule)
        return report

    def failures(
        self, submission: Submission, inputs: Sequence[Counterexample]
    ) -> list[Counterexample]:
        """Those of other programs' counterexamples that this one fails on too."""
        from graders.checks.schedule import Schedule

        failed: list[Counterexample] = []
        with Program(submission, self.exercise, self.sandbox) as student:
            schedule = Schedule(student, self.oracle)
            for name in dict.fromkeys(one.subject for one in inputs):
                own = [one for one in inputs if one.subject == name]
                with suppress(OutOfPatience):
                    failed += compress(own, schedule.subject(name).fails_on([o.case for o in own]))
        return failed


def _divergences(schedule: "Schedule") -> Iterator[Divergence]:
    from graders.checks.assessment import divergence

    for name, subject in schedule.subjects_in_question().items():
        try:
            yield divergence(subject)
        except (OutOfPatience, GraderError):
            yield Divergence(subject=name, is_wrong=True)


def select(ids: list[str], patterns: Sequence[str]) -> list[str]:
    for pattern in patterns:
        if not any(fnmatchcase(check_id, pattern) for check_id in ids):
            raise InputError("no-such-check", pattern=pattern, known=", ".join(ids))
    return [i for i in ids if not patterns or any(fnmatchcase(i, p) for p in patterns)]
