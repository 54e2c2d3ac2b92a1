"""From a submission to its report."""

import os
from collections.abc import Sequence
from fnmatch import fnmatchcase
from typing import Self

from graders.course.checks import ManualCheck
from graders.course.model import Exercise, translations
from graders.errors import InputError
from graders.oracle import consult
from graders.results import CheckResult, Report
from graders.running import sandbox as sandboxes
from graders.running.program import Program
from graders.submission import Submission
from graders.version import __version__

# A plugin could register strategies, and so change marks from one machine to the next.
os.environ.setdefault("HYPOTHESIS_NO_PLUGINS", "1")


class Grader:
    """Grades any number of submissions for one exercise, sharing the reference's answers."""

    def __init__(
        self, exercise: Exercise, *, seed: int = 0, sandbox: str = "auto", cached: bool = True
    ) -> None:
        self.exercise = exercise
        self.sandbox = sandboxes.choose(sandbox)
        self.oracle = consult(exercise, seed, cached=cached)
        self.seed = self.oracle.seed

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.oracle.close()

    def grade(
        self, submission: Submission, only: Sequence[str] = (), shrinks: bool = True
    ) -> Report:
        exercise = self.exercise
        chosen = select([check.id for check in exercise.spec.checks if not check.disabled], only)
        with Program(submission, exercise, self.sandbox) as student:
            student.host.warm()
            if not (self.oracle.stored.answers or self.oracle.is_frozen):
                self.oracle.solution.host.warm()
            results = self._judge(student, chosen, shrinks)
        self.oracle.save()
        from graders.checks.failures import syntax_notes

        return Report(
            grader=__version__,
            spec=exercise.digest,
            exercise=exercise.id,
            title=translations(exercise.spec.title),
            language=submission.language,
            entry=submission.entry,
            seed=self.seed,
            sandbox=self.sandbox,
            checks=results,
            partial=bool(only),
            starts=not student.never_started,
            notes=[*syntax_notes(student), *submission.notes],
        )

    def first_loss(self, submission: Submission) -> str | None:
        """The first check with points that does not pass: a verdict, without any evidence."""
        from graders.grading.schedule import Schedule

        with Program(submission, self.exercise, self.sandbox) as student:
            schedule = Schedule(student, self.oracle, shrinks=False)
            checks = (
                c
                for c in self.exercise.spec.checks
                if c.points and not (c.disabled or isinstance(c, ManualCheck))
            )
            return next((c.id for c in checks if schedule.result(c.id).status != "passed"), None)

    def _judge(self, student: Program, chosen: list[str], shrinks: bool) -> list[CheckResult]:
        """Its imports take place while the host is starting."""
        from graders.grading.diagnosis import Diagnosis
        from graders.grading.locating import located
        from graders.grading.schedule import Schedule

        schedule = Schedule(student, self.oracle, shrinks=shrinks)
        results = [schedule.result(check_id) for check_id in chosen]
        results = Diagnosis(schedule).named(results)
        return located(results, schedule) if shrinks else results


def select(ids: list[str], patterns: Sequence[str]) -> list[str]:
    for pattern in patterns:
        if not any(fnmatchcase(check_id, pattern) for check_id in ids):
            raise InputError("no-such-check", pattern=pattern, known=", ".join(ids))
    return [i for i in ids if not patterns or any(fnmatchcase(i, p) for p in patterns)]
