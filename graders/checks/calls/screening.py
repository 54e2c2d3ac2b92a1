"""Asks the solution about calls, and keeps those on which its answer is the only right one."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Literal

from msgspec import Struct, field, structs

from graders.checks import failures
from graders.checks.calls import asking, scripts
from graders.checks.calls.inputs import Inputs, Shape, bind
from graders.checks.calls.judging import Judge
from graders.course.calls import Function, listed
from graders.languages.routines import Parameter
from graders.running.events import Failure, Result
from graders.running.program import Program
from graders.values import Made, Value, everything_in, mapped, parts, rebuilt, showing, wire
from graders.values import domains as d
from graders.values.comparing import Rules, is_comparable, same
from graders.values.shrinking import size

Part = Literal["examples", "ordinary", "boundaries", "errors"]
Site = tuple[str, int]
"""An exception's class, and the line of the solution that it comes from."""
LEAST_STEPS = 20_000
_MAX_CHARACTERS = 4000
_HOPELESS = ("missing", "cpu", "blocked", "wall", "compile", "SyntaxError")


class Case(Struct, frozen=True):
    call: wire.Wire
    expected: Result
    part: Part = "ordinary"


class Suite(Struct, kw_only=True):
    name: str
    parameters: list[Parameter]
    judge: Judge = Judge()
    fields: asking.Fields = field(default_factory=dict)
    cases: list[Case] = field(default_factory=list)
    """The smallest first."""
    examples: list[scripts.Script] = field(default_factory=list)
    """Those whose arguments only a script can make."""
    is_repeatable: bool = True
    shapes: list[Shape] = field(default_factory=list)
    sites: list[Site] = field(default_factory=list)
    may_give_none: bool = True
    steps: int = LEAST_STEPS
    """Where the solution needs more, a call is too far from the examples."""
    constants: list[Any] = field(default_factory=list)


class BrokenSolution(Exception):
    def __init__(self, failure: Failure, doing: str) -> None:
        self.failure, self.doing = failure, doing


def is_required(
    failure: Failure, sites: Sequence[Site], raises: Sequence[str], solution: Program
) -> bool:
    """An exception is required where an example reaches it, or else where `raises` lists it."""
    if not asking.is_exception(failure):
        return False
    if any(kind == failure.kind for kind, _ in sites):
        return site_of(failure) in sites
    own = (solution.language.text(data) for data in solution.submission.used_sources().values())
    is_ever_raised = any(re.search(rf"\b(raise|new) +{failure.kind}\b", text) for text in own)
    return failure.kind in raises and (is_deliberate(failure, solution) or not is_ever_raised)


def site_of(failure: Failure) -> Site:
    return failure.kind, failure.places[-1].line if failure.places else 0


def is_deliberate(failure: Failure, solution: Program) -> bool:
    lines = failures.locate(failure.places[-1:], solution)
    return any(re.search(r"\b(raise|throw|exit)\b", place.code) for place in lines)


