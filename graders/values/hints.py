"""Type hints, read as domains."""

import ast
import re

from graders.values import domains as d
from graders.values.notation import NotationError, read


def domain_of_hint(hint: str) -> d.Domain | None:
    """The domain that a type hint stands for, if it is made of types that the notation has."""
    hint = re.sub(r"\b(typing|collections\.abc)\.|^['\"]|['\"]$", "", hint)
    hint = re.sub(r"\b(Sequence|Iterable|Collection)\b", "list", hint)
    hint = re.sub(r"\b(List|Dict|Tuple|Set)\b", lambda name: name[0].lower(), hint)
    try:
        return read(ast.unparse(_Unions().visit(ast.parse(hint, mode="eval"))))
    except (NotationError, SyntaxError):
        return None


class _Unions(ast.NodeTransformer):
    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        self.generic_visit(node)
        name = ast.unparse(node.value)
        if name not in ("Optional", "Union", "Literal"):
            return node
        options = node.slice.elts if isinstance(node.slice, ast.Tuple) else [node.slice]
        return ast.Name(" | ".join([*map(ast.unparse, options), *["None"] * (name == "Optional")]))
