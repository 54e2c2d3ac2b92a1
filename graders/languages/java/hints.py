"""A method's parameters, with Java's types written as the hints that domains are made from."""

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING

from graders.languages.java.syntax import field, modifiers, supertypes, text, walk
from graders.languages.routines import Parameter

if TYPE_CHECKING:
    from tree_sitter import Node

_TYPES = {
    r"\?\s*(?:extends|super)\s+|\bjava\.\w+\.": "",
    r"\b(?:int|long|short|byte|Integer|Long|Short|Byte)\b": "int",
    r"\b(?:double|float|Double|Float)\b": "float",
    r"\b(?:boolean|Boolean)\b": "bool",
    r"\bString\b": "str",
    r"\bObject\b": "object",
    r"\b(?:char|Character)\b": "char",
    r"\b(?:(?:Array|Linked)?List|Collection)<": "list[",
    r"\b(?:Hash|Tree)?Set<": "set[",
    r"\b(?:Hash|Tree)?Map<": "dict[",
    ">": "]",
}
_DEEPEST = 2


class Hints:
    def __init__(self, classes: Mapping[str, "Node"]) -> None:
        self._classes = classes

    def parameters(self, routine: "Node") -> list[Parameter]:
        """Of a method, a constructor or a record."""
        return [
            Parameter(
                name, self._hint(written, 0), declared=written, choices=self._choices(written)
            )
            for name, written in _declared(routine)
        ]

    def _choices(self, written: str) -> tuple[str, ...]:
        kind = self._classes.get(written)
        constants = walk(kind, "enum_constant") if kind and kind.type == "enum_declaration" else ()
        return tuple(f"{written}.{field(constant, 'name')}" for constant in constants)

    def _hint(self, written: str, depth: int) -> str:
        """One of the program's classes is its constructor, or those of its subclasses."""
        written = written.replace("...", "[]")
        for pattern, replacement in _TYPES.items():
            written = re.sub(pattern, replacement, written)
        levels = written.count("[]")
        written = re.sub(
            r"\w+", lambda name: self._makers(name[0], depth), written.replace("[]", "")
        )
        return "list[" * levels + written + "]" * levels

    def _makers(self, name: str, depth: int) -> str:
        if name not in self._classes or depth >= _DEEPEST:
            return name
        found = []
        for own, kind in self._classes.items():
            if own == name or name in supertypes(kind):
                for constructor in _constructors(kind)[:1]:
                    given = (
                        self._hint(written, depth + 1) for _, written in _declared(constructor)
                    )
                    found.append(f"{own}({', '.join(given)})")
        return " | ".join(found) or name


def _constructors(kind: "Node") -> list["Node"]:
    """The fullest first. A class that declares none stands for the one that it is given."""
    if kind.type not in ("class_declaration", "record_declaration") or "abstract" in modifiers(
        kind
    ):
        return []
    body = kind.child_by_field_name("body")
    own = [n for n in (body.named_children if body else ()) if n.type == "constructor_declaration"]
    if kind.type == "record_declaration" or not own:
        return [kind]
    public = [node for node in own if "private" not in modifiers(node)]
    return sorted(public, key=lambda node: -len(_declared(node)))


def _declared(routine: "Node") -> list[tuple[str, str]]:
    listed = routine.child_by_field_name("parameters")
    found = []
    for node in listed.named_children if listed else ():
        if node.type == "formal_parameter":
            found.append((field(node, "name"), field(node, "type") + field(node, "dimensions")))
        elif node.type == "spread_parameter":
            *_, kind, declarator = node.named_children
            found.append((text(declarator), f"{text(kind)}..."))
    return found
