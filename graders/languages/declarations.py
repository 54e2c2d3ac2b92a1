"""The parts of a file that can be given to students, or left for them to write."""

from collections.abc import Collection, Iterable
from typing import Literal, NamedTuple

SCRIPT = "<script>"
"""The name of a file's statements that are outside any function or class."""


class Declaration(NamedTuple):
    name: str
    """A method's is `Class.method`, and a constructor's `Class.__init__`."""
    kind: Literal["routine", "class", "variable", "script"]
    line: int
    body: str
    """Its code as written, without header and documentation. A class's has no methods."""
    code: tuple[object, ...]
    """Equal for two bodies that differ only in layout and comments."""

    @property
    def own_name(self) -> str:
        return self.name.rpartition(".")[2]

    @property
    def owner(self) -> str:
        """Its class, or else itself."""
        return self.name.partition(".")[0]


class Wanted(NamedTuple):
    """What a starter is to hold. Names are those of declarations."""

    headers: Collection[str]
    whole: Collection[str]
    modules: Collection[str]
    """Those that it goes on importing, whether or not a header needs them."""
    prompt: str
    has_documentation: bool

    def is_whole(self, name: str) -> bool:
        return name in self.whole or name.partition(".")[0] in self.whole


def joined(declarations: Iterable[Declaration]) -> list[Declaration]:
    """Overloads, or a getter and its setter, are given together or not at all."""
    found: dict[str, Declaration] = {}
    for one in declarations:
        if first := found.get(one.name):
            one = first._replace(body=f"{first.body}\n{one.body}", code=(*first.code, *one.code))
        found[one.name] = one
    return list(found.values())
