"""Compares a run with the one expected, and says which kind of difference it is."""

import re
from collections.abc import Callable
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import TYPE_CHECKING

from msgspec import Struct, field, structs

from graders.checks import evidence, failures
from graders.checks.dialogue.cases import Case, text_of
from graders.checks.dialogue.patterns import Mismatch, ValueReader
from graders.checks.dialogue.tokens import same_words, trimmed
from graders.course import transcript
from graders.course.transcript import Transcript
from graders.results import END_OF_INPUT, Finding, Phrase, say
from graders.running.dialogue import Dialogue, Run
from graders.running.program import Program
from graders.text import squash

if TYPE_CHECKING:
    from graders.checks.dialogue.undeclared import UndeclaredValues

# A program may end on "press Enter", so it gets the chance to.
_FINAL_PAUSES = ["", ""]
_ASKED_MORE = Finding(summary=say("dialogue.asked-more"), kind="asked-more", cause="asked-more")


class Script(Struct, frozen=True, omit_defaults=True):
    """What a run should look like. If it does not end, it stops at a question."""

    outputs: list[str]
    inputs: list[str]
    ends: bool
    start: Run = Run()
    """Its arguments, data files and draws."""
    status: int | None = None
    writes: dict[str, str] = field(default_factory=dict)

    @classmethod
    def of(cls, recorded: Transcript) -> "Script":
        shown = transcript.parse(recorded.text)
        files = {name: text.encode() for name, text in recorded.files.items()}
        start = Run((), tuple(shown.arguments), files, recorded.draws)
        return cls(
            shown.outputs, shown.inputs, recorded.ends, start, recorded.status, recorded.writes
        )

    @property
    def run(self) -> Run:
        return structs.replace(self.start, lines=tuple(self.inputs))

    @property
    def keys(self) -> list[str]:
        has_keyboard = END_OF_INPUT not in self.inputs[-1:]
        return self.inputs + _FINAL_PAUSES if self.ends and has_keyboard else self.inputs


