"""The results folder on disk. It never loses a file that a person made or changed.

Its hidden part holds only what can be made again: results, and copies of what was read.
"""

import hashlib
import os
import shutil
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path, PurePosixPath
from typing import TypeVar

import filelock
import msgspec

from graders.batch.folder import earlier, memory
from graders.batch.intake.source import HIDDEN_FOLDER, MEMORY_FILE
from graders.batch.settle.overrides import FILE_NAME as OVERRIDES
from graders.cache import write_atomically
from graders.errors import InputError, is_out_of_room

T = TypeVar("T")
SET_ASIDE = "set-aside"
Content = bytes | Iterable[bytes]


@contextmanager
def opened(out: Path) -> Iterator["Store"]:
    """One batch at a time. A run that stops before it has anything to remember leaves no trace."""
    hidden = out / HIDDEN_FOLDER
    is_ours = hidden.is_dir() or holds_results(out)
    if out.exists() and not (is_ours or _is_as_good_as_empty(out)):
        raise InputError("occupied", path=str(out))
    made = [path for path in (hidden, out) if not path.exists()]
    with locked(out):
        try:
            yield Store(out)
        finally:
            if made and not (out / MEMORY_FILE).exists():
                shutil.rmtree(hidden, ignore_errors=True)
                with suppress(OSError):
                    made[-1].rmdir()


def holds_results(out: Path) -> bool:
    return (out / MEMORY_FILE).is_file() or bool(earlier.students(out))


@contextmanager
def locked(out: Path, briefly: bool = False) -> Iterator[None]:
    """Others wait for one who holds it `briefly`, and are refused while a batch does."""
    hidden = out / HIDDEN_FOLDER
    try:
        (hidden / "turn").mkdir(parents=True, exist_ok=True)
        with (
            filelock.FileLock(hidden / "turn" / "lock") as turn,
            filelock.FileLock(hidden / "lock", timeout=0),
        ):
            if not briefly:
                turn.release()
            yield
    except filelock.Timeout:
        raise InputError("busy", path=str(out)) from None
    except OSError as error:
        if not is_out_of_room(error):
            raise
        raise InputError("disk-full", path=str(out), why=error.strerror or "") from None


class Store:
    def __init__(self, out: Path) -> None:
        self.out, self._hidden = out, out / HIDDEN_FOLDER
        self.is_migrated = not (out / MEMORY_FILE).exists()
        self.memory = earlier.memory(out) if self.is_migrated else memory.read(out / MEMORY_FILE)
        self.roster_copy = self._hidden / "roster"

    def save(self) -> None:
        self._update(self.out / MEMORY_FILE, self.memory.encoded())

    def keep_roster(self, data: bytes) -> None:
        self._update(self.roster_copy, data)

    def get(self, kind: str, key: str, shape: type[T]) -> T | None:
        with suppress(OSError, msgspec.DecodeError):
            return msgspec.json.decode(self._path(kind, key).read_bytes(), type=shape)
        return None

    def has(self, kind: str, key: str) -> bool:
        return self._path(kind, key).exists()

    def put(self, kind: str, key: str, value: object) -> None:
        self._update(self._path(kind, key), msgspec.json.encode(value))

    def keep_only(self, kind: str, keys: Collection[str]) -> None:
        for path in self._hidden.glob(f"{kind}/*"):
            if path.stem not in keys:
                path.unlink()

    def publish(self, made: Mapping[str, Callable[[], Content]], keeps_outdated: bool) -> list[str]:
        """Makes these the folder's outputs. Returns the names of the files that were set aside.

        All are made before any is replaced, so a full disk leaves the old ones whole.
        """
        staging = self._hidden / "staged"
        try:
            for name, make in made.items():
                write_atomically(staging / name, make())
            aside = [kept for name in made for kept in self._replace(name, staging / name)]
            # Left in place, an outdated page could be sent to someone whose work it no longer is.
            for name in [name for name in self.memory.written if name not in made]:
                aside += self._withdraw(name, keeps_outdated)
        finally:
            shutil.rmtree(staging, ignore_errors=True)
            self.save()
        return aside

    def _replace(self, name: str, staged: Path) -> list[str]:
        """Returns where the present file is kept, if a person has changed it."""
        target, fresh = self.out / name, _digest(staged)
        present = _digest(target) if target.exists() else None
        is_edited = present not in (None, fresh, self.memory.written.get(name))
        aside = [self._set_aside(name)] if is_edited else []
        if present != fresh:
            target.parent.mkdir(exist_ok=True)
            staged.replace(target)
        self.memory.written[name] = fresh
        return aside

    def _withdraw(self, name: str, is_kept: bool) -> list[str]:
        """Returns where the file is kept, as it always is if a person has changed it."""
        target, aside = self.out / name, []
        if self._is_inside(name) and target.exists():
            if is_kept or _digest(target) != self.memory.written[name]:
                aside.append(self._set_aside(name))
            else:
                target.unlink()
        del self.memory.written[name]
        return aside

    def _set_aside(self, name: str) -> str:
        path = PurePosixPath(SET_ASIDE, name)
        names = (path.with_stem(f"{path.stem}-{n}") if n > 1 else path for n in count(1))
        free = next(name for name in names if not os.path.lexists(self.out / name))
        (self.out / free).parent.mkdir(parents=True, exist_ok=True)
        (self.out / name).rename(self.out / free)
        return str(free)

    def _is_inside(self, name: str) -> bool:
        return self.out.resolve() in (self.out / name).resolve().parents

    def _path(self, kind: str, key: str) -> Path:
        return self._hidden / kind / f"{key}.json"

    def _update(self, path: Path, data: bytes) -> None:
        if not (path.exists() and path.read_bytes() == data):
            write_atomically(path, data)


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:16]


def _is_as_good_as_empty(folder: Path) -> bool:
    harmless = {OVERRIDES, HIDDEN_FOLDER, ".DS_Store", "Thumbs.db"}
    return folder.is_dir() and all(path.name in harmless for path in folder.iterdir())
