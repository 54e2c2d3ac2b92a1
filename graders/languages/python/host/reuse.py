"""Whether a program is so plain that a run leaves nothing behind in its process.

Such a program is run again in the same process, several times faster than in a new fork. It
changes no shared object, and runs no code while it is unwound at a prompt. This
guards against accidents: a program that sets out to remember an earlier run learns no answer by it.
"""

import ast
import sys
from collections.abc import Collection

_PLAIN_MODULES = {
    *("math", "random", "secrets", "time", "datetime", "string", "re", "textwrap", "unicodedata"),
    *("typing", "enum", "dataclasses", "abc", "collections", "collections.abc", "copy"),
    *("itertools", "functools", "operator", "fractions", "statistics", "__future__"),
    *("csv", "json", "pathlib", "argparse", "heapq", "bisect"),
}
_PLAIN_MEMBERS = {
    "os": {"system", "name", "path", "listdir", "remove"},
    "sys": {"argv", "exit", "stdin", "stdout", "stderr", "platform"},
}
_FAR_REACHING = {
    *("eval", "exec", "compile", "getattr", "setattr", "delattr", "vars", "globals"),
    *("locals", "breakpoint", "mro", "detach", "tzset", "chmod", "register_dialect"),
    *("field_size_limit", "unregister_dialect"),
}
_PLAIN_DUNDERS = {"__name__", "__init__", "__doc__"}
_RUNS_WHILE_UNWOUND = (ast.Yield, ast.YieldFrom, ast.AsyncFunctionDef, ast.TryStar)


def changes_what_it_imports(nodes: list[ast.AST]) -> bool:
    """Whether it may set something in a standard module or class, under whatever name."""
    if any(map(_may_change_anything, nodes)):
        return True
    attributes = [node for node in nodes if isinstance(node, ast.Attribute)]
    stored = {a.attr for a in attributes if not isinstance(a.ctx, ast.Load) and not _is_field(a)}
    if not stored or not (modules := _imported(nodes)):
        return False
    fields = {attribute.attr for attribute in attributes if _is_field(attribute)}
    return not stored <= fields or any(hasattr(m, name) for m in modules for name in stored)


def _may_change_anything(node: ast.AST) -> bool:
    return getattr(node, "id", "") in ("setattr", "delattr") or getattr(node, "attr", "") == "chdir"


def _is_field(attribute: ast.Attribute) -> bool:
    return getattr(attribute.value, "id", "") == "self"


def _imported(nodes: list[ast.AST]) -> list[object]:
    names = {node.name for node in nodes if isinstance(node, ast.alias)}
    names |= {node.module or "" for node in nodes if isinstance(node, ast.ImportFrom)}
    return [sys.modules[name] for name in names if name in sys.modules]


def is_plain(nodes: list[ast.AST], own_modules: Collection[str]) -> bool:
    through_a_plain_member = {
        node.value
        for node in nodes
        if isinstance(node, ast.Attribute)
        and isinstance(node.value, ast.Name)
        and node.attr in _PLAIN_MEMBERS.get(node.value.id, ())
    }
    importable = {*_PLAIN_MODULES, *own_modules}
    imported = {(n.asname or n.name).partition(".")[0] for n in nodes if isinstance(n, ast.alias)}

    def is_allowed(node: ast.AST) -> bool:
        match node:
            case ast.Import(names=names):
                return all(
                    a.name in importable or (a.name in _PLAIN_MEMBERS and not a.asname)
                    for a in names
                )
            case ast.ImportFrom(module=module, names=names):
                members = _PLAIN_MEMBERS.get(module or "", ())
                return all(
                    a.name in members
                    or (
                        module in importable and _is_modest(a.name) and a.name not in _PLAIN_MEMBERS
                    )
                    for a in names
                )
            case ast.Name(id=name):
                return _is_modest(name) and (
                    name not in _PLAIN_MEMBERS or node in through_a_plain_member
                )
            case ast.Attribute(value=ast.Name(id="self"), attr=name):
                return name.startswith("__") != name.endswith("__") or _is_modest(name)
            case ast.Attribute(value=owner, attr=name, ctx=use):
                is_public = name in _PLAIN_DUNDERS or not name.startswith("_")
                is_own = isinstance(owner, ast.Name) and owner.id not in imported
                is_harmless = is_own or isinstance(use, ast.Load)
                return is_public and is_harmless and _is_modest(name) and name not in _PLAIN_MEMBERS
            case ast.FunctionDef(name=name):
                return name not in ("__del__", "__exit__")
            case ast.Try(finalbody=finalbody):
                return not finalbody
        return not isinstance(node, _RUNS_WHILE_UNWOUND)

    return all(map(is_allowed, nodes))


def _is_modest(name: str) -> bool:
    return name not in _FAR_REACHING and (not name.startswith("__") or name in _PLAIN_DUNDERS)
