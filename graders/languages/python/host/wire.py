"""Python values as plain data, and back. `graders.values.wire` is the other end of this."""

import math
import sys
from collections import UserDict, UserList, UserString, deque
from collections.abc import Callable, Iterator, MappingView
from contextlib import suppress
from functools import cache
from itertools import islice
from types import FunctionType
from typing import Any

from .interrupt import Interrupt
from .members import MAX_ITEMS, use

MAX_DEPTH = 100
MAX_CHARACTERS = 100_000
MAX_GENERATED = 200
_WORD = 2**63
_MAX_BITS = 100_000
_CONTAINERS = (list, deque, tuple, set, dict)
_NESTED = (list, dict)
_BY_TEXT = ("datetime", "pathlib", "uuid")


class TooLarge(Exception):
    pass


class Kept:
    def __init__(self, value: object) -> None:
        self.value = value


def keep(value: object) -> object:
    """Marks a container to cross as a handle, not as a copy."""
    return Kept(value) if _container(type(value)) else value


def _container(kind: type) -> type | None:
    """A `Counter` is a dict, but a class of the program's own is an object."""
    is_standard = kind.__module__ in ("builtins", "collections")
    return next((base for base in _CONTAINERS if is_standard and issubclass(kind, base)), None)


class Packer:
    """Copies values whole. An object is copied as its attributes, and a generator as its items."""

    def __init__(self, fields: dict[str, list[str]] | None = None, private: bool = False) -> None:
        """`fields` says what to read, by class name or for `*`: `{}.x`, `len({})`, or
        `{}.pop()...` for all that a method gives when it is called again and again.
        """
        self._fields, self._private = fields or {}, private
        self._inside: list[int] = []

    def pack(self, value: object) -> object:
        if value is None or value is True or value is False:
            return value
        self._items, self._characters = MAX_ITEMS, MAX_CHARACTERS
        self._inside.clear()
        try:
            return self._pack(value)
        except TooLarge:
            return {"opaque": f"<{type(value).__name__[:100]} …>"}

    def _pack(self, value: Any) -> object:
        kind = type(value)
        self._items -= 1
        if self._items < 0 or len(self._inside) > MAX_DEPTH:
            raise TooLarge
        if value is None or kind is bool or (kind is int and -_WORD < value < _WORD):
            return value
        if kind is str:
            return self._text(value)
        if issubclass(kind, int):
            return self._whole(int.__int__(value))
        if issubclass(kind, float):
            number = float.__float__(value)
            return number if math.isfinite(number) else {"float": repr(number)}
        if issubclass(kind, str):
            return self._text(str.__str__(value))
        if id(value) in self._inside:
            return {"atom": "[...]" if kind is list else "{...}" if kind is dict else "..."}
        self._inside.append(id(value))
        if kind is list or kind is tuple:  # The usual ones go straight there.
            packed: object = self._each(value) if kind is list else {"tuple": self._each(value)}
        else:
            packed = self._compound(value, kind)
        self._inside.pop()
        return packed

    def _whole(self, number: int) -> object:
        if (bits := number.bit_length()) < 64:
            return number
        if bits > _MAX_BITS:
            return {"atom": f"<int of {bits} bits, {number % (2**127 - 1):x}>"}
        return {"int": self._text(hex(number))}

    def _text(self, text: str) -> str:
        self._characters -= len(text)
        if self._characters < 0:
            raise TooLarge
        return text

    def _each(self, items: Any) -> list[object]:
        return [self._pack(item) for item in items]

    def _compound(self, value: Any, kind: type) -> object:
        if kind.__name__ in self._fields:
            return self._object(value, kind)
        if issubclass(kind, list):
            return self._each(value)
        for base in (tuple, set, frozenset, deque, range):
            if issubclass(kind, base):
                return {base.__name__: self._each(value)}
        if issubclass(kind, dict):
            return {"dict": [self._each(pair) for pair in value.items()]}
        if issubclass(kind, bytes | bytearray):
            return {"bytes": self._text(value.decode("latin-1"))}
        if issubclass(kind, UserDict | UserList | UserString):
            return self._pack(value.data)
        if issubclass(kind, complex):
            return {"complex": self._each((value.real, value.imag))}
        module = kind.__module__.partition(".")[0]
        if module == "fractions":
            return {"fraction": self._each((value.numerator, value.denominator))}
        if module == "decimal":
            return {"decimal": self._text(str(value))}
        if module == "numpy" and hasattr(value, "tolist"):
            plain = value.tolist()
            return {"array": self._each(plain)} if isinstance(plain, list) else self._pack(plain)
        if module in _BY_TEXT:
            return {"atom": self._text(repr(value))}
        return self._other(value, kind)

    def _other(self, value: Any, kind: type) -> object:
        if isinstance(value, MappingView):
            return {"view": self._each(value)}
        if isinstance(value, Iterator) and not hasattr(value, "fileno"):
            items = list(islice(value, MAX_GENERATED + 1))
            more = {"goes_on": True} if len(items) > MAX_GENERATED else {}
            return {"generator": self._each(items[:MAX_GENERATED]), **more}
        if isinstance(value, getattr(sys.modules.get("enum"), "Enum", ())):
            return {"atom": f"{kind.__name__}.{vars(value)['_name_']}"}
        if kind.__module__ == "builtins":
            return {"opaque": f"<{kind.__name__}>"}
        return self._object(value, kind)

    def _object(self, value: Any, kind: type) -> object:
        listed = self._fields.get(kind.__name__, self._fields.get("*"))
        fields: list[list[object]] = []
        for field in self._attributes(value, kind) if listed is None else listed:
            try:
                part = _drained(value, field) if field.endswith("...") else _reader(field)(value)
            except Interrupt:
                raise
            except Exception as error:
                if listed is not None:
                    fields.append([field, {"atom": f"<{type(error).__name__}>"}])
            else:
                fields.append([field, self._pack(part)])
        return {"instance": kind.__name__[:100], "fields": fields}

    def _attributes(self, value: object, kind: type) -> list[str]:
        members = {
            name: member for base in kind.__mro__[-2::-1] for name, member in vars(base).items()
        }
        described = (name for name, member in members.items() if hasattr(member, "__set__"))
        names = dict.fromkeys([*getattr(value, "__dict__", ()), *described])
        return [
            f"{{}}.{name}"
            for name in names
            if name.isidentifier() and not name.startswith("__" if self._private else "_")
        ]


