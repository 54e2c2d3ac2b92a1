"""The questions of a graded class. Each answer regrades what it touches, and rewrites the folder."""

from collections.abc import Callable, Sequence

from msgspec import structs

from graders.batch.cohort import Cohort
from graders.batch.folder import store
from graders.batch.folder.settings import Request
from graders.batch.grade.workers import Progress, Workers
from graders.batch.run import Tell, run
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
        cohort: Cohort | None = None,
    ) -> None:
        """`cohort` is the folder's, if it has just been graded."""
        if not store.holds_results(request.out):
            raise InputError("no-results", path=str(request.out))
        self._request = structs.replace(request, sources=(), forget=(), rereads=False)
        self._workers, self._progress, self._speak = workers, progress, speak
        self.cohort = cohort or self._graded()

    def _graded(self) -> Cohort:
        return run(self._request, self._workers, self._progress, self._speak, if_changed=True)

    def refresh(self) -> None:
        super().refresh()
        self.cohort = self._graded()

    def command(self) -> list[str]:
        return [str(self._request.out)]

    def exercises(self) -> Sequence[Exercise]:
        return self.cohort.task.exercises

    def make_sheets(self) -> list[Sheet]:
        return self.cohort.sheets()

    def code(self, question: Question, program: str) -> dict[str, str]:
        row = self.cohort.by_id[program]
        part = next(part for part in row.parts if part.exercise.id == question.exercise)
        return self.cohort.code(row, part)
