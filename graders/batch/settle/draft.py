"""Writes decisions into overrides.yaml: at once, whole or not at all, and each can be undone."""

import copy
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from msgspec import Struct

from graders.batch.settle import overrides
from graders.batch.settle.typed_yaml import as_yaml
from graders.batch.task import Task
from graders.cache import write_atomically
from graders.course import splices
from graders.course.document import MAX_BYTES
from graders.errors import InputError
from graders.text import decode

Key = tuple[str, ...]


class Change(Struct, frozen=True):
    key: Key
    new: Any
    """None removes the key."""
    old: Any = None


class Draft:
    """The file as it is now. Its folder must stay locked until the draft is saved."""

    def __init__(self, out: Path, task: Task) -> None:
        self._path, self._task = out / overrides.FILE_NAME, task
        if not self._path.exists():
            write_atomically(self._path, overrides.template(task))
        self._bytes = self._path.read_bytes()
        self._text = decode(self._bytes) or ""
        overrides.read(out, task, self._text)
        self._data = splices.data_of(self._text, as_yaml)
        self.changes: list[Change] = []

    def get(self, key: Key) -> Any:
        found: Any = self._data
        for name in key:
            found = found.get(name) if isinstance(found, dict) else None
        return found or None

    def set(self, key: Key, value: Any) -> None:
        if (old := self.get(key)) != (value := value or None):
            self.changes.append(Change(key, value, copy.deepcopy(old)))
            self._data = _with(self._data, key, value)
            self._data.setdefault("students", "")

    def undo(self, changes: Sequence[Change]) -> None:
        for change in reversed(changes):
            if self.get(change.key) != change.new:
                raise InputError("changed-since")
            self.set(change.key, change.old)

    def save(self) -> overrides.Overrides:
        text = splices.edited(self._text, as_yaml, self._data, last="students")
        if text is None:
            raise InputError("cannot-amend", path=str(self._path))
        # Notepad only takes a file for UTF-8 if it keeps its mark.
        data = text.encode("utf-8-sig" if self._bytes.startswith(b"\xef\xbb\xbf") else "utf-8")
        if len(data) > MAX_BYTES:
            raise InputError("overrides-full", limit=MAX_BYTES // 1000)
        decisions = overrides.read(self._path.parent, self._task, text)
        if self._path.read_bytes() != self._bytes:
            raise InputError("changed-since")
        write_atomically(self._path.resolve(), data)
        return decisions

    def restore(self) -> None:
        write_atomically(self._path.resolve(), self._bytes)


def _with(data: Any, key: Key, value: Any) -> Any:
    """A copy, since two entries may be one object. A mapping that is left empty goes too."""
    if not key:
        return value
    result = dict(data) if isinstance(data, dict) else {}
    result[key[0]] = _with(result.get(key[0]), key[1:], value)
    if not result[key[0]]:
        del result[key[0]]
    return result
