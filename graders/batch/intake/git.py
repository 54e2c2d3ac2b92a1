"""The date of a clone's last commit."""

import os
import re
import subprocess
import tempfile
from datetime import UTC, datetime
from pathlib import Path

from graders.submission.files import is_regular


def last_commit(clone: Path) -> datetime | None:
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
