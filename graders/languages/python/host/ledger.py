"""Values that a teacher's test and a program share. Each side keeps a ledger, and trusts no other.

Plain data is copied. A list, a dict or a set also has a number, so that it stays one object on each
side, and what one side does to it shows on the other. Anything else stays where it was made.
"""

import builtins
import math
import sys
from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Callable
from importlib import import_module
from operator import attrgetter, is_
from typing import Any

_SERIES: dict[str, type] = {"list": list, "deque": deque}
_MAPPINGS: dict[str, type] = {k.__name__: k for k in (dict, Counter, OrderedDict, defaultdict)}
_SHARED: dict[str, type] = {**_SERIES, **_MAPPINGS, "set": set}
_NAMES = {kind: name for name, kind in _SHARED.items()}
PLAIN_TYPES = ("bool", "int", "float", "complex", "str", "bytes", "tuple", "list", "dict", "set")
_DAY, _HOUR = ("year", "month", "day"), ("hour", "minute", "second", "microsecond", "tzinfo")
_REBUILT: dict[str, Callable[[Any], Any]] = {
    "builtins.tuple": lambda items: [[*items]],
    "builtins.frozenset": lambda items: [sorted(items, key=_rank)],
    "builtins.complex": attrgetter("real", "imag"),
    "builtins.slice": attrgetter("start", "stop", "step"),
    "fractions.Fraction": attrgetter("numerator", "denominator"),
    "decimal.Decimal": lambda number: [str(number)],
    "datetime.date": attrgetter(*_DAY),
    "datetime.time": attrgetter(*_HOUR),
    "datetime.datetime": attrgetter(*_DAY, *_HOUR),
    "datetime.timedelta": attrgetter("days", "seconds", "microseconds"),
    "datetime.timezone": lambda zone: [zone.utcoffset(None)],
    "numpy.ndarray": lambda array: [array.tolist()],
}
"""The only constructors that the other side may call, with the arguments that make a copy."""
_WATCHED = 200
_MAX_NUMBER_TEXT = 5000


class Ledger:
    def __init__(self, first: int) -> None:
        """One side numbers things from 0 and the other from 1, two by two."""
        self.things: dict[int, Any] = {}
        self.numbers: dict[int, int] = {}
        self.contents: dict[int, list[Any]] = {}
        """What the latest containers to cross held when they did."""
        self.next = first
        self._packed: set[int] = set()

    def pack_other(self, value: Any) -> object:
        raise NotImplementedError

    def unpack_other(self, data: dict[str, Any]) -> Any:
        raise NotImplementedError

    def number(self, thing: object) -> int:
        if id(thing) not in self.numbers:
            self.enter(self.next, thing)
            self.next += 2
        return self.numbers[id(thing)]

    def enter(self, number: int, thing: Any) -> Any:
        self.things[number], self.numbers[id(thing)] = thing, number
        return thing

    def message(self, value: object, is_nested: bool = False) -> dict[str, Any]:
        """With the containers that have changed on this side since they crossed."""
        changed = [n for n, held in self.contents.items() if not _holds(self.things[n], held)]
        for number in [] if is_nested else [*self.contents][:-_WATCHED]:
            del self.contents[number]
        self._packed = set()
        message = {"value": self.pack(value)}
        if others := [self.pack(self.things[n]) for n in changed if n not in self._packed]:
            message["changed"] = others
        return message

    def read(self, message: dict[str, Any]) -> Any:
        value = self.unpack(message["value"])
        self.unpack(message.get("changed"))
        return value

    def pack(self, value: Any) -> object:
        kind = type(value)
        if value is None or kind is bool:
            return value
        if issubclass(kind, str):
            return self.text(str.__str__(value))
        if issubclass(kind, int):
            whole = int.__int__(value)
            return whole if whole.bit_length() < 64 else {"int": hex(whole)}
        if issubclass(kind, float):
            real = float.__float__(value)
            return real if math.isfinite(real) else {"float": repr(real)}
        if kind in _NAMES:
            return self._pack_shared(value, _NAMES[kind])
        return self._pack_rare(value, kind)

    def text(self, text: str) -> str:
        return text

    def _pack_rare(self, value: Any, kind: type) -> object:
        if kind is bytes:
            return {"bytes": value.decode("latin-1")}
        if (name := f"{kind.__module__}.{kind.__name__}") in _REBUILT:
            return {"new": name, "from": [*map(self.pack, _REBUILT[name](value))]}
        if issubclass(kind, getattr(sys.modules.get("numpy"), "generic", ())):
            return self.pack(value.item())
        if issubclass(kind, getattr(sys.modules.get("pathlib"), "PurePath", ())):
            return {"path": self.text(value.as_posix())}
        if kind is type and value.__module__ == "builtins" and value.__name__ in PLAIN_TYPES:
            return {"type": value.__name__}
        return self.pack_other(value)

    def _pack_shared(self, container: Any, name: str) -> object:
        if (number := self.number(container)) in self._packed:
            return {"again": number}
        self._packed.add(number)
        items = self._watch(number)
        items = sorted(items, key=_rank) if name == "set" else items
        return {"shared": number, "as": name, "items": [*map(self.pack, items)]}

    def unpack(self, data: Any) -> Any:
        match data:
            case list():
                return [*map(self.unpack, data)]
            case {"shared": number, "as": name, "items": items}:
                if number not in self.things:
                    self.enter(number, _SHARED[name]())
                self.refill(self.things[number], self.unpack(items))
                self._watch(number)
                return self.things[number]
            case {"again": number}:
                return self.things[number]
            case {"new": name, "from": arguments} if name in _REBUILT:
                return _rebuilt(name, self.unpack(arguments))
            case dict():
                return self._unpack_rare(data)
        return data

    def _unpack_rare(self, data: dict[str, Any]) -> Any:
        match data:
            case {"int": text}:
                return int(text, 16)
            case {"float": text}:
                return float(text)
            case {"bytes": text}:
                return text.encode("latin-1")
            case {"path": text}:
                return import_module("pathlib").Path(text)
            case {"type": name} if name in PLAIN_TYPES:
                return getattr(builtins, name)
        return self.unpack_other(data)

    def refill(self, container: Any, items: list[Any]) -> None:
        name = _NAMES[type(container)]
        # One that is being iterated over must be left alone, if it can be.
        if _holds(container, items):
            return
        container.clear()
        if name in _SERIES:
            container.extend(items)
        elif name == "set":
            container.update(items)
        else:
            for key, item in zip(items[::2], items[1::2], strict=True):
                container[key] = item

    def _watch(self, number: int) -> list[Any]:
        self.contents.pop(number, None)
        self.contents[number] = items_of(self.things[number])
        return self.contents[number]


def items_of(container: Any) -> list[Any]:
    """A dict holds each key, then its value."""
    if isinstance(container, dict):
        return [part for pair in container.items() for part in pair]
    return [*container]


def _holds(container: Any, items: list[Any]) -> bool:
    now = items_of(container)
    return len(now) == len(items) and all(map(is_, now, items))


def _rank(item: object) -> str:
    """A set's order differs from one process to the next."""
    return repr(item) if type(item) in (str, bytes, int, float, tuple) else ""


def _rebuilt(name: str, arguments: list[Any]) -> Any:
    module, _, kind = name.partition(".")
    made = getattr(import_module(module), "array" if module == "numpy" else kind)
    if module == "fractions":
        arguments = [*map(int.__int__, arguments)]
    value = made(*arguments)
    if module == "decimal" and abs(value.adjusted()) > _MAX_NUMBER_TEXT:
        raise ValueError("too large a number")
    return value
