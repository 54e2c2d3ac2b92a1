"""The kinds of a function's cases and of a class's scripts, and what is left once some are waived."""

import ast
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from functools import partial
from itertools import takewhile

from graders.checks import kinds
from graders.checks.calls import asking
from graders.checks.calls.blaming import Run
from graders.checks.calls.inputs import bind
from graders.checks.calls.screening import Case, Suite
from graders.checks.calls.scripts import Line, Script
from graders.course.calls import CONSTRUCTOR
from graders.values import Made, parts, wire


def of_case(suite: Suite, case: Case) -> kinds.Kinds:
    arguments = bind(suite.parameters, asking.decode(suite.name, case.call)) or {}
    return kinds.of_call(suite.name, arguments, bool(case.expected.error))


def of_arguments(function: str, arguments: Sequence[object], raises: bool) -> kinds.Kinds:
    return kinds.of_call(function, {str(n): a for n, a in enumerate(arguments, 1)}, raises)


def outside(suite: Suite, cases: Sequence[Case], waived: Collection[str]) -> list[Case]:
    return [case for case in cases if of_case(suite, case).isdisjoint(waived)]


class Audit:
    """Names the kind that a program's failures are confined to. One serves a whole class."""

    def __init__(self, suite: Suite) -> None:
        self._suite = suite
        self._kinds: dict[int, kinds.Kinds] = {}
        self._named: dict[tuple[int, ...], str] = {}

    def only_on(
        self, known: Sequence[Case], wrong_among: Callable[[list[Case]], list[Case]]
    ) -> str:
        """A check stops at its first crash, so the failures that are `known` may not be all."""
        suite = self._suite
        if not (shared := kinds.common(map(self._kinds_of, known))):
            return ""
        # The likeliest to go wrong go last: one of them may never end.
        wrong = wrong_among(
            sorted(suite.cases, key=lambda case: len(shared & self._kinds_of(case)))
        )
        if (key := tuple(map(id, wrong))) not in self._named:
            has_work = partial(_has_work, suite)
            self._named[key] = kinds.narrowest(wrong, suite.cases, self._kinds_of, has_work)
        return self._named[key]

    def _kinds_of(self, case: Case) -> kinds.Kinds:
        """Only for the suite's own cases, which outlive their ids."""
        if id(case) not in self._kinds:
            self._kinds[id(case)] = of_case(self._suite, case)
        return self._kinds[id(case)]


def _has_work(suite: Suite, cases: list[Case]) -> bool:
    """Whether a constant, and an echo, would each fail one of them."""
    outcomes = {repr((c.expected.value, c.expected.after, c.expected.printed)) for c in cases}
    return len(outcomes) > 1 and any(
        wire.decode(case.expected.value) not in parts(_call(suite, case)) for case in cases
    )


def _call(suite: Suite, case: Case) -> Made:
    return asking.decode(suite.name, case.call)


def of_line(owner: str, line: Line) -> kinds.Kinds:
    call = next((n for n in ast.walk(ast.parse(line.source)) if isinstance(n, ast.Call)), None)
    if line.is_probe or not (call and line.member):
        return set()
    arguments: list[object] = [object() for _ in call.args]
    for index, node in enumerate(call.args):
        with suppress(ValueError, TypeError):
            arguments[index] = ast.literal_eval(node)
    name = owner if line.member in (CONSTRUCTOR, owner) else f"{owner}.{line.member}"
    return of_arguments(name, arguments, bool(line.expected.error))


def only_in(owner: str, member: str, runs: Sequence[Run]) -> str:
    """Of the calls of a member, the kind after which a run first goes wrong."""
    calls, wrong = [], []
    for run in runs:
        end = run.first_wrong()
        actions = [
            line for line in run.script[: None if end is None else end + 1] if not line.is_probe
        ]
        calls += [line for line in actions if line.member == member]
        wrong += actions[-1:] if end is not None else []
    return kinds.narrowest(wrong, calls, partial(of_line, owner)) if calls else ""


def cut_short(owner: str, scripts: list[Script], waived: Collection[str]) -> list[Script]:
    """Each up to its first line of a waived kind, on which all that follows depends."""
    cut = (
        list(takewhile(lambda line: of_line(owner, line).isdisjoint(waived), s)) for s in scripts
    )
    return list(filter(None, cut))
