"""Does to the program what a teacher's test does to its stand-ins, outside the sandbox.

A request has an operation and its operands. When the program uses something that the test lent it,
such as a function, the reply `asks` that of the test, and a later request has the `answer`.
"""

import builtins
import io
import operator
import os
import random
import sys
from collections import UserDict, UserList, deque
from collections.abc import Callable, Iterator, MappingView, Set
from contextlib import contextmanager, suppress
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING, Any

from . import streams
from .interrupt import Interrupt
from .ledger import Ledger
from .link import Link
from .modules import Modules
from .shared_folder import SharedFolder

if TYPE_CHECKING:
    from .bench import Bench, Reply

_UNANSWERED, _ABSENT = "unanswered", object()
_CONTAINERS = (list, tuple, dict, set, frozenset)
_MAX_ERROR_BYTES = 20_000


class Remote(Ledger):
    def __init__(self, bench: "Bench", link: Link, modules: Modules) -> None:
        super().__init__(0)
        self._bench, self._link, self._modules = bench, link, modules
        self._folder = SharedFolder(os.path.dirname(modules.entry))
        self._errors = bytearray()
        self._stderr = io.TextIOWrapper(streams.Screen(self._complain, 2), "utf-8", "replace")  # type: ignore[type-var]
        self._replaced: list[tuple[ModuleType, str, object]] = []
        self.depth = 0

    def close(self) -> None:
        """A test that was stopped has not put back what it replaced."""
        for module, name, original in reversed(self._replaced):
            _put(module, name, original)

    def serve(self, request: Any) -> "Reply":
        """`waits`: an answer that is not among the requests will come in a later message."""
        self._queue, self._replies = deque(request["requests"]), list[object]()
        self._options, self._is_unwound, steps = request, False, 0
        while self._queue and not self._is_unwound:
            outcome = self._bench.attempt(self._perform, self._queue.popleft())
            if "error" in outcome and not self._is_unwound:
                return outcome
            steps = max(steps, outcome["steps"])
        return {"value": self._replies, "steps": steps}

    def _perform(self, request: Any) -> None:
        self._folder.apply(request.get("files", {}))
        if not self.depth:
            os.chdir(os.path.join(self._folder.root, request.get("folder", "")))
        operands, patches = self.read(request)
        more: dict[str, object] = {}
        try:
            with self._patched(patches):
                value = self._do(request["do"], *operands)
        except (Interrupt, MemoryError):
            raise
        except BaseException as error:
            value, more = error, {"raised": True}
            if self._options.get("explains"):
                more["failure"] = self._bench.describe(error)
        finally:
            if not self.depth:
                os.chdir(self._folder.root)
        if request["do"] in ("call", "exit") and (files := self._folder.changes()):
            more["files"] = files
        self._reply(value, more)

    def _reply(self, value: object, more: dict[str, object]) -> None:
        reply = self.message(value, is_nested=self.depth > 0) | more
        self._stderr.flush()
        for key, data in (("printed", self._bench.take_printed()), ("errors", self._errors)):
            if data:
                reply[key] = data.decode(errors="replace")
        self._errors.clear()
        self._replies.append(reply)

    def _complain(self, data: bytes) -> None:
        self._errors += data[: max(_MAX_ERROR_BYTES - len(self._errors), 0)]

    @contextmanager
    def _patched(self, patches: tuple[tuple[str, str, object], ...]) -> Iterator[None]:
        wanted = [(sys, "stderr", self._stderr)]
        wanted += [(import_module(module), name, new) for module, name, new in patches]  # type: ignore[misc]
        originals = [(module, name, getattr(module, name)) for module, name, _ in wanted]
        for patch in wanted:
            _put(*patch)
        self.depth += 1
        try:
            yield
        finally:
            self.depth -= 1
            for patch in originals:
                _put(*patch)

    def _do(self, operation: str, *operands: Any) -> object:
        if operation in ("setattr", "delattr") and isinstance(module := operands[0], ModuleType):
            self._replaced.append((module, operands[1], vars(module).get(operands[1], _ABSENT)))
        if operation == "lookup":
            return self._bench.lookup([*operands])
        if operation == "module":
            loaded = self._modules.loaded
            return next((module for module in loaded if operands[0] in vars(module)), loaded[0])
        found = _OPERATIONS.get(operation) or getattr(builtins, operation, None)
        return (found or getattr(operator, f"__{operation}__"))(*operands)

    def ask(self, operation: str, *operands: object) -> Any:
        """Meanwhile, the test may well use the program."""
        if not self._is_unwound:
            self._reply(operands, {"asks": operation})
        while (request := self._next())["do"] not in ("answer", "raise"):
            self._perform(request)
        value = self.read(request)[0][0]
        if request["do"] == "raise":
            raise value
        return value

    def _next(self) -> Any:
        if not self._queue and self._options.get("waits") and not self._is_unwound:
            self._link.send("replied", results=[{"value": self._replies}])
            self._queue, self._replies = deque(self._link.receive()["requests"]), []
        if not self._queue:
            self._is_unwound = True
            raise Interrupt(_UNANSWERED, [])
        return self._queue.popleft()

    def pack_other(self, value: Any) -> object:
        number = self.number(value)
        if isinstance(value, Borrowed):
            return {"again": number}
        if isinstance(value, type):
            return self._class(value)
        if isinstance(value, BaseException):
            kind, arguments = self._class(type(value)), self.pack(value.args)
            return {"error": number, "of": kind, "args": arguments, "text": _text(value)}
        is_routine = callable(value) and not self._is_own(type(value))
        return {"object": number, "of": None if is_routine else self._class(type(value))}

    def _class(self, kind: type) -> object:
        """As far as `isinstance` needs it."""
        if issubclass(kind, BaseException) and not self._is_own(kind):
            standard = (base for base in kind.__mro__ if issubclass(base, BaseException))
            return {"standard": [f"{base.__module__}.{base.__name__}" for base in standard]}
        bases = [b for b in kind.__bases__ if self._is_own(b) or issubclass(b, BaseException)]
        like = next((base.__name__ for base in _CONTAINERS if issubclass(kind, base)), "")
        return {
            "class": self.number(kind),
            "name": kind.__qualname__,
            "bases": [*map(self._class, bases)],
            "like": like,
        }

    def _is_own(self, kind: type) -> bool:
        return any(module.__name__ == kind.__module__ for module in self._modules.loaded)

    def unpack_other(self, data: dict[str, Any]) -> Any:
        match data:
            case {"builtin": name}:
                return getattr(builtins, name)
            case {"range": bounds}:
                return range(*self.unpack(bounds))
            case {"error": number, "of": name, "args": arguments}:
                kind = getattr(builtins, name)
                error = kind.__new__(kind)
                error.args = self.unpack(arguments)
                return self.things.get(number) or self.enter(number, error)
        number = data["lent"]
        return self.things[number] if number in self.things else self.enter(number, Borrowed(self))


