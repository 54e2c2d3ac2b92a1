"""How a Python host is started. This imports little, so that one can start before the rest loads."""

import shutil
from pathlib import Path

from graders.languages.python.runtime import HOST_FOLDER, INTERPRETER, runtime_paths
from graders.limits import Limits
from graders.running import sandbox as sandboxes
from graders.running.sandbox.cell import Cell, fixed_environment
from graders.running.terminal import default_transport

_BOOTSTRAP = (
    "import sys; host = sys.modules['_host'] = type(sys)('_host'); host.__path__ = sys.argv[1:2];"
    "import _host.main; _host.main.main()"
)
COMMAND = (str(INTERPRETER), "-S", "-P", "-c", _BOOTSTRAP, str(HOST_FOLDER))


def readable() -> list[Path]:
    return [*runtime_paths(), HOST_FOLDER]


def environment() -> dict[str, str]:
    return fixed_environment() | {"PYTHONHASHSEED": "0", "PYTHONUTF8": "1"}


def start_ahead(sandbox: str) -> None:
    """Starts the nursery that most programs need. If it is not the right one, it stays unused."""
    is_usual = sandbox in ("auto", "bubblewrap") and default_transport() == "pty"
    if is_usual and sandboxes.is_kept_warm() and shutil.which("bwrap"):
        cell = Cell(readable=readable(), hidden=[], scratch=Path(), limits=Limits())
        sandboxes.nursery_for("bubblewrap", [*COMMAND], cell, environment())
