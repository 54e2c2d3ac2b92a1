"""Java."""

import posixpath
from collections.abc import Callable, Collection
from pathlib import Path

from graders.languages.java import outline, syntax
from graders.languages.language import Files, Language, Outline


class Java(Language):
    name, title, suffix = "java", "Java", ".java"

    def command(self, entry: str) -> list[str]:
        return ["java", entry]

    def build(self, folder: Path, entry: str) -> list[str]:
        from graders.languages.java import jdk

        return jdk.build_directly(folder, entry)

    def text(self, source: bytes) -> str:
        return syntax.source_text(source)

    def outline(self, source: bytes) -> Outline:
        return outline.read(source)

    def reach(self, entry: str, files: Files) -> Files:
        """The files of every class that it names, which leaves out tests and drafts."""
        declared: dict[str, str] = {}
        sources = (name for name in files if name.endswith(self.suffix))
        # Of two files that declare one class, the entry wins, then the one nearest to it.
        for name in sorted(sources, key=lambda name: _distance(name, entry)):
            for definition in self.outline(files[name]).definitions:
                if definition.kind == "class":
                    declared.setdefault(definition.name, name)
        found, waiting = {}, [entry]
        while waiting:
            if (name := waiting.pop()) not in found:
                found[name] = files[name]
                named = declared.keys() & self.outline(files[name]).names
                waiting += sorted(declared[word] for word in named)
        return found

    def gather(
        self, entry: str, read: Callable[[str], bytes | None], beside: Callable[[], Collection[str]]
    ) -> None:
        waiting, unread = [entry], set(beside()) - {entry}
        while waiting:
            names = self.outline(read(waiting.pop()) or b"").names
            fresh = unread.intersection(name + self.suffix for name in names)
            unread -= fresh
            waiting += sorted(fresh)


def _distance(name: str, entry: str) -> tuple[bool, int, int]:
    return (
        name != entry,
        posixpath.relpath(name, posixpath.dirname(entry) or ".").count("/"),
        len(name),
    )
