"""The passages that two programs share, for a person to read side by side."""

import heapq
from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import islice

from msgspec import Struct

from graders.languages.language import Files
from graders.similarity.traits import Line, lines_of, shape

_LEAST_TOKENS = 8
_MAX_MATCHES = 200_000
_GAP = 2
"""How many statements may have been inserted in a passage, at one place."""

Run = list[tuple[int, int]]
"""Statements of one program, each with its match in the other."""


class Span(Struct, frozen=True):
    file: str
    first: int
    last: int


class Passage(Struct, frozen=True):
    one: Span
    other: Span


def shared_passages(one: Files, other: Files, common: Collection[str]) -> list[Passage]:
    """The longest are matched first, and no statement twice. One of `common` lines alone is none."""
    ours, theirs = lines_of(one), lines_of(other)
    shapes, usual = [shape(statement) for _, statement in ours], set(common)

    def entry(run: Run) -> tuple[int, Run]:
        return -sum(len(ours[i][1].tokens) for i, _ in run), run

    waiting = sorted(map(entry, _runs(ours, theirs)))
    matched: dict[int, int] = {}
    taken: set[int] = set()
    while waiting:
        run = heapq.heappop(waiting)[1]
        free = [(i, j) for i, j in run if i not in matched and j not in taken]
        if free == run:
            matched.update(run)
            taken.update(j for _, j in run)
        else:
            for part in _split(free, ours, theirs, 0):
                heapq.heappush(waiting, entry(part))
    passages: list[Passage] = []
    for run in _split(sorted(matched.items()), ours, theirs, _GAP):
        if -entry(run)[0] >= _LEAST_TOKENS and any(shapes[i] not in usual for i, _ in run):
            passages += (_passage(part, ours, theirs) for part in _split(run, ours, theirs, 0))
    return passages


def _runs(ours: list[Line], theirs: list[Line]) -> Iterator[Run]:
    places = defaultdict(list)
    for j, (_, statement) in enumerate(theirs):
        places[shape(statement)].append(j)
    found = ((i, j) for i, (_, statement) in enumerate(ours) for j in places[shape(statement)])
    by_diagonal = sorted(islice(found, _MAX_MATCHES), key=lambda match: match[0] - match[1])
    return _split(by_diagonal, ours, theirs, 0)


def _split(matches: Run, ours: list[Line], theirs: list[Line], gap: int) -> Iterator[Run]:
    """Wherever either side skips more than `gap` statements, or changes file."""
    run: Run = []
    for i, j in matches:
        for a, b in run[-1:]:
            is_near = 0 < i - a <= gap + 1 and abs(j - b - 1) <= gap
            if not (is_near and ours[a][0] == ours[i][0] and theirs[b][0] == theirs[j][0]):
                yield run
                run = []
        run.append((i, j))
    if run:
        yield run


def _passage(run: Run, ours: list[Line], theirs: list[Line]) -> Passage:
    (i, j), (last_i, last_j) = run[0], run[-1]
    return Passage(
        Span(ours[i][0], ours[i][1].first, ours[last_i][1].last),
        Span(theirs[j][0], theirs[j][1].first, theirs[last_j][1].last),
    )
