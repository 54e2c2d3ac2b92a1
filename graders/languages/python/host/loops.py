"""What the text of a loop says about whether it will end."""

import ast
import sys
from contextlib import suppress
from functools import lru_cache
from io import FileIO
from itertools import pairwise, takewhile
from typing import Literal

Outlook = Literal["ends", "never ends", "unknown"]
_PURE = {"abs", "float", "int", "len", "max", "min", "range", "round", "str", "sum"}
_PURE |= {"lower", "upper", "strip", "isdigit", "sqrt", "floor", "ceil"}
_HARMLESS = {"append", "add", "sleep", "random", "randint", "randrange", "choice"}
_WAYS_OUT = (ast.Break, ast.Return, ast.Raise, ast.Assert, ast.Yield, ast.YieldFrom, ast.Await)
_GROWING = {"append", "insert", "extend"}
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
        elif isinstance(node, ast.For) and _grown(node) & _walked(node.iter):
            found[node.lineno] = "unknown"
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
    every_turn = list(takewhile(lambda statement: not _skips_moves(statement), loop.body))
    moves, grown = dict(filter(None, map(_move, every_turn))), _grown(loop)

    def turns(test: ast.expr, now: bool) -> bool:
        """Whether a test that has this value now is bound to change."""
        match test:
            case ast.UnaryOp(ast.Not(), operand):
                return turns(operand, not now)
            case ast.BoolOp(operator, parts):
                enough = any if isinstance(operator, ast.And) == now else all
                return enough(turns(part, now) for part in parts)
            case ast.Compare(left, signs, others) if not _names(test) & grown:
                sides = zip(signs, pairwise([left, *others]), strict=True)
                return any(
                    moves.get(name) is ((is_lower == isinstance(sign, ast.Lt | ast.LtE)) == now)
                    for sign, pair in sides
                    if isinstance(sign, ast.Lt | ast.LtE | ast.Gt | ast.GtE)
                    for is_lower, side in zip((True, False), pair, strict=True)
                    for name in _names(side)
                )
        return False

    return turns(loop.test, True) or any(
        turns(statement.test, False)
        for statement in every_turn
        if isinstance(statement, ast.If) and isinstance(statement.body[-1], ast.Break | ast.Return)
    )


def _skips_moves(statement: ast.stmt) -> bool:
    """It may start the next turn without having moved a counter."""
    parts = [] if isinstance(statement, ast.For | ast.While) else list(ast.walk(statement))
    return any(isinstance(part, ast.Continue) for part in parts) and not any(map(_move, parts))


def _grown(loop: ast.For | ast.While) -> set[str]:
    """The lists that it adds to."""
    calls = (node.func for node in ast.walk(loop) if isinstance(node, ast.Call))
    lists = (f.value for f in calls if isinstance(f, ast.Attribute) and f.attr in _GROWING)
    return {getattr(n, "id", None) or getattr(n, "attr", "") for n in lists} - {""}


def _walked(items: ast.expr) -> set[str]:
    """The lists that a `for` reads as it goes. `range(len(x))` and a copy are settled at once."""
    if isinstance(items, ast.Call) and _callee(items) in ("enumerate", "zip"):
        return {name for argument in items.args for name in _walked(argument)}
    return {getattr(items, "id", None) or getattr(items, "attr", "")}


def _move(statement: ast.AST) -> tuple[str, bool] | None:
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
