"""One submission's grading: runs each check once, and keeps what checks share."""

import hashlib
import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self, TypeVar

from graders.checks.custom.session import Session
from graders.checks.dialogue.comparison import Comparison, question
from graders.checks.dialogue.patterns import ValueReader
from graders.course import transcript
from graders.course.model import Check
from graders.errors import GraderError
from graders.oracle import Reference
from graders.results import CheckResult, Finding
from graders.running.program import OutOfPatience, Program

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

T = TypeVar("T")
_SHRINK_RUNS = 40


class Running:
    """The state of a check while it runs."""

    def __init__(self, check: Check, observations: list[str] | None) -> None:
        self.check, self.observations = check, observations
        self.goes_on = observations is not None
        """Whether a wrong value is noted and passed over."""
        self.session: Session | None = None
        self.remark: Finding | None = None
        self.failures: list[Finding] = []
        self.tries_since_failure = self.keys_taken = 0


class Proceedings:
    def __init__(
        self,
        student: Program,
        reference: Reference,
        run_check: Callable[[Any], CheckResult],
        shrinks: bool = True,
    ) -> None:
        self.exercise, self.student, self.reference = student.exercise, student, reference
        self.reader = ValueReader(self.exercise.spec)
        self.agreeing: list[Comparison] = []
        self.wrong_calls: dict[str, set[str]] = {}
        self._run_check, self._shrinks = run_check, shrinks
        self._checks = {check.id: check for check in self.exercise.spec.checks}
        self._results: dict[str, CheckResult] = {}
        self._stack: list[Running] = []

    def of(self, program: Program) -> Self:
        """The same grading, of a program whose evidence nobody will read."""
        return type(self)(program, self.reference, self._run_check, shrinks=False)

    def result(self, check_id: str) -> CheckResult:
        """Another check's result. It runs on demand, so `--only` changes no verdict."""
        if check_id not in self._results:
            if check_id not in self._checks:
                raise GraderError(f"no check is called {check_id}")
            if any(running.check.id == check_id for running in self._stack):
                raise GraderError(f"{check_id} depends on itself")
            self._results[check_id] = self._run(check_id, None)
        return self._results[check_id]

    def survey(self, check_id: str) -> list[str]:
        """Run a check on past its first fault, and list what the program does wrong in it."""
        observations: list[str] = []
        self._run(check_id, observations)
        return observations

    def observe(self, behaviour: object) -> None:
        """Note how the program is wrong, in terms that any program wrong in that way shares."""
        if self.observations is not None:
            digest = hashlib.sha256(repr(behaviour).encode(errors="replace")).hexdigest()[:12]
            self.observations.append(digest if behaviour is not False else "")

    def shrink(
        self, cases: "SearchStrategy[T]", fails: Callable[[T], bool], tries: int = _SHRINK_RUNS
    ) -> list[T]:
        from graders.checks import search

        with suppress(OutOfPatience):
            return search.shrink(cases, self.check.cases, self.seed, fails, tries)
        return []

    @property
    def running(self) -> Running:
        return self._stack[-1]

    @property
    def check(self) -> Check:
        return self.running.check

    @property
    def observations(self) -> list[str] | None:
        return self.running.observations

    @property
    def may_shrink(self) -> bool:
        # Each try at a shorter hang would cost a whole time limit.
        return self._shrinks and self.observations is None and not self.student.has_hung

    @property
    def seed(self) -> int:
        return zlib.crc32(f"{self.reference.stored.seed}:{self.check.id}".encode())

    @cached_property
    def questions(self) -> set[str]:
        texts = (recorded.text for recorded in self.exercise.transcripts.values())
        return {question(output) for text in texts for output in transcript.split(text)[0][:-1]}

    def next_key(self) -> str:
        """Names the next thing that the running check asks the reference to remember."""
        self.running.keys_taken += 1
        return f"{self.check.id}:{self.running.keys_taken}"

    def is_counted_elsewhere(self, value_name: str) -> bool:
        value = self.exercise.spec.values.get(value_name)
        for check_id in value.counted_in if value else ():
            if any(running.check.id == check_id for running in self._stack):
                return False
            if self._checks[check_id].counts and self.result(check_id).status == "failed":
                return True
        return False

    def gets_wrong(self, function: str, arguments: Sequence[object]) -> bool:
        """Whether a check of this function has shown that it is wrong on these arguments."""
        for check in self._checks.values():
            if check.function == function and check.points and check.counts:
                self.result(check.id)
        return repr(tuple(arguments)) in self.wrong_calls.get(function, ())

    def _run(self, check_id: str, observations: list[str] | None) -> CheckResult:
        self._stack.append(Running(self._checks[check_id], observations))
        try:
            return self._run_check(self)
        finally:
            self._stack.pop()
