"""A run together with what a program made of it."""

from collections.abc import Hashable, Iterator
from functools import cached_property

from msgspec import Struct, field

from graders.oracle.frozen import Standing
from graders.running.dialogue import Dialogue, Draw, Run
from graders.text import decode, printable
from graders.tokens import Token, tokens

_MAX_FILE_CHARACTERS = 50_000


class Case(Struct, frozen=True, kw_only=True, omit_defaults=True, dict=True):
    run: Run
    """Its lines are those that were read."""
    outputs: list[str]
    status: int | None = None
    """None if it stops at a question."""
    written: dict[str, str] = field(default_factory=dict)
    questions: list[str] = field(default_factory=list)
    """The name of each question asked."""
    refused: list[int] = field(default_factory=list)
    """The outputs that turn down bad input."""
    raises: bool = False
    """The solution ends on an exception of its own."""
    error: str = ""
    """What the solution crashes with. An answer may then give the last output."""
    drawn: list[str] = field(default_factory=list)
    sizes: list[int] = field(default_factory=list)
    """How many outcomes each draw had."""
    steps: int | None = None
    subject: str = "ordinary"
    is_example: bool = False
    standing: Standing = "vouched"
    traits: tuple[str, ...] = ()
    """What it has that no example has."""
    is_answered: bool = False
    altered: tuple[str, ...] = ()
    """The data files that are not the teacher's as they stand."""

    @property
    def ends(self) -> bool:
        return self.status is not None

    @property
    def has_result(self) -> bool:
        return not (self.error and self.status)

    @property
    def is_filled(self) -> bool:
        """No empty line is typed."""
        return all(map(str.strip, self.run.lines))

    @property
    def size(self) -> tuple[int, int]:
        """Orders cases by how much there is to read."""
        texts = (*self.run.lines, *self.run.arguments, *self.run.files.values())
        rows = sum(data.count(b"\n") for data in self.run.files.values())
        return len(self.run.lines) + rows, sum(map(len, texts))

    @property
    def identity(self) -> Hashable:
        """The same for two cases of one run."""
        run = self.run
        return run.lines, run.arguments, tuple(sorted(run.files.items())), run.draws

    @cached_property
    def given(self) -> list[tuple[Token, ...]]:
        """The arguments, then the lines."""
        return [tokens(text) for text in (*self.run.arguments, *self.run.lines)]

    @cached_property
    def typed_text(self) -> str:
        return "\n".join([*self.run.arguments, *self.run.lines])

    @cached_property
    def given_text(self) -> str:
        return "\n".join([self.typed_text, *map(text_of, self.run.files.values())])

    def parts(self) -> Iterator["Part"]:
        """Each output, then each file written."""
        last = len(self.outputs) - 1
        for step, text in enumerate(self.outputs):
            waits = step < last or not self.ends
            after = self.questions[step - 1] if 0 < step <= len(self.questions) else ""
            asks = self.questions[step] if step < len(self.questions) else ""
            flow = f"?{asks}" if waits else "failure" if self.status else "end"
            yield Part(text, step, after, flow)
        for name, text in sorted(self.written.items()):
            yield Part(text, last, "file", "end", name)


class Part(Struct, frozen=True):
    text: str
    step: int
    after: str
    """The question just answered."""
    flow: str
    """What comes next: `?` and a question, `end`, or `failure`."""
    file: str = ""

    @property
    def waits(self) -> bool:
        return self.flow.startswith("?")


def case_of(run: Run, dialogue: Dialogue) -> Case:
    return Case(
        run=Run(tuple(dialogue.inputs), run.arguments, run.files, run.draws),
        outputs=dialogue.outputs,
        status=None if dialogue.is_waiting else dialogue.status or 0,
        written={name: text_of(data) for name, data in dialogue.written.items()},
        drawn=numbers_drawn(dialogue.draws),
        sizes=[draw.size for draw in dialogue.draws],
        steps=dialogue.steps,
    )


def numbers_drawn(draws: list[Draw]) -> list[str]:
    return [shown for draw in draws if (shown := outcome_of(draw, draw.fraction))]


def outcome_of(draw: Draw, fraction: float | None) -> str:
    """The number drawn, or nothing if it is no whole number."""
    if fraction is None or draw.low is None or draw.high is None or not draw.size:
        return ""
    index = int(fraction * draw.size)
    if draw.outcomes:
        return str(draw.outcomes[index])
    return str(round(draw.low + (draw.high - draw.low) * index / max(draw.size - 1, 1)))


def text_of(data: bytes) -> str:
    data = data[:_MAX_FILE_CHARACTERS]
    # Most are plain, and guessing an encoding takes a slow import.
    text = data.decode() if data.isascii() else decode(data) or data.hex(" ")
    return printable(text.replace("\r\n", "\n"))
