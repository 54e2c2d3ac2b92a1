"""Java's tokens. Braces are left out, since a block of one statement may do without them."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from graders.languages.java import syntax
from graders.languages.tokens import OWN, TEXT, Statement

if TYPE_CHECKING:
    from tree_sitter import Node

_FUNCTIONS = ("method_declaration", "constructor_declaration")
_DECLARATIONS = (*syntax.TYPE_DECLARATIONS, *_FUNCTIONS)
_VARIABLES = ("variable_declarator", "formal_parameter", "catch_formal_parameter")
_SKIPPED = ("line_comment", "block_comment", "package_declaration")
_BODIES = ("body", "consequence", "alternative")


def statements(text: str) -> Iterator[Statement]:
    root = syntax.parse(text)
    methods = {syntax.field(node, "name") for node in syntax.walk(root, *_DECLARATIONS)}
    variables = syntax.walk(root, *_VARIABLES, "enhanced_for_statement")
    declared = methods | {syntax.field(node, "name") for node in variables}
    held: list[tuple[Node, int, int]] = []
    for leaf in (*_leaves(root), None):
        if leaf:
            held.append(leaf)
        elif held:
            tokens = [_token(node, declared, methods) for node, _, _ in held]
            start, depth, scope = held[0]
            yield Statement(tokens, syntax.line(start), held[-1][0].end_point[0] + 1, depth, scope)
            held = []


def _leaves(root: "Node") -> Iterator["tuple[Node, int, int] | None"]:
    """Each with its depth and scope. None ends a statement."""
    waiting: list[tuple[Node, Node, int, int] | None] = [(root, root, 0, 0)]
    while waiting:
        if not (item := waiting.pop()):
            yield None
            continue
        node, parent, depth, scope = item
        kind = node.type
        if kind in _SKIPPED or node.is_missing:
            continue
        if kind in ("{", "}", ";") and parent.type not in ("array_initializer", "for_statement"):
            yield None
        elif not node.child_count or kind == "string_literal":
            yield node, depth, scope
        else:
            scope = node.start_byte + 1 if kind in _FUNCTIONS else scope
            for index, child in reversed(list(enumerate(node.children))):
                is_body = node.field_name_for_child(index) in _BODIES
                waiting.append((child, node, depth + is_body, scope))
                waiting += [None] * is_body


def _token(node: "Node", declared: set[str], methods: set[str]) -> str:
    text = syntax.text(node)
    if node.type in ("string_literal", "character_literal"):
        return TEXT + text.strip(text[0])
    if node.type not in ("identifier", "type_identifier"):
        return text or node.type
    call = node.parent
    is_method = (
        call and call.type == "method_invocation" and call.child_by_field_name("name") == node
    )
    return OWN + text if text in (methods if is_method else declared) else text
