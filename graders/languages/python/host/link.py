"""The line to the grader: JSON lines in; the program's output, with marked events, out."""

import json
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from types import FrameType
from typing import Any, NoReturn

MAX_FRAMES = 20
Places = list[dict[str, object]]
_read, _write, _exit, _loads = os.read, os.write, os._exit, json.loads
_dumps = json.JSONEncoder(separators=(",", ":"), ensure_ascii=False, check_circular=False).encode


class Link:
    def __init__(self, reader: int, writer: int, scratch: str) -> None:
        self.token = ""
        self.output = bytearray()
        self.receiving = False
        self.hurry: Callable[[bool], None] = lambda is_last_chance: None
        """How the watchdog asks the counter of steps to have a look now."""
        self.is_working = False
        """Set when counted steps show progress, so that CPU time is not held against it."""
        self.scratch = scratch + os.sep
        self._reader, self.writer = reader, writer
        self._received = b""
        self._pid = os.getpid()

    def receive(self) -> Any:
        self.receiving = True
        while b"\n" not in self._received:
            chunk = b""
            with suppress(OSError):
                chunk = _read(self._reader, 65536)
            if not chunk:
                _exit(0)
            self._received += chunk
        self.receiving = False
        line, _, self._received = self._received.partition(b"\n")
        return _loads(line.decode())

    @property
    def has_more(self) -> bool:
        return b"\n" in self._received

    def flush(self) -> None:
        while self.output:
            try:
                del self.output[: _write(self.writer, self.output)]
            except OSError:
                _exit(0)

    def collect(self) -> None:
        """Pull in whatever sits in streams that the program wrapped around ours."""
        for stream in (sys.stdout, sys.stderr):
            try:  # noqa: SIM105  (this runs after every call of a sweep)
                stream.flush()
            except Exception:
                pass

    def note(self, event: str, **fields: object) -> None:
        """An event that needs no answer, and so can leave with the next one."""
        self.output += marker(self.token, event, **fields)

    def send(self, event: str, **fields: object) -> None:
        self.leave_if_forked(0)
        self.note(event, **fields)
        self.flush()

    def leave_if_forked(self, status: int) -> None:
        """A forked copy of the program has no say."""
        if os.getpid() != self._pid:
            _exit(status)

    def finish(self, event: str, **fields: object) -> NoReturn:
        self.send(event, **fields)
        _exit(0)

    def place(self, file: str, line: int | None, function: str) -> Places:
        """The place as a list of one, or of none if it is not in the student's files."""
        if not file.startswith(self.scratch):
            return []
        return [{"file": self.name_of(file), "line": line or 1, "function": function}]

    def name_of(self, file: str) -> str:
        return file.removeprefix(self.scratch).replace(os.sep, "/")

    def stack(self, frame: FrameType | None) -> Places:
        """The student's own frames, outermost first."""
        places: Places = []
        while frame and len(places) < MAX_FRAMES:
            places[:0] = self.place(frame.f_code.co_filename, frame.f_lineno, frame.f_code.co_name)
            frame = frame.f_back
        return places


def marker(token: str, event: str, **fields: object) -> bytes:
    body = _dumps({"event": event, **fields})
    return f"\0{token}{body}\n".encode(errors="replace")
