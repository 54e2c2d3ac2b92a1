"""Small wrong versions of a Java program. Nearly all of them compile."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from graders.languages.java import syntax
from graders.languages.java.declarations import ROUTINES
from graders.languages.routines import Mutant

if TYPE_CHECKING:
    from tree_sitter import Node

_OPERATORS = {
    "<": "<=", "<=": "<", ">": ">=", ">=": ">", "==": "!=", "!=": "==", "&&": "||", "||": "&&",
    "-": "+", "*": "+", "/": "*", "%": "/", "+=": "=", "-=": "+=", "*=": "+=",
}  # fmt: skip
_WORDS = {"true": "false", "false": "true", "Math.min": "Math.max", "Math.max": "Math.min"}


def mutants(source: str) -> Iterator[Mutant]:
    data = source.encode()
    for method in syntax.walk(syntax.parse(source), *ROUTINES):
        name = syntax.field(method, "name") if method.type == "method_declaration" else "__init__"
        for node in syntax.walk(method):
            for part, new in _edits(node):
                changed = data[: part.start_byte] + new.encode() + data[part.end_byte :]
                yield Mutant(changed.decode(), name, syntax.line(part))


def _edits(node: "Node") -> Iterator[tuple["Node", str]]:
    text, operator = syntax.text(node), node.child_by_field_name("operator")
    if operator and syntax.text(operator) in _OPERATORS and node.type != "unary_expression":
        yield operator, _OPERATORS[syntax.text(operator)]
    elif node.type == "decimal_integer_literal" and text.isdigit():
        yield node, str(int(text) + 1)
    elif node.type in ("true", "false", "method_invocation"):
        if (word := text.partition("(")[0]) in _WORDS:
            yield node, _WORDS[word] + text.removeprefix(word)
    elif node.type == "expression_statement":
        yield node, ";" + "\n" * text.count("\n")
