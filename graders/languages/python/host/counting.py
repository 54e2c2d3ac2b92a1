"""Counts a program's work in steps, which are its loop turns and calls, alike on every machine."""

import ast
import builtins
import sys
from collections.abc import Callable
from itertools import chain, repeat
from operator import length_hint
from types import FrameType
from typing import Any, NoReturn

from .link import Link, Places

_STEP = "__step__"
_WATCHED_STEPS = 1000
_BUILTINS = vars(builtins)
_BUILTINS[_STEP] = repeat(True).__next__


def count_steps(node: ast.AST) -> None:
    """Make this node take a step at each turn or call, if it is a loop or a function."""
    if isinstance(node, ast.For | ast.While | ast.AsyncFor):
        node.body.insert(0, ast.copy_location(ast.Expr(_step_at(node)), node))
    elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
        first = node.body[0]
        has_docstring = ast.get_docstring(node, clean=False) is not None
        node.body.insert(has_docstring, ast.copy_location(ast.Expr(_step_at(first)), first))
    elif isinstance(node, ast.comprehension):
        node.ifs.insert(0, _step_at(node.target))
    elif isinstance(node, ast.Lambda):
        both = ast.BoolOp(ast.And(), [_step_at(node.body), node.body])
        node.body = ast.copy_location(both, node.body)


def _step_at(node: ast.stmt | ast.expr) -> ast.expr:
    line, column = node.lineno, node.col_offset
    at: Any = {"lineno": line, "end_lineno": line, "col_offset": column, "end_col_offset": column}
    return ast.Call(ast.Name(_STEP, ast.Load(), **at), [], [], **at)


class Steps:
    """A step is one call into C. Python code only runs here once the steps have run out."""

    def __init__(self, link: Link, expire: Callable[[Places], NoReturn]) -> None:
        self._link, self._expire = link, expire
        self.endless: list[list[Any]] = []
        """The [file, line] of each loop that has already run out of steps."""
        self._beyond = iter(self._watch, None)
        self.allow(sys.maxsize)

    def allow(self, steps: int, brief: int | None = None) -> None:
        """A loop that is known to be endless is stopped after `brief` steps."""
        first = brief if brief and self.endless else steps
        self._granted, self._reserve = 0, steps - first
        self._grant(first)

    @property
    def used(self) -> int:
        return self._granted - length_hint(self._left)

    def _grant(self, steps: int) -> None:
        self._granted += steps
        self._left = repeat(True, steps)
        self._watched = 0
        _BUILTINS[_STEP] = chain(self._left, self._beyond).__next__

    def _watch(self) -> bool:
        """Look on for a while: the outermost loop that still turns is the one that never ends."""
        frame = sys._getframe(1)
        if not self._watched:
            self._heights = {caller: height for height, caller in enumerate(_callers(frame))}
            self._culprit = (-1, 0), self._link.stack(frame)
        self._watched += 1
        if self._watched <= _WATCHED_STEPS:
            self._granted += 1
            rank = (self._heights.get(frame, -1), -frame.f_lineno)
            if rank > self._culprit[0]:
                self._culprit = rank, self._link.stack(frame)
            return True
        self._heights = {}
        places = self._culprit[1]
        if self._reserve and not any([p["file"], p["line"]] in self.endless for p in places[-1:]):
            reserve, self._reserve = self._reserve, 0
            self._grant(reserve)
            return True
        return self._expire(places)


def _callers(frame: FrameType | None) -> list[FrameType]:
    frames = []
    while frame:
        frames.append(frame)
        frame = frame.f_back
    return frames
