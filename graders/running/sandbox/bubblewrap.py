"""Namespaces through bubblewrap: a read-only view of the runtime, and a small scratch disk."""

import os
import shutil
import stat
import subprocess
import tempfile
from pathlib import Path

from graders.course.limits import Limits
from graders.results import Phrase, say
from graders.running.sandbox import seccomp
from graders.running.sandbox.cell import DEVICES, Cell, Launch
from graders.running.sandbox.rlimits import restrict
from graders.text import printable

_APPARMOR_SWITCH = Path("/proc/sys/kernel/apparmor_restrict_unprivileged_userns")
_APPARMOR_SIGNS = ("setting up uid map: Permission denied", "Failed RTM_NEWADDR")
_SYSTEM_PATH = "/usr/bin:/bin"
_FIRST_SPARE_UID = 0x7000_0000


def obstacle() -> Phrase | None:
    """Why it does not work on this machine."""
    if not (shutil.which("bwrap") and _tool("prlimit") and _tool("setpriv")):
        return say("sandbox.not-installed")
    with tempfile.TemporaryDirectory(prefix="croupier-") as folder:
        cell = Cell(readable=[], hidden=[], scratch=Path(folder, "work"), limits=Limits())
        probe = confine([_tool("prlimit"), "--version"], cell).command
        done = subprocess.run(probe, capture_output=True, env={}, check=False)
    if not done.returncode:
        return None
    complaint = printable(done.stderr.decode(errors="replace")).strip()[:200]
    if _APPARMOR_SWITCH.exists() and _APPARMOR_SWITCH.read_text().strip() == "1":
        return say("sandbox.apparmor")
    is_typical = any(sign in complaint for sign in _APPARMOR_SIGNS)
    return say("sandbox.likely-apparmor" if is_typical else "sandbox.refused", complaint=complaint)


def confine(command: list[str], cell: Cell) -> Launch:
    options = ["--die-with-parent", "--as-pid-1", "--unshare-pid", "--unshare-net"]
    options += ["--unshare-ipc", "--unshare-uts", "--unshare-cgroup-try", "--cap-drop", "ALL"]
    inner = [_tool("prlimit"), f"--nproc={cell.processes}", "--"]
    if os.geteuid() != 0:
        options += ["--unshare-user"]
    elif all(path.stat().st_mode & stat.S_IROTH for path in cell.readable if path.exists()):
        # Root ignores the limit on processes, so each sandbox gets an unused id of its own.
        uid = _FIRST_SPARE_UID + int.from_bytes(os.urandom(3))
        options += ["--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID"]
        identity = [f"--reuid={uid}", f"--regid={uid}", "--clear-groups", "--inh-caps=-all"]
        inner = [_tool("setpriv"), *identity, "--pdeathsig=keep", "--", *inner]
    options += _mounts(cell, [Path(_tool("prlimit")), Path(_tool("setpriv"))])
    outer = [shutil.which("bwrap") or "bwrap"]
    if program := seccomp.program(seccomp.ALWAYS_REFUSED, {}):
        # bubblewrap wants the filter on a descriptor, and pexpect's pipes cannot pass one.
        path = cell.scratch.with_name("filter.bpf")
        path.write_bytes(program)
        outer = ["/bin/sh", "-c", 'exec "$@" 3<"$0"', str(path), *outer, "--seccomp", "3"]
    return Launch(
        [*outer, *options, "--", *inner, *command], lambda: restrict(cell, count_processes=False)
    )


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
