"""What a student added to their copy of a supplied module, carried over into ours.

Ours always wins where both define a name, and only what the program uses is carried over.
"""

import ast
import re
from collections.abc import Iterable
from contextlib import suppress
from importlib.util import decode_source
from typing import TYPE_CHECKING, NamedTuple

from graders.submission.outline import UNPARSABLE, bound_by, encoded, parse, text_of
from graders.text import decode

if TYPE_CHECKING:
    from tree_sitter import Node


class _Addition(NamedTuple):
    names: set[str]
    text: str
    at: int
    """Where it goes in our text."""
    is_import: bool = False


def merged(
    name: str, ours: bytes, theirs: bytes, users: Iterable[bytes], called: Iterable[str]
) -> tuple[bytes, list[str]]:
    """Our module with their additions, and the names of those."""
    text, waiting = "", list[_Addition]()
    with suppress(*UNPARSABLE):
        text, waiting = _java(ours, theirs) if name.endswith(".java") else _python(ours, theirs)
    words = {*called, *re.findall(r"\w+", "\n".join(map(text_of, users)))}
    kept: list[_Addition] = []
    for _ in range(20):
        fresh = [a for a in waiting if a not in kept and any(_is_used(n, words) for n in a.names)]
        kept += fresh
        words.update(word for addition in fresh for word in re.findall(r"\w+", addition.text))
    names = [n for a in waiting if a in kept and not a.is_import for n in sorted(a.names)]
    if not names:
        return ours, []
    for addition in sorted((a for a in waiting if a in kept), key=lambda a: a.at)[::-1]:
        text = text[: addition.at] + addition.text + text[addition.at :]
    return encoded(text), list(dict.fromkeys(names))


def _is_used(name: str, words: set[str]) -> bool:
    return name in words or name == "*" or name.startswith("__") or name in ("toString", "equals")


def _python(ours: bytes, theirs: bytes) -> tuple[str, list[_Addition]]:
    text = decode_source(ours).rstrip() + "\n"
    own, ends = parse(text).body, [line.end() for line in re.finditer("\n", text)]
    classes = {s.name: s for s in own if isinstance(s, ast.ClassDef)}
    additions = []
    for statement in parse(theirs).body:
        if isinstance(statement, ast.ClassDef) and statement.name in classes:
            home = classes[statement.name]
            indent, end = " " * home.body[-1].col_offset, ends[(home.end_lineno or 1) - 1]
            additions += [
                _Addition(names, re.sub(r"(?m)^(?=.)", indent, _unparsed(member)), end)
                for member in statement.body
                if (names := _new_names(member, home.body)) and names != {"__init__"}
            ]
        elif names := _new_names(statement, own):
            is_import = isinstance(statement, ast.Import | ast.ImportFrom)
            additions.append(_Addition(names, _unparsed(statement), len(text), is_import))
    # A method of our last class must come before what follows that class.
    return text, sorted(additions, key=lambda a: not a.text.startswith(" "))


def _unparsed(statement: ast.stmt) -> str:
    return ast.unparse(statement) + "\n"


def _new_names(statement: ast.stmt, own: list[ast.stmt]) -> set[str]:
    kinds = (ast.FunctionDef, ast.ClassDef, ast.Assign, ast.AnnAssign, ast.Import, ast.ImportFrom)
    if not isinstance(statement, kinds) or getattr(statement, "module", "") == "__future__":
        return set()
    names, taken = bound_by(statement), {name for other in own for name in bound_by(other)}
    if isinstance(statement, ast.Import | ast.ImportFrom):
        return names - taken
    return set() if names & taken else names


def _java(ours: bytes, theirs: bytes) -> tuple[str, list[_Addition]]:
    import tree_sitter
    import tree_sitter_java

    parser = tree_sitter.Parser(tree_sitter.Language(tree_sitter_java.language()))
    source, copy = ((decode(data) or "").lstrip("\ufeff").encode() for data in (ours, theirs))
    own, additions = parser.parse(source).root_node, []
    bodies = {_field(n, "name"): n.child_by_field_name("body") for n in own.named_children}
    for node in parser.parse(copy).root_node.named_children:
        home, body = bodies.get(_field(node, "name")), node.child_by_field_name("body")
        if node.type == "import_declaration":
            name = _text(node).rstrip("; ").rpartition(".")[2]
            additions.append(_Addition({name}, _text(node), 0, is_import=True))
        elif home and body:
            end = len(source[: home.end_byte - 1].decode())
            taken = {key for member in home.named_children for key in _signatures(member)}
            for member in body.named_children:
                if (keys := _signatures(member)) and not keys & taken:
                    additions.append(_Addition({k[0] for k in keys}, _text(member) + "\n", end))
        elif body:
            at = len(source.decode())
            additions.append(_Addition({_field(node, "name")}, "\n" + _text(node), at))
    return source.decode(), additions


def _signatures(member: "Node") -> set[tuple[str, ...]]:
    """A method is known by its parameters' types too, so an overload is an addition."""
    if parameters := member.child_by_field_name("parameters"):
        types = (_field(p, "type") + _field(p, "dimensions") for p in parameters.named_children)
        return {(_field(member, "name"), "()", *("".join(kind.split()) for kind in types))}
    declared = member.children_by_field_name("declarator") or [member]
    return {(name,) for node in declared if (name := _field(node, "name"))}


def _field(node: "Node", name: str) -> str:
    return _text(node.child_by_field_name(name))


def _text(node: "Node | None") -> str:
    return (node.text or b"").decode() if node else ""
