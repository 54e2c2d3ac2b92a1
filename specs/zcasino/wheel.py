"""Which of a program's random draws is the wheel, and how to make it fall on a pocket."""

from dataclasses import dataclass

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
    others = (d for d in reversed(run.draws) if not d.size or 6 <= d.size <= 200)
    return [frozenset([line]) for line in dict.fromkeys(map(line_of, others))][:3]


def is_assembled(run: Dialogue, spin: Draw) -> bool:
    """A small draw beside another may be half of a pocket, such as its tens or its colour."""
    return 0 < spin.size < 30 and any(d.step == spin.step and d is not spin for d in run.draws)


@dataclass(frozen=True)
class Wheel:
    lines: frozenset[Line] = frozenset()
    offset: int = 0
    """What the program adds to the value drawn, as in `randint(1, 50) - 1`."""
    span: int = 50
    """How many pockets a fraction is spread over, as in `int(random() * 50)`."""
    table: tuple[int, ...] = ()
    """The pocket for each outcome, where no offset describes them."""

    def spins(self, draw: Draw) -> bool:
        # A second spin may be written on another line, further down.
        return line_of(draw) in self.lines or (is_wheel_sized(draw) and bool(draw.outcomes))

    def pockets(self, draw: Draw) -> list[int]:
        """Where the ball falls, for each outcome of the draw."""
        if self.table and len(self.table) == draw.size:
            return list(self.table)
        return [value + self.offset for value in draw.outcomes or range(draw.size or self.span)]

    def force(self, draw: Draw, pocket: int) -> float:
        if not self.spins(draw):
            return draw.size // 2 if draw.size else 0.5
        pockets = self.pockets(draw)
        # A wheel that lacks the pocket gets the nearest of its colour.
        index = pockets.index(min(pockets, key=lambda p: ((p - pocket) % 2, abs(p - pocket))))
        return index if draw.size else (index + 0.5) / self.span
