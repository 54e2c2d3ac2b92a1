"""The date of a clone's last commit."""

import os
import re
import subprocess
import tempfile
from bisect import bisect_left
from contextlib import suppress
from datetime import UTC, datetime
from itertools import islice, takewhile
from pathlib import Path

from graders.batch.intake.source import Source
from graders.course import write_files
from graders.errors import InputError
from graders.submission.files import is_regular

_MAX_BYTES = 50 << 20
_NEEDED = re.compile(
    r"HEAD|packed-refs|refs/heads(/\w[\w.-]*)+|objects/(\w\w/\w{38}|pack/pack-\w+\.(pack|idx))"
)


def last_commit(source: Source, clone: str) -> datetime | None:
    """`clone` is a folder of the source, with its final slash."""
    if source.folder:
        return _date(source.folder / clone)
    prefix, room = clone + ".git/", _MAX_BYTES
    start = bisect_left(source.skipped, prefix)
    names = takewhile(lambda name: name.startswith(prefix), islice(source.skipped, start, None))
    if not (needed := [name for name in names if _NEEDED.fullmatch(name, len(prefix))]):
        return None
    with tempfile.TemporaryDirectory(prefix="croupier-") as copy:
        for name in needed:
            with suppress(InputError, KeyError, NotADirectoryError, FileExistsError):
                data = source.read(name, max(room, 0))
                room -= len(data)
                write_files(Path(copy), {name.removeprefix(clone): data})
        return _date(Path(copy))


def _date(clone: Path) -> datetime | None:
    """Git sees the student's objects alone: their configuration could make it run commands."""
    own = clone / ".git"
    if own.is_symlink() or not (commit := _head(own)):
        return None
    with tempfile.TemporaryDirectory(prefix="croupier-") as empty:
        Path(empty, "refs").mkdir()
        Path(empty, "HEAD").write_text("ref: refs/heads/none\n")
        env = {"GIT_DIR": empty, "GIT_OBJECT_DIRECTORY": str((own / "objects").resolve())}
        try:
            shown = subprocess.run(
                ["git", "cat-file", "commit", commit],
                env=env | {"PATH": os.environ.get("PATH", os.defpath)},
                capture_output=True,
                timeout=10,
                check=False,
            )
        except (OSError, subprocess.TimeoutExpired):
            return None
    date = re.search(rb"^committer .*> (\d{1,10}) [+-]\d{4}$", shown.stdout, re.MULTILINE)
    return datetime.fromtimestamp(int(date[1]), UTC) if date else None


def _head(folder: Path) -> str | None:
    head = _text(folder / "HEAD")
    if branch := re.fullmatch(r"ref: (refs/(?!.*\.\.)[^\0]+)", head):
        packed = re.search(
            rf"^(\w+) {re.escape(branch[1])}$", _text(folder / "packed-refs"), re.MULTILINE
        )
        head = _text(folder / branch[1]) or (packed[1] if packed else "")
    return head if re.fullmatch(r"[0-9a-f]{40}", head) else None


def _text(path: Path) -> str:
    if not is_regular(path) or not os.access(path, os.R_OK):
        return ""
    with path.open(encoding="utf-8", errors="replace") as file:
        return file.read(1 << 20).strip()
