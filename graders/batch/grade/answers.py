"""From a student's hand-ins to one result for each exercise."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from typing import TypeVar

import msgspec

from graders.batch.folder import earlier
from graders.batch.folder.sources import COPIES, Copy
from graders.batch.folder.store import Store
from graders.batch.grade.jobs import Outcome, prevented_by
from graders.batch.grade.result import Result
from graders.batch.identity.claims import Claim
from graders.batch.intake.handin import Handin
from graders.batch.task import Task
from graders.cache import engine_digest
from graders.course import Course
from graders.course.model import Exercise
from graders.errors import InputError
from graders.results import say
from graders.submission import Submission
from graders.submission.answers import Answer, find_answers
from graders.submission.recognition import programs_in, recency
from graders.submission.signs import signs_of

T = TypeVar("T")
_ANSWERS = "answers"


class Answers:
    """Programs wait on disk, so that a class's code is never all in memory."""

    def __init__(self, store: Store, task: Task, course: Course) -> None:
        self._store, self._task, self._course = store, task, course

    def results(self, claim: Claim) -> list[Result]:
        """Those that have a program are yet to be graded."""
        found = [(handin, self._find(handin)) for handin in _oldest_first(claim.handins)]
        is_lost = claim.person.id in self._store.memory.carried or not all(a for _, a in found)
        results = []
        for exercise in self._task.exercises:
            versions = [(h, answers[exercise.id]) for h, answers in found if answers]
            result = _chosen(_attempts(versions, exercise))
            if is_lost and not result.digest:
                student = self._earlier.get(claim.person.id)
                outcome = student and student.outcome(exercise.id)
                result = Result(outcome=outcome, is_carried=True) if outcome else result
            results.append(result)
        return results

    def program(self, result: Result, exercise_id: str) -> Submission | None:
        answers = self._find(result.handin) if result.handin else {}
        return answers[exercise_id].program if answers else None

    def remembered(self, kind: str, facts: object, shape: type[T], make: Callable[[], T]) -> T:
        """Something about the whole class, made again only when these facts or the course change."""
        key = hashlib.sha256(msgspec.msgpack.encode((facts, self._course_digest))).hexdigest()[:24]
        if (found := self._store.get(kind, key, shape)) is None:
            self._store.put(kind, key, found := make())
            self._store.keep_only(kind, {key})
        return found

    def tidy(self) -> None:
        """Removes the copies and the answers that no hand-in needs any more."""
        handins = self._store.memory.handins
        self._store.keep_only(COPIES, {handin.digest for handin in handins})
        self._store.keep_only(_ANSWERS, set(map(self._key, handins)))

    def _find(self, handin: Handin) -> dict[str, Answer]:
        """Empty if its copy has been lost."""
        if answers := self._store.get(_ANSWERS, self._key(handin), dict[str, Answer]):
            return answers
        copy, exercises = self._store.get(COPIES, handin.digest, Copy), self._task.exercises
        if not copy:
            return {}
        if not copy.work:
            return {e.id: Answer(None, copy.problem, copy.message) for e in exercises}
        try:
            answers = find_answers(copy.work, exercises, self._course, copy.shared)
        except Exception as error:
            failure = prevented_by(error)
            return {e.id: Answer(None, failure.problem, failure.message) for e in exercises}
        self._store.put(_ANSWERS, self._key(handin), answers)
        return answers

    def _key(self, handin: Handin) -> str:
        return f"{handin.digest}-{self._course_digest}"

    @cached_property
    def _course_digest(self) -> str:
        """Which file answers what depends on the course's other exercises too."""
        facts = [engine_digest(), *(exercise.id for exercise in self._task.exercises)]
        facts += [" ".join(assignment.weights) for assignment in self._course.assignments.values()]
        for exercise_id in self._course.ids:
            with suppress(InputError):
                facts += [exercise_id, self._course.exercise(exercise_id).basis]
        return hashlib.sha256("\n".join(facts).encode()).hexdigest()[:12]

    @cached_property
    def _earlier(self) -> dict[str, earlier.Student]:
        return {student.id: student for student in earlier.students(self._store.out)}


def _oldest_first(handins: list[Handin]) -> list[Handin]:
    is_dated = all(handin.time for handin in handins)
    return sorted(
        handins,
        key=lambda h: (
            h.time.timestamp() if h.time and is_dated else 0,
            h.serial,
            recency(h.label),
        ),
    )


def _attempts(
    versions: list[tuple[Handin, Answer]], exercise: Exercise
) -> list[tuple[Handin, Answer]]:
    """A starter, or a file of the wrong kind, only counts when there is nothing else."""
    if len(versions) < 2:
        return versions
    return [pair for pair in versions if not _is_blank(pair[1], exercise)] or versions


def _is_blank(answer: Answer, exercise: Exercise) -> bool:
    if answer.problem == "absent" or not answer.program:
        return answer.problem == "absent"
    (program,) = programs_in(answer.program.files, [exercise], answer.program.entry)
    signs = signs_of(exercise)
    is_wrong_kind = not (program.code.could_answer(signs) or program.code.weight(signs))
    return program.is_starter(exercise) or is_wrong_kind


def _chosen(found: list[tuple[Handin, Answer]]) -> Result:
    """The latest answer, as it was first handed in."""
    if not found:
        return Result(outcome=Outcome(None, "missing", say("flag.missing")))
    present = [(h, a) for h, a in found if a.problem != "absent"] or found
    handin, answer = max(
        reversed(present), key=lambda pair: (bool(pair[1].program), not pair[1].problem)
    )
    if not answer.program:
        return Result(handin=handin, outcome=Outcome(None, answer.problem, answer.message))
    others: list[Handin] = []
    if present[1:]:
        handin, answer, others = _first_of(_code(answer), present)
    assert answer.program
    return Result(
        handin=handin,
        digest=_digest(answer.program),
        job=hashlib.sha256(msgspec.msgpack.encode(answer.program, order="sorted")).hexdigest(),
        doubt=answer.message if answer.problem else None,
        rivals=answer.rivals,
        superseded=others,
    )


def _first_of(
    code: list[bytes] | None, versions: list[tuple[Handin, Answer]]
) -> tuple[Handin, Answer, list[Handin]]:
    """The first to have this code, and the others but for mere copies in other sources."""
    handin, answer = next(pair for pair in versions if _code(pair[1]) == code)
    others = [
        h
        for h, other in versions
        if h is not handin and (_code(other) != code or h.source == handin.source)
    ]
    return handin, answer, others


def _code(answer: Answer) -> list[bytes] | None:
    return sorted(answer.program.used_sources().values()) if answer.program else None


def _digest(program: Submission) -> str:
    hashed = hashlib.sha256(program.entry.encode())
    for name, data in sorted(program.files.items()):
        if name not in program.supplied:
            hashed.update(f"\0{name}\0{len(data)}\0".encode() + data)
    return hashed.hexdigest()[:16]
