"""Finds each exercise's answer among one student's files: by its code, then by its file's name."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from msgspec import Struct, structs

from graders.course import Course
from graders.course.model import Exercise
from graders.errors import InputError
from graders.results import Phrase, say
from graders.submission.assembly import Submission, assemble
from graders.submission.pieces import Piece, pieces_of
from graders.submission.recognition import Program, likeliest, programs_in, recency
from graders.submission.signs import FAINT, Signs, name_fit, signs_of
from graders.submission.work import Work


class Answer(Struct, frozen=True):
    """With both a program and a problem, the program is only likely, and a person must confirm."""

    program: Submission | None = None
    problem: str | None = None
    message: Phrase | None = None
    rivals: tuple[str, ...] = ()
    """The other files that could be the program."""

    def error(self) -> InputError:
        assert self.message
        return InputError.saying(self.message, self.problem)


def find_answers(
    work: Work,
    exercises: Sequence[Exercise],
    course: Course,
    shared: Mapping[str, bytes] | None = None,
    *,
    insist: bool = False,
) -> dict[str, Answer]:
    """`shared` are an activity's own files. To `insist` is to take any program, whatever it answers."""
    programs = programs_in(work.files, exercises, work.entry)
    if insist and len(programs) == 1:
        return {e.id: _assembled(work, e, Piece(programs[0], []), shared) for e in exercises}
    if not programs:
        return {exercise.id: _refusal(work.no_program()) for exercise in exercises}
    pieces = _pieces(programs, exercises, course)
    found = {e.id: _answering(pieces, e) for e in exercises}
    spare = _spare(pieces)
    if len(exercises) == 1:
        found[exercises[0].id] += spare
    else:
        _settle_spare(spare, found, exercises)
    answers = {}
    for exercise in exercises:
        own = found[exercise.id] or (pieces if insist else [])
        if own:
            answers[exercise.id] = _answer(work, exercise, own, shared)
        else:
            answers[exercise.id] = _missing(work, exercise, pieces, spare, found, shared)
    return answers


def votes(work: Work, course: Course) -> list[str]:
    """The exercises that a work clearly answers, or is named after."""
    exercises = _pool([], course)
    programs = programs_in(work.files, exercises, work.entry)
    pieces = [piece for program in programs for piece in pieces_of(program, exercises, exercises)]
    return [e.id for e in exercises if _answering(pieces, e)]


def _pieces(programs: list[Program], exercises: Sequence[Exercise], course: Course) -> list[Piece]:
    if len(exercises) > 1:
        programs = [p for p in programs if not any(map(p.is_starter, exercises))]
    pool = _pool(exercises, course)
    return [piece for program in programs for piece in pieces_of(program, pool, exercises)]


def _answering(pieces: list[Piece], exercise: Exercise) -> list[Piece]:
    return [piece for piece in pieces if exercise.id in piece.answers]


def _spare(pieces: list[Piece]) -> list[Piece]:
    """Those that answer nothing, and that no answer uses."""
    used = {name for piece in pieces if piece.answers for name in piece.program.reach}
    return [p for p in pieces if not p.answers and (p.is_shared or p.program.name not in used)]


def _pool(exercises: Sequence[Exercise], course: Course) -> list[Exercise]:
    """A broken spec elsewhere in the course stops nobody."""
    pool = {exercise.id: exercise for exercise in exercises}
    for other in (i for i in course.ids if i not in pool):
        with suppress(InputError):
            pool[other] = course.exercise(other)
    return list(pool.values())


def _settle_spare(
    spare: list[Piece], found: dict[str, list[Piece]], exercises: Sequence[Exercise]
) -> None:
    """Weak signs that agree make a clear one: the only exercise left, its number, some of its words."""
    left = [e for e in exercises if not found[e.id]]
    for exercise in left:
        signs = signs_of(exercise)
        for piece in list(spare):
            weights = {e.id: piece.program.code.weight(signs_of(e)) for e in exercises}
            weight = weights.pop(exercise.id)
            agreeing = (
                piece.number == exercises.index(exercise) + 1,
                weight >= 1 and weight > max(weights.values()),
                len(left) == len(spare) == 1 and signs.plays and piece.program.code.reads,
            )
            if sum(agreeing) >= 2 and weight >= max(weights.values()):
                found[exercise.id].append(piece._replace(answers=[exercise.id]))
                spare.remove(piece)


