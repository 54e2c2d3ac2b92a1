"""What a Java file defines, imports and names."""

import re
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Literal

from graders.languages.java import syntax
from graders.languages.language import Definition, Outline

if TYPE_CHECKING:
    from tree_sitter import Node

_IDENTIFIERS = ("identifier", "type_identifier")
_DECIMALS = ("decimal_integer_literal", "decimal_floating_point_literal")
_QUOTED = ("string_literal", "character_literal")
_SEARCHES = re.compile("With$|equals|contains|replace|[iI]ndexOf|split|matches")
_ESCAPE = re.compile(r"\\(?:u+([0-9a-fA-F]{4})|([0-3]?[0-7]{1,2})|(.))", re.DOTALL)
_ESCAPED = {"n": "\n", "r": "\r", "t": "\t", "s": " ", "b": "\b", "f": "\f", "\n": ""}
_READERS = {"Scanner", "BufferedReader", "readln", "console", "Clavier"}


@lru_cache(maxsize=32)
def read(source: bytes) -> Outline:
    return _Outline(syntax.parse(syntax.source_text(source)))


def dotted_names(root: "Node", kind: str) -> list[str]:
    """Those in a file's package line, or in its imports."""
    return [
        "".join(syntax.text(name).split())
        for header in root.named_children
        if header.type == kind
        for name in header.named_children
        if name.type.endswith("identifier")
    ]


class _Outline(Outline):
    def __init__(self, root: "Node") -> None:
        self._root = root
        self._nodes = list(syntax.walk(root))

    @cached_property
    def definitions(self) -> list[Definition]:
        kinds = ("method_declaration", *syntax.TYPE_DECLARATIONS)
        found = [_definition(node) for node in self._nodes if node.type in kinds]
        # The parser gives up on a class whose braces do not balance, but not on its name.
        for broken in (node for node in self._nodes if node.is_error):
            found += [
                Definition(syntax.text(name), "class", syntax.line(name), "top")
                for keyword, name in zip(broken.children, broken.children[1:], strict=False)
                if keyword.type in ("class", "interface", "enum") and name.type == "identifier"
            ]
        return sorted(found, key=lambda definition: definition.line)

    @cached_property
    def imports(self) -> list[str]:
        return dotted_names(self._root, "import_declaration")

    @cached_property
    def names(self) -> frozenset[str]:
        return frozenset(syntax.text(node) for node in self._nodes if node.type in _IDENTIFIERS)

    @cached_property
    def strings(self) -> list[str]:
        return [piece for node in self._nodes if node.type in _QUOTED for piece in _pieces(node)]

    @cached_property
    def sought(self) -> list[str]:
        return [_value(n) for n in self._nodes if n.type in _QUOTED and _is_sought(n.parent)]

    @cached_property
    def numbers(self) -> list[str]:
        from decimal import Decimal

        found = []
        for node in (node for node in self._nodes if node.type in _DECIMALS):
            digits = Decimal(syntax.text(node).replace("_", "").rstrip("lLfFdD"))
            is_negated = syntax.text(node.parent).replace(" ", "") == "-" + syntax.text(node)
            if abs(digits.adjusted()) < 100:
                found.append("-" * is_negated + format(digits, "f"))
        return found

    @property
    def acts(self) -> bool:
        return bool(self.defines("main")) or (self._root.has_error and "main" in self.names)

    @property
    def reads(self) -> bool:
        return self.names >= {"System", "in"} or not _READERS.isdisjoint(self.names)

    @property
    def is_test(self) -> bool:
        return any(name.startswith("org.junit") for name in self.imports)


def _value(quoted: "Node") -> str:
    text = syntax.text(quoted)
    return _ESCAPE.sub(_unescaped, text[3:-3] if text.startswith('"""') else text[1:-1])


def _pieces(quoted: "Node") -> list[str]:
    call = quoted.parent
    given = call.child_by_field_name("arguments") if call and _method(call) == "split" else None
    cuts = [
        _value(cut) for cut in (given.named_children[:1] if given else ()) if cut.type in _QUOTED
    ]
    return _value(quoted).split(cuts[0] or None) if cuts else [_value(quoted)]


def _is_sought(holder: "Node | None") -> bool:
    if holder and holder.type == "argument_list":
        holder = holder.parent
    elif holder and _method(holder) == "split":
        return False
    return holder is not None and (
        holder.type == "switch_label"
        or any(child.type in ("==", "!=") for child in holder.children)
        or bool(_SEARCHES.search(_method(holder)))
    )


def _method(node: "Node") -> str:
    name = node.child_by_field_name("name") if node.type == "method_invocation" else None
    return syntax.text(name) if name else ""


def _unescaped(escape: re.Match[str]) -> str:
    if escape[3]:
        return _ESCAPED.get(escape[3], escape[3])
    return chr(int(escape[1], 16) if escape[1] else int(escape[2], 8))


def _definition(node: "Node") -> Definition:
    owners: list[str] = []
    parent = node.parent
    while parent and len(owners) < 3:
        if parent.type in (*syntax.TYPE_DECLARATIONS, "object_creation_expression"):
            owners.append(parent.type)
        parent = parent.parent
    name = node.child_by_field_name("name") or node
    scope: Literal["top", "member"] = "member" if owners else "top"
    if node.type != "method_declaration":
        return Definition(syntax.text(name), "class", syntax.line(name), scope)
    words = frozenset(syntax.modifiers(node))
    # Enums, records, interfaces, inner classes and compact files have other kinds of method.
    chosen = words if owners == ["class_declaration"] else None
    scope = "top" if "static" in words else scope
    return Definition(syntax.text(name), "function", syntax.line(name), scope, chosen)
