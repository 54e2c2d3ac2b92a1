"""One run's stream: the program's output, cut at the events that its host marks in it."""

import os
import time
from collections.abc import Callable

import msgspec

from graders.running import events
from graders.running.events import Crashed, Event, Killed, Started, Stopped
from graders.running.terminal import Terminal
from graders.text import printable

MAX_EVENT_BYTES = 1_000_000
_SLICE = 0.25


def new_token() -> str:
    return os.urandom(16).hex()


class Console:
    def __init__(
        self, terminal: Terminal, token: str, release: "Callable[[Console], None]"
    ) -> None:
        """`release` ends the run."""
        self.token = token
        self._terminal = terminal
        self._marker = b"\0" + token.encode()
        self._release = release
        self._buffer = bytearray()
        self.is_sound = True
        """Whether the host can still be trusted."""
        self.is_reusable = self.meddles = False

    def send(self, *messages: object) -> None:
        self._terminal.send(b"".join(msgspec.json.encode(m) + b"\n" for m in messages))

    def read(
        self, period: float, output_bytes: int, keeps_waiting: Callable[[], bool] = bool
    ) -> tuple[str, Event]:
        """The output up to the next event. Memory and time stay bounded whatever arrives.

        `keeps_waiting` is asked each time that `period` seconds have passed.
        """
        wall_seconds = period
        while True:
            start = self._buffer.find(self._marker)
            if (start if start >= 0 else len(self._buffer) - len(self._marker)) > output_bytes:
                return self._give_up(output_bytes, Stopped("output"))
            if start >= 0:
                end = self._buffer.find(b"\n", start)
                if end >= 0:
                    event = events.decode(bytes(self._buffer[start + len(self._marker) : end]))
                    self._note(event)
                    return self._take(start, end + 1), event
                if len(self._buffer) - start > MAX_EVENT_BYTES:
                    return self._give_up(start, Killed())
            if wall_seconds <= 0:
                if not keeps_waiting():
                    return self._give_up(start, Stopped("wall"))
                wall_seconds = period
            before = time.monotonic()
            chunk = self._terminal.read(_SLICE)
            # Counted in slices, so that a suspended laptop does not use the time up.
            wall_seconds -= min(time.monotonic() - before, _SLICE)
            if chunk is None:
                return self._give_up(start, Killed())
            self._buffer += chunk

    def follow(self, turn: Callable[[], bool]) -> None:
        """Call `turn`, which reads one event and may answer it, until it says to stop."""
        while turn():
            pass

    def close(self) -> None:
        self._release(self)

    def _note(self, event: Event) -> None:
        self.is_sound &= not isinstance(event, Killed)
        if isinstance(event, Started):
            self.is_reusable, self.meddles = event.reusable, event.meddles
        elif isinstance(event, Stopped):
            self.is_reusable &= event.limit in ("steps", "eof")
        elif isinstance(event, Crashed) and event.error.limit:
            self.is_reusable = False

    def _give_up(self, length: int, event: Event) -> tuple[str, Event]:
        self.is_sound = False
        return self._take(length if length >= 0 else len(self._buffer), len(self._buffer)), event

    def _take(self, length: int, consumed: int) -> str:
        text = self._buffer[:length].decode(errors="replace")
        del self._buffer[:consumed]
        return printable(text)
