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
    MIRRORED,
    Aspect,
    Comparison,
    Parameter,
    Role,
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
Operand = tuple[str, Aspect]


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
        self._known: dict[str, Operand] = {p.name: (p.name, "value") for p in parameters}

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
        elif node.type == "throw_statement":
            routine.raises.update(re.findall(r"new\s+(\w+)", text(node))[:1])

    def _note_values(self, node: "Node") -> None:
        routine = self._routine
        if node.type in _LITERALS and (constant := _constant(node)) is not None:
            routine.constants.append(constant)
        elif node.type == "enhanced_for_statement":
            series = re.findall(r"\w+", field(node, "value"))
            for parameter in (self._known[n][0] for n in series[:1] if n in self._known):
                self._known[field(node, "name")] = (parameter, "item")
                routine.opened.add(parameter)
        elif node.type == "variable_declarator":
            if operand := self._operand(field(node, "value")):
                self._known[field(node, "name")] = operand
        elif node.type == "binary_expression":
            self._compare(node)
        elif node.type == "switch_label":
            self._label(node)
        elif node.type == "array_access":
            routine.positions |= self._values_in(field(node, "index"))
        elif node.type == "null_literal":
            routine.gives_none = True

    def _label(self, node: "Node") -> None:
        if switch := node.parent and node.parent.parent and node.parent.parent.parent:
            for label in node.named_children:
                self._note(field(switch, "condition")[1:-1], "==", label, "branch")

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
        self._library_call(owner, name, given, _role(node))
        if name in ("get", "charAt", "substring", "subList", "copyOf", "copyOfRange"):
            self._routine.positions |= self._values_in(text(arguments))

    def _library_call(self, owner: str, name: str, given: list["Node"], role: Role) -> None:
        if (operand := self._operand(owner)) and name.startswith("equals") and given:
            self._note(owner, "==", given[0], role)
        elif operand and name == "isEmpty":
            self._routine.comparisons.append(Comparison(*operand, "empty", role, 0))
        elif operand and operand[1] == "value":
            self._routine.opened.add(operand[0])
        elif name == "abs" and given and (operand := self._operand(text(given[0]))):
            self._routine.comparisons.append(Comparison(*operand, "<", "branch", 0))

    def _compare(self, node: "Node") -> None:
        sign = field(node, "operator").replace("!=", "==")
        left, right = node.child_by_field_name("left"), node.child_by_field_name("right")
        if left and right and sign in (*MIRRORED, "==", "%"):
            self._note(text(left), sign, right, _role(node))
            if sign != "%":
                self._note(text(right), MIRRORED.get(sign, sign), left, _role(node))
            if node.parent and node.parent.type == "for_statement":
                self._routine.positions |= self._values_in(text(right))

    def _note(self, subject: str, sign: str, other: "Node", role: Role) -> None:
        if not (operand := self._operand(subject)):
            return
        if (constant := _constant(other)) is not None:
            self._routine.comparisons.append(Comparison(*operand, sign, role, constant))
        elif rival := self._operand(text(other)):
            self._routine.comparisons.append(Comparison(*operand, sign, role, other=rival[0]))

    def _operand(self, code: str) -> Operand | None:
        found = re.fullmatch(
            r"(\w+)(?:(\.(?:length|length\(\)|size\(\)))|(\[.*\]|\.(?:get|charAt)\(.*\)))?", code
        )
        if not found or found[1] not in self._known:
            return None
        parameter, aspect = self._known[found[1]]
        return parameter, "length" if found[2] and aspect == "value" else "item" if found[
            3
        ] else aspect

    def _values_in(self, code: str) -> set[str]:
        operands = (self._known.get(word) for word in re.findall(r"\b\w+\b(?![.\[])", code))
        return {operand[0] for operand in operands if operand and operand[1] == "value"}


def _role(node: "Node") -> Role:
    statement = node
    while statement.parent and not statement.type.endswith("_statement"):
        statement = statement.parent
    if statement.type == "if_statement" and re.match(
        r"[{\s]*throw\b", field(statement, "consequence")
    ):
        return "raise"
    return (
        "loop"
        if statement.type in _LOOPS
        else "assert"
        if statement.type == "assert_statement"
        else "branch"
    )


def _constant(node: "Node") -> Any:
    with suppress(ValueError, SyntaxError):
        return ast.literal_eval(as_python(text(node)))
    return None
