"""What sets one run's input apart from another's. The runs kept have as many such marks as can be."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import combinations, pairwise, zip_longest
from random import Random
from typing import TypeVar

from graders.checks.dialogue.cases import Case
from graders.checks.dialogue.lines import words_of
from graders.checks.runs.inputs import Inputs
from graders.checks.runs.refusals import said_at
from graders.checks.runs.replies import replies
from graders.values.format_marks import Mark, Marker, outline_of

T = TypeVar("T")
_RANKS = 3
_MOST_SPOTS = 8


def cost(case: Case) -> float:
    """In short runs."""
    texts = (*case.outputs, *case.written.values())
    lines = sum(text.count("\n") + len(text) // 200 for text in texts)
    rows = sum(10 + data.count(b"\n") + len(data) // 200 for data in case.run.files.values())
    return 0.8 + len(case.run.lines) / 5 + lines / 20 + rows / 20 + (case.steps or 0) / 20_000


class Selector:
    def __init__(self, inputs: Inputs) -> None:
        self._inputs, self._literals = inputs, inputs.reference.literals
        self._marker = Marker(self._literals.constants, self._literals.sought)

    def outcome(self, case: Case) -> Hashable:
        """The solution's own words at the end of the run, or the small count that it shows."""
        lines = said_at(case, len(case.outputs) - 1, self._literals)
        words = frozenset(word for line in lines for word in words_of(line.template))
        count = case.outputs[-1].strip() if case.outputs[-1].strip() in ("0", "1", "2") else ""
        return bool(case.refused), case.status, words, count

    def chosen(self, pool: Sequence[Case], kept: Sequence[Case], room: float) -> list[Case]:
        """Those with a new mark, the plainest marks first, and each outcome in turn."""
        families: dict[Hashable, list[tuple[Case, set[Mark]]]] = defaultdict(list)
        for case in pool:
            families[self.outcome(case)].append((case, {*self._marks(case)}))
        seen = {mark for case in kept for mark in self._marks(case)}
        order, chosen = [*in_turn(families.values())], list[Case]()
        for rank in range(_RANKS):
            for case, marks in order:
                if room >= cost(case) and any(own == rank for own, _ in marks - seen):
                    seen |= marks
                    room -= cost(case)
                    chosen.append(case)
        return chosen

    def _marks(self, case: Case) -> Iterator[Mark]:
        outcome, spots = self.outcome(case), [*self._inputs.spots([case])]
        for spot in spots:
            own = self._marker.marks(spot, outcome)
            yield from ((rank, (spot.key, mark)) for rank, mark in own)
            if spot.field.numbers:
                # A modest number that is turned down shows that earlier replies count.
                said = frozenset(x.template for x in said_at(case, spot.reply.step, self._literals))
                yield 0, (spot.key, self._marker.class_of(spot), said)
        for reply in (reply for reply in replies(case) if reply.is_refused):
            yield 0, (reply.name, outline_of(reply.line))
            yield 1, (reply.name, reply.step - 1 in case.refused, reply.step)
        classes = [(spot.key, self._marker.class_of(spot)) for spot in spots]
        yield from ((1, pair) for pair in combinations(classes, 2) if len(spots) <= _MOST_SPOTS)
        yield from ((2, three) for three in zip(classes, classes[1:], classes[2:], strict=False))
        yield 2, tuple(classes[:_MOST_SPOTS])
        numbers = [number for spot in spots for number in spot.numbers]
        yield 0, (outcome, len(case.run.lines), len(case.run.arguments))
        yield 0, (outcome, frozenset((number > 0, number < 0) for number in numbers))
        if len(numbers) <= 4:
            yield 1, (outcome, tuple(sorted(set(numbers)).index(number) for number in numbers))
        yield from _of_files(case, outcome)


def _of_files(case: Case, outcome: Hashable) -> Iterator[Mark]:
    for name, data in case.run.files.items():
        rows = [outline_of(row[:6]) for row in data[:5000].decode("latin-1").split("\n")]
        yield from ((0, ("name", outline_of(name), outcome)), (0, ("end", rows[-1])))
        yield from ((1, pair) for pair in pairwise(["start", *rows]))


def within(cases: Iterable[Case], room: float) -> list[Case]:
    kept = []
    for case in cases:
        if room >= cost(case):
            room -= cost(case)
            kept.append(case)
    return kept


def some_of(cases: Sequence[Case], room: float) -> list[Case]:
    """Marks favour short runs, and some faults need a long one."""
    return within(Random(0).sample(cases, len(cases)), room)


def in_turn(lists: Iterable[Iterable[T]]) -> Iterator[T]:
    return (item for row in zip_longest(*lists) for item in row if item is not None)
