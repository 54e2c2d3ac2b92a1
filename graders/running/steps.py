"""How much counted work a program is allowed. A step is one turn of a loop, or one call.

A host lets a loop that plainly ends, such as a `for`, go well past any allowance that comes from
here. Under a smaller one, as for mutants, nothing does.
"""

from functools import lru_cache

DEFAULT = 5_000_000
_FLOOR = 1_000_000
_QUADRATIC_CEILING = 20_000_000
_MARGIN = 100
_BRIEF_SHARE = 100
_BRIEF_FLOOR = 10_000


@lru_cache(maxsize=4096)
def allowance(solution_steps: int | None) -> int:
    """For an input on which the solution takes this many steps, or None if that is not known.

    It leaves room for a quadratic answer to a linear solution, and for a naive recursion.
    """
    if solution_steps is None:
        return DEFAULT
    return _FLOOR + _MARGIN * solution_steps + min(2 * solution_steps**2, _QUADRATIC_CEILING)


@lru_cache(maxsize=4096)
def for_a_host(steps: int) -> tuple[int, int]:
    """An allowance, with its brief one."""
    return steps, brief(steps)


def brief(steps: int) -> int:
    """What is left of an allowance for a loop that has already used up a whole one."""
    return min(steps, max(steps // _BRIEF_SHARE, _BRIEF_FLOOR))
