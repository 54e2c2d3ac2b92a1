"""A run of a console program, as data."""

from msgspec import Struct, field

from graders.results import Place
from graders.running.events import Crashed, Exited, Killed, Stopped, Waiting

Ending = Waiting | Exited | Crashed | Stopped | Killed


class Dialogue(Struct, frozen=True):
    """`outputs[i]` came before `inputs[i]`; the last output came before the ending."""

    outputs: list[str]
    inputs: list[str]
    ending: Ending
    sites: list[list[Place]] = field(default_factory=list)
    """For each time that the program waited, its own call stack, outermost first."""

    @property
    def is_waiting(self) -> bool:
        return isinstance(self.ending, Waiting)

    @property
    def has_exited(self) -> bool:
        return isinstance(self.ending, Exited)

    @property
    def is_broken(self) -> bool:
        """It crashed, was killed or passed a limit."""
        return not (self.is_waiting or self.has_exited)

    @property
    def called(self) -> list[str]:
        """Those of the watched functions that the run called."""
        return [] if isinstance(self.ending, Stopped | Killed) else self.ending.called
