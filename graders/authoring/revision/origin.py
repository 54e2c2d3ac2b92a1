"""What `grade new` was given and what it made, so that the next run can tell the teacher's edits."""

import hashlib
import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

import msgspec
from msgspec import Struct, field

from graders.errors import InputError
from graders.submission.files import Files

FILE_NAME = ".origin.json"
_OF_FILES = ("statement", "examples", "starter", "tests")
_OF_WORDS = ("wording", "forbid", "lang")
_MAX_KEPT_BYTES = 200_000


class Origin(Struct, frozen=True, kw_only=True):
    format: Literal[1]
    paths: dict[str, str | list[str]] = field(default_factory=dict)
    """The options that name files, each from the course's folder."""
    words: dict[str, str | list[str]] = field(default_factory=dict)
    """The other options."""
    texts: dict[str, str] = field(default_factory=dict)
    """The files as they were made, by their path in the course."""
    digests: dict[str, str] = field(default_factory=dict)
    """Of those that are long, or not text."""

    def made(self, path: str, data: bytes | None) -> bool:
        """Whether this is just what was made there. None stands for no file."""
        if data is None:
            return path not in self.texts and path not in self.digests
        if path in self.texts:
            return data.replace(b"\r\n", b"\n") == self.texts[path].encode().replace(b"\r\n", b"\n")
        return _digest(data) == self.digests.get(path)


def of(course: Path, name: str) -> Origin | None:
    """None for an exercise that was written by hand, or made before this was kept."""
    try:
        return msgspec.json.decode((course / "specs" / name / FILE_NAME).read_bytes(), type=Origin)
    except (OSError, ValueError, msgspec.DecodeError):
        return None


def written(course: Path, options: Mapping[str, object], files: Files) -> bytes:
    texts: dict[str, str] = {}
    for path, data in files.items():
        with suppress(UnicodeError):
            texts |= {path: data.decode()} if len(data) <= _MAX_KEPT_BYTES else {}
    origin = {
        "format": 1,
        "paths": {k: _from(course, options[k]) for k in _OF_FILES if options.get(k)},
        "words": {k: options[k] for k in _OF_WORDS if options.get(k)},
        "texts": texts,
        "digests": {path: _digest(data) for path, data in files.items() if path not in texts},
    }
    return msgspec.json.format(msgspec.json.encode(origin), indent=1) + b"\n"


def with_earlier(options: Mapping[str, object], course: Path, name: str) -> dict[str, Any]:
    """An option that is left out is as it was the last time."""
    found, origin = dict(options), of(course, name) or Origin(format=1)
    found |= {k: words for k, words in origin.words.items() if k in _OF_WORDS and not found.get(k)}
    for key, value in origin.paths.items():
        if key in _OF_FILES and not found.get(key):
            names = [value] if isinstance(value, str) else value
            paths = [Path(_relative(Path(), course / one)) for one in names]
            if gone := [path for path in paths if not path.exists()]:
                raise InputError("option-gone", option=f"--{key}", path=str(gone[0]))
            found[key] = paths[0] if isinstance(value, str) else paths
    return found


def _from(folder: Path, value: object) -> str | list[str]:
    if isinstance(value, list | tuple):
        return [_relative(folder, path) for path in value]
    return _relative(folder, Path(str(value)))


def _relative(folder: Path, path: Path) -> str:
    try:
        found = Path(os.path.relpath(path.resolve(), folder.resolve()))
    except ValueError:  # It is on another drive.
        found = path.resolve()
    return os.fsencode(found.as_posix()).decode(errors="replace")


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
