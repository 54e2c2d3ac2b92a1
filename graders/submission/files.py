"""What a file's name says: a source, an archive, a document or clutter."""

import os
import posixpath
import re
import stat
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath

Files = dict[str, bytes]

MAX_FILES = 500
MAX_ENTRIES = 50_000
MAX_MEGABYTES = 20
MAX_SOURCE_KILOBYTES = 1024
MAX_FOLDER_DEPTH = 16
MAX_ZIP_DEPTH = 3

SOURCE_SUFFIX = re.compile(r"\.(py|java|ipynb)(?:w|\.txt|\.\1)?$", re.IGNORECASE)
ARCHIVE_SUFFIX = re.compile(r"\.(zip|7z|rar|tar(\.(gz|bz2|xz))?|tgz|tbz2?|txz)$", re.IGNORECASE)
DOCUMENT_SUFFIX = re.compile(
    r"\.(pdf|docx?|od[tp]|pptx?|png|jpe?g|gif|heic|mp[34]|mov|mkv|avi|webm|wav|exe)$", re.IGNORECASE
)
_CLUTTER_NAMES = {"__macosx", "__pycache__", "site-packages", "node_modules", "thumbs.db"}
_CLUTTER_SUFFIXES = (".class", ".pyc", ".ctxt", ".jar", ".whl", "~")
_ENVIRONMENT_SIGN = re.compile(r"(.*/|)(?:pyvenv\.cfg$|conda-meta/|(?<=\bvenv/))")
_KIT_SIGN = re.compile(r"(.*/|)specs/[^/]+/frozen\.json")
_ENVIRONMENT_PART = re.compile(
    r"pyvenv\.cfg$|CACHEDIR\.TAG$|lib/(python|pypy|tcl|tk)[\d.]*t?/"
    r"|(bin|Scripts|[iI]nclude|Lib|lib64|share|etc|man|conda-meta|DLLs|Library|Tools)/"
)


def is_clutter(name: str) -> bool:
    lower = name.lower()
    return lower.startswith(".") or lower in _CLUTTER_NAMES or lower.endswith(_CLUTTER_SUFFIXES)


def is_archive(name: str) -> bool:
    return bool(ARCHIVE_SUFFIX.search(name))


def is_source(name: str) -> bool:
    return bool(SOURCE_SUFFIX.search(name))


def source_name(name: str) -> str:
    """`PARI.PY` and `pari.py.txt`, with the suffix that was meant."""
    return SOURCE_SUFFIX.sub(lambda suffix: "." + suffix[1].lower(), name)


def clean_name(name: str) -> str:
    with suppress(UnicodeError):  # Text that this locale cannot hold did not come from its disk.
        name = os.fsencode(name).decode(errors="replace")
    return unicodedata.normalize("NFC", name)


def wanted(names: list[str]) -> Iterator[str]:
    """Without clutter, nor the own files of a kit or a virtual environment, which a program may lie among."""
    environments = {found[1] for name in names if (found := _ENVIRONMENT_SIGN.match(name))}
    kits = {found[1] for name in names if (found := _KIT_SIGN.fullmatch(name))}
    course = tuple(kit + folder for kit in kits for folder in ("specs/", "student_template/"))
    for name in names:
        starts = [0, *(slash.end() for slash in re.finditer("/", name))] if environments else []
        if any(name[:at] in environments and _ENVIRONMENT_PART.match(name, at) for at in starts):
            continue
        if not name.startswith(course) and not any(map(is_clutter, name.split("/"))):
            yield name


def is_regular(path: Path) -> bool:
    try:
        return stat.S_ISREG(path.lstat().st_mode)
    except (OSError, UnicodeError):
        return False


def unwrap(files: Files) -> Files:
    """Without the folders that hold everything, nor a file whose name a folder also has."""
    folders = {str(parent) for name in files for parent in PurePosixPath(name).parents}
    files = {name: data for name, data in files.items() if name not in folders}
    common = posixpath.commonpath([posixpath.dirname(name) for name in files] or [""])
    return {name[len(common) :].lstrip("/"): data for name, data in files.items()}
