"""What a sandboxed process may see and use, whichever back end enforces it."""

import os
import site
from collections.abc import Callable, Hashable
from functools import cache
from pathlib import Path

from msgspec import Struct

from graders.limits import Limits

DEVICES = [Path("/dev", name) for name in ("null", "zero", "random", "urandom")]
_SYSTEM = ["/usr/lib", "/usr/lib64", "/lib", "/lib64", "/etc/ld.so.cache"]
_PACKAGE = Path(__file__).resolve().parents[2]


class Cell(Struct, frozen=True, kw_only=True):
    readable: list[Path]
    hidden: list[Path]
    scratch: Path
    limits: Limits
    runtime_threads: int = 0
    """What the runtime itself needs, beyond the limit on processes."""

    @property
    def processes(self) -> int:
        # One more for the host itself.
        return self.limits.processes + self.runtime_threads + 1

    def visible(self) -> list[Path]:
        return [path for path in (*map(Path, _SYSTEM), *self.readable) if path.exists()]

    def view(self) -> Hashable:
        """The same for cells that see the same files. Most hidden folders are out of sight anyway."""
        hidden = (path for path in self.hidden if _is_inside(path, (*_SYSTEM, *self.readable)))
        return (*self.readable, None, *hidden)

    def concealed(self) -> set[Path]:
        """What lies inside a visible folder but may hold answers. Deeper visible paths win."""
        private = {_PACKAGE, *self.hidden, *map(Path, site.getsitepackages())}
        for folder in self.visible():
            private.update(_package_folders(folder))
        return {path.resolve() for path in private if path.is_dir()}


class Launch(Struct, frozen=True):
    """A command, and what to run between fork and exec."""

    command: list[str]
    prepare: Callable[[], None] | None = None


def homes_in(scratch: Path) -> dict[str, str]:
    return dict.fromkeys(("HOME", "TMPDIR", "TEMP", "USERPROFILE"), str(scratch))


def fixed_environment() -> dict[str, str]:
    needed = {k: v for k, v in os.environ.items() if k in ("SYSTEMROOT", "WINEPREFIX")}
    return needed | {"LANG": "C.UTF-8", "TZ": "UTC", "TERM": "xterm", "MALLOC_ARENA_MAX": "1"}


@cache
def _is_inside(path: Path, folders: tuple[str | Path, ...]) -> bool:
    return any(path.resolve().is_relative_to(Path(folder).resolve()) for folder in folders)


@cache
def _package_folders(library: Path) -> list[Path]:
    """This Python's installed packages, and the whole of any other Python."""
    ours = Path(os.__file__).resolve().parent
    others = [
        python
        for python in library.glob("python3*")
        if python.name != ours.name and python.resolve() != ours
    ]
    return [*others, ours / "site-packages", ours / "dist-packages"]
