"""Values that programs take and give, held without any student code behind them.

A `Value` is plain Python data (None, bool, a number, str, bytes, list, tuple, dict, set) or one
of the records below. `wire` encodes it, `comparing` compares it, `showing` shows it, and
`generating` and `shrinking` make it from the `domains` that `notation` reads.
"""

from collections.abc import Callable, Iterator
from typing import Any, Literal

from msgspec import Struct, structs

Value = Any
Fields = tuple[tuple[str, Value], ...]


class Items(Struct, frozen=True):
    """A series that is neither a list nor a tuple."""

    kind: Literal["generator", "array", "deque", "range", "view"]
    items: tuple[Value, ...]
    goes_on: bool = False
    """Whether these are only the first items."""


class Instance(Struct, frozen=True):
    """An object, as the attributes that were read from it."""

    kind: str
    fields: Fields


class Atom(Struct, frozen=True):
    """Something that is equal to whatever has the same text: a date, a cycle, a huge number."""

    text: str


class Opaque(Struct, frozen=True):
    """Something that cannot be compared, such as a function or a file."""

    text: str


class Ref(Struct, frozen=True):
    """An object that stays in the program, by its number there."""

    number: int
    kind: str = ""


class Made(Struct, frozen=True):
    """An argument that the program builds on arrival, from one of its own classes."""

    name: str
    arguments: tuple[Value, ...]
    keywords: Fields = ()


class Source(Struct, frozen=True):
    """An argument that only an expression can give, such as a lambda."""

    text: str


def parts(value: Value) -> list[Value]:
    """What it directly holds. A dict holds each key, then its value."""
    match value:
        case int() | str() | float():
            return []
        case list() | tuple():
            return list(value)
        case set() | frozenset():
            return sorted(value, key=repr)
        case dict():
            return [part for pair in value.items() for part in pair]
        case Items():
            return list(value.items)
        case Instance():
            return [part for _, part in value.fields]
        case Made():
            return [*value.arguments, *(part for _, part in value.keywords)]
    return []


def rebuilt(value: Value, new: list[Value]) -> Value:
    """The same kind of thing, holding these parts in place of its own."""
    match value:
        case list() | tuple() | set() | frozenset():
            return type(value)(new)
        case dict():
            return dict(zip(new[::2], new[1::2], strict=True))
        case Items():
            return structs.replace(value, items=tuple(new))
        case Instance():
            return Instance(value.kind, _renamed(value.fields, new))
        case Made():
            count = len(value.arguments)
            return Made(value.name, tuple(new[:count]), _renamed(value.keywords, new[count:]))
    return value


def everything_in(value: Value) -> Iterator[Value]:
    yield value
    for part in parts(value):
        yield from everything_in(part)


def mapped(value: Value, change: Callable[[Value], Value]) -> Value:
    """With `change` applied to whatever holds nothing else."""
    inside = parts(value)
    return rebuilt(value, [mapped(part, change) for part in inside]) if inside else change(value)


def _renamed(fields: Fields, new: list[Value]) -> Fields:
    return tuple(zip((name for name, _ in fields), new, strict=True))
