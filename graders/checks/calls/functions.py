"""One of a spec's `functions` against the solution, a part of its cases at a time."""

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property, partial
from typing import TYPE_CHECKING, TypeVar

from msgspec import structs

from graders.checks.calls import asking, constraints, consulting, scripts, waiving
from graders.checks.calls.judging import explain_call
from graders.checks.calls.screening import Case, Suite
from graders.checks.calls.smaller import Smaller
from graders.checks.calls.suite import build
from graders.checks.calls.trying import Miss, Trier
from graders.checks.context import Context
from graders.checks.verdicts import Fault, Faults, Undecided, doubting
from graders.course.checks import CallsCheck
from graders.results import Finding, say
from graders.running.program import OutOfPatience
from graders.values import Made, parts, showing, wire
from graders.values.shrinking import size

if TYPE_CHECKING:
    from graders.grading.schedule import Schedule

T = TypeVar("T")
# A program that is right but slow is not made to go through every generated case.
_BUDGET = 1_500_000
_SLOW_STEPS = 40_000
_SLOW_EXAMPLE_STEPS = 30_000_000
_SHRINK_ROUNDS = 25
_HISTORIES, _IDLE_CASES = 30, 20


def faults(context: Context[CallsCheck]) -> Faults:
    check, schedule = context.check, context.schedule
    graded = schedule.shared(_Graded, check.calls)
    if not graded.suite.is_repeatable:
        raise Undecided(Finding(summary=say("call.unrepeatable", name=check.calls)))
    misses = graded.misses(check.part)
    if wrong := [miss for miss in misses if miss.difference != "unknown"]:
        behaviour = [(m.case.call, m.got.error.kind if m.got.error else m.got.value) for m in wrong]
        if graded.function.unsure and not graded.fails_an_example():
            raise doubting(graded.explain(check.part, context.may_shrink), graded.function.unsure)
        yield Fault(behaviour, lambda: graded.explain(check.part, context.may_shrink))
    elif graded.is_idle():
        yield Fault("idle", lambda: graded.explain("all", context.may_shrink))
    if check.part in ("all", "examples"):
        yield from graded.script_faults()
    if breach := constraints.breach(schedule, check.calls, graded.function):
        yield Fault("breach", lambda: breach)
    if misses and not wrong:
        raise Undecided(graded.finding(misses[0]))
    if not (graded.suite.cases or graded.suite.examples):
        raise Undecided(Finding(summary=say("call.no-case", name=check.calls)))


