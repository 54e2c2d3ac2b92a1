"""Runs the program as `python entry.py` would, telling the grader each time it waits."""

import atexit
import sys
from time import process_time
from types import CodeType, FrameType
from typing import Any

from . import chance, failures, streams, surroundings
from .link import Link
from .modules import Modules
from .unwinding import Interrupt
from .watchdog import Watchdog

_FLUSH_BYTES = 8192
_MAX_NOTED_CALLS = 100


class Trace:
    """Which of the watched functions a run calls, and on which objects."""

    def __init__(self, modules: Modules, watched: dict[str, list[str]]) -> None:
        self._modules, self._watched = modules, watched
        self._entered: set[CodeType] = set()
        self._receivers: dict[str, list[int]] = {}
        # Each object is kept, or a later one could take its id.
        self._numbers: dict[int, tuple[int, object]] = {}
        sys.setprofile(self._note if watched else None)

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
        return {"called": called, "receivers": self._receivers}

    def _note(self, frame: FrameType, event: str, _: object) -> None:
        code = frame.f_code
        self._entered.add(code)
        if event == "call" and code.co_name in self._watched and code.co_argcount:
            first = frame.f_locals.get(code.co_varnames[0])
            if len(calls := self._receivers.setdefault(code.co_name, [])) < _MAX_NOTED_CALLS:
                calls.append(self._numbers.setdefault(id(first), (len(self._numbers), first))[0])


class ConsoleRuns:
    def __init__(self, link: Link, modules: Modules, forced: bool) -> None:
        self._link, self._modules, self._forced = link, modules, forced
        self._watchdog = Watchdog(link, self._stop)
        if forced:
            chance.force(self._draw)

    def run(self, request: dict[str, Any]) -> None:
        """Returns only if this process can serve another run."""
        link, modules = self._link, self._modules
        if bool(request.get("forced")) != self._forced:
            link.finish("exited")
        link.send("started", reusable=modules.is_plain)
        modules.forget()
        surroundings.restart()
        streams.connect(self._ask, self._show)
        self._room: int = request["output"]
        self._tells_sites: bool = request["sites"]
        self._limit_cpu(request["cpu"])
        self._trace = Trace(modules, request["watch"])
        end = link.send if modules.is_plain else link.finish
        try:
            self._run_to_the_end()
        except Interrupt:
            return
        except BaseException as error:
            link.collect()
            end("crashed", error=failures.describe(error, link), **self._trace.fields())
        else:
            link.collect()
            end("exited", **self._trace.fields())

    def _run_to_the_end(self) -> None:
        try:
            self._modules.run(self._modules.entry, "__main__")
        except SystemExit as leaving:
            if leaving.code is not None and not isinstance(leaving.code, int):
                print(leaving.code, file=sys.stderr)
        if not self._modules.is_plain:
            getattr(sys.modules.get("threading"), "_shutdown", int)()
            atexit._run_exitfuncs()

    def _limit_cpu(self, seconds: float) -> None:
        self._watchdog.allow(seconds)
        if sys.platform != "win32":
            import resource

            # The kernel's backstop, for a loop inside C code, which the watchdog cannot interrupt.
            soft = int(process_time() + seconds + 0.1) + 1
            hard = (
                resource.getrlimit(resource.RLIMIT_CPU)[1] if self._modules.is_plain else soft + 1
            )
            resource.setrlimit(resource.RLIMIT_CPU, (soft, hard))

    def _await(self, event: str, **fields: object) -> Any:
        self._link.collect()
        site = self._link.stack(sys._getframe()) if self._tells_sites else []
        self._link.send(event, site=site, **fields)
        if (answer := self._link.receive()) is None:
            raise Interrupt("abandoned", [])
        return answer

    def _ask(self) -> str:
        return str(self._await("waiting", **self._trace.fields()))

    def _draw(self, size: int, outcomes: list[int]) -> Any:
        return self._await("drawing", size=size, outcomes=outcomes)

    def _show(self, data: bytes) -> None:
        self._link.output += data[: max(self._room, 0)]
        self._room -= len(data)
        if self._room < 0:
            self._stop("output", sys._getframe())
        if len(self._link.output) > _FLUSH_BYTES:
            self._link.flush()

    def _stop(self, limit: str, frame: FrameType | None) -> None:
        self._link.finish("stopped", limit=limit, places=self._link.stack(frame))


def _code_of(function: Any) -> CodeType | None:
    for _ in range(10):
        function = getattr(function, "__wrapped__", function)
    return getattr(getattr(function, "func", function), "__code__", None)
