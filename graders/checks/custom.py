"""Loads an exercise's checks.py, and runs the check that a spec names in it."""

import sys
import traceback
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

from graders.checks.handles import NotAnObject
from graders.checks.session import RunAgain
from graders.checks.trial import Trial
from graders.checks.verdicts import Failed
from graders.errors import InputError
from graders.results import say


def run(trial: Trial) -> None:
    """A check is a plain function, a Hypothesis test or a Hypothesis state machine."""
    folder = trial.exercise.spec_folder
    check = getattr(load(folder, trial.exercise.digest), trial.check.python or "")
    try:
        if isinstance(check, type) or hasattr(check, "hypothesis"):
            _run_property(check, trial)
        else:
            check(trial)
    except RunAgain:
        trial.shrinking.clear()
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

    try:
        search.run_test(check, trial, trial.check.cases, trial.seed)
    except InputError:
        raise
    except (Exception, search.EnoughShrinking):
        # Whatever Hypothesis makes of a program that is not repeatable, a failure was seen.
        if findings := [finding for finding in trial.shrinking if finding]:
            raise Failed(min(reversed(findings), key=lambda f: len("".join(f.calls)))) from None
        raise


@cache
def load(folder: Path, digest: str) -> ModuleType:
    """As a module of a package of its own, so that it can import the files beside it."""
    import importlib

    package = sys.modules[f"_exercise_{digest}"] = ModuleType(f"_exercise_{digest}")
    package.__path__ = [str(folder)]
    try:
        return importlib.import_module(f"{package.__name__}.checks")
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        places = [(f.filename, f.lineno) for f in frames if f.filename.startswith(str(folder))]
        if isinstance(error, SyntaxError):
            places.append((error.filename or "", error.lineno))
        file, line = places[-1] if places else (str(folder / "checks.py"), 1)
        problem = f"{type(error).__name__}: {error}. Fix this file so that it can be imported."
        raise InputError("invalid-spec", file=file, line=line or 1, problem=problem) from None