class Handles(Packer):
    """Leaves objects here, and lets them cross as numbers."""

    def __init__(self, lookup: Callable[[list[str]], Any]) -> None:
        super().__init__()
        self._lookup = lookup
        self._objects: list[object] = []
        self._numbers: dict[int, int] = {}
        self._built: dict[str, list[object]] = {}
        """The objects that the arguments of this call have made so far, by class."""
        self.variables: dict[str, Any] = {}

    def arguments(self, call: Any) -> tuple[list[Any], dict[str, Any]]:
        """Those of a call, by position and by name."""
        return self.unpack(call["args"]), dict(self.unpack(call.get("keywords", [])))

    def start_call(self) -> None:
        self._built = {}

    def _made(self, data: Any) -> object:
        arguments, keywords = self.arguments(data)
        made = self._lookup(data["make"])(*arguments, **keywords)
        self._built.setdefault(data["make"][0], []).append(made)
        for action in data.get("then", ()):
            use(made, action["make"][0], *self.arguments(action))
        return made

    def unpack(self, data: Any) -> Any:
        if type(data) is list:
            return [self.unpack(item) if type(item) in _NESTED else item for item in data]
        if type(data) is not dict:
            return data
        if "tuple" in data:
            return tuple(self.unpack(data["tuple"]))
        tag, content = next(iter(data.items()))
        match tag:
            case "object":
                return self._objects[content]
            case "make":
                return self._made(data)
            case "earlier":
                earlier = self._built[content]
                return earlier[data["number"] % len(earlier)]
            case "variable":
                return self.variables[content]
            case "source":
                return eval(content, {})
            case "int":
                return int(content, 16)
            case "bytes":
                return content.encode("latin-1")
            case "complex":
                return complex(*self.unpack(content))
            case "fraction":
                return __import__("fractions").Fraction(*self.unpack(content))
            case "decimal":
                return __import__("decimal").Decimal(content)
            case "array":
                return __import__("numpy").array(self.unpack(content))
        build: Any = {
            "dict": dict,
            "set": set,
            "frozenset": frozenset,
            "deque": deque,
        }
        return float(content) if tag == "float" else build.get(tag, iter)(self.unpack(content))

    def _compound(self, value: Any, kind: type) -> object:
        if kind is Kept:
            return self._handle(value.value, _container(type(value.value)) or kind)
        if kind is deque:
            return self._each(value)
        is_data = kind.__module__ in ("numpy", "fractions", "decimal") and not hasattr(
            kind, "__len__"
        )
        if _container(kind) or is_data or kind in (frozenset, bytes, complex):
            return super()._compound(value, kind)
        return self._handle(value, kind)

    def _handle(self, value: object, kind: type) -> object:
        number = self._numbers.setdefault(id(value), len(self._objects))
        if number == len(self._objects):
            self._objects.append(value)
        handle: dict[str, object] = {"object": number, "type": kind.__name__[:100]}
        if issubclass(kind, tuple) and kind is not tuple:
            handle["tuple"] = self._each(tuple.__iter__(value))  # type: ignore[arg-type]
        return handle


def _drained(value: object, field: str) -> list[object]:
    """Up to where a copy of the object has nothing left to give."""
    copy, take = __import__("copy").deepcopy(value), _reader(field[:-3])
    items: list[object] = []
    with suppress(Exception):
        while len(items) < MAX_GENERATED:
            before = Packer(private=True).pack(copy)
            item = take(copy)
            if Packer(private=True).pack(copy) == before:
                break
            items.append(item)
    return items


@cache
def _reader(field: str) -> FunctionType:
    reader: FunctionType = eval(f"lambda it: {field.format('it')}", {})
    return reader
