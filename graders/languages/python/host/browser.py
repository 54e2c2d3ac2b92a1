"""The host's life on Pyodide, where `web/static/worker/guest.js` plays the operating system.

That file calls `warm` and `take_turn`, and forks by restoring this interpreter's memory.
"""

import json
import os
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module, reload
from types import CodeType
from typing import Any

from . import bench, clock, console_run, environment, scratch, streams, watchdog
from .link import Link
from .loader import compile_in_pieces
from .modules import Modules

PAUSE = "\ufdd0"
"""Around the seconds of a sleep, in the output of a run that a person watches."""
_MAX_PAUSES = 1000
_MAX_TRAIL = 20_000
_TOOL = 4
_read, _write = os.read, os.write
_LINK, _CLOCK, _TRAIL = (os.open(f"/dev/{name}", os.O_RDWR) for name in ("link", "clock", "trail"))
_SCREEN = os.open("/dev/screen", os.O_RDWR)
_turns: Iterator[None]


class _NothingToRead(BaseException):
    pass


class _Link(Link):
    is_idle = True
    """Between requests, when no frame of the program is on the stack."""
    delays: Iterator[float] = iter(())
    """How long a person took to type each line."""

    def receive(self) -> Any:
        while self.is_idle and b"\n" not in self._received:
            if not (chunk := _read(_LINK, 1 << 20)):
                raise _NothingToRead
            self._received += chunk
        message = super().receive()
        if isinstance(message, str):
            clock._sleep(next(self.delays, 0))
        self.check_in()
        return message

    def check_in(self) -> None:
        """Tell the page how far we are. It knows if a loop inside C came next, the last time."""
        if _read(_TRAIL, 1):
            _leave_a_trail(self)


def prepare() -> None:
    """Once, before any program."""
    for name in [*sys.modules]:
        if name.partition(".")[0] in ("js", "pyodide", "pyodide_js", "_pyodide", "asyncio"):
            del sys.modules[name]
    sys.meta_path[:] = [f for f in sys.meta_path if type(f).__name__ != "JsFinder"]
    sys.path[:] = [path for path in sys.path if path and "site-packages" not in path]
    # Recursion through C soon fills a browser's stack, so caches get their version in Python.
    del vars(import_module("_functools"))["_lru_cache_wrapper"]
    reload(import_module("functools"))
    vars(import_module("threading")).update(_start_joinable_thread=_refuse_a_thread)
    vars(watchdog).update(process_time=lambda: float(_read(_CLOCK, 32)))
    environment.install()
    for module in [*sys.modules.values()]:
        environment.adapt(module)


def _refuse_a_thread(*_: object, **__: object) -> None:
    """Told as something that this system lacks, so that the checks are undecided and not failed."""
    raise ModuleNotFoundError("a browser has no threads", name="threading")


def warm() -> None:
    global _turns
    with open(_read(_LINK, 4096), encoding="utf-8") as file:
        setup = json.load(file)
    modules = Modules(setup, scratch.read_tree(setup["files"]))
    for path in map(modules.path, setup["modules"]):
        with suppress(Exception):
            compile_in_pieces(modules.sources[path], path, None)
    _turns = _serve(modules)


def take_turn() -> None:
    next(_turns)


def _serve(modules: Modules) -> Iterator[None]:
    """As `main.serve_run`, but it yields where that would wait."""
    os.makedirs(modules.scratch, exist_ok=True)
    modules.restore_folder()
    link = _Link(_LINK, _LINK, modules.scratch)
    request = link.receive()
    modules.rewrite(request["rewritten"], plays=request["mode"] == "console")
    modules.enter()
    link.token = request["token"]
    if _read(_SCREEN, 1):
        _mirror_the_screen()
    if request["mode"] == "bench":
        link.send("started", meddles=modules.meddles)
        server = bench.Bench(link, modules, request)
        while True:
            with suppress(_NothingToRead):
                server.serve()
            yield
    runs = console_run.ConsoleRuns(link, modules)
    while True:
        link.send("started", reusable=modules.is_plain)
        yield
        if "live" in request:
            _come_alive(link, **request["live"])
        link.is_idle = False
        link.check_in()
        runs.run(request)
        link.is_idle, request = True, None
        while not isinstance(request, dict):
            try:
                request = link.receive()
            except _NothingToRead:
                yield
        modules.rewrite(request["rewritten"], plays=True)


def _mirror_the_screen() -> None:
    """A person watches: the page gets each write at once, and keeps it if they stop the program."""
    write = streams.Screen.write

    def mirrored(screen: streams.Screen, data: Any) -> int:
        _write(_SCREEN, data)
        return write(screen, data)

    streams.Screen.write = mirrored  # type: ignore[method-assign,assignment]


def _come_alive(link: _Link, now: float, delays: list[float]) -> None:
    """A person plays: the date is today's, and the page acts out each sleep."""
    pauses = iter(range(_MAX_PAUSES))

    def sleep(seconds: float) -> None:
        clock._sleep(seconds)
        if next(pauses, None) is not None:
            link.collect()
            link.output += f"{PAUSE}{seconds:.3f}{PAUSE}".encode()

    vars(clock).update(_EPOCH=now)
    vars(time).update(sleep=sleep)
    link.delays = iter(delays)


def _leave_a_trail(link: Link) -> None:
    """Send each line before it runs: the last one that arrives is the one that never ends."""
    monitoring, left = vars(sys)["monitoring"], iter(range(_MAX_TRAIL))

    def note(code: CodeType, _: int) -> object:
        if not code.co_filename.startswith(link.scratch):
            return monitoring.DISABLE
        is_sure = next(left, None) is not None
        _write(_TRAIL, json.dumps(link.stack(sys._getframe(1)) if is_sure else []).encode())
        return None if is_sure else monitoring.DISABLE

    monitoring.register_callback(_TOOL, monitoring.events.LINE, note)
    if not monitoring.get_tool(_TOOL):
        monitoring.use_tool_id(_TOOL, "trail")
    monitoring.set_events(_TOOL, monitoring.events.LINE)
