"""A student's runs against the solution's: which go wrong, where, and for what cause."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property

from msgspec import Struct, field, structs

from graders.checks import failures
from graders.checks.dialogue import habits
from graders.checks.dialogue.cases import Case, Part
from graders.checks.dialogue.consistency import Consistency
from graders.checks.dialogue.differences import Difference
from graders.checks.dialogue.habits import Habits
from graders.checks.dialogue.lines import BLANK
from graders.checks.dialogue.literals import Literals, literals_of
from graders.checks.dialogue.player import Manner, Played, Player
from graders.checks.dialogue.reader import Reading
from graders.checks.dialogue.tokens import same_words, trimmed
from graders.course.program import Wording
from graders.results import Finding, say
from graders.running.events import Crashed
from graders.running.program import OutOfPatience, Program

_PROBES = 8
_UNREAD = 0.75
"""What a run is worth in which nothing is wrong, but the clues cannot be read."""
_MAX_RUNAWAYS = 3


class Slip(Struct, frozen=True):
    """Where a run first goes wrong."""

    finding: Finding
    step: int
    file: str = ""
    is_in_a_value: bool = False
    is_doubtful: bool = False

    @property
    def origin(self) -> str:
        """One fault spoils different lines in different runs, so all wrong values count as one."""
        cause = self.finding.cause
        return "value" if cause.startswith("value:") else cause


class Outcome(Struct):
    case: Case
    played: Played
    slip: Slip | None = None
    reworded: list[Part] = field(default_factory=list)
    readings: list[Reading] = field(default_factory=list)


class Judge:
    def __init__(
        self,
        student: Program,
        cases: Sequence[Case],
        solution: Habits,
        wording: Wording,
        usual: "Judge | None" = None,
    ) -> None:
        """For odd runs, `usual` is the judge of the others, who knows the program's ways."""
        self._student, self._wording = student, wording
        self._solution: Habits = solution
        self._has_status = any(case.status for case in cases) and any(c.status == 0 for c in cases)
        self.player = Player(student, wording, cases)
        self.manner: Manner = usual.manner if usual else Manner()
        self.consistency = Consistency([])
        self.outcomes: list[Outcome] = []
        self._own: Habits | None = None
        self._usual = usual
        if usual:
            self._solution = solution.beside(usual._solution)
            self._judge_all(cases)
        else:
            self._find_manner(cases)

    def _find_manner(self, cases: Sequence[Case]) -> None:
        wording, probes = self._wording, _spread([c for c in cases if not c.refused] or cases)
        if wording == "free" or any(case.sizes for case in cases):
            self.manner = self.player.manner_for(probes, self._agrees_alone)
        self._judge_all(cases)
        # A few runs may go right by luck, with the first answers taken for a name, or with one draw.
        failing = [outcome.case for outcome in self.outcomes if outcome.slip]
        may_differ = wording == "free" or any(case.sizes for case in failing)
        if may_differ and failing and self.manner == Manner():
            self.manner = self.player.manner_for(_spread(failing), self._agrees_alone)
            if self.manner != Manner():
                before = self.outcomes, self.consistency, self._own
                self._judge_all(cases)
                if 2 * sum(bool(outcome.slip) for outcome in self.outcomes) > len(failing):
                    self.manner = Manner()
                    self.outcomes, self.consistency, self._own = before

    def _judge_all(self, cases: Sequence[Case]) -> None:
        played = self._play_all(cases)
        if any(not _is_identical(case, one) for case, one in played):
            whole = [one.case for _, one in played if not one.dialogue.is_broken]
            self._own = habits.learn(whole, self._literals)
            if self._usual:
                self._own = self._own.beside(self._usual._own or self._usual._solution)
            self.outcomes = [self._read(case, one) for case, one in played]
            self.consistency = Consistency(r for o in self.outcomes for r in o.readings)
            for outcome in self.outcomes:
                self._cross_check(outcome)
        else:
            self.outcomes = [Outcome(case, one) for case, one in played]

    @cached_property
    def _literals(self) -> Literals:
        return literals_of(self._student.submission.files)

    def judged(self, case: Case) -> Outcome:
        outcome = self._read(case, self.player.play(case, self.manner))
        self._cross_check(outcome)
        return outcome

    def _play_all(self, cases: Sequence[Case]) -> list[tuple[Case, Played]]:
        played: list[tuple[Case, Played]] = []
        runaways = dict.fromkeys((case.subject for case in cases), 0)
        with suppress(OutOfPatience):
            for case in cases:
                if runaways[case.subject] < _MAX_RUNAWAYS:
                    one = self.player.play(case, self.manner)
                    runaways[case.subject] += one.dialogue.is_broken and not one.dialogue.status
                    if not one.is_off_range:
                        played.append((case, one))
        return played

    def _agrees_alone(self, case: Case, played: Played) -> float:
        """From 0 to 1. Before its habits are known, whatever a program adds is taken for wording."""
        if _is_identical(case, played):
            return 1
        outcome = self._read(case, played, habits.unknown(self._literals))
        if outcome.slip:
            return 0
        is_plain = self._wording != "free" or all(
            line.template in reading.understood
            for reading in outcome.readings
            if reading.part.waits
            for line in reading.decided
        )
        return 1 if is_plain else _UNREAD

    def _read(self, case: Case, played: Played, own: Habits | None = None) -> Outcome:
        own = own or self._own or habits.unknown(self._literals)
        outcome, got = Outcome(case, played), {(p.step, p.file): p for p in played.case.parts()}
        is_moved = self._is_only_late(case, played)
        for part in case.parts():
            shown, difference = got.get((part.step, part.file)), None
            if not part.file and (crash := self._crash(case, played, part.step)):
                outcome.slip = crash
                break
            if shown is None:
                missing = say("dialogue.no-file", name=part.file)
                outcome.slip = Slip(Finding(summary=missing, cause="no-file"), part.step, part.file)
                break
            if self._wording == "exact":
                difference = None if trimmed(part.text) == trimmed(shown.text) else _inexact(part)
            elif not is_moved or part.file:
                is_free, sides = self._wording == "free", (case, played.case)
                reading = Reading((part, shown), sides, (self._solution, own), is_free)
                difference = None if part.text == shown.text else reading.difference
                reading.difference = difference
                outcome.readings.append(reading)
            flow = None if part.file else self._flow(case, played, part.step)
            if difference and (not flow or difference.kind == "wrong"):
                outcome.slip = slip_of(difference, part)
            if slip := outcome.slip or flow:
                outcome.slip = slip
                outcome.readings[-1:] = []
                break
            is_open = played.lingers and part.step == len(case.outputs) - 1
            if not is_moved and not same_words(part.text, shown.text, open_end=is_open):
                outcome.reworded.append(part)
        return outcome

    def _is_only_late(self, case: Case, played: Played) -> bool:
        """With no prompts, nothing says whether to answer each line or to read them all first."""
        own = played.case.outputs
        is_prompted = any(text.rpartition("\n")[2] for text in case.outputs[:-1])
        is_same = trimmed("".join(own)) == trimmed("".join(case.outputs))
        return own != case.outputs and not is_prompted and is_same

    def _crash(self, case: Case, played: Played, step: int) -> Slip | None:
        run, is_last = played.dialogue, step == len(case.outputs) - 1
        if not run.is_broken or step < len(played.steps) - 1:
            return None
        if case.raises and is_last and isinstance(run.ending, Crashed):
            return None
        return Slip(failures.of_dialogue(run, self._student), step)

    def _flow(self, case: Case, played: Played, step: int) -> Slip | None:
        run, is_last = played.dialogue, step == len(case.outputs) - 1
        has_ended = step == len(played.steps) - 1 and not run.is_waiting and not played.lingers
        if has_ended and not (is_last and case.ends):
            key = "dialogue.not-refused" if step in case.refused else "dialogue.ended-early"
            asked = case.questions[step]
            return Slip(Finding(summary=say(key), cause=f"ended:{asked}"), step)
        if not (is_last and case.ends) or played.lingers:
            return None
        if not has_ended:
            more = Finding(
                summary=say("dialogue.asked-more"), kind="asked-more", cause="asked-more"
            )
            return Slip(more, step)
        if self._has_status and bool(run.status) != bool(case.status):
            key = "dialogue.should-fail" if case.status else "dialogue.gives-up"
            return Slip(Finding(summary=say(key, status=run.status or 0), cause=key), step)
        return None

    def _cross_check(self, outcome: Outcome) -> None:
        shown = {(part.step, part.file): part.text for part in outcome.played.case.parts()}
        for reading in outcome.readings:
            part = reading.part
            # Whatever the program does in other runs, the solution's own output is right.
            if same_words(part.text, shown[part.step, part.file]):
                continue
            if difference := self.consistency.difference(reading):
                outcome.slip = slip_of(difference, part)
                return


