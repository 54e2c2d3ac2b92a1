"""A function's cases: its examples and generated calls, each with the solution's outcome."""

import re
import zlib
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Literal

from msgspec import Struct, field, structs

from graders.checks import failures
from graders.checks.calls import asking, observing, scripts
from graders.checks.calls.inputs import Inputs, Shape, bind, shape_of
from graders.checks.calls.judging import Judge
from graders.checks.calls.observing import Observed
from graders.course.calls import Function, listed
from graders.languages.routines import Parameter, Routines, reached
from graders.running.events import Failure, Result
from graders.running.program import Program
from graders.values import Made, Value, everything_in, mapped, parts, rebuilt, showing, wire
from graders.values import domains as d
from graders.values.comparing import Rules, is_comparable, same
from graders.values.generating import Generator
from graders.values.shrinking import size

Part = Literal["examples", "ordinary", "boundaries", "errors"]
Site = tuple[str, int]
"""An exception's class, and the line of the solution that it comes from."""
SMALL_CASES, RANDOM_CASES = 120, 260
_LEAST_STEPS = 20_000
_MAX_CHARACTERS = 4000


class Case(Struct, frozen=True):
    call: wire.Wire
    expected: Result
    parts: list[Part]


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
    steps: int = _LEAST_STEPS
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
    return failure.kind in raises and is_deliberate(failure, solution)


def site_of(failure: Failure) -> Site:
    return failure.kind, failure.places[-1].line if failure.places else 0


def is_deliberate(failure: Failure, solution: Program) -> bool:
    lines = failures.locate(failure.places[-1:], solution)
    return any(re.search(r"\b(raise|throw|exit)\b", place.code) for place in lines)


class Builder:
    """Asks the solution, and keeps only the calls on which its answer is the only right one."""

    def __init__(self, solution: Program, function: Function, suite: Suite) -> None:
        self._solution, self._function, self.suite = solution, function, suite
        self.inputs = Inputs(
            suite.name, suite.parameters, function.arguments, listed(function.assume), suite.shapes
        )
        self.refused: list[tuple[Made, Result]] = []
        """The calls on which the solution fails."""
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
            if failure and failure.kind in (
                "missing",
                "cpu",
                "blocked",
                "wall",
                "compile",
                "SyntaxError",
            ):
                raise BrokenSolution(failure, showing.show(calls[len(results) - 1]))
        return results

    def fair(self, calls: Sequence[Made]) -> list[tuple[Made, Result]]:
        answered = list(zip(calls, self.ask(calls, self.suite.steps), strict=True))
        kept = [(call, result) for call, result in answered if self._is_usable(call, result)]
        kept = self._steady(kept, _nudged(1 + 1e-12), self._is_nudged)
        kept = self._steady(kept, _nudged(1 - 1e-12), self._is_nudged)
        before = len(kept)
        for reorder in REORDERINGS if self._function.skip_ties else ():
            kept = self._steady(kept, lambda call: reordered(call, reorder), lambda _: True)  # noqa: B023
        self.ties += before - len(kept)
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
        values[at] = dict(reorder(list(value.items())))
    else:
        values[at] = rebuilt(value, reorder(parts(value)))
    changed: Made = rebuilt(call, values)
    return changed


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


def build(
    solution: Program,
    routines: Routines,
    name: str,
    function: Function,
    observed: list[Observed],
    seed: int,
) -> Builder:
    """`observed` are the exercise's examples."""
    routine = routines[solution.own_name(name)]
    explicit = (
        observing.observe(solution, observing.explicit_calls(function.calls))
        if function.calls
        else []
    )
    shown, asked = (_calls(found, routine.name, name) for found in (observed, explicit))
    used = list(reached(routines, routine.name))
    suite = Suite(
        name=name,
        parameters=routine.parameters,
        fields={"*": [f"{{}}.{attribute}" for attribute in function.attributes]}
        if function.attributes
        else {},
        judge=Judge(rules=Rules(tolerance=function.tolerance, any_order=function.any_order)),
        shapes=[shape_of(routine.parameters, call) for call in shown + asked],
        constants=[
            c.constant for r in used for c in r.comparisons if type(c.constant) in (int, float)
        ],
    )
    builder = Builder(solution, function, suite)
    given = list(zip(shown + asked, builder.ask(shown + asked), strict=True))
    for call, result in given:
        if result.error and not asking.is_exception(result.error):
            raise BrokenSolution(result.error, showing.show(call))
    suite.sites = [site_of(result.error) for _, result in given if result.error]
    suite.steps = max([_LEAST_STEPS, *(3 * (result.steps or 0) for _, result in given)])

    generator = Generator(
        zlib.crc32(f"{seed}:{name}".encode()), [c for r in used for c in r.constants]
    )
    inputs, known = builder.inputs, {showing.source(call) for call, _ in given}
    drawn = [*inputs.smallest(SMALL_CASES), *inputs.random(generator, shown, RANDOM_CASES)]
    fresh = {text: call for call in drawn if (text := showing.source(call)) not in known}
    generated = builder.fair(list(fresh.values()))
    values = [result.value for _, result in given + generated if not result.error]
    is_void = all(value is None for value in values)
    suite.may_give_none = (
        is_void
        or any(r.gives_none for r in used)
        or any(r.value is None and not r.error for _, r in given)
    )
    generated = [
        pair
        for pair in generated
        if suite.may_give_none or pair[1].error or pair[1].value is not None
    ]
    suite.judge = _judge(function, suite.judge.rules, [r for _, r in given + generated], is_void)
    suite.is_repeatable = _is_repeatable(builder, (given + generated)[:40])
    suite.cases = _cases(builder, given[: len(shown)], given[len(shown) :] + generated)
    suite.examples = _scripted(solution, suite, observed + explicit, routine.name, is_void)
    return builder


