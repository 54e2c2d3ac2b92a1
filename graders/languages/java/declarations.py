"""A Java text's classes, methods and fields. It may have blanks, or be a few methods alone."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from graders.languages.declarations import Declaration, joined
from graders.languages.java import syntax

if TYPE_CHECKING:
    from tree_sitter import Node

ROUTINES = ("method_declaration", "constructor_declaration")
COMMENTS = ("line_comment", "block_comment")


def declarations(text: str) -> Iterator[Declaration]:
    return iter(joined(_each(syntax.parse(text))))


def _each(root: "Node") -> Iterator[Declaration]:
    for node in syntax.walk(root, *syntax.TYPE_DECLARATIONS, *ROUTINES, "field_declaration"):
        name, line = name_of(node), syntax.line(node)
        if node.type in ROUTINES:
            yield Declaration(name, "routine", line, *_content(node.child_by_field_name("body")))
        elif node.type != "field_declaration":
            # Its static members go by their own names, so it is only the same if all of it is.
            yield Declaration(
                name, "class", line, "", _content(node.child_by_field_name("body"))[1]
            )
        else:
            yield Declaration(name, "variable", line, *_content(node))


def name_of(node: "Node") -> str:
    """What is static goes by its own name, as a function does."""
    name = syntax.field(node.child_by_field_name("declarator") or node, "name")
    modifiers = next((syntax.text(c) for c in node.children if c.type == "modifiers"), "")
    home = node.parent
    while home and home.type not in syntax.TYPE_DECLARATIONS:
        home = home.parent
    if not home or node.type in syntax.TYPE_DECLARATIONS or "static" in modifiers.split():
        return name
    member = "__init__" if node.type == "constructor_declaration" else name
    return f"{syntax.field(home, 'name')}.{member}"


def without_comments(node: "Node") -> str:
    source = node.text or b""
    for comment in reversed(list(syntax.walk(node, *COMMENTS))):
        start, end = comment.start_byte - node.start_byte, comment.end_byte - node.start_byte
        source = source[:start].rstrip(b" \t") + source[end:]
    return source.decode()


def _content(node: "Node | None") -> tuple[str, tuple[object, ...]]:
    text = without_comments(node) if node else ""
    return text, ("".join(text.split()),)
