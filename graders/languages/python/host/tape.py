"""Follows the program's own lines: the way that a call takes, or each line with its variables."""

import sys
from collections.abc import Callable
from contextlib import suppress
from itertools import islice
from types import FrameType
from typing import Any, NoReturn

from . import display, syntax
from .interrupt import Interrupt
from .link import Link
from .modules import Modules

_MAX_MOMENTS, _MAX_CHARACTERS, _MAX_VARIABLES, _MAX_PRINTED = 300, 30_000, 24, 400
_MAX_JUMPS = 5000
_IS_FUNCTION, _IS_GENERATOR = 1, 32
"""`inspect.CO_OPTIMIZED` and `CO_GENERATOR`, whose module is slow to import."""
Data = dict[str, Any]


class _Follower:
    """Hears of each statement of the student's. Comprehensions and lambdas are part of theirs."""

    def __init__(self, link: Link, modules: Modules) -> None:
        self._link = link
        own = {path for path in modules.sources if path not in modules.supplied}
        self._sources = {path: modules.sources[path] for path in own}

    def start(self) -> None:
        sys.settrace(self._on_call)

    def of(self, action: Callable[[Any], object], given: object) -> object:
        self.start()
        try:
            return action(given)
        finally:
            sys.settrace(None)

    def _on_call(self, frame: FrameType, event: str, value: object) -> Any:
        code = frame.f_code
        is_function = code.co_flags & _IS_FUNCTION and not code.co_name.startswith("<")
        if code.co_filename in self._sources and (is_function or code.co_name == "<module>"):
            return self._follow(frame, syntax.statement_starts(self._sources[code.co_filename]))
        return None

    def _follow(self, frame: FrameType, starts: dict[int, int]) -> Any:
        """The function that Python will call for each event of this frame."""
        raise NotImplementedError


class Jumps(_Follower):
    """Each (file, line, next line) that a call goes through. Line 0 is outside the function."""

    def __init__(self, link: Link, modules: Modules) -> None:
        super().__init__(link, modules)
        self.seen: set[tuple[str, int, int]] = set()
        self._left = _MAX_JUMPS

    def _follow(self, frame: FrameType, starts: dict[int, int]) -> Any:
        file, last = self._link.name_of(frame.f_code.co_filename), 0

        def note(frame: FrameType, event: str, _: object) -> Any:
            nonlocal last
            line = starts.get(frame.f_lineno, 0) if event == "line" else 0
            if line != last and (line or event == "return"):
                self.seen.add((file, last, line))
                last = line
            self._left -= 1
            if self._left < 0:
                sys.settrace(None)
            return note

        return note


class _Call:
    def __init__(self, frame: FrameType, file: str, number: int, depth: int) -> None:
        self.frame, self.line, self.raised = frame, 0, ""
        self.is_left = False
        """Whether the exception is the host's way out, and none of the program's."""
        name = frame.f_code.co_qualname.rpartition("<locals>.")[2].replace("<module>", "")
        self.known = {"file": file, "function": name, "call": number, "depth": depth}


