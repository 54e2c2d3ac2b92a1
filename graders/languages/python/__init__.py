"""Python."""

import posixpath
import re
import sys
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from graders.languages.failure import Failure
from graders.languages.language import Code, Cut, Files, Language, Notation, Novelty, Outline
from graders.languages.python import outline
from graders.results import Phrase

if TYPE_CHECKING:
    from graders.languages.additions import Addition
    from graders.languages.declarations import Declaration, Wanted
    from graders.languages.flow import Node
    from graders.languages.routines import Mutant, Routines
    from graders.languages.tokens import Statement

# Leaving with Ctrl-C or Ctrl-D is no crash, and a typing slip deserves one line.
_RUNNER = """
import os, runpy, sys
sys.argv = sys.argv[1:]
sys.path[0] = os.path.dirname(sys.argv[0])
try:
    runpy.run_path(sys.argv[0], run_name="__main__")
except (KeyboardInterrupt, EOFError):
    print()
except Exception as error:
    sys.exit(f"{type(error).__name__}: {error}")
"""


class Python(Language):
    name, title, suffix, comment = "python", "Python", ".py", "#"
    has_top_level_code = has_objects = has_packages = has_tape = True

    def command(self, entry: str) -> list[str]:
        return ["python", entry]

    def build(self, folder: Path, entry: str) -> list[str]:
        return [sys.executable, "-c", _RUNNER, str(folder / entry)]

    def text(self, source: bytes) -> str:
        return outline.source_text(source)

    def outline(self, source: bytes) -> Outline:
        return outline.read(source)

    def reach(self, entry: str, files: Files, wanted: Collection[str] = ()) -> Files:
        return dict(files) if files.keys() == {entry} else _import_closure(entry, files.get)

    def gather(
        self, entry: str, read: Callable[[str], bytes | None], beside: Callable[[], Collection[str]]
    ) -> None:
        _import_closure(entry, read)

    def spellings(self, name: str) -> list[str]:
        snake_case = re.sub(r"(?<=[a-z0-9])[A-Z]", r"_\g<0>", name).lower()
        return [name] if name[0].isupper() or snake_case == name else [name, snake_case]

    @property
    def notation(self) -> Notation:
        from graders.languages.python import literals

        return literals

    def explain(self, failure: Failure, code: str, files: Files) -> list[Phrase]:
        from graders.languages.python import explanations

        return explanations.explain(failure, code, files)

    def novelty(self, failure: Failure, source: bytes) -> Novelty | None:
        from graders.languages.python import novelties

        return novelties.find(failure, source)

    def cut(self, source: bytes, failure: Failure) -> Cut | None:
        from graders.languages.python import cuts

        return cuts.cut(source, failure.places[-1].line, failure.message)

    def routines(self, program: Code) -> "Routines":
        from graders.languages.python import routines

        return routines.read(program)

    def statements(self, text: str) -> Iterator["Statement"]:
        from graders.languages.python import tokens

        return tokens.statements(text)

    def additions(self, ours: bytes, theirs: bytes) -> tuple[str, list["Addition"]]:
        from graders.languages.python import additions

        return additions.find(ours, theirs)

    def placed(self, text: str, additions: list["Addition"]) -> list["Addition"]:
        from graders.languages.python.additions import placed

        return placed(text, additions)

    def mutants(self, source: str) -> Iterator["Mutant"]:
        from graders.languages.python import mutants

        return mutants.mutants(source)

    def tie_variants(self, sources: Mapping[str, bytes]) -> Iterator[Files]:
        from graders.languages.python import ties

        return ties.variants(sources)

    def declarations(self, text: str) -> Iterator["Declaration"]:
        from graders.languages.python import declarations

        return declarations.declarations(text)

    def starter(self, source: str, wanted: "Wanted") -> str:
        from graders.languages.python import starter

        return starter.starter(source, wanted)

    def flow(self, source: bytes) -> "dict[int, Node]":
        from graders.languages.python import flow

        return flow.read(source)

    def docstrings(self, source: str) -> Iterable[tuple[int, str]]:
        from graders.languages.python import routines

        return routines.docstrings(source)

    def without_own_tests(self, source: str, is_cautious: bool) -> str:
        from graders.languages.python import own_tests

        return own_tests.without_own_tests(source, is_cautious)

    def without_demonstration(self, source: str) -> str:
        from graders.languages.python import mutants

        return mutants.without_demonstration(source)


def _import_closure(entry: str, read: Callable[[str], bytes | None]) -> Files:
    found: Files = {}
    waiting, tried = [entry], {entry}
    while waiting:
        name = waiting.pop()
        if (source := read(name)) is None:
            continue
        found[name] = source
        for module in outline.read(source).imports:
            fresh = set(_paths(module, name, posixpath.dirname(entry))) - tried
            tried |= fresh
            waiting += sorted(fresh)
    return found


def _paths(module: str, importer: str, root: str) -> Iterator[str]:
    relative = module.lstrip(".")
    if levels := len(module) - len(relative):
        root = "/".join(importer.split("/")[:-levels])
    for part in filter(None, relative.split(".")[:16]):
        root = posixpath.join(root, part)
        yield from (f"{root}.py", f"{root}/__init__.py")
