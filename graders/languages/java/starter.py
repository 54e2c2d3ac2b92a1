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
        inside = _members(body, wanted) if body and node.type != "enum_declaration" else ""
        return _block(node, inside, wanted) if inside or name in wanted.headers else ""
    if node.type in ROUTINES and (name in wanted.headers or name == "main"):
        value = _NOTHING.get(syntax.field(node, "type"), "null")
        return _block(node, f"// {wanted.prompt}\n" + f"return {value};\n" * bool(value), wanted)
    return ""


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
