"""What a class is made of: its ancestors, and the words of all the code that it can reach."""

import sys
from types import CodeType, FunctionType, ModuleType
from typing import Any


def outline(subject: Any, scratch: str) -> list[list[str]]:
    """The ancestors that the student wrote, the names that the code uses, and its strings."""
    ancestors = [base for base in getattr(subject, "__mro__", ())[1:] if _is_own(base, scratch)]
    names: set[str] = set()
    texts: set[str] = set()
    seen: set[int] = set()
    waiting = [subject, *ancestors]

    def read(code: CodeType, function: FunctionType) -> None:
        names.update(code.co_names)
        waiting.extend(function.__globals__[n] for n in code.co_names if n in function.__globals__)
        for constant in code.co_consts:
            if isinstance(constant, CodeType):
                read(constant, function)
            elif constant != function.__doc__:
                waiting.append(constant)

    while waiting:
        item = waiting.pop()
        if id(item) in seen:
            continue
        seen.add(id(item))
        if isinstance(item, str):
            texts.add(item[:100])
        elif isinstance(item, tuple):
            waiting.extend(item)
        elif isinstance(item, ModuleType):
            names.add(item.__name__)
        elif isinstance(item, FunctionType) and item.__code__.co_filename.startswith(scratch):
            read(item.__code__, item)
        elif isinstance(item, property):
            waiting += [item.fget, item.fset]
        elif isinstance(item, staticmethod | classmethod):
            waiting.append(item.__func__)
        elif isinstance(item, type) and _is_own(item, scratch):
            names.update(vars(item))
            waiting.extend(
                v for k, v in vars(item).items() if not k.startswith("__") or callable(v)
            )
    return [[base.__qualname__ for base in ancestors], sorted(names)[:1000], sorted(texts)[:500]]


def _is_own(kind: type, scratch: str) -> bool:
    file = getattr(sys.modules.get(kind.__module__), "__file__", None)
    return isinstance(file, str) and file.startswith(scratch)
