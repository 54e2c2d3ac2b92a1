"""Java source as a tree, by tree-sitter. A file that does not compile still gives one."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from graders.text import decode

if TYPE_CHECKING:
    from tree_sitter import Node, Parser

TYPE_DECLARATIONS = (
    "class_declaration",
    "interface_declaration",
    "enum_declaration",
    "record_declaration",
)


def source_text(data: bytes) -> str:
    """A file as it was saved, with plain line ends."""
    return re.sub(r"\r\n?", "\n", decode(data) or "").lstrip("\ufeff")


@lru_cache(maxsize=64)
def parse(source: str) -> "Node":
    """Positions in the tree count the bytes of `source.encode()`."""
    return _parser().parse(source.encode()).root_node


def walk(node: "Node", *kinds: str) -> Iterator["Node"]:
    """The node and all the named ones below it, in the order of the text, or those of some kinds."""
    waiting = [node]
    while waiting:
        node = waiting.pop()
        if not kinds or node.type in kinds:
            yield node
        waiting += reversed(node.named_children)


def text(node: "Node | None") -> str:
    return node.text.decode() if node and node.text else ""


def field(node: "Node", name: str) -> str:
    """The text of one part of a node, such as its "name"."""
    return text(node.child_by_field_name(name))


def modifiers(node: "Node") -> set[str]:
    return {word.type for c in node.children if c.type == "modifiers" for word in c.children}


def supertypes(kind: "Node") -> list[str]:
    """The names after `extends` and `implements`, without what is between angle brackets."""
    clauses = ("superclass", "super_interfaces", "extends_interfaces")
    written = " ".join(text(child) for child in kind.named_children if child.type in clauses)
    while (bare := re.sub(r"<[^<>]*>|\w+\.", "", written)) != written:
        written = bare
    return [name for name in re.findall(r"\w+", written) if name not in ("extends", "implements")]


def line(node: "Node") -> int:
    return node.start_point[0] + 1


@cache
def _parser() -> "Parser":
    import tree_sitter_java
    from tree_sitter import Language, Parser

    return Parser(Language(tree_sitter_java.language()))
