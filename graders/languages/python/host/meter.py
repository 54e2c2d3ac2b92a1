"""Measures a call's work: its steps, and those that built-ins take for it.

The program is compiled again for this, so that ordinary calls pay nothing.
"""

import ast
import builtins
import operator
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, ValuesView
from functools import partial
from types import ModuleType
from typing import TYPE_CHECKING, Any

from . import calls, costs
from .interrupt import Interrupt

if TYPE_CHECKING:
    from .bench import Bench

_METER = "__meter__"
_SEARCHES = ("index", "find")
_CHARGED = {*costs.COSTS, *_SEARCHES, "any", "all"}
_SIGNS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.BitOr: "|", ast.BitAnd: "&"}
_TESTS = {ast.In: "is_in", ast.NotIn: "is_in", ast.Eq: "equals", ast.NotEq: "differs"}


def measure(bench: "Bench", request: dict[str, Any]) -> list[dict[str, Any]]:
    """For each case, in a fresh load: its work up to the limit, and the built-in that did most."""
    limit = request["limit"]

    def work(case: Any) -> object:
        function = bench.lookup(request["function"])
        arguments, keywords = calls.arguments_of(bench, case)
        meter.start(limit)
        bench.steps.allow(limit, limit)
        try:
            meter.finish(function(*arguments, **keywords), arguments)
        except Interrupt as interrupt:
            if interrupt.reason != "steps":
                raise
        name, most = max(meter.charges.items(), key=lambda pair: pair[1], default=("", 0))
        total = bench.steps.used + meter.charges.total()
        return [min(total, limit), name if 2 * most > total else ""]

    results = []
    with bench.rewriting(with_meter):
        for case in request["cases"]:
            vars(builtins)[_METER] = meter = Meter(request["at_most"], bench.is_own_module)
            bench.reload()
            results.append(reply := bench.attempt(work, case))
            reply.pop("printed", None)
            if reply.get("error", {}).get("kind") in ("cpu", "blocked"):
                break
    return results


class Meter:
    """With `at_most`, what has no known cost is taken to read all it is given. Otherwise it is free."""

    def __init__(self, at_most: bool, is_own: Callable[[object], bool]) -> None:
        self._at_most, self._is_own = at_most, is_own
        self.start(sys.maxsize)

    def start(self, limit: int) -> None:
        self.charges: Counter[str] = Counter()
        self._left = limit

    def finish(self, result: object, arguments: list[object]) -> None:
        if isinstance(result, Iterator):
            list(self._counted("", result))
        elif self._at_most and not any(result is argument for argument in arguments):
            self._charge("", costs.size(result))

    def _charge(self, name: str, steps: int) -> None:
        if steps:
            self.charges[name] += steps
            self._left -= steps
            if self._left < 0:
                raise Interrupt("steps", [])

    def _counted(self, name: str, items: Iterable[Any]) -> Iterator[Any]:
        for item in items:
            self._charge(name, 1)
            yield item

    def callee(self, function: Any) -> Any:
        """The function itself, or what charges for it and then calls it."""
        name = getattr(function, "__name__", None)
        is_charged = name in _CHARGED or (self._at_most and name and name not in costs.FREE)
        if not is_charged or self._is_own(getattr(function, "__module__", None)):
            return function
        return partial(self._call, function)

    def _call(self, function: Any, /, *given: Any, **keywords: Any) -> Any:
        name, owner = function.__name__, getattr(function, "__self__", None)
        owner = None if isinstance(owner, ModuleType | type) else owner
        if name in _SEARCHES and isinstance(owner, (*costs.SERIES, str)):
            return self._search(function, owner, given)
        if name in ("any", "all") and len(given) == 1:
            return function(self._counted(name, given[0]), **keywords)
        arguments = [*given]
        if name in costs.READERS and given and isinstance(given[0], Iterator):
            arguments[0] = [*self._counted(name, given[0])]
        self._charge(name, costs.COSTS.get(name, costs.at_most)(owner, arguments))
        return function(*arguments, **keywords)

    def _search(self, method: Any, owner: Any, arguments: tuple[Any, ...]) -> int:
        found = -1
        try:
            found = int(method(*arguments))
        finally:
            span = range(len(owner))[slice(*[*arguments[1:3], None, None][:2])]
            self._charge(method.__name__, len(span) if found < 0 else found - span.start + 1)
        return found

    def is_in(self, item: Any, items: Any) -> bool:
        if isinstance(items, str) and isinstance(item, str):
            self._charge("in", items.find(item) + 1 or len(items))
        elif type(items) in costs.SERIES or isinstance(items, ValuesView):
            try:
                self._charge("in", operator.indexOf(items, item) + 1)
            except ValueError:
                self._charge("in", len(items))
        elif isinstance(items, Iterator):
            return item in self._counted("in", items)
        return item in items

    def equals(self, left: Any, right: Any) -> Any:
        verdict = left == right
        if type(left) is not int and (verdict is True or self._at_most):
            self._charge("==", costs.size(left) if costs.size(left) == costs.size(right) else 0)
        return verdict

    def differs(self, left: Any, right: Any) -> Any:
        verdict = left != right
        if type(left) is not int and (verdict is False or self._at_most):
            self._charge("!=", costs.size(left) if costs.size(left) == costs.size(right) else 0)
        return verdict

    def sliced(self, value: Any) -> Any:
        if isinstance(value, list | tuple | str | bytes):
            self._charge("[:]", len(value))
        return value

    def built(self, sign: str, value: Any) -> Any:
        """Python mostly extends a text where it lies, so joining two is left free."""
        if isinstance(value, costs.COLLECTIONS) or (sign == "*" and isinstance(value, str)):
            self._charge(sign, len(value))
        return value

    def exponent(self, value: Any) -> Any:
        self._charge("**", costs.bits(value) * self._at_most)
        return value

    def unpacked(self, value: Any) -> Any:
        self._charge("*", costs.size(value))
        return self._counted("*", value) if isinstance(value, Iterator) else value

    def shifting(self, items: Any) -> Any:
        return _Deletion(partial(self._call, items.__delitem__)) if type(items) is list else items


