"""What the dialogue checks of one program share."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from graders.checks import failures
from graders.checks.dialogue.comparison import Comparison, Script, question
from graders.checks.dialogue.patterns import ValueReader
from graders.checks.witnesses import Witnesses
from graders.course import transcript
from graders.oracle import Oracle
from graders.oracle.trail import key_of
from graders.running.dialogue import Run

if TYPE_CHECKING:
    from graders.grading.schedule import Schedule


class Dialogues:
    def __init__(self, schedule: "Schedule") -> None:
        self._schedule, self._exercise = schedule, schedule.student.exercise
        self.reader = ValueReader(self._exercise.spec)
        self.agreeing: list[Comparison] = []
        texts = (recorded.text for recorded in self._exercise.transcripts.values())
        self.questions = {question(o) for text in texts for o in transcript.split(text)[0][:-1]}

    def compare(self, script: Script) -> Comparison:
        excuses: list[bool] = []

        def excused(value_name: str) -> bool:
            excuses.append(self.is_counted_elsewhere(value_name))
            return excuses[-1]

        comparison = Comparison(script, self._schedule.student, self.reader, excused)
        if comparison.agrees and not excuses:
            self._schedule.shared(Witnesses).runs.append(Run(tuple(script.inputs)))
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
