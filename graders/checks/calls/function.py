"""One of a spec's `functions` in one program, against the solution."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from functools import cached_property, partial
from typing import TYPE_CHECKING

from msgspec import structs

from graders.checks.calls import findings, requests, rules
from graders.checks.calls.judge import Judge
from graders.checks.calls.subject import CallMiss, CallSubject, is_large, is_plainly_right
from graders.checks.subject import UNKNOWN, is_tried
from graders.course.calls import Function
from graders.course.checks import CallsCheck
from graders.oracle.frozen import Case, Standing, Suite
from graders.results import Finding, Phrase, say
from graders.running import steps as counted
from graders.running.events import Result
from graders.running.program import OutOfPatience
from graders.text import printable, shorten
from graders.values import Made, Value, everything_in, parts, reprs, wire
from graders.values.smaller import size
from graders.values.steps import Step

if TYPE_CHECKING:
    from graders.checks.schedule import Schedule

_SPARE_STEPS = 1_000_000
_SLOW_STEPS, _EXAMPLE_STEPS = 40_000, 30_000_000
_DEEP = 300
"""From a number or a length like this, a right recursion may well overflow."""
_HISTORIES, _IDLE_CASES, _COMPARED, _FIRST_TRY = 30, 20, 200, 25
_MOST_KNOWN, _LONGEST_KNOWN = 20_000, 1000
_COUNTED = ("vouched", "likely")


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
        self._laborious: list[Case] = []
        """Those that it gets right with much work, as a naive recursion does."""
        self._is_probed = False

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
        for standing in _COUNTED:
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
        counted = [at for at, case in enumerate(self.suite.calls) if case.standing in _COUNTED]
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
        results = self.attempt(cases, budget=_budget(cases), go_on=go_on)
        self._note_labour(cases, results)
        misses = self.compare(cases, results, indexes)
        if (left := indexes[len(results) :]) and not is_hasty and (go_on or not misses):
            self.is_partial = True
            misses += self._run_left_over(left, with_examples=not misses)
        return sorted({m.index: m for m in reversed(misses)}.values(), key=lambda m: m.index)

    def _run_left_over(self, indexes: list[int], with_examples: bool) -> list[CallMiss]:
        """A slow program still meets every example, and the smallest input with each trait."""
        calls = self.suite.calls
        examples = [at for at in indexes if calls[at].is_example and with_examples]
        light = [at for at in indexes if calls[at].traits and not is_large(calls[at])]
        firsts = {calls[at].traits: at for at in reversed(light)}
        smallest = sorted(firsts.values(), key=lambda at: (calls[at].expected.steps, at))
        shown, odd = [calls[at] for at in examples], [calls[at] for at in smallest]
        return [
            *self.compare(shown, self.attempt(shown, _EXAMPLE_STEPS), examples),
            *self.compare(odd, self.attempt(odd, budget=_budget(odd) // 4, go_on=True), smallest),
        ]

    def call_misses(self, cases: list[Case], indexes: list[int]) -> list[CallMiss]:
        return self.compare(cases, self.attempt(cases, go_on=True), indexes)

    def attempt(
        self,
        cases: Sequence[Case],
        steps: int | None = None,
        go_on: bool = False,
        **options: object,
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
            **options,  # type: ignore[arg-type]
        )

    def compare(
        self, cases: Sequence[Case], results: Sequence[Result], indexes: Sequence[int] = ()
    ) -> list[CallMiss]:
        judge, misses = self.judge, list[CallMiss]()
        for at, (case, got) in enumerate(zip(cases, results, strict=False)):
            if not judge.after and is_plainly_right(case, got):
                continue
            difference = self._difference(case, got)
            if case.standing == "unanswered":
                difference = None if got.error else "value"
            if difference and not (self.is_spared(case, got) or self.is_accepted(case, difference)):
                index = indexes[at] if indexes else -1
                misses.append(
                    self.miss(
                        index, case, got, difference, cases[:at] if len(misses) < _COMPARED else ()
                    )
                )
        return misses

    def _difference(self, case: Case, got: Result) -> str | None:
        """Much of a class gives the same other result, which is judged once for all."""
        judge = self.judge
        if got.error or case.expected.raises or judge.after or judge.misprints or judge.accepts:
            return judge.difference(case.input, case.expected, got)
        known, key = self._differences, repr((case.expected.value, got.value))
        if key not in known:
            difference = judge.difference(case.input, case.expected, got)
            if len(known) > _MOST_KNOWN or len(key) > _LONGEST_KNOWN:
                return difference
            known[key] = difference
        return known[key]

    @cached_property
    def _differences(self) -> dict[str, str | None]:
        return self.schedule.oracle.remember(f"differences:{self.judge!r}", None, dict)

    def is_spared(self, case: Case, got: Result) -> bool:
        if not got.error or super().is_spared(case, got):
            return bool(got.error)
        kind = got.error.limit or got.error.kind
        if kind == "steps":
            is_large = not self.schedule.is_hasty and self._is_large_for_it(case)
            return is_large and not self._is_too_slow(case)
        is_overwhelmed = kind in ("cpu", "memory", "RecursionError", "StackOverflowError")
        may_be_spared = self.function.ask and not case.is_example and "call" not in case.input
        return is_overwhelmed and may_be_spared and _magnitude(self.call(case)) > _DEEP

    def _is_too_slow(self, case: Case) -> bool:
        """An example must be got through, however long that takes."""
        if not case.is_example or "call" in case.input:
            return case.is_example
        got = self.attempt([case], _EXAMPLE_STEPS)[0]
        return bool(self.judge.difference(case.input, case.expected, got))

    def _is_large_for_it(self, case: Case) -> bool:
        """On an input far smaller than any that it is slow on, it is not slow: it never ends."""
        if not (self._laborious or self._is_probed):
            self._is_probed = True
            cases = [case for case in self.suite.calls if case.standing in _COUNTED]
            self._note_labour(cases, self.attempt(cases, budget=_budget(cases), go_on=True))
        if "call" in case.input:
            return bool(self._laborious)
        return any(
            2 * case.expected.steps >= other.expected.steps
            or 2 * _magnitude(self.call(case)) >= _magnitude(self.call(other))
            for other in self._laborious
        )

    @property
    def is_laborious(self) -> bool:
        return bool(self._laborious)

    def _note_labour(self, cases: Sequence[Case], results: Sequence[Result]) -> None:
        self._laborious += [
            case
            for case, got in zip(cases, results, strict=False)
            if (got.steps or 0) > _SLOW_STEPS + 100 * case.expected.steps
            and not self.judge.difference(case.input, case.expected, got)
        ]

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
        own = {case.part for case in self.suite.calls if case.standing in _COUNTED}
        return own | ({"examples"} if self.suite.scripts else set())

    def layout(self) -> object:
        return sorted(self._parts)

    @cached_property
    def _is_idle(self) -> bool:
        """Whether it gives one outcome, or one of its arguments, whatever it is asked.

        Such a function may pass a part with few cases by luck.
        """
        calls = [case for case in self.suite.calls if case.standing in _COUNTED]
        shown = [case for case in calls if case.is_example][:_IDLE_CASES]
        cases = [*shown, *calls[:_IDLE_CASES], *calls[::-7][:_IDLE_CASES]]
        results = self.attempt(cases, _SLOW_STEPS, go_on=True, after=True)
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
        return "\n".join(findings.written(self._notation, [Step(self.call(case))], hints))

    def explain(self, charged: list[CallMiss], misses: list[CallMiss], may_shrink: bool) -> Finding:
        """The first part to be explained leads the report, so it shows the smallest miss of all."""
        if charged[0].index >= len(self.suite.calls):
            return structs.replace(
                self.script_finding(charged[0]), cause=f"calls:{self.name}:False"
            )
        standing = max((miss.standing for miss in misses), key=(*_COUNTED, "beyond").index)
        is_first = may_shrink and standing not in self._has_shrunk
        self._has_shrunk.add(standing)
        is_stopped = _is_stopped(charged[0].got)
        among = charged if is_stopped or not is_first else [*charged[:_COMPARED], *_firsts(misses)]
        candidates = [m for m in among[: _COMPARED + 4] if m.index < len(self.suite.calls)]
        miss = self._isolated(min(candidates, key=self._size))
        if is_first and not (miss.earlier or _is_stopped(miss.got) or self.suite.is_whole):
            miss = self._shrunk(miss)
        finding = self._finding(miss)
        if not finding.calls:
            return finding
        notes = [
            *finding.notes,
            *rules.text_identity(self.schedule, self.own_name),
            *self._about_examples(charged, miss),
            *self._about_all(misses),
        ]
        if "symmetric" in self.function.laws and not miss.got.error:
            from graders.checks.calls.symmetry import asymmetry

            notes += asymmetry(self, miss, may_search=is_first)
        return structs.replace(finding, notes=notes)

    def _size(self, miss: CallMiss) -> tuple[int, float]:
        key = f"size:{self.name}:{miss.case.input!r}"
        return self.schedule.oracle.remember(key, None, lambda: size(self.call(miss.case)))

    def _finding(self, miss: CallMiss) -> Finding:
        calls = [self.call(case) for case in (*miss.earlier, miss.case)]
        is_its_language = self.student.exercise.spec.entry.endswith(self.student.language.suffix)
        declared = self.suite.parameters if is_its_language else []
        parameters = declared or rules.parameters(self.schedule, self.own_name)
        outcomes = miss.case.expected, miss.got
        finding = findings.of_call(
            self.student, self._notation, self.judge, miss.difference, calls, parameters, outcomes
        )
        if not finding.calls:
            return finding
        labels = zip(self.suite.labels, calls[-1].arguments, strict=False)
        return structs.replace(
            finding,
            labels=[known.get(repr(value), repr(value)) for known, value in labels if known],
            cause=finding.cause or f"calls:{self.name}:{miss.difference == 'exception'}",
            counterexample=None if miss.earlier else self.counterexample(miss.case),
        )

    def _about_examples(self, charged: list[CallMiss], shown: CallMiss) -> Iterator[Phrase]:
        example = next((miss.case for miss in charged if miss.case.is_example), shown.case)
        if example.input != shown.case.input and "\n" not in self.text(example):
            call = Step(structs.replace(self.call(example), name=self.own_name))
            yield say("call.example-too", call=shorten(printable(self._notation.step(call)), 300))

    def _about_all(self, misses: list[CallMiss]) -> Iterator[Phrase]:
        """Where every input was tried: how many go wrong."""
        if not self.suite.is_whole or any(miss.got.error for miss in misses):
            return
        wrong, total = (
            {repr(c.input) for c in own} for own in ([m.case for m in misses], self.cases)
        )
        yield say("call.wrong-count", wrong=len(wrong), total=len(total))

    def _isolated(self, miss: CallMiss) -> CallMiss:
        """With only the earlier calls that it needs: a function may keep things between calls."""
        earlier = list(miss.earlier)
        if not earlier or _is_stopped(miss.got):
            return structs.replace(miss, earlier=())
        singles = ([case] for case in [miss.case, *earlier[::-1]][:_HISTORIES])
        with suppress(OutOfPatience):
            for history in ([], *singles, earlier):
                cases = [*history, miss.case]
                found = self.compare(cases, self.attempt(cases))
                if found and len(found[0].earlier) == len(history):
                    return found[0]
        return miss

    def _shrunk(self, miss: CallMiss) -> CallMiss:
        if self.schedule.oracle.is_frozen:
            return miss
        from graders.checks.calls.drafts import smaller_calls
        from graders.checks.shrinker import shrunk

        standings: Collection[str] = (miss.standing, "vouched")
        standings = _COUNTED if self.is_wrong and miss.standing != "beyond" else standings
        smaller = partial(smaller_calls, self, standings)

        def first_failure(cases: list[Case]) -> CallMiss | None:
            found = self.compare(cases, self.attempt(cases))
            alike = (one for one in found if one.is_certain == miss.is_certain)
            better = next((self._isolated(one) for one in alike if one.difference != UNKNOWN), None)
            return better if better and not better.earlier else None

        return shrunk(miss, lambda one: smaller(one.case), first_failure, tries=2000, batch=150)


def _firsts(misses: list[CallMiss]) -> list[CallMiss]:
    """The smallest of each part that did not have to be stopped."""
    sound = (miss for miss in reversed(misses) if not _is_stopped(miss.got))
    return [*{miss.case.part: miss for miss in sound}.values()]


def _is_stopped(got: Result) -> bool:
    return bool(got.error) and not requests.is_exception(got.error)


def _budget(cases: Sequence[Case]) -> int:
    """A program that is right but slow is not made to go through every generated case."""
    return _SPARE_STEPS + 10 * sum(case.expected.steps for case in cases)


def _hasty_allowance(solution_steps: int) -> int:
    return 20 * solution_steps + 2000


def _magnitude(value: Value) -> float:
    numbers = (abs(part) for part in everything_in(value) if isinstance(part, int | float))
    return max([size(value)[0], *numbers])
