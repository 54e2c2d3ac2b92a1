"""Forks one child for each terminal that the grader hands over, and clears up after it."""

import _socket
import faulthandler  # noqa: F401  (every child needs it)
import gc
import os
import select
import signal
from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn

from .link import marker

_INT_SIZE = 4


def serve_forks(clean: Callable[[], None], run: Callable[[], NoReturn]) -> NoReturn:
    control = _socket.socket(_socket.AF_UNIX, _socket.SOCK_STREAM, 0, os.dup(0))
    wakeup, alarm = os.pipe()
    os.set_blocking(alarm, False)
    signal.signal(signal.SIGCHLD, lambda *_: None)
    signal.set_wakeup_fd(alarm, warn_on_full_buffer=False)
    gc.freeze()
    while True:
        clean()
        token, given = _receive_terminal(control)
        terminal = given[-1]
        child = os.fork()
        if not child:
            signal.set_wakeup_fd(-1)
            signal.signal(signal.SIGCHLD, signal.SIG_DFL)
            for standard, descriptor in enumerate((given[0], terminal, terminal)):
                os.dup2(descriptor, standard)
            for descriptor in (control.detach(), wakeup, alarm, *given):
                os.close(descriptor)
            run()
        status = _wait(child, control, wakeup)
        if status is not None and os.WIFSIGNALED(status):
            os.set_blocking(terminal, False)
            with suppress(OSError):
                os.write(terminal, marker(token, "killed", signal=os.WTERMSIG(status)))
        elif status is not None:
            with suppress(OSError):
                os.write(terminal, marker(token, "exited", status=os.WEXITSTATUS(status)))
        if status is None:
            os.kill(child, signal.SIGKILL)
            os.waitpid(child, 0)
        # Held until the grader is done: closing a pty can discard what it has not read yet.
        finished = control.recv(1)
        for descriptor in given:
            os.close(descriptor)
        if not finished or _has_strays():
            _end_everything()


def _receive_terminal(control: _socket.socket) -> tuple[str, list[int]]:
    """A token, with a pty, or with a pipe in and a pipe out."""
    token, rights, _, _ = control.recvmsg(32, _socket.CMSG_SPACE(2 * _INT_SIZE))
    if not rights:
        _end_everything()
    return token.decode(), list(memoryview(rights[0][2]).cast("i"))


def _wait(child: int, control: _socket.socket, wakeup: int) -> int | None:
    """The child's status, or None if the grader is done with it first."""
    while wakeup in select.select([control.fileno(), wakeup], [], [])[0]:
        os.read(wakeup, 4096)
        ended, status = os.waitpid(child, os.WNOHANG)
        if ended:
            return status
    return None


def _has_strays() -> bool:
    """Orphans become this process's children, as it is init or a subreaper."""
    try:
        while os.waitpid(-1, os.WNOHANG)[0]:
            pass
    except ChildProcessError:
        return False
    return True


def _end_everything() -> NoReturn:
    """As init, exiting ends the sandbox. Otherwise this process leads its own group."""
    if os.getpid() != 1 and os.getpgrp() == os.getpid():
        os.killpg(0, signal.SIGKILL)
    os._exit(0)
