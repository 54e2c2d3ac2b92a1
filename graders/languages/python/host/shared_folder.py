"""A teacher's test and a program each have a working folder. Each tells the other what it changes."""

import os
from contextlib import suppress
from io import FileIO

Changes = dict[str, str | None]
"""By name, a file's bytes as Latin-1, or None if it is gone. A folder's name ends with a slash."""
_CODE = (".py", ".pyc", ".pyd", ".pyw", ".so", ".pth", "__pycache__")
_MAX_BYTES = 200_000


class SharedFolder:
    def __init__(self, root: str) -> None:
        self.root = root
        self.known = self._read("")

    def changes(self) -> Changes:
        before, self.known = self.known, self._read("")
        gone: Changes = dict.fromkeys(sorted(before.keys() - self.known.keys(), reverse=True))
        return gone | {name: text for name, text in self.known.items() if before.get(name) != text}

    def apply(self, changes: Changes) -> None:
        """Code never crosses, and nothing is written outside the folder."""
        for name, text in changes.items():
            parts = name.removesuffix("/").split("/")
            if any(map(_is_unsafe, parts)):
                continue
            with suppress(OSError, ValueError):
                _write(os.path.join(self.root, *parts), text, is_folder=name.endswith("/"))
        if changes:
            self.known = self._read("")

    def _read(self, prefix: str) -> dict[str, str]:
        found: dict[str, str] = {}
        with suppress(OSError):
            for entry in sorted(os.scandir(os.path.join(self.root, prefix)), key=lambda e: e.name):
                if entry.name.endswith(_CODE) or entry.is_symlink():
                    continue
                if entry.is_dir():
                    inner = f"{prefix}{entry.name}/"
                    found |= {inner: "", **self._read(inner)}
                elif entry.is_file():
                    with FileIO(entry.path) as file:
                        found[prefix + entry.name] = file.read(_MAX_BYTES).decode("latin-1")
        return found


def _is_unsafe(part: str) -> bool:
    """Windows drops a name's last dots and spaces, and ignores its case."""
    plain = part.rstrip(". ").lower()
    return not plain or plain.endswith(_CODE) or "\\" in part or ":" in part


def _write(path: str, text: str | None, is_folder: bool) -> None:
    if text is None:
        (os.rmdir if is_folder else os.unlink)(path)
        return
    os.makedirs(path if is_folder else os.path.dirname(path), exist_ok=True)
    if not is_folder:
        with FileIO(path, "w") as file:
            file.write(text.encode("latin-1"))
