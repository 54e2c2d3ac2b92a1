"""An exercise's open questions, and the storing of their answers."""

import posixpath
import shutil
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager

from msgspec import structs

from graders.cache import write_atomically
from graders.checks.schedule import Schedule
from graders.course import write_files
from graders.course.answers import FILE_NAME, NO_ANSWERS, RIGHT_FOLDER, Answer, Answers
from graders.course.document import Document, dump
from graders.course.model import Exercise
from graders.errors import InputError, is_out_of_room
from graders.oracle import Oracle
from graders.questions.inquiry import Inquiry
from graders.questions.question import Question, with_rules_joined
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
            with_rules_joined(q for one in self._inquiries.values() for q in one.questions())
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

    def shown_right_by(self, question: Question) -> str | None:
        """The program that a no would take as right."""
        if question.kind != "input" or question.index is None or not self._code:
            return None
        return self._inquiries[question.subject].shown_right_by(question.index)

    def answer(self, question: Question, is_yes: bool) -> Answer:
        """A program that it shows to be right is copied beside the exercise, without its author."""
        answer, name = question.answer(is_yes), None if is_yes else self.shown_right_by(question)
        if not (program := self._code(name) if name and self._code else None):
            return answer
        home = posixpath.dirname(program.entry)
        own = {n: data for n, data in program.used_sources().items() if n not in program.supplied}
        files = {n.removeprefix(f"{home}/"): data for n, data in own.items() if n.startswith(home)}
        folder = f"{RIGHT_FOLDER}/{answer.id}"
        with writing_to(self.exercise):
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
    gone, path = {*removed, *(answer.id for answer in added)}, exercise.spec_folder / FILE_NAME
    # Another class may have been answered for since the exercise was loaded.
    present = Document(path).load(Answers) if path.exists() else NO_ANSWERS
    kept = [answer for answer in present.answers if not answer.id or answer.id not in gone]
    answers = Answers(format=1, trust=trust or present.trust, answers=(*kept, *added))
    with writing_to(exercise):
        write_atomically(path, _COMMENT + dump(answers))
    for question_id in gone - {answer.id for answer in added if answer.right}:
        if question_id.isalnum():
            shutil.rmtree(exercise.spec_folder / RIGHT_FOLDER / question_id, ignore_errors=True)


@contextmanager
def writing_to(exercise: Exercise) -> Iterator[None]:
    if not exercise.spec_folder.is_dir():
        raise InputError("course-moved", path=str(exercise.root))
    try:
        yield
    except OSError as error:
        if is_out_of_room(error):
            raise
        folder, why = str(exercise.spec_folder), error.strerror or ""
        raise InputError("read-only-course", path=folder, why=why) from None
