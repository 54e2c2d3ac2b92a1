"""Runs a check that an exercise has written in Python."""

import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from graders.checks import importing
from graders.checks.context import Context
from graders.checks.custom.handles import NotAnObject
from graders.checks.custom.renaming import is_paid_for, substitutes
from graders.checks.custom.session import RunAgain
from graders.checks.custom.trial import Attempt, Trial
from graders.checks.verdicts import Failed, Fault, Faults, Verdict
from graders.course.checks import PythonCheck
from graders.errors import InputError
from graders.oracle import NotFrozen
from graders.results import Finding, say
from graders.running.program import OutOfPatience
from graders.values import Atom

_SURVEYED_CASES = 3
_MAX_RENAMES = 3


def faults(context: Context[PythonCheck]) -> Faults:
    """Such a check cannot be paused at a fault, so it runs to its end before any is yielded."""
    trial, attempt = context.schedule.shared(Trial), Attempt(context)
    with trial.during(attempt):
        if context.wants_all:
            with suppress(Verdict, NotFrozen, OutOfPatience):
                _run(trial, attempt)
        else:
            try:
                _run(trial, attempt)
            except Failed:
                if not _passes_renamed(trial, attempt):
                    raise
    for behaviour in attempt.observed if context.wants_all else ():
        yield None if behaviour is False else Fault(behaviour, _unexplained)


def _passes_renamed(trial: Trial, failed: Attempt) -> bool:
    """Whether the check only fails for names that have already cost another check."""
    context, missing, renames = failed.context, failed.missing, failed.renames
    if not missing or missing.name in renames or len(renames) >= _MAX_RENAMES:
        return False
    if not (renames or is_paid_for(missing, context)):
        return False
    for name in substitutes(missing, context):
        attempt = Attempt(context, renames | {missing.name: name})
        with trial.during(attempt), suppress(Failed):
            _run(trial, attempt)
            return True
        if _passes_renamed(trial, attempt):
            return True
    return False


def _unexplained() -> Finding:
    return Finding(summary=say("call.differs"))


def _run(trial: Trial, attempt: Attempt) -> None:
    """A check is a plain function, a Hypothesis test or a Hypothesis state machine."""
    exercise = attempt.context.exercise
    check: Callable[[Trial], None] = importing.find(exercise, attempt.context.check.python)
    try:
        if isinstance(check, type) or hasattr(check, "hypothesis"):
            _run_property(check, trial, attempt)
        else:
            check(trial)
    except RunAgain:
        attempt.failures.clear()
        _run(trial, attempt)
    except NotAnObject as error:
        trial.expect(error.args[0], Atom("<object>"))
    except AssertionError as error:
        frame = traceback.extract_tb(error.__traceback__)[-1]
        if not frame.filename.startswith(str(exercise.spec_folder)):
            raise
        trial.fail(say("call.assertion", claim=str(error) or frame.line or ""))


def _run_property(check: Any, trial: Trial, attempt: Attempt) -> None:
    from graders.checks import search

    # A survey needs only a few cases more than the examples, or a machine's first fault.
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
    except (Exception, search.EnoughShrinking):
        # Whatever Hypothesis makes of a program that is not repeatable, a failure was seen.
        if findings := attempt.failures:
            raise Failed(min(reversed(findings), key=lambda f: len("".join(f.calls)))) from None
        raise
