"""Reads the methods of a Java program."""

import ast
import re
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from graders.languages.java import syntax
from graders.languages.java.literals import as_python
from graders.languages.java.syntax import field, text, walk
from graders.languages.language import Code
from graders.languages.routines import (
    Parameter,
    Routine,
    Routines,
)
from graders.results import Place

if TYPE_CHECKING:
    from tree_sitter import Node

_LOOPS = {
    "for_statement": "for",
    "enhanced_for_statement": "for",
    "while_statement": "while",
    "do_statement": "while",
}
_COMPARISONS = ("<", "<=", ">", ">=", "==", "!=")
_LITERALS = (
    "decimal_integer_literal",
    "decimal_floating_point_literal",
    "string_literal",
    "character_literal",
)
_TYPES = {
    r"\b(?:int|long|short|byte|Integer|Long|Short|Byte)\b": "int",
    r"\b(?:double|float|Double|Float)\b": "float",
    r"\b(?:boolean|Boolean)\b": "bool",
    r"\bString\b": "str",
    r"\b(?:char|Character)\b": "char",
    r"\b(?:(?:Array|Linked)?List|Collection)<": "list[",
    r"\b(?:Hash)?Set<": "set[",
    r"\b(?:Hash)?Map<": "dict[",
    ">": "]",
}


def read(program: Code) -> Routines:
    trees = {
        name: syntax.parse(syntax.source_text(data))
        for name, data in program.used_sources().items()
    }
    methods = [
        (name, node) for name, tree in trees.items() for node in walk(tree, "method_declaration")
    ]
    own = {field(node, "name") for _, node in methods}
    classes = {
        field(n, "name") for tree in trees.values() for n in walk(tree, *syntax.TYPE_DECLARATIONS)
    }
    routines: Routines = {}
    for file, node in methods:
        name = field(node, "name")
        # Overloads are one routine, with the parameters of the first.
        routine = routines.setdefault(name, _header(file, node))
        _Body(routine, file, own, classes, _parameters(node), node).read()
    return routines


def _parameters(method: "Node") -> list[Parameter]:
    listed = method.child_by_field_name("parameters")
    return [
        Parameter(field(p, "name"), _hint(written), declared=written)
        for p in (walk(listed, "formal_parameter") if listed else ())
        for written in [field(p, "type") + field(p, "dimensions")]
    ]


def _hint(written: str) -> str:
    for pattern, replacement in _TYPES.items():
        written = re.sub(pattern, replacement, written)
    depth = written.count("[]")
    return "list[" * depth + written.replace("[]", "") + "]" * depth


def _header(file: str, method: "Node") -> Routine:
    before = method.prev_named_sibling
    comment = text(before) if before and before.type == "block_comment" else ""
    modifiers = next((text(c) for c in method.named_children if c.type == "modifiers"), "")
    return Routine(
        name=field(method, "name"),
        place=Place(file, syntax.line(method.child_by_field_name("name") or method)),
        parameters=_parameters(method),
        documentation=re.sub(r"(?m)^\s*(/\*+|\*+/|\*) ?|\*+/\s*$", "", comment),
        is_public="static" in modifiers
        and "private" not in modifiers
        and field(method, "name") != "main",
    )


class _Body:
    def __init__(
        self,
        routine: Routine,
        file: str,
        own: set[str],
        classes: set[str],
        parameters: list[Parameter],
        method: "Node",
    ) -> None:
        self._routine, self._file, self._own, self._classes = routine, file, own, classes
        self._method, self._count = method, len(parameters)

    def read(self) -> None:
        body = self._method.child_by_field_name("body")
        for node in walk(body) if body else ():
            self._note_uses(node, Place(self._file, syntax.line(node), self._routine.name))
            self._note_values(node)

    def _note_uses(self, node: "Node", place: Place) -> None:
        routine = self._routine
        if node.type in _LOOPS:
            routine.uses.setdefault(_LOOPS[node.type], place)
        elif node.type in ("method_invocation", "method_reference"):
            self._call(node, place)
        elif node.type == "object_creation_expression":
            routine.uses.setdefault(field(node, "type").partition("<")[0], place)
        elif node.type == "field_access" and field(node, "field") == "length":
            routine.uses.setdefault(".length", place)

    def _note_values(self, node: "Node") -> None:
        routine = self._routine
        if node.type in _LITERALS and (constant := _constant(node)) is not None:
            routine.constants.append(constant)
            is_compared = node.parent and field(node.parent, "operator") in _COMPARISONS
            routine.limits += [constant] if is_compared and type(constant) in (int, float) else []
        elif node.type == "null_literal":
            routine.gives_none = True

    def _call(self, node: "Node", place: Place) -> None:
        owner, name = field(node, "object"), field(node, "name")
        if node.type == "method_reference":
            owner, _, name = text(node).partition("::")
        arguments = node.child_by_field_name("arguments")
        given = arguments.named_children if arguments else []
        if name in self._own and (not owner or owner == "this" or owner in self._classes):
            # Calling an overload of another length is no recursion by itself.
            if name != self._routine.name or len(given) == self._count or not arguments:
                self._routine.calls.add(name)
            return
        is_class = bool(re.fullmatch(r"([a-z]+\.)*[A-Z]\w*", owner))
        self._routine.uses.setdefault(f"{owner if is_class else ''}.{name}", place)


def _constant(node: "Node") -> Any:
    with suppress(ValueError, SyntaxError):
        return ast.literal_eval(as_python(text(node)))
    return None
