"""Finds each exercise's answer among one student's files: by its code, then by its file's name."""

import posixpath
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from msgspec import Struct, structs

from graders.course import Course
from graders.course.model import Exercise
from graders.errors import InputError
from graders.results import Phrase, say
from graders.submission.assembly import Submission, assemble
from graders.submission.reading import Work
from graders.submission.recognition import Program, likeliest, programs_in, recency
from graders.submission.signs import Signs, name_fit, signs_of, stem
from graders.text import decode

_NUMBERED = re.compile(r"(?:^|_)(?:exerci[cs]e|exo?|q|question|probleme?)_?0*(\d{1,3})(?:_|$)")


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


class _Piece(NamedTuple):
    """A file, or what is left of one that holds several exercises."""

    program: Program
    answers: list[str]
    number: int | None = None
    is_shared: bool = False
    is_cut: bool = False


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
        return {e.id: _assembled(work, e, _Piece(programs[0], []), shared) for e in exercises}
    if not programs:
        return {exercise.id: _refusal(work.no_program()) for exercise in exercises}
    pool = _pool(exercises, course)
    pieces = [piece for program in programs for piece in _pieces(program, pool, exercises)]
    found = {e.id: [piece for piece in pieces if e.id in piece.answers] for e in exercises}
    used = {name for piece in pieces if piece.answers for name in piece.program.reach}
    spare = [p for p in pieces if not p.answers and (p.is_shared or p.program.name not in used)]
    if len(exercises) == 1:
        found[exercises[0].id] += spare
    else:
        _settle_spare(spare, found, exercises)
    answers = {}
    for exercise in exercises:
        own = found[exercise.id] or (pieces if insist else [])
        if own:
            answers[exercise.id] = _answer(work, exercise, own, shared)
        elif len(spare) == 1 == sum(not own for own in found.values()) and not work.unread:
            likely = _answer(work, exercise, spare, shared)
            doubt = _missing(work, exercise, pieces, spare, found)
            is_possible = doubt.problem == "unclear-answer"
            answers[exercise.id] = structs.replace(
                doubt, program=likely.program if is_possible else None
            )
        else:
            answers[exercise.id] = _missing(work, exercise, pieces, spare, found)
    return answers


def votes(work: Work, course: Course) -> list[str]:
    """The exercises that a work clearly answers, or is named after."""
    exercises = _pool([], course)
    programs = programs_in(work.files, exercises, work.entry)
    pieces = [piece for program in programs for piece in _pieces(program, exercises, exercises)]
    return [e.id for e in exercises if any(e.id in piece.answers for piece in pieces)]


def _pool(exercises: Sequence[Exercise], course: Course) -> list[Exercise]:
    """A broken spec elsewhere in the course stops nobody."""
    pool = {exercise.id: exercise for exercise in exercises}
    for other in (i for i in course.ids if i not in pool):
        with suppress(InputError):
            pool[other] = course.exercise(other)
    return list(pool.values())


def _pieces(program: Program, pool: list[Exercise], chosen: Sequence[Exercise]) -> Iterator[_Piece]:
    ours = [signs_of(exercise) for exercise in chosen]
    everyone = [signs_of(exercise) for exercise in pool]
    fits = {e.id: fit for e in pool if (fit := name_fit(program.name, e))}
    folder = posixpath.dirname(program.name)
    fits = fits or {e.id: fit for e in pool if len(chosen) > 1 and (fit := name_fit(folder, e))}
    named = [i for i in fits if fits[i] == max(fits.values())]
    answers = program.code.answers(everyone)
    if len(chosen) > 1 and not any(signs.id in answers for signs in ours):
        # An exercise of another week may be too like one of these to be told from it.
        rest = [signs for signs in everyone if signs not in ours]
        near = [s for s in ours if s.id in program.code.answers(ours)]
        answers += [s.id for s in near if not any(program.code.prefers(r, s) for r in rest)]
    if len(chosen) == 1 and _resembles(
        program, ours[0], everyone, answers, bool(fits.get(ours[0].id))
    ):
        answers.append(ours[0].id)
    numbered = _NUMBERED.search("_".join(map(stem, program.name.split("/")[::-1])))
    cut = (
        []
        if not program.language.has_scripts or len(pool) < 2
        else list(_cut(program, everyone, answers, len(chosen) > 1))
    )
    yield from cut or [
        _Piece(program, answers or named[: len(named) == 1], int(numbered[1]) if numbered else None)
    ]


