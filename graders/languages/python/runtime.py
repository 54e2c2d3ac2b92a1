"""What a sandboxed Python needs to see of this machine."""

import re
import sys
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from graders.errors import InputError

# The interpreter behind any virtual environment, whose packages stay out of sight.
INTERPRETER = Path(getattr(sys, "_base_executable", sys.executable)).resolve()
HOST_FOLDER = Path(__file__).resolve().parent / "host"


@cache
def runtime_paths() -> list[Path]:
    prefixes = {Path(sys.base_prefix), Path(sys.base_exec_prefix), INTERPRETER.parent.parent}
    folders = {prefix / name for prefix in prefixes for name in ("lib", sys.platlibdir)}
    return [INTERPRETER, *sorted(folders)]


def package_paths(names: Iterable[str]) -> dict[str, Path]:
    """Where allowed packages and their requirements are installed, by import name."""
    found: dict[str, Path] = {}
    for name in names:
        import inspect
        from importlib import metadata
        from importlib.util import find_spec

        if find_spec(name) is None:
            raise InputError("missing-package", package=name)
        providers = metadata.packages_distributions()
        waiting, seen = list(providers.get(name, [])), set()
        while waiting:
            try:
                distribution = metadata.distribution(waiting.pop())
            except metadata.PackageNotFoundError:
                continue  # Required on another platform only.
            if distribution.name in seen:
                continue
            seen.add(distribution.name)
            for top in {file.parts[0] for file in distribution.files or ()} - {"..", "__pycache__"}:
                if not top.endswith((".dist-info", ".pth")):
                    path = Path(str(distribution.locate_file(top))).resolve()
                    found[inspect.getmodulename(top) or top] = path
            required = (r for r in distribution.requires or () if "extra ==" not in r)
            waiting += [re.split(r"[^\w.-]", requirement)[0] for requirement in required]
    return found
