"""The search for a smaller case that still fails."""

from collections.abc import Callable, Hashable, Iterable
from contextlib import suppress
from itertools import chain, islice
from typing import Any, TypeVar

from graders.checks.verdicts import EnoughShrinking
from graders.oracle import NotFrozen
from graders.running.program import OutOfPatience
from graders.values.domains import Domain

T = TypeVar("T")
C = TypeVar("C")
_LAW_CASES, _LAW_TRIES = 200, 300


def shrunk(
    failure: T,
    smaller: Callable[[T], Iterable[C]],
    first_failure: Callable[[list[C]], T | None],
    *,
    tries: int,
    batch: int = 1,
    key: Callable[[C], Hashable] = repr,
) -> T:
    """`smaller` gives candidates, the boldest first. They are tried `batch` at a time, each once.

    It stops after so many `tries`, and never after a time, which would not repeat.
    """
    seen: set[Hashable] = set()

    def is_new(candidate: C) -> bool:
        known = key(candidate) in seen
        seen.add(key(candidate))
        return not known

    with suppress(OutOfPatience, NotFrozen, EnoughShrinking):
        candidates, passed = filter(is_new, smaller(failure)), 0
        while tries > 0 and (group := [*islice(candidates, min(batch, tries))]):
            tries, passed = tries - len(group), passed + len(group)
            if (found := first_failure(group)) is None:
                continue
            # One at a time, the cuts that have just failed are left for last.
            failure, skipped = found, passed // 2 if batch == 1 else 0
            turned = chain(islice(smaller(found), skipped, None), islice(smaller(found), skipped))
            candidates, passed = filter(is_new, turned), skipped
    return failure


def counterexample(domain: Domain, fails: Callable[[Any], bool], seed: int) -> Any:
    """A value of the domain that fails, as Hypothesis finds and shrinks it. None if it finds none."""
    from graders.checks import search
    from graders.values.strategies import strategy

    with suppress(OutOfPatience, NotFrozen, search.Unsatisfiable):
        return next(
            reversed(search.shrink(strategy(domain), _LAW_CASES, seed, fails, _LAW_TRIES)), None
        )
    return None
