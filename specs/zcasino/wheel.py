"""Which of a program's random draws is the wheel, and how to make it fall on a pocket."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import prod

from graders import Dialogue, Draw

POCKETS = range(50)
Line = tuple[str, int]


def line_of(draw: Draw) -> Line:
    return draw.site[-1] if draw.site else ("", 0)


def is_wheel_sized(draw: Draw) -> bool:
    return 30 <= draw.size <= 60 and min(draw.outcomes or [0]) <= 1


def suspects(run: Dialogue) -> list[frozenset[Line]]:
    """Groups of lines that may spin the wheel. Decoys in an animation are forced along."""
    likely = {line_of(d) for d in run.draws if is_wheel_sized(d)}
    if likely:
        return [frozenset(likely)]
    others = [d for d in reversed(run.draws) if d.size != 1 and d.size <= 200]
    others.sort(key=lambda draw: 0 < draw.size < 6)
    return [frozenset([line]) for line in dict.fromkeys(map(line_of, others))][:3]


def reels(run: Dialogue, spin: Draw) -> list[Draw]:
    """Small draws made together, each of which may be part of a pocket, such as its tens."""
    together = [draw for draw in run.draws if draw.step == spin.step and 0 < draw.size < 30]
    return together if spin in together and len(together) > 1 else []


@dataclass(frozen=True)
class Wheel:
    lines: frozenset[Line] = frozenset()
    offset: int = 0
    """What the program adds to the value drawn, as in `randint(1, 50) - 1`."""
    span: int = 50
    """How many pockets a fraction is spread over, as in `int(random() * 50)`."""
    table: tuple[int, ...] = ()
    """The pocket for each outcome, where no offset describes them."""
    reels: tuple[tuple[Line, int], ...] = ()
    """The line and size of draws that are the digits of one outcome, the weightiest first."""

    def spins(self, draw: Draw) -> bool:
        if self.reels:
            return (line_of(draw), draw.size) == self.reels[0]
        # A second spin may be written on another line, further down.
        return line_of(draw) in self.lines or (is_wheel_sized(draw) and bool(draw.outcomes))

    def pockets(self, draw: Draw) -> list[int]:
        """Where the ball falls, for each outcome of the draw."""
        size = prod(size for _, size in self.reels) if self.reels else draw.size
        if self.table and len(self.table) == size:
            return list(self.table)
        values = range(size) if self.reels else draw.outcomes or range(size or self.span)
        return [value + self.offset for value in values]

    def force(self, draw: Draw, pocket: int) -> float:
        if not self.spins(draw) and (line_of(draw), draw.size) not in self.reels:
            return self.pick(draw, 0)
        pockets = self.pockets(draw)
        index = pockets.index(nearest(pockets, pocket))
        return self.pick(draw, index if draw.size else (index + 0.5) / self.span)

    def pick(self, draw: Draw, outcome: float) -> float:
        """What this draw must give for the wheel to have this outcome."""
        if (reel := (line_of(draw), draw.size)) in self.reels:
            lighter = self.reels[self.reels.index(reel) + 1 :]
            return outcome // prod(size for _, size in lighter) % draw.size
        if self.spins(draw):
            return outcome
        return draw.size // 2 if draw.size else 0.5


def nearest(pockets: Iterable[int], pocket: int) -> int:
    """A wheel that lacks the pocket gets the nearest of its colour."""
    return min(pockets, key=lambda other: ((other - pocket) % 2, abs(other - pocket)))
