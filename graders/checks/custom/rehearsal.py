"""Runs a check in Python on the solution, to record its plans."""

from collections.abc import Callable
from functools import partial
from typing import Any, NoReturn

from graders.checks.context import Context
from graders.checks.custom import runner
from graders.checks.custom.session import RunAgain, Session
from graders.checks.custom.trial import Attempt, Trial
from graders.checks.plans import Plan
from graders.course.checks import Check
from graders.results import CheckResult
from graders.running.events import Result
from graders.running.program import Program


class _Unplannable(BaseException):
    """The check looks at more than replies, or does more than pass."""


def rehearse(context: Context[Check]) -> list[Plan | None]:
    """One for each case."""
    check = runner.find(context)
    return [
        _plan(context, partial(runner.call, check.check, case)) for case in runner.cases(context)
    ]


def _plan(context: Context[Check], run: Callable[[Trial], None]) -> Plan | None:
    trial = _Rehearsal(context.schedule)
    tape = trial.tape = _Tape(context.oracle.solution)
    try:
        with trial.during(Attempt(Context(context.check, context.schedule))):
            run(trial)
    except (Exception, RunAgain, _Unplannable):
        # If that is a fault, it is told when the check itself runs.
        return None
    return Plan.of(tape.requests, tape.replies, tape.steps, tape.relies_on)


class _Tape:
    def __init__(self, program: Program) -> None:
        self.program, self.steps = program, 0
        self.requests: list[dict[str, object]] = []
        self.replies: list[object] = []
        self.relies_on: dict[str, None] = {}

    def load(self) -> Result:
        return self._note({"op": "load"}, [self.program.load()])[0]

    def request(self, request: dict[str, object]) -> list[Result]:
        return self._note(request, self.program.request(request))

    def _note(self, request: dict[str, object], results: list[Result]) -> list[Result]:
        self.requests.append(request | {"raises": True} if results[-1].error else request)
        self.replies += [{"raised": r.error.bases} if r.error else r.value for r in results]
        self.steps = max(self.steps, *(result.steps or 0 for result in results))
        return results


class _Rehearsal(Trial):
    tape: _Tape

    def _refuse(self, *_: Any, **__: Any) -> NoReturn:
        raise _Unplannable

    student = property(_refuse)
    once = remark = observe = accept = counterexamples = _refuse

    @property
    def language(self) -> str:
        return self.tape.program.submission.language

    def result(self, check_id: str) -> CheckResult:
        self.tape.relies_on[check_id] = None
        return CheckResult(id=check_id, title={}, status="passed", max_score=0)

    def _open(self) -> Session:
        return Session(self.tape.program, self._failed, channel=self.tape)
