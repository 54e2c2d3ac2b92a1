"""Writes down a console run as its events arrive."""

from msgspec import structs

from graders.results import Place
from graders.running.dialogue import Dialogue, Draw, Ending, Printed, Prompt, site_of
from graders.running.events import Drawing, Drawn, Event, Killed, Printing, Stopped, Waiting

_MAX_DRAWS = 2000
_MAX_FRAMES = 40


class Recorder:
    def __init__(self, output_bytes: int) -> None:
        self.room = output_bytes
        self.draws: list[Draw] = []
        self._outputs = [""]
        self._inputs: list[str] = []
        self._sites: list[list[Place]] = []
        self._called: list[str] = []
        self._printers: list[Printed] = []
        self._printer: list[Place] | None = None
        self._printings_left = output_bytes + 1000

    def show(self, output: str) -> None:
        start = len(self._outputs[-1])
        self.room -= len(output)
        self._outputs[-1] += output
        if output and self._printer is not None:
            step = len(self._inputs)
            self._printers.append(Printed(step, start, start + len(output), self._printer))

    def note(self, event: Printing | Drawing | Drawn) -> bool:
        """False once there are too many."""
        if isinstance(event, Printing):
            self._printer = event.stack[-_MAX_FRAMES:]
            self._printings_left -= 1
            return self._printings_left > 0
        site, step = site_of(event.site), len(self._inputs)
        self.draws.append(
            Draw(
                event.size, event.outcomes[:1000], site, step, event.low, event.high, event.fraction
            )
        )
        return len(self.draws) <= _MAX_DRAWS

    def wait(self, event: Waiting) -> int:
        """How many lines have been typed."""
        self._called = event.called
        self._sites.append(event.site[-_MAX_FRAMES:])
        return len(self._inputs)

    @property
    def prompt(self) -> Prompt:
        return Prompt(self._outputs[-1], site_of(self._sites[-1]), len(self._inputs))

    def type(self, line: str) -> None:
        self._inputs.append(line)
        self._outputs.append("")

    def dialogue(self, last: Event) -> Dialogue:
        ending = last if isinstance(last, Ending) else Killed()
        if isinstance(ending, Stopped) and not ending.called:
            # A run that the kernel ended could not tell.
            ending = structs.replace(ending, called=self._called)
        return Dialogue(
            self._outputs, self._inputs, ending, self._sites, self.draws, self._printers
        )
