"""A student's runs against the solution's: which go wrong, where, and for what cause."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property

from graders.checks.dialogue import output_profile
from graders.checks.dialogue.cases import Case
from graders.checks.dialogue.consistency import Consistency
from graders.checks.dialogue.follower import Outcome, follow, is_identical, slip_of
from graders.checks.dialogue.literals import Literals, literals_of
from graders.checks.dialogue.output_profile import OutputProfile
from graders.checks.dialogue.player import Alignment, Played, Player
from graders.checks.dialogue.reader import ExactText, LearntValues
from graders.course.program import Wording
from graders.running.program import OutOfPatience, Program
from graders.tokens import same_words

_PROBES = 8
_UNREAD = 0.75
"""What a run is worth in which nothing is wrong, but the clues cannot be read."""
_MAX_RUNAWAYS = 3


class Judge:
    def __init__(
        self,
        student: Program,
        cases: Sequence[Case],
        solution: OutputProfile,
        wording: Wording,
        usual: "Judge | None" = None,
    ) -> None:
        """For odd runs, `usual` is the judge of the others, who knows the program's ways."""
        self._student, self._wording = student, wording
        self._solution: OutputProfile = solution
        self._has_status = any(case.status for case in cases) and any(c.status == 0 for c in cases)
        self.player = Player(student, wording, cases)
        self.alignment: Alignment = usual.alignment if usual else Alignment()
        self.consistency = Consistency([])
        self.outcomes: list[Outcome] = []
        self._own: OutputProfile | None = None
        self._usual = usual
        if usual:
            self._solution = solution.beside(usual._solution)
            self._judge_all(cases)
        else:
            self._find_alignment(cases)

    def _find_alignment(self, cases: Sequence[Case]) -> None:
        wording, probes = self._wording, _spread([c for c in cases if not c.refused] or cases)
        if wording == "free" or any(case.sizes for case in cases):
            self.alignment = self.player.alignment_for(probes, self._agrees_alone)
        self._judge_all(cases)
        # A few runs may go right by luck, with the first answers taken for a name, or with one draw.
        failing = [outcome.case for outcome in self.outcomes if outcome.slip]
        may_differ = wording == "free" or any(case.sizes for case in failing)
        if may_differ and failing and self.alignment == Alignment():
            self.alignment = self.player.alignment_for(_spread(failing), self._agrees_alone)
            if self.alignment != Alignment():
                before = self.outcomes, self.consistency, self._own
                self._judge_all(cases)
                if 2 * sum(bool(outcome.slip) for outcome in self.outcomes) > len(failing):
                    self.alignment = Alignment()
                    self.outcomes, self.consistency, self._own = before

    def _judge_all(self, cases: Sequence[Case]) -> None:
        played = self._play_all(cases)
        if any(not is_identical(case, one) for case, one in played):
            whole = [one.case for _, one in played if not one.dialogue.is_broken]
            self._own = output_profile.learn(whole, self._literals)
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
        outcome = self._read(case, self.player.play(case, self.alignment))
        self._cross_check(outcome)
        return outcome

    def _play_all(self, cases: Sequence[Case]) -> list[tuple[Case, Played]]:
        """Vouched runs go first, since a program that keeps breaking down is not given them all."""
        played: dict[int, Played] = {}
        runaways: Counter[tuple[str, str]] = Counter()
        with suppress(OutOfPatience):
            for case in sorted(cases, key=lambda case: case.standing != "vouched"):
                if runaways[kind := (case.subject, case.standing)] < _MAX_RUNAWAYS:
                    one = self.player.play(case, self.alignment)
                    runaways[kind] += one.dialogue.is_broken and not one.dialogue.status
                    if not one.is_off_range:
                        played[id(case)] = one
        return [(case, played[id(case)]) for case in cases if id(case) in played]

    def _agrees_alone(self, case: Case, played: Played) -> float:
        """From 0 to 1. Before its profile is known, whatever a program adds is taken for wording."""
        if is_identical(case, played):
            return 1
        outcome = self._read(case, played, output_profile.unknown(self._literals))
        if outcome.slip:
            return 0
        is_plain = self._wording != "free" or all(
            line.template in reading.understood
            for reading in outcome.readings
            if reading.part.waits
            for line in reading.decided
        )
        return 1 if is_plain else _UNREAD

    def _read(self, case: Case, played: Played, own: OutputProfile | None = None) -> Outcome:
        if self._wording == "exact":
            return follow(case, played, ExactText(), self._student, has_status=self._has_status)
        own = own or self._own or output_profile.unknown(self._literals)
        reader = LearntValues((self._solution, own), self._wording == "free")
        outcome = follow(case, played, reader, self._student, has_status=self._has_status)
        wrong = outcome.slip and (outcome.slip.step, outcome.slip.file)
        outcome.readings = [r for r in reader.readings if (r.part.step, r.part.file) != wrong]
        return outcome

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


def _spread(cases: Sequence[Case]) -> list[Case]:
    return list(cases[:: max(len(cases) // _PROBES, 1)][-_PROBES:])
