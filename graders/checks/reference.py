"""The reference solution's answers, remembered for as long as the exercise is being graded."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from graders import submission
from graders.checks import failures
from graders.checks.comparison import Script
from graders.course.model import Exercise
from graders.errors import InputError
from graders.results import Finding
from graders.running.events import Result
from graders.running.program import Program
from graders.submission import Submission

T = TypeVar("T")


class Reference:
    def __init__(self, exercise: Exercise, source: Submission | None = None) -> None:
        # The course's own code, which is trusted as much as its checks.py.
        self.program = Program(source or submission.reference(exercise), exercise, "none")
        self._remembered: dict[str, Any] = {}

    def close(self) -> None:
        self.program.close()

    def remember(self, key: str, compute: Callable[[], T]) -> T:
        if key not in self._remembered:
            self._remembered[key] = compute()
        value: T = self._remembered[key]
        return value

    def script(self, inputs: Sequence[str]) -> Script:
        run = self.program.play(inputs)
        if run.is_broken:
            raise self.broken(failures.of_dialogue(run, self.program), f"typing {list(inputs)}")
        return Script(run.outputs, run.inputs, run.has_exited)

    def sweep(self, function: str, cases: Sequence[Sequence[object]]) -> list[Result]:
        results = self.program.sweep(function, cases)
        if results and (failure := results[-1].error):
            call = f"calling {function} with {list(cases[len(results) - 1])}"
            raise self.broken(failures.of_failure(failure, self.program), call)
        return results

    def failed(self, finding: Finding) -> InputError:
        return self.broken(finding, "running " + "; ".join(finding.calls[-3:]))

    def broken(self, finding: Finding, doing: str) -> InputError:
        place = finding.places[-1] if finding.places else None
        return InputError(
            "invalid-reference",
            file=f"{place.file}:{place.line}" if place else self.program.submission.entry,
            doing=doing,
            problem=finding.error or finding.summary,
        )
