"""Whether a value is the one expected: Python's `==`, with a tolerance on floats."""

import cmath
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from typing import Any

from msgspec import Struct

from graders.values import Instance, Items, Opaque, Ref, Value, everything_in, parts

Number = int | float | complex | Fraction | Decimal
_PRECISION = 1e-9
_MAX_PAIRED = 300


Order = tuple[Any, ...]


class Rules(Struct, frozen=True, kw_only=True):
    tolerance: float | None = None
    """How far a number may be from a float that is expected, beyond rounding errors."""
    any_order: bool = False
    """Of the outermost list or tuple."""
    any_inner_order: bool = False
    """With `any_order`, of its items too."""
    truthy: bool = False
    """Any number but 0 will do for True."""
    any_sequence: bool = False
    """A tuple or a deque will do for a list, and the reverse."""
    exact_type: bool = False
    """`6.0` will not do for `6`, nor `1` for `True`."""
    key_order: bool = False
    """The keys of a dict must come in the same order."""


STRICT = Rules()


def same(expected: Value, got: Value, rules: Rules = STRICT) -> bool | None:
    """None when the two cannot be told apart, and yet are not known to be equal."""
    if rules.any_order and _are_alike(expected, got, rules):
        return _paired(parts(expected), parts(got), rules)
    return _same(expected, got, rules)


def is_comparable(value: Value) -> bool:
    return not any(map(_is_blank, everything_in(value)))


def _is_blank(value: Value) -> bool:
    return isinstance(value, Opaque | Ref) or (isinstance(value, Instance) and not value.fields)


def _same(expected: Value, got: Value, rules: Rules) -> bool | None:
    if _is_blank(expected):
        # Nothing returned is wrong, whatever the expected thing is.
        return False if got is None else None
    if isinstance(expected, Number):
        return isinstance(got, Number) and _same_number(expected, got, rules)
    if _are_alike(expected, got, rules):
        return _same_series(expected, got, rules)
    if isinstance(expected, set | frozenset) and isinstance(got, set | frozenset):
        is_equal = expected == got and is_comparable(got)
        return is_equal or _paired(parts(expected), parts(got), rules)
    if isinstance(expected, dict) and isinstance(got, dict):
        return _same_dict(expected, got, rules)
    if isinstance(expected, Instance) and isinstance(got, Instance):
        return _same_fields(expected, got, rules)
    return type(expected) is type(got) and bool(expected == got)


def _same_series(expected: Value, got: Value, rules: Rules) -> bool | None:
    wanted, items = parts(expected), parts(got)
    is_cut = [isinstance(side, Items) and side.goes_on for side in (expected, got)]
    if len(wanted) != len(items) or is_cut[0] != is_cut[1]:
        return False
    return _all(_same(*pair, rules) for pair in zip(wanted, items, strict=True))


def _same_dict(expected: dict[Value, Value], got: dict[Value, Value], rules: Rules) -> bool | None:
    if expected.keys() != got.keys():
        return _paired(list(expected.items()), list(got.items()), rules)
    if rules.key_order and list(expected) != list(got):
        return False
    return _all(_same(value, got[key], rules) for key, value in expected.items())


def _same_fields(expected: Instance, got: Instance, rules: Rules) -> bool | None:
    """An attribute that the statement does not fix may have another name."""
    fields = dict(got.fields)
    return _all(
        _same(value, fields[name], rules) if name in fields else None
        for name, value in expected.fields
    )


def _are_alike(expected: Value, got: Value, rules: Rules) -> bool:
    """Whether both are series, of kinds that are compared item by item."""
    if not (isinstance(expected, list | tuple | Items) and isinstance(got, list | tuple | Items)):
        return False
    if rules.any_sequence or type(expected) is type(got):
        return True
    if isinstance(expected, Items):
        return isinstance(got, list)
    return isinstance(expected, list) and isinstance(got, Items) and got.kind == "array"


def _same_number(expected: Number, got: Number, rules: Rules) -> bool:
    if rules.exact_type and type(expected) is not type(got):
        return False
    if expected == got or (rules.truthy and expected is True and got):
        return True
    if not isinstance(expected, float | complex) and not isinstance(got, float | complex):
        return False
    # Floats stop being exact there, and a tolerance would hide a wrong last digit.
    if isinstance(expected, int) and abs(expected) >= 10**8:
        return False
    try:
        wanted, number = complex(expected), complex(got)
    except OverflowError:
        return False
    if cmath.isnan(wanted):
        return cmath.isnan(number)
    margin = (rules.tolerance or 0) + _PRECISION
    return cmath.isclose(wanted, number, rel_tol=_PRECISION, abs_tol=margin)


def _paired(expected: list[Value], got: list[Value], rules: Rules) -> bool | None:
    """Whether each item has its own equal on the other side."""
    if len(expected) != len(got):
        return False
    if rules.any_inner_order:
        expected, got = ([*map(_in_order, side)] for side in (expected, got))
    expected, got = sorted(expected, key=order), sorted(got, key=order)
    verdict = _all(_same(*pair, rules) for pair in zip(expected, got, strict=True))
    if verdict is not False or len(got) > _MAX_PAIRED:
        return verdict
    for wanted in expected:
        index = next((i for i, item in enumerate(got) if _same(wanted, item, rules)), None)
        if index is None:
            return False if is_comparable(wanted) else None
        del got[index]
    return True


def _in_order(value: Value) -> Value:
    return type(value)(sorted(value, key=order)) if isinstance(value, list | tuple) else value


def order(value: Value) -> Order:
    """A key that sorts anything, and numbers by size."""
    if isinstance(value, int | float):
        return (0, value)
    if isinstance(value, str):
        return (1, value)
    return (2, [order(part) for part in parts(value)], "" if parts(value) else repr(value))


def _all(verdicts: Iterable[bool | None]) -> bool | None:
    known: bool | None = True
    for verdict in verdicts:
        if verdict is False:
            return False
        known = known and verdict
    return known
