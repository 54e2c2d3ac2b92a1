"""Which of a program's random draws decides its game, and how to make it fall on a pocket.

A die or a secret number is a wheel too, with other pockets.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from math import prod

from graders.running.dialogue import Dialogue, Draw

SourceLine = tuple[str, int]
MAX_OUTCOMES = 200
_MAX_SUSPECTS, _FEW_OUTCOMES = 3, 6


def line_of(draw: Draw) -> SourceLine:
    """The file and line that make it."""
    return draw.site[-1] if draw.site else ("", 0)


@dataclass(frozen=True)
class Wheel:
    """`suspects` gives the wheels that a run may spin, and `force` is a `draw` for `converse`."""

    wanted: range
    """The pockets that the statement asks for."""
    lines: frozenset[SourceLine] = frozenset()
    offset: int = 0
    """What the program adds to the value drawn, as in `randint(1, 50) - 1`."""
    measured_span: int = 0
    """How many pockets a fraction is spread over, as in `int(random() * 50)`."""
    table: tuple[int, ...] = ()
    """The pocket for each outcome, where no offset describes them."""
    reels: tuple[tuple[SourceLine, int], ...] = ()
    """The line and size of draws that are the digits of one outcome, the weightiest first."""

    @property
    def span(self) -> int:
        return self.measured_span or len(self.wanted)

    @property
    def fewest(self) -> float:
        """A draw with fewer outcomes is not a whole wheel, even a wrong one."""
        return len(self.wanted) * 3 / 5

    def resembles(self, draw: Draw) -> bool:
        is_sized = self.fewest <= draw.size <= len(self.wanted) * 6 / 5
        return is_sized and min(draw.outcomes or [0]) <= self.wanted[0] + 1

    def suspects(self, run: Dialogue) -> list["Wheel"]:
        """Those that this run may spin. Decoys in an animation are forced along."""
        if likely := {line_of(draw) for draw in run.draws if self.resembles(draw)}:
            return [replace(self, lines=frozenset(likely))]
        others = [d for d in reversed(run.draws) if d.size != 1 and d.size <= MAX_OUTCOMES]
        others.sort(key=lambda draw: 0 < draw.size < _FEW_OUTCOMES)
        lines = [*dict.fromkeys(map(line_of, others))][:_MAX_SUSPECTS]
        return [replace(self, lines=frozenset([line])) for line in lines]

    def digits(self, run: Dialogue) -> list[Draw]:
        """Small draws made together, each of which may be part of a pocket, such as its tens."""
        spin = next(filter(self.spins, run.draws))
        together = [d for d in run.draws if d.step == spin.step and 0 < d.size < self.fewest]
        return together if spin in together and len(together) > 1 else []

    def spins(self, draw: Draw) -> bool:
        if self.reels:
            return (line_of(draw), draw.size) == self.reels[0]
        # A second spin may be written on another line, further down.
        return line_of(draw) in self.lines or (self.resembles(draw) and bool(draw.outcomes))

    def steps(self, run: Dialogue) -> list[int]:
        """After how many inputs it is spun."""
        return sorted({draw.step for draw in run.draws if self.spins(draw)})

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
    """A wheel that lacks the pocket gets the nearest of its parity."""
    return min(pockets, key=lambda other: ((other - pocket) % 2, abs(other - pocket)))
