"""Zip and tar files: safe member names, and bounded reads."""

import errno
import lzma
import shutil
import stat
import tarfile
import tempfile
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO, Self

from graders.errors import InputError
from graders.submission.files import clean_name
from graders.submission.files import is_archive as is_archive

MAX_TAR_MEGABYTES = 2000
MAX_TAR_MEMBERS = 500_000
_UTF8_FLAG = 0x800
_ENCRYPTED_FLAG = 0x1
# zipfile inflates the other methods without a bound on the size of the result.
_BOUNDED_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_DAMAGE = (
    zipfile.BadZipFile,
    tarfile.TarError,
    zlib.error,
    lzma.LZMAError,
    EOFError,
    OSError,
    ValueError,
    NotImplementedError,
)
_UNSUPPORTED = {b"7z\xbc\xaf": "7z", b"Rar!": "rar"}


class Archive:
    """Its kind is told by its content. A tar is unpacked whole, up to `megabytes`."""

    def __init__(
        self, source: Path | IO[bytes], origin: str, megabytes: int = MAX_TAR_MEGABYTES
    ) -> None:
        self._origin = origin
        self._members: dict[str, zipfile.ZipInfo | tarfile.TarInfo] = {}
        self.skipped: list[str] = []
        """The folders, the links, and the names that point outside."""
        with ExitStack() as self._held, self._reading():
            file = (
                self._held.enter_context(source.open("rb")) if isinstance(source, Path) else source
            )
            head = file.read(4)
            suffix = origin.rpartition(".")[2].lower()
            file.seek(0)
            if not head.startswith(b"PK") and tarfile.is_tarfile(file):
                self._open_tar(file, megabytes)
            elif head in _UNSUPPORTED or (suffix in ("7z", "rar") and not head.startswith(b"PK")):
                kind = _UNSUPPORTED.get(head, suffix)
                raise InputError("unsupported-archive", path=origin, kind=kind)
            else:
                self._zip = self._held.enter_context(zipfile.ZipFile(file))
                for member in self._zip.infolist():
                    is_link = stat.S_ISLNK(member.external_attr >> 16)
                    self._list(_zip_name(member), member, not is_link)
            self._held = self._held.pop_all()
        self.names = sorted(self._members)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._held.close()

    def read(self, name: str, at_most: int) -> bytes:
        with self._reading(), self._open(name) as file:
            return file.read(at_most)

    def extract(self, name: str, target: Path, at_most: int) -> Path:
        """Neither library gives more than the size that a member declares."""
        member = self._members[name]
        if (member.size if isinstance(member, tarfile.TarInfo) else member.file_size) > at_most:
            raise InputError("too-large", path=self._origin, limit=at_most >> 20)
        with target.open("wb") as copy, self._reading(), self._open(name) as file:
            shutil.copyfileobj(file, copy)
        return target

    def _open_tar(self, file: IO[bytes], megabytes: int) -> None:
        # Each step backwards in a compressed stream would inflate it again from its start.
        plain = self._held.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
        with tarfile.open(fileobj=file) as packed:
            packed.fileobj.seek(0)
            while block := packed.fileobj.read(1 << 20):
                plain.write(block)
                if plain.tell() > megabytes << 20:
                    raise InputError("too-large", path=self._origin, limit=megabytes)
        plain.seek(0)
        self._tar = self._held.enter_context(tarfile.TarFile(fileobj=plain, encoding="utf-8"))
        for count, member in enumerate(self._tar):
            if count > MAX_TAR_MEMBERS:
                raise InputError("too-many-files", path=self._origin, limit=MAX_TAR_MEMBERS)
            self._list(clean_name(member.name) + "/" * member.isdir(), member, member.isfile())

    def _list(self, raw: str, member: zipfile.ZipInfo | tarfile.TarInfo, is_file: bool) -> None:
        if is_file and (name := _safe(raw)):
            self._members[name] = member
        else:
            self.skipped.append(unicodedata.normalize("NFC", raw))

    def _open(self, name: str) -> IO[bytes]:
        member = self._members[name]
        if isinstance(member, tarfile.TarInfo):
            file = self._tar.extractfile(member)
            assert file
            return file
        if member.flag_bits & _ENCRYPTED_FLAG or member.compress_type not in _BOUNDED_METHODS:
            raise InputError("bad-zip", path=self._origin)
        return self._zip.open(member)

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except _DAMAGE as error:
            if isinstance(error, OSError) and error.errno == errno.ENOSPC:
                raise
            raise InputError("bad-zip", path=self._origin) from None


def _zip_name(member: zipfile.ZipInfo) -> str:
    name = member.filename
    if not member.flag_bits & _UTF8_FLAG:
        # macOS writes UTF-8 names without the flag; Windows writes its DOS code page.
        raw = member.orig_filename.encode("cp437")
        name = raw.decode("cp850")
        with suppress(UnicodeDecodeError):
            name = raw.decode()
    return name


def _safe(name: str) -> str | None:
    """None for folders, and names that point outside the archive."""
    parts = [part for part in name.replace("\\", "/").split("/") if part != "."]
    if not parts or parts[0].endswith(":"):
        return None
    if any(part in ("", "..") or "\0" in part or len(part.encode()) > 255 for part in parts):
        return None
    return unicodedata.normalize("NFC", "/".join(parts))
