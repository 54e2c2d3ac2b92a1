"""The instructor's own decisions. Croupier creates this file once, and never writes to it again."""

import hashlib
import re
from datetime import datetime, timedelta
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, field, structs

from graders.batch.settle.as_typed import as_yaml
from graders.batch.task import Task
from graders.course.document import Document, Key
from graders.course.model import Exercise
from graders.course.problems import Problems
from graders.course.records import Points, Section
from graders.course.validation import require
from graders.results import CheckResult, Finding, Report, say, tidy

FILE_NAME = "overrides.yaml"
_INTRODUCTION = """\
# Vos décisions / Your decisions. Puis relancez la même commande / Then run the same command again.
format: 1
students:
#  camille-martin:            # id: marks.csv, index.html
"""
_FOR_AN_EXERCISE = """\
#    checks:
#      {check}: passed      # passed, failed, ou des points / or points
"""
_FOR_AN_ASSIGNMENT = """\
#    exercises:
#      {exercise}:
#        mark: 1              # mark, adjust, checks
#    extension: 2             # jours de délai, ou une date / extra days, or a date
#    days-late: 1             # quand le retard est inconnu / when the delay is unknown
"""
_FOR_BOTH = """\
#    adjust: -1               # s'ajoute à la note / is added to the mark
#    comment: Bon travail.
#  noe-petit:
#    mark: 12.5               # remplace la note / replaces the mark
#  tp-final:
#    author: noe-petit        # à qui est cette copie / whose work this is
"""


class Decision(Section, frozen=True, kw_only=True):
    """About one exercise, or about the whole."""

    checks: dict[str, str] = field(default_factory=dict)
    adjust: float = 0
    mark: Points | None = None

    @property
    def is_about_points(self) -> bool:
        return bool(self.checks or self.adjust) or self.mark is not None


class Override(Decision, frozen=True, kw_only=True, rename="kebab"):
    comment: str = ""
    exercises: dict[str, Decision] = field(default_factory=dict)
    author: str | tuple[str, ...] = ()
    extension: str = ""
    days_late: Annotated[int, Meta(ge=0, le=10_000)] | None = None

    @property
    def authors(self) -> list[str]:
        named = self.author.split(",") if isinstance(self.author, str) else self.author
        return [name.strip() for name in named if name.strip()]

    @property
    def is_about_work(self) -> bool:
        """Whether the teacher must have looked at the work to write it."""
        return self.is_about_points or bool(self.exercises or self.comment)

    @property
    def digest(self) -> str:
        return hashlib.sha256(msgspec.json.encode(self)).hexdigest()[:16]

    @property
    def extra_time(self) -> timedelta | datetime | None:
        """Days more, or a new due date. A date alone gives all of that day."""
        if days := re.fullmatch(r"\+?(\d{1,4})( ?(j|jours?|d|days?))?", self.extension):
            return timedelta(days=int(days[1]))
        is_day = len(self.extension) == len("2026-10-05")
        try:
            return datetime.fromisoformat(self.extension + (" 23:59:59" if is_day else ""))
        except ValueError:
            return None


class Overrides(Section, frozen=True, kw_only=True):
    format: Literal[1]
    students: dict[str, Override] = field(default_factory=dict)


def template(task: Task) -> bytes:
    first = task.exercises[0]
    own = _FOR_AN_ASSIGNMENT if task.assignment else _FOR_AN_EXERCISE
    return (
        _INTRODUCTION + own.format(exercise=first.id, check=first.spec.checks[0].id) + _FOR_BOTH
    ).encode()


def read(out: Path, task: Task) -> dict[str, Override]:
    if not (out / FILE_NAME).exists():
        return {}
    problems = Problems()
    with problems.told_together():
        document = Document(out / FILE_NAME, as_yaml, problems)
        overrides: Overrides = document.load(Overrides)
        _validate_all(document, overrides, task)
    return overrides.students


def _validate_all(document: Document, overrides: Overrides, task: Task) -> None:
    exercises = {exercise.id: exercise for exercise in task.exercises}
    for student, override in overrides.students.items():
        key: Key = ("students", student)
        _validate(
            document, key, override, task.points, None if task.assignment else task.exercises[0]
        )
        if override.extension and override.extra_time is None:
            document.report((*key, "extension"), say("decision.extension"))
        for name, decision in override.exercises.items():
            require(document, (*key, "exercises", name), "exercise", [name], exercises)
            if exercise := exercises.get(name):
                _validate(
                    document, (*key, "exercises", name), decision, exercise.spec.points, exercise
                )


def _validate(
    document: Document, key: Key, decision: Decision, out_of: float, exercise: Exercise | None
) -> None:
    if decision.mark is not None and decision.mark > out_of:
        document.report((*key, "mark"), say("decision.above-total", total=tidy(out_of)))
    if decision.mark is not None and decision.adjust:
        document.report((*key, "adjust"), say("decision.mark-and-adjust"))
    if not exercise:
        if decision.checks:
            document.report((*key, "checks"), say("decision.which-exercise"))
        return
    points = {check.id: check.points for check in exercise.spec.checks}
    for check_id, text in decision.checks.items():
        require(document, (*key, "checks", check_id), "check", [check_id], points)
        if check_id in points and not 0 <= _points(text, points[check_id]) <= points[check_id]:
            limit = tidy(points[check_id])
            document.report((*key, "checks", check_id), say("decision.check-points", limit=limit))


def merged(overrides: list[Override]) -> tuple[Override, bool]:
    """Key by key, the first that says anything; and whether another says otherwise."""
    blank, values, disagree = Override(), {}, False
    for name in Override.__struct_fields__:
        said = [getattr(o, name) for o in overrides if getattr(o, name) != getattr(blank, name)]
        values[name] = said[0] if said else getattr(blank, name)
        disagree |= name != "author" and any(value != said[0] for value in said)
    return Override(**values), disagree


def settle(report: Report, decisions: dict[str, str]) -> Report:
    def settled(check: CheckResult) -> CheckResult:
        if check.id not in decisions:
            return check
        points, note = _points(decisions[check.id], check.max_score), say("report.by-instructor")
        if points == check.max_score and decisions[check.id] != "failed":
            return structs.replace(
                check, status="passed", finding=Finding(summary=note), hint=None, mistake=None
            )
        evidence = check.finding if check.status == "failed" else None
        finding = (
            structs.replace(evidence, notes=[*evidence.notes, note])
            if evidence
            else Finding(summary=note)
        )
        return structs.replace(check, status="failed", awarded=points, finding=finding)

    return structs.replace(report, checks=[settled(check) for check in report.checks])


def _points(decision: str, out_of: float) -> float:
    """-1 for nonsense."""
    if decision in ("passed", "failed"):
        return out_of if decision == "passed" else 0
    try:
        return float(decision.replace(",", "."))
    except ValueError:
        return -1
