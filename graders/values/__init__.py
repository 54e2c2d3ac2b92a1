"""Values that programs take and give, held without any student code behind them.

A `Value` is plain Python data or one of the records below. The modules beside this one encode,
compare and show values, describe sets of them as domains, and generate and shrink them.
"""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, TypeVar, cast

from msgspec import Struct, structs

if TYPE_CHECKING:
    from decimal import Decimal
    from fractions import Fraction

Scalar: TypeAlias = "bool | int | float | complex | Fraction | Decimal | str | bytes | None"
Container: TypeAlias = "list[Any] | tuple[Any, ...] | set[Any] | frozenset[Any] | dict[Any, Any]"
Outcome: TypeAlias = "Items | Instance | Atom | Opaque | Ref"
"""What a program may give, besides plain data."""
Recipe: TypeAlias = "Made | Earlier | Variable | Source"
"""What stands for an argument that only the program's own process can hold."""
Value: TypeAlias = "Scalar | Container | Outcome | Recipe"

Fields = tuple[tuple[str, Value], ...]
V = TypeVar("V")


class Items(Struct, frozen=True):
    """A series that is neither a list nor a tuple."""

    kind: Literal["generator", "array", "deque", "range", "view"]
    items: tuple[Value, ...]
    goes_on: bool = False
    """Whether these are only the first items."""


class Instance(Struct, frozen=True):
    """An object, as what was observed of it."""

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
    """A call. As an argument, it is an object that the program builds from one of its classes."""

    name: str
    arguments: tuple[Value, ...]
    keywords: Fields = ()
    then: "tuple[Action, ...]" = ()
    """What is done to the new object, in order."""


class Action(Made, frozen=True):
    """A call of a method or, under a name such as `left=`, an assignment to an attribute."""


class Earlier(Struct, frozen=True):
    """An object that the same call has already built. Numbers wrap, so any is valid."""

    kind: str
    number: int


class Variable(Struct, frozen=True):
    """What an earlier step of the same script kept under this name."""

    name: str


class Source(Struct, frozen=True):
    """An argument that only an expression can give, such as a lambda."""

    text: str


def parts(value: Value) -> list[Value]:
    """What it directly holds. A dict holds each key, then its value."""
    match value:
        case int() | str() | float() | None:
            return []
        case Made(keywords=()):
            return [*value.arguments, *value.then]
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
            return [*value.arguments, *(part for _, part in value.keywords), *value.then]
    return []


def rebuilt(value: V, new: list[Value]) -> V:
    """The same kind of thing, holding these parts in place of its own."""
    other: object = value
    match value:
        case list() | tuple() | set() | frozenset():
            other = type(value)(new)
        case dict():
            other = dict(zip(new[::2], new[1::2], strict=True))
        case Items():
            other = structs.replace(value, items=tuple(new))
        case Instance():
            other = Instance(value.kind, _renamed(value.fields, new))
        case Made():
            given = len(value.arguments)
            named = given + len(value.keywords)
            keywords = _renamed(value.keywords, new[given:named])
            then = tuple(part for part in new[named:] if isinstance(part, Action))
            other = type(value)(value.name, tuple(new[:given]), keywords, then)
    return cast(V, other)


def everything_in(value: Value) -> Iterator[Value]:
    yield value
    for part in parts(value):
        yield from everything_in(part)


def mapped(value: Value, change: Callable[[Value], Value]) -> Value:
    """With `change` applied to whatever holds nothing else."""
    inside = parts(value)
    return rebuilt(value, [mapped(part, change) for part in inside]) if inside else change(value)


def kind_name(value: Value) -> str:
    """The name of its type, as its program knows it."""
    if isinstance(value, Made):
        return value.name
    if isinstance(value, Items | Instance | Earlier):
        return value.kind
    return "None" if value is None else type(value).__name__


def _renamed(fields: Fields, new: list[Value]) -> Fields:
    return tuple(zip((name for name, _ in fields), new, strict=True))
