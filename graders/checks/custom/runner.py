"""Tries a check in Python: a function, a `for_all`, or a Hypothesis test or state machine."""

import copy
import traceback
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from graders.checks import spec_code
from graders.checks.aliases import Aliases, Outcome, passes_with_aliases
from graders.checks.context import Context
from graders.checks.custom.handles import NotAnObject
from graders.checks.custom.properties import Arguments, Property
from graders.checks.custom.session import RunAgain
from graders.checks.custom.trial import Attempt, Trial
from graders.checks.shrinker import counterexample
from graders.checks.verdicts import EnoughShrinking, Failed, Fault, Faults, Verdict
from graders.course.checks import Check
from graders.errors import InputError
from graders.oracle import NotFrozen
from graders.results import Finding, say
from graders.running.program import OutOfPatience
from graders.values import Atom

_SURVEYED_CASES, _SURVEYED_FAULTS = 3, 40


def faults(context: Context[Check], passed: Sequence[bool]) -> Faults:
    """Such a check cannot be paused at a fault, so it runs to its end before any is yielded."""
    trial, attempt = context.schedule.shared(Trial), Attempt(context)
    with trial.during(attempt):
        if context.wants_all:
            with suppress(Verdict, NotFrozen, OutOfPatience):
                _run(trial, attempt, passed)
        else:
            try:
                _run(trial, attempt, passed)
            except Failed:
                again = partial(_with_aliases, trial, passed)
                if not passes_with_aliases(context, attempt.missing, again):
                    raise
    for behaviour in attempt.observed if context.wants_all else ():
        yield None if behaviour is False else Fault(behaviour, _unexplained)


def find(context: Context[Check]) -> Property:
    check = spec_code.find(context.exercise, context.check.code)
    return check if isinstance(check, Property) else Property(check)


def cases(context: Context[Check]) -> list[Arguments]:
    return find(context).cases(context.check.cases, context.seed)


def call(check: Callable[..., None], case: Arguments, trial: Trial) -> None:
    try:
        if isinstance(check, type) or hasattr(check, "hypothesis"):
            _run_hypothesis(check, trial)
        else:
            check(trial, *copy.deepcopy(case))
    except NotAnObject as error:
        trial.expect(error.args[0], Atom("<object>"))
    except AssertionError as error:
        frame = traceback.extract_tb(error.__traceback__)[-1]
        if not frame.filename.startswith(str(trial.exercise.spec_folder)):
            raise
        trial.fail(say("call.assertion", claim=str(error) or frame.line or ""))


def _with_aliases(trial: Trial, passed: Sequence[bool], aliases: Aliases) -> Outcome:
    attempt = Attempt(trial.attempt.context, aliases)
    with trial.during(attempt), suppress(Failed):
        _run(trial, attempt, passed)
        return True, None
    return False, attempt.missing


def _unexplained() -> Finding:
    return Finding(summary=say("call.differs"))


def _run(trial: Trial, attempt: Attempt, passed: Sequence[bool]) -> None:
    check = find(attempt.context)

    try:
        for index, case in enumerate(cases(attempt.context)):
            if index < len(passed) and passed[index]:
                continue
            if attempt.context.wants_all and len(attempt.observed) > _SURVEYED_FAULTS:
                return
            # Examples are small already, and a survey only needs the first other fault.
            is_example = index < len(check.examples)
            attempt.goes_on &= is_example
            try:
                call(check.check, case, trial)
            except Failed:
                if is_example or not attempt.may_shrink:
                    raise
                raise _shrunk(check, case, trial) from None
    except RunAgain:
        attempt.failures.clear()
        _run(trial, attempt, passed)


def _shrunk(check: Property, case: Arguments, trial: Trial) -> Failed:
    """Hypothesis cannot start from a given case, so it must first break a law by itself."""
    failures: dict[str, Failed] = {}

    def fails(other: Arguments) -> bool:
        try:
            call(check.check, other, trial)
        except Failed as failure:
            failures[repr(other)] = failure
        except Verdict:
            return False
        return repr(other) in failures

    domain, seed = check.domain if check.is_law else None, trial.attempt.context.seed
    if domain and (smallest := counterexample(domain, fails, seed)):
        return failures[repr(smallest)]
    check.shrink(case, fails)
    return _shortest(trial.attempt)


def _run_hypothesis(check: Any, trial: Trial) -> None:
    from graders.checks import search

    # A survey needs only a few cases more than the examples, or a machine's first fault.
    attempt = trial.attempt
    context = attempt.context
    attempt.goes_on &= not isinstance(check, type)
    count = min(context.check.cases, _SURVEYED_CASES) if attempt.goes_on else context.check.cases
    try:
        search.run_test(check, trial, count, context.seed)
    except InputError:
        raise
    except search.Unsatisfiable:
        # In a kit, cases without frozen answers are rejected. The examples have passed.
        if not context.oracle.is_frozen:
            raise
    except (Exception, EnoughShrinking):
        # Whatever Hypothesis makes of a program that is not repeatable, a failure was seen.
        if attempt.failures:
            raise _shortest(attempt) from None
        raise


def _shortest(attempt: Attempt) -> Failed:
    return Failed(min(reversed(attempt.failures), key=lambda f: len("".join(f.calls))))
