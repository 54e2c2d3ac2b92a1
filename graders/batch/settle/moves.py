"""Whose marks an answer has moved."""

from collections import defaultdict

from msgspec import Struct

from graders.batch.settle.marks import Row
from graders.course.model import Exercise


class Move(Struct, frozen=True):
    """Of everyone who went from one mark to another in an exercise. None is no mark."""

    exercise: Exercise
    before: float | None
    after: float | None
    rows: list[Row]


def moves(before: list[Row], after: list[Row]) -> list[Move]:
    earlier = {row.id: row for row in before}
    moved: dict[tuple[int, float | None, float | None], list[Row]] = defaultdict(list)
    for row in after:
        if row.id in earlier and row.override.mark is None:
            for at, (old, new) in enumerate(zip(earlier[row.id].parts, row.parts, strict=False)):
                if old.mark != new.mark:
                    moved[at, old.mark, new.mark].append(row)
    return [
        Move(rows[0].parts[at].exercise, old, new, rows) for (at, old, new), rows in moved.items()
    ]
