"""A run of a console program, as data."""

from msgspec import Struct, field

from graders.results import END_OF_INPUT as END_OF_INPUT
from graders.results import Place
from graders.running.events import Crashed, Ended, Exited, Killed, Stopped, Traced, Waiting

Ending = Waiting | Exited | Crashed | Stopped | Killed


class Run(Struct, frozen=True, omit_defaults=True):
    """All that a console program is given."""

    lines: tuple[str, ...] = ()
    """END_OF_INPUT may stand for one. As the last, it answers every later read too."""
    arguments: tuple[str, ...] = ()
    files: dict[str, bytes] = field(default_factory=dict)
    """Data files in the working folder, for this run alone."""
    draws: tuple[float, ...] | None = None
    """Fractions of 1: a draw among n outcomes gives the one at index floor(fraction * n).

    A fixed series follows them. With None, the language's own generator has a fixed seed.
    """

    def __post_init__(self) -> None:
        for name in self.files:
            if {"", ".", ".."}.intersection(name.split("/")) or {"\\", ":", "\0"}.intersection(
                name
            ):
                raise ValueError(f"a data file needs a plain relative name, not {name!r}")
        if not all(0 <= fraction < 1 for fraction in self.draws or ()):
            raise ValueError("a draw is a fraction, from 0 up to but not including 1")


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
    low: float | None = None
    high: float | None = None
    """The least and greatest outcomes, when they are numbers."""
    fraction: float | None = None
    """What decided it, when the draws came with the run."""


class Printed(Struct, frozen=True):
    """`outputs[step][start:end]` was printed by the last place of this stack."""

    step: int
    start: int
    end: int
    stack: list[Place]


class Dialogue(Struct, frozen=True):
    """`outputs[i]` came before `inputs[i]`; the last output came before the ending."""

    outputs: list[str]
    inputs: list[str]
    ending: Ending
    sites: list[list[Place]] = field(default_factory=list)
    """For each time that the program waited, its own call stack, outermost first."""
    draws: list[Draw] = field(default_factory=list)
    printers: list[Printed] = field(default_factory=list)
    """Only when the run was traced."""

    @property
    def status(self) -> int | None:
        """The exit status, or None if the program did not get to its end."""
        if isinstance(self.ending, Exited):
            return self.ending.status
        return 1 if isinstance(self.ending, Crashed) else None

    @property
    def written(self) -> dict[str, bytes]:
        """The files that are new or changed, once the program has ended."""
        return self.ending.written if isinstance(self.ending, Ended) else {}

    @property
    def removed(self) -> list[str]:
        return self.ending.removed if isinstance(self.ending, Ended) else []

    @property
    def steps(self) -> int:
        return self.ending.steps if isinstance(self.ending, Traced) else 0

    @property
    def reached(self) -> list[tuple[str, int]]:
        """When the run was traced: the file and number of each line that ran."""
        return self.ending.reached if isinstance(self.ending, Traced) else []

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

    def returned(self, function: str) -> list[str]:
        """The strings in the list that a watched Python function last returned, or in its objects."""
        return self.ending.returned.get(function, []) if isinstance(self.ending, Traced) else []
