"""What sets one run's input apart from another's. The runs kept have as many traits as can be."""

import re
from bisect import bisect_left
from collections.abc import Hashable, Iterable, Iterator
from decimal import Decimal
from itertools import combinations, groupby, pairwise, zip_longest
from typing import TypeVar

from graders.authoring.console.spots import Prober, Spot
from graders.checks.dialogue.cases import Case
from graders.checks.dialogue.lines import lines_of, words_of
from graders.course.forms import Choice, Like, Numbers, Series, kind_of, value_of

T = TypeVar("T")
RANKS = 3
"""A trait's rank is 0 for a single value, 1 for a shape or a pair, and 2 for a whole run."""
_FEW_VALUES = 32
_MAX_SPOTS = 8


class Traits:
    def __init__(self, prober: Prober) -> None:
        self._prober, self._literals = prober, prober.stage.literals
        self._constants = sorted({Decimal(number) for number in self._literals.numbers})
        self._notable: dict[Hashable, list[Decimal]] = {}
        self.words = self._literals.sought[:12]
        listed = "".join(word for word in self.words if len(word) <= 12 and word.isalpha())
        self.characters = [*dict.fromkeys("azAZ09" + listed.lower() + listed.upper())][:30]

    def outcome(self, case: Case) -> Hashable:
        """The solution's own words at the end of the run, or the small count that it shows."""
        part = [part for part in case.parts() if not part.file][-1]
        lines = lines_of(part, case, self._literals)
        words = frozenset(word for line in lines for word in words_of(line.template))
        count = part.text.strip() if part.text.strip() in ("0", "1", "2") else ""
        return bool(case.refused), case.status, words, count

    def notable_numbers(self, field: Numbers) -> list[Decimal]:
        low, high, step = key = field.low, field.high, field.step
        if key not in self._notable:
            found = [low, high, *map(Decimal, (0, 1, -1, 9, 10, 99, 100)), low + step, high - step]
            found += [c + by * step for by in (0, 1, -1) for c in self._constants]
            for constant in (c for c in self._constants if c > 2):
                found += [(low // constant + times) * constant for times in range(1, 6)]
            if not field.places and high - low <= _FEW_VALUES:
                found += map(Decimal, range(int(low), int(high)))
            fitting = (n for n in dict.fromkeys(found) if low <= n <= high and not n % step)
            self._notable[key] = [*fitting][:40]
        return self._notable[key]

    def of(self, case: Case) -> list[set[Hashable]]:
        """By rank."""
        ranks: list[set[Hashable]] = [set() for _ in range(RANKS)]
        outcome = self.outcome(case)
        spots = [spot for spot in self._prober.spots([case]) if _may_vary(spot)]
        for spot in spots:
            for rank, trait in self._of_spot(spot, outcome):
                ranks[rank].add((spot.key, trait))
        for step in case.refused:
            line = case.run.lines[step - 1] if step else " ".join(case.run.arguments)
            ranks[0].add((case.questions[step - 1 : step][:1] == [], _outline(line)))
            ranks[1].add((*case.questions[step - 1 : step], step - 1 in case.refused, step))
        replies = {part.step: part for part in case.parts() if not part.file}
        for spot in (spot for spot in spots if isinstance(spot.field, Numbers)):
            # A modest number that is turned down shows that earlier answers count.
            said = lines_of(replies[spot.step], case, self._literals)
            ranks[0].add((spot.key, self._class(spot), frozenset(line.template for line in said)))
        classes = [(spot.key, self._class(spot)) for spot in spots]
        ranks[1].update(combinations(classes, 2) if len(spots) <= _MAX_SPOTS else ())
        ranks[2].update(zip(classes, classes[1:], classes[2:], strict=False))
        ranks[2].add(tuple(classes[:_MAX_SPOTS]))
        numbers = [n for spot in spots for n in _numbers(spot)]
        ranks[0].add((outcome, len(case.run.lines), len(case.run.arguments)))
        ranks[0].add((outcome, frozenset(number.compare(0) for number in numbers)))
        if len(numbers) <= 4:
            order = tuple(sorted(set(numbers)).index(number) for number in numbers)
            ranks[1].add((outcome, order))
        for name, data in case.run.files.items():
            rows = [_outline(row[:6]) for row in data.decode("latin-1").split("\n")]
            ranks[0].update([("name", _outline(name), outcome), ("end", rows[-1])])
            ranks[1].update(pairwise(["start", *rows]))
        return ranks

    def _of_spot(self, spot: Spot, outcome: Hashable) -> Iterator[tuple[int, Hashable]]:
        text = spot.text
        if isinstance(spot.field, Choice):
            yield from ((0, text.lower()), (1, (text.lower(), outcome)), (1, _outline(text)))
        elif spot.numbers:
            for place, number in enumerate(_numbers(spot)):
                if number in self.notable_numbers(spot.numbers):
                    yield from ((0, number), (1, (number, place)), (2, (number, outcome)))
                size = number if number in (0, 1) else len(str(int(number)))
                yield 0, (outcome, place, number < 0, size, bool(number % 1), number in (0, 1))
        else:
            yield from self._of_text(text, outcome)

    def _of_text(self, text: str, outcome: Hashable) -> Iterator[tuple[int, Hashable]]:
        shape, plain = shape_of(text), text.lower()
        yield 0, (outcome, len(text))
        yield from ((0, (c, text.startswith(c))) for c in self.characters if c in text)
        yield from ((0, (outcome, pair)) for pair in pairwise(f"^{shape}$"))
        yield from ((0, ("twice", kind_of(a))) for a, b in pairwise(text) if a == b)
        yield 0, any(a != b and a.lower() == b.lower() for a, b in pairwise(text))
        for word in (word for word in self.words if word.lower() in plain):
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
        if isinstance(spot.field, Numbers):
            value = value_of(spot.text)
            return bisect_left(self._constants, value), value in self._constants, not value
        return spot.text.lower() if isinstance(spot.field, Choice) else None


def _may_vary(spot: Spot) -> bool:
    return not isinstance(spot.field, Choice) or len(spot.field.options) > 1


def _numbers(spot: Spot) -> list[Decimal]:
    if isinstance(spot.field, Choice | Like):
        return []
    items = spot.text.split(spot.field.separator) if isinstance(spot.field, Series) else [spot.text]
    return [*map(value_of, items)]


def shape_of(text: str) -> str:
    """`AA01` for `CS05`."""
    return "".join("0" if character == "0" else kind_of(character) for character in text)


def _outline(text: str) -> str:
    return "".join(kind for kind, _ in groupby(shape_of(text)))


def in_turn(lists: Iterable[Iterable[T]]) -> Iterator[T]:
    return (item for row in zip_longest(*lists) for item in row if item is not None)
