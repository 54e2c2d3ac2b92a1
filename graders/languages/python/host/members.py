"""Does one thing to an object: calls a method, applies an operator, reads or sets an attribute."""

import operator
from collections.abc import Callable
from itertools import islice
from typing import Any

MAX_ITEMS = 20_000
_BINARY = "eq ne lt le gt ge add sub mul truediv floordiv mod pow matmul and or xor iadd isub imul"
_OPERATORS: dict[str, Callable[..., Any]] = {
    **{
        f"__{name}__": getattr(operator, f"__{name}__")
        for name in f"{_BINARY} neg contains getitem setitem delitem call".split()
    },
    **{f"__{f.__name__}__": f for f in (str, repr, len, bool, abs, int, float, next)},
    "__radd__": lambda it, other: other + it,
    "__rsub__": lambda it, other: other - it,
    "__rmul__": lambda it, other: other * it,
    "__iter__": list,
    "__reversed__": lambda it: list(reversed(it)),
    "__hash__": lambda it, other: len({it, other}),
}


def use(target: Any, member: str, arguments: list[Any], keywords: dict[str, Any]) -> Any:
    """`member` is `.path` to read an attribute, `name=` to set it, and `.` for the object itself."""
    if member in _OPERATORS:
        return _OPERATORS[member](target, *arguments, **keywords)
    if member.startswith("."):
        return walk(target, member[1:].split("."), getattr) if member[1:] else target
    if member.endswith("="):
        return setattr(target, member[:-1], arguments[0])
    return getattr(target, member)(*arguments, **keywords)


def walk(value: Any, path: list[str], attribute: Callable[[object, str], Any]) -> object:
    """`*` is each item, `#` a length, and `name()` a call."""
    if not path:
        return value
    step, rest = path[0], path[1:]
    if step == "*":
        return [walk(item, rest, attribute) for item in islice(value, MAX_ITEMS)]
    if step == "#":
        return len(value)
    member = attribute(value, step.removesuffix("()"))
    return walk(member() if step.endswith("()") else member, rest, attribute)
