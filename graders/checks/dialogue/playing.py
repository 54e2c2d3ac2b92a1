"""What the dialogue checks of one program share."""

from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from msgspec import structs

from graders.checks import failures
from graders.checks.dialogue.comparison import Comparison, Script, question
from graders.checks.dialogue.patterns import ValueReader
from graders.checks.dialogue.tokens import tokens
from graders.checks.witnesses import Witnesses
from graders.course import transcript
from graders.course.transcript import Transcript
from graders.oracle import NotFrozen, Oracle
from graders.oracle.trail import key_of
from graders.results import END_OF_INPUT
from graders.running.dialogue import Run

if TYPE_CHECKING:
    from graders.checks.dialogue.undeclared import UndeclaredValues
    from graders.checks.schedule import Schedule


class Dialogues:
    def __init__(self, schedule: "Schedule") -> None:
        self._schedule, self._exercise = schedule, schedule.student.exercise
        self.reader = ValueReader(self._exercise.spec)
        self.agreeing: list[Comparison] = []
        self._undeclared: UndeclaredValues | None = None
        texts = (recorded.text for recorded in self._exercise.transcripts.values())
        self.questions = {question(o) for text in texts for o in transcript.split(text)[0][:-1]}

    def learn_values(self, key: str, runs: Sequence[Run]) -> None:
        """Where the spec declares none, what varies in these runs and others like them."""
        if not self._exercise.spec.values:
            from graders.checks.dialogue import undeclared
            from graders.checks.dialogue.habits import Habits

            oracle = self._schedule.oracle
            with suppress(NotFrozen):
                habits = oracle.remember(
                    f"values:{key}", Habits, lambda: undeclared.learn_values(oracle.solution, runs)
                )
                self._undeclared = undeclared.UndeclaredValues(habits, self._schedule.student)

    def script(self, recorded: Transcript) -> Script:
        """One that stops at a question goes on if the end of input makes the solution show a result."""
        script, oracle = Script.of(recorded), self._schedule.oracle

        def last_words() -> str:
            lines = (*script.inputs, END_OF_INPUT)
            run = oracle.solution.run(structs.replace(script.start, lines=lines), sites=False)
            return run.outputs[-1] if run.has_exited and len(run.inputs) == len(lines) else ""

        def shows_result() -> str:
            from graders.checks.dialogue.literals import literals_of

            text, own = last_words(), literals_of(oracle.solution.submission.files)
            said = [token for token in tokens(text) if token.kind != "symbol"]
            return text if len(own.written(said)) < len(said) else ""

        with suppress(NotFrozen):
            if not script.ends and (
                text := oracle.remember(f"end:{recorded.id}", str, shows_result)
            ):
                outputs, inputs = [*script.outputs, text], [*script.inputs, END_OF_INPUT]
                outputs[-2] = outputs[-2].rstrip("\n")
                return Script(outputs, inputs, True, script.start)
        return script

    def compare(self, script: Script) -> Comparison:
        excuses: list[bool] = []

        def excused(value_name: str) -> bool:
            excuses.append(self.is_counted_elsewhere(value_name))
            return excuses[-1]

        comparison = Comparison(
            script, self._schedule.student, self.reader, excused, self._undeclared
        )
        if comparison.agrees and not excuses:
            self._schedule.shared(Witnesses).runs.append(script.run)
        return comparison

    def play(self, inputs: Sequence[object]) -> Comparison:
        return self.compare(_script(self._schedule.oracle, [*map(str, inputs)]))

    def note_wording(self, comparison: Comparison) -> None:
        """The wording check looks only at dialogues that went the right way."""
        if comparison.reworded or not self.agreeing:
            self.agreeing.append(comparison)

    def is_counted_elsewhere(self, value_name: str) -> bool:
        schedule, value = self._schedule, self._exercise.spec.values.get(value_name)
        for check_id in value.counted_in if value else ():
            if schedule.is_running(check_id):
                return False
            if schedule.checks[check_id].counts and schedule.result(check_id).status == "failed":
                return True
        return False


def _script(oracle: Oracle, inputs: list[str]) -> Script:
    def play() -> Script:
        run = oracle.solution.play(inputs, sites=False)
        if run.is_broken:
            raise oracle.broken(failures.of_dialogue(run, oracle.solution), f"typing {inputs}")
        return Script(run.outputs, run.inputs, run.has_exited)

    return oracle.remember(key_of("play", inputs), Script, play)
