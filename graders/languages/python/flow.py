"""The statements of a Python file, as the search for clues needs them."""

import ast
from collections.abc import Iterator
from functools import lru_cache

from graders.languages.flow import Kind, Node
from graders.languages.python.host.syntax import in_place_method, tree_of

_KINDS: dict[type, Kind] = {
    ast.If: "test",
    ast.For: "for",
    ast.While: "while",
    ast.Return: "return",
    ast.FunctionDef: "function",
    **dict.fromkeys((ast.Break, ast.Continue, ast.Raise), "leave"),
}
_HANDING_ON = ("append", "copy", "list", "tuple", "range", "len", "enumerate")
_PURE = (
    *("count", "index", "copy", "get", "keys", "values", "items", "sorted", "reversed", "round"),
    *("join", "split", "strip", "replace", "lower", "upper", "abs", "str", "list", "tuple"),
)


@lru_cache(maxsize=8)
def read(source: bytes) -> dict[int, Node]:
    """Of several statements on one line, the first stands for all."""
    try:
        return {node.line: node for node in reversed([*_nodes(tree_of(source), 0)])}
    except RecursionError:
        return {}


def _nodes(holder: ast.AST, parent: int) -> Iterator[Node]:
    for child in ast.iter_child_nodes(holder):
        if isinstance(child, ast.stmt):
            yield (node := _node(child, parent))
            yield from _nodes(child, node.line if node.body else parent)
        elif isinstance(child, ast.ExceptHandler | ast.match_case):
            yield from _nodes(child, parent)


def _node(statement: ast.stmt, parent: int) -> Node:
    kind, body, is_inline = _shape(statement)
    end = statement.end_lineno or statement.lineno
    value = getattr(statement, "iter", getattr(statement, "value", None))
    parts = _own_parts(statement, is_inline)
    is_update = isinstance(statement, ast.AugAssign)
    return Node(
        line=statement.lineno,
        end=end,
        kind=kind,
        parent=parent,
        body=range(body[0].lineno, (body[-1].end_lineno or end) + 1) if body else range(0),
        reads=_reads(parts, is_update),
        sets=_sets(parts),
        alters=tuple(filter(None, map(_altered, parts))),
        resizes=tuple(filter(None, map(_resized, parts))),
        computes=is_update or any(map(_computes, parts)),
        is_idle=isinstance(statement, ast.Expr) and _is_pure(statement.value),
        subject=_name(value) if kind in ("for", "return") else "",
        in_place="" if isinstance(statement, ast.Expr) else in_place_method(value),
    )


def _shape(statement: ast.stmt) -> tuple[Kind, list[ast.stmt], bool]:
    """Its kind, its body, and whether that body starts on the statement's own line."""
    kind = _KINDS.get(type(statement), "plain")
    body: list[ast.stmt] = getattr(statement, "body", []) if kind != "plain" else []
    is_inline = bool(body) and body[0].lineno == statement.lineno
    if is_inline and kind != "function":
        # Which way it goes cannot be told from the lines that run.
        kind, body = "return" if isinstance(body[-1], ast.Return) else "plain", []
    return kind, body, is_inline


def _own_parts(statement: ast.stmt, is_inline: bool) -> list[ast.AST]:
    heads = (c for c in ast.iter_child_nodes(statement) if is_inline or isinstance(c, ast.expr))
    return [part for head in heads for part in ast.walk(head)]


def _reads(parts: list[ast.AST], is_update: bool) -> tuple[str, ...]:
    named = filter(_name, parts)
    loaded = (_name(part) for part in named if is_update or isinstance(vars(part)["ctx"], ast.Load))
    return tuple(name for name in dict.fromkeys(loaded) if name != "self")


def _sets(parts: list[ast.AST]) -> tuple[str, ...]:
    named = filter(_name, parts)
    return tuple(_name(part) for part in named if isinstance(vars(part)["ctx"], ast.Store))


def _name(node: ast.AST | None) -> str:
    match node:
        case ast.Name(id=name):
            return name
        case ast.Attribute(value=ast.Name(id="self"), attr=name):
            return f"self.{name}"
    return ""


def _computes(node: ast.AST) -> bool:
    if isinstance(node, ast.Call):
        return getattr(node.func, "id", getattr(node.func, "attr", "")) not in _HANDING_ON
    return isinstance(node, ast.Compare | ast.BinOp | ast.BoolOp | ast.UnaryOp | ast.Constant)


def _is_pure(node: ast.expr) -> bool:
    if isinstance(node, ast.Call):
        return getattr(node.func, "id", getattr(node.func, "attr", "")) in _PURE
    return isinstance(node, ast.Compare | ast.BinOp | ast.Attribute | ast.Name)


def _resized(node: ast.AST) -> str:
    match node:
        case ast.Call(func=ast.Attribute(value=owner, attr="append" | "insert" | "remove" | "pop")):
            return _name(owner)
        case ast.Subscript(value=owner, ctx=ast.Del()):
            return _name(owner)
    return ""


def _altered(node: ast.AST) -> str:
    match node:
        case ast.Call(func=ast.Attribute(value=owner, attr=method)) if method not in _PURE:
            pass
        case ast.Subscript(value=owner, ctx=ast.Store() | ast.Del()):
            pass
        case ast.Attribute(value=owner, ctx=ast.Store()):
            pass
        case _:
            return ""
    while not _name(owner) and isinstance(owner, ast.Subscript | ast.Attribute):
        owner = owner.value
    return "" if _name(owner) == "self" else _name(owner)
