"""Leaves out the calls whose answer is an accident: of rounding, or of how a tie is broken."""

from collections.abc import Callable, Collection, Sequence
from functools import partial

from msgspec import structs

from graders.running.events import Result
from graders.values import Made, Value, everything_in, mapped, parts, rebuilt, wire
from graders.values.equality import Rules, same
from graders.values.smaller import size
from graders.values.steps import DRAWS

Answered = list[tuple[Made, Result]]
Ask = Callable[[Sequence[Made]], list[Result]]
Reorder = Callable[[list[Value]], list[Value]]

_REORDERINGS: tuple[Reorder, ...] = (
    lambda items: items[::-1],
    lambda items: items[1:] + items[:1],
    lambda items: items[1::2] + items[::2],
)


def without_roundings(
    answered: Answered, ask: Ask, rules: Rules, limits: Collection[Value]
) -> Answered:
    """A float on one of the solution's own `limits` is a boundary, and stays."""

    def applies(call: Made) -> bool:
        floats = [part for part in everything_in(call) if isinstance(part, float)]
        is_limit = any(number and number in limits for number in floats)
        return bool(floats) and not is_limit and DRAWS not in dict(call.keywords)

    for factor in (1 + 1e-12, 1 - 1e-12):
        answered = _steady(answered, ask, rules, partial(_nudged, factor=factor), applies)
    return answered


def without_ties(answered: Answered, ask: Ask, rules: Rules, is_sorted: bool) -> Answered:
    if is_sorted:
        return [pair for pair in answered if _times_found(*pair) < 2]
    for reorder in _REORDERINGS:
        answered = _steady(answered, ask, rules, partial(_reordered, reorder=reorder), bool)
    return answered


def _steady(
    answered: Answered,
    ask: Ask,
    rules: Rules,
    change: Callable[[Made], Made],
    applies: Callable[[Made], bool],
) -> Answered:
    """Those whose outcome does not hang on what this change changes."""
    others = {
        at: change(call)
        for at, (call, result) in enumerate(answered)
        if applies(call) and not result.error
    }
    again = zip(others.items(), ask([*others.values()]), strict=False)
    shaky = {
        at for (at, other), result in again if not _agree(answered[at], (other, result), rules)
    }
    return [pair for at, pair in enumerate(answered) if at not in shaky]


def _nudged(call: Made, factor: float) -> Made:
    def nudge(part: Value) -> Value:
        return part * factor if isinstance(part, float) else part

    return rebuilt(call, [mapped(argument, nudge) for argument in parts(call)])


def _reordered(call: Made, reorder: Reorder) -> Made:
    """With the items, the words or the letters of its longest argument in another order."""
    if not (values := parts(call)):
        return call
    at = max(range(len(values)), key=lambda index: size(values[index])[0])
    if isinstance(value := values[at], str):
        joint = " " if " " in value else ""
        values[at] = joint.join(map(str, reorder([*(value.split(" ") if joint else value)])))
    elif isinstance(value, dict):
        own = {k: reorder(v) if isinstance(v, list) else v for k, v in value.items()}
        values[at] = {key: own[key] for key in reorder([*own])}
    elif not isinstance(value, Made):
        values[at] = rebuilt(value, reorder(parts(value)))
    return rebuilt(call, values)


def _longest(call: Made) -> list[Value]:
    return max(map(parts, parts(call)), key=len, default=[])


def _times_found(call: Made, result: Result) -> int:
    """If the result is where one argument stands in another, how many times it stands there."""
    series, index = _longest(call), result.value
    is_position = type(index) is int and 0 <= index < len(series) and series[index] in parts(call)
    return series.count(series[index]) if is_position else 0


def _agree(first: tuple[Made, Result], second: tuple[Made, Result], rules: Rules) -> bool:
    """Whether two near calls give the same, or give the positions of an item that is there once."""
    if second[1].error:
        return False
    values = first[1].value, second[1].value
    loose = structs.replace(rules, tolerance=max(rules.tolerance or 0, 1e-7))
    if same(wire.decode(values[0]), wire.decode(values[1]), loose):
        return True
    series = _longest(first[0]), _longest(second[0])
    if not all(type(at) is int and 0 <= at < len(series[0]) for at in values):
        return False
    return series[0].count(item := series[0][values[0]]) == 1 and item == series[1][values[1]]
