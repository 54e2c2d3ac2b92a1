"""What a test lends to a program: functions, mocks, and what it has put in place of `input`.

These stay outside the sandbox, so the program may only use them in ways that lead nowhere else.
"""

import io
import operator
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace
from typing import Any

_PATCHABLE = {
    "builtins": "input print open",
    "random": "random randint randrange choice choices sample shuffle uniform",
    "time": "time sleep",
}
_OF_FILES = "read readline readlines write writelines close closed flush seek tell getvalue"


class NothingToRead(Exception):
    """The program reads the keyboard, and the test types nothing."""


class Loans:
    def __init__(self, root: Path) -> None:
        self._root = root
        modules = {import_module(module): names.split() for module, names in _PATCHABLE.items()}
        self._originals = [(m, n, getattr(m, n)) for m, names in modules.items() for n in names]
        self.keyboard = sys.stdin

    def patches(self) -> tuple[tuple[str, str, object], ...]:
        """What the test has replaced here, and so must be replaced there."""
        return tuple(
            (module.__name__, name, getattr(module, name))
            for module, name, original in self._originals
            if getattr(module, name) is not original
        )

    def restore(self) -> None:
        for module, name, original in self._originals:
            setattr(module, name, original)

    @contextmanager
    def unpatched(self) -> Iterator[None]:
        """For the grader's own use of files and clocks."""
        patches = self.patches()
        self.restore()
        try:
            yield
        finally:
            for module, name, patch in patches:
                setattr(sys.modules[module], name, patch)

    def is_typed(self, operation: object, operands: Any) -> bool:
        return operation == "readline" or (operation == "call" and operands[0] is input)

    def use(self, operation: Any, operands: Any) -> object:
        if operation == "readline":
            return self._line()
        if operation in ("getattr", "setattr") and not self._is_open(*operands[:2]):
            raise AttributeError(operands[1])
        return _USES[operation](*operands)

    def _line(self) -> str | None:
        """A program may read `sys.stdin` where the test replaces `input`."""
        if sys.stdin is not self.keyboard:
            return line.removesuffix("\n") if (line := sys.stdin.readline()) else None
        if not any(name == "input" for _, name, _ in self.patches()):
            raise NothingToRead
        return str(input(""))

    def _is_open(self, thing: object, name: str) -> bool:
        """Only what the tests' own code has put there. A frame or a module would give all away."""
        if type(name) is not str or name.startswith("_") or isinstance(thing, type):
            return False
        if isinstance(thing, io.IOBase):
            return name in _OF_FILES.split()
        if (mock := sys.modules.get("unittest.mock")) and isinstance(thing, mock.NonCallableMock):
            return not (
                hasattr(mock.NonCallableMock, name) or name.startswith(("mock_", "method_"))
            )
        if isinstance(thing, tuple):
            return name in getattr(thing, "_fields", ())
        owner = next((kind for kind in type(thing).__mro__ if name in vars(kind)), type(thing))
        file = getattr(sys.modules.get(owner.__module__), "__file__", None)
        return owner is SimpleNamespace or bool(file and Path(file).is_relative_to(self._root))


_USES: dict[str, Callable[..., object]] = {
    "call": lambda function, arguments, keywords: function(*arguments, **dict(keywords)),
    "enter": lambda manager: type(manager).__enter__(manager),
    "exit": lambda manager, error: manager.__exit__(error and type(error), error, None),
    **{use.__name__: use for use in (getattr, setattr, iter, next, len, str)},
    **{name: getattr(operator, name) for name in ("truth", "getitem", "setitem", "contains")},
}
