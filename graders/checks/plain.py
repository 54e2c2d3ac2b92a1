"""Values as they cross from a host: compared and shown without running any student code."""

import math
from typing import Any

from graders.text import printable, shorten

_TAGS = {"opaque", "object", "tuple", "set", "dict"}


def same(expected: Any, got: Any) -> bool:
    """Equal as a person would mark it: any number but 0 for True, 2.0 for 2, a tuple for a list."""
    expected, got = _items(expected), _items(got)
    if isinstance(expected, list) and isinstance(got, list):
        return len(expected) == len(got) and all(map(same, expected, got))
    if isinstance(expected, dict) and isinstance(got, dict):
        if "opaque" in expected:
            return expected == got and not expected["opaque"].startswith("<")
        if not (isinstance(expected.get("dict"), list) and isinstance(got.get("dict"), list)):
            return False
        return same(sorted(expected["dict"], key=repr), sorted(got["dict"], key=repr))
    if isinstance(expected, int | float) and isinstance(got, int | float):
        if expected is True:
            return bool(got)
        inexact = isinstance(expected, float) and abs(got) < 1e300
        return math.isclose(expected, got, abs_tol=1e-9) if inexact else expected == got
    return type(expected) is type(got) and bool(expected == got)


def of(value: Any) -> Any:
    """With each handle replaced by the name that the script gave its object."""
    if isinstance(value, list | tuple):
        return [of(item) for item in value]
    if isinstance(value, set):
        return {"set": of(list(value))}
    if isinstance(value, dict) and not _TAGS.intersection(value):
        return {"dict": of(list(value.items()))}
    return value._plain() if hasattr(value, "_plain") else value


def order(value: Any) -> tuple[float, str]:
    """A key that sorts anything, and numbers by size."""
    return (value, "") if isinstance(value, int | float) else (math.inf, show(value))


def show(value: Any) -> str:
    return shorten(printable(_source(value, 8)), 300)


def _items(value: Any) -> Any:
    if isinstance(value, dict) and "set" in value:
        return sorted(value["set"], key=repr) if isinstance(value["set"], list) else None
    if isinstance(value, dict) and "tuple" in value:
        return value["tuple"]
    return list(value) if isinstance(value, tuple) else value


def _source(value: Any, depth: int) -> str:
    items = _items(value)
    if not depth:
        return "…"
    if isinstance(items, list):
        inside = ", ".join(_source(item, depth - 1) for item in items[:100])
        if isinstance(value, dict) and "set" in value:
            return f"{{{inside}}}"
        return f"[{inside}]" if isinstance(value, list) else f"({inside})"
    if isinstance(value, dict):
        if "dict" in value:
            return f"dict({_source(value['dict'], depth - 1)})"
        return str(value.get("opaque") or f"<{value.get('type')}>")
    return repr(value)
