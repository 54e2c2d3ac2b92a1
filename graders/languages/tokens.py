"""A file as statements of tokens, without its comments and layout. It need not compile."""

from typing import NamedTuple

OWN = "§"
"""Starts a name that the program chose, and could have chosen otherwise."""
TEXT = '"'
"""Starts a string's content."""


class Statement(NamedTuple):
    """A simple statement, or the first line of a block."""

    tokens: list[str]
    first: int
    last: int
    depth: int
    """How many blocks are around it."""
    scope: int
    """The same for all the statements of a function; 0 outside any."""
