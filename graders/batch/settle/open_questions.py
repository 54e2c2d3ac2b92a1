"""The questions that a class raises, given what the teacher has already decided by hand."""

from functools import partial

from graders.batch.grade.answers import Answers
from graders.batch.settle.marks import Part, Row
from graders.course.model import Exercise
from graders.oracle import consult
from graders.questions.sheet import Sheet
from graders.results import Divergence
from graders.submission import Submission


class OpenQuestions:
    """For one grading of the class. Most decisions leave an exercise's sheet as it was."""

    def __init__(self, answers: Answers, seed: int, sandbox: str) -> None:
        self._answers, self._seed, self._sandbox = answers, seed, sandbox
        self._made: dict[str, tuple[list[str], Sheet | None]] = {}

    def sheets(self, exercises: list[Exercise], rows: list[Row]) -> list[Sheet]:
        found = []
        for at, exercise in enumerate(exercises):
            parts = {row.id: row.parts[at] for row in rows if _may_ask(row, row.parts[at])}
            made = self._made.get(exercise.id)
            if not made or made[0] != [*parts]:
                made = self._made[exercise.id] = [*parts], self._sheet(exercise, parts)
            found.append(made[1])
        return [sheet for sheet in found if sheet]

    def _sheet(self, exercise: Exercise, parts: dict[str, Part]) -> Sheet | None:
        programs = {name: _divergences(part) for name, part in parts.items()}
        if not (exercise.has_questions and any(programs.values())):
            return None
        with consult(exercise, self._seed, sandbox=self._sandbox) as oracle:
            return Sheet(oracle, programs, partial(self._program, parts))

    def _program(self, parts: dict[str, Part], student: str) -> Submission | None:
        return self._answers.program(parts[student].result, parts[student].exercise.id)


def _may_ask(row: Row, part: Part) -> bool:
    """Not about a student whose mark, or whose waiting points, the teacher has settled by hand."""
    report = part.result.outcome.report
    if not (report and part.settled) or part.is_marked or row.override.mark is not None:
        return False
    return bool(part.settled.awaiting) or not report.awaiting


def _divergences(part: Part) -> list[Divergence]:
    return part.settled.divergences if part.settled else []
