"""A class's folder or archive, as a list of names whose contents are read on demand."""

import os
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from graders.errors import InputError
from graders.submission.archive import Archive
from graders.submission.files import (
    clean_name,
    is_archive,
    is_clutter,
    is_regular,
    is_source,
    wanted,
)

MAX_NAMES = 500_000
MAX_INNER_MEGABYTES = 2000
HIDDEN_FOLDER = ".croupier-batch"
MEMORY_FILE = "batch.json"
_MAX_DEPTH = 24
_MAX_INNER_ARCHIVES = 10


class Source(NamedTuple):
    title: str
    names: list[str]
    read: Callable[[str, int], bytes]
    """Takes a name, and the most bytes to read."""
    skipped: tuple[str, ...] = ()
    """All else that is there: folders (with a final slash), links and clutter, sorted."""
    folder: Path | None = None


@contextmanager
def opened(path: Path, is_class: Callable[[Source, bool], bool]) -> Iterator[Source]:
    """Archives inside are opened too, if `is_class(archive, is_alone)` says so."""
    if not path.exists():
        raise InputError("not-found", path=str(path))
    with ExitStack() as stack:
        title = clean_name(path.resolve().name)
        extract: Callable[[str], Path]
        if path.is_dir() or is_source(title):
            listed = dict(_walk(path, "")) if path.is_dir() else {title: path}
            files = {name: file for name, file in listed.items() if file}
            source = _source(
                title, list(files), list(listed), lambda n, most: _read(files[n], most)
            )
            source = source._replace(folder=path if path.is_dir() else None)
            extract = files.__getitem__
        else:
            archive = stack.enter_context(Archive(path, str(path)))
            source = _source(title, archive.names, archive.skipped, archive.read)

            def extract(name: str) -> Path:
                folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="croupier-"))
                return archive.extract(
                    name, Path(folder, Path(name).name), MAX_INNER_MEGABYTES << 20
                )

        inside = [name for name in source.names if not name.lower().endswith((".csv", ".xlsx"))]
        if len(inside) <= _MAX_INNER_ARCHIVES and all(map(is_archive, inside)):
            for name in inside:
                with suppress(InputError):  # A student's own: their row will say what is wrong.
                    inner = stack.enter_context(Archive(extract(name), name))
                    found = _source(name, inner.names, inner.skipped, inner.read)
                    if is_class(found, len(inside) == 1):
                        source = _grafted(source, name, found)
        if len(source.names) > MAX_NAMES:
            raise InputError("too-many-files", path=str(path), limit=MAX_NAMES)
        yield source


def _source(
    title: str, files: list[str], others: list[str], read: Callable[[str, int], bytes]
) -> Source:
    names = set(wanted(files))
    return Source(title, sorted(names), read, tuple(sorted({*files, *others} - names)))


def _grafted(outer: Source, archive: str, inner: Source) -> Source:
    """With the archive in place of its name, as if it were a folder."""
    prefix = archive + "/"

    def read(name: str, at_most: int) -> bytes:
        if name.startswith(prefix):
            return inner.read(name.removeprefix(prefix), at_most)
        return outer.read(name, at_most)

    names = [name for name in outer.names if name != archive] + [prefix + n for n in inner.names]
    skipped = tuple(sorted((*outer.skipped, *(prefix + name for name in inner.skipped))))
    return outer._replace(names=sorted(names), read=read, skipped=skipped)


def _walk(folder: Path, prefix: str) -> Iterator[tuple[str, Path | None]]:
    """Every name, with its path if it is a file to read."""
    try:
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    except OSError as error:
        if not prefix:
            raise InputError("unreadable", path=str(folder), why=error.strerror or "") from None
        entries = []
    for entry in entries:
        name, path = prefix + clean_name(entry.name), Path(entry.path)
        if is_clutter(entry.name) or entry.is_symlink() or _holds_results(path):
            yield name, None
        elif entry.is_dir() and prefix.count("/") < _MAX_DEPTH:
            yield name + "/", None
            yield from _walk(path, name + "/")
        else:
            yield name, path if is_regular(path) else None


def _holds_results(path: Path) -> bool:
    return all(os.path.exists(path / name) for name in ("results.json", "overrides.yaml")) or (
        os.path.exists(path / HIDDEN_FOLDER / "lock")
    )


def _read(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(limit)
    except OSError as error:
        raise InputError("unreadable", path=str(path), why=error.strerror or "") from None
