"""A function's cases: its examples and generated calls, each with the solution's outcome."""

import zlib
from collections.abc import Iterable

from msgspec import structs

from graders.checks.calls import asking, observing, scripts
from graders.checks.calls.inputs import shape_of
from graders.checks.calls.judging import Judge
from graders.checks.calls.observing import Observed
from graders.checks.calls.screening import (
    LEAST_STEPS,
    BrokenSolution,
    Case,
    Part,
    Screen,
    Suite,
    site_of,
)
from graders.course.calls import Function
from graders.languages.routines import Routines, reached
from graders.running.events import Result
from graders.running.program import Program
from graders.values import Made, showing, wire
from graders.values.comparing import Rules
from graders.values.generating import Generator
from graders.values.shrinking import size

SMALL_CASES, RANDOM_CASES = 120, 440


def build(
    solution: Program,
    routines: Routines,
    name: str,
    function: Function,
    observed: list[Observed],
    seed: int,
) -> Screen:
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
        judge=Judge(
            rules=Rules(
                tolerance=function.tolerance,
                any_order=function.any_order or function.any_inner_order,
                any_inner_order=function.any_inner_order,
            )
        ),
        shapes=[shape_of(routine.parameters, call) for call in shown + asked],
        constants=[
            c.constant for r in used for c in r.comparisons if type(c.constant) in (int, float)
        ],
    )
    screen = Screen(solution, function, suite)
    given = list(zip(shown + asked, screen.ask(shown + asked), strict=True))
    for call, result in given:
        if result.error and not asking.is_exception(result.error):
            raise BrokenSolution(result.error, showing.show(call))
    suite.sites = [site_of(result.error) for _, result in given if result.error]
    suite.steps = max([LEAST_STEPS, *(3 * (result.steps or 0) for _, result in given)])

    generator = Generator(
        zlib.crc32(f"{seed}:{name}".encode()), [c for r in used for c in r.constants]
    )
    inputs, known = screen.inputs, {showing.source(call) for call, _ in given}
    drawn = [*inputs.smallest(SMALL_CASES), *inputs.random(generator, shown, RANDOM_CASES)]
    fresh = {text: call for call in drawn if (text := showing.source(call)) not in known}
    generated = screen.fair(list(fresh.values()))
    values = [result.value for _, result in given + generated if not result.error]
    is_void = all(value is None for value in values)
    suite.may_give_none = (
        is_void
        or any(r.gives_none for r in used)
        or any(r.value is None and not r.error for _, r in given)
    )
    if not suite.may_give_none:
        screen.unanswered = [
            c for c, result in generated if not result.error and result.value is None
        ]
        generated = [pair for pair in generated if pair[1].error or pair[1].value is not None]
    suite.judge = _judge(function, suite.judge.rules, [r for _, r in given + generated], is_void)
    suite.is_repeatable = _is_repeatable(screen, (given + generated)[:40])
    suite.cases = _cases(
        screen, screen.untied(given[: len(shown)]), given[len(shown) :] + generated
    )
    suite.examples = _scripted(solution, suite, observed + explicit, routine.name, is_void)
    return screen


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


def _is_repeatable(screen: Screen, answered: list[tuple[Made, Result]]) -> bool:
    """False if its answers depend on chance, or on the calls that came before."""
    backwards = answered[::-1] * (3 if len(answered) < 10 else 1)
    again = screen.ask([call for call, _ in backwards], seed=1) if answered else []
    return all(
        (first.value, first.printed, first.after) == (second.value, second.printed, second.after)
        for (_, first), second in zip(backwards, again, strict=True)
    )


def _cases(
    screen: Screen, examples: list[tuple[Made, Result]], others: list[tuple[Made, Result]]
) -> list[Case]:
    labelled: list[tuple[Made, Result, Part]] = [
        *((call, result, "errors" if result.error else "examples") for call, result in examples),
        *((call, result, screen.part_of(call, result)) for call, result in others),
    ]
    return [
        Case(asking.encode(call), scripts.without_evidence(result), part)
        for call, result, part in sorted(labelled, key=lambda entry: size(entry[0]))
    ]


def _scripted(
    solution: Program, suite: Suite, observed: list[Observed], name: str, is_void: bool
) -> list[scripts.Script]:
    found = [
        scripts.from_example(example, lambda called: is_void or called != name)
        for example in observed
        if not all(sighting.can_be_repeated for sighting in example.direct(name))
    ]
    answered = scripts.answered(solution, found, suite.fields) if found else []
    return [
        [structs.replace(line, expected=scripts.without_evidence(line.expected)) for line in script]
        for script in answered
    ]
