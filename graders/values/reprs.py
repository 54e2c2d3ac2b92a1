"""Values as Python would show them."""

from collections.abc import Iterable

from graders.text import printable
from graders.values import (
    Atom,
    Earlier,
    Instance,
    Items,
    Made,
    Opaque,
    Ref,
    Source,
    Value,
    Variable,
)
from graders.values.equality import order

_WIDTH = 300
# Python refuses to write out a number with more than 4,300 digits.
_MAX_BITS = 14_000


def show(value: Value) -> str:
    """For a report: cut short, and safe to print."""
    text = printable(source(value))
    return text if len(text) <= _WIDTH else f"{text[: _WIDTH * 2 // 3 - 1]}…{text[-_WIDTH // 3 :]}"


def source(value: Value) -> str:
    """In full. For a plain argument, this is an expression that makes it."""
    match value:
        case int() if value.bit_length() > _MAX_BITS:
            return hex(value)
        case list():
            return f"[{_listed(value)}]"
        case tuple():
            return f"({_listed(value)}{',' if len(value) == 1 else ''})"
        case set() if value:
            return f"{{{_listed(sorted(value, key=order))}}}"
        case frozenset() if value:
            return f"frozenset({source(set(value))})"
        case dict():
            return f"{{{', '.join(f'{source(k)}: {source(v)}' for k, v in value.items())}}}"
        case Items():
            items = f"[{_listed(value.items)}{', ...' if value.goes_on else ''}]"
            return f"{value.kind}({items})" if value.kind in ("array", "deque") else items
        case Instance():
            return call(value.kind, (), {_brief(look): part for look, part in value.fields})
        case Made():
            made = call(value.name, value.arguments, dict(value.keywords))
            return ".".join([made, *map(source, value.then)])
        case Earlier():
            return f"<{value.kind} {value.number}>"
        case Variable():
            return value.name
        case Atom() | Opaque() | Source():
            return value.text
        case Ref():
            return f"<{value.kind}>"
    return repr(value)


def call(name: str, arguments: tuple[Value, ...], keywords: dict[str, Value]) -> str:
    named = (f"{key}={source(value)}" for key, value in keywords.items())
    return f"{name}({', '.join([*map(source, arguments), *named])})"


def _brief(look: str) -> str:
    return look.replace("{}.", "").replace("{0}.", "").replace("{{", "{").replace("}}", "}")


def _listed(values: Iterable[Value]) -> str:
    return ", ".join(map(source, values))
