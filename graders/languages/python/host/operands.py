"""The values that an operation failed on, as far as they can be read without running anything."""

import ast
import operator
from functools import lru_cache
from itertools import islice
from opcode import opname
from types import CodeType, FrameType
from typing import Any

from . import display, syntax

_SIZED = (list, tuple, str, dict, set, range)
_MAX_OPERANDS = 8
_ARITHMETIC: dict[type, Any] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
}
Data = dict[str, Any]


def of_operation(frame: FrameType, instruction: int) -> Data:
    operation, nodes = _operation(frame.f_code, instruction)
    names = {**frame.f_builtins, **frame.f_globals, **frame.f_locals}
    return {"operation": operation, "operands": [_operand(*pair, names) for pair in nodes]}


def variables(frame: FrameType) -> Data:
    """What a name that is not known might have been meant for."""
    own = frame.f_locals
    names = [name for name in own if name[0] not in "_." and display.is_data(own[name])]
    return {"operands": [{"source": name} for name in names] if len(names) <= _MAX_OPERANDS else []}


@lru_cache(maxsize=256)
def _operation(code: CodeType, instruction: int) -> tuple[str, list[tuple[str, ast.expr]]]:
    span = next(islice(code.co_positions(), instruction // 2, None))
    with open(code.co_filename, "rb") as file:
        nodes = ast.walk(syntax.tree_of(file.read()))
    node: Any = [node for node in nodes if _span(node) == span][-1]
    if opname[code.co_code[instruction]] == "GET_ITER":
        loop = getattr(node, "generators", [node])[0]
        operation, parts = "loop", [getattr(loop, "iter", node)]
    else:
        operation, parts = _parts(node)
    return operation, [(ast.unparse(part)[:100], part) for part in parts[:_MAX_OPERANDS]]


def _span(node: ast.AST) -> tuple[int | None, ...]:
    keys = "lineno", "end_lineno", "col_offset", "end_col_offset"
    return tuple(getattr(node, key, None) for key in keys)


def _parts(node: ast.AST) -> tuple[str, list[ast.expr]]:
    match node:
        case ast.Subscript(value=owner, slice=key):
            return "item", [owner, key]
        case ast.Attribute(value=owner):
            return "attribute", [owner]
        case ast.AugAssign(target=left, op=sign, value=right):
            return "+=" if isinstance(sign, ast.Add) else "operator", [left, right]
        case ast.BinOp(left=left, right=right):
            return "operator", [left, right]
        case ast.Compare(left=left, comparators=others):
            return "operator", [left, *others]
        case ast.Call(func=ast.Attribute(value=owner), args=arguments):
            return "method", [owner, *arguments]
        case ast.Call(func=function, args=arguments):
            return "call", [function, *arguments]
    return "", []


def _operand(source: str, node: ast.expr, names: Data) -> Data:
    try:
        value = _value(node, names)
    except Exception:
        return {"source": source}
    told: Data = {"source": source, "type": type(value).__name__[:100]}
    told |= {"text": display.shown(value)} if display.is_data(value) else {}
    return told | ({"size": len(value)} if type(value) in _SIZED else {})


def _value(node: ast.AST | None, names: Data) -> Any:
    """Raises an exception where finding it out might run the program's code, or change something."""
    match node:
        case None:
            return None
        case ast.Constant(value=value):
            return value
        case ast.Name(id=name):
            return names[name]
        case ast.Attribute(value=owner, attr=name):
            return display.attributes(_value(owner, names))[name]
        case ast.Slice(lower=lower, upper=upper, step=step):
            return slice(*(_plain(part, names) for part in (lower, upper, step)))
        case ast.Subscript(value=owner, slice=key):
            return _plain(owner, names)[_plain(key, names)]
        case ast.Call(func=ast.Name(id="len"), args=[sized]) if names["len"] is len:
            return len(_plain(sized, names))
        case ast.UnaryOp(op=ast.USub(), operand=number):
            return -_number(number, names)
        case ast.BinOp(left=left, op=sign, right=right):
            return _ARITHMETIC[type(sign)](_number(left, names), _number(right, names))
    raise LookupError


def _plain(node: ast.AST | None, names: Data) -> Any:
    if type(value := _value(node, names)) not in (*_SIZED, int, slice, type(None)):
        raise LookupError
    return value


def _number(node: ast.AST, names: Data) -> Any:
    if type(value := _value(node, names)) not in (int, float):
        raise LookupError
    return value
