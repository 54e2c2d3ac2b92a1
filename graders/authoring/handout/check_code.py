"""An exercise's Python checks, cut down to those that a kit holds."""

import ast
from collections.abc import Iterable

from graders.course.model import split_target


def needed_code(files: dict[str, bytes], targets: Iterable[str]) -> dict[str, bytes]:
    """The Python files, cut down to what these checks can reach."""
    trees = {name[:-3]: ast.parse(data) for name, data in files.items() if name.endswith(".py")}
    waiting = [split_target(target) for target in targets]
    reached: set[tuple[str, str]] = set()
    while waiting:
        module, name = target = waiting.pop()
        if target in reached or module not in trees:
            continue
        reached.add(target)
        waiting.append((module, ""))
        for statement in trees[module].body:
            if isinstance(statement, ast.ImportFrom) and statement.level:
                for alias in (a for a in statement.names if (a.asname or a.name) == name):
                    whole = [
                        (alias.name, n)
                        for s in trees.get(alias.name, ast.Module([], [])).body
                        for n in _bound(s)
                    ]
                    waiting += [(statement.module, alias.name)] if statement.module else whole
            elif name in _bound(statement):
                waiting += [(module, n.id) for n in ast.walk(statement) if isinstance(n, ast.Name)]
    kept = {}
    for module in sorted({module for module, _ in reached}):
        body: list[ast.stmt] = []
        for statement in trees[module].body:
            if isinstance(statement, ast.Import | ast.ImportFrom):
                statement.names = [
                    a
                    for a in statement.names
                    if (module, _imported(a)) in reached or a.name in ("*", "annotations")
                ]
                body += [statement] if statement.names else []
            elif any((module, name) in reached for name in _bound(statement)):
                body.append(statement)
        kept[f"{module}.py"] = ast.unparse(ast.Module(body, [])).encode() + b"\n"
    return kept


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
