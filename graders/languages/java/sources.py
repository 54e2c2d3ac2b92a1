"""The sources to compile: those that the program uses, and the supplied ones where it wants them."""

import posixpath
from collections.abc import Collection

from msgspec import Struct

from graders.languages.java import backport, syntax
from graders.languages.java.outline import dotted_names
from graders.languages.java.rewriter import Rewriter
from graders.languages.language import Files


class Sources(Struct, frozen=True):
    counted: dict[str, str]
    """The text of each file, with its steps counted and its lines noted."""
    uncounted: dict[str, str]
    """For javac to try if that does not compile, so that an error is always the student's own."""
    lines: list[tuple[str, int]]
    """The file and line that each number in `counted` stands for."""
    supplied: list[str]


def prepare(used: Files, given: Files, traced: Collection[str], version: int) -> Sources:
    """`used` are the student's files, `given` the exercise's, and `version` is the JDK's."""
    own = {name: syntax.source_text(data) for name, data in used.items()}
    if version < backport.VERSION:
        has_io = any(name.endswith("IO.java") for name in given) or any(
            "IO" in text and "IO" in _declared_types(text) for text in own.values()
        )
        own = {name: backport.backport(text, has_io) for name, text in own.items()}
    supplied = {}
    for name, data in given.items():
        packages = _packages_needing(posixpath.basename(name)[:-5], own.values())
        for index, package in enumerate(packages):
            header = f"package {package};" if package else ""
            supplied[f"{index}:{name}"] = header + syntax.source_text(data)
    texts = own | supplied
    rewriter = Rewriter({name for text in texts.values() for name in _declared_types(text)})
    counted, uncounted = {}, {}
    for name, text in texts.items():
        counted[name], uncounted[name] = rewriter.rewrite(name, text, traced if name in own else ())
    return Sources(counted, uncounted, list(rewriter.lines), list(supplied))


def _declared_types(text: str) -> set[str]:
    declarations = syntax.walk(syntax.parse(text), *syntax.TYPE_DECLARATIONS)
    return {syntax.field(node, "name") for node in declarations}


def _packages_needing(name: str, texts: Collection[str]) -> list[str]:
    """Wherever the program looks for this class, unless it declares the class there itself."""
    needing, declaring = set(), set()
    for text in texts:
        own = "".join(dotted_names(syntax.parse(text), "package_declaration")[:1])
        if name in _declared_types(text):
            declaring.add(own)
        imports = (
            f"{path}.".partition(f".{name}.")
            for path in dotted_names(syntax.parse(text), "import_declaration")
        )
        needing.add(next((package for package, found, _ in imports if found), own))
    return sorted(needing - declaring)
