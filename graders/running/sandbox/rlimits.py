"""Resource limits, set between fork and exec."""

import os
import pwd
import resource
from collections.abc import Callable
from contextlib import suppress

from graders.running.sandbox.cell import Cell

_MEGABYTE = 2**20
_OPEN_FILES = 256
# A threaded runtime's code, stacks and compiler, on top of the program's own memory.
_RUNTIME_MEGABYTES = 512


def restrict(cell: Cell, *, count_processes: bool = True) -> None:
    os.setsid()
    for name, value in of(cell, count_processes=count_processes).items():
        # A lower limit may be in force already, and macOS refuses a limit on memory.
        with suppress(ValueError, OSError):
            resource.setrlimit(name, (value, value))


def of(cell: Cell, *, count_processes: bool = True) -> dict[int, int]:
    limits = {
        resource.RLIMIT_CORE: 0,
        resource.RLIMIT_NOFILE: _OPEN_FILES,
        resource.RLIMIT_FSIZE: cell.limits.file_mb * _MEGABYTE,
    }
    if cell.runtime_threads:
        # A JVM reserves far more address space than it ever uses.
        limits[resource.RLIMIT_DATA] = (cell.limits.memory_mb + _RUNTIME_MEGABYTES) * _MEGABYTE
    else:
        limits[resource.RLIMIT_AS] = cell.limits.memory_mb * _MEGABYTE
    if count_processes:
        # The kernel counts all of the user's threads, so leave room for their other programs.
        with suppress(OSError), open("/proc/loadavg") as load:
            running = int(load.read().split()[3].partition("/")[2])
            limits[resource.RLIMIT_NPROC] = running + cell.processes + 256
    return limits


def as_user(name: str, cell: Cell) -> Callable[[], None]:
    """For root in a container that allows no sandbox: file permissions are then all there is."""
    user = pwd.getpwnam(name)
    cell.scratch.parent.chmod(0o711)
    os.chown(cell.scratch, user.pw_uid, user.pw_gid)

    def prepare() -> None:
        restrict(cell)
        os.setgroups([])
        os.setgid(user.pw_gid)
        os.setuid(user.pw_uid)

    return prepare
