"""Isolation: bubblewrap where it works, else Landlock, and always resource limits."""

import os
import sys
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING

from graders.errors import InputError
from graders.results import Phrase
from graders.running.sandbox.cell import Cell as Cell
from graders.running.sandbox.cell import Launch as Launch

if TYPE_CHECKING:
    from graders.running.sandbox.nursery import Nursery

LEVELS = ("bubblewrap", "landlock", "none")
TRUSTED = "trusted"
"""No isolation, for the course's own programs."""
_obstacles: dict[str, Phrase | None] = {}
_MAX_NURSERIES = 6
_nurseries: "dict[Hashable, Nursery] | None" = None


def choose(wanted: str) -> str:
    """The level to use. One that was asked for by name is never silently replaced."""
    for level in LEVELS if wanted == "auto" else (wanted,):
        if _works(level):
            return level
    if wanted == "bubblewrap" and (why := _obstacles.get(wanted)):
        raise InputError("sandbox-obstacle", why=why)
    raise InputError("sandbox-unavailable", sandbox=wanted)


@contextmanager
def trying_meanwhile(wanted: str) -> Iterator[None]:
    """Tries bubblewrap out while the caller does something else, so that `choose` need not wait."""
    if sys.platform != "linux" or wanted not in ("auto", "bubblewrap") or _obstacles:
        yield
        return
    from graders.running.sandbox import bubblewrap

    with bubblewrap.trial() as obstacle:
        yield
        _obstacles["bubblewrap"] = obstacle()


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


@contextmanager
def keeping_warm() -> Iterator[None]:
    """Within this, hosts come from nurseries wherever they can."""
    global _nurseries
    outer, _nurseries = _nurseries, {}
    try:
        yield
    finally:
        own, _nurseries = _nurseries, outer
        for kept in own.values():
            kept.close()


def is_kept_warm() -> bool:
    return _nurseries is not None and sys.platform == "linux"


def nursery_for(
    level: str, command: list[str], cell: Cell, env: dict[str, str]
) -> "Nursery | None":
    """Started, but perhaps not ready. None where a host has to be started by itself.

    The cell's scratch folder is not used.
    """
    from graders.running.sandbox.nursery import Nursery

    if _nurseries is None or (level == "none" and os.environ.get("CROUPIER_USER")):
        return None
    key = level, *command, cell.view()
    if key not in _nurseries and len(_nurseries) < _MAX_NURSERIES:
        _nurseries[key] = Nursery(level, command, cell, env)
    return _nurseries.get(key)


@cache
def _works(level: str) -> bool:
    if level == "none" or sys.platform != "linux":
        return level == "none"
    if level == "bubblewrap":
        with trying_meanwhile(level):
            pass
        return not _obstacles[level]
    from graders.running.sandbox import landlock

    return level == "landlock" and landlock.works()
