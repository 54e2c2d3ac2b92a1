"""Small wrong versions of a Python program, each one edit away from it."""

import ast
import copy
from collections.abc import Iterator
from typing import Any

from graders.languages.routines import Mutant

_OPERATORS: dict[type, list[type]] = {
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
    ast.Is: [ast.IsNot],
    ast.IsNot: [ast.Is],
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Add],
    ast.Div: [ast.Mult],
    ast.FloorDiv: [ast.Mod],
    ast.Mod: [ast.FloorDiv],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
}
_FUNCTIONS = {"min": "max", "max": "min", "all": "any", "any": "all", "abs": "int"}
_SYMMETRIC = {"min", "max", "gcd", "lcm", "hypot", "math.gcd", "math.lcm", "math.hypot"}


def mutants(source: str) -> Iterator[Mutant]:
    tree = ast.parse(source)
    seen = {ast.unparse(tree)}
    for function, statement, node in _nodes(tree, "", None):
        for replacement in _replacements(node):
            changed = _replace(source, statement or node, node, replacement)
            if (normal := ast.unparse(ast.parse(changed))) not in seen:
                seen.add(normal)
                yield Mutant(changed, function, (statement or node).lineno)


def without_demonstration(source: str) -> str:
    """On the same lines. A mutant would run the top-level calls too, and perhaps never end."""
    lines = source.split("\n")
    for node in ast.parse(source).body:
        is_call = isinstance(node, ast.Expr) and ast.unparse(node).startswith("print(")
        if (is_call or isinstance(node, ast.Assert)) and not node.col_offset:
            span = range(node.lineno - 1, node.end_lineno or node.lineno)
            lines[span.start : span.stop] = [""] * len(span)
    return "\n".join(lines)


def _nodes(node: ast.AST, function: str, whole: ast.AST | None) -> Iterator[tuple[str, Any, Any]]:
    """Each node, with its function and the outermost expression that holds it."""
    for field, value in ast.iter_fields(node):
        if field in ("annotation", "returns", "format_spec"):
            continue
        for child in value if isinstance(value, list) else [value]:
            if isinstance(child, ast.AST):
                name = child.name if isinstance(child, ast.FunctionDef) else function
                outer = whole or (child if isinstance(child, ast.expr) else None)
                yield name, outer, child
                yield from _nodes(child, name, outer)


def _replacements(node: Any) -> Iterator[ast.AST]:
    def changed(**fields: object) -> Any:
        other = copy.copy(node)
        vars(other).update(fields)
        return other

    match node:
        case ast.Compare(ops=operators):
            for at, operator in enumerate(operators):
                for other in _OPERATORS.get(type(operator), ()):
                    yield changed(ops=[*operators[:at], other(), *operators[at + 1 :]])
        case ast.BinOp() | ast.BoolOp() | ast.AugAssign():
            yield from (changed(op=other()) for other in _OPERATORS.get(type(node.op), ()))
            if isinstance(node, ast.BoolOp):
                yield from (
                    changed(values=[v for v in node.values if v is not gone])
                    for gone in node.values
                )
        case ast.UnaryOp(operand=operand):
            yield operand
        case ast.Constant(value=bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(value=int(value)):
            yield from (ast.Constant(value + step) for step in (1, -1))
        case ast.Name(id=name) if name in _FUNCTIONS:
            yield changed(id=_FUNCTIONS[name])
        case ast.While() if not any(
            isinstance(n, ast.Break | ast.Continue) for n in ast.walk(node)
        ):
            yield ast.If(node.test, node.body, node.orelse)
        case ast.Call(called, [first, second, *rest]) if ast.unparse(called) not in _SYMMETRIC:
            yield changed(args=[second, first, *rest])
    if _is_removable(node):
        yield ast.Pass()


def _is_removable(node: ast.AST) -> bool:
    if isinstance(node, ast.Expr):
        return not isinstance(node.value, ast.Constant)
    return isinstance(
        node, ast.Assign | ast.AugAssign | ast.Delete | ast.Return | ast.Raise | ast.Break
    )


def _replace(source: str, outer: Any, node: ast.AST, replacement: ast.AST) -> str:
    """Only `outer` is written anew, so that a diff shows the edit and little else."""
    text = ast.unparse(copy.deepcopy(outer, {id(node): replacement}))
    text = text.replace("\n", "\n" + " " * outer.col_offset)
    lines = source.encode().split(b"\n")
    before = b"\n".join([*lines[: outer.lineno - 1], lines[outer.lineno - 1][: outer.col_offset]])
    after = b"\n".join(
        [lines[outer.end_lineno - 1][outer.end_col_offset :], *lines[outer.end_lineno :]]
    )
    return before.decode() + text + after.decode()
