"""Reads the methods of a Java program.

A static method goes by its own name, as a function does. A method of objects is `Class.method`,
and a constructor `Class.__init__`.
"""

import ast
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from msgspec import structs

from graders.languages.java import syntax
from graders.languages.java.hints import Hints
from graders.languages.java.syntax import field, modifiers, text, walk
from graders.languages.java.translation import as_python
from graders.languages.language import Code
from graders.languages.routines import TEXT_IDENTITY, Parameter, Routine, Routines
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
_CONSTRUCTOR = "__init__"
_CONSTRUCTORS = ("constructor_declaration", "compact_constructor_declaration")
_CHANCE = re.compile(r"(ThreadLocal|Secure)Random|RandomGenerator|Collections\.shuffle")


def read(program: Code) -> Routines:
    trees = {
        name: syntax.parse(syntax.source_text(data))
        for name, data in program.used_sources().items()
    }
    return _Reader(trees).routines


class _Reader:
    def __init__(self, trees: dict[str, "Node"]) -> None:
        self.routines: Routines = {}
        self.classes: dict[str, Node] = {}
        for tree in trees.values():
            for node in walk(tree, *syntax.TYPE_DECLARATIONS):
                self.classes.setdefault(field(node, "name"), node)
        self._hints = Hints(self.classes)
        declared = [
            (self._add(file, node), file, node)
            for file, tree in trees.items()
            for node in walk(tree, "method_declaration", *_CONSTRUCTORS, *syntax.TYPE_DECLARATIONS)
        ]
        for routine, file, node in declared:
            if routine:
                _Body(routine, file, self, node).read()
        for name in self.classes:
            self._inherit(name)
        self._name_alone()

    def _add(self, file: str, node: "Node") -> Routine | None:
        """Overloads are one routine, with the parameters of the first. A class adds what is implied."""
        is_class = node.type in syntax.TYPE_DECLARATIONS
        if is_class and not _has_implied_constructor(node):
            return None
        home, name = node if is_class else _home(node), field(node, "name")
        key = name
        if home and (node.type != "method_declaration" or self._is_member(node, home)):
            key = f"{field(home, 'name')}.{name if node.type == 'method_declaration' else _CONSTRUCTOR}"
        overload = self._header(key, file, node, home)
        routine = self.routines.setdefault(key, structs.replace(overload, overloads=[]))
        if node.type != "compact_constructor_declaration":
            routine.overloads.append(overload)
            routine.is_public |= overload.is_public
        if node.type == "record_declaration":
            self._add_implied(routine, node)
        return routine

    def _is_member(self, method: "Node", home: "Node") -> bool:
        """A static method with no parameter, in a class whose objects have fields, tells of them."""
        if "static" not in modifiers(method):
            return True
        return not self._hints.parameters(method) and self._has_state(home)

    def _has_state(self, kind: "Node") -> bool:
        fields = (m for one in self.lineage(kind) for m in _members(one, "field_declaration"))
        is_record = kind.type == "record_declaration"
        return is_record or any("static" not in modifiers(node) for node in fields)

    def lineage(self, kind: "Node") -> list["Node"]:
        """The class, then those of the program that it extends or implements."""
        found = [kind]
        for one in found:
            parents = (self.classes.get(name) for name in syntax.supertypes(one))
            found += [parent for parent in parents if parent and parent not in found]
        return found

    def _header(self, key: str, file: str, node: "Node", home: "Node | None") -> Routine:
        before, parameters = node.prev_named_sibling, self._hints.parameters(node)
        comment = text(before) if before and before.type == "block_comment" else ""
        if key.endswith(".hashCode") and not parameters:
            parameters = [Parameter("other", key.partition(".")[0])]  # See the host's `Members`.
        words = modifiers(node)
        if home and key.endswith(_CONSTRUCTOR):
            is_usable = home.type != "enum_declaration" and "abstract" not in modifiers(home)
            is_usable &= home.type != "interface_declaration" and "private" not in modifiers(home)
        else:
            is_usable = ("." in key or "static" in words) and field(node, "name") != "main"
        return Routine(
            name=key,
            place=Place(file, syntax.line(node.child_by_field_name("name") or node)),
            parameters=parameters,
            result=field(node, "type"),
            documentation=re.sub(r"(?m)^\s*(/\*+|\*+/|\*) ?|\*+/\s*$", "", comment),
            is_public=is_usable and words.isdisjoint(("private", "protected")),
        )

    def _add_implied(self, constructor: Routine, record: "Node") -> None:
        written = {field(method, "name") for method in _members(record, "method_declaration")}
        for one in (p for p in self._hints.parameters(record) if p.name not in written):
            key = f"{field(record, 'name')}.{one.name}"
            getter = Routine(name=key, place=constructor.place, result=one.declared)
            self.routines[key] = structs.replace(getter, overloads=[getter])

    def _inherit(self, name: str) -> None:
        for parent in self.lineage(self.classes[name])[1:]:
            prefix = f"{field(parent, 'name')}."
            for key, routine in [*self.routines.items()]:
                if key.startswith(prefix) and not key.endswith(_CONSTRUCTOR):
                    self.routines.setdefault(f"{name}.{key.removeprefix(prefix)}", routine)

    def _name_alone(self) -> None:
        """Any method can be called by its name alone. In a class that only holds code, it is a function."""
        for key, routine in [*self.routines.items()]:
            owner, _, name = key.rpartition(".")
            if owner and name != _CONSTRUCTOR and name not in self.routines:
                home = self.classes[owner]
                is_plain = not (self._has_state(home) or syntax.supertypes(home))
                has_main = any(
                    field(m, "name") == "main" for m in _members(home, "method_declaration")
                )
                is_function = home.type == "class_declaration" and (is_plain or has_main)
                self.routines[name] = structs.replace(
                    routine,
                    name=name,
                    documentation="",
                    is_public=False,
                    kind="function" if is_function else "method",
                )

    def called(self, name: str) -> set[str]:
        """The type of a method's object is not known, so it is any of that name."""
        return {key for key in self.routines if key.rpartition(".")[2] == name}