class Comparison:
    def __init__(
        self,
        script: Script,
        program: Program,
        reader: ValueReader,
        excused: Callable[[str], bool],
        undeclared: "UndeclaredValues | None" = None,
    ) -> None:
        """`excused` says if a wrong value of this name has been counted in another check."""
        self._script, self._program, self._reader = script, program, reader
        self._undeclared = undeclared
        run = structs.replace(script.start, lines=tuple(script.keys))
        self._run: Dialogue = program.run(run, sites=False)
        self.reworded: list[int] = []
        self.step = 0
        self._excused: list[int] = []
        self._problem: Finding | None = None
        for self.step in range(len(script.outputs)):
            if problem := self._compare_step(excused):
                self._problem = problem
                break
        else:
            self._problem = self._compare_ending()
        if self._excused and not (self._problem or self._shows_a_right_value()):
            # With every value excused, nothing says that the program followed the game.
            self.step = self._excused[0]
            self._problem = self._compare_step(lambda _: False)

    @property
    def agrees(self) -> bool:
        return self._problem is None

    def holds_until(self, step: int, questions: set[str]) -> bool:
        """Whether the run is sound, and goes wrong no earlier than after `step` inputs."""
        turn = self._wrong_turn(questions)
        return not self._run.is_broken and (self.step if turn is None else turn) >= step

    def agrees_on(self, name: str, exactly: bool) -> bool:
        """Whether this value comes after the same inputs, whatever else is wrong."""
        reader, run = self._reader, self._run
        if run.is_broken or len(run.outputs) < len(self._script.outputs):
            return False
        for wanted, got in zip(self._script.outputs, run.outputs, strict=False):
            is_unexpected = reader.shows(name, got) and not reader.shows(name, wanted)
            wrong = (m for m in reader.mismatches(wanted, got) if m.name == name)
            if is_unexpected or any(exactly or mismatch.got is None for mismatch in wrong):
                return False
        return True

    def fault(self, questions: set[str]) -> Finding:
        """The difference. `questions` are those that this exercise is known to ask."""
        assert self._problem
        turn = self._wrong_turn(questions)
        if turn is None:
            return self._with_dialogue(self._problem, self.step)
        wanted, asked = (outputs[turn] for outputs in (self._script.outputs, self._run.outputs))
        summary = say(
            "dialogue.other-question",
            typed=self._script.inputs[turn - 1],
            expected=evidence.last_line(wanted),
            got=evidence.last_line(asked),
        )
        cause = f"question:{question(wanted)}:{question(asked)}"
        return self._with_dialogue(Finding(summary=summary, cause=cause), turn)

    def behaviour(self, questions: set[str]) -> object:
        """What the run does wrong, in terms that do not depend on its wording."""
        turn = self._wrong_turn(questions)
        if turn is None and self._problem and self._problem.got is not None:
            outputs = self._script.outputs[self.step], self._run.outputs[self.step]
            if self._undeclared:
                return self.step, self._problem.got
            return self.step, [(m.name, m.got) for m in self._reader.mismatches(*outputs)]
        crashed = turn is None and self._run.is_broken and self.step == len(self._run.inputs)
        return self.step if turn is None else turn, "broken" if crashed else "flow"

    def wording_key(self, step: int) -> str:
        return re.sub(r"[\d\s]", "", self._script.outputs[step][-60:])

    def wording(self, step: int) -> Finding:
        return self._with_dialogue(Finding(summary=say("dialogue.wording"), cause="wording"), step)

    @property
    def _is_last(self) -> bool:
        return self._script.ends and self.step == len(self._script.outputs) - 1

    def _shows_a_right_value(self) -> bool:
        steps = zip(self._script.outputs, self._run.outputs, strict=False)
        return any(self._reader.share_a_value(wanted, got) for wanted, got in steps)

    def _compare_step(self, excused: Callable[[str], bool]) -> Finding | None:
        run, wanted, got = self._run, self._script.outputs[self.step], self._run.outputs[self.step]
        stops_here = self.step == len(run.outputs) - 1
        if run.is_broken and (stops_here or self._is_last):
            # Past the script's end, it broke on an Enter that nobody should have had to press.
            return failures.of_dialogue(run, self._program) if stops_here else _ASKED_MORE
        same = wanted == got or same_words(wanted, got)
        found, undeclared = [], None
        if self._undeclared and trimmed(wanted) != trimmed(got):
            script = self._script
            status = (script.status or 0) if script.ends else None
            case = Case(run=script.run, outputs=script.outputs, status=status)
            undeclared = self._undeclared.fault(case, run, self.step)
        elif wanted != got:
            typed = self._script.inputs[: self.step]
            found = [*self._reader.miscased(wanted, got, typed)]
            if not (same or squash(wanted) == squash(got)):
                found += self._reader.mismatches(wanted, got)
        mismatches = [mismatch for mismatch in found if not excused(mismatch.name)]
        self._excused += [self.step] * (len(found) > len(mismatches))
        if wrong := next((m for m in mismatches if m.got is not None), None):
            return Finding(
                summary=say("dialogue.wrong-value"), expected=wrong.expected, got=wrong.got
            )
        if undeclared and undeclared.got is not None:
            return undeclared
        ended = stops_here and run.has_exited
        if ended and not self._is_last:
            return Finding(summary=say("dialogue.ended-early"), cause=f"ended:{question(wanted)}")
        if self._is_last and (not run.has_exited or ((mismatches or undeclared) and not ended)):
            return _ASKED_MORE
        if mismatches:
            return Finding(summary=_not_shown(mismatches[0], ended or _alike(wanted, got) > 0.8))
        names = {mismatch.name for mismatch in found}
        pauses = self._is_last and not ended
        is_reworded = not (
            same or self._reader.same_wording(wanted, got, names.__contains__, pauses)
        )
        if is_reworded and not (undeclared or same_words(wanted, got, pauses)):
            self.reworded.append(self.step)
        return undeclared

    def _compare_ending(self) -> Finding | None:
        script, run = self._script, self._run
        if script.status is not None and bool(script.status) != bool(run.status):
            key = "dialogue.should-fail" if script.status else "dialogue.gives-up"
            return Finding(summary=say(key, status=run.status or 0), cause=key)
        for name, wanted in script.writes.items():
            if name not in run.written:
                return Finding(summary=say("dialogue.no-file", name=name), cause="no-file")
            rows = (text.strip("\n").split("\n") for text in (wanted, text_of(run.written[name])))
            for row, own in zip_longest(*rows, fillvalue=""):
                if not same_words(row, own):
                    summary = say("dialogue.wrong-file", name=name)
                    return Finding(
                        summary=summary, notes=[say("dialogue.file-line", expected=row, got=own)]
                    )
        return None

    def _wrong_turn(self, questions: set[str]) -> int | None:
        """Where the program went on to another question, if the fault stems from that.

        This only chooses what to show. The verdict rests on values and endings.
        """
        if self._problem and self._problem.got is not None and self.step - 1 not in self.reworded:
            return None
        questions = questions.union(map(question, self._script.outputs[:-1]))
        start = self.step
        while start - 1 in self.reworded:
            start -= 1
        asked_steps = min(self.step + 1, len(self._run.sites), len(self._script.inputs))
        for step in range(max(start, 1), asked_steps):
            asked, wanted = self._run.outputs[step], self._script.outputs[step]
            repeats = question(asked) == question(self._run.outputs[step - 1])
            best = max(_ratio(question(asked), known) for known in questions)
            if best > 0.85 and best > _alike(wanted, asked) and not repeats:
                return step
        return None

    def _with_dialogue(self, finding: Finding, step: int) -> Finding:
        outputs, start = self._run.outputs[: step + 1], self._script.start
        dialogue = evidence.exchanges(self._script.outputs, outputs, self._run.inputs, step)
        if finding.error and not finding.places and not any(outputs):
            dialogue = []
        return structs.replace(
            finding,
            dialogue=dialogue,
            inputs=self._run.inputs[: len(outputs) - 1],
            arguments=list(start.arguments),
            files=start.files,
            draws=None if start.draws is None else list(start.draws),
            forced=bool(start.draws),
        )


def _not_shown(mismatch: Mismatch, went_on: bool) -> Phrase:
    key = "dialogue.value-missing" if went_on else "dialogue.asked-early"
    return say(key, expected=mismatch.expected)


def question(output: str) -> str:
    """The prompt that ends an output, whatever numbers it holds."""
    return re.sub(r"\d", "", squash(evidence.last_line(output)))


def _ratio(first: str, second: str) -> float:
    return SequenceMatcher(None, first, second).ratio()


def _alike(first: str, second: str) -> float:
    return _ratio(question(first), question(second))
