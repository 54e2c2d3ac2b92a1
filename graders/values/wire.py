"""Values as JSON, to and from a host, and in frozen answers.

Lists and the plainest scalars stand for themselves. Anything else is an object whose first key
is a tag, so a program's own dict, which is always wrapped, is never taken for one.
"""

import math
from decimal import Decimal
from fractions import Fraction
from typing import Any, TypeVar, cast

from graders.values import (
    Action,
    Atom,
    Earlier,
    Fields,
    Instance,
    Items,
    Made,
    Opaque,
    Ref,
    Source,
    Value,
    Variable,
)

Wire = Any
"""JSON."""
M = TypeVar("M", bound=Made)
_ITEMS = ("generator", "array", "deque", "range", "view")


def encode(value: Value) -> Wire:
    match value:
        case None | bool() | str():
            return value
        case int():
            return value if value.bit_length() < 64 else {"int": hex(value)}
        case float():
            return value if math.isfinite(value) else {"float": repr(value)}
        case list():
            return [encode(item) for item in value]
        case tuple():
            return {"tuple": encode(list(value))}
        case set() | frozenset():
            return {type(value).__name__: encode(sorted(value, key=repr))}
        case dict():
            return {"dict": [encode(list(pair)) for pair in value.items()]}
        case bytes():
            return {"bytes": value.decode("latin-1")}
        case complex():
            return {"complex": encode([value.real, value.imag])}
        case Fraction():
            return {"fraction": encode([value.numerator, value.denominator])}
        case Decimal():
            return {"decimal": str(value)}
    return _encode_stand_in(value)


def _encode_stand_in(value: Value) -> Wire:
    """What stands for something that only exists in a program."""
    match value:
        case Items():
            more = {"goes_on": True} if value.goes_on else {}
            return {value.kind: encode(list(value.items)), **more}
        case Instance():
            return {"instance": value.kind, "fields": _encode_fields(value.fields)}
        case Made():
            return _encode_made(value)
        case Earlier():
            return {"earlier": value.kind, "number": value.number}
        case Variable():
            return {"variable": value.name}
        case Ref():
            return {"object": value.number}
        case Atom() | Opaque() | Source():
            return {type(value).__name__.lower(): value.text}
    raise TypeError(f"a {type(value).__name__} cannot be given to a program")


def decode(data: Wire) -> Value:
    """A host is not trusted, so what makes no sense is opaque."""
    try:
        return cast(Value, _decode(data))
    except (TypeError, ValueError, LookupError, ArithmeticError, RecursionError, StopIteration):
        return Opaque("<?>")


def _decode(data: Wire) -> Any:
    if isinstance(data, list):
        return [_decode(item) for item in data]
    if not isinstance(data, dict):
        return data
    tag, content = next(iter(data.items()))
    match tag:
        case "tuple" | "set" | "frozenset":
            return {"tuple": tuple, "set": set, "frozenset": frozenset}[tag](map(_decode, content))
        case "dict":
            return dict(map(_decode, content))
        case "int":
            return int(content, 16)
        case "float":
            return float(content)
        case "bytes":
            return str(content).encode("latin-1")
        case "complex":
            return complex(*map(_decode, content))
        case "fraction":
            return Fraction(*map(int, map(_decode, content)))
        case "decimal":
            number = Decimal(content)
            return number if number.is_finite() and abs(number.adjusted()) < 1000 else float(number)
    return _decode_stand_in(tag, content, data)


def _decode_stand_in(tag: str, content: Wire, data: Wire) -> Value:
    match tag:
        case "instance":
            return Instance(str(content), _decode_fields(data["fields"]))
        case "make":
            return _decode_made(data, Made)
        case "earlier":
            return Earlier(str(content), int(data["number"]))
        case "variable":
            return Variable(str(content))
        case "object":
            return Ref(int(content), str(data.get("type", ""))[:100])
        case "atom":
            return Atom(str(content))
        case "source":
            return Source(str(content))
        case "opaque":
            # Released kits hold infinities under this tag.
            return float(content) if content in ("inf", "-inf", "nan") else Opaque(str(content))
    return Items(_ITEMS[_ITEMS.index(tag)], tuple(map(_decode, content)), "goes_on" in data)  # type: ignore[arg-type]


def _encode_made(made: Made) -> Wire:
    data = {"make": [made.name], "args": encode(list(made.arguments))}
    if made.keywords:
        data["keywords"] = _encode_fields(made.keywords)
    if made.then:
        data["then"] = [_encode_made(action) for action in made.then]
    return data


def _decode_made(data: Wire, kind: type[M]) -> M:
    return kind(
        str(data["make"][0]),
        tuple(map(_decode, data["args"])),
        _decode_fields(data.get("keywords", ())),
        tuple(_decode_made(action, Action) for action in data.get("then", ())),
    )


def _encode_fields(fields: Fields) -> Wire:
    return [[name, encode(value)] for name, value in fields]


def _decode_fields(data: Wire) -> Fields:
    return tuple((str(name), _decode(value)) for name, value in data)
