"""Keeping results on disk: the per-user cache, and writes that survive a crash."""

import atexit
import hashlib
import os
import tempfile
from collections.abc import Iterable
from functools import cache
from pathlib import Path


@cache
def cache_folder() -> Path:
    """Where the user's own cannot be written, a temporary one for this process."""
    chosen = os.environ.get("CROUPIER_CACHE")
    if not chosen:
        from platformdirs import user_cache_dir

        chosen = user_cache_dir("croupier", appauthor=False)
    try:
        os.makedirs(chosen, exist_ok=True)
        if os.access(chosen, os.W_OK):
            return Path(chosen).resolve()
    except OSError:
        pass
    temporary = tempfile.TemporaryDirectory(prefix="croupier-")
    atexit.register(temporary.cleanup)
    return Path(temporary.name).resolve()


@cache
def engine_digest() -> str:
    """Changes whenever the engine's code does, so that nothing stale is ever reused."""
    # An installed package does not change, and its frozen answers bear the digest in their names.
    for frozen in Path(__file__).with_name("_course").glob(".frozen/*.json"):
        return frozen.name.split("-")[1]
    digest = hashlib.sha256()
    for folder, subfolders, names in os.walk(Path(__file__).parent):
        subfolders[:] = sorted(set(subfolders) - {"__pycache__", "_course"})
        for name in sorted(name for name in names if name.endswith((".py", ".java"))):
            with open(os.path.join(folder, name), "rb") as file:
                digest.update(file.read())
    return digest.hexdigest()[:12]


def write_atomically(path: Path, data: bytes | Iterable[bytes]) -> None:
    """A reader, or a crash, sees the old file or the new one, and never a part."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        with partial.open("wb") as file:
            file.writelines([data] if isinstance(data, bytes) else data)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
