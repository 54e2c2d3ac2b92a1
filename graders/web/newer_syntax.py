"""Finds code that the browser's Python accepts, and the course's older one will refuse."""

import ast
import io
import tokenize
from collections.abc import Iterator
from contextlib import suppress

from graders import languages
from graders.results import Phrase, Place, say
from graders.submission import Submission

_Version = tuple[int, int]
_Found = tuple[_Version, str, int]
"""The version needed, a key of the catalogue's `novelty` section, and the line."""
_COMPLAINTS: dict[str, tuple[_Version, str]] = {
    "Type parameter defaults": ((3, 13), "type-parameters"),
    "Type parameter": ((3, 12), "type-parameters"),
    "Type statement": ((3, 12), "type-alias"),
    "except expressions": ((3, 14), "except"),
    "t-strings": ((3, 14), "t-string"),
}


def too_new(program: Submission, python: str) -> tuple[Place, Phrase] | None:
    major, minor = map(int, python.split(".")[:2])
    for name, source in program.used_sources().items():
        with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
            text = languages.of(name).text(source)
            found = [*_annotations(ast.parse(text)), *_f_strings(text), *_syntax(text, minor)]
            for _, feature, line in (each for each in found if each[0] > (major, minor)):
                what, remedy = say(f"novelty.{feature}"), say(f"rewrite.{feature}")
                place = say("report.place", file=name, line=line)
                told = say("web.too-new", place=place, feature=what, version=python, remedy=remedy)
                return Place(name, line), told
    return None


def _syntax(text: str, minor: int) -> Iterator[_Found]:
    try:
        ast.parse(text, feature_version=(3, minor))
    except SyntaxError as error:
        for start, (needed, feature) in _COMPLAINTS.items():
            if error.msg.startswith(start):
                yield needed, feature, error.lineno or 1
                return


def _f_strings(text: str) -> Iterator[_Found]:
    """The parser does not hold these to a version."""
    quotes: list[str] = []
    for token in tokenize.generate_tokens(io.StringIO(text).readline):
        kind = tokenize.tok_name[token.type]
        if kind == "FSTRING_END":
            quotes.pop()
            continue
        around = quotes[:-1] if kind == "FSTRING_MIDDLE" else quotes
        if any(
            quote in token.string or "\\" in token.string or (kind == "NL" and len(quote) == 1)
            for quote in around
        ):
            yield (3, 12), "f-string", token.start[0]
        if kind == "FSTRING_START":
            quotes.append(token.string.lstrip("fFrR"))


def _annotations(tree: ast.Module) -> Iterator[_Found]:
    """Those of a header that name a class which is not yet complete."""
    if any(getattr(statement, "module", "") == "__future__" for statement in tree.body):
        return
    classes = [statement for statement in tree.body if isinstance(statement, ast.ClassDef)]
    ends = {made.name: made.end_lineno or 0 for made in reversed(classes)}
    for statement in (*tree.body, *(member for made in classes for member in made.body)):
        header = (
            [statement, *ast.walk(statement.args)]
            if isinstance(statement, ast.FunctionDef)
            else [statement]
        )
        hints = (getattr(node, part, None) for node in header for part in ("annotation", "returns"))
        for node in (node for hint in filter(None, hints) for node in ast.walk(hint)):
            if isinstance(node, ast.Name) and node.lineno <= ends.get(node.id, 0):
                yield (3, 14), "annotation", node.lineno
