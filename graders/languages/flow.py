"""What a statement does to variables, and to the choice of the next one."""

from typing import Literal

from msgspec import Struct

Kind = Literal["plain", "test", "for", "while", "return", "leave", "function"]
"""`leave` is a `break`, a `continue` or a `raise`."""


class Node(Struct, frozen=True, kw_only=True):
    """For a statement with a body, only `body` and `end` are about more than its heading."""

    line: int
    end: int
    kind: Kind = "plain"
    parent: int = 0
    """The line of the test, loop or function that holds it."""
    body: range = range(0)
    """The lines that run when a test is true, or a loop turns."""
    reads: tuple[str, ...] = ()
    """Names, with `self.size` as one."""
    sets: tuple[str, ...] = ()
    alters: tuple[str, ...] = ()
    """What it may change in place."""
    resizes: tuple[str, ...] = ()
    """The variables that it may add items to, or remove some from."""
    computes: bool = False
    """False if it only hands values on, as `return total` and `kept.append(x)` do."""
    is_idle: bool = False
    """It works out a value, and keeps it nowhere."""
    subject: str = ""
    """The variable that a loop goes through, or that is returned as it is."""
    in_place: str = ""
    """A method such as `sort`, whose None it keeps or returns."""

    @property
    def is_loop(self) -> bool:
        return self.kind in ("for", "while")

    @property
    def is_branch(self) -> bool:
        return self.kind == "test" or self.is_loop
