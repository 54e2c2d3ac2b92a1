"""A class's programs, pair by pair."""

import heapq
from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from msgspec import Struct

from graders import languages, submission
from graders.course.model import Exercise
from graders.errors import InputError
from graders.languages.language import Files
from graders.similarity.scores import much_of, scores
from graders.similarity.traits import fingerprint, lines_of, shape, traits

FLAGGED_FROM = 0.6
SHORT_TOKENS = 70
"""Below this, beyond the starter, independent programs are often the same."""
LONG_TOKENS = 300
"""From this, no two are the same by chance, however many students hand it in."""
_CLOSEST = 10
_UNFLAGGED = 100


class Pair(Struct, frozen=True, gc=False):
    one: str
    other: str
    score: float
    flagged: bool = False
    too_short: bool = False
    identical: bool = False
    """Apart from names, comments and layout."""


class Likeness(Struct, kw_only=True):
    pairs: list[Pair]
    """Closest first: the flagged ones (in a large ring, each member's closest), then some more."""
    too_short: list[str]
    same: list[list[str]]
    """Groups with identical programs, too short or too common for that to be flagged."""
    like_reference: list[str]
    common: list[str]
    """The shapes of the starter's statements, and of those that much of the class wrote."""


class _Program(NamedTuple):
    name: str
    length: int
    fingerprint: str
    traits: "array[int]"


class Comparison:
    """Programs are added one at a time, and their text is not kept."""

    def __init__(self, exercises: Iterable[Exercise] = ()) -> None:
        self._by_language: dict[str, list[_Program]] = defaultdict(list)
        self._shapes: dict[str, Counter[str]] = defaultdict(Counter)
        self._given_shapes: Counter[str] = Counter()
        self._given_traits: set[int] = set()
        self._references: set[str] = set()
        for exercise in exercises:
            for language in submission.entries(exercise):
                with suppress(InputError):
                    self.ignore(submission.starter(exercise, language).used_sources())
                with suppress(InputError):
                    files = submission.reference(exercise, language).used_sources()
                    self._references.add(fingerprint(lines_of(files)))

    def __len__(self) -> int:
        return sum(map(len, self._by_language.values()))

    def ignore(self, starter: Files) -> None:
        """To be called before any program is added."""
        lines = lines_of(starter)
        self._given_shapes |= Counter(shape(statement) for _, statement in lines)
        self._given_traits |= traits(lines)

    def add(self, name: str, files: Files) -> None:
        """The first file gives the language."""
        lines, language = lines_of(files), languages.of(next(iter(files))).name
        shapes = Counter(shape(statement) for _, statement in lines)
        self._shapes[language].update(shapes.keys())
        length = sum(len(own.split()) * n for own, n in (shapes - self._given_shapes).items())
        own = array("q", traits(lines) - self._given_traits)
        self._by_language[language].append(_Program(name, length, fingerprint(lines), own))

    def pairs(self) -> Iterator[Pair]:
        """Every pair, in no order. What is rare is judged within each language."""
        earlier: list[_Program] = []
        for programs in self._by_language.values():
            for one, other, score in scores([program.traits for program in programs]):
                yield _pair(programs[one], programs[other], score)
            yield from (_pair(one, other, 0.0) for one in earlier for other in programs)
            earlier += programs

    def likeness(self, are_partners: Callable[[str, str], bool] = lambda *_: False) -> Likeness:
        worthy = [p for p in self.pairs() if p.score and not are_partners(p.one, p.other)]
        flagged = _closest_flagged(worthy)
        programs = [program for group in self._by_language.values() for program in group]
        twins = _unflagged_twins(programs, flagged)
        return Likeness(
            pairs=flagged + _closest_unflagged(worthy),
            too_short=[program.name for program in programs if program.length < SHORT_TOKENS],
            same=[g for g in twins if not all(are_partners(g[0], name) for name in g[1:])],
            like_reference=[program.name for program in programs if self._is_reference(program)],
            common=self._common_shapes(),
        )

    def _is_reference(self, program: _Program) -> bool:
        return program.length >= LONG_TOKENS and program.fingerprint in self._references

    def _common_shapes(self) -> list[str]:
        common = set(self._given_shapes)
        for language, shapes in self._shapes.items():
            much = much_of(len(self._by_language[language]))
            common.update(own for own, count in shapes.items() if count >= much)
        return sorted(common)


def _closest_flagged(pairs: list[Pair]) -> list[Pair]:
    closest: list[Pair] = []
    shown: Counter[str] = Counter()
    for pair in sorted((pair for pair in pairs if pair.flagged), key=rank):
        if min(shown[pair.one], shown[pair.other]) < _CLOSEST:
            closest.append(pair)
            shown.update((pair.one, pair.other))
    return closest


def _closest_unflagged(pairs: list[Pair]) -> list[Pair]:
    unflagged = (pair for pair in pairs if not pair.flagged)
    return heapq.nsmallest(_UNFLAGGED, unflagged, key=lambda pair: (pair.too_short, rank(pair)))


def _unflagged_twins(programs: list[_Program], flagged: list[Pair]) -> list[list[str]]:
    """Names by fingerprint, without those that are already flagged as identical."""
    known = {name for pair in flagged if pair.identical for name in (pair.one, pair.other)}
    twins: dict[str, list[str]] = defaultdict(list)
    for program in programs:
        if program.length and program.name not in known:
            twins[program.fingerprint].append(program.name)
    return list(twins.values())


def rank(pair: Pair) -> float:
    return -pair.score


def _pair(one: _Program, other: _Program, score: float) -> Pair:
    length = min(one.length, other.length)
    is_identical, is_short = one.fingerprint == other.fingerprint, length < SHORT_TOKENS
    if is_identical and length >= LONG_TOKENS:
        score = 1.0
    score = int(score * 10_000) / 10_000
    is_flagged = score >= FLAGGED_FROM and not is_short
    return Pair(one.name, other.name, score, is_flagged, is_short, is_identical)
