"""A class's folder or zip, as a list of names whose contents are read on demand."""

import os
import posixpath
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple

from graders.errors import InputError
from graders.submission.archive import Archive
from graders.submission.files import clean_name, is_clutter, is_regular, wanted

MAX_NAMES = 500_000
MAX_INNER_MEGABYTES = 2000
_MAX_DEPTH = 24
OUTPUT_MARKER = ".croupier-batch"


class Source(NamedTuple):
    names: list[str]
    read: Callable[[str, int], bytes]
    """Takes a name, and the most bytes to read."""


@contextmanager
def opened(path: Path, is_class: Callable[[list[str]], bool]) -> Iterator[Source]:
    """A lone zip inside is opened too, if `is_class` says that it holds a class."""
    if not path.exists():
        raise InputError("not-found", path=str(path))
    with ExitStack() as stack:
        if path.is_dir():
            files = dict(_walk(path, ""))
            source = Source(sorted(files), lambda name, limit: _read(files[name], limit))
            extract: Callable[[str], Path] = files.__getitem__
        else:
            archive = stack.enter_context(Archive(path, str(path)))
            source = Source(list(wanted(archive.names)), archive.read)

            def extract(name: str) -> Path:
                folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="croupier-"))
                return archive.extract(name, Path(folder, "class.zip"), MAX_INNER_MEGABYTES << 20)

        zips = [name for name in source.names if name.lower().endswith(".zip")]
        others = [
            name for name in source.names if not name.lower().endswith((".zip", ".csv", ".xlsx"))
        ]
        if len(zips) == 1 and not others:
            inner = stack.enter_context(Archive(extract(zips[0]), zips[0]))
            if is_class(names := list(wanted(inner.names))):
                source = Source(names, inner.read)
        if len(source.names) > MAX_NAMES:
            raise InputError("too-many-files", path=str(path), limit=MAX_NAMES)
        yield source


def _walk(folder: Path, prefix: str) -> Iterator[tuple[str, Path]]:
    """A student's folder with nothing usable in it still yields a name, so that it gets a row."""
    found = False
    try:
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    except OSError:
        entries = []
    if prefix and any(entry.name in ("pyvenv.cfg", OUTPUT_MARKER) for entry in entries):
        return
    for entry in entries:
        name = prefix + clean_name(entry.name)
        if is_clutter(entry.name) or entry.is_symlink():
            continue
        if entry.is_dir() and prefix.count("/") < _MAX_DEPTH:
            for item in _walk(Path(entry.path), name + "/"):
                found = True
                yield item
        elif is_regular(Path(entry.path)):
            found = True
            yield name, Path(entry.path)
    if prefix and not found:
        yield posixpath.join(prefix, "empty"), Path(os.devnull)


def _read(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(limit)
    except OSError as error:
        raise InputError("unreadable", path=str(path), why=error.strerror or "") from None
