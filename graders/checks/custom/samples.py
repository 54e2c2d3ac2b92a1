"""The cases that a spec's Python builds from a domain, or from a Hypothesis strategy."""

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from graders.checks.context import Context
from graders.checks.custom.properties import Arguments, Property, for_all
from graders.running.program import OutOfPatience

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

T = TypeVar("T")
# Each try plays a whole run.
_TRIES, _HYPOTHESIS_TRIES = 120, 40


class Sample(Generic[T]):
    def __init__(
        self, source: "SearchStrategy[Any] | str", build: Callable[[Any], T], context: Context[Any]
    ) -> None:
        self._source, self._build = source, build
        self._count, self._seed = context.check.cases, context.seed

    def cases(self) -> list[T]:
        if isinstance(self._source, str):
            return [self._build(*drawn) for drawn in self._drawn]
        from graders.checks import search

        return search.generate(self._source.map(self._build), self._count, self._seed)

    def smaller(self, index: int, fails: Callable[[T], bool]) -> list[T]:
        """Other cases that fail, as this one does. The smallest is last."""
        if isinstance(self._source, str):
            start = self._drawn[index]
            smallest = self._property.shrink(start, lambda one: fails(self._build(*one)), _TRIES)
            return [self._build(*smallest)]
        from graders.checks import search

        with suppress(OutOfPatience):
            built = self._source.map(self._build)
            return search.shrink(built, self._count, self._seed, fails, _HYPOTHESIS_TRIES)
        return []

    @cached_property
    def _property(self) -> Property:
        return for_all(str(self._source))(self._build)

    @cached_property
    def _drawn(self) -> list[Arguments]:
        return self._property.cases(self._count, self._seed)
