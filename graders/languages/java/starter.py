"""A Java starter, built up from a solution's headers. No other code gets in unless it is given."""

import re
import textwrap
from typing import TYPE_CHECKING

from graders.languages.declarations import Wanted
from graders.languages.java import syntax
from graders.languages.java.declarations import ROUTINES, name_of, without_comments

if TYPE_CHECKING:
    from tree_sitter import Node

_NOTHING = {"void": "", "": "", "boolean": "false", "char": "' '"}
_NOTHING |= dict.fromkeys(("int", "long", "short", "byte", "double", "float"), "0")
_LITERALS = {"string_literal": "String", "character_literal": "char"}
_LITERALS |= {"true": "boolean", "false": "boolean"}
_LITERALS |= dict.fromkeys(("decimal_integer_literal", "decimal_floating_point_literal"), "int")
_OF_OBJECT = ("toString", "equals", "hashCode")
_OF_INTERFACES = ("compareTo", "compare", "iterator", "hasNext", "next")


def starter(source: str, wanted: Wanted) -> str:
    """Empty if the file has nothing that is wanted. Its methods give a value, so that it compiles."""
    root = syntax.parse(source)
    code = _members(root, wanted)
    words = {"*", *re.findall(r"\w+", code)} if code else set()
    imports = [without_comments(node) for node in syntax.walk(root, "import_declaration")]
    needed = [line for line in imports if re.findall(r"\w+|\*", line)[-1] in words]
    return "".join(f"{line}\n" for line in needed) + "\n" * bool(needed) + code


def _members(body: "Node", wanted: Wanted) -> str:
    return "\n".join(filter(None, (_member(node, wanted) for node in body.named_children)))


def _member(node: "Node", wanted: Wanted) -> str:
    if node.type not in (*ROUTINES, *syntax.TYPE_DECLARATIONS, "field_declaration"):
        return ""
    name = name_of(node)
    if wanted.is_whole(name):
        return _documentation(node, wanted) + _at_the_margin(node, without_comments(node))
    if node.type in syntax.TYPE_DECLARATIONS:
        body = node.child_by_field_name("body")
        inside = _members(body, wanted) if body else ""
        if not (inside or name in wanted.headers):
            return ""
        return _block(node, _constants(node) + inside, wanted)
    if node.type in ROUTINES and (
        name in wanted.headers or name == "main" or _is_due(node, wanted)
    ):
        value = _NOTHING.get(syntax.field(node, "type"), "null")
        code = f"{_delegation(node)}// {wanted.prompt}\n" + f"return {value};\n" * bool(value)
        return _block(node, code, wanted)
    return ""


def _constants(kind: "Node") -> str:
    constants = syntax.walk(kind, "enum_constant") if kind.type == "enum_declaration" else ()
    names = ", ".join(syntax.field(constant, "name") for constant in constants)
    return f"{names};\n" if names else ""


def _is_due(method: "Node", wanted: Wanted) -> bool:
    """An abstract method, or one that implements it, without which the starter would not compile."""
    owner, _, name = name_of(method).partition(".")
    if not any(header.partition(".")[0] == owner for header in wanted.headers):
        return False
    is_marked = "@Override" in syntax.text(method).partition("(")[0] and name not in _OF_OBJECT
    return is_marked or name in _OF_INTERFACES or not method.child_by_field_name("body")


def _delegation(constructor: "Node") -> str:
    """A call of the parent's constructor, with blanks of the right types."""
    call = next(syntax.walk(constructor, "explicit_constructor_invocation"), None)
    given = call.child_by_field_name("arguments") if call else None
    if not (call and given and given.named_child_count):
        return ""
    types = {
        syntax.field(node, "name"): syntax.field(node, "type")
        for node in syntax.walk(constructor, "formal_parameter")
    }

    def blank(argument: "Node") -> str:
        parts = (types.get(syntax.text(n)) or _LITERALS.get(n.type) for n in syntax.walk(argument))
        kind = next(filter(None, parts), "")
        return '""' if kind == "String" else _NOTHING.get(kind) or "null"

    return f"{syntax.field(call, 'constructor')}({', '.join(map(blank, given.named_children))});\n"


def _block(node: "Node", inside: str, wanted: Wanted) -> str:
    text, body = without_comments(node), node.child_by_field_name("body")
    if body:
        header = text.removesuffix(without_comments(body)).strip()
        text = f"{_at_the_margin(node, header).rstrip()} {{\n{textwrap.indent(inside, '    ')}}}"
    return f"{_documentation(node, wanted)}{text}\n"


def _documentation(node: "Node", wanted: Wanted) -> str:
    before = node.prev_named_sibling
    if before and wanted.has_documentation and syntax.text(before).startswith("/**"):
        return _at_the_margin(before, syntax.text(before))
    return ""


def _at_the_margin(node: "Node", text: str) -> str:
    margin = rf"(?m)^[ \t]{{0,{node.start_point[1]}}}"
    return re.sub(margin, "", text) + "\n"
