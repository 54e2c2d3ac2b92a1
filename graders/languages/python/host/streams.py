"""The program's keyboard and screen."""

import builtins
import errno
import io
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any
from weakref import WeakSet


class Keyboard(io.RawIOBase):
    """Hands over one line per read, so that every line read is a line asked for."""

    def __init__(self, ask: Callable[[], str | None], on_close: Callable[[], object] = int) -> None:
        self._ask, self._on_close = ask, on_close
        self._rest = b""

    def readable(self) -> bool:
        return True

    def isatty(self) -> bool:
        return True

    def fileno(self) -> int:
        return 0

    def close(self) -> None:
        self._on_close()
        super().close()

    def readinto(self, buffer: Any) -> int:
        if not self._rest and (line := self._ask()) is not None:
            self._rest = f"{line}\n".encode()
        size = min(len(buffer), len(self._rest))
        buffer[:size], self._rest = self._rest[:size], self._rest[size:]
        return size


class Screen(io.RawIOBase):
    def __init__(self, show: Callable[[bytes], None], descriptor: int) -> None:
        self._show = show
        self._descriptor = descriptor

    def writable(self) -> bool:
        return True

    def isatty(self) -> bool:
        return True

    def fileno(self) -> int:
        return self._descriptor

    def write(self, data: Any) -> int:
        self._show(data)
        return len(data)


_open, _read, _write = builtins.open, os.read, os.write
_DEVICES = {"/dev/stdin": 0, "/dev/stdout": 1, "/dev/stderr": 2}
_opened: WeakSet[Any] = WeakSet()


def close_files() -> None:
    """What Python does as it exits, for a program that left its files open."""
    for file in list(_opened):
        with suppress(Exception):
            file.close()


def _as_on_windows(file: Any) -> Any:
    """A path written for its author's Windows leads to the file that was handed in."""
    if isinstance(file, str) and ("\\" in file or file[1:3] == ":/") and not os.path.exists(file):
        parts = file.replace("\\", "/").split("/")
        tails = ("/".join(parts[start:]) for start in range(len(parts)))
        return next(filter(os.path.isfile, tails), file)
    return file


def connect(ask: Callable[[], str | None], show: Callable[[bytes], None]) -> None:
    """Route every usual way of reading and printing through `ask` and `show`.

    `ask` gives a line, or None at the end of the input.
    """
    is_closed = False

    def ask_if_open() -> str | None:
        if is_closed:
            raise OSError(errno.EBADF, os.strerror(errno.EBADF))
        return ask()

    def close() -> None:
        nonlocal is_closed
        is_closed = True

    keyboard = Keyboard(ask_if_open)

    def stream(descriptor: int, binary: bool = False, closes: bool = False) -> Any:
        raw: Any = Screen(show, descriptor)
        if not descriptor:
            raw = io.BufferedReader(Keyboard(ask_if_open, close if closes else int))
        return raw if binary else io.TextIOWrapper(raw, "utf-8", "replace", "\n", False, True)

    def read_line(prompt: object = "", /) -> str:
        sys.stdout.write(str(prompt))
        if line := sys.stdin.readline():
            return line.removesuffix("\n")
        raise EOFError("EOF when reading a line")

    def open_file(file: Any, mode: str = "r", *args: Any, **options: Any) -> Any:
        descriptor = _DEVICES.get(file) if isinstance(file, str) else file
        if descriptor in (0, 1, 2):
            return stream(descriptor, "b" in mode, file == 0 and options.get("closefd", True))
        _opened.add(opened := _open(_as_on_windows(file), mode, *args, **options))
        return opened

    def read(descriptor: int, size: int) -> bytes:
        return _read(descriptor, size) if descriptor else keyboard.read(size) or b""

    def write(descriptor: int, data: Any) -> int:
        if descriptor in (1, 2):
            return Screen(show, descriptor).write(data)
        return _write(descriptor, data)

    read_line.__qualname__ = "input"
    for descriptor, name in enumerate(("stdin", "stdout", "stderr")):
        vars(sys)[name] = vars(sys)[f"__{name}__"] = stream(descriptor)
    vars(builtins).update(input=read_line, open=open_file)
    vars(io).update(open=open_file)
    vars(os).update(read=read, write=write)
