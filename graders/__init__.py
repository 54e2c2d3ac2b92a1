"""Croupier's public API: what an exercise's checks.py imports, and `grade` for scripts."""

from importlib import import_module
from typing import TYPE_CHECKING

from graders.version import __version__

if TYPE_CHECKING:
    from graders.checks.dialogues import Game
    from graders.checks.structure import require_calls, require_functions, require_own_functions
    from graders.checks.trial import Trial

# Imported on first use, so that `grade --help` and the pytest plugin stay instant.
_HOMES = {
    "checks.dialogues": ("Game",),
    "checks.structure": ("require_calls", "require_functions", "require_own_functions"),
    "checks.trial": ("Trial",),
}
__all__ = [
    "Game",
    "Trial",
    "__version__",
    "require_calls",
    "require_functions",
    "require_own_functions",
]

if not TYPE_CHECKING:

    def __getattr__(name):
        for home, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"graders.{home}"), name)
        raise AttributeError(f"module 'graders' has no attribute {name!r}")
