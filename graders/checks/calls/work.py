"""The rule that a function's counted work grows no faster than the solution's."""

from collections.abc import Mapping
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from graders.checks import assessment
from graders.checks.calls import growth, rules
from graders.checks.verdicts import Fault, Faults, Skipped, Undecided
from graders.course.checks import CallsCheck
from graders.oracle.frozen import Case
from graders.results import Finding, Phrase, Rung, say
from graders.running.program import Program
from graders.text import printable
from graders.values import wire

if TYPE_CHECKING:
    from graders.checks.calls.function import FunctionSubject
    from graders.checks.context import Context

_FIRST_LIMIT, _LEAST_LIMIT = 900_000, 100_000
_LEEWAY = 12
"""How many times faster than the solution's its work may grow in one doubling, before it is cut."""
_COSTLY, _KEPT = 12_000, 2
"""Once one size takes so many steps in all, only so many kinds of input go on, the costliest."""
_PLAIN = 40_000
"""From so many steps on, a curve that is plainly too steep is followed no further."""
_DRIFT = 1.3
_QUICK = [*growth.ORDERS][: [*growth.ORDERS].index("quadratic")]
_SHOWN_CALL = 90
_OVERWHELMED = ("RecursionError", "StackOverflowError", "MemoryError", "cpu", "memory", "output")


class Level(Struct, frozen=True):
    size: int
    steps: int
    """The most that the solution takes."""
    inputs: dict[str, wire.Wire]
    """By their kinds."""


class Ladder(Struct, frozen=True):
    levels: list[Level]
    grown: list[str]
    """The arguments that grow."""
    has_items: bool
    """Whether a size is a number of items, or the number itself."""
    small_steps: int
    """The most that the solution takes on an ordinary case."""


class Count(Struct, frozen=True):
    steps: int
    built_in: str
    """The one that took most of them, if any did."""


def faults(context: "Context[Any]", subject: "FunctionSubject") -> Faults:
    """Quick wrong answers earn nothing, so the examples come first."""
    if not _is_borne_by(context.check, subject):
        return
    if breach := subject.breach():
        yield Fault("breach", lambda: breach)
        return
    counted_misses = assessment.counted_misses(subject)
    if charged := subject.charged("examples", counted_misses):
        cause = subject.explain(charged, counted_misses, False).cause
        raise Skipped(Finding(summary=say("work.wrong", name=subject.own_name), cause=cause))
    climb = Climb(subject)
    if climb.verdict == "faster":
        yield Fault("work", climb.finding)
    elif climb.verdict == "unclear":
        raise Undecided(climb.finding())
    elif context.check.part == "work":
        context.remark = climb.finding()


def _is_borne_by(check: CallsCheck, subject: "FunctionSubject") -> bool:
    """Where a spec lists its checks and none is for the work, it goes with the ordinary cases."""
    others = subject.schedule.checks.values()
    is_apart = any(
        isinstance(c, CallsCheck) and (c.calls, c.part) == (subject.name, "work") for c in others
    )
    return check.part == "work" or (check.part in ("all", "ordinary") and not is_apart)


def is_outgrown(subject: "FunctionSubject") -> bool:
    """A solution that is itself quadratic asks for no speed, short of a program that is laborious."""
    levels = _ladder_of(subject, is_brief=True).levels
    curve = [(level.size, level.steps) for level in levels]
    if not curve or not (growth.order_of(curve) in _QUICK or subject.pace.laborious):
        return False
    return not _keeps_up(subject, levels) and Climb(subject).verdict == "faster"


