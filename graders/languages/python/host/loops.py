"""What the text of a loop says about whether it will end."""

import ast
import sys
from contextlib import suppress
from functools import lru_cache
from io import FileIO
from typing import Literal

Outlook = Literal["ends", "never ends", "unknown"]
_PURE = {"abs", "float", "int", "len", "max", "min", "range", "round", "str", "sum"}
_PURE |= {"lower", "upper", "strip", "isdigit", "sqrt", "floor", "ceil"}
_HARMLESS = {"append", "add", "sleep", "random", "randint", "randrange", "choice"}
_WAYS_OUT = (ast.Break, ast.Return, ast.Raise, ast.Assert, ast.Yield, ast.YieldFrom, ast.Await)
_BOUNDLESS = {"count", "cycle", "repeat", "iter"}


def outlook(file: str, line: int) -> Outlook:
    """Of the step on this line. One that is in no loop is a call: recursion has its own limit."""
    with suppress(OSError, SyntaxError, ValueError, RecursionError), FileIO(file) as source:
        return _outlooks(source.read()).get(line, "ends")
    return "unknown"


@lru_cache(maxsize=8)
def _outlooks(source: bytes) -> dict[int, Outlook]:
    found: dict[int, Outlook] = {}
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.While):
            is_stuck = _is_stuck(node) and "threading" not in sys.modules
            found[node.lineno] = (
                "never ends" if is_stuck else "ends" if _counts(node) else "unknown"
            )
        elif isinstance(node, ast.For | ast.comprehension) and _names(node.iter) & _BOUNDLESS:
            found[node.target.lineno] = "unknown"
    return found


def _is_stuck(loop: ast.While) -> bool:
    """Nothing in it can change its condition, or leave it."""
    tested, is_constant = _names(loop.test), isinstance(loop.test, ast.Constant)
    if any(isinstance(n, ast.Call) and _callee(n) not in _PURE for n in ast.walk(loop.test)):
        return False
    for node in (node for part in (loop.test, *loop.body) for node in ast.walk(part)):
        # An index that runs off the end is one way to leave `while True`.
        if isinstance(node, _WAYS_OUT) or (is_constant and isinstance(node, ast.Subscript)):
            return False
        if isinstance(node, ast.Call) and _callee(node) not in _PURE:
            if _callee(node) not in _HARMLESS or _names(node.func) & tested:
                return False
        elif isinstance(getattr(node, "ctx", None), ast.Store | ast.Del) and _names(node) & tested:
            return False
    return True


def _callee(call: ast.Call) -> str:
    return getattr(call.func, "id", None) or getattr(call.func, "attr", "")


def _counts(loop: ast.While) -> bool:
    """Each turn moves a counter by a fixed amount towards the bound that ends the loop."""
    moves = dict(filter(None, map(_move, loop.body)))
    tests = [(loop.test, True)] + [
        (statement.test, False)
        for statement in loop.body
        if isinstance(statement, ast.If) and isinstance(statement.body[-1], ast.Break | ast.Return)
    ]
    for test, goes_on in tests:
        for node in ast.walk(test):
            match node:
                case ast.Compare(left, [ast.Lt() | ast.LtE()], [right]):
                    lower, upper = left, right
                case ast.Compare(left, [ast.Gt() | ast.GtE()], [right]):
                    lower, upper = right, left
                case _:
                    continue
            if any(moves.get(name) is goes_on for name in _names(lower)):
                return True
            if any(moves.get(name) is (not goes_on) for name in _names(upper)):
                return True
    return False


def _move(statement: ast.stmt) -> tuple[str, bool] | None:
    """The name that it adds a constant to, and whether that makes it greater."""
    match statement:
        case ast.AugAssign(ast.Name(name), ast.Add() | ast.Sub() as sign, ast.Constant(amount)):
            return (name, isinstance(sign, ast.Add)) if amount else None
        case ast.Assign([ast.Name(name)], ast.BinOp(ast.Name(same), sign, ast.Constant(amount))):
            if same == name and amount and isinstance(sign, ast.Add | ast.Sub):
                return name, isinstance(sign, ast.Add)
    return None


def _names(node: ast.AST) -> set[str]:
    return {getattr(n, "id", None) or getattr(n, "attr", "") for n in ast.walk(node)} - {""}
