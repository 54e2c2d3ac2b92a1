"""Each parameter's domain, where no spec writes one: from its hint and the examples' arguments."""

from collections.abc import Sequence
from itertools import islice

from graders.checks.calls.parameters import defaults_of
from graders.checks.calls.relations import Values, is_among
from graders.languages.routines import Parameter
from graders.values import Made, Source, Value, mapped, parts, rebuilt
from graders.values import domains as d
from graders.values.hints import domain_of_hint
from graders.values.likeness import domain_like, narrowed
from graders.values.steps import TYPED

_LONGEST_MODEL, _FEW_ROWS = 100, 8


def hinted(parameters: Sequence[Parameter]) -> dict[str, d.Domain]:
    hints = {one.name: domain_of_hint(one.hint) for one in parameters if one.is_required}
    return {name: hint for name, hint in hints.items() if hint}


def learnt(
    parameters: Sequence[Parameter], examples: Sequence[Values], constants: Sequence[Value]
) -> dict[str, d.Domain]:
    found = {
        one.name: _domain_of(one, _values_seen(one, examples), constants) for one in parameters
    }
    return {name: domain for name, domain in found.items() if domain is not None}


def typed(examples: Sequence[Values], constants: Sequence[Value]) -> dict[str, d.Domain]:
    """The lines that may be typed during a call, if any example types some."""
    if not (each := [parts(values[TYPED]) for values in examples if TYPED in values]):
        return {}
    line = domain_like([line for lines in each for line in lines], constants)
    return {TYPED: d.Series(kind="list", item=line, high=max(map(len, each)) + 2)}


def abridged(call: Made) -> Made:
    """A long table gives a few of its rows, among them some that hold the other arguments."""
    given = parts(call)

    def cut(value: Value) -> Value:
        if not isinstance(value, list | tuple | dict) or len(value) <= _LONGEST_MODEL:
            return value
        rows: list[Value] = [*value.items()] if isinstance(value, dict) else [*value]
        named = (at for at, row in enumerate(rows) if any(is_among(a, [row]) for a in given))
        kept = sorted({*range(0, len(rows), len(rows) // _FEW_ROWS), *islice(named, 3)})
        return type(value)(rows[at] for at in kept)  # type: ignore[misc]

    return rebuilt(call, [*map(cut, given)])


def _domain_of(
    parameter: Parameter, seen: list[Value], constants: Sequence[Value]
) -> d.Domain | None:
    if not all(map(_is_empty, seen)):
        default = defaults_of([parameter]).get(parameter.name)
        return domain_like(seen if default is None else [*seen, default], constants)
    if not parameter.is_required:
        return None
    if hint := domain_of_hint(parameter.hint):
        return narrowed(hint)
    return domain_like(seen, constants) if seen else None


def _values_seen(parameter: Parameter, examples: Sequence[Values]) -> list[Value]:
    seen = [values[parameter.name] for values in examples if parameter.name in values]
    seen += map(Source, parameter.choices)
    if "float" in parameter.hint and "int" not in parameter.hint:
        seen += [mapped(value, _as_float) for value in seen]
    return seen


def _as_float(value: Value) -> Value:
    return float(value) if type(value) is int and abs(value) < 1e15 else value


def _is_empty(value: Value) -> bool:
    return isinstance(value, list | tuple | dict | set) and not value
