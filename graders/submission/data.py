"""The data files that a program names in its text."""

import os
import posixpath
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from graders.submission.files import MAX_FILES, Files, clean_name, is_archive, is_clutter, is_source

_LITERAL = re.compile(r"""(?=(["'])([^"'\n]{1,200})\1)""")
_MAX_DEPTH = 4
_MAX_READ = 2 << 20


class Mentions:
    def __init__(self, sources: Iterable[bytes]) -> None:
        text = clean_name(b"\n".join(sources).decode(errors="replace"))
        self.literals = {found[2] for found in _LITERAL.finditer(text[:_MAX_READ])}
        # A path may be built from pieces: "data", "niveau" + n + ".txt", f"{name}.csv".
        self._pieces = {
            piece.casefold()
            for literal in self.literals
            for piece in re.split(r"[/\\]|\{[^{}]*\}|%[sd]", literal)
        } - {""}

    def include(self, name: str) -> bool:
        base = posixpath.basename(name).casefold()
        stem, suffix = posixpath.splitext(base)
        stems = (stem, stem.rstrip("0123456789"))
        return base in self._pieces or (
            suffix in self._pieces and any(s in self._pieces for s in stems)
        )

    def files_in(self, folder: Path, prefix: str = "") -> Iterator[str]:
        """Only the folders that are named are looked into."""
        names = []
        with suppress(OSError):
            names = sorted(os.listdir(folder))
        for name in names:
            if is_clutter(name) or is_source(name) or is_archive(name):
                continue
            if self.include(clean_name(name)) and not (folder / name).is_symlink():
                if not (folder / name).is_dir():
                    yield prefix + name
                elif prefix.count("/") < _MAX_DEPTH:
                    yield from self.files_in(folder / name, f"{prefix}{name}/")


def within_reach(files: Files, entry: str, sources: Iterable[bytes]) -> Files:
    """Copies of data files, at the places where the program looks for them.

    It is run from its own folder, and on a system that minds case. Its author's may do neither.
    """
    data = [name for name in files if not is_source(name) and name != entry]
    copies: Files = {}
    bases = {posixpath.basename(name).casefold() for name in data}
    literals = Mentions(sources).literals if data else ()
    named = sorted(text for text in literals if posixpath.basename(text).casefold() in bases)
    for literal in named[:MAX_FILES]:
        path = posixpath.normpath(literal)
        place = posixpath.join(posixpath.dirname(entry), path)
        fitting = [n for n in data if f"/{n}".casefold().endswith(f"/{path}".casefold())]
        is_inside = not path.startswith((".", "/"))
        if len(fitting) == 1 and is_inside and _is_free(place, (*files, *copies)):
            copies[place] = files[fitting[0]]
    return copies


def _is_free(place: str, names: Iterable[str]) -> bool:
    """Whether a file can be put there: none is at that path, under it or on the way to it."""
    taken = (f"{name}/" for name in names)
    return not any(name.startswith(f"{place}/") or place.startswith(name) for name in taken)
