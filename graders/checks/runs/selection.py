"""What sets one run's input apart from another's. The runs kept have as many such marks as can be."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations, groupby, pairwise, zip_longest
from random import Random
from typing import TypeVar

from graders.checks.dialogue.cases import Case
from graders.checks.dialogue.lines import words_of
from graders.checks.runs.inputs import Inputs, Spot
from graders.checks.runs.refusals import said_at
from graders.checks.runs.replies import replies
from graders.values.domains import kind_of
from graders.values.format_variants import notable_characters, notable_numbers
from graders.values.formats import value_of

T = TypeVar("T")
Mark = tuple[int, Hashable]
"""Its rank is 0 for a single value, 1 for a shape or a pair, and 2 for a whole run."""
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
        self._constants = sorted(self._literals.constants)
        self._characters = notable_characters(self._literals.sought)
        self._notable = cache(lambda field: {*notable_numbers(field, self._constants)})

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
            yield from ((rank, (spot.key, mark)) for rank, mark in self._of_spot(spot, outcome))
        for reply in (reply for reply in replies(case) if reply.is_refused):
            yield 0, (reply.name, _outline(reply.line))
            yield 1, (reply.name, reply.step - 1 in case.refused, reply.step)
        classes = [(spot.key, self._class(spot)) for spot in spots]
        yield from ((1, pair) for pair in combinations(classes, 2) if len(spots) <= _MOST_SPOTS)
        yield from ((2, three) for three in zip(classes, classes[1:], classes[2:], strict=False))
        yield 2, tuple(classes[:_MOST_SPOTS])
        numbers = [number for spot in spots for number in _numbers(spot)]
        yield 0, (outcome, len(case.run.lines), len(case.run.arguments))
        yield 0, (outcome, frozenset((number > 0, number < 0) for number in numbers))
        if len(numbers) <= 4:
            yield 1, (outcome, tuple(sorted(set(numbers)).index(number) for number in numbers))
        for name, data in case.run.files.items():
            rows = [_outline(row[:6]) for row in data[:5000].decode("latin-1").split("\n")]
            yield from ((0, ("name", _outline(name), outcome)), (0, ("end", rows[-1])))
            yield from ((1, pair) for pair in pairwise(["start", *rows]))

    def _of_spot(self, spot: Spot, outcome: Hashable) -> Iterator[Mark]:
        text = spot.text
        if spot.field.options:
            yield from ((0, text.lower()), (1, (text.lower(), outcome)), (1, _outline(text)))
        elif spot.field.numbers:
            # A modest number that is turned down shows that earlier replies count.
            said = said_at(spot.case, spot.reply.step, self._literals)
            yield 0, (self._class(spot), frozenset(line.template for line in said))
            for place, number in enumerate(_numbers(spot)):
                if number in self._notable(spot.field):
                    yield from ((0, number), (1, (number, place)), (2, (number, outcome)))
                size = number if number in (0, 1) else len(str(int(number)))
                yield 0, (outcome, place, number < 0, size, bool(number % 1), number in (0, 1))
        else:
            yield from self._of_text(text, outcome)

    def _of_text(self, text: str, outcome: Hashable) -> Iterator[Mark]:
        shape, plain = shape_of(text), text.lower()
        yield 0, (outcome, len(text))
        yield from ((0, (c, text.startswith(c))) for c in self._characters if c in text)
        yield from ((0, (outcome, pair)) for pair in pairwise(f"^{shape}$"))
        yield from ((0, ("twice", kind_of(a))) for a, b in pairwise(text) if a == b)
        yield 0, any(a != b and a.lower() == b.lower() for a, b in pairwise(text))
        for word in (word for word in self._literals.sought[:12] if word.lower() in plain):
            for match in re.finditer(re.escape(word), text, re.IGNORECASE):
                around = shape[: match.start()][-1:], shape[match.end() :][:1]
                yield from ((0, (word, around)), (0, (word, _outline(match[0]))))
            yield 0, (word, plain.count(word.lower()), len(text) < 3 * len(word))
        if len(text) <= 8:
            yield from ((1, (outcome, at, pair)) for at, pair in enumerate(pairwise(f"{shape}$")))
            yield from ((1, (outcome, len(text), _outline(text))), (2, (outcome, shape)))
            yield 2, (outcome, tuple(map(plain.index, plain)))

    def _class(self, spot: Spot) -> Hashable:
        """Where the value lies among the solution's own."""
        if len(numbers := _numbers(spot)) == 1:
            value = numbers[0]
            return bisect_left(self._constants, value), value in self._constants, not value
        return spot.text.lower() if spot.field.options else None


def some_of(cases: Sequence[Case], room: float) -> list[Case]:
    """Marks favour short runs, and some faults need a long one."""
    chosen = []
    for case in Random(0).sample(cases, len(cases)):
        if room >= cost(case):
            room -= cost(case)
            chosen.append(case)
    return chosen


def _numbers(spot: Spot) -> list[float]:
    return [*map(value_of, spot.field.items(spot.text))] if spot.field.numbers else []


def shape_of(text: str) -> str:
    """`AA09` for `CS05`."""
    return "".join("0" if character == "0" else kind_of(character) for character in text)


def _outline(text: str) -> str:
    return "".join(kind for kind, _ in groupby(shape_of(text)))


def in_turn(lists: Iterable[Iterable[T]]) -> Iterator[T]:
    return (item for row in zip_longest(*lists) for item in row if item is not None)
