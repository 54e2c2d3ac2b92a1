"""Which exercises one of a student's files answers, whole or cut into pieces."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from graders.course.model import Exercise
from graders.submission.recognition import Program
from graders.submission.signs import Signs, name_fit, signs_of, stem

if TYPE_CHECKING:
    from graders.submission.sheets import Part, Sheet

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
    ours, everyone = [*map(signs_of, chosen)], [*map(signs_of, pool)]
    several = len(chosen) > 1
    fits = _fits(program.name, pool)
    if several and not fits:
        fits = _fits(posixpath.dirname(program.name), pool)
    answers = program.code.answers(everyone)
    if several and not any(signs.id in answers for signs in ours):
        answers += _despite_lookalikes(program, ours, everyone)
    answers = answers or _best_fit(fits)
    if len(chosen) == 1 and _resembles(program, ours[0], everyone, answers, ours[0].id in fits):
        answers.append(ours[0].id)
    if cut := _cut(program, everyone, answers, several):
        return cut
    numbered = _NUMBERED.search("_".join(map(stem, program.name.split("/")[::-1])))
    return [Piece(program, answers, int(numbered[1]) if numbered else None)]


def _fits(name: str, pool: list[Exercise]) -> dict[str, int]:
    return {exercise.id: fit for exercise in pool if (fit := name_fit(name, exercise))}


def _best_fit(fits: dict[str, int]) -> list[str]:
    """Nothing, if there is a tie."""
    named = [i for i in fits if fits[i] == max(fits.values())]
    return named if len(named) == 1 else []


def _despite_lookalikes(program: Program, ours: list[Signs], everyone: list[Signs]) -> list[str]:
    """An exercise of another week may be too like one of ours to be told from it."""
    rest = [signs for signs in everyone if signs not in ours]
    near = [s for s in ours if s.id in program.code.answers(ours)]
    return [s.id for s in near if not any(program.code.prefers(r, s) for r in rest)]


def _resembles(
    program: Program, signs: Signs, pool: list[Signs], answers: list[str], is_named: bool
) -> bool:
    """When one exercise is asked for, it takes more to say that a program answers another."""
    code = program.code
    if not answers or signs.id in answers:
        return False
    best = max(code.weight(other) for other in pool if other.id in answers)
    return bool(code.names_of(signs)) or code.weight(signs) * (4 if is_named else 2) > best


def _cut(program: Program, pool: list[Signs], answers: list[str], several: bool) -> list[Piece]:
    """Nothing, unless the file holds several exercises."""
    if not program.language.has_top_level_code or len(pool) < 2 or len(program.data) >= _MAX_CUT:
        return []
    from graders.submission.sheets import Sheet, has_titles

    text = program.language.text(program.data)
    answered = [signs for signs in pool if signs.id in answers]
    called = [signs for signs in answered if signs.by_names and program.code.names_of(signs)]
    is_single = len(called) < 2 and all(signs.by_names for signs in pool)
    if not several and (is_single or not (called or has_titles(text))):
        return []  # Reading it statement by statement could only say the same.
    cut = _Cut(program, Sheet(text, pool), pool, called)
    return list(cut.pieces(answered)) if cut.is_needed(several) else []


class _Cut:
    """`called` are the exercises that the sheet answers by their functions."""

    def __init__(
        self, program: Program, sheet: "Sheet", pool: list[Signs], called: list[Signs]
    ) -> None:
        self._program, self._sheet, self._called = program, sheet, called
        self._words = program.language.text(program.data).encode().split()
        self._by_id = {signs.id: signs for signs in pool}
        owners = {owner for part in sheet.parts for owner in part.owners}
        self._playing = [signs for signs in pool if not signs.by_names and signs.id in owners]
        unowned = (part for part in sheet.parts if not part.owners)
        self._loose = [part for part in unowned if part.code.reads or part.number is not None]

    def is_needed(self, several: bool) -> bool:
        is_titled = len({part.number for part in self._sheet.parts} - {None}) > 1
        if len(self._called) + len(self._playing) > 1:
            return several or is_titled or bool(self._called)
        return several and (is_titled or bool(self._called and self._loose))

    def pieces(self, answered: list[Signs]) -> Iterator[Piece]:
        sheet = self._sheet
        for signs in self._called:
            yield self._piece(sheet.definitions(signs), [signs.id])
        for signs in self._playing:
            parts = [part for part in sheet.parts if self._belongs(part, signs)]
            yield self._piece(sheet.program(parts), [signs.id])
        worded = [signs.id for signs in answered if not signs.by_names]
        if worded and self._loose and not self._playing:
            # Its words are spread too thin for any one part to show them.
            yield self._piece(sheet.program(self._loose), worded[:1])
            return
        for part in self._loose:
            yield self._piece(sheet.program([part]), [], part.number)

    def _piece(self, data: bytes, answers: list[str], number: int | None = None) -> Piece:
        name, is_cut = self._program.name, data.split() != self._words
        files = self._program.files | ({name: data} if is_cut else {})
        return Piece(Program(name, files), answers, number, True, is_cut)

    def _belongs(self, part: "Part", signs: Signs) -> bool:
        """Calls of a function that its own solution has too are no trial of another exercise."""
        others = [self._by_id[owner] for owner in part.owners]
        is_shared = all(other.by_names and other.names & signs.helpers for other in others)
        return signs.id in part.owners or (bool(others) and is_shared and part.number is None)
