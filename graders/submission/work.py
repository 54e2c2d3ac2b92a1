"""Reads a file, folder or archive into memory, within limits, never following a link."""

import io
import os
import posixpath
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path

from msgspec import Struct

from graders import languages
from graders.errors import InputError
from graders.results import Phrase, say
from graders.submission import files as kinds
from graders.submission import notebook
from graders.submission.data import Mentions
from graders.submission.files import MAX_FILES, MAX_FOLDER_DEPTH, MAX_MEGABYTES, Files

MAX_ARCHIVE_MEGABYTES = 200
_MAX_UNNAMED_BYTES = 2 << 20
_LISTED = 4
Reader = Callable[[int], bytes]


class Work(Struct, frozen=True):
    """What one student handed in. Notebooks have become scripts, under their own names."""

    origin: str
    files: Files
    entry: str | None = None
    """Set when one file was asked for by name."""
    unread: tuple[Phrase, ...] = ()
    """Why archives and notebooks were left out. Each is the phrase of an InputError."""
    names: tuple[str, ...] = ()
    """The first few of all its files, read or not."""

    @property
    def has_program(self) -> bool:
        return bool(self.entry) or any(map(kinds.is_source, self.files))

    def no_program(self) -> InputError:
        if self.unread:
            return InputError.saying(self.unread[0])
        if not self.names:
            return InputError("no-program", path=self.origin)
        listed = ", ".join(self.names[:_LISTED]) + (", …" if self.names[_LISTED:] else "")
        return InputError.saying(say("error.no-program-but", names=listed), "no-program")


def read_work(path: Path, wanted: Iterable[str] = ()) -> Work:
    """A lone file comes with those beside it that are named after a `wanted` class."""
    try:
        if path.is_dir():
            paths = dict(_walk(path, "", _Budget(str(path))))
            return gather(str(path), list(paths), lambda name, size: _head(paths[name], size))
        if not path.is_file():
            path.stat()
            raise InputError("no-program", path=str(path))
        if kinds.is_archive(path.name):
            name = kinds.clean_name(path.name).lstrip(".")
            return gather(str(path), [name], lambda _, size: _head(path, size))
        return _program_at(path, wanted)
    except FileNotFoundError:
        raise InputError("not-found", path=str(path)) from None
    except OSError as error:
        culprit = os.fsdecode(error.filename or path)
        raise InputError("unreadable", path=culprit, why=error.strerror or "") from None


def gather(origin: str, names: Iterable[str], read: Callable[[str, int], bytes]) -> Work:
    """Sources come first, then the data that they name, then other small files while there is room.

    `read` takes a name, and the most bytes to read.
    """
    budget, files = _Budget(origin), Files()
    with ExitStack() as held:
        listing = _Listing(budget, held)
        listing.add("", list(names), read, 0)
        readers, unread = listing.readers, listing.unread
        for name in filter(kinds.is_source, readers):
            meant = kinds.source_name(name)
            meant = name if meant in readers or meant in files else meant
            try:
                files |= _as_code(meant, budget.take(name, readers[name]))
            except InputError as error:
                if error.code not in ("bad-zip", "bad-notebook"):
                    raise
                unread.append(error.phrase)
        mentions = Mentions(files.values())
        others = [name for name in readers if not kinds.is_source(name)]
        for name in sorted(others, key=lambda name: not mentions.include(name)):
            if mentions.include(name) and not kinds.DOCUMENT_SUFFIX.search(name):
                files[name] = budget.take(name, readers[name])
            elif mentions.include(name) or not kinds.DOCUMENT_SUFFIX.search(name):
                with suppress(InputError):
                    most = None if mentions.include(name) else _MAX_UNNAMED_BYTES
                    files[name] = budget.take(name, readers[name], most)
    listed = tuple(map(posixpath.basename, list(readers)[: _LISTED + 1]))
    return Work(origin, kinds.unwrap(files), None, tuple(unread), listed)


