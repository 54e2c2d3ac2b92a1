"""One of a spec's `functions` in one program, against the solution."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from msgspec import structs

from graders.checks.calls import findings, requests, rules
from graders.checks.calls.judge import Judge
from graders.checks.calls.pace import SLOW_STEPS, Pace, budget
from graders.checks.calls.subject import CallMiss, CallSubject, is_plainly_right
from graders.checks.subject import COUNTED, UNKNOWN, is_tried
from graders.course.calls import Function
from graders.course.checks import CallsCheck
from graders.oracle.frozen import Case, Standing, Suite
from graders.results import Finding
from graders.running import steps as counted
from graders.running.events import Result
from graders.text import printable
from graders.values import Made, parts, reprs, wire
from graders.values.steps import Step

if TYPE_CHECKING:
    from graders.checks.schedule import Schedule

_IDLE_CASES, _WITH_HISTORY, _FIRST_TRY = 20, 200, 25


class FunctionSubject(CallSubject):
    def __init__(self, schedule: "Schedule", key: str, entry: Function, suite: Suite) -> None:
        super().__init__(schedule, key, entry, suite)
        self.function, self.called = entry, entry.name or key
        self.judge = Judge(
            rules=self.rules,
            returns=suite.returns,
            after="unchanged" if entry.unchanged else "changed" if suite.in_place else "",
            misprints=self.misprints if suite.prints else None,
            accepts=rules.predicate(schedule, entry) if entry.accepts else None,
            open_orders=suite.open_orders,
        )
        self._has_shrunk: set[Standing] = set()
        self.pace = Pace(self)

    @cached_property
    def usual_calls(self) -> list[Case]:
        return [case for case in self.suite.calls if case.standing in COUNTED]

    @cached_property
    def own_name(self) -> str:
        return self.student.own_name(self.called)

    def survey(self) -> list[CallMiss]:
        tried = [at for at, case in enumerate(self.suite.calls) if is_tried(case)]
        return self._run(tried, go_on=True) + self._script_misses()

    @cached_property
    def misses(self) -> list[CallMiss]:
        """Vouched inputs first. A part that fails them, or likely ones after that, ends there."""
        parts_left: dict[str, list[int]] = {}
        for at, case in enumerate(self.suite.calls):
            if is_tried(case):
                parts_left.setdefault(case.part if self._is_split else "all", []).append(at)
        found = self._script_misses()
        for standing in COUNTED:
            is_wrong = any(miss.is_certain and miss.standing == "vouched" for miss in found)
            for part, indexes in parts_left.items() if standing == "vouched" or is_wrong else ():
                own = [at for at in indexes if self.cases[at].standing == standing]
                misses = self._run(own, go_on=part == "examples")
                is_lost = any(miss.is_certain for miss in misses)
                parts_left[part] = [] if is_lost else sorted({*indexes} - {*own})
                found += misses
        return found + self._run([at for own in parts_left.values() for at in own], go_on=True)

    @cached_property
    def _is_split(self) -> bool:
        checks = self.schedule.checks.values()
        return any(
            isinstance(c, CallsCheck) and c.calls == self.name and c.part != "all" for c in checks
        )

    def differs(self) -> bool:
        """Most mutants fail at once, so a few cases go first."""
        counted = [at for at, case in enumerate(self.suite.calls) if case.standing in COUNTED]
        groups = counted[:: len(counted) // _FIRST_TRY + 1], counted
        found = (miss for group in groups for miss in self._run(group, go_on=False))
        return any(miss.difference != UNKNOWN for miss in found) or bool(self._script_misses())

    def example_misses(self) -> list[CallMiss]:
        own = [at for at, case in enumerate(self.suite.calls) if case.is_example]
        return self._run(own, go_on=True) + super().example_misses()

    def _script_misses(self) -> list[CallMiss]:
        return [misses[0] for _, _, misses in self.script_runs if misses]

    def _run(self, indexes: list[int], go_on: bool) -> list[CallMiss]:
        """The likeliest go first, as an odd input may spoil what follows it, or never end."""
        calls, is_hasty = self.suite.calls, self.schedule.is_hasty
        indexes = sorted(indexes, key=lambda at: (len(calls[at].traits), at))
        # Each example goes twice, for a function that keeps something from one call to the next.
        indexes += [
            at for at in indexes if calls[at].is_example and calls[at].expected.steps < 1000
        ]
        cases = [calls[at] for at in indexes]
        results = self.attempt(cases, budget=budget(cases), go_on=go_on)
        self.pace.note(cases, results)
        misses = self.compare(cases, results, indexes)
        if (left := indexes[len(results) :]) and not is_hasty and (go_on or not misses):
            self.is_partial = True
            misses += self.pace.left_over(left, with_examples=not misses)
        return sorted({m.index: m for m in reversed(misses)}.values(), key=lambda m: m.index)

    def misses_at(self, indexes: list[int], **options: Any) -> list[CallMiss]:
        cases = [self.suite.calls[at] for at in indexes]
        return self.compare(cases, self.attempt(cases, **options), indexes)

    def call_misses(self, cases: list[Case], indexes: list[int]) -> list[CallMiss]:
        return self.compare(cases, self.attempt(cases, go_on=True), indexes)

    def attempt(
        self,
        cases: Sequence[Case],
        steps: int | None = None,
        go_on: bool = False,
        **options: Any,
    ) -> list[Result]:
        if not cases:
            return []
        allow = _hasty_allowance if self.schedule.is_hasty else counted.allowance
        passed_over = ["exception"] if go_on or any(case.expected.raises for case in cases) else []
        options = {"after": bool(self.judge.after), "before": self.suite.in_place, **options}
        return requests.sweep(
            self.student,
            self.called,
            [case.input for case in cases],
            steps or [allow(case.expected.steps) for case in cases],
            go_on=[*passed_over, "steps", "input"] if go_on else passed_over,
            fields=self.suite.looks,
            draws=self.suite.draws,
            signatures=self.suite.signatures,
            **options,
        )

    def compare(
        self, cases: Sequence[Case], results: Sequence[Result], indexes: Sequence[int] = ()
    ) -> list[CallMiss]:
        judge, misses = self.judge, list[CallMiss]()
        for at, (case, got) in enumerate(zip(cases, results, strict=False)):
            if not judge.after and is_plainly_right(case, got):
                continue
            difference = judge.difference(case.input, case.expected, got)
            if case.standing == "unanswered":
                difference = None if got.error else "value"
            if difference and not (self.is_spared(case, got) or self.is_accepted(case, difference)):
                index = indexes[at] if indexes else -1
                misses.append(
                    self.miss(
                        index,
                        case,
                        got,
                        difference,
                        cases[:at] if len(misses) < _WITH_HISTORY else (),
                    )
                )
        return misses

    def is_spared(self, case: Case, got: Result) -> bool:
        if not (failure := got.error):
            return False
        return super().is_spared(case, got) or self.pace.excuses(
            case, failure.limit or failure.kind
        )

    def charged(self, part: str, misses: list[CallMiss]) -> list[CallMiss]:
        """A part with no case of its own goes with the ordinary ones, so its points are not free."""
        if misses and misses[0].standing == "beyond":
            return misses if part in ("all", self._part_of(misses[0])) else []
        if part not in ("all", *self._parts):
            part = "ordinary" if "ordinary" in self._parts else "all"
        own = [miss for miss in misses if part in ("all", self._part_of(miss))]
        return own or (misses if misses and misses[0].is_certain and self._is_idle else [])

    def _part_of(self, miss: CallMiss) -> str:
        return miss.case.part if miss.index < len(self.suite.calls) else "examples"

    @cached_property
    def _parts(self) -> set[str]:
        own = {case.part for case in self.usual_calls}
        return own | ({"examples"} if self.suite.scripts else set())

    def layout(self) -> object:
        return sorted(self._parts)

    @cached_property
    def _is_idle(self) -> bool:
        """Whether it gives one outcome, or one of its arguments, whatever it is asked.

        Such a function may pass a part with few cases by luck.
        """
        calls = self.usual_calls
        shown = [case for case in calls if case.is_example][:_IDLE_CASES]
        cases = [*shown, *calls[:_IDLE_CASES], *calls[::-7][:_IDLE_CASES]]
        results = self.attempt(cases, SLOW_STEPS, go_on=True, after=True)
        outcomes = {repr((r.value, r.after, r.printed, r.error and r.error.kind)) for r in results}
        echoes = all(
            wire.decode(result.value) in parts(self.call(case))[:1] and not result.after
            for case, result in zip(cases, results, strict=False)
        )
        return len(results) == len(cases) > 0 and (len(outcomes) == 1 or echoes)

    def breach(self) -> Finding | None:
        return self._breach

    @cached_property
    def _breach(self) -> Finding | None:
        return rules.forbidden_use(
            self.schedule, self.called, self.entry
        ) or rules.lack_of_recursion(self)

    def habits(self) -> list[str]:
        return [*rules.habits(self)]

    def behaviour(self, charged: list[CallMiss]) -> object:
        if self.rules.truthy:
            return [(tuple(miss.case.input), self._meaning(miss.got)) for miss in charged]
        return [(m.case.input, m.got.error.kind if m.got.error else m.got.value) for m in charged]

    def _meaning(self, got: Result) -> object:
        """The same for `True` and `1`, and for one value in two wordings."""
        if got.error:
            return "error"
        if self.suite.prints:
            from graders.checks.runs.recordings import Recordings

            return self.schedule.shared(Recordings).patterns.values_in(printable(got.printed))
        value = wire.decode(got.after or got.value)
        return reprs.show(int(value) if isinstance(value, bool) else value)

    def call(self, case: Case) -> Made:
        return requests.decode(self.called, case.input)

    def written(self, index: int) -> str:
        if index >= len(self.suite.calls):
            return super().written(index)
        return self.text(self.cases[index])

    def text(self, case: Case) -> str:
        hints = [declared for name, declared in self.suite.parameters if name[0] != "*"]
        return "\n".join(findings.written(self.notation, [Step(self.call(case))], hints))

    def explain(self, charged: list[CallMiss], misses: list[CallMiss], may_shrink: bool) -> Finding:
        from graders.checks.calls import function_findings

        if charged[0].index >= len(self.suite.calls):
            return structs.replace(
                self.script_finding(charged[0]), cause=f"calls:{self.name}:False"
            )
        standing = max((miss.standing for miss in misses), key=(*COUNTED, "beyond").index)
        is_first = may_shrink and standing not in self._has_shrunk
        self._has_shrunk.add(standing)
        return function_findings.explain(self, charged, misses, is_first)


def _hasty_allowance(solution_steps: int) -> int:
    return 20 * solution_steps + 2000
