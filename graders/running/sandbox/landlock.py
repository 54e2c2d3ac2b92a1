"""Landlock and a system-call filter, for machines that refuse namespaces."""

import os
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from py_landlock import (
    AccessFs,
    LandlockError,
    PathBeneathAttr,
    RulesetAttr,
    add_rule,
    create_ruleset,
    get_abi_version,
)
from py_landlock.abi import get_supported_fs, get_supported_net, get_supported_scope

from graders.running.sandbox import inside, rlimits, seccomp
from graders.running.sandbox.cell import DEVICES, Cell, Launch

_READ = AccessFs.READ_FILE | AccessFs.EXECUTE
_SCRATCH = AccessFs.READ_FILE | AccessFs.READ_DIR | AccessFs.WRITE_FILE | AccessFs.TRUNCATE
_SCRATCH |= AccessFs.MAKE_REG | AccessFs.MAKE_DIR | AccessFs.MAKE_SYM | AccessFs.REFER
_SCRATCH |= AccessFs.REMOVE_FILE | AccessFs.REMOVE_DIR
Rules = list[tuple[str, AccessFs]]


def works() -> bool:
    try:
        return get_abi_version() >= 1
    except LandlockError:
        return False


def confine(command: list[str], cell: Cell) -> Launch:
    rules, own = rules_of(cell), terms(cell)
    return Launch(command, lambda: inside.enter(own, ruleset(rules, cell.scratch)))


def terms(cell: Cell) -> inside.Terms:
    return {"scratch": str(cell.scratch), "limits": rlimits.of(cell), "filter": _filter()}


def rules_of(cell: Cell) -> Rules:
    """All but that of the scratch folder."""
    concealed = cell.concealed()
    rules = [(str(device), AccessFs.READ_FILE | AccessFs.WRITE_FILE) for device in DEVICES]
    for folder in {path.resolve() for path in cell.visible()}:
        if folder.is_dir():
            rules.append((str(folder), AccessFs.READ_DIR))
        rules += [(path, _READ) for path in _around(folder, concealed)]
    return rules


def ruleset(rules: Rules, scratch: Path) -> int:
    """Through the binding's low level: its builder spends 10 ms resolving these paths again."""
    abi = get_abi_version()
    handled = RulesetAttr()
    handled.handled_access_fs = get_supported_fs(abi)
    handled.handled_access_net = get_supported_net(abi)
    handled.scoped = get_supported_scope(abi)
    descriptor = create_ruleset(handled)
    for path, access in (*rules, (str(scratch), _SCRATCH)):
        rule = PathBeneathAttr()
        rule.allowed_access = int(access) & handled.handled_access_fs
        rule.parent_fd = os.open(path, os.O_PATH)
        add_rule(descriptor, rule)
        os.close(rule.parent_fd)
    return descriptor


@cache
def _filter() -> bytes | None:
    return seccomp.program(
        seccomp.ALWAYS_REFUSED | seccomp.REFUSED_WITHOUT_NAMESPACES,
        seccomp.IGNORED_WITHOUT_NAMESPACES,
    )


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
