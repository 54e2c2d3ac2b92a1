"""Serves requests to call the program's functions and to use its objects."""

import builtins
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from types import CodeType, FrameType, ModuleType
from typing import TYPE_CHECKING, Any, NoReturn

from . import calls, environment, failures, handled, hashes, streams
from .handled import Missing
from .heavy import Scale
from .interrupt import Interrupt
from .link import Link, Places
from .loader import Loader, Rewrite
from .modules import Modules
from .steps import Steps
from .watchdog import Watchdog
from .wire import Handles

if TYPE_CHECKING:
    from .chance import Given
    from .remote import Remote
    from .tape import Tape

MAX_PRINTED = 8000
Reply = dict[str, Any]


class Bench:
    def __init__(self, link: Link, modules: Modules, request: dict[str, Any]) -> None:
        self._link, self.scratch = link, link.scratch
        self._modules = modules
        self._output_limit: int = request["output"]
        self._loader = Loader(link, modules, request["skip"], self._renew)
        self.handles = Handles(self.lookup)
        self._scale = Scale(self._refuse)
        self._watchdog = Watchdog(link, self._scale, self._interrupt)
        self.steps = Steps(link, _out_of_steps)
        self._allowance = self._load_allowance = [sys.maxsize, sys.maxsize]
        # Calls come over pipes, where a program's top level expects a terminal.
        size = os.terminal_size((80, 24))
        vars(os).update(
            _exit=self._exit, isatty=(0, 1, 2).__contains__, get_terminal_size=lambda *_: size
        )
        self._printed = bytearray()
        self.typed: list[str] = []
        self._draws: Given | None = None
        self._tape: Tape | None = None
        self._tells_jumps = False
        self._remote: Remote | None = None
        self._cpu = 0.0
        self._interruptions = 0

    def serve(self) -> NoReturn:
        while True:
            request = self._link.receive()
            self._cpu, self._interruptions = request["cpu"], 0
            self._watchdog.allow(self._cpu)
            self._scale.recall(request)
            self.steps.recall(request)
            self._allowance = request["allowances"][0]
            if request["op"] == "load":
                self._load_allowance = self._allowance
            self._tells_jumps = request.get("jumps", False)
            results = self.answer(request)
            self._watchdog.allow(float("inf"))
            self._link.send(
                "replied",
                results=results,
                problems=self._loader.problems[:10],
                skip=sorted(self._loader.skipped),
            )

    def answer(self, request: Any) -> list[Reply]:
        self.typed = list(request.get("typed", ()))
        if request.get("draws") or self._draws:
            self._give_draws(bool(request.get("draws")))
        match request["op"]:
            case "sweep":
                return self._sweep(request)
            case "scripts":
                return calls.scripts(self, request, self.reload)
            case "work":
                from .meter import measure

                return measure(self, request)
            case "series":
                return handled.series(self, request["cases"], self._loader.as_main)
            case "tape":
                return self._record(request)
            case "copy":
                return [self.attempt(partial(handled.copy, self), request)]
            case "read":
                return handled.read(self, request)
            case "remote":
                from .remote import Remote

                self._remote = self._remote or Remote(self, self._link, self._modules)
                return [self._remote.serve(request)]
            case "load":
                return [self.attempt(self._load, request)]
        return [handled.attempt(self, handled.OPERATIONS[request["op"]], request)]

    def _record(self, request: Any) -> list[Reply]:
        """How the statements end, then the tape."""
        from .tape import Tape

        tape = self._tape = Tape(self._link, self._modules, request["lines"], _out_of_lines)
        names = _OwnNames(self._loader.lookup)
        ending = self.attempt(lambda given: tape.play(given, names), request["statements"])
        self._tape = None
        return [ending, {"value": tape.fields()}]

    def _give_draws(self, are_given: bool) -> None:
        """Before the program is loaded, since it may keep hold of `random`'s functions."""
        from . import chance

        self._draws = chance.Given([], lambda **_: None) if are_given else None
        chance.decide(self._draws)
        if are_given:
            self.reload()

    def draw_next(self, fractions: list[float]) -> None:
        if self._draws:
            self._draws.restart(fractions)

    def attempt(
        self, action: Callable[[Any], object], request: Any, allowance: list[int] | None = None
    ) -> Reply:
        """`action` gives plain data."""
        self._allowance = allowance or self._allowance
        self._printed.clear()
        reply: Reply = {}
        self.steps.input = request.get("args", ()) if isinstance(request, dict) else request
        hashes.restart()
        self._renew()
        try:
            reply["value"] = (
                self._with_jumps(action, request, reply) if self._tells_jumps else action(request)
            )
        except BaseException as error:
            reply["error"] = self.describe(error)
        reply["steps"] = self.steps.used
        self._link.collect()
        if self._printed:
            reply["printed"] = self._printed[:MAX_PRINTED].decode(errors="replace")
        return reply

    def _with_jumps(self, action: Callable[[Any], object], request: Any, reply: Reply) -> object:
        from .tape import Jumps

        jumps = Jumps(self._link, self._modules)
        try:
            return jumps.of(action, request)
        finally:
            reply["jumps"] = sorted(jumps.seen)

    def describe(self, error: BaseException) -> Reply:
        if isinstance(error, Missing):
            return {"kind": "missing", "name": error.name, "names": error.names}
        if isinstance(error, Interrupt):
            return error.failure
        return failures.describe(error, self._link)

    def tell_early(self, reply: Reply) -> None:
        self._link.send("answered", result=reply)

    def take_printed(self) -> bytearray:
        self._link.collect()
        printed, self._printed = self._printed, bytearray()
        return printed

    def is_own(self, code: CodeType) -> bool:
        return code.co_filename in self._modules.sources

    def is_own_module(self, name: object) -> bool:
        return any(module.__name__ == name for module in self._modules.loaded)

    @contextmanager
    def rewriting(self, rewrite: Rewrite) -> Iterator[None]:
        """For the loads within. The course's supplied files stay as they are."""
        self._loader.rewrite = rewrite
        try:
            yield
        finally:
            self._loader.rewrite = None
            self.reload()

    def _renew(self) -> None:
        self.steps.allow(*self._allowance)
        self._scale.renew()
        self._watchdog.renewed = True

    def _exit(self, status: int) -> NoReturn:
        self._link.leave_if_forked(status)
        raise SystemExit(status)

    def _load(self, request: Any) -> None:
        if self._remote:
            self._remote.close()
            self._remote = None
        self._modules.restore_folder()
        streams.connect(self._ask, self._show)
        environment.restart(request["seed"])
        self.handles = Handles(self.lookup)
        self._loader.as_main = request["as_main"]
        self._loader.load()
        if getattr(sys.stdout, "closed", False):
            streams.connect(self._ask, self._show)

    def _sweep(self, request: Any) -> list[Reply]:
        self._renew()
        try:
            function = handled.resolve(self, request)
        except BaseException:
            return [handled.attempt(self, handled.resolve, request)]
        return calls.sweep(self, function, request)

    def reload(self, seed: int = 0) -> list[ModuleType]:
        allowance, steps = self._allowance, self._load_allowance
        self.attempt(self._load, {"seed": seed, "as_main": self._loader.as_main}, steps)
        self._allowance = allowance
        return self._modules.loaded

    def lookup(self, spellings: list[str]) -> Any:
        try:
            return self._loader.lookup(spellings)
        except LookupError:
            if spellings[0] in ("list", "set", "dict"):
                return getattr(builtins, spellings[0])
            raise Missing(spellings[0], self._loader.names()) from None

    def _ask(self) -> str | None:
        if self._remote and self._remote.depth:
            line: str | None = self._remote.ask("readline")
            return line
        if not self.typed:
            self._interrupt("input", sys._getframe())
        if self._tape:
            self._tape.type(self.typed[0])
        return self.typed.pop(0)

    def _show(self, data: bytes) -> None:
        self._loader.printed += len(data)
        self._printed += data
        if self._tape:
            self._tape.show(data)
        if len(self._printed) > self._output_limit:
            del self._printed[MAX_PRINTED:]
            self._interrupt("output", sys._getframe())

    def _interrupt(self, reason: str, frame: FrameType | None) -> None:
        places = self._link.stack(frame)
        if reason in ("cpu", "blocked"):
            self._interruptions += 1
            if self._interruptions > 3:
                self._link.finish("stopped", limit=reason, places=places)
            self._watchdog.allow(self._cpu / 10)
        if places:
            raise Interrupt(reason, places, stuck=self._scale.stuck)
        if reason == "input":
            raise Interrupt(reason, [])

    def _refuse(self, reason: str, frame: FrameType) -> NoReturn:
        raise Interrupt(reason, self._link.stack(frame), is_foreseen=True)


class _OwnNames(dict[str, Any]):
    def __init__(self, lookup: Callable[[list[str]], Any]) -> None:
        self._lookup = lookup

    def __missing__(self, name: str) -> Any:
        try:
            return self._lookup([name])
        except LookupError:
            raise KeyError(name) from None


def _out_of_lines() -> NoReturn:
    raise Interrupt("steps", [])


def _out_of_steps(places: Places) -> NoReturn:
    raise Interrupt("steps", places)
