"""What a function's suite expects and keeps, read from the cases that the solution answered."""

from msgspec import structs

from graders.checks.calls import requests
from graders.checks.calls.judge import changes
from graders.course.calls import Function
from graders.oracle.frozen import Case, Suite
from graders.values import Made, Value, everything_in, parts, wire
from graders.values import domains as d
from graders.values.equality import order

_MOST_UNANSWERED, _MOST_RECURRING = 6, 6


def with_expectations(suite: Suite, entry: Function, cases: list[Case]) -> Suite:
    """What counts in an outcome: its result, its arguments afterwards, or what it prints."""
    outcomes = [case.expected for case in cases if not (case.expected.raises or case.traits)]
    is_void = bool(outcomes) and all(outcome.value is None for outcome in outcomes)
    changed = [outcome for outcome in outcomes if outcome.after]
    in_place = is_void and bool(changed) if entry.in_place is None else entry.in_place
    prints = is_void and any(o.printed for o in outcomes) if entry.prints is None else entry.prints
    gives_it_back = in_place and all(
        wire.decode(outcome.value) in changes(outcome.after).values() for outcome in changed
    )
    returns = not (is_void or gives_it_back or (entry.truthy and prints))
    return structs.replace(suite, returns=returns, in_place=in_place, prints=prints)


def only_rearranges(cases: list[Case]) -> bool:
    """Where each result is an argument in another order, the order is the whole exercise."""

    def contents(value: Value) -> object:
        return sorted(order(part) for part in everything_in(value) if not parts(part))

    plain = [case for case in cases if not (case.traits or case.expected.raises)]
    return all(
        contents(wire.decode(case.expected.value))
        in map(contents, parts(requests.decode("", case.input)))
        for case in plain[-40:]
    )


def with_recursion(cases: list[Case]) -> list[Case]:
    """Marks a few light cases, on which to see whether a program calls itself."""
    plain = [at for at, c in enumerate(cases) if not (c.traits or c.expected.raises)]
    light = [at for at in plain if 2 < cases[at].expected.steps < 300] or plain
    chosen = light[:: len(light) // _MOST_RECURRING + 1]
    chosen += [at for at in light if cases[at].is_example]
    return [structs.replace(c, recurs=True) if at in chosen else c for at, c in enumerate(cases)]


def is_edge(value: Value, domain: d.Domain | None, limits: list[Value]) -> bool:
    if isinstance(value, bool):
        return False
    if isinstance(value, int | float):
        ends = [domain.low] if isinstance(domain, d.Whole | d.Real) else []
        return value in (0, *ends, *limits)
    if isinstance(value, str) and isinstance(domain, d.Text):
        return len(value) <= 1 < domain.high
    if isinstance(value, Made):
        return isinstance(domain, d.Built) and len(value.then) <= 1
    is_fixed = isinstance(domain, d.Record) or isinstance(value, str | bytes)
    return not is_fixed and len(parts(value)) <= 1 + isinstance(value, dict)


def with_few_unanswered(cases: list[Case]) -> list[Case]:
    """Of the calls on which the solution fails, a few plain ones, and the smallest with each trait."""
    groups: dict[tuple[str, ...], list[Case]] = {}
    for case in cases:
        if case.standing == "unanswered" and len(case.traits) < 2 and not case.is_example:
            groups.setdefault(case.traits, []).append(case)
    plain, others = groups.pop((), []), [own[0] for own in groups.values()]
    kept = {id(case) for case in [*plain[:: len(plain) // 4 + 1], *others[:_MOST_UNANSWERED]]}
    return [case for case in cases if case.standing != "unanswered" or id(case) in kept]
