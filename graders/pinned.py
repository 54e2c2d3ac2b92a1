"""The one dependency whose version can change a mark."""

from importlib.util import find_spec
from pathlib import Path

from graders.errors import InputError

HYPOTHESIS = "6.177.3"


def require_pinned() -> None:
    """Read from the names of folders: importing it, or its metadata, would slow every grade."""
    spec = find_spec("hypothesis")
    folders = (
        Path(spec.origin).parent.parent.glob("hypothesis-*.dist-info")
        if spec and spec.origin
        else ()
    )
    found = [folder.stem.partition("-")[2] for folder in folders]
    if not spec or (found and HYPOTHESIS not in found):
        raise InputError("wrong-hypothesis", found=", ".join(found) or "–", pinned=HYPOTHESIS)
