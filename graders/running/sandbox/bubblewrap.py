"""Namespaces through bubblewrap: a read-only view of the runtime, and a small scratch disk."""

import os
import resource
import shutil
import stat
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from subprocess import DEVNULL, PIPE
from typing import TYPE_CHECKING

from graders.limits import Limits
from graders.results import Phrase, say
from graders.running.sandbox import rlimits, seccomp
from graders.running.sandbox.cell import DEVICES, Cell, Launch
from graders.text import printable

if TYPE_CHECKING:
    from graders.running.sandbox.inside import Terms

_APPARMOR_SWITCH = Path("/proc/sys/kernel/apparmor_restrict_unprivileged_userns")
_APPARMOR_SIGNS = ("setting up uid map: Permission denied", "Failed RTM_NEWADDR")
_SYSTEM_PATH = "/usr/bin:/bin"
_FIRST_SPARE_UID = 0x7000_0000


@contextmanager
def trial() -> Iterator[Callable[[], Phrase | None]]:
    """Starts trying it out. What this gives waits for the end, and says why it does not work."""
    if not (shutil.which("bwrap") and _tool("prlimit") and _tool("setpriv")):
        yield lambda: say("sandbox.not-installed")
        return
    with tempfile.TemporaryDirectory(prefix="croupier-") as folder:
        cell = Cell(readable=[], hidden=[], scratch=Path(folder, "work"), limits=Limits())
        probe = confine([_tool("prlimit"), "--version"], cell).command
        with subprocess.Popen(probe, stdout=DEVNULL, stderr=PIPE, env={}) as process:
            yield lambda: _obstacle(process)


def _obstacle(probe: "subprocess.Popen[bytes]") -> Phrase | None:
    said = probe.communicate()[1]
    if not probe.returncode:
        return None
    complaint = printable(said.decode(errors="replace")).strip()[:200]
    if _APPARMOR_SWITCH.exists() and _APPARMOR_SWITCH.read_text().strip() == "1":
        return say("sandbox.apparmor")
    is_typical = any(sign in complaint for sign in _APPARMOR_SIGNS)
    return say("sandbox.likely-apparmor" if is_typical else "sandbox.refused", complaint=complaint)


def confine(command: list[str], cell: Cell) -> Launch:
    options = _namespaces()
    inner = [_tool("prlimit"), f"--nproc={cell.processes}", "--"]
    if takes_spare_user(cell):
        uid = _spare_user()
        options += ["--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID"]
        identity = [f"--reuid={uid}", f"--regid={uid}", "--clear-groups", "--inh-caps=-all"]
        inner = [_tool("setpriv"), *identity, "--pdeathsig=keep", "--", *inner]
    options += _mounts(cell, [Path(_tool("prlimit")), Path(_tool("setpriv"))])
    outer = [shutil.which("bwrap") or "bwrap"]
    if program := _filter():
        # bubblewrap wants the filter on a descriptor, and pexpect's pipes cannot pass one.
        path = cell.scratch.with_name("filter.bpf")
        path.write_bytes(program)
        outer = ["/bin/sh", "-c", 'exec "$@" 3<"$0"', str(path), *outer, "--seccomp", "3"]
    return Launch(
        [*outer, *options, "--", *inner, *command],
        lambda: rlimits.restrict(cell, count_processes=False),
    )


def around_nursery(command: list[str], cell: Cell, script: Path) -> list[str]:
    """The same view. The rest is left to each child, which `terms` confine in new namespaces."""
    from graders.running.sandbox.inside import CAPABILITIES

    kept = [part for name in CAPABILITIES for part in ("--cap-add", f"CAP_{name}")]
    options = [*_namespaces(), *kept, *_mounts(cell, [script])]
    return [shutil.which("bwrap") or "bwrap", *options, "--", *command]


def terms(cell: Cell, with_spare_user: bool) -> "Terms":
    # An ordinary user's count includes the nursery.
    processes = {resource.RLIMIT_NPROC: cell.processes + (os.geteuid() != 0)}
    return {
        "limits": rlimits.of(cell, count_processes=False) | processes,
        "disk": cell.limits.disk_mb * 2**20,
        "uid": _spare_user() if with_spare_user else None,
        "filter": _filter(),
    }


def takes_spare_user(cell: Cell) -> bool:
    """Root ignores the limit on processes, so each sandbox gets an unused id of its own."""
    paths = (path for path in cell.readable if path.exists())
    return os.geteuid() == 0 and all(path.stat().st_mode & stat.S_IROTH for path in paths)


def _spare_user() -> int:
    return _FIRST_SPARE_UID + int.from_bytes(os.urandom(3))


def _namespaces() -> list[str]:
    options = ["--die-with-parent", "--as-pid-1", "--unshare-pid", "--unshare-net"]
    options += ["--unshare-ipc", "--unshare-uts", "--unshare-cgroup-try", "--cap-drop", "ALL"]
    return options + ["--unshare-user"] * (os.geteuid() != 0)


@cache
def _filter() -> bytes | None:
    return seccomp.program(seccomp.ALWAYS_REFUSED, {})


def _tool(name: str) -> str:
    return shutil.which(name, path=_SYSTEM_PATH) or ""


def _mounts(cell: Cell, tools: list[Path]) -> list[str]:
    mounts: dict[Path, list[str]] = {}
    for path in (*cell.visible(), *tools):
        if path.is_symlink() and path.parent == Path("/"):
            mounts[path] = ["--symlink", os.readlink(path), str(path)]
        else:
            mounts[path] = ["--ro-bind", str(path), str(path)]
    bound = {
        path: f"{path.resolve()}/" for path, mount in mounts.items() if mount[0] == "--ro-bind"
    }
    private = sorted(map(str, cell.concealed()))
    masks = [
        folder / path.removeprefix(real)
        for folder, real in bound.items()
        for path in private
        if path.startswith(real)
    ]
    masks = [mask for mask in set(masks) if not any(other in mask.parents for other in masks)]
    mounts |= {mask: ["--tmpfs", str(mask)] for mask in masks}
    mounts |= {device: ["--dev-bind", str(device), str(device)] for device in DEVICES}
    size = str(cell.limits.disk_mb * 2**20)
    mounts[cell.scratch] = ["--perms", "0777", "--size", size, "--tmpfs", str(cell.scratch)]
    options: list[str] = []
    for path in sorted(mounts):
        # Made by hand, as bubblewrap would keep a home folder's 0700.
        options += ["--perms", "0755", "--dir", str(path.parent), *mounts[path]]
    for path in (*masks, Path("/")):
        options += ["--remount-ro", str(path)]
    return [*options, "--chdir", str(cell.scratch)]