class _Graded(Trier):
    def __init__(self, schedule: "Schedule", name: str) -> None:
        self._schedule, self._oracle = schedule, schedule.oracle
        self.function = schedule.student.exercise.spec.functions[name]
        suite = self._oracle.remember(f"function:{name}", Suite, lambda: self._build(name))
        self._waived = waived = schedule.student.exercise.waived
        if waived:
            from graders.checks.calls.replacing import cases_without

            left = partial(cases_without, self._oracle, self.function, suite, waived)
            cases = self._oracle.remember(f"waived:{name}", list[Case], left)
            suite = structs.replace(suite, cases=cases)
        super().__init__(schedule.student, suite, self.function)
        self._misses: dict[str, list[Miss]] = {}
        self._smallest: dict[str, Miss] = {}
        self._is_slow = False
        self._is_idle: bool | None = None

    def _build(self, name: str) -> Suite:
        oracle = self._oracle
        with consulting.blaming_the_solution(oracle):
            routines, examples = consulting.routines(oracle), consulting.examples(oracle)
            return build(
                oracle.solution, routines, name, self.function, examples, oracle.seed
            ).suite

    def misses(self, part: str) -> list[Miss]:
        if part not in self._misses:
            cases = self._cases(part)
            results = self.attempt(cases, budget=_BUDGET) if cases else []
            # A naive recursion runs out of steps too, but smaller cases show it slowing down first.
            if (
                results
                and results[-1].error
                and results[-1].error.kind == "steps"
                and self._slows()
            ):
                results.pop()
            misses = self.compare(cases, results)
            left = [case for case in cases[len(results) :] if case.part == "examples"]
            if left and not misses:
                misses = self.compare(left, self.attempt(left, _SLOW_EXAMPLE_STEPS))
            self._misses[part] = misses
        return self._misses[part]

    def _cases(self, part: str) -> list[Case]:
        """A part with no case of its own goes with the ordinary ones, so its points are not free."""
        own = [case for case in self.suite.cases if case.part == part]
        if own or (part == "examples" and self.suite.examples):
            return own
        return self.suite.cases if part in ("all", "ordinary") else self._cases("ordinary")

    def is_idle(self) -> bool:
        """Whether it is wrong, and gives one outcome or one of its arguments whatever it is asked.

        Such a function may pass a part with few cases by luck.
        """
        if self._is_idle is None:
            cases = self.suite.cases[:_IDLE_CASES] + self.suite.cases[::-7][:_IDLE_CASES]
            shown = [case for case in self.suite.cases if case.part == "examples"][:_IDLE_CASES]
            cases = [*shown, *cases]
            results = self.attempt(cases, _SLOW_STEPS, go_on=True, after=True) if cases else []
            outcomes = {
                repr((r.value, r.after, r.printed, r.error and r.error.kind)) for r in results
            }
            echoes = all(
                wire.decode(result.value) in parts(self._call(case))[:1] and not result.after
                for case, result in zip(cases, results, strict=False)
            )
            is_plain = len(results) == len(cases) and (len(outcomes) == 1 or echoes)
            self._is_idle = is_plain and bool(self._wrong("all"))
        return self._is_idle

    def fails_an_example(self) -> bool:
        shown = [miss for miss in self._wrong("examples") if miss.case.part == "examples"]
        return bool(shown) or any(self.script_misses())

    def _slows(self) -> bool:
        """Whether it gets some case right with far more work than the solution needs."""
        if not self._is_slow:
            cases = self.suite.cases
            results = self.attempt(cases, budget=_BUDGET, go_on=True)
            self._is_slow = any(
                (got.steps or 0) > _SLOW_STEPS + 100 * (case.expected.steps or 0)
                and not self.compare([case], [got])
                for case, got in zip(cases, results, strict=False)
            )
        return self._is_slow

    def script_faults(self) -> Faults:
        rules, names = self.suite.judge.rules, partial(constraints.own_names, self._schedule)
        for script, results, difference in self.script_misses():
            finding = scripts.explain_script(
                self._student, script, results, difference, rules, names()
            )
            if difference == "unknown":
                raise Undecided(finding)
            yield Fault((len(script), finding.got), partial(structs.replace, finding))

    def explain(self, part: str, may_shrink: bool) -> Finding:
        """The examples come first in a report, so they show the smallest failure of any part."""
        own = self._simplest(part, may_shrink)
        if part != "examples" or (own.got.error and not asking.is_exception(own.got.error)):
            return self.finding(own)
        others = [p for p in ("boundaries", "ordinary") if self._wrong(p)] if may_shrink else []
        best = min([own, *(self._simplest(p, may_shrink) for p in others)], key=self._size)
        finding = self.finding(best)
        shown = (miss.case for miss in self._wrong(part) if miss.case.part == "examples")
        if (case := next(shown, best.case)) == best.case or not finding.calls:
            return finding
        example = self._call(case)
        note = say(
            "call.example-too", call=showing.show(structs.replace(example, name=self._own_name))
        )
        return structs.replace(finding, notes=[*finding.notes, note])

    def finding(self, miss: Miss) -> Finding:
        suite, calls = self.suite, [self._call(case) for case in (*miss.earlier, miss.case)]
        outcomes = miss.case.expected, miss.got
        finding = explain_call(
            self._student, suite.judge, miss.difference, calls, suite.parameters, outcomes
        )
        if not finding.calls:
            return finding
        return structs.replace(
            finding,
            places=finding.places or constraints.definition(self._schedule, self._own_name),
            cause=finding.cause or f"calls:{suite.name}:{miss.difference == 'exception'}",
            only_on=self._only_on,
        )

    @cached_property
    def _only_on(self) -> str:
        suite, known = self.suite, [m.case for found in self._misses.values() for m in found]
        with suppress(OutOfPatience):
            if self._schedule.shrinks and not self._student.has_hung:
                return self._kept("audit", lambda: waiving.Audit(suite)).only_on(known, self._tried)
        return ""

    def _tried(self, cases: list[Case]) -> list[Case]:
        """Those that go wrong. After an endless loop, the rest are taken to go wrong too."""
        results = self.attempt(cases, budget=_BUDGET, go_on=True) if cases else []
        is_stopped = results and results[-1].error and not asking.is_exception(results[-1].error)
        wrong = [miss.case for miss in self.compare(cases, results)]
        return wrong + (cases[len(results) :] if is_stopped else [])

    @property
    def _own_name(self) -> str:
        return self._student.own_name(self.suite.name)

    def _wrong(self, part: str) -> list[Miss]:
        return [miss for miss in self.misses(part) if miss.difference != "unknown"]

    def _call(self, case: Case) -> Made:
        return asking.decode(self.suite.name, case.call)

    def _size(self, miss: Miss) -> tuple[int, tuple[int, float]]:
        return len(miss.earlier), size(self._call(miss.case))

    def _simplest(self, part: str, may_shrink: bool) -> Miss:
        if part not in self._smallest:
            miss = self._wrong(part)[0]
            with suppress(OutOfPatience):
                miss = self._isolated(miss)
                is_stopped = miss.got.error and not asking.is_exception(miss.got.error)
                if may_shrink and not (is_stopped or miss.earlier or self._oracle.is_frozen):
                    miss = self._shrunk(miss, part)
            self._smallest[part] = miss
        return self._smallest[part]

    def _isolated(self, miss: Miss) -> Miss:
        """With only the earlier calls that it needs: a function may keep things between calls."""
        earlier = list(miss.earlier)
        if not earlier or (miss.got.error and not asking.is_exception(miss.got.error)):
            return structs.replace(miss, earlier=())
        singles = ([case] for case in [miss.case, *earlier[::-1]][:_HISTORIES])
        for history in ([], *singles, earlier):
            cases = [*history, miss.case]
            found = self.compare(cases, self.attempt(cases))
            if found and len(found[0].earlier) == len(history):
                return found[0]
        return miss

    def _shrunk(self, miss: Miss, part: str) -> Miss:
        smaller = self._kept("smaller", lambda: Smaller(self._oracle, self.function, self.suite))
        path: list[Case] = []
        for _ in range(_SHRINK_ROUNDS):
            path.append(miss.case)
            cases = smaller.cases(path, part)
            if self._waived:
                cases = waiving.outside(self.suite, cases, self._waived)
            found = self.compare(cases, self.attempt(cases)) if cases else []
            better = next((self._isolated(m) for m in found if m.difference != "unknown"), None)
            if not better or better.earlier:
                break
            miss = better
        return miss

    def _kept(self, kind: str, make: Callable[[], T]) -> T:
        """What serves every program that is graded on this suite."""
        return self._oracle.remember(f"{kind}:{self.suite.name}", None, make)
