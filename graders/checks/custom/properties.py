"""A check in Python that is tried on examples, and then on cases drawn from domains."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Any

from msgspec import Struct

from graders.checks.shrinker import shrunk
from graders.values import Value, notation
from graders.values import domains as d
from graders.values.generator import Generator
from graders.values.smaller import simpler, size

Arguments = tuple[Value, ...]
_DRAWS_PER_CASE, _SHRINK_TRIES = 20, 500


class Property(Struct, frozen=True):
    check: Callable[..., Any]
    domain: d.Record | None = None
    examples: Sequence[Arguments] = ((),)
    is_law: bool = False

    def cases(self, count: int, seed: int) -> list[Arguments]:
        """The examples, and then `count` others from the smallest up."""
        return [*self.examples, *sorted(islice(self._drawn(count, seed), count), key=size)]

    def shrink(
        self, case: Arguments, fails: Callable[[Arguments], bool], tries: int = _SHRINK_TRIES
    ) -> Arguments:
        def smaller(one: Arguments) -> Iterator[Arguments]:
            others = (other for other in simpler(one) if isinstance(other, tuple))
            return (other for other in others if self._holds(other) and size(other) < size(one))

        return shrunk(case, smaller, lambda cases: next(filter(fails, cases), None), tries=tries)

    def _holds(self, case: Value) -> bool:
        return bool(self.domain and self.domain.holds(case, self.domain))

    def _drawn(self, count: int, seed: int) -> Iterator[Arguments]:
        generator, seen = Generator(seed), {*map(repr, self.examples)}
        for _ in range(count * _DRAWS_PER_CASE if self.domain else 0):
            assert self.domain
            generator.start_case()
            case = generator.draw(self.domain)
            if isinstance(case, tuple) and self._holds(case) and repr(case) not in seen:
                seen.add(repr(case))
                yield case


Decorator = Callable[[Callable[..., Any]], Property]


def for_all(*domains: str, examples: Sequence[Arguments] = ()) -> Decorator:
    """Try a check on each example, and then on arguments of these domains."""
    return lambda check: Property(check, _together(domains), examples)


def law(*domains: str, examples: Sequence[Arguments] = ()) -> Decorator:
    """The same as a Hypothesis property, which only a program that breaks it has to wait for."""
    return lambda check: Property(check, _together(domains), examples, is_law=True)


def _together(domains: Sequence[str]) -> d.Record | None:
    return d.Record(kind="tuple", fields=tuple(map(notation.read, domains))) if domains else None
