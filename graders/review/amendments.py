"""An answer to a question, or its withdrawal, as one change to an exercise that can be undone."""

from msgspec import Struct, field

from graders.batch.cohort import Cohort
from graders.course import content_files, write_files
from graders.course.answers import RIGHT_FOLDER, Answer
from graders.course.model import Exercise
from graders.errors import InputError
from graders.questions.question import Question, with_id
from graders.questions.sheet import store, writing_to
from graders.results import Phrase, say
from graders.review.forms import Form, require, stamp


class Entry(Struct, frozen=True):
    answer: Answer
    program: dict[str, bytes] = field(default_factory=dict)
    """The files of the one that it showed to be right, which go when it is taken back."""


class Amendment(Struct, frozen=True):
    exercise: str
    id: str
    old: Entry | None
    new: Entry | None

    @property
    def label(self) -> Phrase:
        if not self.new:
            return say("did.take-back", exercise=self.exercise)
        return say(f"did.{self.new.answer.answer}", exercise=self.exercise)

    def reversed(self) -> "Amendment":
        return Amendment(self.exercise, self.id, self.new, self.old)

    def can_apply(self, cohort: Cohort) -> bool:
        present = _stored(_exercise(cohort, self.exercise), self.id)
        return present == (self.old and self.old.answer)

    def apply(self, cohort: Cohort) -> None:
        exercise = _exercise(cohort, self.exercise)
        if not self.new:
            store(exercise, removed=[self.id])
            return
        with writing_to(exercise):
            write_files(exercise.spec_folder / RIGHT_FOLDER / self.id, self.new.program)
        store(exercise, [self.new.answer])


def evidence_stamp(question: Question, cohort: Cohort) -> str:
    """Stands in a form for what the answer would store, and for whom it was said to affect."""
    taken_as_right = cohort.sheet_of(question).shown_right_by(question)
    return stamp(question.answer(True), question.expected, question.programs, taken_as_right)


def amendment_of(form: Form, cohort: Cohort) -> Amendment | None:
    """None if the exercise already says what the form wants."""
    exercise, question_id = _exercise(cohort, form["exercise"]), form["question"]
    require(question_id and form.value in ("yes", "no", ""))
    present = _stored(exercise, question_id)
    if form.value == (present.answer if present else ""):
        return None
    if present and (form.value or present.answer != form["was"]):
        raise InputError("answered-since", answer=say(f"answer.{present.answer}"))
    if present:
        return Amendment(exercise.id, question_id, _entry(exercise, present), None)
    question = with_id(question_id, cohort.questions)
    if not question or evidence_stamp(question, cohort) != form["was"]:
        raise InputError("question-changed")
    answer = cohort.sheet_of(question).answer(question, form.value == "yes")
    return Amendment(exercise.id, question_id, None, _entry(exercise, answer))


def _exercise(cohort: Cohort, name: str) -> Exercise:
    named = [exercise for exercise in cohort.task.exercises if exercise.id == name]
    require(named)
    return named[0]


def _stored(exercise: Exercise, question_id: str) -> Answer | None:
    return next((one for one in exercise.answers.answers if one.id == question_id), None)


def _entry(exercise: Exercise, answer: Answer) -> Entry:
    is_kept = answer.right and answer.id.isalnum()
    folder = exercise.spec_folder / RIGHT_FOLDER / answer.id
    return Entry(answer, content_files(folder) if is_kept else {})
