"""What a test holds in place of a program's modules, classes and objects.

Each class of the program has a mirror here, so `isinstance`, `type` and `except` need no help.
"""

import builtins
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING, Any, NoReturn

from graders.languages.python.host.ledger import PLAIN_TYPES
from graders.running.events import Failure

if TYPE_CHECKING:
    from graders.checks.pytests.channel import Channel

ARITHMETIC = {
    **{"add": "+", "sub": "-", "mul": "*", "truediv": "/", "floordiv": "//", "mod": "%"},
    **{"pow": "**", "matmul": "@", "and": "&", "or": "|", "xor": "^"},
    **{"lshift": "<<", "rshift": ">>"},
}
ORDERS = {"lt": "<", "le": "<=", "gt": ">", "ge": ">="}
_FORWARDED = (
    "len iter next reversed str repr format bool hash int float index round abs neg pos invert "
    "dir getitem setitem delitem enter copy"
)
_ASKED_OF_THE_PROGRAM = ("__doc__", "__name__", "__dict__", "__annotations__")
_WITH_ERRORS = ("json.decoder", "decimal", "statistics", "dataclasses", "queue", "io", "re")
"""The standard modules whose exceptions are raised here as they are. No test runner heeds those."""
_ENDS_PYTEST = ("KeyboardInterrupt", "BaseExceptionGroup", "ExceptionGroup")


def is_stand_in(value: object) -> bool:
    return issubclass(type(value), StandIn | Mirror | Absent)


class _Attributes:
    _channel: "Channel"

    def __getattr__(self, name: str) -> Any:
        """pytest and `inspect` probe whatever a test module holds."""
        is_probe = name.startswith(("__", "_pytest", "pytest")) and name != "__name__"
        if is_probe and not hasattr(object, name):
            raise AttributeError(name)
        return self._channel.do("getattr", self, name)

    def __setattr__(self, name: str, value: object) -> None:
        if not self._channel.verdict:
            self._channel.do("setattr", self, name, value)

    def __delattr__(self, name: str) -> None:
        if not self._channel.verdict:
            self._channel.do("delattr", self, name)

    def __call__(self, /, *arguments: object, **keywords: object) -> Any:
        return self._channel.do("call", self, arguments, tuple(keywords.items()))


class Mirror(_Attributes, type):
    """A class of the program."""

    def __iter__(cls) -> Any:
        return cls._channel.do("iter", cls)

    def __getitem__(cls, key: object) -> Any:
        return cls._channel.do("getitem", cls, key)


class StandIn(_Attributes):
    """An object of the program. Its say on equality is only taken where the solution's is."""

    _like: type | None = None

    def __getattribute__(self, name: str) -> Any:
        if name in _ASKED_OF_THE_PROGRAM:
            return self._channel.do("getattr", self, name)
        if name == "__class__":
            return self._like or type(self)
        return object.__getattribute__(self, name)

    def __eq__(self, other: object) -> bool:
        channel = self._channel
        if not is_stand_in(other):
            if (contents := channel.do("contents", self)) is not None:
                return bool(contents == other)
            if not _may_mix(self, other):
                return False
        is_equal = bool(channel.do("eq", self, other))
        if is_equal and channel.do("equals_anything", self, other):
            channel.journal.is_indiscriminate = True
            return False
        return is_equal

    def __ne__(self, other: object) -> bool:
        return not self == other and not self._channel.journal.is_indiscriminate

    def __contains__(self, item: object) -> bool:
        if _may_mix(self, item):
            return bool(self._channel.do("contains", self, item))
        return any(own == item for own in self._channel.do("iter", self))

    def __exit__(self, kind: object, error: object, trace: object) -> Any:
        """A failed assertion is not the program's to swallow."""
        if error is None or (isinstance(error, Exception) and type(error) is not AssertionError):
            return self._channel.do("exit", self, error)
        return False

    def __deepcopy__(self, memo: object) -> Any:
        return self._channel.do("deepcopy", self)


def _may_mix(one: StandIn, other: object) -> bool:
    if is_stand_in(other):
        return True
    one._channel.has_mixed = True
    return one._channel.allowance.mixes


def _forwarded(operation: str) -> Callable[..., Any]:
    return lambda one, *operands: one._channel.do(operation, one, *operands)


def _operator(operation: str, is_reflected: bool = False) -> Callable[..., Any]:
    def apply(one: StandIn, other: object) -> Any:
        if not _may_mix(one, other):
            return NotImplemented
        return one._channel.do(operation, *((other, one) if is_reflected else (one, other)))

    return apply


