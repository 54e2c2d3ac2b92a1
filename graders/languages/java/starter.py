"""A Java solution with its bodies removed."""

import re
from collections.abc import Collection

from graders.languages.java import syntax

_NOTHING = {"void": "", "boolean": "false", "char": "' '"}
_NOTHING |= dict.fromkeys(("int", "long", "short", "byte", "double", "float"), "0")


def starter(source: str, graded: Collection[str], given: Collection[str], prompt: str) -> str:
    """It still compiles. Only the methods that are `graded`, and `main`, are left."""
    root, lines = syntax.parse(source), []
    for declaration in syntax.walk(root, "class_declaration"):
        body = declaration.child_by_field_name("body")
        if not body or declaration.parent != root:
            continue
        members = []
        for method in (m for m in body.named_children if m.type == "method_declaration"):
            block = method.child_by_field_name("body")
            if not block or syntax.field(method, "name") not in (*graded, "main"):
                continue
            before = method.prev_named_sibling
            comment = (
                syntax.text(before) if before and syntax.text(before).startswith("/**") else ""
            )
            heading = syntax.text(method).removesuffix(syntax.text(block)).strip()
            value = _NOTHING.get(syntax.field(method, "type"), "null")
            ending = f"        return {value};\n" if value else ""
            members.append(
                f"    {comment}\n" * bool(comment)
                + f"    {heading} {{\n        // {prompt}\n{ending}    }}\n"
            )
        if members:
            heading = syntax.text(declaration).removesuffix(syntax.text(body)).strip()
            lines.append(f"{heading} {{\n" + "\n".join(members) + "}\n")
    code = "\n".join(lines)
    imports = [syntax.text(node) for node in syntax.walk(root, "import_declaration")]
    needed = [
        i for i in imports if "*" in i or re.findall(r"\w+", i)[-1] in re.findall(r"\w+", code)
    ]
    return "".join(f"{line}\n" for line in needed) + "\n" * bool(needed) + code
