"""What a student's copy of a supplied module has, and ours lacks."""

import ast
import re
from importlib.util import decode_source

from graders.languages.additions import Addition
from graders.languages.python.outline import DEFINITIONS
from graders.languages.python.statements import bound_by, first_line, parse


def find(ours: bytes, theirs: bytes) -> tuple[str, list[Addition]]:
    text = re.sub(r"\A((?:.*\n)?#.*coding)[:=]", r"\1 ", decode_source(ours)).rstrip() + "\n"
    own, ends = parse(text).body, [line.end() for line in re.finditer("\n", text)]
    classes = {s.name: s for s in own if isinstance(s, ast.ClassDef)}
    additions = []
    for statement in parse(theirs).body:
        if isinstance(statement, ast.ClassDef) and statement.name in classes:
            home = classes[statement.name]
            indent, end = " " * home.body[-1].col_offset, ends[(home.end_lineno or 1) - 1]
            additions += [
                Addition(names, re.sub(r"(?m)^(?=.)", indent, _unparsed(member)), end)
                for member in statement.body
                if (names := _new_names(member, home.body)) and names != {"__init__"}
            ]
        elif names := _new_names(statement, own):
            is_import = isinstance(statement, ast.Import | ast.ImportFrom)
            additions.append(Addition(names, _unparsed(statement), len(text), is_import))
        elif names := _set_up_by(statement, own):
            additions.append(Addition(names, _unparsed(statement), len(text)))
    # A method of our last class must come before what follows that class.
    return text, sorted(additions, key=lambda a: not a.text.startswith(" "))


def placed(text: str, additions: list[Addition]) -> list[Addition]:
    """They stay at the end, where they move no line, unless loading the text needs them sooner."""
    outermost = [addition for addition in additions if not addition.text.startswith(" ")]
    names = {name for addition in outermost for name in addition.names}
    first = next((s for s in parse(text).body if _needs_on_loading(s, names)), None)
    if not first:
        return additions
    at = len("".join(f"{line}\n" for line in text.split("\n")[: first_line(first) - 1]))
    return [a._replace(at=at) if a in outermost else a for a in additions]


def _needs_on_loading(node: ast.AST, names: set[str]) -> bool:
    """A call may lead anywhere."""
    if isinstance(node, ast.Call) or (isinstance(node, ast.Name) and node.id in names):
        return True
    later = node.body if isinstance(node, ast.FunctionDef) else []
    return any(_needs_on_loading(n, names) for n in ast.iter_child_nodes(node) if n not in later)


def _unparsed(statement: ast.stmt) -> str:
    return ast.unparse(statement) + "\n"


def _set_up_by(statement: ast.stmt, own: list[ast.stmt]) -> set[str]:
    """The variables that it fills in, as a loop does a table, if none of them is ours."""
    if isinstance(statement, DEFINITIONS) or "__name__" in ast.unparse(statement):
        return set()
    changed, counters = set(), set()
    for node in ast.walk(statement):
        match node:
            case ast.For(target) | ast.comprehension(target):
                counters |= {part.id for part in ast.walk(target) if isinstance(part, ast.Name)}
            case (
                ast.Name(name, ast.Store())
                | ast.Subscript(ast.Name(name), _, ast.Store())
                | ast.Call(ast.Attribute(ast.Name(name), "append" | "add" | "extend" | "update"))
            ):
                changed.add(name)
    return set() if any(changed & bound_by(other) for other in own) else changed - counters


def _new_names(statement: ast.stmt, own: list[ast.stmt]) -> set[str]:
    kinds = (ast.FunctionDef, ast.ClassDef, ast.Assign, ast.AnnAssign, ast.Import, ast.ImportFrom)
    if not isinstance(statement, kinds) or getattr(statement, "module", "") == "__future__":
        return set()
    names, taken = bound_by(statement), {name for other in own for name in bound_by(other)}
    if isinstance(statement, ast.Import | ast.ImportFrom):
        return names - taken
    return set() if names & taken else names
