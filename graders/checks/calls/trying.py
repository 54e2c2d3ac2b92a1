"""Tries a program on a function's cases."""

from collections.abc import Iterator, Sequence
from itertools import islice

import msgspec
from msgspec import Struct

from graders.checks.calls import asking, consulting, scripts
from graders.checks.calls.judging import Difference, Judge
from graders.checks.calls.screening import Case, Suite
from graders.course.calls import Function
from graders.running import steps as counted
from graders.running.events import Result
from graders.running.program import Program
from graders.values import wire


class Miss(Struct, frozen=True):
    case: Case
    got: Result
    difference: Difference
    earlier: Sequence[Case] = ()


class Trier:
    def __init__(self, student: Program, suite: Suite, function: Function) -> None:
        self._student, self.suite = student, suite
        self.misprints = consulting.misprints(
            student,
            lambda: ((wire.decode(case.call), case.expected.printed) for case in suite.cases),
            function.wording == "exact",
        )

    def attempt(
        self,
        cases: Sequence[Case],
        steps: int | None = None,
        budget: int | None = None,
        go_on: bool = False,
        after: bool = False,
    ) -> list[Result]:
        """Changes to the arguments are told where they are judged, or with `after`."""
        return asking.sweep(
            self._student,
            self.suite.name,
            [case.call for case in cases],
            [steps or counted.allowance(case.expected.steps) for case in cases],
            go_on=("exception",) if go_on or any(case.expected.error for case in cases) else (),
            fields=self.suite.fields,
            budget=budget,
            after=after or bool(self.suite.judge.after),
        )

    def compare(self, cases: Sequence[Case], results: Sequence[Result]) -> list[Miss]:
        judge = self.suite.judge
        return [
            Miss(case, got, difference, cases[:index])
            for index, (case, got) in enumerate(zip(cases, results, strict=False))
            if not _is_plainly_right(case.expected, got, judge)
            and (difference := judge.difference(case.expected, got, self.misprints, case.call))
        ]

    def script_misses(self) -> Iterator[tuple[scripts.Script, list[Result], Difference]]:
        """Each example that is a script and goes wrong, up to its first wrong line."""
        examples, rules = self.suite.examples, self.suite.judge.rules
        sources = [[line.source for line in script] for script in examples]
        outcomes = (
            asking.perform(self._student, sources, fields=self.suite.fields) if examples else []
        )
        for script, results in zip(examples, outcomes, strict=True):
            for index, how in islice(
                scripts.differences(script, results, rules, self.misprints), 1
            ):
                yield script[: index + 1], results, how


def _is_plainly_right(expected: Result, got: Result, judge: Judge) -> bool:
    """Most outcomes are. Lists, tuples and scalars that are equal as they cross need no decoding."""
    return (
        expected.value == got.value
        and not (expected.error or got.error or judge.after or judge.prints)
        and (not isinstance(got.value, list | dict) or _is_series(got.value))
    )


def _is_series(value: object) -> bool:
    return b"{" not in msgspec.json.encode(value).replace(b'{"tuple":', b"")
