"""An exercise's open questions, and the storing of their answers."""

import posixpath
import shutil
from collections.abc import Callable, Mapping, Sequence

from msgspec import structs

from graders.cache import write_atomically
from graders.checks.schedule import Schedule
from graders.course import write_files
from graders.course.answers import FILE_NAME, RIGHT_FOLDER, Answer, Answers
from graders.course.document import dump
from graders.course.model import Exercise
from graders.errors import InputError
from graders.oracle import Oracle
from graders.questions.inquiry import Inquiry
from graders.questions.question import Question
from graders.results import Divergence
from graders.submission import Submission

_COMMENT = b"# Written by grade questions. To take an answer back, delete it.\n"
_KINDS = ("order", "input", "solution", "rule", "domain")


class Sheet:
    def __init__(
        self,
        oracle: Oracle,
        programs: Mapping[str, Sequence[Divergence]],
        code: Callable[[str], Submission | None] | None = None,
    ) -> None:
        """`code` gives each program by its name. Without it, they are mutants."""
        self.exercise, self._programs, self._code = oracle.exercise, programs, code
        subjects = Schedule(oracle.solution, oracle).subjects_in_question()
        self._inquiries = {
            name: Inquiry(self.exercise, subject, self._about(name), code is None)
            for name, subject in subjects.items()
        }
        self._sizes = {name: len(subject.cases) for name, subject in subjects.items()}
        self.questions = best_first(
            [q for one in self._inquiries.values() for q in one.questions()]
        )

    def _about(self, subject: str) -> dict[str, Divergence]:
        return {
            n: one for n, own in self._programs.items() for one in own if one.subject == subject
        }

    def find(self, question_id: str) -> Question | None:
        """One that was shown earlier may have given way to a better one, and can still be answered."""
        for name, inquiry in self._inquiries.items():
            for index in range(self._sizes[name]):
                bare = Question(
                    exercise=self.exercise.id,
                    subject=name,
                    kind="input",
                    input=inquiry.written(index),
                )
                if bare.id == question_id:
                    return inquiry.about(index)
        return None

    def answer(self, question: Question, is_yes: bool) -> Answer:
        """A program that it shows to be right is copied beside the exercise, without its author."""
        answer = question.answer(is_yes)
        if is_yes or question.kind != "input" or question.index is None or not self._code:
            return answer
        name = self._inquiries[question.subject].shown_right_by(question.index)
        if not (program := self._code(name) if name else None):
            return answer
        home = posixpath.dirname(program.entry)
        own = {n: data for n, data in program.used_sources().items() if n not in program.supplied}
        files = {n.removeprefix(f"{home}/"): data for n, data in own.items() if n.startswith(home)}
        folder = f"{RIGHT_FOLDER}/{answer.id}"
        write_files(self.exercise.spec_folder / folder, files)
        return structs.replace(answer, right=(f"{folder}/{posixpath.basename(program.entry)}",))


def best_first(questions: list[Question]) -> list[Question]:
    """Those that hold up marks, then those with the fewest new traits. Otherwise, as they came."""
    return sorted(questions, key=lambda q: (not q.is_blocking, _KINDS.index(q.kind), len(q.traits)))


def store(
    exercise: Exercise,
    added: Sequence[Answer] = (),
    removed: Sequence[str] = (),
    trust: bool = False,
) -> None:
    """An answer replaces an earlier one to the same question. `removed` are ids."""
    gone = {*removed, *(answer.id for answer in added)}
    kept = [answer for answer in exercise.answers.answers if not answer.id or answer.id not in gone]
    answers = Answers(format=1, trust=trust or exercise.answers.trust, answers=(*kept, *added))
    path = exercise.spec_folder / FILE_NAME
    try:
        write_atomically(path, _COMMENT + dump(answers))
    except PermissionError as error:
        raise InputError("unwritable", path=str(path), why=error.strerror or "") from None
    for question_id in gone - {answer.id for answer in added if answer.right}:
        if question_id.isalnum():
            shutil.rmtree(exercise.spec_folder / RIGHT_FOLDER / question_id, ignore_errors=True)
