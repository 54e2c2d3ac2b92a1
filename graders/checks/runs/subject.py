"""The main program in one student's work: its runs against the solution's."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING

import msgspec
from msgspec import structs

from graders.checks.dialogue.cases import Case
from graders.checks.dialogue.follower import Outcome, Slip
from graders.checks.dialogue.judge import Judge
from graders.checks.dialogue.output_profile import OutputProfile
from graders.checks.runs import crashes, findings
from graders.checks.runs.blame import RANGE, Blame, RunMiss
from graders.checks.subject import UNKNOWN, Subject, is_tried
from graders.course.checks import PROGRAM
from graders.course.program import ProgramSpec
from graders.results import Counterexample, Finding, Phrase, say
from graders.running.events import Stopped
from graders.running.program import OutOfPatience

if TYPE_CHECKING:
    from graders.checks.schedule import Schedule

COUNTED = ("vouched", "likely")
_FEW_ITEMS, _NEARLY_ALL = 7, 0.8
_OTHER_CHANCE = (b"numpy", b"urandom", b"uuid", b"time_ns", b"nanoTime")
_FOR_CONTRAST = 30


class ProgramSubject(Subject[RunMiss]):
    """A run's output is read beside the program's other runs.

    So those with a trait, where a right program may print anything, are read apart.
    """

    name = PROGRAM

    def __init__(
        self, schedule: "Schedule", cases: Sequence[Case], profile: Callable[[bool], OutputProfile]
    ) -> None:
        """`profile` gives the solution's, with or without the runs that have a trait."""
        self.schedule, self.student, self._profile = schedule, schedule.student, profile
        self.cases: Sequence[Case] = cases
        self.spec = self.student.exercise.spec.program or ProgramSpec()
        self._indexes = {id(case): at for at, case in enumerate(cases)}
        self._usual = [c for c in cases if not c.traits and c.standing in COUNTED]
        tried = [c for c in cases if is_tried(c) and c.has_result]
        self._others = [c for c in tried if c.traits or c.standing not in COUNTED]
        self._judges: dict[int, Judge] = {}

    @cached_property
    def judge(self) -> Judge:
        return Judge(self.student, self._usual, self._profile(False), self.spec.wording)

    def survey(self) -> list[RunMiss]:
        return [*self._usual_misses, *self._misses_among(self._others)]

    @cached_property
    def misses(self) -> list[RunMiss]:
        """Once it is known to be wrong, what does not count is of no interest."""
        found = self._usual_misses + self._misses_among(
            [case for case in self._others if case.standing in COUNTED]
        )
        if any(m.is_flagrant or (m.is_certain and m.standing == "vouched") for m in found):
            return found
        has_hung = self.student.has_hung
        found += self._misses_among([case for case in self._others if case.standing not in COUNTED])
        with suppress(OutOfPatience):
            found += [] if self.schedule.oracle.is_frozen else self._results_for_crashes()
        if not has_hung:
            self.student.forgive()
        return found

    def _results_for_crashes(self) -> Iterator[RunMiss]:
        for case in (case for case in self.cases if case.standing == "unanswered"):
            played = self.judge.player.play(case, self.judge.alignment)
            if result := crashes.result_of(case, played):
                finding = Finding(summary=say("dialogue.wrong-value"), got=result)
                yield self._miss(Outcome(case, played), Slip(finding, len(case.outputs) - 1))

    @cached_property
    def _usual_misses(self) -> list[RunMiss]:
        outcomes = self.judge.outcomes
        if self._usual and not outcomes and self.student.has_hung:
            raise OutOfPatience
        misses = [*self._misses_of(self.judge, self._usual)]
        doubt = self._own_pack(outcomes) or self._draws_elsewhere(misses)
        return [
            self._miss(m.outcome, Slip(doubt, m.slip.step, is_doubtful=True))
            if doubt and m.case.sizes
            else m
            for m in misses
        ]

    def _misses_among(self, cases: list[Case]) -> list[RunMiss]:
        if not cases:
            return []
        contrast = self._usual[:: len(self._usual) // _FOR_CONTRAST + 1]
        wording, usual = self.spec.wording, self.judge
        judge = Judge(self.student, contrast + cases, self._profile(True), wording, usual)
        self._judges |= dict.fromkeys(map(id, cases), judge)
        # What it now finds in runs that were right comes from the reading, and not from the program.
        right = {id(outcome.case) for outcome in usual.outcomes if not outcome.slip}
        misread = {o.slip.finding.cause for o in judge.outcomes if o.slip and id(o.case) in right}
        return [m for m in self._misses_of(judge, cases) if m.slip.finding.cause not in misread]

    def _misses_of(self, judge: Judge, cases: list[Case]) -> Iterator[RunMiss]:
        wanted = {*map(id, cases)}
        for outcome in (one for one in judge.outcomes if id(one.case) in wanted):
            if outcome.slip and not _is_spared(outcome):
                yield self._miss(outcome, outcome.slip)
        for case in cases if judge.alignment.shift is not None else ():
            with suppress(OutOfPatience):
                outcome = Outcome(case, judge.player.play(case, judge.alignment))
                if slip := findings.wrong_range(outcome):
                    miss = self._miss(outcome, slip)
                    yield miss if slip.is_doubtful else structs.replace(miss, difference=RANGE)

    def _miss(self, outcome: Outcome, slip: Slip) -> RunMiss:
        case = outcome.case
        return RunMiss(
            index=self._indexes[id(case)],
            standing=case.standing,
            difference=UNKNOWN if slip.is_doubtful else "run",
            is_flagrant=self.student.never_started and case.standing in COUNTED,
            outcome=outcome,
            slip=slip,
        )

    def _own_pack(self, outcomes: list[Outcome]) -> Finding | None:
        """Where many cards or words are drawn from, their order in the list is the student's own."""
        drawing = [o for o in outcomes if not o.case.drawn and max([0, *o.case.sizes]) > _FEW_ITEMS]
        others = sum(
            bool(o.slip and o.slip.origin == "value" and o.played.dialogue.draws) for o in drawing
        )
        is_own = others > _NEARLY_ALL * len(drawing)
        return Finding(summary=say("dialogue.own-pack"), cause="own-pack") if is_own else None

    def _draws_elsewhere(self, misses: list[RunMiss]) -> Finding | None:
        sources = b"".join(self.student.submission.own_sources().values())
        is_unseen = not any(miss.outcome.played.dialogue.draws for miss in misses)
        is_other = is_unseen and any(name in sources for name in _OTHER_CHANCE)
        ranges = (findings.wrong_range(miss.outcome) for miss in misses)
        is_other = is_other or any(slip and slip.is_doubtful for slip in ranges)
        return Finding(summary=say("dialogue.no-draw"), cause="no-draw") if is_other else None

    def obstacle(self) -> Finding | None:
        is_empty = not any(case.standing in COUNTED for case in self.cases)
        return Finding(summary=say("dialogue.no-runs")) if is_empty else None

    def breach(self) -> Finding | None:
        if not self.student.exercise.spec.forbid:
            return None
        from graders.checks.calls.rules import program_breach

        return program_breach(self.schedule)

    def charged(self, part: str, misses: list[RunMiss]) -> list[RunMiss]:
        if not misses:
            return []
        if misses[0].standing == "beyond":
            own = misses[0].case.subject
            return misses if own == part else []
        played = [outcome.case for outcome in self.judge.outcomes]
        others = [case for case in self._others if case.standing in COUNTED]
        missed = [miss.case for miss in misses]
        cases = {id(case): case for case in (*played, *others, *missed)}
        return Blame(misses, [*cases.values()]).charged(part)

    def layout(self) -> object:
        return [case.subject for case in self.cases if case.standing in COUNTED]

    def explain(self, charged: list[RunMiss], misses: list[RunMiss], may_shrink: bool) -> Finding:
        miss = min(charged, key=lambda one: one.case.size)
        if miss.difference == RANGE:
            return miss.slip.finding
        outcome, oracle = miss.outcome, self.schedule.oracle
        if may_shrink and not oracle.is_frozen and any(outcome.case.size):
            from graders.checks.runs.smaller import shrunk

            judge = self._judges.get(id(miss.case), self.judge)
            standings = COUNTED if miss.standing in COUNTED else (miss.standing,)
            outcome = shrunk(outcome, judge.judged, standings, oracle)
        slip = miss.slip if outcome is miss.outcome else _slip(outcome)
        plain = structs.replace(outcome.case, standing="vouched", is_answered=False)
        shown = Counterexample(self.name, msgspec.json.encode((plain, slip.step)).decode())
        return structs.replace(findings.shown(outcome, slip), counterexample=shown)

    def fails_on(self, cases: Sequence[str]) -> list[bool]:
        """A run is only shown up to a step. A few usual ones are enough to read the output by."""
        shown = [msgspec.json.decode(text, type=tuple[Case, int]) for text in cases]
        contrast = self._usual[:: len(self._usual) // _FOR_CONTRAST + 1]
        judge = Judge(self.student, contrast, self._profile(False), self.spec.wording)
        slips = ((judge.judged(case).slip, step) for case, step in shown)
        return [bool(slip and not slip.is_doubtful and slip.step <= step) for slip, step in slips]

    def behaviour(self, charged: list[RunMiss]) -> object:
        return [
            (miss.index, miss.slip.step, miss.slip.origin.partition(":")[0], miss.slip.finding.got)
            for miss in charged[:12]
        ]

    def written(self, index: int) -> str:
        return findings.written(self.cases[index], self.student.exercise.spec.entry)

    def expected(self, index: int) -> str:
        case = self.cases[index]
        return findings.in_brief(case) if case.has_result else case.error

    def obtained(self, miss: RunMiss) -> str:
        if miss.standing == "unanswered":
            return miss.slip.finding.got or ""
        return findings.obtained(miss.outcome, miss.slip)

    def domain_in_words(self) -> list[Phrase]:
        from graders.checks.runs.drafts import domain_in_words

        return domain_in_words(self.schedule.oracle)


def _slip(outcome: Outcome) -> Slip:
    assert outcome.slip
    return outcome.slip


def _is_spared(outcome: Outcome) -> bool:
    """Being slow, or recursing deep, on a large input costs nothing unless it is an example."""
    ending, case = outcome.played.dialogue.ending, outcome.case
    error = getattr(getattr(ending, "error", None), "kind", "")
    is_too_much = isinstance(ending, Stopped) or error in ("RecursionError", "StackOverflowError")
    return is_too_much and any(trait.endswith((": large", ": long")) for trait in case.traits)
