"""Python submissions: a warm host that forks onto a pty, a process per run on pipes, or Pyodide."""

import os
import re
import socket
import subprocess
import sys
from abc import abstractmethod
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from graders.course.model import Exercise
from graders.languages.python import Python, outline
from graders.languages.python.runtime import package_paths
from graders.results import Place
from graders.running import interpreter
from graders.running import sandbox as sandboxes
from graders.running.browser import Guest, GuestConsole
from graders.running.console import Console, new_token
from graders.running.hosts.host import Host
from graders.running.sandbox import Launch
from graders.running.terminal import Line, Pipes, Terminal, default_transport, kill
from graders.submission import Submission

if TYPE_CHECKING:
    from graders.running.sandbox.nursery import Nursery

# Importing these opens a window or prints.
_NEVER_PRELOADED = {"antigravity", "this", "idlelib", "tkinter", "turtle", "__hello__", "readline"}
# What faulthandler writes when the kernel ends a loop inside C.
_STACK_HEADING = "Stack (most recent call first):\n"
_STACK_LINE = re.compile(r'  File "(.*)", line (\d{1,9}) in (.*)')


def host_class() -> type[Host]:
    if sys.platform == "emscripten":
        return _BrowserHost
    if default_transport() == "pipes":
        return _OneShotHost
    return _NursedHost if sandboxes.is_kept_warm() else _ForkingHost


class _PythonHost(Host):
    _line: tuple[Terminal, str] | None = None
    _console = Console

    def __init__(self, submission: Submission, exercise: Exercise, sandbox: str) -> None:
        modules = Python().reach(submission.entry, submission.files)
        imported = {n.partition(".")[0] for s in modules.values() for n in outline.read(s).imports}
        # A file that the entry does not import may still be loaded, for a function that it defines.
        sources = [data for name, data in submission.files.items() if name.endswith(".py")]
        named = {
            p
            for p in exercise.spec.packages
            if p in imported or any(p.encode() in s for s in sources)
        }
        # An array is made on arrival, even for a program that never names numpy.
        lent = {"numpy"}.intersection(
            exercise.spec.packages if exercise.spec.functions or exercise.spec.classes else ()
        )
        self._packages = package_paths(sorted(named | lent))
        super().__init__(submission, exercise, sandbox)
        standard = imported & sys.stdlib_module_names - _NEVER_PRELOADED
        self._setup = {
            "entry": submission.entry,
            "modules": list(modules),
            "supplied": submission.supplied,
            "preload": sorted(standard | (named & self._packages.keys())),
            "packages": {name: str(path) for name, path in self._packages.items()},
        }
        self._readable = [*interpreter.readable(), *self._packages.values()]

    @cached_property
    def _staged(self) -> str:
        """The path of the host's setup, once it is written beside the program's files."""
        setup = self._setup | {"files": str(self.stage / "files"), "scratch": str(self.scratch)}
        files = {f"files/{name}": data for name, data in self.submission.files.items()}
        self.stage_files(files | {"setup.json": msgspec.json.encode(setup)})
        return str(self.stage / "setup.json")

    def rewritten(self, variant: Submission) -> dict[str, bytes]:
        original = self.submission.files
        return {name: data for name, data in variant.files.items() if data != original.get(name)}

    def last_words(self, output: str) -> tuple[str, list[Place] | None]:
        before, heading, stack = output.rpartition(_STACK_HEADING)
        if not heading:
            return output, None
        # faulthandler escapes whatever is not ASCII.
        names = {ascii(str(self.scratch / name))[1:-1]: name for name in self.submission.files}
        frames = reversed(_STACK_LINE.findall(stack)[:20])
        return before, [Place(names[f], int(line), name) for f, line, name in frames if f in names]

    def settings(self) -> dict[str, str]:
        return interpreter.environment()

    def open(self, reuse: bool) -> Console:
        if self._line and not reuse:
            self._end_run()
        self.warm()
        self._line = self._line or self._connect()
        return self._console(*self._line, self._release)

    @abstractmethod
    def _connect(self) -> tuple[Terminal, str]:
        """A terminal on a new process, and the token of its events."""

    @abstractmethod
    def _end_run(self) -> None:
        """End the process on the line."""

    def _release(self, console: Console) -> None:
        if not console.is_sound:
            self.stop()
        elif console.is_reusable:
            console.send(None)
        else:
            self._end_run()

    def _launch(self, mode: str) -> Launch:
        return self.confine([*interpreter.COMMAND, self._staged, mode], self._readable)


