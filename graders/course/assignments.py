"""An assignment: several exercises with weights, one mark, and what lateness costs."""

from collections.abc import Mapping
from datetime import datetime
from typing import Annotated

from msgspec import Meta, field

from graders.course.records import Points, Section, Text
from graders.results import tidy


class Late(Section, frozen=True, kw_only=True):
    """In points of the assignment, for each day that has begun."""

    per_day: Points = field(name="per-day")
    at_most: Points | None = field(default=None, name="at-most")

    def cost(self, days: int) -> float:
        points = max(days, 0) * self.per_day
        return tidy(points if self.at_most is None else min(points, self.at_most))


class Assignment(Section, frozen=True, kw_only=True):
    """Its `exercises` come with their weights, or as a list if these are equal."""

    exercises: dict[str, Points] | tuple[str, ...]
    title: Text = ""
    points: Annotated[float, Meta(gt=0, le=10_000)] = 20
    due: datetime | None = None
    late: Late | None = None

    @property
    def weights(self) -> dict[str, float]:
        listed = self.exercises
        return listed if isinstance(listed, dict) else dict.fromkeys(listed, 1)

    def mark(self, scores: Mapping[str, tuple[float, float]]) -> float:
        """The weighted mean of (score, maximum) by exercise. One that is left out counts 0."""
        won = sum(
            self.weights[name] * score / maximum
            for name, (score, maximum) in scores.items()
            if maximum and name in self.weights
        )
        # Binary noise must not decide which way a half goes.
        return tidy(round(self.points * won / sum(self.weights.values()) + 1e-9, 2))
