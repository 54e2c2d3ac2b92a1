"""How fast counted work grows with size, and whether one curve outgrows another.

Every doubt goes the program's way: the solution gets the highest order that its curve hints at,
and a program is only above that if it rises over it steadily.
"""

from collections.abc import Callable, Sequence
from itertools import pairwise
from math import log2, sqrt
from typing import Literal

Curve = Sequence[tuple[int, int]]
"""Sizes that double, each with its steps."""
Verdict = Literal["within", "faster", "unclear"]

ORDERS: dict[str, Callable[[float], float]] = {
    "constant": lambda n: 1,
    "logarithmic": log2,
    "root": sqrt,
    "linear": lambda n: n,
    "n-log-n": lambda n: n * log2(n),
    "n-root-n": lambda n: n * sqrt(n),
    "quadratic": lambda n: n**2,
    "cubic": lambda n: n**3,
    "quartic": lambda n: n**4,
}
EXPONENTIAL = "exponential"
WINDOW = 5
"""Only so many of the largest sizes are read, as small ones say little."""
_FEWEST = 3
_FLAT, _RISE, _STEEP = 1.12, 1.2, 3


def compared(solution: Curve, program: Curve, is_cut: bool = False) -> Verdict:
    """The program's curve may end sooner. If it `is_cut`, its last count is only a lower bound."""
    if len(program) < _FEWEST + is_cut:
        return "unclear"
    order, expected = order_of(solution), dict(solution)
    against = [steps / max(expected[size], 1) for size, steps in program][-WINDOW:]
    if order == EXPONENTIAL:
        return "within"
    scaled = [steps / ORDERS[order](size) for size, steps in program][-WINDOW:]
    if not is_cut and (max(against) <= 1 or _is_flat(against) or _is_flat(scaled)):
        return "within"
    # A sudden stop may be a loop that never ends, on an input that the statement rules out.
    if is_cut and scaled[-2] <= min(scaled[:-2]):
        return "unclear"
    if _rises(scaled, is_cut) and against[-1] > _FLAT * min(against):
        return "faster"
    orders = [*ORDERS, EXPONENTIAL]
    is_no_higher = orders.index(order_of(program)) <= orders.index(order)
    return "within" if is_no_higher and not is_cut else "unclear"


def order_of(curve: Curve) -> str:
    """The lowest that the curve keeps to. It is read on what each doubling adds, so that a fixed
    cost at the start hides nothing.
    """
    curve = curve[-WINDOW:]
    steps = [count for _, count in curve]
    if steps[-1] <= max(steps[: (len(steps) + 1) // 2]):
        return "constant"
    orders = [name for name in ORDERS if name != "constant"]
    return next((name for name in orders if _keeps_to(curve, ORDERS[name])), EXPONENTIAL)


def name_of(curve: Curve, is_cut: bool = False) -> str:
    """Its order, for a report. One that was cut is exponential if its doublings cost ever more."""
    if not is_cut:
        return order_of(curve)
    leaps = [b / max(a, 1) for (_, a), (_, b) in pairwise(curve[:-1])]
    is_runaway = len(leaps) > 1 and leaps[-1] > max(2.5 * leaps[-2], 12)
    return EXPONENTIAL if is_runaway else order_of(curve[:-1])


def _keeps_to(curve: Curve, order: Callable[[float], float]) -> bool:
    """What the second half of the curve adds, against what the first half does."""
    (first, low), (middle, half), (last, high) = curve[0], curve[(len(curve) - 1) // 2], curve[-1]
    if first == middle:
        return False
    # Counts are whole, so each may be one off.
    early = (half - low + 1) / (order(middle) - order(first))
    late = (high - half - 1) / (order(last) - order(middle))
    return late <= _FLAT * early


def _is_flat(ratios: Sequence[float]) -> bool:
    return ratios[-1] <= _FLAT * max(ratios[: len(ratios) // 2])


def _rises(ratios: Sequence[float], is_cut: bool) -> bool:
    """Far, or else at each doubling and without slowing, as a ratio that tends to a limit does."""
    gains = [b - a for a, b in pairwise(ratios)]
    if ratios[-1] >= _STEEP * ratios[0] and min(gains[-2:]) > 0:
        return is_cut or gains[-1] >= gains[-2] / 2
    half = len(gains) // 2
    is_steady = min(gains) > 0 and sum(gains[-half:]) >= 0.75 * sum(gains[:half])
    return is_steady and len(gains) > 2 and ratios[-1] >= _RISE * ratios[0]
