"""Notes the calls that an example makes to the solution, for the grader to learn from."""

import ast
import builtins
from collections.abc import Callable
from functools import wraps
from types import FunctionType, ModuleType
from typing import Any

from .hashes import steady_hash
from .recipes import Recipes

_MAX_CALLS = 200
_NOT_WRAPPED = (
    "__new__",
    "__del__",
    "__getattr__",
    "__getattribute__",
    "__setattr__",
    "__post_init__",
)


class Spy:
    """Each call is noted with what would make its arguments again."""

    def __init__(self, modules: list[ModuleType], build: Callable[[Any], Any]) -> None:
        self.calls: list[dict[str, object]] = []
        self.line = 0
        self._depth = self._method_depth = 0
        self._recipes = Recipes(build)
        own = {module.__name__ for module in modules}
        for module in modules:
            for name, thing in list(vars(module).items()):
                if getattr(thing, "__module__", None) not in own or hasattr(thing, "__spied__"):
                    continue
                if isinstance(thing, type):
                    self._watch_class(thing)
                elif callable(thing):
                    vars(module)[name] = self._watched(thing, name, False)

    def noting_lambdas(self, tree: ast.AST) -> Any:
        class Noting(ast.NodeTransformer):
            def visit_Lambda(self, node: ast.Lambda) -> ast.AST:
                text = ast.Constant(ast.unparse(node))
                return ast.Call(ast.Name("__note__", ast.Load()), [node, text], [])

        return ast.fix_missing_locations(Noting().visit(tree))

    def note(self, function: FunctionType, text: str) -> FunctionType:
        names = (name for name in function.__code__.co_names if not hasattr(builtins, name))
        if not function.__closure__ and not any(name in function.__globals__ for name in names):
            self._recipes.expressions[id(function)] = function, text
        return function

    def _watch_class(self, kind: type) -> None:
        self._recipes.classes.add(kind)
        for name, member in list(vars(kind).items()):
            if hasattr(member, "__spied__") or name in _NOT_WRAPPED or member is steady_hash:
                continue
            if isinstance(member, FunctionType):
                setattr(kind, name, self._watched(member, name, True))
            elif isinstance(member, property) and member.fset:
                setattr(kind, name, member.setter(self._watched(member.fset, f"{name}=", True)))

    def _watched(self, function: Callable[..., Any], name: str, is_method: bool) -> Any:
        @wraps(function)
        def watched(*arguments: Any, **keywords: Any) -> Any:
            if self._recipes.is_busy:
                return function(*arguments, **keywords)
            owner = f"{type(arguments[0]).__name__}." if is_method else ""
            self._note_call(owner + name, arguments[is_method:], keywords)
            is_outer = not self._method_depth
            is_kept = is_method and (is_outer or name == "__init__")
            done = is_kept and self._recipes.starting(name, arguments, keywords, is_outer)
            self._depth += 1
            self._method_depth += is_method
            try:
                return function(*arguments, **keywords)
            finally:
                self._depth -= 1
                self._method_depth -= is_method
                if done:
                    done()

        vars(watched)["__spied__"] = True
        return watched

    def _note_call(self, name: str, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> None:
        if len(self.calls) < _MAX_CALLS * (1 if self._depth else 10):
            call = self._recipes.of_call(name, arguments, keywords, is_checked=not self._depth)
            self.calls.append({"call": call, "line": self.line, "nested": self._depth > 0})
