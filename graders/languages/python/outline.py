"""What a Python file defines, imports and names."""

import ast
import builtins
import re
import warnings
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from importlib.util import decode_source
from typing import Any, Literal

from graders.languages.language import Definition, Outline
from graders.text import decode

UNPARSABLE = (SyntaxError, ValueError, RecursionError, MemoryError)
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_MAX_SALVAGED_LINES = 3000
_SEARCHES = re.compile("with$|replace|count|find|index|split|strip|search|match|sub")
_READERS = {"input", "stdin", "argv", "argparse", "fileinput"}


def source_text(source: bytes) -> str:
    with suppress(SyntaxError, UnicodeError, LookupError):
        if b"\0" not in source:
            return decode_source(source)
    return (decode(source) or "").replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff")


def parsed(source: str | bytes) -> ast.Module | None:
    with suppress(*UNPARSABLE), warnings.catch_warnings(action="ignore"):
        return ast.parse(source)
    return None


@lru_cache(maxsize=32)
def read(source: bytes) -> Outline:
    return _Outline(source)


class _Outline(Outline):
    def __init__(self, source: bytes) -> None:
        self._source = source
        tree = parsed(source)
        self._is_broken = tree is None
        self._tree = tree or _salvaged(source_text(source))

    @cached_property
    def definitions(self) -> list[Definition]:
        found = []
        for statement, parent in _statements(self._tree):
            scope: Literal["top", "member", "local"] = "top" if parent is self._tree else "local"
            scope = "member" if isinstance(parent, ast.ClassDef) else scope
            match statement:
                case ast.ClassDef(name):
                    found.append(Definition(name, "class", statement.lineno, scope))
                case (
                    ast.FunctionDef(name)
                    | ast.AsyncFunctionDef(name)
                    | ast.Assign([ast.Name(name)], ast.Lambda())
                ):
                    found.append(Definition(name, "function", statement.lineno, scope))
        return found

    @cached_property
    def imports(self) -> list[str]:
        found = []
        for statement, _ in _statements(self._tree):
            if isinstance(statement, ast.Import):
                found += [alias.name for alias in statement.names]
            elif isinstance(statement, ast.ImportFrom):
                package = "." * statement.level + (statement.module or "")
                dot = "." if statement.module else ""
                found += [
                    package,
                    *(package + dot + a.name for a in statement.names if a.name != "*"),
                ]
        if b"import_module" in self._source or b"__import__" in self._source:
            found += filter(None, map(_imported_by_a_call, ast.walk(self._tree)))
        return list(dict.fromkeys(found))

    @cached_property
    def names(self) -> frozenset[str]:
        words = (
            getattr(n, f, None) for n in ast.walk(self._tree) for f in ("id", "attr", "name", "arg")
        )
        return frozenset(
            part for word in words if isinstance(word, str) for part in word.split(".")
        )

    @cached_property
    def strings(self) -> list[str]:
        return [value for value in self._constants if isinstance(value, str)]

    @cached_property
    def sought(self) -> list[str]:
        parts = (part for node in ast.walk(self._tree) for part in _sought_by(node))
        found = (n for part in parts for n in getattr(part, "elts", [part]))
        constants = [n for n in found if isinstance(n, ast.Constant)]
        constants.sort(key=lambda node: (node.lineno, node.col_offset))
        return [node.value for node in constants if isinstance(node.value, str)]

    @cached_property
    def numbers(self) -> list[str]:
        from decimal import Decimal

        values = (value for value in self._constants if type(value) in (int, float))
        return [format(Decimal(repr(value)), "f") for value in values if abs(value) < 1e100]

    @cached_property
    def _constants(self) -> list[Any]:
        found: list[Any] = []
        waiting: list[ast.AST] = [self._tree]
        while waiting:
            match node := waiting.pop():
                case ast.Constant(value):
                    found.append(value)
                case ast.UnaryOp(ast.USub(), ast.Constant(int(value) | float(value))):
                    found.append(-value)
                case ast.Call(ast.Attribute(ast.Constant(str(text)), "split"), given):
                    cuts = [str(cut.value) for cut in given[:1] if isinstance(cut, ast.Constant)]
                    found += text.split("".join(cuts) or None)
                case ast.FormattedValue(inside):
                    waiting.append(inside)
                case _:
                    waiting += reversed(list(ast.iter_child_nodes(node)))
        return found

    @cached_property
    def acts(self) -> bool:
        own = {d.name for d in self.definitions if d.scope == "top"} | {"input", "print"}
        return self._is_broken or any(
            isinstance(node, ast.Call)
            and (isinstance(statement, ast.Expr | ast.If) or getattr(node.func, "id", "") in own)
            for statement in self._tree.body
            if not isinstance(statement, DEFINITIONS)
            for node in ast.walk(statement)
        )

    @property
    def reads(self) -> bool:
        return not _READERS.isdisjoint(self.names) or (self._is_broken and b"input" in self._source)

    def calls_on(self, line: int) -> set[str]:
        return {
            node.func.id
            for node in ast.walk(self._tree)
            if isinstance(node, ast.Call)
            and isinstance(node.func, ast.Name)
            and node.lineno == line
        }.difference(dir(builtins))


def _statements(tree: ast.Module) -> Iterator[tuple[ast.stmt, ast.AST]]:
    """Each with what holds it. Expressions, which are most of a tree, are not entered."""
    waiting: list[tuple[ast.AST, ast.AST]] = [(tree, tree)]
    while waiting:
        node, parent = waiting.pop()
        if isinstance(node, ast.stmt):
            yield node, parent
        for part in ("finalbody", "orelse", "handlers", "cases", "body"):
            waiting += [(child, node) for child in reversed(getattr(node, part, ()))]


def _sought_by(node: ast.AST) -> Sequence[ast.AST | None]:
    match node:
        case ast.Compare(left, _, others):
            return [left, *others]
        case ast.MatchValue(value):
            return [value]
        case ast.Dict(keys):
            return keys
        case ast.Call(ast.Attribute(attr=method), given) if _SEARCHES.search(method):
            return given
    return []


def _imported_by_a_call(node: ast.AST) -> str | None:
    match node:
        case ast.Call(ast.Name(name) | ast.Attribute(attr=name), [ast.Constant(str(module)), *_]):
            return module if name in ("import_module", "__import__") else None
    return None


def _salvaged(text: str) -> ast.Module:
    """Of a file that does not parse, each line that does, under the unindented one above it."""
    tree = ast.Module([], [])
    for number, line in enumerate(text.split("\n")[:_MAX_SALVAGED_LINES], 1):
        for statement in _statements_on(line.strip()[:500]):
            ast.increment_lineno(statement, number - 1)
            above = tree.body[-1] if tree.body and line[0].isspace() else tree
            getattr(above, "body", tree.body).append(statement)
    return tree


def _statements_on(line: str) -> list[ast.stmt]:
    attempts = [line, f"{line} pass", f"{line} _)"]
    if line.startswith(("def ", "async def ", "class ")):
        attempts.append(line.replace(":", "(").replace("[", "(").partition("(")[0] + "(): pass")
    return next((tree.body for tree in map(parsed, attempts) if tree), [])
