"""What went wrong in a program, as its host tells it."""

from typing import Literal

from msgspec import Struct, field

from graders.results import Place

Limit = Literal[
    "steps", "eof", "cpu", "blocked", "wall", "output", "memory", "processes", "file", "disk"
]
UNREADABLE = ("SyntaxError", "IndentationError", "TabError", "compile")
"""The kinds of failure of a program that cannot be read."""


class Operand(Struct, frozen=True):
    """A part of the expression that failed. Its value is only known if nothing had to run for it."""

    source: str
    type: str = ""
    text: str = ""
    size: int | None = None


class Failure(Struct, frozen=True):
    """An exception, or in lower case one of: missing, input, a time or output limit."""

    kind: str
    message: str = ""
    places: list[Place] = field(default_factory=list)
    limit: Limit | None = None
    bases: list[str] = field(default_factory=list)
    name: str = ""
    names: list[str] = field(default_factory=list)
    operation: str = ""
    """One of loop, item, attribute, +=, operator, call and method."""
    operands: list[Operand] = field(default_factory=list)
    stuck: str = ""
    """The host's name for the one operation that took all the CPU time."""
    is_foreseen: bool = False
    """Whether it was stopped before an operation that would have, and so cost no time."""
