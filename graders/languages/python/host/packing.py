"""Python values as plain data. Objects stay here, and cross as numbered handles."""

import math
from collections import deque
from collections.abc import Callable
from typing import Any

MAX_ITEMS = 5000
MAX_DEPTH = 8
MAX_CHARACTERS = 100_000


class TooLarge(Exception):
    pass


class Kept:
    def __init__(self, value: object) -> None:
        self.value = value


def keep(value: object) -> object:
    """Marks a container to cross as a handle, not as a copy."""
    return Kept(value) if type(value) in (list, deque, tuple, set, dict) else value


class Values:
    def __init__(self, lookup: Callable[[list[str]], Any]) -> None:
        self._lookup = lookup
        self._objects: list[object] = []
        self._numbers: dict[int, int] = {}
        self._items = self._characters = 0

    def encode(self, value: object) -> object:
        if value is None or value is True or value is False:
            return value
        self._items, self._characters = MAX_ITEMS, MAX_CHARACTERS
        try:
            return self._encode(value, MAX_DEPTH)
        except TooLarge:
            return {"opaque": f"<{type(value).__name__[:100]} …>"}

    def decode(self, data: Any) -> Any:
        if isinstance(data, list):
            return [item if type(item) is int else self.decode(item) for item in data]
        if not isinstance(data, dict):
            return data
        if "object" in data:
            return self._objects[data["object"]]
        if "make" in data:
            return self._lookup(data["make"])(*self.decode(data["args"]))
        if "dict" in data:
            return dict(self.decode(data["dict"]))
        return tuple(self.decode(data["tuple"]))

    def _encode(self, value: Any, depth: int) -> object:
        kind = type(value)
        self._items -= 1
        if self._items < 0 or depth < 0:
            raise TooLarge
        if value is None or kind is bool:
            return value
        if issubclass(kind, int):
            if int.bit_length(value) > 1000:
                raise TooLarge
            return int.__int__(value)
        if issubclass(kind, float):
            return float.__float__(value) if math.isfinite(value) else {"opaque": repr(value)}
        if issubclass(kind, str):
            self._characters -= str.__len__(value)
            if self._characters < 0:
                raise TooLarge
            return str.__str__(value)
        if kind in (list, deque):
            return [self._encode(item, depth - 1) for item in value]
        if kind in (tuple, set, frozenset):
            items = [self._encode(item, depth - 1) for item in value]
            return {"tuple" if kind is tuple else "set": items}
        if kind is dict:
            return {"dict": [self._encode([*pair], depth - 1) for pair in value.items()]}
        if kind is Kept:
            value, kind = value.value, type(value.value)
        number = self._numbers.setdefault(id(value), len(self._objects))
        if number == len(self._objects):
            self._objects.append(value)
        handle: dict[str, object] = {"object": number, "type": kind.__name__[:100]}
        if issubclass(kind, tuple) and kind is not tuple:
            handle["tuple"] = [self._encode(item, depth - 1) for item in tuple.__iter__(value)]
        return handle
