"""Operations that take no step, but may keep Python inside C for long. Each is weighed beforehand.

A unit is about one item that a built-in reads. What no machine could finish in time is stopped at
once, and so is a search that has already used up a whole limit on the same pattern and text.
"""

import ast
import builtins
import math
import re
import sys
from collections.abc import Callable
from functools import partial
from time import process_time
from types import BuiltinMethodType, FrameType
from typing import Any, NoReturn

_UNITS_A_SECOND = 500_000_000
"""Several times what a fast machine gets through."""
_LIGHT = 100
"""An exponent or a count below this is not worth weighing."""
_POWER, _REPEAT, _CALLEE = "__power__", "__repeat__", "__weighed__"
_SEARCHES = {"match", "fullmatch", "search", "findall", "sub", "subn"}
_SCANS, _COPIES = {"sum", "min", "max"}, {"list", "tuple", "set", "sorted"}


def weigh_operations(node: ast.AST) -> None:
    """Only where the text hints at one, so that ordinary arithmetic and calls pay nothing."""
    if isinstance(node, ast.BinOp):
        if isinstance(node.op, ast.Pow) and not _is_light(node.right):
            _make_a_call(node, _POWER)
        elif isinstance(node.op, ast.Mult) and _is_series(node.left) and not _is_light(node.right):
            _make_a_call(node, _REPEAT)
    elif isinstance(node, ast.Call) and _may_be_heavy(node):
        hook = ast.copy_location(ast.Name(_CALLEE, ast.Load()), node.func)
        node.func = ast.copy_location(ast.Call(hook, [node.func], []), node.func)


def _may_be_heavy(call: ast.Call) -> bool:
    name = _name_called(call)
    if name in _SCANS or name in _COPIES:
        return bool(call.args) and _name_called(call.args[0]) == "range"
    if name == "pow":
        return len(call.args) > 1 and not _is_light(call.args[1])
    return name == "factorial" or name in _SEARCHES


def _is_light(count: ast.expr) -> bool:
    value = count.value if isinstance(count, ast.Constant) else None
    return isinstance(value, int | float) and value < _LIGHT


def _is_series(node: ast.expr) -> bool:
    is_text = isinstance(node, ast.Constant) and isinstance(node.value, str)
    return is_text or isinstance(node, ast.List | ast.Tuple)


def _name_called(node: ast.expr) -> str:
    called = getattr(node, "func", None)
    return getattr(called, "id", "") or getattr(called, "attr", "")


def _make_a_call(node: Any, hook: str) -> None:
    """In place, as its parent is not known."""
    node.func = ast.copy_location(ast.Name(hook, ast.Load()), node)
    node.__class__, node.args, node.keywords = ast.Call, [node.left, node.right], []


