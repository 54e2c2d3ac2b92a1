"""The per-user folder for what can always be computed again."""

import atexit
import os
import tempfile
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
