"""The runs that went right, which show by contrast where the others go wrong."""

from typing import TYPE_CHECKING

from graders.running.dialogue import Run

if TYPE_CHECKING:
    from graders.checks.schedule import Schedule


class Witnesses:
    """Checks add to `schedule.shared(Witnesses).runs`. They are only replayed after a failure."""

    def __init__(self, _: "Schedule") -> None:
        self.runs: list[Run] = []
