"""Pyodide, at one version: from a folder that the teacher gives, the cache, or its releases."""

import hashlib
import os
import posixpath
import tarfile
import urllib.request
from collections.abc import Callable
from contextlib import suppress
from http.client import HTTPException
from pathlib import Path
from typing import IO

from graders.cache import cache_folder, write_atomically
from graders.errors import InputError
from graders.results import Phrase, say
from graders.submission.files import Files

VERSION = "314.0.8"
PYTHON, PLATFORM = "3.14", "pyemscripten_2026_0_wasm32"
RELEASE = (
    f"https://github.com/pyodide/pyodide/releases/download/{VERSION}/pyodide-core-{VERSION}.tar.bz2"
)
HASHES = {
    "pyodide.mjs": "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70",
    "pyodide.asm.mjs": "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
    "pyodide.asm.wasm": "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
    "python_stdlib.zip": "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
}
# Parts of the standard library that a browser cannot offer.
ABSENT_MODULES = frozenset(
    {"tkinter", "turtle", "curses", "readline", "threading", "multiprocessing", "concurrent"}
    | {"asyncio", "socket", "termios", "tty", "msvcrt", "winsound", "resource", "dbm", "shelve"}
)
_MAX_FILE_BYTES = 32 << 20
_TIMEOUT_SECONDS = 30


def store() -> Path:
    return cache_folder() / f"pyodide-{VERSION}"


def sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def files(given: Path | None, announce: Callable[[Phrase], None]) -> Files:
    if given:
        found = _copy_in(given)
        if wrong := _first_wrong(found):
            code = "pyodide-differs" if wrong in found else "pyodide-missing"
            raise InputError(code, path=str(given), file=wrong, version=VERSION, address=RELEASE)
    elif not _first_wrong(found := _in_folder(store())):
        return found
    else:
        address = os.environ.get("CROUPIER_PYODIDE_URL") or RELEASE
        announce(say("export.downloading", address=address))
        found = _downloaded(address)
        if wrong := _first_wrong(found):
            raise InputError(
                "pyodide-differs", path=address, file=wrong, version=VERSION, address=RELEASE
            )
    for name, data in found.items():
        write_atomically(store() / name, data)
    return found


def _first_wrong(found: Files) -> str | None:
    return next((n for n, pinned in HASHES.items() if sha256(found.get(n, b"")) != pinned), None)


def _copy_in(path: Path) -> Files:
    """A folder, the one that it was unpacked or installed into, or the archive itself."""
    if path.is_file():
        with suppress(tarfile.TarError, EOFError), path.open("rb") as archive:
            return _in_archive(archive)
        return {}
    folders = (path / inside for inside in ("", "pyodide", "package", "node_modules/pyodide"))
    return next(filter(None, map(_in_folder, folders)), {})


def _in_folder(folder: Path) -> Files:
    return {name: (folder / name).read_bytes() for name in HASHES if (folder / name).is_file()}


def _in_archive(stream: IO[bytes]) -> Files:
    found = {}
    with tarfile.open(fileobj=stream, mode="r|*") as archive:
        for member in archive:
            name = posixpath.basename(member.name)
            if name in HASHES and member.isfile() and (content := archive.extractfile(member)):
                found[name] = content.read(_MAX_FILE_BYTES)
    return found


def _downloaded(address: str) -> Files:
    try:
        with urllib.request.urlopen(address, timeout=_TIMEOUT_SECONDS) as response:
            return _in_archive(response)
    except (OSError, ValueError, EOFError, HTTPException, tarfile.TarError) as error:
        why = str(getattr(error, "reason", error))
        raise InputError("no-pyodide", why=why, version=VERSION, address=RELEASE) from None
