"""Lets the grader decide every random draw, beneath whichever function asks for it."""

import random
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any

_MAX_LISTED = 200


def force(draw: Callable[[int, list[int]], Any]) -> None:
    offered: list[Any] = []

    def below(_: object, size: int) -> int:
        outcomes = offered.pop() if offered else range(size)
        listed = size <= _MAX_LISTED and all(type(outcome) is int for outcome in outcomes)
        return int(draw(min(size, 2**53), list(outcomes) if listed else [])) % size

    def offering(name: str, outcomes: Callable[..., Any]) -> Callable[..., Any]:
        """The original function, noting what the index that it draws will stand for."""
        original = getattr(random.Random, name)

        def method(self: random.Random, *args: Any, **kwargs: Any) -> Any:
            with suppress(Exception):
                offered[:] = [outcomes(*args, **kwargs)]
            try:
                return original(self, *args, **kwargs)
            finally:
                offered.clear()

        return method

    def span(start: int, stop: int | None = None, step: int = 1) -> range:
        return range(start) if stop is None else range(start, stop, step)

    def shuffle(self: object, items: list[Any]) -> None:
        """One draw, of the item that goes first; the others follow in their natural order."""
        with suppress(TypeError):
            items.sort()
        if items:
            offered[:] = [items]
            first = below(self, len(items))
            items[:] = items[first:] + items[:first]

    def getrandbits(self: random.Random, count: int) -> int:
        """Only a few bits are a draw: seeds and tokens are made of many."""
        return below(self, 2**count) if 0 < count < 8 else unforced_bits(self, count)

    unforced_bits = random.Random.getrandbits
    methods = {
        "getrandbits": getrandbits,
        "randrange": offering("randrange", span),
        "randint": offering("randint", lambda a, b: range(a, b + 1)),
        "choice": offering("choice", lambda seq: seq),
        "sample": offering("sample", lambda population, k: population),
        "shuffle": shuffle,
        "random": lambda _: float(draw(0, [])),
        "_randbelow": below,
    }
    for name, method in methods.items():
        setattr(random.Random, name, method)
        setattr(random.SystemRandom, name, method)
        setattr(random, name, getattr(vars(random)["_inst"], name))
    if secrets := sys.modules.get("secrets"):
        vars(secrets)["choice"] = random.choice
