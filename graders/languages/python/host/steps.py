"""Counts a program's work in steps, which are its loop turns and calls, alike on every machine."""

import ast
import builtins
import sys
from collections.abc import Callable
from itertools import chain, repeat
from operator import length_hint
from types import FrameType
from typing import Any, NoReturn

from . import loops, progress
from .link import Link, Places

_STEP = "__step__"
_FIRST_LOOK = 10_000
_BRIEF_DEPTH = 4000
_GLANCE, _LONG_LOOK = 300, 30_000
# A loop that plainly ends may go past a full allowance: a slow program is still a right one.
_FULL_ALLOWANCE = 1_000_000
_INSTALMENT, _CEILING, _CEILING_OVER_ALL_CALLS = 1_000_000, 50_000_000, 250_000_000
_QUADRATIC_CEILING = 20_000_000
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
    """A step is one call into C. Python code only runs at a few points, to look at the program."""

    def __init__(self, link: Link, expire: Callable[[Places], NoReturn]) -> None:
        self._link, self._expire = link, expire
        self.endless: list[list[Any]] = []
        """The [file, line] of each loop that has already run out of steps."""
        self._overflows: list[list[Any]] = []
        self.lent: dict[tuple[str, int], int] = {}
        """The steps that each loop has taken beyond its allowances."""
        self.input: object = ""
        """What the program is working on. Only its text is looked at, for its size."""
        self._beyond = iter(self._watch, None)
        self.allow(sys.maxsize, sys.maxsize)
        link.hurry = self._hurry

    def recall(self, request: dict[str, Any]) -> None:
        """Learn where earlier runs went on without end."""
        self.endless, self._overflows = request["endless"], request["overflows"]

    def allow(self, steps: int, brief: int) -> None:
        """A loop that is known to be endless is stopped after `brief` steps."""
        if len(self.endless) > 1 and steps > _FULL_ALLOWANCE:
            steps = max(steps // 5, _FULL_ALLOWANCE)  # It hangs all over.
        self._allowed, self._brief, self._granted = steps, brief, 0
        self._set_aside, self._is_last_chance = 0, False
        self._stopped: Places | None = None
        self._foreseen: dict[tuple[str, int], int] = {}
        self._grant(min(brief, _FIRST_LOOK))

    @property
    def used(self) -> int:
        return self._granted - length_hint(self._left)

    def _hurry(self, is_last_chance: bool) -> None:
        """A loop with slow turns uses up its CPU time first. It is named all the same."""
        if self._to_watch is None and (is_last_chance or self.endless):
            self._is_last_chance = is_last_chance
            self._set_aside += length_hint(self._left) + 1
            self._granted = self.used
            self._grant(0)

    def _grant(self, steps: int) -> None:
        self._granted += steps
        self._left = repeat(True, steps)
        self._to_watch: int | None = None
        _BUILTINS[_STEP] = chain(self._left, self._beyond).__next__

    def _watch(self) -> bool:
        """Look on for a while: the outermost loop that still turns is the one that takes so long."""
        if self._stopped is not None:
            self._expire(self._stopped)
        frame = sys._getframe(1)
        if self._to_watch is None:
            self._is_over = self._granted >= self._allowed
            is_long = self._is_over and self._allowed >= _FULL_ALLOWANCE and not self._set_aside
            self._to_watch = _LONG_LOOK if is_long else _GLANCE
            # Frames are not kept, or their variables would outlive them.
            self._heights = {(id(f), f.f_code): height for height, f in enumerate(_callers(frame))}
            self._rank, self._has_turned = (-2, 0), False
            if self._overflows_again(frame):
                self._to_watch = None
                raise RecursionError("maximum recursion depth exceeded")
        rank = (self._heights.get((id(frame), frame.f_code), -1), -frame.f_lineno)
        self._has_turned |= rank >= self._rank > (-2, 0)
        if rank > self._rank:
            self._rank, self._places = rank, self._link.stack(frame)
            self._loop = frame.f_code.co_filename, frame.f_lineno
            self._turns: list[progress.Turn] = []
        if rank == self._rank and len(self._turns) < 2:
            numbers = progress.numbers_in(frame, with_constants=not self._is_known)
            self._turns.append(progress.Turn(self._granted, numbers))
        self._granted += 1
        self._to_watch -= 1
        if not self._to_watch:
            if not (more := self._more()):
                self._stopped = self._places
                self._expire(self._places)
            self._grant(more)
        return True

    def _overflows_again(self, frame: FrameType) -> bool:
        """Under a raised limit, each fall to the very bottom takes a tenth of a second."""
        return len(self._heights) > _BRIEF_DEPTH and any(
            [place["file"], place["line"]] in self._overflows for place in self._link.stack(frame)
        )

    @property
    def _is_known(self) -> bool:
        return [self._link.name_of(self._loop[0]), self._loop[1]] in self.endless

    def _more(self) -> int:
        """How many steps the loop gets before the next look."""
        outlook = loops.outlook(*self._loop) if self._has_turned else "ends"
        if outlook == "never ends":
            return 0
        is_suspect = outlook != "ends" and not self._is_nearing_its_end()
        if self._set_aside:
            rest, self._set_aside = max(self._set_aside - _GLANCE, 1), 0
            return 0 if (self._is_last_chance or self._is_known) and is_suspect else rest
        if self._granted < self._brief:
            return (self._brief if self.endless else self._allowed) - self._granted
        if not self._is_over:
            return 0 if self._is_known and is_suspect else max(self._allowed - self._granted, 1)
        return self._loan() if self._granted < self._explained(outlook) else 0

    def _is_nearing_its_end(self) -> bool:
        """The end is foreseen once for each loop, so one that goes round in circles is stopped."""
        if self._loop not in self._foreseen and len(self._turns) == 2:
            steps = progress.steps_to_meet(self._turns[0], self._turns[1], _CEILING)
            self._foreseen[self._loop] = self._turns[1].step + 2 * steps
        return self._granted < self._foreseen.get(self._loop, 0)

    def _explained(self, outlook: loops.Outlook) -> int:
        """How many steps the loop may take in all, once past its allowance."""
        if self._is_nearing_its_end() or (outlook == "ends" and not self._is_known):
            return _CEILING
        if self._is_known:
            return 0
        return min(2 * progress.size_of(self.input) ** 2, _QUADRATIC_CEILING)

    def _loan(self) -> int:
        self.lent[self._loop] = self.lent.get(self._loop, 0) + _INSTALMENT
        if self._allowed < _FULL_ALLOWANCE or self.lent[self._loop] > _CEILING_OVER_ALL_CALLS:
            return 0
        self._link.is_working = True
        return _INSTALMENT


def _callers(frame: FrameType | None) -> list[FrameType]:
    frames = []
    while frame:
        frames.append(frame)
        frame = frame.f_back
    return frames
