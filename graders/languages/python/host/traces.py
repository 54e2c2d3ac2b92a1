"""What a run reaches: on request, the watched functions that it calls, and its lines."""

import sys
from collections.abc import Callable
from types import CodeType, FrameType
from typing import Any

from .link import Link
from .modules import Modules

_MAX_NOTED_CALLS = 100
_MAX_LINES = 10_000


class Calls:
    """Which of the watched functions a run calls, and on which objects."""

    def __init__(self, modules: Modules, watched: dict[str, list[str]]) -> None:
        self._modules, self._watched = modules, watched
        self._entered: set[CodeType] = set()
        self._receivers: dict[str, list[int]] = {}
        self._returned: dict[str, list[str]] = {}
        # Each object is kept, or a later one could take its id.
        self._numbers: dict[int, tuple[int, object]] = {}
        _in_every_thread("setprofile", self._note if watched else None)

    def fields(self) -> dict[str, object]:
        if not self._watched:
            return {}
        own = {
            code.co_name for code in [*self._entered] if code.co_filename in self._modules.sources
        }
        called = [
            name
            for name, spellings in self._watched.items()
            if own.intersection(spellings)
            or any(
                _code_of(function) in self._entered for function in self._modules.find(spellings)
            )
        ]
        return {"called": called, "receivers": self._receivers, "returned": self._returned}

    def _note(self, frame: FrameType, event: str, value: Any) -> None:
        code = frame.f_code
        if (
            event == "return"
            and code.co_name in self._watched
            and type(value) in (list, tuple, set)
        ):
            self._returned[code.co_name] = _strings_in(value)
        if event != "call":
            return
        self._entered.add(code)
        if code.co_name in self._watched and code.co_argcount:
            first = frame.f_locals.get(code.co_varnames[0])
            if len(calls := self._receivers.setdefault(code.co_name, [])) < _MAX_NOTED_CALLS:
                calls.append(self._numbers.setdefault(id(first), (len(self._numbers), first))[0])


class Lines:
    """The lines of the program's own files that run from now on."""

    def __init__(self, link: Link, wanted: bool) -> None:
        self._link, self._wanted = link, wanted
        self._reached: set[tuple[str, int]] = set()
        _in_every_thread("settrace", self._enter if wanted else None)

    def fields(self) -> dict[str, object]:
        if not self._wanted:
            return {}
        lines = sorted(self._reached.copy())[:_MAX_LINES]
        return {"reached": [(self._link.name_of(file), line) for file, line in lines]}

    def _enter(self, frame: FrameType, event: str, _: object) -> Any:
        return self._note if frame.f_code.co_filename.startswith(self._link.scratch) else None

    def _note(self, frame: FrameType, event: str, _: object) -> Any:
        if event == "line" and frame.f_lineno:
            self._reached.add((frame.f_code.co_filename, frame.f_lineno))
        return self._note


def _strings_in(items: Any) -> list[str]:
    held = (v for item in list(items)[:20] for v in getattr(item, "__dict__", {"": item}).values())
    return [value[:100] for value in held if type(value) is str][:50]


def _in_every_thread(setter: str, hook: Callable[..., object] | None) -> None:
    getattr(sys, setter)(hook)
    if threading := sys.modules.get("threading"):
        getattr(threading, setter, id)(hook)


def _code_of(function: Any) -> CodeType | None:
    for _ in range(10):
        function = getattr(function, "__wrapped__", function)
    return getattr(getattr(function, "func", function), "__code__", None)
