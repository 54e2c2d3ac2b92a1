"""Random texts. Those of one case share their letters and words."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from random import Random

from graders.values import Value
from graders.values import domains as d

_WORDS = 4


class RandomTexts:
    def __init__(self, random: Random, constants: list[str], words: list[str]) -> None:
        """`constants` are the solution's texts, and `words` those of the examples."""
        self._random, self._constants, self._words = random, constants, words
        self._letters: dict[str, str] = {}
        self._vocabulary: list[str] = []
        self._quotes = random.choice((0.4, 1))

    def word(self, domain: d.Text, fresh: Callable[[d.Text], str]) -> str:
        """Names only matter where they meet again, so a dense case has a few, the examples' first."""
        known = [word for word in self._vocabulary if domain.holds(word, domain)]
        if len(known) >= _WORDS or self._random.random() < len(known) / (_WORDS + 2):
            return self._random.choice(known)
        shown = [word for word in self._words if domain.holds(word, domain) and word not in known]
        is_shown = shown and self._random.random() < self._quotes
        self._vocabulary.append(self._random.choice(shown) if is_shown else fresh(domain))
        return self._vocabulary[-1]

    def text(self, domain: d.Text, size: int, drawn: Sequence[Value]) -> str:
        """It may be made from one of the values already `drawn` in this case."""
        random = self._random
        if domain.alphabet not in self._letters:
            kinds = _by_kind(domain.alphabet).values()
            few = "".join(
                random.choice(kind) for kind in kinds for _ in range(random.randint(1, 3))
            )
            few += "".join(
                c for c in few.swapcase() if c in domain.alphabet and random.random() < 0.5
            )
            self._letters[domain.alphabet] = few if random.random() < 0.6 else domain.alphabet
        letters = self._letters[domain.alphabet]
        if domain.like and size:
            return self._shaped(_by_kind(letters), domain.allowed, size)
        text = "".join(random.choices(letters, k=size))
        roll, at = random.random(), random.randint(0, size)
        if roll < 0.15 and self._constants:
            return text[:at] + random.choice(self._constants) + text[at + 1 :]
        if roll < 0.3:
            mirrored = text[: (size + 1) // 2] + text[: size // 2][::-1]
            return (
                mirrored if roll < 0.25 else mirrored[:at] + text[at : at + 1] + mirrored[at + 1 :]
            )
        earlier = [value for value in drawn if isinstance(value, str) and len(value) > 1]
        if roll < 0.5 and earlier:
            other = random.choice(earlier)
            start = random.randrange(len(other))
            shuffled = "".join(random.sample(other, len(other)))
            return random.choice((shuffled, other[start : start + at + 1], text[:at] + other))
        return text

    def _shaped(self, letters: dict[str, str], allowed: set[tuple[str, str]], size: int) -> str:
        text, kind = "", ""
        while len(text) < size or ((kind, "") not in allowed and len(text) < size + 10):
            following = sorted(b for a, b in allowed if a == kind and b in letters)
            if not following:
                break
            weights = [3 if other == "a" else 1 for other in following]
            kind = self._random.choices(following, weights)[0]
            text += self._random.choice(letters[kind])
        return text


@lru_cache(maxsize=256)
def _by_kind(letters: str) -> dict[str, str]:
    kinds: dict[str, str] = {}
    for letter in letters:
        kinds[d.kind_of(letter)] = kinds.get(d.kind_of(letter), "") + letter
    return kinds