class Screen:
    def __init__(self, solution: Program, function: Function, suite: Suite) -> None:
        self._solution, self._function, self.suite = solution, function, suite
        self.inputs = Inputs(
            suite.name, suite.parameters, function.arguments, listed(function.assume), suite.shapes
        )
        self.refused: list[tuple[Made, Result]] = []
        """The calls on which the solution fails."""
        self.unanswered: list[Made] = []
        """The calls on which it runs off its end."""
        self.ties = 0
        """How many calls were left out because the solution breaks a tie in them."""

    def ask(self, calls: Sequence[Made], steps: int | None = None, seed: int = 0) -> list[Result]:
        cases, results = [*map(asking.encode, calls)], list[Result]()
        while rest := cases[len(results) :]:
            allowances = [steps] * len(rest) if steps else None
            results += asking.sweep(
                self._solution, self.suite.name, rest, allowances,
                go_on=("exception", "steps"), seed=seed, fields=self.suite.fields,
            )  # fmt: skip
            failure = results[-1].error
            if failure and failure.kind in _HOPELESS:
                raise BrokenSolution(failure, showing.show(calls[len(results) - 1]))
        return results

    def fair(self, calls: Sequence[Made]) -> list[tuple[Made, Result]]:
        answered = list(zip(calls, self.ask(calls, self.suite.steps), strict=True))
        kept = [(call, result) for call, result in answered if self._is_usable(call, result)]
        kept = self._steady(kept, _nudged(1 + 1e-12), self._is_nudged)
        kept = self._steady(kept, _nudged(1 - 1e-12), self._is_nudged)
        return self.untied(kept)

    def untied(self, answered: list[tuple[Made, Result]]) -> list[tuple[Made, Result]]:
        """With `skip_ties`, without the calls in which the solution chooses among right answers."""
        if not self._function.skip_ties:
            return answered
        is_sorted = any(getattr(domain, "ordered", "") for domain in self.inputs.domains.values())
        kept = [pair for pair in answered if not is_sorted or (found_at(*pair) or 0) < 2]
        for reorder in () if is_sorted else REORDERINGS:
            kept = self._steady(kept, partial(reordered, reorder=reorder), lambda _: True)
        self.ties += len(answered) - len(kept)
        return kept

    def part_of(self, call: Made, result: Result) -> Part:
        if result.error:
            return "errors"
        values = bind(self.suite.parameters, call) or {}
        edges = (self._is_edge(value, self.inputs.domains.get(n)) for n, value in values.items())
        return "boundaries" if any(edges) else "ordinary"

    def _is_edge(self, value: Value, domain: d.Domain | None) -> bool:
        if isinstance(value, bool):
            return False
        if isinstance(value, int | float):
            ends = [domain.low] if isinstance(domain, d.Whole | d.Real) else []
            return value in (0, *ends, *self.suite.constants)
        if isinstance(value, str) and isinstance(domain, d.Text):
            return len(value) <= 1 < domain.high
        is_fixed = isinstance(domain, d.Record) or isinstance(value, str | bytes | Made)
        return not is_fixed and len(parts(value)) <= 1 + isinstance(value, dict)

    def _is_usable(self, call: Made, result: Result) -> bool:
        suite = self.suite
        if result.error:
            if is_required(
                result.error, suite.sites, listed(self._function.raises), self._solution
            ):
                return True
            self.refused.append((call, result))
            return False
        if result.value is None and not suite.may_give_none:
            return False
        is_small = len(str(result.value)) + len(result.printed) <= _MAX_CHARACTERS
        return is_small and is_comparable(wire.decode(result.value))

    def _is_nudged(self, call: Made) -> bool:
        """A float on one of the solution's own thresholds is a boundary, not a rounding accident."""
        floats = [part for part in everything_in(call) if isinstance(part, float)]
        return bool(floats) and not any(
            number and number in self.suite.constants for number in floats
        )

    def _steady(
        self,
        answered: list[tuple[Made, Result]],
        change: Callable[[Made], Made],
        applies: Callable[[Made], bool],
    ) -> list[tuple[Made, Result]]:
        """Those whose outcome does not hang on what this change changes."""
        indexes = [
            i for i, (call, result) in enumerate(answered) if applies(call) and not result.error
        ]
        others = [change(answered[i][0]) for i in indexes]
        results = self.ask(others, self.suite.steps) if others else []
        shaky = {
            index
            for index, other, result in zip(indexes, others, results, strict=True)
            if not agree(answered[index], (other, result), self.suite.judge.rules)
        }
        return [pair for index, pair in enumerate(answered) if index not in shaky]


REORDERINGS: tuple[Callable[[list[Value]], list[Value]], ...] = (
    lambda items: items[::-1],
    lambda items: items[1:] + items[:1],
    lambda items: items[1::2] + items[::2],
)


def reordered(call: Made, reorder: Callable[[list[Value]], list[Value]]) -> Made:
    """With the items, the words or the letters of its longest argument in another order."""
    values = parts(call)
    at = max(range(len(values)), key=lambda index: size(values[index])[0], default=None)
    if at is None:
        return call
    if isinstance(value := values[at], str):
        values[at] = (
            " ".join(reorder(value.split(" "))) if " " in value else "".join(reorder([*value]))
        )
    elif isinstance(value, dict):
        pairs = ((k, reorder(v) if isinstance(v, list) else v) for k, v in value.items())
        values[at] = dict(reorder(list(pairs)))
    else:
        values[at] = rebuilt(value, reorder(parts(value)))
    changed: Made = rebuilt(call, values)
    return changed


def found_at(call: Made, result: Result) -> int | None:
    """If the result is where one argument stands in another, how many times it stands there."""
    series, index = max(map(parts, parts(call)), key=len, default=[]), result.value
    if type(index) is int and 0 <= index < len(series) and series[index] in parts(call):
        return series.count(series[index])
    return None


def agree(first: tuple[Made, Result], second: tuple[Made, Result], rules: Rules) -> bool:
    """Whether two near calls give the same, or give the positions of an item that is there once."""
    if first[1].error or second[1].error:
        return bool(first[1].error and second[1].error)
    values = [wire.decode(result.value) for _, result in (first, second)]
    loose = structs.replace(rules, tolerance=max(rules.tolerance or 0, 1e-7))
    is_alike = bool(same(values[0], values[1], loose))
    series = [max(map(parts, parts(call)), key=len, default=[]) for call, _ in (first, second)]
    if is_alike or not all(type(v) is int and 0 <= v < len(series[0]) for v in values):
        return is_alike
    return series[0].count(item := series[0][values[0]]) == 1 and item == series[1][values[1]]


def _nudged(factor: float) -> Callable[[Made], Made]:
    return lambda call: mapped(
        call, lambda part: part * factor if isinstance(part, float) else part
    )
