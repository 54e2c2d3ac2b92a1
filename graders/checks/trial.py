"""One submission's grading: runs each check once, and is what a checks.py function receives."""

import zlib
from collections.abc import Callable, Sequence
from functools import cached_property
from contextlib import AbstractContextManager, suppress
from typing import TYPE_CHECKING, Any, NoReturn, TypeVar, cast

from msgspec import structs

from graders.checks import dialogues, evidence, failures
from graders.checks.comparison import Comparison, question
from graders.checks.dialogues import Game
from graders.checks.reference import Reference
from graders.checks.values import ValueReader
from graders.checks.handles import Handle, Twin
from graders.checks.session import Session
from graders.checks.verdicts import Failed, Undecided, Verdict
from graders.course import transcript
from graders.course.model import Check, Exercise, translations
from graders.errors import GraderError
from graders.results import CheckResult, Finding, Phrase
from graders.running.dialogue import Dialogue, Draw, Prompt
from graders.running.program import OutOfPatience, Program

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

T = TypeVar("T")
_SHRINK_STEPS = 150
_SHRINK_RUNS = 40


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
        self.session: Session | None = None
        self.shrinking: list[Finding | None] = []
        """From the running check's first failure on: each failure, and None for each new try."""
        self.remarks: dict[str, Finding] = {}
        self._learnt: dict[object, object] = {}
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

    def play(self, inputs: Sequence[object], watch: Sequence[str] = ()) -> Dialogue:
        """Run the program, typing these inputs. `watch` names functions whose calls to note."""
        return self.student.play([*map(str, inputs)], watch)

    def converse(
        self, answer: Callable[[Prompt], str | None], draw: Callable[[Draw], float] | None = None
    ) -> Dialogue:
        """Run the program, answering each prompt (None stops) and forcing each random draw."""
        return self.student.converse(answer, draw)

    def counterexamples(
        self, cases: "SearchStrategy[T]", examples: Sequence[T], fails: Callable[[T], bool]
    ) -> list[T]:
        """Cases that fail, the most shrunk last. The examples go first, and are not shrunk."""
        if failing := next(([case] for case in examples if fails(case)), []):
            return failing
        from graders.checks import search

        count, seed = self.check.cases, self.seed
        generated = self.reference.remember(
            self.next_key(), lambda: search.generate(cases, count, seed)
        )
        failing = next(([case] for case in generated if fails(case)), [])
        # Each try at a shorter hang would cost a whole time limit.
        if failing and not self.student.has_hung:
            with suppress(OutOfPatience):
                failing += search.shrink(cases, count, seed, fails, _SHRINK_RUNS)
        return failing

    def once(self, learn: "Callable[[Trial], T]") -> T:
        """`learn(trial)`, worked out once for all the checks. A verdict is remembered too."""
        if learn not in self._learnt:
            try:
                self._learnt[learn] = learn(self)
            except Verdict as verdict:
                self._learnt[learn] = verdict
        if isinstance(learnt := self._learnt[learn], Verdict):
            raise learnt
        return cast(T, learnt)

    def remark(self, text: Phrase) -> None:
        """Something to tell the student even though the check passes."""
        self.remarks[self.check.id] = Finding(summary=text)

    def defines(self, name: str) -> bool:
        """Whether the program has a function, class or variable of this name."""
        return not self.student.resolve(name).error

    def load(self, seed: int = 0) -> Any:
        """The student's program, loaded afresh. Its attributes are its functions and classes."""
        if self.shrinking and (len(self.shrinking) > _SHRINK_STEPS or self.student.has_hung):
            from graders.checks.search import EnoughShrinking

            raise EnoughShrinking
        if self.shrinking:
            self.shrinking.append(None)
        self.session = Session(self.student, self._failed, seed)
        return Handle(self.session, None, "")

    def load_both(self) -> Any:
        """The student's program and the reference: whatever is done to it is done to both."""
        reference = Session(self.reference.program, self.reference.failed, 0)
        return Twin(self.load(), Handle(reference, None, ""), self._session)

    def expect(self, got: object, wanted: object, why: Phrase | None = None) -> None:
        """Fail unless the value that was just obtained from the program is the one wanted."""
        self._session.expect(got, wanted, why)

    def fail(
        self, why: Phrase, run: Dialogue | None = None, *, pictures: tuple[str, str] | None = None
    ) -> NoReturn:
        """Fail the check, showing the run or else the calls so far, and two SVG texts if given."""
        raise self._failed(structs.replace(self._finding(why, run), pictures=pictures))

    def undecided(self, why: Phrase, run: Dialogue | None = None) -> NoReturn:
        """Leave the check to a person."""
        raise Undecided(structs.replace(self._finding(why, run), cause=f"undecided:{why.key}"))

    def _finding(self, why: Phrase, run: Dialogue | None) -> Finding:
        if run is None:
            return Finding(summary=why, calls=self.session.script() if self.session else [])
        crash = failures.of_dialogue(run, self.student) if run.is_broken else None
        return structs.replace(
            crash or Finding(summary=why),
            summary=why,
            notes=[crash.summary, *crash.notes] if crash else [],
            dialogue=evidence.exchanges(None, run.outputs, run.inputs, 0),
            inputs=run.inputs,
        )

    def raises(self, error: str) -> AbstractContextManager[None]:
        """The last call in this `with` block must raise the exception of this name."""
        return self._session.raises(error)

    @property
    def _session(self) -> Session:
        if not self.session:
            raise GraderError("call trial.load() first")
        return self.session

    def _failed(self, finding: Finding) -> Exception:
        self.shrinking.append(finding)
        return Failed(finding)

    def result(self, check_id: str) -> CheckResult:
        """Another check's result. It runs on demand, so `--only` changes no verdict."""
        if check_id not in self._results:
            if self._checks[check_id] in self._running:
                raise GraderError(f"{check_id} depends on itself")
            self._running.append(self._checks[check_id])
            outer = self.session, self.shrinking
            self.session, self.shrinking = None, []
            try:
                self._results[check_id] = self._run_check(self)
            finally:
                self.session, self.shrinking = outer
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