def _resembles(
    program: Program, signs: Signs, pool: list[Signs], answers: list[str], is_named: bool
) -> bool:
    """When one exercise is asked for, it takes more to say that a program answers another."""
    code = program.code
    if not answers or signs.id in answers:
        return False
    best = max(code.weight(other) for other in pool if other.id in answers)
    return bool(code.names_of(signs)) or code.weight(signs) * (4 if is_named else 2) > best


def _cut(
    program: Program, pool: list[Signs], answers: list[str], several: bool
) -> Iterator[_Piece]:
    """Nothing, unless the file holds several exercises."""
    from graders.submission.sheets import Sheet

    text = program.data.decode(errors="replace")
    text = (decode(program.data) or "") if "\ufffd" in text else text.lstrip("\ufeff")
    sheet = Sheet(re.sub(r"\r\n?", "\n", text), pool)
    called = [signs for signs in pool if signs.by_names and signs.id in answers]
    playing = [s.id for s in pool if not s.by_names and any(s.id in p.owners for p in sheet.parts)]
    loose = [p for p in sheet.parts if not p.owners and (p.code.reads or p.number is not None)]
    titled = len({part.number for part in sheet.parts} - {None}) > 1
    if len(called) + len(playing) < 2 and not (several and (titled or (called and loose))):
        return
    if not (several or titled or called):
        return

    def piece(data: bytes, answers: list[str], number: int | None = None) -> _Piece:
        is_cut = data.split() != text.encode().split()
        files = program.files | ({program.name: data} if is_cut else {})
        return _Piece(Program(program.name, files), answers, number, True, is_cut)

    for signs in called:
        yield piece(sheet.definitions(signs), [signs.id])
    for owner in playing:
        yield piece(sheet.program([p for p in sheet.parts if owner in p.owners]), [owner])
    for part in loose:
        yield piece(sheet.program([part]), [], part.number)


def _settle_spare(
    spare: list[_Piece], found: dict[str, list[_Piece]], exercises: Sequence[Exercise]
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
                found[exercise.id].append(piece)
                spare.remove(piece)


def _answer(
    work: Work, exercise: Exercise, pieces: list[_Piece], shared: Mapping[str, bytes] | None
) -> Answer:
    signs = signs_of(exercise)
    if signs.by_names:
        # The next exercise's file may start with a copy of this one's functions.
        most = max(len(piece.program.code.names_of(signs)) for piece in pieces)
        alone = [p for p in pieces if p.answers == [exercise.id] and not p.is_shared]
        pieces = [p for p in alone if len(p.program.code.names_of(signs)) == most > 0] or pieces
    by_name = {piece.program.name: piece for piece in reversed(pieces)}
    names = likeliest([piece.program for piece in by_name.values()], exercise)
    entry, *rivals = sorted(names, key=recency, reverse=True)
    piece = by_name[entry]
    answer = structs.replace(_assembled(work, exercise, piece, shared), rivals=tuple(rivals))
    code = piece.program.code
    is_foreign = signs.by_names and code.defined and not (piece.answers or code.names_of(signs))
    if answer.program and is_foreign:
        doubt = say("error.unclear-answer", exercise=exercise.id, names=entry)
        return structs.replace(answer, problem="unclear-answer", message=doubt)
    return answer


def _assembled(
    work: Work, exercise: Exercise, piece: _Piece, shared: Mapping[str, bytes] | None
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
    pieces: list[_Piece],
    spare: list[_Piece],
    found: dict[str, list[_Piece]],
) -> Answer:
    if work.unread:
        return _refusal(work.no_program())
    signs = signs_of(exercise)
    possible = [p for p in spare if p.program.text.strip() and not p.program.is_test]
    # A file named after this exercise, when another one answers what its code seems to.
    possible += [
        piece
        for piece in pieces
        if name_fit(piece.program.name, exercise)
        and not signs.by_names
        and any(len(found.get(other, ())) > 1 for other in piece.answers)
    ]
    if possible:
        names = ", ".join(dict.fromkeys(piece.program.name for piece in possible))
        return _refusal(InputError("unclear-answer", exercise=exercise.id, names=names))
    others = dict.fromkeys(i for piece in pieces for i in piece.answers if i not in found)
    if others and not any(found.values()):
        return _refusal(
            InputError("other-exercise", exercise=exercise.id, others=", ".join(others))
        )
    return _refusal(InputError("absent", exercise=exercise.id))


def _refusal(error: InputError) -> Answer:
    return Answer(None, error.code, error.phrase)
