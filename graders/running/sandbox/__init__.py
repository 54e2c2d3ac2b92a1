"""Isolation: bubblewrap where it works, else Landlock, and always resource limits."""

import os
import sys
from functools import cache

from graders.errors import InputError
from graders.results import Phrase
from graders.running.sandbox.cell import Cell, Launch

__all__ = ["LEVELS", "TRUSTED", "Cell", "Launch", "choose", "confine", "why_not_bubblewrap"]

LEVELS = ("bubblewrap", "landlock", "none")
TRUSTED = "trusted"
"""No isolation, for the course's own programs."""
_obstacles: dict[str, Phrase | None] = {}


def choose(wanted: str) -> str:
    """The level to use. One that was asked for by name is never silently replaced."""
    for level in LEVELS if wanted == "auto" else (wanted,):
        if _works(level):
            return level
    if wanted == "bubblewrap" and (why := _obstacles.get(wanted)):
        raise InputError("sandbox-obstacle", why=why)
    raise InputError("sandbox-unavailable", sandbox=wanted)


def why_not_bubblewrap() -> Phrase | None:
    """If it is installed, and was tried, and did not work."""
    why = _obstacles.get("bubblewrap")
    return why if why and why.key != "sandbox.not-installed" else None


def confine(level: str, command: list[str], cell: Cell) -> Launch:
    if sys.platform == "win32":
        return Launch(command)
    if level == "bubblewrap":
        from graders.running.sandbox import bubblewrap

        return bubblewrap.confine(command, cell)
    if level == "landlock":
        from graders.running.sandbox import landlock

        return landlock.confine(command, cell)
    from graders.running.sandbox.rlimits import as_user, restrict

    if level == "none" and (user := os.environ.get("CROUPIER_USER")):
        return Launch(command, as_user(user, cell))
    return Launch(command, lambda: restrict(cell))


@cache
def _works(level: str) -> bool:
    if level == "none" or sys.platform != "linux":
        return level == "none"
    if level == "bubblewrap":
        from graders.running.sandbox import bubblewrap

        _obstacles[level] = bubblewrap.obstacle()
        return not _obstacles[level]
    from graders.running.sandbox import landlock

    return level == "landlock" and landlock.works()