class Scale:
    def __init__(self, stop: Callable[[str, FrameType], NoReturn]) -> None:
        """`stop` takes the limit that an operation would pass."""
        self._stop = stop
        self.recall({"cpu": math.inf})
        # By identity, since a program may have its own function of the same name.
        self._stand_ins: dict[int, Any] = {id(pow): self._pow, id(math.factorial): self._factorial}
        for name in _SCANS | _COPIES:
            reader = getattr(builtins, name)
            self._stand_ins[id(reader)] = partial(self._read, reader, name in _SCANS)
        for name in _SEARCHES:
            self._stand_ins[id(getattr(re, name))] = partial(self._search, getattr(re, name))
        vars(builtins).update({_POWER: self._power, _REPEAT: self._repeat, _CALLEE: self._callee})

    def recall(self, request: dict[str, Any]) -> None:
        """`weight` is what all the operations of one call may weigh together."""
        self._seconds: float = request["cpu"]
        self._known: list[str] = request.get("stuck", [])
        self._allowed: float = request.get("weight") or math.inf
        self._searching: tuple[Any, ...] = ()
        self._seen, self._since = self._searching, 0.0
        self.renew()

    def renew(self) -> None:
        self._left = self._allowed

    def tick(self) -> None:
        if self._searching is not self._seen:
            self._seen, self._since = self._searching, process_time()

    @property
    def stuck(self) -> str:
        """The name of the search under way, if it has used up the limit by itself."""
        is_long = self._seen is self._searching and process_time() - self._since > self._seconds
        return _name_of(*self._searching) if self._searching and is_long else ""

    def _charge(self, units: int, is_slow: bool = True) -> None:
        """What fills the memory first is not `is_slow`: that has an error of its own."""
        if units <= self._left:
            self._left -= units
        elif not _is_loading(sys._getframe()):
            self._stop("steps", sys._getframe())
        if is_slow and units > _UNITS_A_SECOND * max(self._seconds, 2):
            self._stop("cpu", sys._getframe())

    def _callee(self, function: Any) -> Any:
        if type(function) is BuiltinMethodType and type(function.__self__) is re.Pattern:
            return partial(self._search, function)
        return self._stand_ins.get(id(function), function)

    def _power(self, base: Any, exponent: Any) -> Any:
        if type(exponent) is int and exponent >= _LIGHT and type(base) is int:
            self._charge(_of_power(base, exponent))
        return base**exponent

    def _pow(self, base: Any, exponent: Any, *rest: Any, **keywords: Any) -> Any:
        if not (rest or keywords):
            return self._power(base, exponent)
        if rest and type(rest[0]) is type(exponent) is int and rest[0] >> _LIGHT:
            self._charge(exponent.bit_length() * _of_multiplying(rest[0].bit_length()))
        return pow(base, exponent, *rest, **keywords)

    def _factorial(self, *given: Any, **keywords: Any) -> int:
        if given and type(number := given[0]) is int and _LIGHT <= number < sys.maxsize:
            self._charge(_of_multiplying(number * (number.bit_length() - 2)))
        return math.factorial(*given, **keywords)

    def _repeat(self, items: Any, times: Any) -> Any:
        if type(times) is int and _LIGHT <= times < sys.maxsize:
            self._charge(len(items) * times, is_slow=False)
        return items * times

    def _read(self, reader: Any, is_slow: bool, items: Any, /, *rest: Any, **keywords: Any) -> Any:
        if type(items) is range and not rest and items[_LIGHT:]:
            self._charge(min((items.stop - items.start) // items.step, sys.maxsize), is_slow)
        return reader(items, *rest, **keywords)

    def _search(self, function: Any, /, *given: Any, **keywords: Any) -> Any:
        search = function, given, keywords
        if self._known and _name_of(*search) in self._known:
            self._stop("cpu", sys._getframe())
        self._searching = search
        try:
            return function(*given, **keywords)
        finally:
            self._searching = ()


def _is_loading(frame: FrameType | None) -> bool:
    """A table that a file builds as it loads is no part of any call."""
    while frame and (frame.f_code.co_name != "<module>" or frame.f_code.co_filename[0] == "<"):
        frame = frame.f_back
    return frame is not None


def _name_of(function: Any, given: tuple[Any, ...], keywords: dict[str, Any]) -> str:
    """The same in every process, as hashes are seeded. A pattern's own text is cut short."""
    parts = function.__name__, getattr(function, "__self__", None), *given, keywords
    return str(hash(tuple(part if type(part) is re.Pattern else repr(part) for part in parts)))


def _of_power(base: int, exponent: int) -> int:
    bits = max(base.bit_length() - 1, 0) * min(exponent, sys.maxsize)
    # The zeros of a power of two cost little.
    return bits // 8 if base.bit_count() == 1 else _of_multiplying(bits)


def _of_multiplying(bits: int) -> int:
    """By Karatsuba's method, on digits of 30 bits. In whole numbers, so that all machines agree."""
    digits = bits // 30 + 1
    halvings = digits.bit_length()
    return int(digits * 3**halvings // 2 ** (halvings + 2))