def _calls(observed: Iterable[Observed], own_name: str, name: str) -> list[Made]:
    seen = (s for example in observed for s in example.direct(own_name) if s.can_be_repeated)
    return list({showing.source(s.call): structs.replace(s.call, name=name) for s in seen}.values())


def _judge(function: Function, rules: Rules, results: list[Result], is_void: bool) -> Judge:
    changes = any(result.after for result in results)
    in_place = is_void and changes if function.in_place is None else function.in_place
    prints = (
        is_void and any(r.printed for r in results) if function.prints is None else function.prints
    )
    returns_argument = in_place and all(
        wire.decode(r.value) in wire.decode(r.after).values() for r in results if r.after
    )
    return Judge(
        rules=rules,
        result=not (is_void or returns_argument),
        after="unchanged" if function.unchanged else "changed" if in_place else "",
        prints=prints,
    )


def _is_repeatable(builder: Builder, answered: list[tuple[Made, Result]]) -> bool:
    """False if its answers depend on chance, or on the calls that came before."""
    backwards = answered[::-1] * (3 if len(answered) < 10 else 1)
    again = builder.ask([call for call, _ in backwards], seed=1) if answered else []
    return all(
        (first.value, first.printed, first.after) == (second.value, second.printed, second.after)
        for (_, first), second in zip(backwards, again, strict=True)
    )


def _cases(
    builder: Builder, examples: list[tuple[Made, Result]], others: list[tuple[Made, Result]]
) -> list[Case]:
    def case(call: Made, result: Result, part: Part) -> Case:
        return Case(asking.encode(call), scripts.without_evidence(result), [part])

    raises = any(result.error for _, result in examples + others)
    pairs = [
        (call, case(call, result, "errors" if result.error else "examples"))
        for call, result in examples
    ]
    pairs += [(call, case(call, result, builder.part_of(call, result))) for call, result in others]
    plain = [(call, case) for call, case in pairs if not case.expected.error]
    for part in ("examples", "ordinary", "boundaries", *(() if raises else ("errors",))):
        _add_variety(plain, part)  # type: ignore[arg-type]
    return [case for _, case in sorted(pairs, key=lambda pair: size(pair[0]))]


def _add_variety(pairs: list[tuple[Made, Case]], part: Part) -> None:
    """Lends a part other cases, until doing nothing, a constant and an echo would all fail it."""

    def outcome(case: Case) -> str:
        return repr((case.expected.value, case.expected.after, case.expected.printed))

    def works(call: Made, case: Case) -> bool:
        value, expected = wire.decode(case.expected.value), case.expected
        return bool(
            expected.printed or (expected.after if value is None else value not in parts(call))
        )

    own = [(call, case) for call, case in pairs if part in case.parts]
    # A fault at a boundary should not cost the other parts too.
    for call, case in sorted(pairs, key=lambda pair: pair[1].parts[0] == "boundaries"):
        outcomes = {outcome(case) for _, case in own}
        is_needed = len(outcomes) < 2 and outcome(case) not in outcomes
        if is_needed or (works(call, case) and not any(works(*pair) for pair in own)):
            case.parts.append(part)
            own.append((call, case))
        elif len(outcomes) > 1 and any(works(*pair) for pair in own):
            return


def _scripted(
    solution: Program, suite: Suite, observed: list[Observed], name: str, is_void: bool
) -> list[scripts.Script]:
    found = [
        scripts.from_example(example, lambda called: is_void and called == name)
        for example in observed
        if not all(sighting.can_be_repeated for sighting in example.direct(name))
    ]
    answered = scripts.answered(solution, found, suite.fields) if found else []
    return [
        [structs.replace(line, expected=scripts.without_evidence(line.expected)) for line in script]
        for script in answered
    ]
