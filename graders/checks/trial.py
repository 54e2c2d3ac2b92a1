"""One submission's grading: runs each check once, and is what a checks.py function receives."""

import zlib
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from graders.checks import dialogues
from graders.checks.comparison import Comparison, question
from graders.checks.dialogues import Game
from graders.checks.reference import Reference
from graders.checks.values import ValueReader
from graders.course import transcript
from graders.course.model import Check, Exercise, translations
from graders.errors import GraderError
from graders.results import CheckResult, Phrase
from graders.running.program import Program

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy


class Trial:
    def __init__(
        self,
        exercise: Exercise,
        student: Program,
        reference: Reference,
        seed: int,
        run_check: Callable[["Trial"], CheckResult],
    ) -> None:
        self.exercise, self.student, self.reference = exercise, student, reference
        self.reader = ValueReader(exercise.spec)
        self.agreeing: list[Comparison] = []
        self.wrong_calls: dict[str, set[str]] = {}
        self._seed = seed
        self._run_check = run_check
        self._checks = {check.id: check for check in exercise.spec.checks}
        self._results: dict[str, CheckResult] = {}
        self._running: list[Check] = []
        self._keys_taken: dict[str, int] = {}

    @property
    def options(self) -> dict[str, str]:
        """The exercise's options, as the course has set them."""
        return self.exercise.options

    @property
    def language(self) -> str:
        """`python` or `java`."""
        return self.student.submission.language

    def say(self, key: str, /, **values: str | float | Phrase) -> Phrase:
        """A message from the exercise's messages.yaml."""
        if key not in self.exercise.messages:
            raise GraderError(f"messages.yaml has no `{key}`")
        return Phrase(key, values, translations(self.exercise.messages[key]))

    def games(self, games: "SearchStrategy[Game]", examples: Sequence[Game] = ()) -> None:
        """Play the examples, then generated games, beside the reference."""
        dialogues.check_games(self, games, examples)

    def result(self, check_id: str) -> CheckResult:
        """Another check's result. It runs on demand, so `--only` changes no verdict."""
        if check_id not in self._results:
            if self._checks[check_id] in self._running:
                raise GraderError(f"{check_id} depends on itself")
            self._running.append(self._checks[check_id])
            try:
                self._results[check_id] = self._run_check(self)
            finally:
                self._running.pop()
        return self._results[check_id]

    @property
    def check(self) -> Check:
        return self._running[-1]

    @property
    def seed(self) -> int:
        return zlib.crc32(f"{self._seed}:{self.check.id}".encode())

    @cached_property
    def questions(self) -> set[str]:
        texts = (recorded.text for recorded in self.exercise.transcripts.values())
        return {question(output) for text in texts for output in transcript.split(text)[0][:-1]}

    def next_key(self) -> str:
        """Names the next thing that the running check asks the reference to remember."""
        taken = self._keys_taken[self.check.id] = self._keys_taken.get(self.check.id, 0) + 1
        return f"{self.check.id}:{self._seed}:{taken}"

    def is_counted_elsewhere(self, value_name: str) -> bool:
        value = self.exercise.spec.values.get(value_name)
        for check_id in value.counted_in if value else ():
            if any(check.id == check_id for check in self._running):
                return False
            if check_id in self._checks and self.result(check_id).status == "failed":
                return True
        return False

    def gets_wrong(self, function: str, arguments: Sequence[object]) -> bool:
        """Whether a check of this function has shown that it is wrong on these arguments."""
        for check in self._checks.values():
            if check.function == function and check.points:
                self.result(check.id)
        return repr(tuple(arguments)) in self.wrong_calls.get(function, ())
