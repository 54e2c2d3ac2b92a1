"""The range of a number: that of the examples, widened where there is evidence for it."""

import math

from graders.authoring.inference import promises
from graders.authoring.inference.evidence import Evidence, admits_zero
from graders.languages.routines import Comparison
from graders.values import domains as d

_NEGATIVE, _SMALL, _WIDER, _FOR_PREDICATES = -10, 10, 20, 130
_CYCLES = (7, 12, 24, 60, 360)


def guess(values: list[float], evidence: Evidence, *, is_item: bool, is_real: bool) -> d.Domain:
    if choices := evidence.stated_choices(values):
        return d.either([d.Exactly(choice) for choice in choices])
    compared = evidence.comparisons("item" if is_item else "value")
    numeric = [c for c in compared if type(c.constant) in (int, float) and c.operator != "%"]
    is_real |= any(isinstance(c.constant, float) and c.role == "raise" for c in numeric)
    is_alone = len(evidence.routine.parameters) == 1
    low = _low(values, evidence, numeric, is_item, is_real)
    high = _high(values, evidence, compared, is_alone and not is_item)
    fitting = [
        s for s in evidence.stated_ranges() if all(s[0] <= value <= s[1] for value in values)
    ]
    fitting = [s for s in fitting if values or is_alone or s[2]]
    if fitting:
        first, last, is_its_own = min(fitting, key=lambda s: (not s[2], s[1] - s[0]))
        margin: float = any(c.role == "raise" for c in numeric)
        if is_alone or is_its_own:
            low, high = first - margin, min(last + margin, max(high, 100))
        elif not margin:
            low, high = max(low, first), min(high, last)
        # Of a record's several numbers, nothing says which the range is about.
        if low == 0 and not (evidence.parameter or is_real or evidence.says("zero")):
            low = 1
    elif evidence.is_any_integer and not is_item:
        reach = max([_WIDER, *(c + 4 for c in evidence.constants if type(c) is int and c < 30)])
        low, high = min(low, -reach), max(high, reach)
    promised = [] if is_item else promises.bounds(values, evidence)
    for c in (c for c in promised + numeric if c.role == "assert"):
        margin = (0.1 if is_real else 1) * (c.operator in "<>")
        if c.operator in (">", ">="):
            low = c.constant + margin
        elif c.operator in ("<", "<="):
            high = min(c.constant - margin, max(high, 100))
    low, high = min([low, *values]), max([high, low, *values])
    return d.Real(low, high) if is_real else d.Whole(math.ceil(low), math.floor(high))


def _low(
    values: list[float],
    evidence: Evidence,
    compared: list[Comparison],
    is_item: bool,
    is_real: bool,
) -> float:
    tested = [c for c in compared if c.role in ("branch", "raise")]
    signs = ("<", ">=", ">", "<=") if is_item or is_real else ("<", ">=")
    is_signed = any(c.constant < 0 or (c.constant == 0 and c.operator in signs) for c in tested)
    is_signed |= any(c.role == "raise" and c.constant == 0 and c.operator == "<=" for c in tested)
    if not evidence.says("unsigned"):
        # One who meant it to be positive would have said so.
        is_signed |= f"{evidence.parameter} != 0" in evidence.routine.preconditions
        is_signed |= is_item and evidence.ignores_sign and evidence.says("signed")
        is_signed |= not values and (is_item or is_real or not _is_counted(evidence))
    if is_signed or min(values, default=0) < 0:
        return min([_NEGATIVE, *(c.constant - 1 for c in tested)])
    is_excluded = evidence.says("not-zero") and not evidence.raises
    if 0 in values or evidence.allows_zero:
        return 0
    if not is_excluded and (not values or admits_zero(compared)):
        return 0
    return min([0.5, *values]) if is_real else 1


def _is_counted(evidence: Evidence) -> bool:
    """Whether the solution counts up to it or takes it apart, which a negative number would upset."""
    in_loop = any(c.role == "loop" or c.operator == "%" for c in evidence.comparisons("value"))
    return (
        in_loop
        or evidence.is_recursive
        or evidence.is_opened
        or evidence.parameter in evidence.routine.positions
    )


def _high(
    values: list[float], evidence: Evidence, compared: list[Comparison], is_alone: bool
) -> float:
    most = max(values, default=0)
    listed = [n for c in compared if isinstance(c.constant, list | tuple | set) for n in c.constant]
    limits = [n for n in listed if type(n) in (int, float)] + [
        c.constant + (c.operator != "==")
        for c in compared
        if type(c.constant) in (int, float) and c.operator != "%" and c.constant > 2
    ]
    if limits:
        return max(most, *limits)
    if values and most <= 1 and any(isinstance(value, float) for value in values):
        return 1
    if not values:
        return max(
            [
                _SMALL if evidence.may_overflow else _WIDER,
                *(c for c in evidence.constants if type(c) is int),
            ]
        )
    if not is_alone or any(c.operator == "%" and c.constant in _CYCLES for c in compared):
        return max(most, _SMALL)
    if evidence.is_predicate:
        return max(most, _FOR_PREDICATES)
    return max(most, _SMALL) if evidence.may_overflow else max(most, _WIDER, min(2 * most, 30))
