"""What a sandboxed process may see and use, whichever back end enforces it."""

import os
import site
from collections.abc import Callable
from functools import cache
from pathlib import Path

from msgspec import Struct

from graders.course.limits import Limits

DEVICES = [Path("/dev", name) for name in ("null", "zero", "random", "urandom")]
_SYSTEM = ["/usr/lib", "/usr/lib64", "/lib", "/lib64", "/etc/ld.so.cache"]
_PACKAGE = Path(__file__).resolve().parents[2]


class Cell(Struct, frozen=True, kw_only=True):
    readable: list[Path]
    hidden: list[Path]
    scratch: Path
    limits: Limits
    runtime_threads: int = 0

    @property
    def processes(self) -> int:
        # One more for the host itself.
        return self.limits.processes + self.runtime_threads + 1

    def visible(self) -> list[Path]:
        return [path for path in (*map(Path, _SYSTEM), *self.readable) if path.exists()]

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
