"""Hypothesis, set up so that what it generates depends on the seed and on nothing else."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

import hypothesis
from hypothesis import HealthCheck, Phase, Verbosity
from hypothesis.configuration import set_hypothesis_home_dir, storage_directory
from hypothesis.errors import Unsatisfiable as Unsatisfiable
from hypothesis.internal.conjecture import providers
from hypothesis.strategies import SearchStrategy

from graders.checks.verdicts import EnoughShrinking

T = TypeVar("T")
_MACHINE_STEPS = 20
_NO_CONSTANTS = providers.Constants()  # type: ignore[attr-defined]


@contextmanager
def isolated() -> Iterator[None]:
    """Hypothesis mines constants from whatever modules are loaded, and writes in the cwd."""
    mine, home = providers._get_local_constants, storage_directory(intent_to_write=False).path
    providers._get_local_constants = lambda: _NO_CONSTANTS
    providers.CONSTANTS_CACHE.cache.clear()
    set_hypothesis_home_dir(os.devnull)
    try:
        yield
    finally:
        providers._get_local_constants = mine
        providers.CONSTANTS_CACHE.cache.clear()
        set_hypothesis_home_dir(home)


def settings(count: int) -> hypothesis.settings:
    return hypothesis.settings(
        hypothesis.settings.get_profile("default"),
        max_examples=count,
        stateful_step_count=_MACHINE_STEPS,
        phases=[Phase.explicit, Phase.generate, Phase.shrink],
        database=None,
        deadline=None,
        derandomize=False,
        report_multiple_bugs=False,
        suppress_health_check=list(HealthCheck),
        verbosity=Verbosity.quiet,
    )


def generate(strategy: SearchStrategy[T], count: int, seed: int) -> list[T]:
    cases: list[T] = []
    _run(strategy, cases.append, count, seed)
    return cases


def shrink(
    strategy: SearchStrategy[T], count: int, seed: int, fails: Callable[[T], bool], tries: int
) -> list[T]:
    """Failing cases met on the way to a minimal one, given that `generate` gave one."""
    failing: list[T] = []
    verdicts: dict[str, bool] = {}

    def test(case: T) -> None:
        nonlocal tries
        if (key := repr(case)) not in verdicts:
            tries -= bool(failing)
            if tries < 0:
                raise EnoughShrinking
            verdicts[key] = fails(case)
        if verdicts[key]:
            failing.append(case)
            raise _Found

    with suppress(_Found, EnoughShrinking):
        _run(strategy, test, count, seed)
    return failing


def run_test(test: Any, argument: object, count: int, seed: int) -> None:
    """Run a `@given` function or a state machine class, either of which takes `argument`."""
    with isolated():
        if isinstance(test, type):
            from hypothesis.stateful import run_state_machine_as_test

            machine: Any = hypothesis.seed(seed)(lambda: test(argument))
            run_state_machine_as_test(machine, settings=settings(count))
        else:
            # The decorator refuses a test that has settings already.
            test._hypothesis_internal_use_settings = settings(count)
            hypothesis.seed(seed)(test)(argument)


class _Found(Exception):
    pass


def _run(strategy: SearchStrategy[T], test: Callable[[T], None], count: int, seed: int) -> None:
    @hypothesis.seed(seed)
    @settings(count)
    @hypothesis.given(strategy)
    def property_holds(case: Any) -> None:
        test(case)

    with isolated():
        property_holds()