def slip_of(difference: Difference, part: Part) -> Slip:
    expected, got = (text.replace(BLANK, "_") for text in (difference.expected, difference.got))
    kind, cause = difference.kind, f"value:{part.after}:{difference.template}"
    if kind == "wrong":
        summary = say("dialogue.wrong-value")
        finding = Finding(summary=summary, expected=expected, got=got, cause=cause)
    else:
        keys = {"missing": "value-missing", "extra": "value-extra"}
        key = f"dialogue.{keys.get(kind, kind)}"
        summary = say(key, expected=expected, got=got)
        finding = Finding(summary=summary, cause=cause)
    if part.file:
        notes = [finding.summary] * (kind != "wrong")
        summary = say("dialogue.wrong-file", name=part.file)
        finding = structs.replace(finding, summary=summary, notes=notes)
    return Slip(finding, part.step, part.file, kind != "missing", kind == "other-symbols")


def _inexact(part: Part) -> Difference:
    return Difference("inexact", "", "", "".join(filter(str.isalpha, part.text))[:40])


def _is_identical(case: Case, played: Played) -> bool:
    own = played.case
    return (
        (case.raises or not played.dialogue.is_broken)
        and (own.outputs, own.written) == (case.outputs, case.written)
        and (own.ends, bool(own.status)) == (case.ends, bool(case.status))
    )


def _spread(cases: Sequence[Case]) -> list[Case]:
    return list(cases[:: max(len(cases) // _PROBES, 1)][-_PROBES:])
