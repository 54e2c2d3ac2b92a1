"""Where many programs that are otherwise right fail alike, the exercise may be asking too much."""

from collections import defaultdict

from msgspec import Struct

from graders.batch.settle.faults import Fault, Member
from graders.batch.settle.marks import Row
from graders.batch.settle.overrides import Overrides
from graders.batch.task import Task
from graders.checks.waivers import described
from graders.course.checks import GamesCheck, PythonCheck, TranscriptsCheck
from graders.course.model import Exercise
from graders.results import Phrase

OF_AN_AUDIT = "-audit"
"""Ends the key of a decision that is only for a group's otherwise right programs."""
_FEWEST, _SHARE = 2, 0.1


class Question(Struct, frozen=True, kw_only=True):
    exercise: Exercise
    members: list[Member]
    graded: int
    """How many programs answer the exercise."""
    is_common: bool
    kind: str = ""
    fault: Fault | None = None
    """In place of a kind, where a check's author wrote its inputs."""
    answer: str = ""

    @property
    def inputs(self) -> Phrase | None:
        return described(self.kind)

    @property
    def is_open(self) -> bool:
        return self.is_common and not self.answer


def questions(
    rows: list[Row], task: Task, faults: list[Fault], decisions: Overrides
) -> list[Question]:
    found = []
    for index, exercise in enumerate(task.exercises):
        reports = [report for row in rows if (report := row.parts[index].result.outcome.report)]
        right = sum(report.score + report.undecided == report.max_score for report in reports)
        own = [fault for fault in faults if fault.example.part.exercise.id == exercise.id]
        answers = decisions.inputs.get(exercise.id, {})
        kinds: dict[str, dict[str, Member]] = defaultdict(dict, {kind: {} for kind in answers})
        asked: list[tuple[str, Fault | None, list[Member], str]] = [
            (kind, None, list(members.values()), answers.get(kind, ""))
            for kind, members in kinds.items()
        ]
        for fault in filter(_has_written_inputs, own):
            members = list(filter(_is_otherwise_right, fault.members))
            ruling = decisions.groups.get(fault.key + OF_AN_AUDIT)
            answer = ruling.points if ruling else ""
            asked.append(
                ("", fault, members, answer and ("required", "waived")[answer != "failed"])
            )
        found += [
            Question(
                exercise=exercise,
                members=members,
                graded=len(reports),
                is_common=len(members) >= _SHARE * (len(members) + right),
                kind=kind,
                fault=fault,
                answer=answer,
            )
            for kind, fault, members, answer in asked
            if len(members) >= _FEWEST or (kind and answer)
        ]
    return sorted(found, key=lambda question: -len(question.members))


def _has_written_inputs(fault: Fault) -> bool:
    problem, exercise = fault.example.problem, fault.example.part.exercise
    check = next((check for check in exercise.spec.checks if check.id == problem.lead.id), None)
    return (
        isinstance(check, GamesCheck | TranscriptsCheck | PythonCheck)
        and problem.lead.status == "failed"
        and bool(problem.cost and (problem.finding.inputs or problem.finding.calls))
        and not fault.is_mixed
    )


def _is_otherwise_right(member: Member) -> bool:
    report = member.part.result.outcome.report
    assert report
    left = report.max_score - report.score - report.undecided - member.problem.cost
    return left < 0.001 and member.problem.cost * 2 < report.max_score