for _name in _FORWARDED.split():
    setattr(StandIn, f"__{_name}__", _forwarded(_name))
for _name in (*ORDERS, *ARITHMETIC, *(f"i{name}" for name in ARITHMETIC)):
    setattr(StandIn, f"__{_name}__", _operator(_name))
for _name in ARITHMETIC:
    setattr(StandIn, f"__r{_name}__", _operator(_name, is_reflected=True))


class _Error:
    """What the mirror of an exception adds to the standard one that it derives from."""

    _channel: "Channel"
    _text = ""

    def __str__(self) -> str:
        return self._text

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return self._channel.do("getattr", self, name)


class Mirrors:
    """Makes the stand-in for what a reply describes."""

    def __init__(self, channel: "Channel") -> None:
        self._channel = channel
        self._classes: dict[tuple[str, tuple[type, ...]], type] = {}
        self._routine = type("function", (StandIn,), {"_channel": channel})

    def of(self, data: dict[str, Any]) -> Any:
        channel = self._channel
        if "standard" in data:
            return next(filter(None, map(_standard_error, data["standard"])), Exception)
        number: Any = data.get("class", data.get("error", data.get("object")))
        if number in channel.things:
            return channel.things[number]
        if "class" in data:
            return channel.enter(number, self._class(data))
        kind = self.of(data["of"]) if data["of"] else self._routine
        if "error" in data:
            return channel.enter(number, _error(kind, channel.unpack(data["args"]), data["text"]))
        if not issubclass(kind, StandIn):
            raise TypeError(kind)
        return channel.enter(number, object.__new__(kind))

    def _class(self, data: dict[str, Any]) -> type:
        """It lasts from one load to the next, as a test module keeps what it has imported."""
        name, bases = str(data["name"]), tuple(dict.fromkeys(map(self.of, data["bases"])))
        if (name, bases) not in self._classes:
            like = getattr(builtins, data["like"]) if data["like"] in PLAIN_TYPES else None
            members = {"_channel": self._channel, "_like": like, "__test__": False}
            errors = tuple(base for base in bases if issubclass(base, BaseException))
            if errors and not any(issubclass(base, _Error) for base in errors):
                errors = (_Error, *errors)
            own = errors or bases or (StandIn,)
            self._classes[name, bases] = Mirror(name.rpartition(".")[2], own, members)
        return self._classes[name, bases]


def _standard_error(name: str) -> type | None:
    module, _, own = name.rpartition(".")
    if module not in ("builtins", *_WITH_ERRORS) or own in _ENDS_PYTEST:
        return None
    kind = getattr(import_module(module), own, None)
    return kind if isinstance(kind, type) and issubclass(kind, BaseException) else None


def _error(kind: Any, arguments: Sequence[object], text: str) -> BaseException:
    error: BaseException = kind.__new__(kind)
    if issubclass(kind, _Error):
        vars(error)["_text"] = str(text)
    else:
        with suppress(Exception):
            error = kind(*arguments)
    error.args = tuple(arguments)
    return error


class Absent:
    """A name that the program lacks. It can be imported, so that only the tests that use it fail."""

    def __init__(self, channel: "Channel", failure: Failure) -> None:
        self._channel, self.failure = channel, failure

    def __getattr__(self, name: str) -> NoReturn:
        if name.startswith(("_", "pytest")):
            raise AttributeError(name)
        self._fail()

    def _fail(self, *_: object, **__: object) -> NoReturn:
        self._channel.fail(self.failure)

    __call__ = __eq__ = __ne__ = __iter__ = __len__ = __getitem__ = __instancecheck__ = _fail
    __hash__ = object.__hash__


def install_module(name: str, channel: "Channel", names: Sequence[str]) -> None:
    """`names` are those of the solution that the tests use."""

    class Module(ModuleType):
        def __getattr__(self, own: str) -> Any:
            if own.startswith("__"):
                raise AttributeError(own)
            try:
                return channel.do("lookup", *channel.program.spellings(own))
            except AttributeError:
                if own not in names:
                    raise
                return Absent(channel, channel.raised.pop()[1])

        def __setattr__(self, own: str, value: object) -> None:
            if not (channel.verdict or own.startswith("__")):
                setattr(channel.do("module", own), own, value)

        def __delattr__(self, own: str) -> None:
            if not channel.verdict:
                delattr(channel.do("module", own), own)

    sys.modules[name] = Module(name)
    vars(sys.modules[name])["__all__"] = [own for own in names if not own.startswith("_")]
