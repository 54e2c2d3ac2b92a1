"""The questions of a graded class. Each answer regrades what it touches, and rewrites the folder."""

from collections.abc import Callable, Sequence

from msgspec import structs

from graders.batch.folder import store
from graders.batch.folder.settings import Request
from graders.batch.grade.workers import Progress, Workers
from graders.batch.run import Tell, run
from graders.batch.standing import Standing
from graders.course.model import Exercise
from graders.errors import InputError
from graders.questions.interview import Interview
from graders.questions.question import Question
from graders.questions.sheet import Sheet


class ClassQuestions(Interview):
    def __init__(
        self,
        request: Request,
        workers: Workers,
        progress: Progress,
        speak: Callable[[str], Tell],
        standing: Standing | None = None,
    ) -> None:
        """`standing` is the folder's, if it has just been graded."""
        if not store.holds_results(request.out):
            raise InputError("no-results", path=str(request.out))
        self._request = structs.replace(request, sources=(), forget=(), rereads=False)
        self._workers, self._progress, self._speak = workers, progress, speak
        self.standing = standing or self._graded()

    def _graded(self) -> Standing:
        return run(self._request, self._workers, self._progress, self._speak, if_changed=True)

    def refresh(self) -> None:
        super().refresh()
        self.standing = self._graded()

    def command(self) -> list[str]:
        return [str(self._request.out)]

    def exercises(self) -> Sequence[Exercise]:
        return self.standing.task.exercises

    def make_sheets(self) -> list[Sheet]:
        return self.standing.sheets()

    def code(self, question: Question, program: str) -> dict[str, str]:
        row = self.standing.by_id[program]
        part = next(part for part in row.parts if part.exercise.id == question.exercise)
        return self.standing.code(row, part)