class Borrowed:
    """Something of the test's own, such as a function or a mock."""

    def __init__(self, remote: Remote) -> None:
        vars(self)["_ask"] = lambda operation, *operands: remote.ask(operation, self, *operands)

    def __call__(self, *arguments: object, **keywords: object) -> Any:
        return self._ask("call", arguments, tuple(keywords.items()))

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return self._ask("getattr", name)

    def __exit__(self, kind: object, error: object, trace: object) -> Any:
        return self._ask("exit", error)

    def __bool__(self) -> bool:
        return bool(self._ask("truth"))


def _forwarded(operation: str) -> Callable[..., Any]:
    return lambda borrowed, *operands: borrowed._ask(operation, *operands)


for _name in ("setattr", "iter", "next", "len", "str", "enter", "getitem", "setitem", "contains"):
    setattr(Borrowed, f"__{_name}__", _forwarded(_name))


def _put(module: ModuleType, name: str, value: object) -> None:
    if value is _ABSENT:
        vars(module).pop(name, None)
    else:
        vars(module)[name] = value


def _text(error: BaseException) -> str:
    with suppress(Exception):
        return str(error)[:_MAX_ERROR_BYTES]
    return ""


def _contents(value: Any) -> object:
    """The plain data that it stands for, or None."""
    if isinstance(value, UserList | UserDict):
        return value.data
    if isinstance(value, MappingView) and isinstance(value, Set):
        return set(value)
    return next((base(value) for base in _CONTAINERS if isinstance(value, base)), None)


def _equals_anything(value: object, other: object) -> bool:
    """Whether it also equals a decoy: an object of the other's class, holding only nonsense."""
    with suppress(Exception):
        decoy = object.__new__(type(other))
        slots = (name for base in type(other).__mro__ for name in getattr(base, "__slots__", ()))
        names = [*getattr(other, "__dict__", ()), *(n for n in slots if not n.startswith("__"))]
        for name in names:
            object.__setattr__(decoy, name, object())
        if names and value == decoy:
            return True
    with suppress(Exception):
        return bool(value == object())
    return False


_OPERATIONS: dict[str, Callable[..., object]] = {
    "call": lambda function, arguments, keywords: function(*arguments, **dict(keywords)),
    "enter": lambda manager: manager.__enter__(),
    "exit": lambda manager, error: manager.__exit__(error and type(error), error, None),
    "copy": lambda value: import_module("copy").copy(value),
    "deepcopy": lambda value: import_module("copy").deepcopy(value),
    "seed": lambda seed: random.seed(seed),
    "contents": _contents,
    "equals_anything": _equals_anything,
}
