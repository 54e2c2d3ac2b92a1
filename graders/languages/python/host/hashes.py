"""Python hashes an object by its address, so a set of objects has another order in every run.

Here the hash comes from the order in which a call or a run first hashes its objects.
"""

import ast
import builtins
from collections.abc import Callable
from typing import Any
from weakref import ref

_DECORATOR, _HASH = "__steady_class__", "__steady_hash__"
_known: dict[int, tuple[int, object]] = {}
"""By address, each object's hash, and what keeps that address from being taken by another."""
_count = 0


def restart() -> None:
    global _count
    _count = 0


def rewrite_hashes(node: ast.AST) -> None:
    """Give a class the hash below, and put it in place of `id` in a `__hash__` of its own."""
    if isinstance(node, ast.ClassDef):
        # Outermost: a dataclass only writes its own hash where it finds none.
        node.decorator_list.insert(0, ast.copy_location(ast.Name(_DECORATOR, ast.Load()), node))
    elif isinstance(node, ast.FunctionDef) and node.name == "__hash__":
        for called in (part.func for part in ast.walk(node) if isinstance(part, ast.Call)):
            if isinstance(called, ast.Name) and called.id == "id":
                called.id = _HASH


def steady_hash(item: object) -> int:
    global _count
    if known := _known.get(address := id(item)):
        return known[0]
    _count += 1
    # Scattered, or a set would keep its items in order, which is a promise that no set makes.
    number = (_count * 0x9E3779B1 >> 12) % 2**30
    try:
        _known[address] = number, ref(item, lambda _: _known.pop(address, None))
    except TypeError:
        _known[address] = number, item
    return number


def _steady(made: Any) -> Any:
    """A base that has our hash must not hide the hash of a later base, such as `str`."""
    inherited: object = made.__hash__
    if isinstance(made, type) and inherited in (steady_hash, object.__hash__):
        hashes = (vars(base).get("__hash__", steady_hash) for base in made.__mro__)
        natural: Callable[..., int] | None = next(h for h in hashes if h is not steady_hash)
        type.__setattr__(made, "__hash__", steady_hash if natural is object.__hash__ else natural)
    return made


vars(builtins).update({_DECORATOR: _steady, _HASH: steady_hash})
