"""Reads a file, folder or zip into memory, within limits, never following a link."""

import io
import os
import posixpath
import stat
import unicodedata
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from graders.errors import InputError

Files = dict[str, bytes]

MAX_FILES = 500
MAX_ENTRIES = 50_000
MAX_MEGABYTES = 20
MAX_FOLDER_DEPTH = 16
MAX_ZIP_DEPTH = 3

_CLUTTER_NAMES = {"__macosx", "__pycache__", "venv", "site-packages", "node_modules", "thumbs.db"}
_CLUTTER_SUFFIXES = (".class", ".pyc", ".ctxt", ".jar", "~")


def is_clutter(name: str) -> bool:
    lower = name.lower()
    return lower.startswith(".") or lower in _CLUTTER_NAMES or lower.endswith(_CLUTTER_SUFFIXES)


def clean_name(name: str) -> str:
    return unicodedata.normalize("NFC", os.fsencode(name).decode(errors="replace"))


class Collector:
    """Gathers one submission's files, and refuses it as soon as it passes a limit."""

    def __init__(self, origin: str) -> None:
        self.files: Files = {}
        self._origin = origin
        self._room = MAX_MEGABYTES * 2**20
        self._entries = 0

    def add_path(self, name: str, path: Path) -> None:
        with path.open("rb") as file:
            self.add(name, file.read(self._room + 1))

    def add(self, name: str, data: bytes, zip_depth: int = 0) -> None:
        self._room -= len(data)
        if self._room < 0:
            raise InputError("too-large", path=self._origin, limit=MAX_MEGABYTES)
        if name.count("/") > MAX_FOLDER_DEPTH:
            raise InputError("too-deep", path=self._origin, limit=MAX_FOLDER_DEPTH)
        if name.lower().endswith(".zip"):
            self._add_zip(name[:-4] + "/", data, zip_depth + 1)
            return
        self.files[clean_name(name)] = data
        if len(self.files) > MAX_FILES:
            raise InputError("too-many-files", path=self._origin, limit=MAX_FILES)

    def add_folder(self, folder: Path, prefix: str = "") -> None:
        if prefix.count("/") > MAX_FOLDER_DEPTH:
            raise InputError("too-deep", path=self._origin, limit=MAX_FOLDER_DEPTH)
        if prefix and (folder / "pyvenv.cfg").exists():
            return
        for path in sorted(folder.iterdir()):
            self._count_entries(1)
            if is_clutter(path.name) or path.is_symlink():
                continue
            if path.is_dir():
                self.add_folder(path, f"{prefix}{path.name}/")
            elif path.is_file():
                self.add_path(prefix + path.name, path)

    def _count_entries(self, count: int) -> None:
        self._entries += count
        if self._entries > MAX_ENTRIES:
            raise InputError("too-many-files", path=self._origin, limit=MAX_FILES)

    def _add_zip(self, prefix: str, data: bytes, depth: int) -> None:
        from graders.submission.archive import Archive

        if depth > MAX_ZIP_DEPTH:
            raise InputError("too-nested", path=self._origin, limit=MAX_ZIP_DEPTH)
        # Counted before the index is parsed, which takes far more memory than the file.
        self._count_entries(data.count(b"PK\x01\x02"))
        with Archive(io.BytesIO(data), self._origin) as archive:
            for name in wanted(archive.names):
                self.add(prefix + name, archive.read(name, self._room + 1), depth)


def wanted(names: list[str]) -> Iterator[str]:
    """The names that are neither clutter nor inside a virtual environment."""
    environments = tuple(n.removesuffix("pyvenv.cfg") for n in names if n.endswith("/pyvenv.cfg"))
    for name in names:
        if not name.startswith(environments) and not any(map(is_clutter, name.split("/"))):
            yield name


def is_regular(path: Path) -> bool:
    try:
        return stat.S_ISREG(path.lstat().st_mode)
    except OSError:
        return False


def unwrap(files: Files) -> Files:
    """Without the folders that hold everything, nor a file whose name a folder also has."""
    folders = {str(parent) for name in files for parent in PurePosixPath(name).parents}
    files = {name: data for name, data in files.items() if name not in folders}
    common = posixpath.commonpath([posixpath.dirname(name) for name in files] or [""])
    return {name[len(common) :].lstrip("/"): data for name, data in files.items()}
