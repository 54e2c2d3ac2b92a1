"""The questions of an exercise that has no class yet: its solution's mutants stand in for one."""

from collections.abc import Sequence
from pathlib import Path

from graders.authoring import mutants
from graders.course import Course
from graders.course.model import Exercise
from graders.oracle import consult
from graders.questions.interview import Interview
from graders.questions.sheet import Sheet
from graders.results import Divergence


class ExerciseQuestions(Interview):
    def __init__(self, course: Path, name: str, sandbox: str, seed: int = 0) -> None:
        """`name` is that of an exercise, or of an assignment."""
        self._course, self._id, self._sandbox, self._seed = course, name, sandbox, seed

    def command(self) -> list[str]:
        return ["--exercise", self._id, "--course", str(self._course)]

    def exercises(self) -> Sequence[Exercise]:
        return Course(self._course).under(self._id)

    def make_sheets(self) -> list[Sheet]:
        return [self._sheet(exercise) for exercise in self.exercises() if exercise.has_questions]

    def _sheet(self, exercise: Exercise) -> Sheet:
        with consult(exercise, self._seed, sandbox=self._sandbox) as oracle:
            found = oracle.remember(
                "mutants", list[list[Divergence]], lambda: mutants.divergences(oracle)
            )
            sheet = Sheet(oracle, {str(number): own for number, own in enumerate(found)})
            oracle.save()
        return sheet
