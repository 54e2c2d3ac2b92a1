"""Telling a slow function from a wrong one. A right program may be as slow as a naive recursion."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from graders.checks.calls.subject import CallMiss, is_large
from graders.oracle.frozen import Case
from graders.running.events import Result
from graders.values import Value, everything_in
from graders.values.smaller import size

if TYPE_CHECKING:
    from graders.checks.calls.function import FunctionSubject

SLOW_STEPS = 40_000
_SPARE_STEPS, _EXAMPLE_STEPS = 1_000_000, 30_000_000
_DEEP = 300
"""From a number or a length like this, a right recursion may well overflow."""
_OVERWHELMED = ("cpu", "memory", "RecursionError", "StackOverflowError")


def budget(cases: Sequence[Case]) -> int:
    """A program that is right but slow is not made to go through every generated case."""
    return _SPARE_STEPS + 10 * sum(case.expected.steps for case in cases)


class Pace:
    def __init__(self, subject: "FunctionSubject") -> None:
        self._subject = subject
        self.laborious: list[Case] = []
        """The cases that it gets right with much work."""
        self._is_probed = False

    def note(self, cases: Sequence[Case], results: Sequence[Result]) -> None:
        self.laborious += [
            case
            for case, got in zip(cases, results, strict=False)
            if (got.steps or 0) > SLOW_STEPS + 100 * case.expected.steps
            and not self._subject.judge.difference(case.input, case.expected, got)
        ]

    def left_over(self, indexes: list[int], with_examples: bool) -> list[CallMiss]:
        """Past its budget, it still meets every input that a person gave or allowed.

        It also meets the smallest input with each trait.
        """
        subject, calls = self._subject, self._subject.suite.calls
        examples = [at for at in indexes if calls[at].is_example and with_examples]
        answered = [at for at in indexes if calls[at].is_answered and not calls[at].is_example]
        allowed = [at for at in answered if calls[at].standing != "outside"]
        light = [at for at in indexes if calls[at].traits and not is_large(calls[at])]
        firsts = {calls[at].traits: at for at in reversed(light)}
        odd = sorted(firsts.values(), key=lambda at: (calls[at].expected.steps, at))
        spare = budget([calls[at] for at in odd]) // 4
        return [
            *subject.misses_at(examples, steps=_EXAMPLE_STEPS),
            *subject.misses_at(allowed, go_on=True),
            *subject.misses_at(odd, budget=spare, go_on=True),
        ]

    def excuses(self, case: Case, kind: str) -> bool:
        """Whether a failure of this kind only shows that the program is slow, or recurses deep."""
        subject = self._subject
        if kind == "steps":
            is_slow = not subject.schedule.is_hasty and self._is_large_for_it(case)
            return is_slow and not self._is_too_slow(case)
        may_be_spared = subject.function.ask and not case.is_example and "call" not in case.input
        return kind in _OVERWHELMED and may_be_spared and _magnitude(subject.call(case)) > _DEEP

    def _is_too_slow(self, case: Case) -> bool:
        """An example must be got through, however long that takes."""
        if not case.is_example or "call" in case.input:
            return case.is_example
        [got] = self._subject.attempt([case], _EXAMPLE_STEPS)
        return bool(self._subject.judge.difference(case.input, case.expected, got))

    def _is_large_for_it(self, case: Case) -> bool:
        """On an input far smaller than any that it is slow on, it is not slow: it never ends."""
        subject = self._subject
        if not (self.laborious or self._is_probed):
            self._is_probed, usual = True, subject.usual_calls
            self.note(usual, subject.attempt(usual, budget=budget(usual), go_on=True))
        if "call" in case.input:
            return bool(self.laborious)
        return any(
            2 * case.expected.steps >= other.expected.steps
            or 2 * _magnitude(subject.call(case)) >= _magnitude(subject.call(other))
            for other in self.laborious
        )


def _magnitude(value: Value) -> float:
    numbers = (abs(part) for part in everything_in(value) if isinstance(part, int | float))
    return max([size(value)[0], *numbers])
