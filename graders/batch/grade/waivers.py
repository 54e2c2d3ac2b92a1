"""A second grading, without the kinds of input that overrides.yaml waives. It lowers no mark."""

from collections.abc import Callable

from msgspec import structs

from graders.batch.grade.jobs import Outcome
from graders.batch.grade.result import Result
from graders.course.model import Exercise

Grade = Callable[[list[list[Result]]], None]


def regrade(students: list[list[Result]], lenient: list[Exercise], grade: Grade) -> None:
    """Only what lacks points is graded again. The first results stay stored, for an undo."""
    again = [[*map(_to_try_again, own, lenient)] for own in students]
    grade(again)
    for own, others in zip(students, again, strict=True):
        for result, other in zip(own, others, strict=True):
            result.outcome = _better(result.outcome, other.outcome)


def _to_try_again(result: Result, exercise: Exercise) -> Result:
    report = result.outcome.report
    if not (exercise.waived and report and report.starts):
        return Result()
    has_lost = report.awaiting or any(check.status == "failed" for check in report.checks)
    return structs.replace(result) if has_lost else Result()


def _better(first: Outcome, second: Outcome) -> Outcome:
    before, after = first.report, second.report
    if second.is_fault:
        return second
    if not (before and after) or after.score < before.score:
        return first
    # Questions are about the exercise's own cases, which a waiver numbers otherwise.
    divergences = before.divergences if after.awaiting else []
    return structs.replace(second, report=structs.replace(after, divergences=divergences))
