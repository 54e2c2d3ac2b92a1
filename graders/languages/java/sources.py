"""The sources to compile: those that the program uses, and the supplied ones where it wants them."""

import posixpath
from collections.abc import Collection

from msgspec import Struct

from graders.languages.java import syntax
from graders.languages.java.instrumenting import Rewriter
from graders.submission import Submission


class Sources(Struct, frozen=True):
    counted: dict[str, str]
    """The text of each file, with its steps counted and its lines noted."""
    uncounted: dict[str, str]
    """For javac to try if that does not compile, so that an error is always the student's own."""
    lines: list[tuple[str, int]]
    """The file and line that each number in `counted` stands for."""
    supplied: list[str]


def prepare(submission: Submission, traced: Collection[str]) -> Sources:
    own = {name: syntax.source_text(data) for name, data in submission.used_sources().items()}
    supplied = {}
    for name in submission.supplied:
        if name.endswith(".java"):
            packages = _packages_needing(posixpath.basename(name)[:-5], own.values())
            for index, package in enumerate(packages):
                header = f"package {package};" if package else ""
                supplied[f"{index}:{name}"] = header + syntax.source_text(submission.files[name])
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
        own = "".join(_headers(text, "package_declaration")[:1])
        if name in _declared_types(text):
            declaring.add(own)
        imports = (
            f"{path}.".partition(f".{name}.") for path in _headers(text, "import_declaration")
        )
        needing.add(next((package for package, found, _ in imports if found), own))
    return sorted(needing - declaring)


def _headers(text: str, kind: str) -> list[str]:
    """The dotted names in a file's package line, or in its imports."""
    return [
        "".join(syntax.text(name).split())
        for header in syntax.parse(text).named_children
        if header.type == kind
        for name in header.named_children
        if name.type.endswith("identifier")
    ]
