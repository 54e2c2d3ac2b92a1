"""What a student's page in the app needs beyond their row."""

from collections.abc import Iterable

from msgspec import Struct

from graders.batch.cohort import Cohort
from graders.batch.settle.faults import Fault, causes_in
from graders.batch.settle.marks import Part, Row
from graders.report.problems import Problem
from graders.results import CheckResult
from graders.review.groups import fault_called
from graders.similarity import Pair


class Pager(Struct, frozen=True):
    """A place in the list that is being gone through."""

    name: str
    position: int
    count: int
    previous: str | None
    next: str | None

    @classmethod
    def at(cls, index: int, listed: list[str]) -> "Pager":
        around = [None, *listed, None]
        return cls("", index + 1, len(listed), around[index], around[index + 2])


def pager_of(cohort: Cohort, row: Row, name: str, order: Iterable[str]) -> Pager:
    """In the queue, going on passes over those who are settled, and going back does not."""
    ids, left = list(cohort.by_id), None
    if name == "queue":
        listed, left = [i for i in order if i in cohort.by_id], {r.id for r in cohort.queue}
    else:
        fault = fault_called(name, cohort) if name else None
        listed = [member.row.id for member in fault.members] if fault else []
    if row.id not in listed:
        name, listed, left = "", ids, None
    at = listed.index(row.id)
    following = (i for i in listed[at + 1 :] if left is None or i in left)
    return Pager(name, at + 1, len(listed), listed[at - 1] if at else None, next(following, None))


class StudentView:
    def __init__(self, cohort: Cohort, row: Row) -> None:
        self._cohort, self._row = cohort, row

    @property
    def earned(self) -> float | None:
        """What the work comes to, beside a mark that was set."""
        if self._cohort.task.assignment:
            return self._row.earned
        report = self._row.parts[0].settled
        return report.score if report and not (report.undecided or report.has_error) else None

    def problems(self, part: Part) -> list[tuple[Problem, Fault]]:
        """What awaits a decision first, then by cost."""
        own = ((f, m) for f in self._cohort.faults for m in f.members if m.part is part)
        fault_of = {check: fault for fault, member in own for check in member.checks}
        found = causes_in(report) if (report := part.result.outcome.report) else []
        found.sort(key=lambda problem: (problem.lead.status != "undecided", -problem.cost))
        return [(problem, fault_of[problem.lead.id]) for problem in found]

    def checks(self, part: Part) -> dict[str, CheckResult]:
        return {check.id: check for check in (part.settled.checks if part.settled else ())}

    def pairs(self) -> list[tuple[int, Pair]]:
        return [
            (index, pair)
            for index in range(len(self._row.parts))
            for pair in self._cohort.likeness(index).pairs
            if pair.flagged and self._row.id in (pair.one, pair.other)
        ]