def _answer(
    work: Work, exercise: Exercise, pieces: list[Piece], shared: Mapping[str, bytes] | None
) -> Answer:
    signs, (piece, rivals) = signs_of(exercise), _with_its_rivals(pieces, exercise)
    answer = _assembled(work, exercise, piece, shared)
    # A file that holds another of the classes asked for completes the program.
    parts = answer.program.used_sources() if answer.program and answer.program.wanted else {}
    parts = parts if signs.by_names else {}
    answer = structs.replace(answer, rivals=tuple(name for name in rivals if name not in parts))
    if answer.program and _is_foreign(piece, signs):
        doubt = say("error.unclear-answer", exercise=exercise.id, names=piece.program.name)
        return structs.replace(answer, problem="unclear-answer", message=doubt)
    return answer


def _with_its_rivals(pieces: list[Piece], exercise: Exercise) -> tuple[Piece, list[str]]:
    """The likeliest piece, and the other files that could as well be the answer."""
    signs, copies = signs_of(exercise), []
    pieces = [p for p in pieces if not p.program.is_starter(exercise)] or pieces
    if signs.by_names and (alone := _written_for(signs, pieces)):
        pieces, copies = alone, [piece.program for piece in pieces if piece not in alone]
    by_name = {piece.program.name: piece for piece in reversed(pieces)}
    names = likeliest([piece.program for piece in by_name.values()], exercise)
    entry, *rivals = sorted(names, key=recency, reverse=True)
    piece = by_name[entry]
    if copies and not name_fit(entry, exercise):
        own = piece.program.statements(signs.names)
        rivals += [copy.name for copy in copies if not copy.statements(signs.names) <= own]
    return piece, rivals


def _written_for(signs: Signs, pieces: list[Piece]) -> list[Piece]:
    """The next exercise's file may start with a copy of this one's functions."""
    most = max(len(piece.program.code.names_of(signs)) for piece in pieces)
    alone = [p for p in pieces if p.answers == [signs.id] and not p.is_shared]
    return [p for p in alone if len(p.program.code.names_of(signs)) == most > 0]


def _is_foreign(piece: Piece, signs: Signs) -> bool:
    """A real program with nothing of this exercise may answer one that the course does not know."""
    code = piece.program.code
    if piece.answers or not (code.defined or code.reads):
        return False
    return not code.names_of(signs) if signs.by_names else code.weight(signs) < FAINT


def _assembled(
    work: Work, exercise: Exercise, piece: Piece, shared: Mapping[str, bytes] | None
) -> Answer:
    entry = piece.program.name
    try:
        program = assemble(
            {**(shared or {}), **work.files, entry: piece.program.data}, entry, exercise
        )
    except InputError as error:
        return _refusal(error)
    notes = [*program.notes, *(say("reading.left-out", why=why) for why in work.unread[:5])]
    notes += [say("reading.cut", file=entry)] if piece.is_cut else []
    return Answer(structs.replace(program, notes=tuple(notes)))


def _missing(
    work: Work,
    exercise: Exercise,
    pieces: list[Piece],
    spare: list[Piece],
    found: dict[str, list[Piece]],
    shared: Mapping[str, bytes] | None,
) -> Answer:
    """Where a file may be the answer, it is given with the doubt: grading it often settles that."""
    if work.unread:
        return _refusal(work.no_program())
    signs = signs_of(exercise)
    if possible := _possible(exercise, pieces, spare, found):
        names = ", ".join(dict.fromkeys(piece.program.name for piece in possible))
        doubt = say("error.unclear-answer", exercise=exercise.id, names=names)
        likely = _answer(work, exercise, possible, shared)
        # With none of the names that are asked for, no other file would do any better.
        files = [] if signs.by_names else [p.program.name for p in possible]
        rivals = [name for name in files if likely.program and name != likely.program.entry]
        return Answer(likely.program, "unclear-answer", doubt, tuple(dict.fromkeys(rivals)))
    others = dict.fromkeys(i for piece in pieces for i in piece.answers if i not in found)
    if others and not any(found.values()):
        return _refusal(
            InputError("other-exercise", exercise=exercise.id, others=", ".join(others))
        )
    return _refusal(InputError("absent", exercise=exercise.id))


def _possible(
    exercise: Exercise, pieces: list[Piece], spare: list[Piece], found: dict[str, list[Piece]]
) -> list[Piece]:
    signs = signs_of(exercise)
    possible = [p for p in spare if p.program.code.could_answer(signs) and not p.program.is_test]
    if signs.by_names:
        return possible
    # A file named after this exercise, when another one answers what its code seems to.
    contested = {other for other in found if len(found[other]) > 1}
    named = (piece for piece in pieces if name_fit(piece.program.name, exercise))
    return possible + [piece for piece in named if contested.intersection(piece.answers)]


def _refusal(error: InputError) -> Answer:
    return Answer(None, error.code, error.phrase)
