"""Whether a program is so plain that a run can leave nothing behind in its process.

Such a program is run again in the same process, several times faster than in a new fork. It
opens no file, changes no shared object, and cannot resist being unwound at a prompt.
"""

import ast
from collections.abc import Collection

_PLAIN_MODULES = {"math", "random", "time", "string", "__future__"}
_PLAIN_MEMBERS = {"os": {"system", "name"}, "sys": {"exit", "stdin", "stdout", "stderr"}}
_FAR_REACHING = {
    *("open", "eval", "exec", "compile", "getattr", "setattr", "delattr", "vars", "globals"),
    *("locals", "breakpoint", "BaseException", "mro", "close", "detach", "tzset"),
}
_PLAIN_DUNDERS = {"__name__", "__init__", "__str__", "__repr__"}
_RESISTS_UNWINDING = (ast.With, ast.Yield, ast.YieldFrom, ast.AsyncFunctionDef, ast.TryStar)


def is_plain(tree: ast.Module, own_modules: Collection[str]) -> bool:
    nodes = list(ast.walk(tree))
    through_a_plain_member = {
        node.value
        for node in nodes
        if isinstance(node, ast.Attribute)
        and isinstance(node.value, ast.Name)
        and node.attr in _PLAIN_MEMBERS.get(node.value.id, ())
    }
    importable = {*_PLAIN_MODULES, *own_modules}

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
            case ast.Attribute(value=owner, attr=name, ctx=use):
                is_own = isinstance(owner, ast.Name) and owner.id == "self"
                is_public = not name.startswith("_") and name not in _PLAIN_MEMBERS
                return _is_modest(name) and (is_own or (isinstance(use, ast.Load) and is_public))
            case ast.FunctionDef(name=name):
                return _is_modest(name)
            case ast.Try(handlers=handlers, finalbody=finalbody):
                return not finalbody and all(handler.type for handler in handlers)
        return not isinstance(node, _RESISTS_UNWINDING)

    return all(map(is_allowed, nodes))


def _is_modest(name: str) -> bool:
    return name not in _FAR_REACHING and (not name.startswith("__") or name in _PLAIN_DUNDERS)
