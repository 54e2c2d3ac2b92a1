"""A value in a few words, for a student to read. None of the program's own code runs for it."""

import sys
from collections import deque
from collections.abc import Iterable
from itertools import islice
from types import ModuleType
from typing import Any

MAX_CHARACTERS = 160
_MAX_DEPTH = 6
_BRACKETS: dict[Any, tuple[str, str]] = {
    list: ("[", "]"),
    tuple: ("(", ")"),
    set: ("{", "}"),
    frozenset: ("frozenset({", "})"),
    deque: ("deque([", "])"),
}
_SCALARS = {type(None), bool, float, complex, range}
_SHOW_THEMSELVES = ("fractions", "decimal", "datetime", "pathlib", "numpy")


def is_data(value: object) -> bool:
    return not (callable(value) or type(value) is ModuleType or type(value).__module__ == "typing")


def attributes(value: object) -> dict[str, Any]:
    """As the class's own methods write them, so `__size` and not `_Stack__size`."""
    kinds = type(value).__mro__
    try:
        found = dict(object.__getattribute__(value, "__dict__"))
    except AttributeError:
        found = {}
    for name in (name for kind in kinds for name in vars(kind).get("__slots__", ())):
        try:
            found[name] = object.__getattribute__(value, name)
        except AttributeError:
            continue
    for prefix in (f"_{kind.__name__}" for kind in kinds):
        found = {n[len(prefix) :] if n.startswith(f"{prefix}__") else n: found[n] for n in found}
    return {name: part for name, part in found.items() if not name.endswith("__")}


def shown(value: object) -> str:
    try:
        return _shown(value, MAX_CHARACTERS, ())
    except Exception:
        return f"<{type(value).__name__[:40]}>"


def _shown(value: Any, room: int, inside: tuple[int, ...]) -> str:
    kind = type(value)
    if kind in _SCALARS:
        return repr(value)
    if kind is int:
        return repr(value) if value.bit_length() < 300 else f"<int, {value.bit_length()} bits>"
    if kind in (str, bytes):
        room = max(room, 20)
        return repr(value[:room]) + "…" * (len(value) > room)
    if id(value) in inside or len(inside) > _MAX_DEPTH:
        return "…"
    return _compound(value, room - 2, (*inside, id(value)))


def _compound(value: Any, room: int, inside: tuple[int, ...]) -> str:
    kind = type(value)
    if issubclass(kind, dict):
        pairs = ((f"{_shown(key, 40, inside)}: ", part) for key, part in dict.items(value))
        return f"{{{_listed(pairs, room, inside)}}}"
    for base, (opening, closing) in _BRACKETS.items():
        if issubclass(kind, base):
            items = _listed((("", item) for item in base.__iter__(value)), room, inside)
            comma = "," * (base is tuple and tuple.__len__(value) == 1)
            return "set()" if base is set and not items else opening + items + comma + closing
    if kind.__module__.partition(".")[0] in _SHOW_THEMSELVES:
        return " ".join(repr(value).split())[:MAX_CHARACTERS]
    if issubclass(kind, getattr(sys.modules.get("enum"), "Enum", ())):
        return f"{kind.__name__}.{attributes(value)['_name_']}"
    if kind.__module__ in ("builtins", "_io", "itertools", "random"):
        return f"<{kind.__name__}>"
    fields = ((f"{name}=", part) for name, part in attributes(value).items())
    return f"{kind.__name__[:40]}({_listed(fields, room - len(kind.__name__), inside)})"


def _listed(parts: Iterable[tuple[str, object]], room: int, inside: tuple[int, ...]) -> str:
    texts = []
    for label, part in islice(parts, MAX_CHARACTERS):
        if room <= 0:
            texts.append("…")
            break
        texts.append(label[:60] + _shown(part, room, inside))
        room -= len(texts[-1]) + 2
    return ", ".join(texts)
