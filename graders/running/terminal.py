"""Two transports, a pty and a pair of pipes, each driven through pexpect."""

import os
import queue
import select
import signal
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, Protocol, Self

_CHUNK = 65536


class Terminal(Protocol):
    def send(self, data: bytes) -> None:
        """Queue bytes for the program, without waiting for it to read them."""

    def read(self, timeout: float) -> bytes | None:
        """What the program wrote, nothing if it stayed silent, None once it is gone."""


def default_transport() -> str:
    return os.environ.get("CROUPIER_TRANSPORT") or ("pipes" if sys.platform == "win32" else "pty")


class Line:
    """To a run that a host forks. `theirs` are its input and its output, or one that is both."""

    def __init__(self, reader: int, writer: int, theirs: list[int]) -> None:
        from pexpect.fdpexpect import fdspawn

        self.theirs, self._writer = theirs, writer
        os.set_blocking(reader, False)
        os.set_blocking(writer, False)
        # poll() has no ceiling on descriptors, but macOS does not support it on a terminal.
        self._spawn: Any = fdspawn(reader, use_poll=sys.platform != "darwin")
        self._unsent = b""

    @classmethod
    def on_a_pty(cls) -> Self:
        """A raw one: canonical mode would cut long lines and obey control characters."""
        import termios
        import tty

        master, slave = os.openpty()
        tty.setraw(slave, termios.TCSANOW)
        termios.tcsetwinsize(slave, (24, 80))
        return cls(master, master, [slave])

    @classmethod
    def on_pipes(cls) -> Self:
        """For calls, which come by the hundred: a pty passes only 4 kB at a time."""
        (reader, output), (keyboard, writer) = os.pipe(), os.pipe()
        return cls(reader, writer, [keyboard, output])

    def send_later(self, data: bytes) -> None:
        """With whatever is sent next, which spares waking the host for this alone."""
        self._unsent += data

    def send(self, data: bytes) -> None:
        self._unsent += data
        try:
            self._unsent = self._unsent[os.write(self._writer, self._unsent) :]
        except BrokenPipeError:
            self._unsent = b""
        except OSError:
            pass

    def read(self, timeout: float) -> bytes | None:
        import pexpect

        while self._unsent:
            readable, writable, _ = select.select(
                [self._spawn.child_fd], [self._writer], [], timeout
            )
            if readable:
                break
            if not writable:
                return b""
            self.send(b"")
        try:
            return bytes(self._spawn.read_nonblocking(_CHUNK, timeout))
        except (pexpect.TIMEOUT, BlockingIOError):
            return b""
        except pexpect.EOF:
            return None

    def close(self) -> None:
        if self._writer != self._spawn.child_fd:
            os.close(self._writer)
        self._spawn.close()


class Pipes:
    """A process of its own on plain pipes, which is all that Windows offers."""

    def __init__(
        self, command: list[str], env: dict[str, str], prepare: Callable[[], None] | None, cwd: Path
    ) -> None:
        import threading

        from pexpect.popen_spawn import PopenSpawn

        incoming: queue.Queue[bytes] = queue.Queue(maxsize=16)

        class Spawn(PopenSpawn):  # type: ignore[type-arg]
            # pexpect's own reader queues without a bound, and can only be polled.
            def _read_incoming(self) -> None:
                assert self.proc.stdout
                with self.proc.stdout as pipe, suppress(OSError):
                    while chunk := pipe.read(_CHUNK):
                        incoming.put(chunk)
                incoming.put(b"")

        self._spawn: Any = Spawn(command, cwd=cwd, env=env, preexec_fn=prepare)
        self.process = self._spawn.proc
        self._incoming = incoming
        self._outgoing: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._ended = False
        self._writer = threading.Thread(target=self._write_outgoing, daemon=True)
        self._writer.start()

    def send(self, data: bytes) -> None:
        if data:
            self._outgoing.put(data)

    def read(self, timeout: float) -> bytes | None:
        try:
            chunk = b"" if self._ended else self._incoming.get(timeout=timeout)
        except queue.Empty:
            return b""
        self._ended = not chunk
        return chunk or None

    def close(self) -> None:
        """Call once the process is dead; lets both threads finish."""
        self._outgoing.put(b"")
        for _ in range(64):
            if not self.read(1):
                break
        self._writer.join(1)

    def _write_outgoing(self) -> None:
        with suppress(OSError), self._spawn.proc.stdin:
            while data := self._outgoing.get():
                while data:
                    data = data[self._spawn.send(data) :]


def kill(process: "subprocess.Popen[bytes]") -> None:
    """End a process that leads its own group, and the group with it."""
    with suppress(OSError):
        if sys.platform == "win32":
            process.kill()
        else:
            os.killpg(process.pid, signal.SIGKILL)
    process.wait()
