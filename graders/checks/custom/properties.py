"""A check in Python that is tried on examples, and then on cases drawn from domains."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice

from msgspec import Struct

from graders.checks.verdicts import EnoughShrinking
from graders.oracle import NotFrozen
from graders.running.program import OutOfPatience
from graders.values import Value, notation
from graders.values import domains as d
from graders.values.generating import Generator
from graders.values.shrinking import simpler, size

Arguments = tuple[Value, ...]
_DRAWS_PER_CASE = 20


class Property(Struct, frozen=True):
    check: Callable[..., None]
    domain: d.Record | None = None
    examples: Sequence[Arguments] = ((),)

    def cases(self, count: int, seed: int) -> list[Arguments]:
        """The examples, and then `count` others from the smallest up."""
        return [*self.examples, *sorted(islice(self._drawn(count, seed), count), key=size)]

    def shrink(self, case: Arguments, fails: Callable[[Arguments], bool]) -> None:
        """Try ever simpler cases. The search goes on from where its last cut worked."""
        tried, start = {repr(case)}, 0

        def is_better(other: Arguments) -> bool:
            is_new = repr(other) not in tried
            tried.add(repr(other))
            return is_new and self._holds(other) and size(other) < size(case) and fails(other)

        with suppress(EnoughShrinking, OutOfPatience, NotFrozen, StopIteration):
            while True:
                later = islice(enumerate(simpler(case)), start // 2, None)
                others = chain(later, islice(enumerate(simpler(case)), start // 2))
                start, case = next(pair for pair in others if is_better(pair[1]))

    def _holds(self, case: Value) -> bool:
        return bool(self.domain and self.domain.holds(case, self.domain))

    def _drawn(self, count: int, seed: int) -> Iterator[Arguments]:
        generator, seen = Generator(seed), {*map(repr, self.examples)}
        for _ in range(count * _DRAWS_PER_CASE if self.domain else 0):
            assert self.domain
            generator.start_case()
            if self._holds(case := generator.draw(self.domain)) and repr(case) not in seen:
                seen.add(repr(case))
                yield case


def for_all(
    *domains: str, examples: Sequence[Arguments] = ()
) -> Callable[[Callable[..., None]], Property]:
    """Try a check on each example, and then on arguments of these domains."""
    domain = d.Record(kind="tuple", fields=tuple(map(notation.read, domains))) if domains else None
    return lambda check: Property(check, domain, examples)
