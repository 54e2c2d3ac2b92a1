"""nbgrader's points, shared among the functions and classes that its cells test."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

from graders.course.calls import divide


class Award(NamedTuple):
    """What one cell is worth. An answer that is marked by hand names only what it defines."""

    points: float
    named: Collection[str] = ()
    above: Collection[str] = ()
    """What the last answer before it defines."""


def shares(awards: Sequence[Award], graded: Sequence[str], total: float) -> dict[str, float]:
    """In the notebook's proportions. Empty if it gives no points to anything that is graded."""
    earned: dict[str, float] = defaultdict(float)
    for award in awards:
        owners = _owners(award, graded)
        for name in owners:
            earned[name] += award.points / len(owners)
    weights = {name: round(earned[name] * 1000) for name in graded}
    if not any(weights.values()):
        return {}
    return dict.fromkeys(graded, 0.0) | divide(total, weights, is_fine=True)


def left_out(awards: Sequence[Award], graded: Sequence[str]) -> float:
    return sum(award.points for award in awards if not _owners(award, graded))


def _owners(award: Award, graded: Sequence[str]) -> list[str]:
    """A test may also name a helper from an earlier answer, or reach its subject by a variable."""
    named = [name for name in graded if name in award.named]
    above = [name for name in graded if name in award.above]
    return [name for name in named if name in above] or named or above
