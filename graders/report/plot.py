"""Where the points of a plot of steps against sizes go. Both axes are logarithmic."""

from collections.abc import Sequence
from math import ceil, log10

from msgspec import Struct

from graders.results import Rung

LEFT, RIGHT, TOP, BOTTOM = 62, 340, 12, 172


class Plot(Struct, frozen=True):
    sizes: list[tuple[int, int]]
    """Each with how far to the right it stands."""
    levels: list[tuple[int, int]]
    """Powers of ten, each with how far down it stands."""
    curves: dict[str, list[tuple[int, int]]]
    left: int = LEFT
    right: int = RIGHT
    bottom: int = BOTTOM


def plot(rungs: Sequence[Rung]) -> Plot:
    counts = [max(count, 1) for rung in rungs for count in (rung.expected, rung.got)]
    low = int(log10(min(counts)))
    high = max(ceil(log10(max(counts))), low + 1)

    def down(steps: int) -> int:
        return round(BOTTOM - (BOTTOM - TOP) * (log10(max(steps, 1)) - low) / (high - low))

    gap = (RIGHT - LEFT - 20) / max(len(rungs) - 1, 1)
    across = {rung: round(LEFT + 10 + at * gap) for at, rung in enumerate(rungs)}
    return Plot(
        sizes=[(rung.size, x) for rung, x in across.items()],
        levels=[(10**power, down(10**power)) for power in range(low, high + 1)],
        curves={
            "passed": [(x, down(rung.expected)) for rung, x in across.items()],
            "typed": [(x, down(rung.got)) for rung, x in across.items()],
        },
    )
