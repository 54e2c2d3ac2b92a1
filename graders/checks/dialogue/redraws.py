"""Two ways to draw with no repeat: taking each item out, or drawing again. Each from the other."""

from collections.abc import Iterator, Sequence

Draws = Sequence[tuple[float, int]]
"""Each fraction, with the number of outcomes that it chose among."""


def redrawn(draws: Draws) -> Iterator[float]:
    """A repeat comes before each new item, so that a program which keeps one shows it."""
    taken: list[int] = []
    whole = 0
    for fraction, size in draws:
        if not (taken and size and size == whole - len(taken)):
            taken, whole = [int(fraction * size)], size
            yield fraction
            continue
        index = int(fraction * size)
        for earlier in sorted(taken):
            index += earlier <= index
        yield from ((item + 0.5) / whole for item in (taken[-1], index))
        taken.append(index)


def dealt(draws: Draws) -> Iterator[float]:
    taken: list[int] = []
    whole = 0
    for fraction, size in draws:
        if size != whole or len(taken) == whole:
            taken, whole = [], size
        if not size:
            yield fraction
        elif (index := int(fraction * size)) not in taken:
            yield (index - sum(earlier < index for earlier in taken) + 0.5) / (size - len(taken))
            taken.append(index)
