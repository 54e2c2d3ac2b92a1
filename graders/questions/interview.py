"""Asking and answering, whether the questions come from a class or from mutants."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

from msgspec import structs

from graders.course.answers import Answer
from graders.course.model import Exercise
from graders.errors import InputError
from graders.questions.question import Question, with_id
from graders.questions.sheet import Sheet, best_first, store


class Interview(ABC):
    @abstractmethod
    def command(self) -> list[str]:
        """The arguments of `grade questions` that lead here."""

    @abstractmethod
    def exercises(self) -> Sequence[Exercise]: ...

    @abstractmethod
    def make_sheets(self) -> list[Sheet]: ...

    def code(self, question: Question, program: str) -> dict[str, str]:
        """The files of one of a question's programs."""
        return {}

    def refresh(self) -> None:
        """After the answers have changed."""
        vars(self).pop("sheets", None)

    @cached_property
    def sheets(self) -> list[Sheet]:
        return self.make_sheets()

    @property
    def questions(self) -> list[Question]:
        return best_first([question for sheet in self.sheets for question in sheet.questions])

    def answer(self, given: Mapping[str, bool | None], trust: bool = False) -> None:
        """By id: yes, no, or None to take an answer back. If one id is unknown, nothing is stored."""
        exercises = {exercise.id: exercise for exercise in self.exercises()}
        stored = {a.id: (e.id, a) for e in exercises.values() for a in e.answers.answers}
        asked = self._asked({i: said for i, said in given.items() if i not in stored})
        added: dict[str, list[Answer]] = {name: [] for name in exercises}
        for name, answer in _new_answers(given, asked, stored):
            added[name].append(answer)
        for name, exercise in exercises.items():
            removed = [i for i, said in given.items() if said is None and stored[i][0] == name]
            if added[name] or removed or (trust and exercise.has_questions):
                store(exercise, added[name], removed, trust)
        self.refresh()

    def _asked(self, unstored: Mapping[str, bool | None]) -> dict[str, tuple[Sheet, Question]]:
        """The question of each id. Without a stored answer, there is none to take back."""
        found = {i: self._find(i) for i, said in unstored.items() if said is not None}
        asked = {i: own for i, own in found.items() if own}
        if unknown := [i for i in unstored if i not in asked]:
            raise InputError("no-such-question", id=unknown[0])
        return asked

    def _find(self, question_id: str) -> tuple[Sheet, Question] | None:
        listed = ((s, q) for s in self.sheets if (q := with_id(question_id, s.questions)))
        earlier = ((s, q) for s in self.sheets if (q := s.find(question_id)))
        return next(listed, None) or next(earlier, None)


def _new_answers(
    given: Mapping[str, bool | None],
    asked: Mapping[str, tuple[Sheet, Question]],
    stored: Mapping[str, tuple[str, Answer]],
) -> Iterator[tuple[str, Answer]]:
    """First answers and changes of mind, each after the id of its exercise."""
    for question_id, is_yes in given.items():
        if is_yes is None:
            continue
        if question_id in asked:
            sheet, question = asked[question_id]
            yield question.exercise, sheet.answer(question, is_yes)
            continue
        exercise, old = stored[question_id]
        if old.is_yes != is_yes:
            yield exercise, structs.replace(old, answer="yes" if is_yes else "no", right=())
