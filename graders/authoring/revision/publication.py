"""Brings a verified draft into its course: all of it, or nothing."""

from contextlib import suppress
from pathlib import Path

from graders.cache import write_atomically
from graders.submission.files import Files


def publish(course: Path, before: Files, after: Files) -> None:
    """Only what differs is touched. The spec goes last, as it is what makes an exercise exist."""
    changed = [path for path in before | after if before.get(path) != after.get(path)]
    changed.sort(key=lambda path: path.endswith("/exercise.yaml"))
    folders = {folder for path in changed for folder in (course / path).parents}
    absent = sorted(folder for folder in folders if not folder.exists())
    try:
        for path in changed:
            _put(course / path, after.get(path))
    except BaseException:
        for path in changed:
            with suppress(OSError):
                _put(course / path, before.get(path))
        for folder in reversed(absent):
            with suppress(OSError):
                folder.rmdir()
        raise


def _put(file: Path, data: bytes | None) -> None:
    if data is None:
        file.unlink(missing_ok=True)
    else:
        write_atomically(file, data)
