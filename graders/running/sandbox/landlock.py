"""Landlock and a system-call filter, for machines that refuse namespaces."""

import ctypes
import os
import struct
from collections.abc import Iterator
from pathlib import Path

from py_landlock import (
    AccessFs,
    LandlockError,
    PathBeneathAttr,
    RulesetAttr,
    add_rule,
    create_ruleset,
    get_abi_version,
    restrict_self,
)
from py_landlock.abi import get_supported_fs, get_supported_net, get_supported_scope

from graders.running.sandbox import seccomp
from graders.running.sandbox.cell import DEVICES, Cell, Launch
from graders.running.sandbox.rlimits import restrict

_SET_SECCOMP, _FILTER_MODE, _SET_CHILD_SUBREAPER, _SET_NO_NEW_PRIVILEGES = 22, 2, 36, 38
_CAPABILITIES_VERSION_3 = 0x20080522
_READ = AccessFs.READ_FILE | AccessFs.EXECUTE
_SCRATCH = AccessFs.READ_FILE | AccessFs.READ_DIR | AccessFs.WRITE_FILE | AccessFs.TRUNCATE
_SCRATCH |= AccessFs.MAKE_REG | AccessFs.MAKE_DIR | AccessFs.MAKE_SYM | AccessFs.REFER
_SCRATCH |= AccessFs.REMOVE_FILE | AccessFs.REMOVE_DIR
_libc = ctypes.CDLL(None, use_errno=True)


def works() -> bool:
    try:
        return get_abi_version() >= 1
    except LandlockError:
        return False


def confine(command: list[str], cell: Cell) -> Launch:
    concealed = cell.concealed()
    rules = [(str(device), AccessFs.READ_FILE | AccessFs.WRITE_FILE) for device in DEVICES]
    rules.append((str(cell.scratch), _SCRATCH))
    for folder in {path.resolve() for path in cell.visible()}:
        if folder.is_dir():
            rules.append((str(folder), AccessFs.READ_DIR))
        rules += [(path, _READ) for path in _around(folder, concealed)]
    program = seccomp.program(
        seccomp.ALWAYS_REFUSED | seccomp.REFUSED_WITHOUT_NAMESPACES,
        seccomp.IGNORED_WITHOUT_NAMESPACES,
    )

    def prepare() -> None:
        restrict(cell)
        os.chdir(cell.scratch)
        _check(_libc.prctl(_SET_CHILD_SUBREAPER, 1, 0, 0, 0))
        _restrict_to(rules)
        _check(_libc.capset(struct.pack("Ii", _CAPABILITIES_VERSION_3, 0), bytes(24)))
        if program:
            code = ctypes.create_string_buffer(program)
            header = struct.pack("HP", len(program) // 8, ctypes.addressof(code))
            _check(_libc.prctl(_SET_SECCOMP, _FILTER_MODE, header, 0, 0))

    return Launch(command, prepare)


def _restrict_to(rules: list[tuple[str, AccessFs]]) -> None:
    """Through the binding's low level: its builder spends 10 ms resolving these paths again."""
    abi = get_abi_version()
    handled = RulesetAttr()
    handled.handled_access_fs = get_supported_fs(abi)
    handled.handled_access_net = get_supported_net(abi)
    handled.scoped = get_supported_scope(abi)
    ruleset = create_ruleset(handled)
    for path, access in rules:
        rule = PathBeneathAttr()
        rule.allowed_access = access & handled.handled_access_fs
        rule.parent_fd = os.open(path, os.O_PATH)
        add_rule(ruleset, rule)
        os.close(rule.parent_fd)
    _check(_libc.prctl(_SET_NO_NEW_PRIVILEGES, 1, 0, 0, 0))
    restrict_self(ruleset, None)
    os.close(ruleset)


def _around(path: Path, concealed: set[Path]) -> Iterator[str]:
    """Landlock can only grant, so a folder with a private part is granted piece by piece."""
    private = {hidden for hidden in concealed if path in hidden.parents}
    if not private:
        yield str(path)
        return
    ways_in = {hidden.parts[len(path.parts)] for hidden in private}
    for entry in os.scandir(path):
        if entry.name not in ways_in:
            if not entry.is_symlink():
                yield entry.path
        elif path / entry.name not in private:
            yield from _around(path / entry.name, private)


def _check(status: int) -> None:
    if status:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
