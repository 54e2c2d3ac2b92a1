"""Hypothesis tests, made repeatable. Each example meets a fresh load of the program."""

from collections.abc import Callable
from contextlib import ExitStack
from functools import wraps
from typing import Any, Self

import hypothesis
import pytest
from hypothesis import HealthCheck, Phase, Verbosity, core
from hypothesis.errors import HypothesisException
from msgspec import structs

from graders.checks import search
from graders.checks.pytests import cards
from graders.checks.pytests.channel import Channel, Mark
from graders.checks.verdicts import Failed

_SHRINK_TRIES = 400


class Properties:
    def __init__(self, channel: Channel, shrinks: bool) -> None:
        self._channel, self._stack = channel, ExitStack()
        self._tries = _SHRINK_TRIES if shrinks else 0
        self._start: Mark | None = None
        self._failed: Failed | None = None
        self._tries_left = 0

    def __enter__(self) -> Self:
        self._stack.enter_context(search.isolated())
        # Hypothesis picks another profile where it sees that it runs in CI.
        profile = hypothesis.settings.get_current_profile_name()
        self._stack.callback(hypothesis.settings.load_profile, profile)
        hypothesis.settings.load_profile("default")
        self._stack.callback(setattr, core, "global_force_seed", core.global_force_seed)
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    def prepare(self, item: pytest.Item, seed: int) -> None:
        vars(core).update(global_force_seed=seed)
        self._start, self._failed, self._tries_left = None, None, self._tries
        test: Any = getattr(item, "function", None)
        owner: Any = getattr(item, "cls", None)
        if isinstance(getattr(owner, "settings", None), hypothesis.settings):
            owner.settings = _repeatable(owner.settings)
        elif hypothesis.is_hypothesis_test(test):
            own = test._hypothesis_internal_use_settings
            test._hypothesis_internal_use_settings = _repeatable(own)
            if not hasattr(test.hypothesis.inner_test, "is_isolated"):
                test.hypothesis.inner_test = self._isolated(test.hypothesis.inner_test)

    def _isolated(self, test: Callable[..., Any]) -> Callable[..., Any]:
        channel = self._channel

        @wraps(test)
        def example(*arguments: Any, **keywords: Any) -> Any:
            self._start = self._start or channel.mark()
            try:
                return test(*arguments, **keywords)
            except HypothesisException:
                raise
            except (Exception, pytest.fail.Exception) as error:
                # With a cause, a report could show another check's larger input in its place.
                self._failed = Failed(structs.replace(cards.finding(error, channel), cause=""))
                raise
            finally:
                self._end_example()

        vars(example)["is_isolated"] = True
        return example

    def _end_example(self) -> None:
        """Shrinking stops after a number of tries. A time would not repeat."""
        channel = self._channel
        channel.verdict_so_far = self._failed
        self._tries_left -= bool(self._failed)
        if self._failed and self._tries_left < 0:
            channel.halt(self._failed)
        if self._start and not channel.verdict:
            channel.journals.append(channel.journal)
            channel.restart(self._start)


def _repeatable(own: hypothesis.settings) -> hypothesis.settings:
    return hypothesis.settings(
        own,
        phases=[phase for phase in own.phases if phase not in (Phase.reuse, Phase.explain)],
        database=None,
        deadline=None,
        report_multiple_bugs=False,
        suppress_health_check=list(HealthCheck),
        verbosity=Verbosity.quiet,
    )
