"""The third transport: a second Pyodide in the same worker, which stands for a process.

Nothing can wait there, so the grader and the host take turns. The host runs when its output is
read. When a program waits for an answer, the grader is called back from under it.
"""

from collections.abc import Callable, Mapping
from importlib import import_module
from typing import Any

import msgspec

from graders.limits import Limits
from graders.running.console import Console
from graders.running.patience import OutOfPatience

# Each costs the student a restart of the whole worker.
_MAX_HANGS = 4


class Guest:
    """The terminal of the process, which is `web/static/worker/guest.js`."""

    def __init__(self) -> None:
        self._process: Any = import_module("_croupier").guest
        self._token = ""
        self._hangs = 0
        self._is_calling_back = False

    def start(self, files: Mapping[str, bytes], setup: str, limits: Limits) -> None:
        """Forget the last program, and prepare this one."""
        self._process.reset(msgspec.json.encode(msgspec.structs.asdict(limits)).decode())
        for path, data in files.items():
            self._process.put(path, data)
        self._process.warm(setup)

    def fork(self, token: str) -> None:
        if self._hangs >= _MAX_HANGS:
            raise OutOfPatience
        self._token = token
        self._process.fork()

    def send(self, data: bytes) -> None:
        self._process.send(data.decode())

    def read(self, timeout: float) -> bytes | None:
        """A host that has had its turn and said nothing never will."""
        return self._take() or (None if self._is_calling_back else self.resume() or None)

    def resume(self, starved: Callable[[], None] | None = None) -> bytes:
        """Let the host run, calling `starved` whenever it has nothing left to read."""
        self._is_calling_back = True
        try:
            hang = self._process.resume(starved)
        finally:
            self._is_calling_back = False
        if not hang:
            return self._take()
        self._hangs += 1
        stopped = f'\0{self._token}{{"event":"stopped","limit":"cpu","places":{hang}}}\n'
        return self._take() + stopped.encode()

    def _take(self) -> bytes:
        return bytes(self._process.take().to_bytes())


class GuestConsole(Console):
    _terminal: Guest
    _sent = 0

    def follow(self, turn: Callable[[], bool]) -> None:
        goes_on, is_released = True, False
        errors: list[BaseException] = []

        def starved() -> None:
            """If nothing is sent from here, a program that waits is ended."""
            nonlocal goes_on, is_released
            sent = self._sent
            try:
                while goes_on and self._sent == sent:
                    goes_on = turn()
            except BaseException as error:  # It cannot pass through the host's frames.
                goes_on, self.is_reusable = False, False
                errors.append(error)
            if not (goes_on or is_released) and self.is_reusable and self.is_sound:
                is_released = True
                self.send(None)

        rest = self._terminal.resume(starved)
        self._buffer += rest
        if errors:
            raise errors[0]
        while goes_on:
            goes_on = turn()

    def send(self, *messages: object) -> None:
        self._sent += 1
        super().send(*messages)