class _Deletion:
    def __init__(self, delete: Callable[[Any], None]) -> None:
        self._delete = delete

    def __delitem__(self, key: Any) -> None:
        self._delete(key)


def with_meter(tree: ast.Module) -> None:
    ast.fix_missing_locations(_Metering().visit(tree))


def _through(method: str, *arguments: ast.expr) -> ast.expr:
    called = ast.Attribute(ast.Name(_METER, ast.Load()), method, ast.Load())
    return ast.copy_location(ast.Call(called, [*arguments], []), arguments[-1])


class _Metering(ast.NodeTransformer):
    def visit(self, node: ast.AST) -> Any:
        if isinstance(node, ast.pattern):
            return node
        self.generic_visit(node)
        self._meter_inside(node)
        match node:
            case ast.Compare(left, [test], [right]) if type(test) in _TESTS:
                tested = _through(_TESTS[type(test)], left, right)
                return ast.UnaryOp(ast.Not(), tested) if isinstance(test, ast.NotIn) else tested
            case ast.Subscript(slice=ast.Slice(), ctx=ast.Load()):
                return _through("sliced", node)
            case ast.BinOp(op=sign) if type(sign) in _SIGNS:
                return _through("built", ast.Constant(_SIGNS[type(sign)]), node)
        return node

    def _meter_inside(self, node: ast.AST) -> None:
        match node:
            case ast.Call(func=called) if not getattr(called, "id", "").endswith("__"):
                node.func = _through("callee", called)
            case ast.BinOp(op=ast.Pow()):
                node.right = _through("exponent", node.right)
            case ast.AugAssign(op=ast.Add() | ast.BitOr()):
                node.value = _through("built", ast.Constant("+"), node.value)
            case ast.Subscript(ctx=ast.Del()):
                node.value = _through("shifting", node.value)
            case ast.Starred(ctx=ast.Load()):
                node.value = _through("unpacked", node.value)
            case ast.Assign(targets=[ast.Tuple(names) | ast.List(names)]):
                if any(isinstance(name, ast.Starred) for name in names):
                    node.value = _through("unpacked", node.value)
