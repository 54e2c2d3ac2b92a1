"""A run of a console program, as data."""

from msgspec import Struct, field

from graders.results import Place
from graders.running.events import Crashed, Exited, Killed, Stopped, Traced, Waiting

Ending = Waiting | Exited | Crashed | Stopped | Killed


Site = tuple[tuple[str, int], ...]
"""Where in the program something happens: the same on every visit, recursion or not."""


def site_of(stack: list[Place]) -> Site:
    kept: list[Place] = []
    for place in stack:
        functions = [(earlier.file, earlier.function) for earlier in kept]
        if (place.file, place.function) in functions:
            del kept[functions.index((place.file, place.function)) :]
        kept.append(place)
    return tuple((place.file, place.line) for place in kept)


class Prompt(Struct, frozen=True):
    """The program waits for input number `step`, having printed `text` since the last one."""

    text: str
    site: Site
    step: int


class Draw(Struct, frozen=True):
    """A call on chance, after `step` inputs: `size` outcomes, or with size 0 a fraction of 1.

    `outcomes` lists them when they are a few whole numbers.
    """

    size: int
    outcomes: list[int]
    site: Site
    step: int


class Dialogue(Struct, frozen=True):
    """`outputs[i]` came before `inputs[i]`; the last output came before the ending."""

    outputs: list[str]
    inputs: list[str]
    ending: Ending
    sites: list[list[Place]] = field(default_factory=list)
    """For each time that the program waited, its own call stack, outermost first."""
    draws: list[Draw] = field(default_factory=list)

    @property
    def prompts(self) -> list[Prompt]:
        return [Prompt(self.outputs[n], site_of(stack), n) for n, stack in enumerate(self.sites)]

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
        return self.ending.called if isinstance(self.ending, Traced) else []

    def receivers(self, method: str) -> list[int]:
        """For each call of a watched Python method, a number that stands for its object."""
        return self.ending.receivers.get(method, []) if isinstance(self.ending, Traced) else []