def _home(node: "Node") -> "Node | None":
    """None in an anonymous class, or at the top of a compact source file."""
    home = node.parent
    while home and home.type not in (*syntax.TYPE_DECLARATIONS, "object_creation_expression"):
        home = home.parent
    return home if home and home.type in syntax.TYPE_DECLARATIONS else None


def _members(kind: "Node", *types: str) -> Iterator["Node"]:
    body = kind.child_by_field_name("body")
    return (node for node in (body.named_children if body else ()) if node.type in types)


def _has_implied_constructor(kind: "Node") -> bool:
    """That of a class with only static methods is no part of the program."""
    if kind.type == "record_declaration":
        return True
    members = _members(kind, "method_declaration", "field_declaration")
    has_objects = syntax.supertypes(kind) or any("static" not in modifiers(m) for m in members)
    return bool(has_objects) and not any(_members(kind, *_CONSTRUCTORS))


class _Body:
    def __init__(self, routine: Routine, file: str, reader: _Reader, declaration: "Node") -> None:
        self._routine, self._file, self._reader = routine, file, reader
        self._declaration = declaration

    def read(self) -> None:
        is_class = self._declaration.type in syntax.TYPE_DECLARATIONS
        body = None if is_class else self._declaration.child_by_field_name("body")
        nodes = [*walk(body)] if body else []
        names = {text(node) for node in nodes if node.type == "identifier"}
        # It may read its object, if it names anything but its own variables.
        declared = (field(n, "name") for n in nodes if n.type == "variable_declarator")
        if names - {*declared, *(parameter.name for parameter in self._routine.parameters)}:
            self._routine.uses.setdefault("this", self._routine.place)
        for node in (*nodes, *self._in_fields(names)):
            self._note_uses(node, Place(self._file, syntax.line(node), self._short_name))
            self._note_values(node)

    @property
    def _short_name(self) -> str:
        return self._routine.name.rpartition(".")[2]

    def _in_fields(self, names: set[str]) -> Iterator["Node"]:
        """The declarations of the fields that it names. A constructor sets all those of its object."""
        home = _home(self._declaration)
        home = self._declaration if self._declaration.type in syntax.TYPE_DECLARATIONS else home
        for node in _members(home, "field_declaration") if home else ():
            own = {field(one, "name") for one in node.children_by_field_name("declarator")}
            is_set = self._short_name == _CONSTRUCTOR and "static" not in modifiers(node)
            yield from walk(node) if is_set or own & names else ()

    def _note_uses(self, node: "Node", place: Place) -> None:
        routine = self._routine
        if node.type in _LOOPS:
            routine.uses.setdefault(_LOOPS[node.type], place)
        elif node.type in ("method_invocation", "method_reference"):
            self._call(node, place)
        elif node.type == "object_creation_expression":
            self._use(kind := field(node, "type").partition("<")[0], place)
            routine.calls.add(f"{kind}.{_CONSTRUCTOR}")
        elif node.type == "explicit_constructor_invocation" and (home := _home(node)):
            parents = syntax.supertypes(home) if field(node, "constructor") == "super" else []
            routine.calls.update(f"{name}.{_CONSTRUCTOR}" for name in parents)
        elif node.type == "field_access" and field(node, "field") == "length":
            routine.uses.setdefault(".length", place)
        elif node.type == "field_declaration" and field(node, "type").endswith("Random"):
            routine.uses.setdefault("Random", place)
        elif field(node, "operator") in ("==", "!=") and self._compares_texts(node):
            routine.uses.setdefault(TEXT_IDENTITY, place)

    def _compares_texts(self, comparison: "Node") -> bool:
        sides = [side for side in comparison.named_children if not side.is_extra]
        texts = {p.name for p in self._routine.parameters if p.declared == "String"}
        is_text = any(side.type == "string_literal" or text(side) in texts for side in sides)
        return is_text and all(side.type != "null_literal" for side in sides)

    def _use(self, name: str, place: Place) -> None:
        self._routine.uses.setdefault(name, place)
        if _CHANCE.search(name):
            self._routine.uses.setdefault("Random", place)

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
        is_class = bool(re.fullmatch(r"([a-z]+\.)*[A-Z]\w*", owner))
        is_own = owner in ("", "this", "super") or owner in self._reader.classes
        called = self._reader.called(name)
        if not is_own:
            called = set() if is_class else {key for key in called if "." in key}
        if self._is_another_overload(node):
            called -= {self._routine.name}
        self._routine.calls |= called
        if not (called or (is_own and self._reader.called(name))):
            self._use(f"{owner if is_class else ''}.{name}", place)

    def _is_another_overload(self, call: "Node") -> bool:
        """Calling one of another length is no recursion by itself."""
        given = call.child_by_field_name("arguments")
        declared = self._declaration.child_by_field_name("parameters")
        return bool(given and declared and given.named_child_count != declared.named_child_count)


def _constant(node: "Node") -> Any:
    with suppress(ValueError, SyntaxError):
        return ast.literal_eval(as_python(text(node)))
    return None
