"""What the page of questions shows: one of them in full, with a program, and those that follow."""

from graders.batch.cohort import Cohort
from graders.batch.settle.marks import Part, Row
from graders.course.answers import Answer
from graders.course.model import Exercise
from graders.questions.question import with_id


def has_questions(cohort: Cohort) -> bool:
    """Whether the page can ever have anything to show."""
    exercises, decisions = cohort.task.exercises, cohort.decisions
    return any(exercise.has_questions or decisions.waived(exercise.id) for exercise in exercises)


class QuestionView:
    def __init__(self, cohort: Cohort, later: list[str], wanted: str, program: str) -> None:
        """`later` holds the ids that were put off, and `wanted` one that was asked for."""
        self._cohort, self._program, questions = cohort, program, cohort.questions
        self.later = [question.id for question in questions if question.id in later]
        in_turn = (one for one in questions if one.id not in later)
        self.current = with_id(wanted, questions) or next(in_turn, None)
        self.others = [one for one in questions if one is not self.current]

    @property
    def taken_as_right(self) -> str | None:
        """The student whose program a no would take as right."""
        asked = self.current
        return self._cohort.sheet_of(asked).shown_right_by(asked) if asked else None

    @property
    def reading(self) -> tuple[Row, Part]:
        """The program beside the question."""
        assert self.current
        names = self.current.programs
        name = self._program if self._program in names else self.taken_as_right or names[0]
        row = self._cohort.by_id[name]
        return row, next(part for part in row.parts if part.exercise.id == self.current.exercise)

    @property
    def next_program(self) -> str:
        assert self.current
        names = self.current.programs
        return names[(names.index(self.reading[0].id) + 1) % len(names)]

    @property
    def answers(self) -> list[tuple[Exercise, Answer]]:
        """In each exercise, the latest first."""
        exercises = self._cohort.task.exercises
        return [(one, answer) for one in exercises for answer in reversed(one.answers.answers)]

    @property
    def waivers(self) -> list[tuple[Exercise, str]]:
        exercises, decisions = self._cohort.task.exercises, self._cohort.decisions
        return [(one, kind) for one in exercises for kind in decisions.waived(one.id)]
