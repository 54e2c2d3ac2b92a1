"""Runs the program as `python entry.py` would, telling the grader each time it waits."""

import atexit
import os
import sys
from binascii import a2b_base64
from functools import partial
from types import FrameType
from typing import TYPE_CHECKING, Any, NoReturn

from . import chance, environment, failures, streams, traces
from .heavy import Scale
from .interrupt import Interrupt
from .link import Link, Places
from .modules import Modules
from .steps import Steps
from .watchdog import Watchdog

if TYPE_CHECKING:
    from .tape import Tape

_FLUSH_BYTES = 8192
_FLOOD_SHARE = 32
"""A line that has already printed without end gets this share of the limit, between two reads."""
_MAX_READS_AT_THE_END = 200


class ConsoleRuns:
    def __init__(self, link: Link, modules: Modules) -> None:
        self._link, self._modules = link, modules
        self._scale = Scale(partial(self._give_up, is_foreseen=True))
        self._watchdog = Watchdog(link, self._scale, self._give_up)
        self._steps = Steps(link, lambda places: self._stop("steps", places))
        vars(os).update(_exit=self._exit_at_once)

    def run(self, request: dict[str, Any]) -> None:
        """Returns only if this process can serve another run."""
        self._prepare(request)
        try:
            status = self._run_to_the_end()
        except Interrupt:
            streams.close_files()
        except BaseException as error:
            self._crash(error)
        else:
            streams.close_files()
            self._end("exited", status=status)

    def _prepare(self, request: dict[str, Any]) -> None:
        modules = self._modules
        modules.forget()
        modules.lay_out({name: a2b_base64(data) for name, data in request["files"].items()})
        sys.argv = [os.path.basename(modules.entry), *request["arguments"]]
        environment.restart(request.get("seed", 0))
        streams.connect(self._ask, self._show)
        if request["forced"]:
            chance.decide(chance.Asked(lambda **draw: self._await("drawing", **draw)))
        elif request["draws"] is not None:
            chance.decide(chance.Given(request["draws"], self._note_draw))
        else:
            chance.decide(None)
        if threading := sys.modules.get("threading"):
            vars(threading).update(excepthook=self._crash_in_a_thread)
        self._room: int = request["output"]
        self._flood = self._room // _FLOOD_SHARE
        self._next_look = self._room - self._flood
        self._tells_sites: bool = request["sites"]
        self._tells_printers: bool = request["trace"] and request["printers"]
        self._holds_back: bool = request["holds_back"] and modules.is_plain
        self._printer: Places | None = None
        self._reads_at_the_end = 0
        self._watchdog.allow(request["cpu"])
        self._scale.recall(request)
        self._steps.recall(request)
        self._steps.lent = {}
        self._steps.input = self._given = [*request["arguments"]]
        self._steps.allow(request["steps"], request["brief"])
        self._calls = traces.Calls(modules, request["watch"])
        self._lines = traces.Lines(self._link, request["trace"])
        self._tape: Tape | None = None
        if "tape" in request:
            self._record(**request["tape"])

    def _record(self, lines: int, inputs: int) -> None:
        from .tape import Tape

        self._last_input = len(self._given) + inputs
        self._tape = Tape(self._link, self._modules, lines, lambda: self._stop("steps", []))
        self._tape.start()

    def _run_to_the_end(self) -> int:
        status = 0
        try:
            self._modules.run(self._modules.entry, "__main__")
        except SystemExit as leaving:
            if isinstance(leaving.code, int):
                status = leaving.code % 256
            elif leaving.code is not None:
                self._link.collect()
                self._show(f"{leaving.code}\n".encode(errors="replace"))
                status = 1
        if not self._modules.is_plain:
            getattr(sys.modules.get("threading"), "_shutdown", int)()
            atexit._run_exitfuncs()
        return status

    def _crash(self, error: BaseException) -> None:
        described = failures.describe(error, self._link)
        streams.close_files()
        self._end("crashed", error=described)

    def _crash_in_a_thread(self, crash: Any) -> None:
        if crash.exc_type is not SystemExit and not crash.thread.daemon:
            self._crash(crash.exc_value)

    def _exit_at_once(self, status: int) -> None:
        self._link.leave_if_forked(status)
        self._end("exited", status=status % 256)

    def _end(self, event: str, **fields: object) -> None:
        self._link.collect()
        end = self._link.send if self._modules.is_plain else self._link.finish
        end(event, **fields, **self._so_far(), **self._modules.changes())

    def _so_far(self, is_last: bool = True) -> dict[str, object]:
        tape = {"tape": self._tape.fields()} if self._tape and is_last else {}
        return {"steps": self._steps.used} | self._calls.fields() | self._lines.fields() | tape

    def _site(self) -> Places:
        return self._link.stack(sys._getframe()) if self._tells_sites else []

    def _await(self, event: str, **fields: object) -> Any:
        self._link.collect()
        self._link.send(event, site=self._site(), **fields)
        if (answer := self._link.receive()) is None:
            raise Interrupt("abandoned", [])
        return answer

    def _ask(self) -> str | None:
        """The grader answers with a line, or ends the input: false this once, true for good."""
        if self._reads_at_the_end:
            self._reads_at_the_end += 1
            if self._reads_at_the_end > _MAX_READS_AT_THE_END:
                self._stop("eof", self._link.stack(sys._getframe()))
            return None
        if self._holds_back and self._link.has_more:
            self._link.collect()
            self._link.note("waiting", site=self._site())
            answer = self._link.receive()
        else:
            is_last = bool(self._tape) and len(self._given) >= self._last_input
            answer = self._await("waiting", **self._so_far(is_last))
        if self._tape and isinstance(answer, str):
            self._tape.type(answer)
        self._given.append(answer)
        self._reads_at_the_end, self._printer = int(answer is True), None
        self._next_look = self._room - self._flood
        return answer if isinstance(answer, str) else None

    def _note_draw(self, **draw: object) -> None:
        self._link.note("drawn", site=self._site(), **draw)

    def _show(self, data: bytes) -> None:
        if self._tells_printers and (stack := self._link.stack(sys._getframe())) != self._printer:
            self._printer = stack
            self._link.note("printing", stack=stack)
        self._link.output += data[: max(self._room, 0)]
        self._room -= len(data)
        if self._tape:
            self._tape.show(data)
        if self._room < 0 or (self._room < self._next_look and self._is_flooding()):
            self._give_up("output", sys._getframe())
        if len(self._link.output) > _FLUSH_BYTES:
            self._link.flush()

    def _is_flooding(self) -> bool:
        self._next_look = self._room - self._flood
        places = self._link.stack(sys._getframe())[-1:]
        return any([place["file"], place["line"]] in self._steps.endless for place in places)

    def _stop(self, limit: str, places: Places) -> NoReturn:
        """From a point of the program's own, so that a plain one can be unwound."""
        end = self._link.send if self._modules.is_plain else self._link.finish
        end("stopped", limit=limit, places=places, **self._so_far())
        raise Interrupt(limit, places)

    def _give_up(self, limit: str, frame: FrameType | None, **details: object) -> NoReturn:
        where = {"places": self._link.stack(frame), "stuck": self._scale.stuck, **details}
        self._link.finish("stopped", limit=limit, **where, **self._so_far())
