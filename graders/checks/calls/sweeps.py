"""A function against the solution's, over named `domains`: swept whole when they are small."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec import Struct, structs

from graders.checks import failures, kinds
from graders.checks.calls import asking, constraints, consulting, waiving
from graders.checks.calls.judging import Difference, Judge, explain_call
from graders.checks.calls.screening import is_deliberate
from graders.checks.calls.spaces import Case, Space
from graders.checks.context import Context
from graders.checks.dialogue.playing import Dialogues
from graders.checks.verdicts import Fault, Faults, Undecided
from graders.course.checks import SweepCheck
from graders.oracle import NotFrozen, Oracle
from graders.results import Finding, Phrase, say
from graders.running import steps as counted
from graders.running.events import Result
from graders.text import printable, squash
from graders.values import Made, Value, showing, wire
from graders.values.comparing import Rules
from graders.values.shrinking import size

if TYPE_CHECKING:
    from graders.grading.schedule import Schedule

_SHRINK_TRIES = 300
_MAX_AUDITED = 1000


class _Miss(Struct, frozen=True):
    case: Case
    expected: Result
    got: Result
    difference: Difference


def faults(context: Context[SweepCheck]) -> Faults:
    return _Sweep(context).faults()


def gets_wrong(schedule: "Schedule", function: str, arguments: Sequence[object]) -> bool:
    """Whether a check of this function has shown that it is wrong on these arguments."""
    for check in schedule.checks.values():
        is_its_own = isinstance(check, SweepCheck) and check.function == function
        if is_its_own and check.points and check.counts:
            schedule.result(check.id)
    return repr(wire.encode(list(arguments))) in schedule.shared(_wrong_calls, function)


def _wrong_calls(_schedule: "Schedule", _function: str) -> set[str]:
    return set()


def answers(oracle: Oracle, function: str, cases: Sequence[Case]) -> list[Result]:
    """The solution may raise an exception on purpose, but not crash."""
    trail, results = oracle.trail, list[Result]()
    trail.load()
    while rest := cases[len(results) :]:
        request = {"op": "sweep", "names": trail.program.spellings(function), "cases": rest}
        request |= {"go_on": ["exception"]} if any(result.error for result in results) else {}
        results += trail.request(dict(request))[: len(rest)]
    for case, result in zip(cases, results, strict=True):
        if (error := result.error) and not (
            oracle.is_frozen or is_deliberate(error, trail.program)
        ):
            call = showing.show(asking.decode(function, case))
            raise oracle.broken(failures.of_failure(error, trail.program), call)
    return results


class _Sweep:
    def __init__(self, context: Context[SweepCheck]) -> None:
        self._context, self._check, self._student = context, context.check, context.student
        self._name = context.check.function
        self._inputs = Space(context)

    def faults(self) -> Faults:
        context, name = self._context, self._name
        cases = context.oracle.remember(context.next_key(), list[Case], self._inputs.cases)
        expected = context.oracle.remember(
            f"answers:{self._check.id}", None, lambda: answers(context.oracle, name, cases)
        )
        is_void = all(result.value is None for result in expected)
        self._judge = Judge(
            rules=Rules(truthy=True),
            result=not (self._check.prints or (is_void and any(r.after for r in expected))),
            after="changed" if is_void and any(result.after for result in expected) else "",
            prints=self._check.prints,
        )
        self._printed = consulting.misprints(
            self._student,
            lambda: zip(map(wire.decode, cases), (r.printed for r in expected), strict=False),
            False,
        )
        if context.exercise.waived:
            cases, expected = self._unwaived(cases, expected) or (cases, expected)
        got = self._attempt(cases, expected)
        misses = [m for m in map(self._miss, cases, expected, got) if m]
        if not (wrong := [miss for miss in misses if miss.difference != "unknown"]):
            if misses:
                raise Undecided(self._finding(misses[0], []))
            return
        context.schedule.shared(_wrong_calls, name).update(
            repr(miss.case)
            for miss in wrong
            # None in place of False leads a game down the same path.
            if not miss.got.error and (miss.expected.value or miss.got.value is not None)
        )
        behaviour = [(tuple(miss.case), self._outcome(miss.got)) for miss in wrong]
        yield Fault(
            behaviour,
            lambda: structs.replace(
                self._explain(cases, got, wrong), only_on=self._only_on(cases, expected, wrong)
            ),
        )

    def _kinds(self, pair: tuple[Case, Result]) -> kinds.Kinds:
        return waiving.of_arguments(self._name, wire.decode(pair[0]), bool(pair[1].error))

    def _unwaived(
        self, cases: list[Case], expected: list[Result]
    ) -> tuple[list[Case], list[Result]] | None:
        pairs = zip(cases, expected, strict=True)
        kept = [p for p in pairs if self._kinds(p).isdisjoint(self._context.exercise.waived)]
        return ([case for case, _ in kept], [result for _, result in kept]) if kept else None

    def _only_on(self, cases: list[Case], expected: list[Result], wrong: list[_Miss]) -> str:
        shared = kinds.common(self._kinds((miss.case, miss.expected)) for miss in wrong)
        if not (shared and self._context.may_shrink and len(cases) <= _MAX_AUDITED):
            return ""
        got = self._attempt(cases, expected, go_on=True)
        pairs = list(zip(cases, expected, strict=True))
        failed = [(m.case, m.expected) for m in map(self._miss, cases, expected, got) if m]
        return kinds.narrowest(
            failed + pairs[len(got) :],
            pairs,
            self._kinds,
            lambda rest: len({repr((r.value, r.after, r.printed)) for _, r in rest}) > 1,
        )

    def _attempt(
        self, cases: Sequence[Case], expected: Sequence[Result], go_on: bool = False
    ) -> list[Result]:
        most = max((result.steps or 0 for result in expected), default=0)
        steps = counted.allowance(most or None)
        past = ("exception",) if go_on or any(result.error for result in expected) else ()
        return asking.sweep(self._student, self._name, cases, steps, go_on=past)

    def _miss(self, case: Case, expected: Result, got: Result) -> _Miss | None:
        if type(expected.value) is bool and expected.value is got.value and not self._check.prints:
            return None
        difference = self._judge.difference(expected, got, self._misprints, case)
        return _Miss(case, expected, got, difference) if difference else None

    def _misprints(self, expected: str, got: str, call: str) -> bool:
        reader = self._context.schedule.shared(Dialogues).reader
        if not reader.values_in(expected):
            return self._printed(expected, got, call)
        return squash(expected) != squash(got) and any(reader.mismatches(expected, got))

    def _explain(self, cases: list[Case], got: list[Result], wrong: list[_Miss]) -> Finding:
        miss = min(wrong, key=_size)
        if (
            self._context.may_shrink
            and self._inputs.whole is None
            and not self._context.oracle.is_frozen
        ):
            miss = self._shrink(miss)
        finding = self._finding(miss, self._history(miss, cases))
        if self._inputs.whole is None or got[-1].error:
            return finding
        results = dict(zip(map(repr, cases), got, strict=True))
        notes = [
            say("call.wrong-count", wrong=len({repr(m.case) for m in wrong}), total=len(results))
        ]
        return structs.replace(
            finding, notes=finding.notes + notes + self._asymmetry(miss, results)
        )

    def _history(self, miss: _Miss, cases: list[Case]) -> list[Case]:
        """The earlier calls without which it goes right: a function may keep things between calls."""
        if miss.got.error or miss.case not in cases:
            return []
        earlier = cases[: cases.index(miss.case, 0)]
        for history in ([], [miss.case], earlier[-1:], earlier[:1], earlier):
            got = self._attempt([*history, miss.case], [miss.expected])[-1]
            if (got.value, got.after, got.printed) == (
                miss.got.value,
                miss.got.after,
                miss.got.printed,
            ):
                return history
        return []

    def _shrink(self, smallest: _Miss) -> _Miss:
        found = [smallest]

        def fails(values: tuple[Value, ...]) -> bool:
            if not self._inputs.holds(values):
                return False
            case = wire.encode(list(values))
            expected = answers(self._context.oracle, self._name, [case])
            if not self._unwaived([case], expected):
                return False
            miss = self._miss(case, expected[0], self._attempt([case], expected)[0])
            found.extend([miss] if miss else [])
            return bool(miss)

        self._context.shrink(self._inputs.strategy(), fails, _SHRINK_TRIES)
        return min(found, key=_size)

    def _outcome(self, result: Result) -> object:
        if result.error:
            return "error"
        if self._check.prints:
            reader = self._context.schedule.shared(Dialogues).reader
            return reader.values_in(printable(result.printed))
        value = wire.decode(result.after or result.value)
        return showing.show(int(value) if isinstance(value, bool) else value)

    def _label(self, function: str, value: wire.Wire) -> str:
        try:
            return str(answers(self._context.oracle, function, [[value]])[0].value)
        except NotFrozen:
            return repr(value)

    def _finding(self, miss: _Miss, history: list[Case]) -> Finding:
        calls = [asking.decode(self._name, case) for case in (*history, miss.case)]
        outcomes = miss.expected, miss.got
        name = self._student.own_name(self._name)
        parameters = constraints.parameters(self._context.schedule, name)
        finding = explain_call(
            self._student, self._judge, miss.difference, calls, parameters, outcomes
        )
        if not finding.calls:
            return finding
        labels = [
            self._label(domain.label, value)
            for domain, value in zip(self._inputs.domains, miss.case, strict=True)
            if domain.label
        ]
        places = finding.places or constraints.definition(self._context.schedule, name)
        return structs.replace(finding, labels=labels, places=places)

    def _asymmetry(self, miss: _Miss, results: dict[str, Result]) -> list[Phrase]:
        if "symmetric" not in self._check.laws:
            return []
        mirror = results[repr(miss.case[::-1])]
        if not self._judge.difference(miss.got, mirror, self._misprints):
            return []
        show = self._student.language.notation.show
        call = Made(self._student.own_name(self._name), tuple(wire.decode(miss.case[::-1])))
        return [
            say("call.asymmetric", call=showing.show(call), got=show(wire.decode(mirror.value)))
        ]


def _size(miss: _Miss) -> tuple[int, float]:
    return size(wire.decode(miss.case))
