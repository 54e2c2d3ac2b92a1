"""Landlock and a system-call filter, for machines that refuse namespaces."""

import ctypes
import os
import struct
from collections.abc import Iterator
from pathlib import Path

from py_landlock import AccessFs, Landlock, LandlockError, get_abi_version

from graders.running.sandbox import seccomp
from graders.running.sandbox.cell import DEVICES, Cell, Launch
from graders.running.sandbox.rlimits import restrict

_SET_SECCOMP, _FILTER_MODE, _SET_CHILD_SUBREAPER = 22, 2, 36
_CAPABILITIES_VERSION_3 = 0x20080522
_READ = AccessFs.READ_FILE | AccessFs.EXECUTE
_libc = ctypes.CDLL(None, use_errno=True)


def works() -> bool:
    try:
        return get_abi_version() >= 1
    except LandlockError:
        return False


def confine(command: list[str], cell: Cell) -> Launch:
    rules = Landlock(strict=False)
    concealed = cell.concealed()
    for folder in {path.resolve() for path in cell.visible()}:
        if folder.is_dir():
            rules.add_path_rule(folder, access=AccessFs.READ_DIR)
        rules.add_path_rule(*_around(folder, concealed), access=_READ)
    rules.add_path_rule(*DEVICES, access=AccessFs.READ_FILE | AccessFs.WRITE_FILE)
    rules.allow_read_write(cell.scratch).add_path_rule(cell.scratch, access=AccessFs.REFER)
    program = seccomp.program(
        seccomp.ALWAYS_REFUSED | seccomp.REFUSED_WITHOUT_NAMESPACES,
        seccomp.IGNORED_WITHOUT_NAMESPACES,
    )

    def prepare() -> None:
        restrict(cell)
        os.chdir(cell.scratch)
        _check(_libc.prctl(_SET_CHILD_SUBREAPER, 1, 0, 0, 0))
        rules.apply()
        _check(_libc.capset(struct.pack("Ii", _CAPABILITIES_VERSION_3, 0), bytes(24)))
        if program:
            code = ctypes.create_string_buffer(program)
            header = struct.pack("HP", len(program) // 8, ctypes.addressof(code))
            _check(_libc.prctl(_SET_SECCOMP, _FILTER_MODE, header, 0, 0))

    return Launch(command, prepare)


def _around(path: Path, concealed: set[Path]) -> Iterator[Path]:
    """Landlock can only grant, so a folder with a private part is granted piece by piece."""
    private = {hidden for hidden in concealed if path in hidden.parents}
    if not private:
        yield path
        return
    ways_in = {hidden.parts[len(path.parts)] for hidden in private}
    for entry in os.scandir(path):
        child = path / entry.name
        if entry.name not in ways_in:
            if not entry.is_symlink():
                yield child
        elif child not in private:
            yield from _around(child, private)


def _check(status: int) -> None:
    if status:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
