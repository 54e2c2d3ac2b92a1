"""A part of a student's copy of a supplied file that ours lacks."""

from typing import NamedTuple


class Addition(NamedTuple):
    names: set[str]
    text: str
    at: int
    """Where it goes in our text."""
    is_import: bool = False
