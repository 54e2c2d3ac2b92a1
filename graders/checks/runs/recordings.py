"""Cases that a spec lists, as transcripts or as what to type, and one program's outcomes on them."""

from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from msgspec import Struct, structs

from graders.checks import failures
from graders.checks.dialogue.cases import Case
from graders.checks.dialogue.declared import DeclaredValues, Patterns, question
from graders.checks.dialogue.follower import Outcome, follow, is_identical
from graders.checks.dialogue.literals import literals_of
from graders.checks.dialogue.player import Alignment, Played, Player
from graders.checks.witnesses import Witnesses
from graders.course import transcript
from graders.course.transcript import Transcript
from graders.oracle import NotFrozen, Oracle
from graders.oracle.trail import key_of
from graders.results import END_OF_INPUT
from graders.running.dialogue import Run
from graders.tokens import tokens

if TYPE_CHECKING:
    from graders.checks.runs.undeclared import Undeclared
    from graders.checks.schedule import Schedule


class _Answered(Struct, frozen=True):
    """What the solution does with a game, as kits store it."""

    outputs: list[str]
    inputs: list[str]
    ends: bool


def case_of_transcript(recorded: Transcript) -> Case:
    shown = transcript.parse(recorded.text)
    files = {name: text.encode() for name, text in recorded.files.items()}
    run = Run(tuple(shown.inputs), tuple(shown.arguments), files, recorded.draws)
    case = _case(run, shown.outputs, recorded.status or 0 if recorded.ends else None)
    return structs.replace(case, written=recorded.writes)


def case_of_game(oracle: Oracle, typed: Sequence[object]) -> Case:
    inputs = [*map(str, typed)]

    def play() -> _Answered:
        run = oracle.solution.play(inputs, sites=False)
        if run.is_broken:
            raise oracle.broken(failures.of_dialogue(run, oracle.solution), f"typing {inputs}")
        return _Answered(run.outputs, run.inputs, run.has_exited)

    answered = oracle.remember(key_of("play", inputs), _Answered, play)
    return _case(Run(tuple(answered.inputs)), answered.outputs, 0 if answered.ends else None)


def to_its_end(oracle: Oracle, case: Case, name: str) -> Case:
    """One that stops at a question goes on if the end of input makes the solution show a result."""
    closed = structs.replace(case.run, lines=(*case.run.lines, END_OF_INPUT))

    def last_result() -> str:
        run = oracle.solution.run(closed, sites=False)
        text = run.outputs[-1] if run.has_exited and len(run.inputs) == len(closed.lines) else ""
        said = [token for token in tokens(text) if token.kind != "symbol"]
        own = literals_of(oracle.solution.submission.files)
        return text if len(own.written(said)) < len(said) else ""

    with suppress(NotFrozen):
        if not case.ends and (text := oracle.remember(f"end:{name}", str, last_result)):
            return _case(closed, [*case.outputs[:-1], case.outputs[-1].rstrip("\n"), text], 0)
    return case


def _case(run: Run, outputs: list[str], status: int | None) -> Case:
    asked = outputs if status is None else outputs[:-1]
    return Case(run=run, outputs=outputs, status=status, questions=[*map(question, asked)])


class Recordings:
    """What the `transcripts` and `games` checks of one program share."""

    def __init__(self, schedule: "Schedule") -> None:
        self._schedule, self._student = schedule, schedule.student
        self._spec = self._student.exercise.spec
        self.patterns = Patterns(self._spec)
        self.learnt: Undeclared | None = None
        """Where the spec declares no values."""
        self.right: list[Outcome] = []
        """Those that the wording check looks at."""
        self.told: set[str] = set()
        """The causes of the slips that a check of games has shown."""
        transcripts = self._student.exercise.transcripts
        self.transcripts = {name: case_of_transcript(one) for name, one in transcripts.items()}
        cases = [*self.transcripts.values()]
        self.questions = {question(text) for case in cases for text in case.outputs[:-1]}
        self._player = Player(self._student, "loose", cases, with_synonyms=not self._spec.values)

    def learn_values(self, key: str, runs: Sequence[Run]) -> None:
        """Where the spec declares none, what varies in these runs and others like them."""
        if not self._spec.values:
            from graders.checks.runs.undeclared import Undeclared

            with suppress(NotFrozen):
                self.learnt = Undeclared(self._schedule.oracle, key, runs)

    def outcome(self, case: Case, has_status: bool = False) -> Outcome:
        case = self.learnt.as_read(case) if self.learnt else case
        played, is_excused = self._player.play(case, Alignment()), False
        if is_identical(case, played):
            outcome = Outcome(case, played)
        elif self.learnt:
            reader = self.learnt.reader(self._student)
            outcome = follow(case, played, reader, self._student, has_status=has_status)
        else:
            outcome, is_excused = self._by_patterns(case, played, has_status)
        if not (outcome.slip or is_excused):
            self._schedule.shared(Witnesses).runs.append(case.run)
        return outcome

    def _by_patterns(self, case: Case, played: Played, has_status: bool) -> tuple[Outcome, bool]:
        """And whether some wrong value was passed over."""
        reader = DeclaredValues(self.patterns, self.is_counted_elsewhere)
        outcome = follow(case, played, reader, self._student, has_status=has_status)
        steps = zip(case.outputs, played.case.outputs, strict=False)
        if (
            outcome.slip
            or not reader.excused
            or any(self.patterns.share_a_value(*s) for s in steps)
        ):
            return outcome, bool(reader.excused)
        # With every value excused, nothing says that the program followed the game.
        strict = DeclaredValues(self.patterns, lambda _: False)
        return follow(case, played, strict, self._student, has_status=has_status), True

    def note_wording(self, outcome: Outcome) -> None:
        if outcome.reworded or not self.right:
            self.right.append(outcome)

    def is_counted_elsewhere(self, value_name: str) -> bool:
        value = self._spec.values.get(value_name)
        return bool(value and self._schedule.is_counted_in(value.counted_in))
