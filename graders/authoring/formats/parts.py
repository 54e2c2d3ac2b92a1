"""What a file that holds a whole exercise is taken apart into."""

import ast
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from msgspec import Struct

from graders.authoring.formats.points import Award
from graders.authoring.material import Passage
from graders.languages.python.outline import DEFINITIONS, parsed


class SourceLine(NamedTuple):
    text: str
    origin: str
    """The teacher's file, or its cell."""
    number: int


class Parts(Struct, frozen=True, kw_only=True):
    solution: list[SourceLine]
    starter: str = ""
    """Empty if the file does not say what students start from."""
    passages: list[Passage]
    has_statement: bool = False
    awards: Sequence[Award] = ()


def numbered(text: str, origin: str, first: int = 1) -> list[SourceLine]:
    return [SourceLine(line, origin, n) for n, line in enumerate(text.split("\n"), first)]


def text_of(lines: Iterable[SourceLine]) -> str:
    return "\n".join(line.text for line in lines).rstrip() + "\n"


def lines_under(node: ast.stmt) -> range:
    first = min(one.lineno for one in (node, *getattr(node, "decorator_list", ())))
    return range(first, (node.end_lineno or first) + 1)


def defined_in(code: str) -> set[str]:
    tree = parsed(code)
    return {node.name for node in tree.body if isinstance(node, DEFINITIONS)} if tree else set()


def without_definitions(lines: list[SourceLine], names: Collection[str]) -> list[SourceLine]:
    tree = parsed(text_of(lines))
    nodes = [node for node in tree.body if isinstance(node, DEFINITIONS)] if tree else []
    dropped = {at for node in nodes if node.name in names for at in lines_under(node)}
    return [line for at, line in enumerate(lines, 1) if at not in dropped]
