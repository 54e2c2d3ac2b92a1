"""The line to the grader: JSON lines in; the program's output, with marked events, out."""

import json
import os
import sys
from contextlib import suppress
from types import FrameType
from typing import Any, NoReturn

MAX_FRAMES = 20
_read, _write, _exit, _loads = os.read, os.write, os._exit, json.loads
_dumps = json.JSONEncoder(separators=(",", ":"), ensure_ascii=False, check_circular=False).encode


class Link:
    def __init__(self, reader: int, writer: int, scratch: str) -> None:
        self.token = ""
        self.output = bytearray()
        self.receiving = False
        self.scratch = scratch + os.sep
        self._reader, self._writer = reader, writer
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

    def flush(self) -> None:
        while self.output:
            try:
                del self.output[: _write(self._writer, self.output)]
            except OSError:
                _exit(0)

    def collect(self) -> None:
        """Pull in whatever sits in streams that the program wrapped around ours."""
        for stream in (sys.stdout, sys.stderr):
            try:  # noqa: SIM105  (this runs after every call of a sweep)
                stream.flush()
            except Exception:
                pass

    def send(self, event: str, **fields: object) -> None:
        if os.getpid() != self._pid:
            _exit(0)  # A forked copy of the program has no say.
        self.output += marker(self.token, event, **fields)
        self.flush()

    def finish(self, event: str, **fields: object) -> NoReturn:
        self.send(event, **fields)
        _exit(0)

    def place(self, file: str, line: int | None, function: str) -> list[dict[str, object]]:
        """The place as a list of one, or of none if it is not in the student's files."""
        if not file.startswith(self.scratch):
            return []
        name = file.removeprefix(self.scratch).replace(os.sep, "/")
        return [{"file": name, "line": line or 1, "function": function}]

    def stack(self, frame: FrameType | None) -> list[dict[str, object]]:
        """The student's own frames, outermost first."""
        places: list[dict[str, object]] = []
        while frame and len(places) < MAX_FRAMES:
            places[:0] = self.place(frame.f_code.co_filename, frame.f_lineno, frame.f_code.co_name)
            frame = frame.f_back
        return places


def marker(token: str, event: str, **fields: object) -> bytes:
    body = _dumps({"event": event, **fields})
    return f"\0{token}{body}\n".encode(errors="replace")
