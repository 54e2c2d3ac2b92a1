"""Croupier's public API: what an exercise's checks.py imports, and `grade` for scripts."""

from importlib import import_module
from typing import TYPE_CHECKING

from graders.version import __version__ as __version__

if TYPE_CHECKING:
    from graders.api import CheckReport as CheckReport
    from graders.api import Report as Report
    from graders.api import grade as grade
    from graders.checks.custom.agreement import agree as agree
    from graders.checks.custom.handles import make as make
    from graders.checks.custom.handles import outline as outline
    from graders.checks.custom.handles import read as read
    from graders.checks.custom.handles import read_file as read_file
    from graders.checks.custom.handles import wanted as wanted
    from graders.checks.custom.properties import for_all as for_all
    from graders.checks.custom.properties import law as law
    from graders.checks.custom.trial import Trial as Trial
    from graders.checks.runs.games import Game as Game
    from graders.checks.runs.games import Games as Games
    from graders.checks.structure import require_calls as require_calls
    from graders.checks.structure import require_functions as require_functions
    from graders.checks.structure import require_own_functions as require_own_functions
    from graders.checks.structure import require_public_static as require_public_static
    from graders.checks.structure import require_quiet_import as require_quiet_import
    from graders.checks.structure import require_sound as require_sound
    from graders.errors import InputError as InputError
    from graders.running.dialogue import Dialogue as Dialogue
    from graders.running.dialogue import Draw as Draw
    from graders.running.dialogue import Prompt as Prompt
    from graders.toolkit.numbers import Number as Number
    from graders.toolkit.numbers import follow as follow
    from graders.toolkit.numbers import numbers_in as numbers_in
    from graders.toolkit.svg import Figure as Figure
    from graders.toolkit.svg import Picture as Picture
    from graders.toolkit.svg import read_svg as read_svg
else:
    # Imported on first use, so that `grade --help` and the pytest plugin stay instant.
    _HOMES = {
        "api": "CheckReport Report grade",
        "errors": "InputError",
        "checks.runs.games": "Game Games",
        "checks.custom.agreement": "agree",
        "checks.custom.handles": "make outline read read_file wanted",
        "checks.structure": "require_calls require_functions require_own_functions "
        "require_public_static require_quiet_import require_sound",
        "toolkit.svg": "Figure Picture read_svg",
        "toolkit.numbers": "Number follow numbers_in",
        "checks.custom.properties": "for_all law",
        "checks.custom.trial": "Trial",
        "running.dialogue": "Dialogue Draw Prompt",
    }
    __all__ = [name for names in _HOMES.values() for name in names.split()]

    def __getattr__(name):
        for home, names in _HOMES.items():
            if name in names.split():
                return getattr(import_module(f"graders.{home}"), name)
        raise AttributeError(f"module 'graders' has no attribute {name!r}")
