"""Java."""

import posixpath
from collections.abc import Callable, Collection, Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from graders.languages.failure import Failure
from graders.languages.java import outline, syntax
from graders.languages.language import Code, Cut, Files, Language, Notation, Novelty, Outline
from graders.results import Phrase

if TYPE_CHECKING:
    from graders.languages.additions import Addition
    from graders.languages.declarations import Declaration, Wanted
    from graders.languages.routines import Mutant, Routines, Signatures
    from graders.languages.tokens import Statement


class Java(Language):
    name, title, suffix, comment = "java", "Java", ".java", "//"
    has_fixed_width_integers = is_compiled = names_files_after_classes = True
    compares_texts_by_identity = True

    def command(self, entry: str) -> list[str]:
        return ["java", entry]

    def build(self, folder: Path, entry: str) -> list[str]:
        from graders.languages.java import jdk

        return jdk.build_directly(folder, entry)

    def text(self, source: bytes) -> str:
        return syntax.source_text(source)

    def outline(self, source: bytes) -> Outline:
        return outline.read(source)

    def reach(self, entry: str, files: Files, wanted: Collection[str] = ()) -> Files:
        """The files of every class that it names, which leaves out tests and drafts."""
        classes: dict[str, str] = {}
        homes: dict[str, list[str]] = {}
        sources = (name for name in files if name.endswith(self.suffix))
        # Of two files that declare one class, the entry wins, then the one nearest to it.
        for name in sorted(sources, key=lambda name: _distance(name, entry)):
            for definition in self.outline(files[name]).definitions:
                homes.setdefault(definition.name, []).append(name)
                if definition.kind == "class":
                    classes.setdefault(definition.name, name)
        found = Files()
        for own in ([entry], *(homes[word] for word in sorted(homes.keys() & wanted))):
            waiting = own[:1] if found.keys().isdisjoint(own) else []
            while waiting:
                if (name := waiting.pop()) not in found:
                    found[name] = files[name]
                    named = classes.keys() & self.outline(files[name]).names
                    waiting += sorted(classes[word] for word in named)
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

    @property
    def notation(self) -> Notation:
        return self.notation_for({})

    def notation_for(self, signatures: "Signatures") -> Notation:
        from graders.languages.java.literals import JavaNotation

        return JavaNotation(signatures)

    def explain(self, failure: Failure, code: str, files: Files) -> list[Phrase]:
        from graders.languages.java import explanations

        return explanations.explain(failure, code, files)

    def novelty(self, failure: Failure, source: bytes) -> Novelty | None:
        from graders.languages.java import novelties

        return novelties.find(failure, source)

    def cut(self, source: bytes, failure: Failure) -> Cut | None:
        from graders.languages.java import cuts

        return cuts.cut(source, failure.places[-1].line)

    def routines(self, program: Code) -> "Routines":
        from graders.languages.java import routines

        return routines.read(program)

    def statements(self, text: str) -> Iterator["Statement"]:
        from graders.languages.java import tokens

        return tokens.statements(text)

    def additions(self, ours: bytes, theirs: bytes) -> tuple[str, list["Addition"]]:
        from graders.languages.java import additions

        return additions.find(ours, theirs)

    def mutants(self, source: str) -> Iterator["Mutant"]:
        from graders.languages.java import mutants

        return mutants.mutants(source)

    def tie_variants(self, sources: Mapping[str, bytes]) -> Iterator[Files]:
        from graders.languages.java import ties

        return ties.variants(sources)

    def declarations(self, text: str) -> Iterator["Declaration"]:
        from graders.languages.java import declarations

        return declarations.declarations(text)

    def as_file(self, code: str, name: str) -> str:
        if any(one.kind == "class" for one in self.declarations(code)):
            return code
        return f"import java.util.*; class {name.removesuffix(self.suffix)} {{ {code}\n}}\n"

    def starter(self, source: str, wanted: "Wanted") -> str:
        from graders.languages.java import starter

        return starter.starter(source, wanted)


def _distance(name: str, entry: str) -> tuple[bool, int, int]:
    return (
        name != entry,
        posixpath.relpath(name, posixpath.dirname(entry) or ".").count("/"),
        len(name),
    )
