"""The inputs of a sweep, from its named `domains`: all of them where they are few."""

import ast
import itertools
import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from graders.checks.context import Context
from graders.course.checks import SweepCheck
from graders.course.model import Domain
from graders.values import Value, wire

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

Case = list[wire.Wire]
MAX_SWEPT = 10_000


class Space:
    def __init__(self, context: Context[SweepCheck]) -> None:
        self._context, self._check = context, context.check
        self.domains = [context.exercise.spec.domains[name] for name in context.check.arguments]
        self.whole = _whole_domain(self.domains)

    def cases(self) -> list[Case]:
        from graders.checks import search

        examples = [tuple(map(ast.literal_eval, example)) for example in self._check.examples]
        # Hypothesis's cases come in any order, which a function with a memory gets wrong.
        generated = search.generate(self.strategy(), self._check.cases, self._context.seed)
        cases = [*(self.whole or _corners(self.domains)), *examples, *generated]
        return [wire.encode(list(case)) for case in cases if self.holds(case)]

    def holds(self, case: Sequence[Value]) -> bool:
        return not self._check.distinct or len(set(map(repr, case))) == len(case)

    def strategy(self) -> "SearchStrategy[tuple[Value, ...]]":
        from hypothesis import strategies as st

        def of(domain: Domain) -> "SearchStrategy[Any]":
            sizes: dict[str, Any] = {"min_size": domain.min, "max_size": domain.max}
            if domain.type == "list":
                return st.lists(
                    of(self._context.exercise.spec.domains[domain.items or ""]), **sizes
                )
            if domain.type == "text":
                return st.lists(st.sampled_from(domain.alphabet), **sizes).map("".join)
            return (
                st.booleans() if domain.type == "boolean" else st.integers(domain.min, domain.max)
            )

        return st.tuples(*map(of, self.domains))


def _choices(domain: Domain) -> Sequence[object] | None:
    if domain.type == "boolean":
        return (False, True)
    return range(domain.min, domain.max + 1) if domain.type == "integer" else None


def _whole_domain(domains: list[Domain]) -> list[tuple[Value, ...]] | None:
    sizes = [2 if d.type == "boolean" else d.max - d.min + 1 for d in domains]
    choices = [choice for domain in domains if (choice := _choices(domain)) is not None]
    if len(choices) < len(domains) or math.prod(sizes) > MAX_SWEPT:
        return None
    return list(itertools.product(*choices))


def _corners(domains: list[Domain]) -> list[tuple[Value, ...]]:
    """Boundaries must not be left to luck."""
    if any(domain.type != "integer" for domain in domains):
        return []
    edges = [
        sorted(n for n in {d.min, d.min + 1, -1, 0, 1, d.max - 1, d.max} if d.min <= n <= d.max)
        for d in domains
    ]
    return list(itertools.islice(itertools.product(*edges), MAX_SWEPT))
