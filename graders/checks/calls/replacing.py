"""Cases in place of waived ones.

Most long lists hold a negative number. If waiving negatives only dropped those, a program that is
wrong on every long list would pass.
"""

from collections.abc import Callable, Collection, Iterator
from contextlib import suppress

from graders.checks import kinds
from graders.checks.calls import asking, consulting, scripts, waiving
from graders.checks.calls.inputs import bind
from graders.checks.calls.screening import Case, Screen, Suite
from graders.course.calls import Function
from graders.oracle import Oracle
from graders.text import fold
from graders.values import Made, Value, mapped, parts, rebuilt, showing
from graders.values.generating import Generator
from graders.values.shrinking import size

_DRAWS = 1500


def _each(kind: type, change: Callable[[Value], Value]) -> Callable[[Value], Value]:
    return lambda whole: mapped(whole, lambda part: change(part) if type(part) is kind else part)


def _series(change: Callable[[list[Value]], list[Value]]) -> Callable[[Value], Value]:
    return lambda value: type(value)(change(list(value))) if type(value) in (list, tuple) else value


_MENDINGS = (
    _each(int, abs),
    _each(float, abs),
    lambda value: _series(sorted)(_each(int, abs)(value)),
    _each(int, lambda number: number or 1),
    _each(float, lambda number: float(round(number) or 1)),
    _series(sorted),
    _series(lambda items: [x for at, x in enumerate(items) if x not in items[:at]]),
    _series(lambda items: list(filter(None, items))),
    lambda value: list(value) if type(value) is tuple else value,
    _each(str, fold),
    _each(str, lambda text: "".join(c for c in text if c.isalpha() or c == " ")),
    _each(str, lambda text: text.replace(" ", "")),
)


def cases_without(
    oracle: Oracle, function: Function, suite: Suite, waived: Collection[str]
) -> list[Case]:
    """Each case of a waived kind gives way to its nearest of no such kind, or to a new one."""
    kept = waiving.outside(suite, suite.cases, waived)
    if oracle.is_frozen or len(kept) == len(suite.cases):
        return kept
    screen = Screen(oracle.solution, function, suite)

    def is_allowed(call: Made) -> bool:
        found = kinds.of_call(suite.name, bind(suite.parameters, call) or {}, False)
        return found.isdisjoint(waived) and screen.inputs.holds(call)

    calls = [asking.decode(suite.name, case.call) for case in suite.cases]
    dropped = [call for call in calls if not is_allowed(call)]
    near = (next(filter(is_allowed, _mended(call)), None) for call in dropped)
    drawn = filter(
        is_allowed, screen.inputs.random(Generator(oracle.seed, suite.constants), (), _DRAWS)
    )
    largest = sorted(drawn, key=size, reverse=True)[: len(dropped) // 2]
    fresh = {showing.source(call): call for call in (*near, *largest) if call}
    for call in calls:
        fresh.pop(showing.source(call), None)
    with consulting.blaming_the_solution(oracle):
        answered = screen.fair(list(fresh.values())) if fresh else []
    added = [
        Case(asking.encode(call), scripts.without_evidence(result), screen.part_of(call, result))
        for call, result in answered
    ]
    cases = kept + waiving.outside(suite, added, waived)
    return sorted(cases, key=lambda case: size(asking.decode(suite.name, case.call)))


def _mended(call: Made) -> Iterator[Made]:
    """With one argument changed, then with all of them."""
    values = parts(call)
    for mend in _MENDINGS:
        with suppress(TypeError):  # Items that cannot be sorted.
            mended = list(map(mend, values))
            for at in range(len(values)):
                yield rebuilt(call, [*values[:at], mended[at], *values[at + 1 :]])
            yield rebuilt(call, mended)
    yield rebuilt(call, values[::-1])
