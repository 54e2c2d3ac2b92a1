"""The program's text as a tree, for telling where it is and what it failed on."""

import ast
from functools import lru_cache

_IN_PLACE = ("append", "extend", "insert", "remove", "sort", "reverse", "clear", "add", "update")


@lru_cache(maxsize=32)
def tree_of(source: bytes) -> ast.Module:
    """As the student wrote it, with no counting of steps."""
    try:
        return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError):
        return ast.Module([], [])


@lru_cache(maxsize=32)
def statement_starts(source: bytes) -> dict[int, int]:
    """For each line, the one on which its statement starts. 0 for what only defines or imports."""
    starts: dict[int, int] = {}
    silent = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)
    # Outer statements come first, so inner ones take their lines back.
    for node in ast.walk(tree_of(source)):
        if isinstance(node, ast.stmt | ast.ExceptHandler):
            first = min(part.lineno for part in [node, *getattr(node, "decorator_list", ())])
            lines = range(first, (node.end_lineno or first) + 1)
            is_text = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
            starts |= dict.fromkeys(lines, 0 if is_text or isinstance(node, silent) else first)
        elif isinstance(node, ast.match_case):
            starts[node.pattern.lineno] = node.pattern.lineno
    return starts


@lru_cache(maxsize=32)
def decorated(source: bytes) -> dict[int, int]:
    """Python starts such a function at its first decorator. This gives the line of its `def`."""
    functions = (node for node in ast.walk(tree_of(source)) if isinstance(node, ast.FunctionDef))
    return {node.decorator_list[0].lineno: node.lineno for node in functions if node.decorator_list}


def in_place_method(node: ast.AST | None) -> str:
    """The name of the method that this calls, if lists, sets or dicts have it and give None."""
    match node:
        case ast.Call(func=ast.Attribute(attr=name)) if name in _IN_PLACE:
            return name
    return ""
