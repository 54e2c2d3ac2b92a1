"""A Python solution with its bodies removed."""

import ast
import textwrap
from collections.abc import Collection, Iterator

_Function = ast.FunctionDef | ast.AsyncFunctionDef


def starter(source: str, graded: Collection[str], given: Collection[str], prompt: str) -> str:
    """`graded` holds `function` and `Class.method`. What is `given` stays whole."""
    tree, lines = ast.parse(source), source.split("\n")
    pieces: dict[int, str] = {}
    for index, node in enumerate(tree.body):
        if isinstance(node, _Function) and node.name in graded:
            pieces[index] = _emptied(node, prompt)
        elif isinstance(node, ast.ClassDef) and any(n.startswith(f"{node.name}.") for n in graded):
            pieces[index] = _emptied_class(node, graded, prompt)
        elif set(bound_by(node)) & set(given):
            pieces[index] = "\n".join(lines[_first_line(node) - 1 : node.end_lineno])
    # Whatever those pieces name has to be there too, unless it is a function.
    while fresh := {
        index: ast.unparse(node)
        for used in [
            {
                n.id
                for text in pieces.values()
                for n in ast.walk(ast.parse(text))
                if isinstance(n, ast.Name)
            }
        ]
        for index, node in enumerate(tree.body)
        if index not in pieces
        and not isinstance(node, _Function)
        and (used & set(bound_by(node)) or _is_future(node))
    }:
        pieces |= fresh
    text = ""
    for index in sorted(pieces):
        is_block = isinstance(tree.body[index], _Function | ast.ClassDef)
        text += f"\n\n{pieces[index]}\n\n\n" if is_block else f"{pieces[index]}\n"
    while "\n\n\n\n" in text:
        text = text.replace("\n\n\n\n", "\n\n\n")
    return (text.strip("\n") or f"# {prompt}") + "\n"


def bound_by(node: ast.stmt) -> Iterator[str]:
    match node:
        case ast.FunctionDef() | ast.ClassDef():
            yield node.name
        case ast.Import() | ast.ImportFrom():
            yield from ((alias.asname or alias.name).partition(".")[0] for alias in node.names)
        case ast.Assign() | ast.AnnAssign():
            names = (n for n in ast.walk(node) if isinstance(n, ast.Name))
            yield from (name.id for name in names if isinstance(name.ctx, ast.Store))


def _is_future(node: ast.stmt) -> bool:
    return isinstance(node, ast.ImportFrom) and node.module == "__future__"


def _first_line(node: ast.stmt) -> int:
    return min(
        [node.lineno, *(decorator.lineno for decorator in getattr(node, "decorator_list", ()))]
    )


def _heading(node: _Function | ast.ClassDef) -> str:
    """Up to its docstring. A cache is part of the solution, and so is left out."""
    body, decorators = node.body, node.decorator_list
    node.body = [ast.Pass()]
    node.decorator_list = [d for d in decorators if "cache" not in ast.unparse(d)]
    heading = ast.unparse(node).removesuffix("\n    pass").strip("\n")
    node.body, node.decorator_list = body, decorators
    if not (documentation := ast.get_docstring(node)):
        return heading
    prefix = "r" * ("\\" in documentation)
    ending = "\n" if "\n" in documentation or documentation.endswith('"') else ""
    quoted = f'{prefix}"""{documentation.replace(chr(34) * 3, chr(39) * 3)}{ending}"""'
    return f"{heading}\n{textwrap.indent(quoted, '    ')}"


def _emptied(node: _Function, prompt: str) -> str:
    return f"{_heading(node)}\n    pass  # {prompt}"


def _emptied_class(node: ast.ClassDef, graded: Collection[str], prompt: str) -> str:
    fields = [ast.unparse(m) for m in node.body if isinstance(m, ast.AnnAssign)]
    methods = [
        _emptied(member, prompt)
        for member in node.body
        if isinstance(member, _Function) and f"{node.name}.{member.name}" in graded
    ]
    body = "\n\n".join(filter(None, ["\n".join(fields), *methods])) or f"pass  # {prompt}"
    return f"{_heading(node)}\n{textwrap.indent(body, '    ')}"
