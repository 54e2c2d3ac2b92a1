"""Loads an exercise's checks.py, and runs the check that a spec names in it."""

import sys
import traceback
from functools import cache
from pathlib import Path
from types import ModuleType

from graders.checks.trial import Trial
from graders.errors import InputError


def run(trial: Trial) -> None:
    module = load(trial.exercise.spec_folder, trial.exercise.digest)
    getattr(module, trial.check.python or "")(trial)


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
