"""The instructor's own decisions. Croupier creates this file once, and never writes to it again."""

from pathlib import Path
from typing import Literal

from msgspec import field, structs

from graders.course.document import Document
from graders.course.model import Exercise
from graders.course.records import Points, Section
from graders.course.validation import require
from graders.results import CheckResult, Finding, Report, say, tidy

FILE_NAME = "overrides.yaml"
_EXAMPLE = """\
# Vos décisions / Your decisions. Puis relancez la même commande / Then run the same command again.
format: 1
students:
#  camille-martin:            # id: marks.csv, index.html
#    checks:
#      game.stop: passed      # passed, failed, ou des points / or points
#    adjust: -1               # s'ajoute à la note / is added to the mark
#    comment: Rendu en retard.
#  noe-petit:
#    mark: 12.5               # remplace la note / replaces the mark
"""


class Override(Section, frozen=True, kw_only=True):
    checks: dict[str, str] = field(default_factory=dict)
    adjust: float = 0
    mark: Points | None = None
    comment: str = ""


class Overrides(Section, frozen=True, kw_only=True):
    format: Literal[1]
    students: dict[str, Override] = field(default_factory=dict)


def read(out: Path, exercise: Exercise) -> dict[str, Override]:
    document = Document(out / FILE_NAME)
    if not document.path.exists():
        document.path.write_text(_EXAMPLE, encoding="utf-8")
    overrides: Overrides = document.load(Overrides)
    points = {check.id: check.points for check in exercise.spec.checks}
    for student, override in overrides.students.items():
        key = ("students", student)
        if override.mark is not None and override.mark > exercise.spec.points:
            document.fail(
                (*key, "mark"),
                f"the exercise is out of {tidy(exercise.spec.points)}. Lower this mark.",
            )
        if override.mark is not None and override.adjust:
            document.fail(
                (*key, "adjust"), "`mark` replaces the mark, so `adjust` has no effect. Keep one."
            )
        for check_id, decision in override.checks.items():
            require(document, (*key, "checks", check_id), "check", [check_id], points)
            if not 0 <= _points(decision, points[check_id]) <= points[check_id]:
                limit = tidy(points[check_id])
                document.fail(
                    (*key, "checks", check_id),
                    f"write passed, failed, or points from 0 to {limit}.",
                )
    return overrides.students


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
