"""A warm, trusted interpreter that forks a host for each program, each into a new sandbox.

Starting Python and bubblewrap costs more than grading a small function. So a batch does it once,
and a single grade does it while the exercise loads.
"""

import marshal
import os
import socket
import subprocess
from contextlib import ExitStack, suppress
from functools import cached_property
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

from msgspec import structs

from graders.running.sandbox import rlimits
from graders.running.sandbox.cell import Cell

_INSIDE = Path(__file__).with_name("inside.py").resolve()
_TRIAL_SECONDS = 120


class Nursery:
    def __init__(self, level: str, command: list[str], cell: Cell, env: dict[str, str]) -> None:
        """`command` starts a host. It is given the path of `inside.py`, and the word "nursery"."""
        command = [*command, str(_INSIDE), "nursery"]
        self._folder = TemporaryDirectory(prefix="croupier-", ignore_cleanup_errors=True)
        self._cell = structs.replace(cell, scratch=Path(self._folder.name).resolve() / "work")
        self._cell.scratch.mkdir()
        self._level, self._command, self._env = level, command, env
        self.scratch = self._cell.scratch if level == "bubblewrap" else None
        """Where each host gets a new disk. If None, each must be given a folder of its own."""
        if level == "bubblewrap":
            from graders.running.sandbox import bubblewrap

            self._command = bubblewrap.around_nursery(command, self._cell, _INSIDE)
            self._takes_spare_user = bubblewrap.takes_spare_user(cell)
        elif level == "landlock":
            from graders.running.sandbox import landlock

            self._rules = landlock.rules_of(cell)
        self._tickets = count()
        self._start()
        self._trial, theirs = socket.socketpair()
        with theirs:
            self._trial_ticket = self.admit(self._cell, {}, theirs, None)

    @property
    def pid(self) -> int:
        return self._process.pid

    @cached_property
    def works(self) -> bool:
        """Some systems let bubblewrap run, but let nothing inside it make a namespace."""
        with self._trial, suppress(OSError):
            self._trial.settimeout(_TRIAL_SECONDS)
            answer = self._trial.recv(1)
            self.dismiss(self._trial_ticket)
            return bool(answer)
        return False

    def admit(self, cell: Cell, env: dict[str, str], line: socket.socket, given: object) -> int:
        """Start a host, with `line` as its standard input. Returns a ticket for `dismiss`."""
        if self._process.poll() is not None:
            self._stop()
            self._start()
        terms = {"scratch": str(cell.scratch), "limits": rlimits.of(cell), "environment": env}
        with ExitStack() as held:
            parcel = held.enter_context(TemporaryFile())
            parcel.write(marshal.dumps(given))  # type: ignore[arg-type]
            parcel.flush()
            descriptors = [line.fileno(), parcel.fileno()]
            if self._level == "bubblewrap":
                from graders.running.sandbox import bubblewrap

                terms |= bubblewrap.terms(cell, self._takes_spare_user)
            elif self._level == "landlock":
                from graders.running.sandbox import landlock

                terms |= landlock.terms(cell)
                descriptors.append(landlock.ruleset(self._rules, cell.scratch))
                held.callback(os.close, descriptors[-1])
            self._living.add(ticket := next(self._tickets))
            with suppress(OSError):  # It shows as a host that ends at once.
                socket.send_fds(self._control, [marshal.dumps((ticket, terms))], descriptors)
        return ticket

    def dismiss(self, ticket: int) -> None:
        """The host and all that it started are killed, before any other is admitted."""
        if ticket in self._living:
            self._living.remove(ticket)
            with suppress(OSError):
                self._control.send(marshal.dumps((ticket, None)))

    def close(self) -> None:
        self._trial.close()
        self._stop()
        self._folder.cleanup()

    def _start(self) -> None:
        self._living: set[int] = set()
        self._control, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs:
            self._process = subprocess.Popen(
                self._command,
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                env=self._env,
                start_new_session=True,
            )

    def _stop(self) -> None:
        """It ends its hosts when the line closes."""
        self._control.close()
        try:
            self._process.wait(5)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()
