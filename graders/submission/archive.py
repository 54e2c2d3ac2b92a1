"""Zip files: safe member names, and bounded reads."""

import shutil
import stat
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Self

from graders.errors import InputError

_UTF8_FLAG = 0x800
_ENCRYPTED_FLAG = 0x1
# zipfile inflates the other methods without a bound on the size of the result.
_BOUNDED_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError)


class Archive:
    def __init__(self, source: Path | IO[bytes], origin: str) -> None:
        self._origin = origin
        try:
            self._zip = zipfile.ZipFile(source)
        except (*_DAMAGE, NotImplementedError):
            raise InputError("bad-zip", path=origin) from None
        self._members = {name: m for m in self._zip.infolist() if (name := _safe_name(m))}
        self.names = sorted(self._members)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._zip.close()

    def read(self, name: str, at_most: int) -> bytes:
        with self._open(name) as file:
            return file.read(at_most)

    def extract(self, name: str, target: Path, at_most: int) -> Path:
        """zipfile never gives more than the size that a member declares."""
        if self._members[name].file_size > at_most:
            raise InputError("too-large", path=self._origin, limit=at_most >> 20)
        with target.open("wb") as copy, self._open(name) as file:
            shutil.copyfileobj(file, copy)
        return target

    @contextmanager
    def _open(self, name: str) -> Iterator[IO[bytes]]:
        member = self._members[name]
        if member.flag_bits & _ENCRYPTED_FLAG or member.compress_type not in _BOUNDED_METHODS:
            raise InputError("bad-zip", path=self._origin)
        try:
            with self._zip.open(member) as file:
                yield file
        except (*_DAMAGE, NotImplementedError):
            raise InputError("bad-zip", path=self._origin) from None


def _safe_name(member: zipfile.ZipInfo) -> str | None:
    """None for folders, links, and names that point outside the archive."""
    name = member.filename
    if not member.flag_bits & _UTF8_FLAG:
        # macOS writes UTF-8 names without the flag; Windows writes its DOS code page.
        raw = member.orig_filename.encode("cp437")
        name = raw.decode("cp850")
        with suppress(UnicodeDecodeError):
            name = raw.decode()
    parts = [part for part in name.replace("\\", "/").split("/") if part != "."]
    if not parts or stat.S_ISLNK(member.external_attr >> 16) or parts[0].endswith(":"):
        return None
    if any(part in ("", "..") or "\0" in part or len(part.encode()) > 255 for part in parts):
        return None
    return unicodedata.normalize("NFC", "/".join(parts))
