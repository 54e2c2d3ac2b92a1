"""Which exercises one of a student's files answers, whole or cut into pieces."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from graders.course.model import Exercise
from graders.submission.recognition import Program
from graders.submission.signs import Signs, name_fit, signs_of, stem

_MAX_CUT = 100_000
_NUMBERED = re.compile(r"(?:^|_)(?:exerci[cs]e|exo?|q|question|probleme?)_?0*(\d{1,3})(?:_|$)")


class Piece(NamedTuple):
    """A file, or what is left of one that holds several exercises."""

    program: Program
    answers: list[str]
    number: int | None = None
    is_shared: bool = False
    is_cut: bool = False


def pieces_of(program: Program, pool: list[Exercise], chosen: Sequence[Exercise]) -> list[Piece]:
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
    answers = answers or named[: len(named) == 1]
    if len(chosen) == 1 and _resembles(program, ours[0], everyone, answers, ours[0].id in fits):
        answers.append(ours[0].id)
    can_cut = program.language.has_scripts and len(pool) > 1 and len(program.data) < _MAX_CUT
    if cut := list(_cut(program, everyone, answers, len(chosen) > 1) if can_cut else ()):
        return cut
    numbered = _NUMBERED.search("_".join(map(stem, program.name.split("/")[::-1])))
    return [Piece(program, answers, int(numbered[1]) if numbered else None)]


def _resembles(
    program: Program, signs: Signs, pool: list[Signs], answers: list[str], is_named: bool
) -> bool:
    """When one exercise is asked for, it takes more to say that a program answers another."""
    code = program.code
    if not answers or signs.id in answers:
        return False
    best = max(code.weight(other) for other in pool if other.id in answers)
    return bool(code.names_of(signs)) or code.weight(signs) * (4 if is_named else 2) > best


def _cut(program: Program, pool: list[Signs], answers: list[str], several: bool) -> Iterator[Piece]:
    """Nothing, unless the file holds several exercises."""
    from graders.submission.sheets import Part, Sheet, has_titles

    text = program.language.text(program.data)
    called = [
        signs
        for signs in pool
        if signs.by_names and signs.id in answers and program.code.names_of(signs)
    ]
    is_single = len(called) < 2 and all(signs.by_names for signs in pool)
    if not several and (is_single or not (called or has_titles(text))):
        return  # Reading it statement by statement could only say the same.
    sheet = Sheet(text, pool)
    playing = [s.id for s in pool if not s.by_names and any(s.id in p.owners for p in sheet.parts)]
    loose = [p for p in sheet.parts if not p.owners and (p.code.reads or p.number is not None)]
    titled = len({part.number for part in sheet.parts} - {None}) > 1
    if len(called) + len(playing) < 2 and not (several and (titled or (called and loose))):
        return
    if not (several or titled or called):
        return

    def piece(data: bytes, answers: list[str], number: int | None = None) -> Piece:
        is_cut = data.split() != text.encode().split()
        files = program.files | ({program.name: data} if is_cut else {})
        return Piece(Program(program.name, files), answers, number, True, is_cut)

    def belongs(part: Part, signs: Signs) -> bool:
        """Calls of a function that its own solution has too are no trial of another exercise."""
        others = [by_id[owner] for owner in part.owners]
        is_shared = all(other.by_names and other.names & signs.helpers for other in others)
        return signs.id in part.owners or (bool(others) and is_shared and part.number is None)

    by_id = {signs.id: signs for signs in pool}
    for signs in called:
        yield piece(sheet.definitions(signs), [signs.id])
    for owner in playing:
        yield piece(sheet.program([p for p in sheet.parts if belongs(p, by_id[owner])]), [owner])
    for signs in (s for s in pool if s.id in answers and not s.by_names and s.id not in playing):
        # Its words are spread too thin for any one part to show them.
        if loose and not playing:
            yield piece(sheet.program(loose), [signs.id])
            return
    for part in loose:
        yield piece(sheet.program([part]), [], part.number)
