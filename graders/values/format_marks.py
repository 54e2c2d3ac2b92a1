"""What sets one value of a field apart from another, so that a few inputs may differ in most ways."""

import re
from bisect import bisect_left
from collections.abc import Hashable, Iterator, Sequence
from functools import cache
from itertools import groupby, pairwise

from graders.values.domains import kind_of
from graders.values.format_variants import MOST_WORDS, notable_characters, notable_numbers
from graders.values.formats import Filling

Mark = tuple[int, Hashable]
"""Its rank is 0 for a single value, 1 for a shape or a pair, and 2 for a whole input."""


class Marker:
    def __init__(self, constants: Sequence[float], words: Sequence[str]) -> None:
        """Both are the solution's."""
        self._constants, self._words = sorted(constants), words[:MOST_WORDS]
        self._characters = notable_characters(words)
        self._notable = cache(lambda field: {*notable_numbers(field, constants)})

    def marks(self, filling: Filling, outcome: Hashable) -> Iterator[Mark]:
        """Some count anew with each `outcome` that the solution has for them."""
        text = filling.text
        if filling.field.options:
            yield from ((0, text.lower()), (1, (text.lower(), outcome)), (1, outline_of(text)))
        elif not filling.field.numbers:
            yield from self._of_text(text, outcome)
        for place, number in enumerate(filling.numbers):
            if number in self._notable(filling.field):
                yield from ((0, number), (1, (number, place)), (2, (number, outcome)))
            size = number if number in (0, 1) else len(str(int(number)))
            yield 0, (outcome, place, number < 0, size, bool(number % 1), number in (0, 1))

    def _of_text(self, text: str, outcome: Hashable) -> Iterator[Mark]:
        shape, plain = shape_of(text), text.lower()
        yield 0, (outcome, len(text))
        yield from ((0, (c, text.startswith(c))) for c in self._characters if c in text)
        yield from ((0, (outcome, pair)) for pair in pairwise(f"^{shape}$"))
        yield from ((0, ("twice", kind_of(a))) for a, b in pairwise(text) if a == b)
        yield 0, any(a != b and a.lower() == b.lower() for a, b in pairwise(text))
        for word in (word for word in self._words if word.lower() in plain):
            for match in re.finditer(re.escape(word), text, re.IGNORECASE):
                around = shape[: match.start()][-1:], shape[match.end() :][:1]
                yield from ((0, (word, around)), (0, (word, outline_of(match[0]))))
            yield 0, (word, plain.count(word.lower()), len(text) < 3 * len(word))
        if len(text) <= 8:
            yield from ((1, (outcome, at, pair)) for at, pair in enumerate(pairwise(f"{shape}$")))
            yield from ((1, (outcome, len(text), outline_of(text))), (2, (outcome, shape)))
            yield 2, (outcome, tuple(map(plain.index, plain)))

    def class_of(self, filling: Filling) -> Hashable:
        """Where the value lies among the solution's own."""
        if len(numbers := filling.numbers) == 1:
            value = numbers[0]
            return bisect_left(self._constants, value), value in self._constants, not value
        return filling.text.lower() if filling.field.options else None


def shape_of(text: str) -> str:
    """`AA09` for `CS05`."""
    return "".join("0" if character == "0" else kind_of(character) for character in text)


def outline_of(text: str) -> str:
    return "".join(kind for kind, _ in groupby(shape_of(text)))
