"""Lets the grader decide every random draw, beneath whichever function asks for it."""

import random
import sys
from bisect import insort
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

_MAX_LISTED = 200
_MAX_TOLD = 2000
_MAX_SIZE = 2**53
_Random: Any = random.Random
_NAMES = ("getrandbits", "randrange", "randint", "choice", "choices", "sample", "shuffle")
_ORIGINAL = {name: getattr(_Random, name) for name in (*_NAMES, "random", "uniform", "_randbelow")}
_SYSTEM = {name: getattr(random.SystemRandom, name) for name in _ORIGINAL}
_is_decided = False


class Decider:
    """Its public methods, and `_randbelow`, stand in for those of `random.Random`."""

    def __init__(self) -> None:
        self._offered: Sequence[Any] | None = None

    def pick(self, size: int, outcomes: Sequence[Any]) -> int:
        raise NotImplementedError

    def fraction(self, low: float, high: float) -> float:
        raise NotImplementedError

    def _randbelow(self, _: object, size: int) -> int:
        outcomes, self._offered = self._offered, None
        return self.pick(size, range(size) if outcomes is None else outcomes)

    def random(self, _: object) -> float:
        return self.fraction(0, 1)

    def uniform(self, _: object, a: float, b: float) -> float:
        return a + (b - a) * self.fraction(min(a, b), max(a, b))

    def getrandbits(self, source: object, count: int) -> int:
        """Only a few bits are a draw: seeds and tokens are made of many."""
        if 0 < count < 8:
            return self._randbelow(source, 2**count)
        return int(_ORIGINAL["getrandbits"](source, count))

    def randrange(self, source: object, start: Any, stop: Any = None, step: Any = 1) -> Any:
        with suppress(Exception):
            self._offered = range(start) if stop is None else range(start, stop, step)
        return self._original("randrange", source, start, stop, step)

    def choice(self, source: object, seq: Any) -> Any:
        self._offered = seq
        return self._original("choice", source, seq)

    def _original(self, name: str, *args: Any, **options: Any) -> Any:
        try:
            return _ORIGINAL[name](*args, **options)
        finally:
            self._offered = None


class Asked(Decider):
    """The grader is asked at each draw."""

    def __init__(self, ask: Callable[..., Any]) -> None:
        super().__init__()
        self._ask = ask

    def pick(self, size: int, outcomes: Sequence[Any]) -> int:
        return int(self._ask(**_describe(size, outcomes))) % size

    def fraction(self, low: float, high: float) -> float:
        return float(self._ask(size=0, **_bounds(low, high)))

    def sample(self, source: object, population: Any, k: int, **options: Any) -> Any:
        self._offered = population
        return self._original("sample", source, population, k, **options)

    def shuffle(self, _: object, x: list[Any]) -> None:
        """One draw, of the item that goes first; the others follow in their natural order."""
        with suppress(TypeError):
            x.sort()
        if x:
            first = self.pick(len(x), x)
            x[:] = x[first:] + x[:first]


class Given(Decider):
    """Each draw is the next of the run's fractions, so that all ways of drawing agree."""

    def __init__(self, fractions: list[float], tell: Callable[..., None]) -> None:
        super().__init__()
        self._tell = tell
        self.restart(fractions)

    def restart(self, fractions: list[float]) -> None:
        self._fractions, self._count, self._state = fractions, 0, 2024

    def pick(self, size: int, outcomes: Sequence[Any]) -> int:
        fraction = self._next()
        if self._count <= _MAX_TOLD:
            self._tell(fraction=fraction, **_describe(size, outcomes))
        if size > _MAX_SIZE:
            return int(fraction * _MAX_SIZE) * size // _MAX_SIZE
        return min(int(fraction * size), size - 1)

    def fraction(self, low: float, high: float) -> float:
        fraction = self._next()
        if self._count <= _MAX_TOLD:
            self._tell(size=0, fraction=fraction, **_bounds(low, high))
        return fraction

    def choices(self, source: object, population: Any, weights: Any = None, **options: Any) -> Any:
        if weights is None and options.get("cum_weights") is None and len(population):
            return [self.choice(source, population) for _ in range(options.get("k", 1))]
        return self._original("choices", source, population, weights, **options)

    def sample(self, source: object, population: Any, k: int, **options: Any) -> Any:
        """Each among the items left, in their order, as if it were chosen and then removed."""
        if options or not isinstance(population, Sequence) or not 0 <= k <= len(population):
            return self._original("sample", source, population, k, **options)
        size = len(population)
        if k * k > size or size <= _MAX_LISTED:
            left = list(population)
            return [left.pop(self.pick(len(left), left)) for _ in range(k)]
        taken: list[int] = []
        chosen = []
        for count in range(k):
            index = self.pick(size - count, population)
            for earlier in taken:
                index += earlier <= index
            insort(taken, index)
            chosen.append(population[index])
        return chosen

    def shuffle(self, source: object, x: Any) -> None:
        for index, item in enumerate(self.sample(source, list(x), len(x))):
            x[index] = item

    def _next(self) -> float:
        self._count += 1
        if self._count <= len(self._fractions):
            return float(self._fractions[self._count - 1])
        # The generator of java.util.Random, so that every language goes on with the same series.
        self._state = (self._state * 0x5DEECE66D + 11) % 2**48
        return self._state / 2**48


def decide(decider: Decider | None) -> None:
    """With None, chance is left to the fixed seed."""
    global _is_decided
    if not (decider or _is_decided):
        return
    _is_decided = decider is not None
    for name, original in _ORIGINAL.items():
        own = _as_method(getattr(decider, name)) if hasattr(decider, name) else None
        setattr(_Random, name, own or original)
        setattr(random.SystemRandom, name, own or _SYSTEM[name])
        setattr(random, name, getattr(vars(random)["_inst"], name))
    if secrets := sys.modules.get("secrets"):
        system = random.SystemRandom()
        vars(secrets).update(choice=system.choice, randbits=system.getrandbits)


def _as_method(function: Callable[..., Any]) -> Callable[..., Any]:
    return lambda *args, **options: function(*args, **options)


def _describe(size: int, outcomes: Sequence[Any]) -> dict[str, object]:
    told: dict[str, object] = {"size": min(size, _MAX_SIZE)}
    if isinstance(outcomes, range):
        told |= _bounds(*sorted((outcomes[0], outcomes[-1])))
    elif size <= _MAX_LISTED and all(type(outcome) in (int, float) for outcome in outcomes):
        told |= _bounds(min(outcomes), max(outcomes))
    if size <= _MAX_LISTED and all(type(outcome) is int for outcome in outcomes):
        told["outcomes"] = list(outcomes)
    return told


def _bounds(low: float, high: float) -> dict[str, object]:
    return {"low": float(low), "high": float(high)} if -1e300 < low <= high < 1e300 else {}
