"""Imports an exercise's own Python files."""

import importlib
import sys
import traceback
from types import ModuleType
from typing import Any

from graders.course.model import Exercise, split_target
from graders.errors import InputError
from graders.results import say


def find(exercise: Exercise, target: str) -> Any:
    """Modules go in a package of their own, so that they can import the files beside them."""
    folder, (module, name) = exercise.spec_folder, split_target(target)
    package = f"_exercise_{exercise.digest}_{abs(hash(folder))}"
    sys.modules.setdefault(package, ModuleType(package)).__path__ = [str(folder)]
    try:
        return getattr(importlib.import_module(f"{package}.{module}"), name)
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        places = [(f.filename, f.lineno) for f in frames if f.filename.startswith(str(folder))]
        if isinstance(error, SyntaxError):
            places.append((error.filename or "", error.lineno))
        file, line = places[-1] if places else (str(folder / f"{module}.py"), 1)
        problem = say("spec.not-importable", error=f"{type(error).__name__}: {error}")
        raise InputError("invalid-spec", file=file, line=line or 1, problem=problem) from None