def _keeps_up(subject: "FunctionSubject", levels: list[Level]) -> bool:
    """Most programs are cleared by two small sizes, between which they grow as the solution does."""
    ratios = []
    for level in (levels[len(levels) // 3], levels[-1]):
        student, draws = subject.student, subject.suite.draws
        counts = counted(student, subject.called, level.inputs, _LEAST_LIMIT, draws).values()
        most = max((count.steps for count in counts), default=_LEAST_LIMIT)
        if most >= _LEAST_LIMIT:
            return False
        ratios.append(most / max(level.steps, 1))
    return len(levels) > 2 and ratios[1] <= _DRIFT * ratios[0]


def counted(
    program: Program,
    name: str,
    inputs: Mapping[str, wire.Wire],
    limit: int,
    draws: bool,
    at_most: bool = False,
) -> dict[str, Count]:
    """Without the inputs on which it fails. `at_most` gives built-ins of unknown cost a high one."""
    if not inputs:
        return {}
    request = {"op": "work", "function": program.spellings(name), "cases": [*inputs.values()]}
    options = {"limit": limit, "at_most": at_most, "draws": draws, "go_on": ["exception"]}
    results = program.request(request | options)
    # The costliest inputs overflow first, and the others alone would flatter the curve.
    if any(result.error and result.error.kind in _OVERWHELMED for result in results):
        return {}
    counts = {}
    for kind, result in zip(inputs, results, strict=False):
        match result.value:
            case [int(steps), str(built_in)] if 0 <= steps <= limit:
                counts[kind] = Count(steps, printable(built_in)[:20])
    return counts


class Climb:
    """One program, up the ladder for as long as there is something to learn."""

    def __init__(self, subject: "FunctionSubject") -> None:
        self._subject, self._rungs = subject, list[Rung]()
        self._ladder = _ladder_of(subject, is_brief=False)
        self._solution = [(level.size, level.steps) for level in self._ladder.levels]
        self._costliest, self._built_in = "", ""
        self._climb()

    def _climb(self) -> None:
        subject, kinds = self._subject, list[str]()
        for level in self._ladder.levels:
            inputs = {kind: level.inputs[kind] for kind in kinds if kind in level.inputs}
            limit = self._limit(level)
            counts = counted(
                subject.student, subject.called, inputs or level.inputs, limit, subject.suite.draws
            )
            if not counts:
                return
            ranked = sorted(counts, key=lambda kind: -counts[kind].steps)
            most = counts[ranked[0]]
            self._costliest, self._built_in = ranked[0], most.built_in
            self._rungs.append(Rung(level.size, level.steps, most.steps, most.steps >= limit))
            if most.steps >= limit or (most.steps > _PLAIN and self._is_far_above):
                return
            if kinds or sum(count.steps for count in counts.values()) > _COSTLY:
                kinds = ranked[:_KEPT]

    def _limit(self, level: Level) -> int:
        if not self._rungs:
            return _FIRST_LIMIT
        last = self._rungs[-1]
        foreseen = last.got * max(level.steps // max(last.expected, 1), 1)
        return min(max(_LEEWAY * foreseen, _LEAST_LIMIT), _FIRST_LIMIT)

    @property
    def _is_far_above(self) -> bool:
        ratios = [rung.got / max(rung.expected, 1) for rung in self._rungs]
        return self._compared() == "faster" and ratios[-1] > 8 * min(ratios)

    def _compared(self) -> growth.Verdict:
        is_cut = bool(self._rungs) and self._rungs[-1].is_cut
        return growth.compared(self._solution, [(r.size, r.got) for r in self._rungs], is_cut)

    @cached_property
    def verdict(self) -> growth.Verdict:
        verdict = self._compared()
        return "unclear" if verdict == "faster" and self._was_lucky else verdict

    @property
    def _was_lucky(self) -> bool:
        """The solution's curve falters, and ends below a small input: it left these ones early."""
        counts = [steps for _, steps in self._solution[-growth.WINDOW :]]
        is_rising = all(a < b for a, b in pairwise(counts))
        return not is_rising and counts[-1] < self._ladder.small_steps

    def finding(self) -> Finding:
        name = self._subject.own_name
        if not self._ladder.levels:
            return Finding(summary=say("work.no-size", name=name), cause=f"no-size:{name}")
        curve = [(rung.size, rung.got) for rung in self._rungs]
        orders = {"expected": say(f"growth.{growth.order_of(self._solution)}")}
        if self.verdict == "faster":
            own = growth.name_of(curve, self._rungs[-1].is_cut)
            is_told_apart = own != growth.order_of(self._solution)
            orders["got"] = say(f"growth.{own}" if is_told_apart else "growth.more")
        return Finding(
            summary=say(f"work.{self.verdict}", name=name, **orders),
            work=self._rungs[-growth.WINDOW - 1 :],
            notes=self._notes() if self._rungs else [],
            places=[]
            if self.verdict == "within"
            else rules.definition(self._subject.schedule, name),
            cause=f"work:{name}",
        )

    def _notes(self) -> list[Phrase]:
        ladder, subject = self._ladder, self._subject
        key = "work.of-items" if ladder.has_items else "work.of-number"
        notes = [say(key, names=", ".join(ladder.grown))]
        if self.verdict == "within":
            return notes
        inputs = (level.inputs.get(self._costliest) for level in ladder.levels[: len(self._rungs)])
        calls = (subject.text(Case(one)) for one in inputs if one)
        short = [call for call in calls if len(call) <= _SHOWN_CALL and "\n" not in call]
        notes += [say("work.costliest", call=short[-1])] if short else []
        if built_in := self._built_in:
            named = (
                say("work.slices") if built_in == "[:]" else built_in.replace("__delitem__", "del")
            )
            notes.append(say("work.built-in", name=named))
        return notes


def _ladder_of(subject: "FunctionSubject", is_brief: bool) -> Ladder:
    oracle, key = subject.schedule.oracle, subject.name

    def made() -> Ladder:
        from graders.checks.calls.ladder import ladder

        return ladder(oracle, key, is_brief)

    return oracle.remember(f"{'brief-' * is_brief}work:{key}", Ladder, made)
