"""Which of the solution's exceptions are part of the exercise."""

import re
from collections.abc import Iterable, Sequence

from graders.checks import failures
from graders.checks.calls.requests import is_exception
from graders.course.calls import ANY_EXCEPTION
from graders.running.events import Failure
from graders.running.program import Program


class Exceptions:
    def __init__(self, solution: Program, listed: Sequence[str], shown: Iterable[Failure]) -> None:
        """`listed` are those of the spec's `raises`, and `shown` those that examples reach."""
        self._solution, self._listed = solution, listed
        self._sites = {*map(_site, shown)}

    def is_required(self, failure: Failure) -> bool:
        """Where an example reaches it, or else wherever it is raised if `raises` lists it."""
        if not is_exception(failure):
            return False
        if ANY_EXCEPTION in self._listed and is_deliberate(failure, self._solution):
            return True
        if any(kind == failure.kind for kind, _ in self._sites):
            return _site(failure) in self._sites
        return failure.kind in self._listed and (
            is_deliberate(failure, self._solution) or not self._is_ever_raised(failure.kind)
        )

    def _is_ever_raised(self, kind: str) -> bool:
        texts = map(self._solution.language.text, self._solution.submission.used_sources().values())
        return any(re.search(rf"\b(raise|new) +{kind}\b", text) for text in texts)


def is_deliberate(failure: Failure, solution: Program) -> bool:
    lines = failures.locate(failure.places[-1:], solution) if is_exception(failure) else []
    return any(re.search(r"\b(raise|throw|exit)\b", place.code) for place in lines)


def _site(failure: Failure) -> tuple[str, int]:
    return failure.kind, failure.places[-1].line if failure.places else 0
