"""The check of one test. A program that replies as the solution did passes it without pytest."""

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from msgspec import Struct

from graders.checks.context import Context
from graders.checks.plans import Plan, replies_alike
from graders.checks.pytests.sources import checks_of
from graders.checks.verdicts import Failed, Faults, Skipped, Undecided, Verdict
from graders.course.checks import PytestCheck
from graders.oracle import Oracle
from graders.results import Finding, say
from graders.running import steps as counted

if TYPE_CHECKING:
    from graders.checks.schedule import Schedule

_REQUESTS, _REQUESTS_MARGIN = 5000, 20
_HASTY_STEPS, _HASTY_REQUESTS = 2000, 100


class Recorded(Struct, frozen=True):
    """How one test went with the solution."""

    name: str
    key: tuple[str, int]
    plan: Plan
    requests: int
    mixes: bool
    uses: list[str]
    """The program's own names."""
    examples: list[list[str]]
    """What it does that can be written as an example, each a few statements."""


def recorded(oracle: Oracle) -> list[Recorded]:
    def record() -> list[Recorded]:
        from graders.checks.pytests.rehearsal import of_checks

        # A kit needs this too, though no right program asks for it.
        names_in_other_examples(oracle)
        return of_checks(oracle)

    return oracle.remember("tests", list[Recorded], record) if checks_of(oracle.exercise) else []


def names_in_other_examples(oracle: Oracle) -> list[str]:
    def find() -> list[str]:
        from graders.checks.calls.examples import examples_of

        steps = (step for example in examples_of(oracle.exercise) for step in example.steps)
        text = "\n".join(step.source for step in steps)
        return [name for name in oracle.exercise.spec.entries if f"{name}(" in text]

    return oracle.remember("tests:other-examples", list[str], find)


def faults(context: Context[PytestCheck]) -> Faults:
    results = context.schedule.shared(Results)
    for test in results.of(context.check):
        if verdict := results.verdicts.get(test.key):
            raise verdict
        for name in (name for name in test.uses if name in context.exercise.spec.entries):
            if breach := context.schedule.subject(name).breach():
                raise Failed(breach)
    if context.check.idle and not results.has_done_something(context.check):
        raise Skipped(Finding(summary=say("tests.idle"), cause="tests:idle"))
    yield None


class Results:
    """Of all the tests, on one program."""

    def __init__(self, schedule: "Schedule") -> None:
        self._schedule, self.tests = schedule, recorded(schedule.oracle)

    def of(self, check: PytestCheck) -> Iterator[Recorded]:
        return (test for test in self.tests if check.covers(test.name))

    def has_done_something(self, idle: PytestCheck) -> bool:
        """Whether it passes a test that takes some work: on the same names, if there is one."""
        names = {name for test in self.of(idle) for name in test.uses}
        checks = (check for check in checks_of(self._schedule.oracle.exercise) if not check.idle)
        others = [test for check in checks for test in self.of(check)]
        others = [test for test in others if names.intersection(test.uses)] or others
        return not others or any(test.key not in self.verdicts for test in others)

    @cached_property
    def verdicts(self) -> dict[tuple[str, int], Verdict]:
        """Of those that it does not pass."""
        schedule = self._schedule
        if schedule.student.language.name != "python":
            verdict = Undecided(Finding(summary=say("tests.python-only"), cause="tests:language"))
            return {test.key: verdict for test in self.tests}
        plans = dict(enumerate(test.plan for test in self.tests))
        alike = replies_alike(schedule.student, plans)
        others = {test.key: test for at, test in enumerate(self.tests) if at not in alike}
        return self._run(others) if others else {}

    def _run(self, tests: dict[tuple[str, int], Recorded]) -> dict[tuple[str, int], Verdict]:
        from graders.checks.pytests import runner
        from graders.checks.pytests.channel import Allowance

        schedule = self._schedule

        def allowance(key: runner.Key, _: str) -> Allowance | None:
            if not (test := tests.get(key)):
                return None
            steps, requests = test.plan.steps, _REQUESTS_MARGIN * test.requests
            if schedule.is_hasty:
                return Allowance(_HASTY_STEPS + 20 * steps, _HASTY_REQUESTS + requests, test.mixes)
            steps = max(counted.allowance(steps), counted.DEFAULT)
            return Allowance(steps, _REQUESTS + requests, test.mixes)

        wish = runner.Wish(
            allowance=allowance,
            seed=schedule.oracle.seed,
            shrinks=schedule.shrinks,
            stops_early=schedule.is_hasty,
        )
        try:
            outcomes = {one.key: one.verdict for one in runner.run(schedule.student, wish)}
        except runner.Unloadable as error:
            return dict.fromkeys(tests, error.verdict)
        unrun = Skipped(Finding(summary=say("tests.skipped")))
        return {key: verdict for key in tests if (verdict := outcomes.get(key, unrun))}
