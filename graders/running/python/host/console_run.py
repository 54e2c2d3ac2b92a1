"""Runs the program as `python entry.py` would, telling the grader each time it waits."""

import atexit
import sys
from types import CodeType, FrameType
from typing import Any, NoReturn

from . import chance, failures, streams
from .link import Link
from .modules import Modules
from .watchdog import Watchdog

_FLUSH_BYTES = 8192
_MAX_NOTED_CALLS = 100


def run(link: Link, modules: Modules, request: dict[str, Any]) -> NoReturn:
    watched: dict[str, list[str]] = request["watch"]
    entered: set[CodeType] = set()
    receivers: dict[str, list[int]] = {}
    numbers: dict[int, int] = {}
    room: int = request["output"]

    def note(frame: FrameType, event: str, _: object) -> None:
        code = frame.f_code
        entered.add(code)
        if event == "call" and code.co_name in watched and code.co_argcount:
            first = id(frame.f_locals.get(code.co_varnames[0]))
            if len(calls := receivers.setdefault(code.co_name, [])) < _MAX_NOTED_CALLS:
                calls.append(numbers.setdefault(first, len(numbers)))

    def trace() -> dict[str, object]:
        called = [
            name
            for name, spellings in watched.items()
            if any(_code_of(function) in entered for function in modules.find(spellings))
            or any(c.co_name in spellings and c.co_filename in modules.sources for c in [*entered])
        ]
        return {"called": called, "receivers": receivers} if watched else {}

    def ask() -> str:
        link.collect()
        link.send("waiting", site=link.stack(sys._getframe()), **trace())
        return str(link.receive())

    def draw(size: int, outcomes: list[int]) -> Any:
        link.collect()
        link.send("drawing", size=size, outcomes=outcomes, site=link.stack(sys._getframe()))
        return link.receive()

    def show(data: bytes) -> None:
        nonlocal room
        link.output += data[: max(room, 0)]
        room -= len(data)
        if room < 0:
            stop("output", sys._getframe())
        if len(link.output) > _FLUSH_BYTES:
            link.flush()

    def stop(limit: str, frame: FrameType | None) -> None:
        link.finish("stopped", limit=limit, places=link.stack(frame))

    streams.connect(ask, show)
    if request.get("forced"):
        chance.force(draw)
    Watchdog(link, stop).allow(request["cpu"])
    if watched:
        sys.setprofile(note)
    try:
        try:
            modules.run(modules.entry, "__main__")
        except SystemExit as leaving:
            if leaving.code is not None and not isinstance(leaving.code, int):
                print(leaving.code, file=sys.stderr)
        if threading := sys.modules.get("threading"):
            getattr(threading, "_shutdown", int)()
        atexit._run_exitfuncs()
    except BaseException as error:
        link.collect()
        link.finish("crashed", error=failures.describe(error, link), **trace())
    link.collect()
    link.finish("exited", **trace())


def _code_of(function: Any) -> CodeType | None:
    for _ in range(10):
        function = getattr(function, "__wrapped__", function)
    return getattr(getattr(function, "func", function), "__code__", None)
