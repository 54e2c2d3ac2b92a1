"""Runs a check that an exercise has written in Python."""

import traceback
from typing import Any

from graders.checks import importing
from graders.checks.custom.handles import NotAnObject
from graders.checks.custom.session import RunAgain
from graders.checks.custom.trial import Trial
from graders.checks.verdicts import Failed
from graders.errors import InputError
from graders.results import say

_SURVEYED_CASES = 3


def run(trial: Trial) -> None:
    """A check is a plain function, a Hypothesis test or a Hypothesis state machine."""
    folder = trial.exercise.spec_folder
    check = importing.find(trial.exercise, trial.check.python or "")
    try:
        if isinstance(check, type) or hasattr(check, "hypothesis"):
            _run_property(check, trial)
        else:
            check(trial)
    except RunAgain:
        trial.running.failures.clear()
        run(trial)
    except NotAnObject as error:
        trial.expect(error.args[0], {"opaque": "<object>"})
    except AssertionError as error:
        frame = traceback.extract_tb(error.__traceback__)[-1]
        if not frame.filename.startswith(str(folder)):
            raise
        trial.fail(say("call.assertion", claim=str(error) or frame.line or ""))


def _run_property(check: Any, trial: Trial) -> None:
    from graders.checks import search

    # A survey needs only a few cases more than the examples, or a machine's first fault.
    trial.running.goes_on &= not isinstance(check, type)
    count = min(trial.check.cases, _SURVEYED_CASES) if trial.running.goes_on else trial.check.cases
    try:
        search.run_test(check, trial, count, trial.seed)
    except InputError:
        raise
    except search.Unsatisfiable:
        # In a kit, cases without frozen answers are rejected. The examples have passed.
        if not trial.exercise.is_kit:
            raise
    except (Exception, search.EnoughShrinking):
        # Whatever Hypothesis makes of a program that is not repeatable, a failure was seen.
        if findings := trial.running.failures:
            raise Failed(min(reversed(findings), key=lambda f: len("".join(f.calls)))) from None
        raise