class _Budget:
    """Refuses a submission as soon as it passes a limit."""

    def __init__(self, origin: str) -> None:
        self.origin = origin
        self._room, self._files, self._entries = MAX_MEGABYTES << 20, 0, 0

    def take(self, name: str, read: Reader, at_most: int | None = None) -> bytes:
        if self._files >= MAX_FILES:
            raise InputError("too-many-files", path=self.origin, limit=MAX_FILES)
        if name.count("/") > MAX_FOLDER_DEPTH:
            raise InputError("too-deep", path=self.origin, limit=MAX_FOLDER_DEPTH)
        self._files += 1
        room = min(self._room, at_most or self._room)
        if len(data := read(room + 1)) > room:
            raise InputError("too-large", path=self.origin, limit=MAX_MEGABYTES)
        self._room -= len(data)
        return data

    def count_entries(self, count: int) -> None:
        self._entries += count
        if self._entries > kinds.MAX_ENTRIES:
            raise InputError("too-many-files", path=self.origin, limit=MAX_FILES)


class _Listing:
    """Every file, those inside archives included, with the way to read it."""

    def __init__(self, budget: _Budget, held: ExitStack) -> None:
        self.readers: dict[str, Reader] = {}
        self.unread: list[Phrase] = []
        self._budget, self._held = budget, held
        self._room = MAX_ARCHIVE_MEGABYTES << 20

    def add(
        self, prefix: str, names: list[str], read: Callable[[str, int], bytes], depth: int
    ) -> None:
        for name in kinds.wanted(names):
            if not kinds.is_archive(name):
                self.readers[kinds.clean_name(prefix + name)] = partial(read, name)
                continue
            try:
                self._add_archive(kinds.clean_name(prefix + name), partial(read, name), depth + 1)
            except InputError as error:
                self.unread.append(error.phrase)

    def _add_archive(self, name: str, read: Reader, depth: int) -> None:
        from graders.submission.archive import Archive

        if depth > kinds.MAX_ZIP_DEPTH:
            raise InputError("too-nested", path=self._budget.origin, limit=kinds.MAX_ZIP_DEPTH)
        self._budget.count_entries(100)
        data = read(max(self._room, 0) + 1)
        self._room -= len(data)
        if self._room < 0:
            raise InputError("too-large", path=name, limit=MAX_ARCHIVE_MEGABYTES)
        # Counted before the index is parsed, which takes far more memory than the file.
        self._budget.count_entries(data.count(b"PK\x01\x02"))
        archive = self._held.enter_context(Archive(io.BytesIO(data), name, MAX_ARCHIVE_MEGABYTES))
        self.add(kinds.ARCHIVE_SUFFIX.sub("/", name), archive.names, archive.read, depth)


def _walk(folder: Path, prefix: str, budget: _Budget) -> Iterator[tuple[str, Path]]:
    if prefix.count("/") > MAX_FOLDER_DEPTH:
        raise InputError("too-deep", path=budget.origin, limit=MAX_FOLDER_DEPTH)
    for path in sorted(folder.iterdir()):
        budget.count_entries(1)
        if kinds.is_clutter(path.name) or path.is_symlink():
            continue
        if path.is_dir():
            yield from _walk(path, f"{prefix}{path.name}/", budget)
        elif path.is_file():
            yield prefix + path.name, path


def _head(path: Path, size: int) -> bytes:
    with path.open("rb") as file:
        return file.read(size)


def _as_code(name: str, data: bytes) -> Files:
    files = notebook.unpacked(name, data) if name.endswith(".ipynb") else {name: data}
    if len(files[name]) > kinds.MAX_SOURCE_KILOBYTES << 10:
        raise InputError("source-too-large", path=name, limit=kinds.MAX_SOURCE_KILOBYTES)
    is_exported = b"get_ipython()" in data or b"colab.research" in data[:500]
    return {name: notebook.exported(data)} if is_exported and name.endswith(".py") else files


def _program_at(path: Path, wanted: Iterable[str]) -> Work:
    """One file, with the modules that it imports and the data that it names."""
    entry = kinds.clean_name(kinds.source_name(path.name))
    folder, budget = path.resolve().parent, _Budget(str(path))
    files = _as_code(entry, budget.take(entry, partial(_head, path)))

    def neighbour(name: str) -> bytes | None:
        file = folder / name
        if name not in files and kinds.is_regular(file) and file.resolve() == file:
            data = budget.take(name, partial(_head, file))
            files.update(_as_code(name, data) if kinds.is_source(name) else {name: data})
        return files.get(name)

    language = languages.of(entry)
    for start in (entry, *filter(neighbour, (name + language.suffix for name in wanted))):
        language.gather(start, neighbour, partial(os.listdir, folder))
    for name in Mentions(files.values()).files_in(folder):
        with suppress(InputError) if kinds.DOCUMENT_SUFFIX.search(name) else ExitStack():
            neighbour(name)
    return Work(str(path), files, entry)
