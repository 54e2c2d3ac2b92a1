"""How the host gets out of the student's code, whatever exceptions that code catches."""

import ast
import builtins
from typing import Any


class Interrupt(BaseException):
    def __init__(self, reason: str, places: list[dict[str, object]]) -> None:
        self.reason = reason
        self.places = places


def let_interrupts_through(tree: ast.Module) -> None:
    """Give every `try` a first handler, which raises an Interrupt again."""
    vars(builtins).update(__interrupt__=Interrupt)
    for node in list(ast.walk(tree)):
        if isinstance(node, ast.Try) and node.handlers:
            node.handlers[:0] = parse_at(node, "try: pass\nexcept __interrupt__: raise").handlers


def parse_at(original: ast.stmt, source: str) -> Any:
    """One statement, all of it on the lines of the original."""
    statement = ast.parse(source).body[0]
    for node in ast.walk(statement):
        ast.copy_location(node, original)
    return statement
