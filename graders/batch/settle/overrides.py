"""The instructor's own decisions, typed by hand or made in `grade review`."""

import hashlib
import re
from collections.abc import Sequence
from datetime import datetime, timedelta
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

import msgspec
from msgspec import Meta, field, structs

from graders.batch.settle.typed_yaml import as_yaml
from graders.batch.task import Task
from graders.checks.waivers import described
from graders.course.document import Document, Key
from graders.course.model import Exercise
from graders.course.problems import Problems
from graders.course.records import Points, Section
from graders.course.validation import require
from graders.results import CheckResult, Finding, Report, say, tidy

D = TypeVar("D", bound="Decision")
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


class LineComment(Section, frozen=True, kw_only=True):
    comment: str
    code: str = ""
    """The line as it was, by which it is found again in a later version."""


class Decision(Section, frozen=True, kw_only=True):
    """About one exercise, or about the whole."""

    checks: dict[str, str] = field(default_factory=dict)
    adjust: float = 0
    mark: Points | None = None
    lines: dict[str, LineComment] = field(default_factory=dict)
    """By file and line: `pari.py:12`."""

    @property
    def is_about_points(self) -> bool:
        return bool(self.checks or self.adjust) or self.mark is not None


class Override(Decision, frozen=True, kw_only=True, rename="kebab"):
    comment: str = ""
    exercises: dict[str, Decision] = field(default_factory=dict)
    author: str | tuple[str, ...] = ()
    extension: str = ""
    days_late: Annotated[int, Meta(ge=0, le=10_000)] | None = None
    dismissed: dict[str, str] = field(default_factory=dict)
    """Flags, each with the stamp of what it said then, or `always`."""

    @property
    def authors(self) -> list[str]:
        named = self.author.split(",") if isinstance(self.author, str) else self.author
        return [name.strip() for name in named if name.strip()]

    @property
    def is_about_work(self) -> bool:
        """Whether the teacher must have looked at the work to write it."""
        return self.is_about_points or bool(self.exercises or self.comment or self.lines)

    @property
    def digest(self) -> str:
        return hashlib.sha256(msgspec.json.encode(structs.replace(self, dismissed={}))).hexdigest()[
            :16
        ]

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


class Share(Section, frozen=True, kw_only=True):
    """One student's part in a decision for a group."""

    checks: tuple[str, ...]
    work: str = ""
    """The decision lapses when the student hands in other work than this."""


class GroupDecision(Section, frozen=True, kw_only=True):
    """One decision, for those whom it lists and nobody else."""

    exercise: str
    about: str = ""
    points: str = ""
    """For each of the checks: `passed`, `failed`, or a share such as `50%`."""
    comment: str = ""
    students: dict[str, Share] = field(default_factory=dict)

    @property
    def share(self) -> float | None:
        if found := re.fullmatch(r"(\d{1,3}(?:[.,]\d+)?) ?%", self.points):
            share = float(found[1].replace(",", ".")) / 100
            return share if share <= 1 else None
        return {"passed": 1, "failed": 0}.get(self.points)


class Overrides(Section, frozen=True, kw_only=True):
    format: Literal[1]
    inputs: dict[str, dict[str, Literal["waived", "required"]]] = field(default_factory=dict)
    """By exercise, then by kind of input."""
    groups: dict[str, GroupDecision] = field(default_factory=dict)
    students: dict[str, Override] = field(default_factory=dict)

    @property
    def authors(self) -> dict[str, list[str]]:
        return {name: override.authors for name, override in self.students.items()}

    def waived(self, exercise_id: str) -> list[str]:
        answers = self.inputs.get(exercise_id, {})
        return sorted(kind for kind, answer in answers.items() if answer == "waived")


def template(task: Task) -> bytes:
    first = task.exercises[0]
    own = _FOR_AN_ASSIGNMENT if task.assignment else _FOR_AN_EXERCISE
    return (
        _INTRODUCTION + own.format(exercise=first.id, check=first.spec.checks[0].id) + _FOR_BOTH
    ).encode()


def read(out: Path, task: Task, text: str | None = None) -> Overrides:
    """With a `text`, as if the file held it."""
    if not (out / FILE_NAME).exists():
        return Overrides(format=1)
    problems = Problems()
    with problems.told_together():
        document = Document(out / FILE_NAME, lambda own: as_yaml(text or own), problems)
        overrides: Overrides = document.load(Overrides)
        _validate_all(document, overrides, task)
    return overrides


def _validate_all(document: Document, overrides: Overrides, task: Task) -> None:
    exercises = {exercise.id: exercise for exercise in task.exercises}
    for name, answers in overrides.inputs.items():
        require(document, ("inputs", name), "exercise", [name], exercises)
        for kind in (kind for kind in answers if not described(kind)):
            document.report(("inputs", name, kind), say("decision.kind"))
    for name, group in overrides.groups.items():
        require(document, ("groups", name, "exercise"), "exercise", [group.exercise], exercises)
        if group.points and group.share is None:
            document.report(("groups", name, "points"), say("decision.share"))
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
    for place in decision.lines:
        if not re.fullmatch(r".+:[0-9]{1,7}", place, re.DOTALL):
            document.report((*key, "lines", place), say("decision.line"))
    if not exercise:
        for name in ("checks", "lines"):
            if getattr(decision, name):
                document.report((*key, name), say("decision.which-exercise", key=name))
        return
    points = {check.id: check.points for check in exercise.spec.checks}
    for check_id, text in decision.checks.items():
        require(document, (*key, "checks", check_id), "check", [check_id], points)
        if check_id in points and not 0 <= _points(text, points[check_id]) <= points[check_id]:
            limit = tidy(points[check_id])
            document.report((*key, "checks", check_id), say("decision.check-points", limit=limit))


def merged(decisions: Sequence[D], shape: type[D]) -> tuple[D, bool]:
    """Key by key, the first that says anything, or all the comments; and whether any disagree."""
    blank, values, disagree = shape(), dict[str, Any](), False
    if len(decisions) < 2:
        return next(iter(decisions), blank), False
    for name in shape.__struct_fields__:
        said = [getattr(d, name) for d in decisions if getattr(d, name) != getattr(blank, name)]
        if said:
            values[name], differ = _combined(said)
            disagree |= differ and name not in ("author", "dismissed", "comment")
    if "comment" in values:
        values["comment"] = _joined([getattr(d, "comment", "") for d in decisions])
    return shape(**values), disagree


def _combined(said: list[Any]) -> tuple[Any, bool]:
    first = said[0]
    if isinstance(first, Decision):
        return merged(said, Decision)
    if isinstance(first, LineComment):
        return structs.replace(first, comment=_joined([line.comment for line in said])), False
    if not isinstance(first, dict):
        return first, any(value != first for value in said)
    keys = dict.fromkeys(key for mapping in said for key in mapping)
    each = {key: _combined([mapping[key] for mapping in said if key in mapping]) for key in keys}
    return {key: value for key, (value, _) in each.items()}, any(d for _, d in each.values())


def _joined(comments: list[str]) -> str:
    return "\n\n".join(dict.fromkeys(filter(None, map(str.strip, comments))))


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
