"""An exercise's Python checks, cut down to those that a kit holds."""

import ast
from collections.abc import Iterable, Iterator

from graders.course.model import split_target

Name = tuple[str, str]
"""A module, and a name that it defines."""


def needed_code(files: dict[str, bytes], targets: Iterable[str]) -> dict[str, bytes]:
    """The Python files, cut down to what these checks can reach."""
    trees = {name[:-3]: ast.parse(data) for name, data in files.items() if name.endswith(".py")}
    waiting, reached = [split_target(target) for target in targets], set[Name]()
    while waiting:
        module, name = target = waiting.pop()
        if target not in reached and module in trees:
            reached.add(target)
            waiting += [(module, ""), *_used_by(module, name, trees)]
    names: dict[str, set[str]] = {}
    for module, name in sorted(reached):
        names.setdefault(module, set()).add(name)
    return {f"{module}.py": _with_only(trees[module], kept) for module, kept in names.items()}


def _used_by(module: str, name: str, trees: dict[str, ast.Module]) -> Iterator[Name]:
    for statement in trees[module].body:
        if isinstance(statement, ast.ImportFrom) and statement.level:
            for alias in (alias for alias in statement.names if _imported(alias) == name):
                if statement.module:
                    yield statement.module, alias.name
                elif alias.name in trees:
                    yield from ((alias.name, n) for s in trees[alias.name].body for n in _bound(s))
        elif name in _bound(statement):
            yield from ((module, n.id) for n in ast.walk(statement) if isinstance(n, ast.Name))


def _with_only(tree: ast.Module, names: set[str]) -> bytes:
    body: list[ast.stmt] = []
    for statement in tree.body:
        if isinstance(statement, ast.Import | ast.ImportFrom):
            wanted = {*names, "*", "annotations"}
            statement.names = [alias for alias in statement.names if _imported(alias) in wanted]
            body += [statement] if statement.names else []
        elif names.intersection(_bound(statement)):
            body.append(statement)
    return ast.unparse(ast.Module(body, [])).encode() + b"\n"


def _imported(alias: ast.alias) -> str:
    return alias.asname or alias.name.partition(".")[0]


def _bound(statement: ast.stmt) -> list[str]:
    """The names that a statement defines. One that defines none, named "", is always kept."""
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return [statement.name]
    if isinstance(statement, ast.Assign | ast.AnnAssign):
        names = (
            n.id
            for n in ast.walk(statement)
            if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)
        )
        return list(names) or [""]
    return [""]
