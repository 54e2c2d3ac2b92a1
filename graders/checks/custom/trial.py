"""What a check written in Python receives. docs/spec-reference.md lists the public methods."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import TYPE_CHECKING, Any, NoReturn, TypeVar, cast

from msgspec import structs

from graders.checks.aliases import Aliases
from graders.checks.context import Context
from graders.checks.custom import dialogues
from graders.checks.custom.handles import LENIENT, Handle, Twin, divert
from graders.checks.custom.samples import Sample
from graders.checks.custom.session import Session
from graders.checks.verdicts import EnoughShrinking, Failed, Undecided, Verdict
from graders.checks.witnesses import Witnesses
from graders.course.checks import Check
from graders.course.model import translations
from graders.errors import GraderError
from graders.results import CheckResult, Finding, Phrase, as_phrase
from graders.running.dialogue import Dialogue, Draw, Prompt, Run
from graders.running.events import Failure
from graders.running.program import Program

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

    from graders.checks.schedule import Schedule

T = TypeVar("T")
_SHRINK_REQUESTS = 2000
# The report leads with an earlier failure, and `grade replay` still shrinks this one in full.
_LATER_SHRINK_REQUESTS = 300
_REQUESTS_PER_LOAD = 5


class Attempt:
    """The state of a check in Python while it runs."""

    def __init__(self, context: Context[Check], aliases: Aliases | None = None) -> None:
        self.context, self.aliases = context, aliases or {}
        self.goes_on = context.wants_all
        """Whether a wrong value is noted and passed over."""
        self.session: Session | None = None
        self.observed: list[object] = []
        self.failures: list[Finding] = []
        self.missing: Failure | None = None
        self.requests_since_failure = 0

    @property
    def may_shrink(self) -> bool:
        return self.context.may_shrink and not self.aliases


class Trial:
    """There is one for each program, so what `once` has learnt may keep hold of it."""

    def __init__(self, schedule: "Schedule") -> None:
        self._schedule = schedule
        self.exercise = schedule.student.exercise
        self._attempts: list[Attempt] = []
        self._learnt: dict[object, object] = {}

    @contextmanager
    def during(self, attempt: Attempt) -> Iterator[None]:
        self._attempts.append(attempt)
        try:
            yield
        finally:
            self._attempts.pop()

    @property
    def student(self) -> Program:
        return self._schedule.student

    @property
    def check(self) -> Check:
        return self.attempt.context.check

    def result(self, check_id: str) -> CheckResult:
        """How another check went."""
        return self._schedule.result(check_id)

    def observe(self, behaviour: object) -> None:
        """Note how the program is wrong, in terms that any program wrong in that way shares."""
        self.attempt.observed.append(behaviour)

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

    def play(
        self, inputs: Sequence[object], watch: Sequence[str] = (), draws: Sequence[float] = ()
    ) -> Dialogue:
        """Run the program, typing these inputs. `watch` names functions whose calls to note.

        `draws` decide its chance, each as a fraction of 1.
        """
        return self.student.run(
            Run(tuple(map(str, inputs)), draws=tuple(draws) or None), watch=watch
        )

    def converse(
        self, answer: Callable[[Prompt], str | None], draw: Callable[[Draw], float] | None = None
    ) -> Dialogue:
        """Run the program, answering each prompt (None stops) and forcing each random draw."""
        if draw is None:
            return self.student.converse(answer)
        return dialogues.forced(self.student, answer, draw)

    def accept(self, run: Dialogue) -> None:
        """Note a run that is right, so that a failure can point at the lines that it alone runs."""
        self._schedule.shared(Witnesses).runs.append(dialogues.again(run))

    def counterexamples(
        self,
        cases: "SearchStrategy[Any] | str",
        examples: Sequence[T],
        fails: Callable[[T], bool],
        build: Callable[[Any], T] = lambda case: case,
    ) -> list[T]:
        """Cases that fail, the most shrunk last. The examples go first, and are not shrunk.

        The others are what `build` makes of the values of a strategy, or of a domain.
        """
        context = self.attempt.context
        key = context.next_key()
        if failing := next(([case] for case in examples if fails(case)), []):
            return failing
        sample = Sample(cases, build, context)
        # What `build` makes of a domain may depend on the program, and is quick to draw again.
        is_kept = not isinstance(cases, str)
        generated = context.oracle.remember(key, None, sample.cases) if is_kept else sample.cases()
        for index, case in enumerate(generated):
            if fails(case):
                return [case, *(sample.smaller(index, fails) if context.may_shrink else ())]
        return []

    def once(self, learn: "Callable[[Trial], T]") -> T:
        """`learn(trial)`, worked out once for all the checks. A verdict is remembered too."""
        if learn not in self._learnt:
            try:
                self._learnt[learn] = learn(self)
            except Verdict as verdict:
                found = verdict.finding
                cause = found.cause or f"once:{found.summary.key}"
                verdict.finding = structs.replace(
                    found, cause=cause, kind=found.kind or "beforehand"
                )
                self._learnt[learn] = verdict
        if isinstance(learnt := self._learnt[learn], Verdict):
            raise learnt
        return cast(T, learnt)

    def defines(self, name: str) -> bool:
        """Whether the program has a function, class or variable of this name."""
        return not self.student.lacks(name)

    def load(self) -> Any:
        """The student's program, loaded afresh. Its attributes are its functions and classes."""
        running = self.attempt
        if running.failures:
            asked = running.session.requests if running.session else 0
            running.requests_since_failure += _REQUESTS_PER_LOAD + asked
        allowed = _LATER_SHRINK_REQUESTS if self._schedule.has_failed else _SHRINK_REQUESTS
        if running.requests_since_failure > (allowed if running.may_shrink else 0):
            raise EnoughShrinking
        running.session = self._open()
        return Handle(running.session, None, "")

    def load_both(self) -> Any:
        """The student's program and the reference: whatever is done to it is done to both."""
        oracle = self._schedule.oracle

        def failed(finding: Finding) -> Exception:
            return oracle.broken(finding, "; ".join(finding.calls[-3:]))

        reference = Session(oracle.trail.program, failed, channel=oracle.trail)
        return Twin(self.load(), Handle(reference, None, ""), self._session)

    def expect(self, got: object, wanted: object, why: Phrase | str | None = None) -> None:
        """Fail unless the value that was just obtained from the program is the one wanted."""
        self._session.expect(got, wanted, why, LENIENT)

    def raises(self, error: str) -> AbstractContextManager[None]:
        """A call in this `with` block must raise the exception of this name."""
        return self._session.raises(error)

    def intercept(self, owner: Any, method: str, action: Callable[[], Any]) -> tuple[Any, Any]:
        """Run `action` while a class's method of one argument only notes what it is given.

        Returns the action's result and the list of those arguments, or two Nones if the
        program cannot do without the method. Load the program again to have the method back.
        """
        given = divert(owner, method)
        try:
            return action(), given
        except Failed:
            self.attempt.failures.pop()
            return None, None

    def fail(
        self,
        why: Phrase | str,
        run: Dialogue | None = None,
        *,
        pictures: tuple[str, str] | None = None,
        at: str = "",
        cause: str = "",
    ) -> NoReturn:
        """Fail the check, showing the run or else the calls so far, and two SVG texts if given.

        `at` is the line of the run's output that is wrong. Failures with one `cause` are told once.
        """
        why = as_phrase(why)
        if run is None:
            self.observe(why.values)
        finding = self._finding(why, run, at)
        cause = finding.cause or cause
        raise self._failed(structs.replace(finding, pictures=pictures, cause=cause))

    def undecided(self, why: Phrase | str, run: Dialogue | None = None) -> NoReturn:
        """Leave the check to a person."""
        why = as_phrase(why)
        raise Undecided(structs.replace(self._finding(why, run), cause=f"undecided:{why.key}"))

    def remark(self, text: Phrase | str) -> None:
        """Something to tell the student even though the check passes."""
        self.attempt.context.remark = Finding(summary=as_phrase(text))

    @property
    def attempt(self) -> Attempt:
        return self._attempts[-1]

    @property
    def _session(self) -> Session:
        if not self.attempt.session:
            raise GraderError("call trial.load() first")
        return self.attempt.session

    def _open(self) -> Session:
        observe = self.observe if self.attempt.goes_on else None
        return Session(self.student, self._failed, observe, aliases=self.attempt.aliases)

    def _finding(self, why: Phrase, run: Dialogue | None, at: str = "") -> Finding:
        if run is None:
            session = self.attempt.session
            return Finding(summary=why, calls=session.script.lines() if session else [])
        return dialogues.finding(self.student, why, run, at)

    def _failed(self, finding: Finding) -> Exception:
        calls = len(self.attempt.session.script.calls) if self.attempt.session else 0
        error = finding.error.partition(":")[0]
        self.observe(
            (finding.summary.key, error, calls if error else 0, finding.expected, finding.got)
        )
        self.attempt.failures.append(finding)
        if session := self.attempt.session:
            self.attempt.missing = session.missing or self.attempt.missing
        return Failed(finding)