class _ForkingHost(_PythonHost):
    _process: "subprocess.Popen[bytes] | None" = None
    _is_bench = False

    def open_bench(self) -> Console:
        self._is_bench = True
        try:
            return self.open(reuse=False)
        finally:
            self._is_bench = False

    @property
    def pid(self) -> int:
        assert self._process
        return self._process.pid

    def warm(self) -> None:
        if self._process:
            return
        self._control, theirs = socket.socketpair()
        launch = self._launch("fork")
        with theirs:
            self._process = subprocess.Popen(
                launch.command,
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                env=self.environment(),
                preexec_fn=launch.prepare,
            )

    def _release(self, console: Console) -> None:
        if console.is_sound and console.is_reusable:
            self._ours.send_later(b"null\n")
        else:
            super()._release(console)

    def _connect(self) -> tuple[Terminal, str]:
        self._ours, token = Line.on_pipes() if self._is_bench else Line.on_a_pty(), new_token()
        with suppress(OSError):  # A dead host shows as a console that ends at once.
            socket.send_fds(self._control, [token.encode()], self._ours.theirs)
        for descriptor in self._ours.theirs:
            os.close(descriptor)
        return self._ours, token

    def _end_run(self) -> None:
        if self._line:
            self._line = None
            self._ours.close()
            with suppress(OSError):
                self._control.send(b".")

    def stop(self) -> None:
        self._end_run()
        if self._process:
            self._control.close()
            kill(self._process)
            self._process = None


class _NursedHost(_ForkingHost):
    """Forked by a nursery, where one works."""

    _ticket: int | None = None

    def __init__(self, submission: Submission, exercise: Exercise, sandbox: str) -> None:
        super().__init__(submission, exercise, sandbox)
        command, cell = list(interpreter.COMMAND), self.cell(self._readable, Path())
        self._nursery = sandboxes.nursery_for(sandbox, command, cell, self.settings())

    @property
    def pid(self) -> int:
        return self._nursery.pid if self._nursery else super().pid

    def warm(self) -> None:
        if not self._nursery:
            super().warm()

    def open(self, reuse: bool) -> Console:
        if self._nursery and not self._nursery.works:
            self._nursery = None
        if self._nursery and self._ticket is None:
            self._ticket = self._admitted(self._nursery)
        return super().open(reuse)

    def _admitted(self, nursery: "Nursery") -> int:
        if nursery.scratch:
            self.scratch = nursery.scratch
        else:
            self.clear_scratch()
        self._control, theirs = socket.socketpair()
        given = self._setup | {"scratch": str(self.scratch)}, self.submission.files
        with theirs:
            cell = self.cell(self._readable, self.scratch)
            return nursery.admit(cell, self.homes(), theirs, given)

    def stop(self) -> None:
        if self._nursery and self._ticket is not None:
            self._nursery.dismiss(self._ticket)
            self._end_run()
            self._control.close()
            self._ticket = None
        super().stop()


class _OneShotHost(_PythonHost):
    _pipes: Pipes | None = None

    @property
    def pid(self) -> int:
        assert self._pipes
        return int(self._pipes.process.pid)

    def warm(self) -> None:
        if not self._pipes:
            launch = self._launch("once")
            self._pipes = Pipes(launch.command, self.environment(), launch.prepare, self.scratch)

    def _connect(self) -> tuple[Terminal, str]:
        assert self._pipes
        return self._pipes, new_token()

    def _end_run(self) -> None:
        self.stop()

    def stop(self) -> None:
        if self._pipes:
            kill(self._pipes.process)
            self._pipes.close()
            self._pipes = self._line = None


class _BrowserHost(_PythonHost):
    _console = GuestConsole
    _guest: Guest | None = None
    pid = 0

    def warm(self) -> None:
        if not self._guest:
            self._guest, setup = Guest(), self._staged
            files = {str(p): p.read_bytes() for p in self.stage.rglob("*") if p.is_file()}
            self._guest.start(files, setup, self.exercise.spec.limits)

    def _connect(self) -> tuple[Terminal, str]:
        assert self._guest
        self._guest.fork(token := new_token())
        return self._guest, token

    def _end_run(self) -> None:
        self._line = None

    def stop(self) -> None:
        self._end_run()
