"""A class as it stands after grading and decisions: all that outputs and pages are made from."""

from collections.abc import Callable
from functools import cached_property

from msgspec import Struct

from graders.batch.export.gradebooks import Gradebook
from graders.batch.folder.memory import Memory
from graders.batch.intake.roster import Roster
from graders.batch.settle import agenda
from graders.batch.settle.faults import Fault, faults_of
from graders.batch.settle.marks import Part, Row
from graders.batch.settle.overrides import Overrides
from graders.batch.task import Task
from graders.questions.question import Question
from graders.questions.sheet import Sheet, best_first
from graders.similarity import Likeness


class Cohort(Struct, kw_only=True, dict=True):
    task: Task
    rows: list[Row]
    decisions: Overrides
    unused: list[str]
    """The entries of overrides.yaml that apply to nobody."""
    memory: Memory
    roster: Roster | None
    gradebook: Gradebook | None
    code: Callable[[Row, Part], dict[str, str]]
    sheets: Callable[[], list[Sheet]]
    """The open questions of each exercise that has any."""
    likeness: Callable[[int], Likeness]
    """Among the answers to one of the task's exercises."""

    @cached_property
    def by_id(self) -> dict[str, Row]:
        return {row.id: row for row in self.rows}

    @cached_property
    def queue(self) -> list[Row]:
        return agenda.queue_of(self.rows)

    @cached_property
    def faults(self) -> list[Fault]:
        return faults_of(self.rows, self.task)

    @cached_property
    def questions(self) -> list[Question]:
        return best_first([question for sheet in self.sheets() for question in sheet.questions])

    def sheet_of(self, question: Question) -> Sheet:
        return next(sheet for sheet in self.sheets() if sheet.exercise.id == question.exercise)

    @cached_property
    def awaiting(self) -> list[Row]:
        """Those who have no mark until a question is answered."""
        asked = {name for one in self.questions if one.is_blocking for name in one.programs}
        return [row for row in self.rows if row.mark is None and row.id in asked]
