"""Notes the calls that an example makes to the solution, for the grader to learn from."""

import ast
import builtins
from collections.abc import Callable
from functools import wraps
from types import FunctionType, ModuleType
from typing import Any

from .hashes import steady_hash
from .wire import Packer

_MAX_CALLS = 200
_NOT_WRAPPED = (
    "__new__",
    "__del__",
    "__getattr__",
    "__getattribute__",
    "__setattr__",
    "__post_init__",
)


class Spy(Packer):
    """Packs an argument as what would make it again: a call of its class, or a lambda's text."""

    def __init__(self, modules: list[ModuleType]) -> None:
        super().__init__()
        self.calls: list[dict[str, object]] = []
        self.line = self._depth = 0
        self._origins: dict[int, tuple[object, object, object]] = {}
        own = {module.__name__ for module in modules}
        for module in modules:
            for name, thing in list(vars(module).items()):
                if getattr(thing, "__module__", None) not in own or hasattr(thing, "__spied__"):
                    continue
                if isinstance(thing, type):
                    self._watch_class(thing)
                elif callable(thing):
                    vars(module)[name] = self._watching(thing, name, False)

    def noting_lambdas(self, tree: ast.AST) -> Any:
        class Noting(ast.NodeTransformer):
            def visit_Lambda(self, node: ast.Lambda) -> ast.AST:
                text = ast.Constant(ast.unparse(node))
                return ast.Call(ast.Name("__note__", ast.Load()), [node, text], [])

        return ast.fix_missing_locations(Noting().visit(tree))

    def note(self, function: FunctionType, text: str) -> FunctionType:
        names = function.__code__.co_names
        if not function.__closure__ and not any(name in function.__globals__ for name in names):
            self._origins[id(function)] = (function, None, {"source": text})
        return function

    def _watch_class(self, kind: type) -> None:
        for name, member in list(vars(kind).items()):
            is_own = isinstance(member, FunctionType) and member is not steady_hash
            if is_own and name not in _NOT_WRAPPED:
                setattr(kind, name, self._watching(member, name, True))

    def _watching(self, function: Callable[..., Any], name: str, is_method: bool) -> Any:
        @wraps(function)
        def watched(*arguments: Any, **keywords: Any) -> Any:
            owner = f"{type(arguments[0]).__name__}." if is_method else ""
            call: dict[str, Any] = {
                "name": owner + name,
                "line": self.line,
                "nested": self._depth > 0,
            }
            is_noted = (
                len(self.calls) < _MAX_CALLS * (1 if self._depth else 10) and not self._inside
            )
            if is_noted:
                call["args"] = [self._described(value) for value in arguments[is_method:]]
                call["keywords"] = [
                    [key, self._described(value)] for key, value in keywords.items()
                ]
                self.calls.append(call)
            self._depth += 1
            try:
                result = function(*arguments, **keywords)
            finally:
                self._depth -= 1
            if is_noted and name == "__init__":
                made = {"make": [owner[:-1]], "args": call["args"], "keywords": call["keywords"]}
                self._origins[id(arguments[0])] = (arguments[0], self._state(arguments[0]), made)
            return result

        vars(watched)["__spied__"] = True
        return watched

    def _described(self, value: object) -> object:
        packed = self.pack(value)
        self._inside.clear()
        return packed

    def _state(self, value: object) -> object:
        self._depth += 1
        try:
            return Packer(private=True).pack(value)
        finally:
            self._depth -= 1

    def _other(self, value: Any, kind: type) -> object:
        _, state, origin = self._origins.get(id(value), (None, None, None))
        if origin and (state is None or state == self._state(value)):
            return origin
        name = getattr(value, "__qualname__", "")
        if isinstance(name, str) and hasattr(builtins, name.partition(".")[0]):
            return {"source": name}
        return {"instance": kind.__name__, "fields": []}