class Tape(_Follower):
    """A moment is a line that has just run, with the variables as it left them."""

    def __init__(
        self, link: Link, modules: Modules, lines: int, stop: Callable[[], NoReturn]
    ) -> None:
        """The program is stopped after that many lines."""
        super().__init__(link, modules)
        self._lines_left, self._stop = lines, stop
        self._moments: list[Data] = []
        self._stack: list[_Call] = []
        self._printed = bytearray()

    def show(self, data: bytes) -> None:
        self._printed += data[: _MAX_PRINTED + 1]

    def type(self, line: str) -> None:
        self.show(f"{line}⏎\n".encode(errors="replace"))

    def play(self, statements: list[str], names: Data) -> None:
        """A script that uses the program. Its statements are moments too, in no file."""
        for number, statement in enumerate(statements, 1):
            self._add({"line": number, "call": -1}, {})
            self.of(lambda code: exec(code, names), compile(statement, "<example>", "exec"))
            if self._printed:
                self._add({"line": number, "call": -1}, {})

    def fields(self) -> Data:
        """Ends the recording."""
        sys.settrace(None)
        is_cut = self._lines_left < 0
        if self._stack and not is_cut:
            self._close(self._stack[-1])
        most = _MAX_MOMENTS
        while len(str(kept := _kept(self._moments, most, is_cut))) > _MAX_CHARACTERS and most > 3:
            most = most * 2 // 3
        return {"moments": kept, "is_cut": is_cut}

    def _follow(self, frame: FrameType, starts: dict[int, int]) -> Any:
        if self._stack:
            self._close(self._stack[-1])
        file = self._link.name_of(frame.f_code.co_filename)
        call = _Call(frame, file, len(self._moments), len(self._stack))
        self._stack.append(call)
        if call.known["function"]:
            headings = syntax.decorated(self._sources[frame.f_code.co_filename])
            first = headings.get(frame.f_lineno, frame.f_lineno)
            self._add(call.known | {"line": first, "is_entry": True}, _variables(frame))

        def note(frame: FrameType, event: str, value: Any) -> Any:
            if event == "line" and (line := starts.get(frame.f_lineno, 0)) != call.line:
                self._close(call)
                call.line = line
            elif event == "exception" and value[0] not in (StopIteration, GeneratorExit):
                call.raised, call.is_left = value[0].__name__[:60], value[0] is Interrupt
            elif event == "return":
                gives = _gives(frame, value) and not call.raised
                self._close(call, **({"returned": display.shown(value)} if gives else {}))
                del self._stack[-1:]
            self._lines_left -= 1
            if self._lines_left < 0:
                self._stop()
            return note

        return note

    def _close(self, call: _Call, **ending: str) -> None:
        """A line that calls a function comes twice: before the call, and after it."""
        if call.line:
            ending |= {"raised": call.raised} if call.raised and not call.is_left else {}
            self._add(call.known | {"line": call.line} | ending, _variables(call.frame))
        call.raised = ""

    def _add(self, moment: Data, variables: dict[str, str]) -> None:
        printed = self._printed[:_MAX_PRINTED].decode(errors="replace")
        printed += "…\n" * (len(self._printed) > _MAX_PRINTED)
        self._printed.clear()
        self._moments.append(moment | {"changed": variables, "printed": printed})


def _gives(frame: FrameType, value: object) -> bool:
    """The None that ends a file, a constructor or a generator goes to nobody."""
    code = frame.f_code
    is_silent = code.co_name in ("<module>", "__init__") or code.co_flags & _IS_GENERATOR
    return value is not None or not is_silent


def _variables(frame: FrameType) -> dict[str, str]:
    """Its own, with `self` by attribute, then the global ones that it names."""
    names, outer = dict(frame.f_locals), frame.f_globals
    if "self" in names and (fields := display.attributes(names.pop("self"))):
        names |= {f"self.{name}": value for name, value in fields.items()}
    names |= {n: outer[n] for n in frame.f_code.co_names if n in outer and n not in names}
    listed = (n for n in names if not n.startswith(("__", ".")) and display.is_data(names[n]))
    with suppress(AttributeError):  # A program may put anything in its globals.
        return {name[:60]: display.shown(names[name]) for name in islice(listed, _MAX_VARIABLES)}
    return {}


def _kept(moments: list[Data], most: int, is_cut: bool) -> list[Data]:
    """The start and, if there is one, the end. Each keeps only the variables that changed."""
    head = most if is_cut else most // 3
    tail = len(moments) if is_cut else max(len(moments) - (most - head), head)
    kept, known = [], dict[int, dict[str, str]]()
    for at in [*range(len(moments))[:head], *range(tail, len(moments))]:
        moment = moments[at]
        before, known[moment["call"]] = known.get(moment["call"], {}), moment["changed"]
        changed = {n: text for n, text in moment["changed"].items() if before.get(n) != text}
        told = moment | {"changed": changed, "skipped": tail - head if at == tail else 0}
        kept.append({key: value for key, value in told.items() if value or key == "returned"})
    return kept
