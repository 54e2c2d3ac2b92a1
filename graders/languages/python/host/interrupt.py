"""How the host gets out of the student's code, whatever exceptions that code catches."""

import ast
import builtins
from typing import Any


class Interrupt(BaseException):
    def __init__(self, reason: str, places: list[dict[str, object]], **details: object) -> None:
        self.reason, self.places, self._details = reason, places, details

    @property
    def failure(self) -> dict[str, Any]:
        return {"kind": self.reason, "places": self.places, **self._details}


vars(builtins).update(__interrupt__=Interrupt)


def let_interrupts_through(node: ast.AST) -> None:
    """Give a `try` a first handler, which raises an Interrupt again."""
    if isinstance(node, ast.Try) and node.handlers:
        first = node.handlers[0]
        node.handlers[:0] = parse_at(first, "try: pass\nexcept __interrupt__: raise").handlers


def parse_at(original: ast.stmt | ast.ExceptHandler, source: str) -> Any:
    """One statement, all of it on the lines of the original."""
    statement = ast.parse(source).body[0]
    for node in ast.walk(statement):
        ast.copy_location(node, original)
    return statement
