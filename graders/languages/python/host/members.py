"""Does one thing to an object: calls a method, applies an operator, reads or sets an attribute."""

import operator
from collections.abc import Callable
from typing import Any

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
    """`member` is `.name` to read an attribute, `name=` to set it, and `.` for the object itself."""
    if member in _OPERATORS:
        return _OPERATORS[member](target, *arguments, **keywords)
    if member.startswith("."):
        return getattr(target, member[1:]) if member[1:] else target
    if member.endswith("="):
        return setattr(target, member[:-1], arguments[0])
    return getattr(target, member)(*arguments, **keywords)
