"""Reads the functions and methods of a Python program, resolving each name as Python does."""

import ast
import builtins
from collections.abc import Iterator
from contextlib import suppress
from pathlib import PurePosixPath

from graders.languages.language import Code
from graders.languages.python.cuts import readable_part
from graders.languages.python.outline import parsed
from graders.languages.routines import Parameter, Routine, Routines
from graders.results import Place

Function = ast.FunctionDef | ast.AsyncFunctionDef
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda, ast.ClassDef, *_COMPREHENSIONS)
_LOOPS = {ast.For: "for", ast.comprehension: "for", ast.While: "while"}
TOP_LEVEL = "<module>"
Scope = dict[str, tuple[str, str]]
"""What each name stands for: an `own` routine, a `foreign` thing, or a `local` variable."""


def trees_of(program: Code) -> dict[str, ast.Module]:
    """What can be parsed of each file, the entry last so that its definitions win."""
    sources = reversed(program.used_sources().items())
    trees = ((name, parsed(source) or parsed(readable_part(source))) for name, source in sources)
    return {name: tree for name, tree in trees if tree}


def read(program: Code) -> Routines:
    trees = trees_of(program)
    reader = _Reader({PurePosixPath(name).stem for name in program.files if name.endswith(".py")})
    reader.methods = {
        (member.name, f"{node.name}.{member.name}")
        for tree in trees.values()
        for node in ast.walk(tree)
        if isinstance(node, ast.ClassDef)
        for member in node.body
        if isinstance(member, Function)
    }
    for name, tree in trees.items():
        with suppress(RecursionError):
            reader.read_module(name, tree)
    return reader.routines


def docstrings(source: str) -> Iterator[tuple[int, str]]:
    """Those of the module and of its classes, each with its first line."""
    with suppress(SyntaxError, ValueError):
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Module | ast.ClassDef) and (text := ast.get_docstring(node)):
                yield node.body[0].lineno, text


def _own_nodes(scope: ast.AST) -> Iterator[ast.AST]:
    """The nodes of a scope, down to and including those that open another."""
    for child in ast.iter_child_nodes(scope):
        yield child
        if not isinstance(child, _SCOPES):
            yield from _own_nodes(child)


class _Reader:
    def __init__(self, modules: set[str]) -> None:
        self.routines: Routines = {}
        self.methods: set[tuple[str, str]] = set()
        self._modules = modules

    def read_module(self, file: str, tree: ast.Module) -> None:
        self._file = file
        self._starred = [
            node.module or ""
            for node in ast.walk(tree)
            if isinstance(node, ast.ImportFrom) and node.names[0].name == "*"
        ]
        scope = self._bound(tree, "")
        for node in _own_nodes(tree):
            if isinstance(node, Function):
                self._function(node, node.name, scope)
            elif isinstance(node, ast.ClassDef):
                self._class(node, scope)
            elif isinstance(node, ast.Assign | ast.AnnAssign) and node.value:
                for target in (n for n in _own_nodes(node) if isinstance(n, ast.Name)):
                    if isinstance(target.ctx, ast.Store):
                        self._variable(target.id, node.value, scope)
        top = self.routines.setdefault(
            TOP_LEVEL, Routine(name=TOP_LEVEL, place=self._place(tree, ""), kind="variable")
        )
        for node in tree.body:
            if not isinstance(node, Function | ast.ClassDef):
                self._visit(node, top, scope)

    def _variable(self, name: str, value: ast.expr, scope: Scope) -> None:
        routine = self.routines[name] = Routine(name=name, place=self._place(value, ""))
        if isinstance(value, ast.Lambda):
            routine.parameters = _parameters(value.args)
        else:
            routine.kind = "variable"
        # In `total = sum(...)`, or `max = max(...)`, the name is not yet bound.
        is_early = routine.kind == "variable"
        self._visit(value, routine, {n: v for n, v in scope.items() if n != name or not is_early})

    def _class(self, node: ast.ClassDef, scope: Scope) -> None:
        for base in map(ast.unparse, reversed(node.bases)):
            for name, inherited in list(self.routines.items()):
                if name.startswith(f"{base}."):
                    self.routines[node.name + name.removeprefix(base)] = inherited
        for member in node.body:
            if not isinstance(member, Function):
                continue
            decorators = [ast.unparse(decorator) for decorator in member.decorator_list]
            is_setter = any(decorator.endswith(".setter") for decorator in decorators)
            routine = self._function(member, f"{node.name}.{member.name}{'=' * is_setter}", scope)
            if "staticmethod" not in decorators:
                del routine.parameters[:1]
            if any(decorator.endswith("property") for decorator in decorators):
                routine.kind = "property"
        fields = [m for m in node.body if isinstance(m, ast.AnnAssign)]
        if "dataclass" in "".join(map(ast.unparse, node.decorator_list)):
            parameters = [
                Parameter(
                    ast.unparse(f.target),
                    ast.unparse(f.annotation),
                    _text(f.value),
                )
                for f in fields
            ]
            name = f"{node.name}.__init__"
            self.routines[name] = Routine(
                name=name, place=self._place(node, ""), parameters=parameters
            )

    def _function(self, node: Function, name: str, scope: Scope) -> Routine:
        routine = self.routines[name] = Routine(
            name=name,
            place=self._place(node, ""),
            parameters=_parameters(node.args),
            documentation=ast.get_docstring(node) or "",
        )
        for outside in (*node.decorator_list, *node.args.defaults):
            self._visit(outside, routine, scope)
        scope = scope | self._bound(node, f"{name}>")
        for statement in node.body[bool(routine.documentation) :]:
            self._visit(statement, routine, scope)
        routine.limits, routine.gives_none = [*_limits(node)], _gives_none(node)
        return routine

    def _bound(self, node: ast.AST, prefix: str) -> Scope:
        """`prefix` goes before the names of its functions, and is empty at the top level."""
        scope: Scope = {}
        outer: list[str] = []
        for child in _own_nodes(node):
            match child:
                case ast.Name(id=name, ctx=ast.Store()) | ast.arg(arg=name):
                    scope.setdefault(name, ("local" if prefix else "own", name))
                case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
                    scope[name] = ("own", prefix + name)
                case ast.Import() | ast.ImportFrom():
                    scope |= self._imported(child)
                case ast.Global(names=names) | ast.Nonlocal(names=names):
                    outer += names
        return {name: meaning for name, meaning in scope.items() if name not in outer}

    def _imported(self, node: ast.Import | ast.ImportFrom) -> Scope:
        scope: Scope = {}
        for alias in node.names:
            if isinstance(node, ast.Import):
                path = alias.name if alias.asname else alias.name.partition(".")[0]
                kind = "module" if path in self._modules else "foreign"
                scope[alias.asname or path] = (kind, path)
            elif node.level or (node.module or "").rpartition(".")[2] in self._modules:
                scope[alias.asname or alias.name] = ("own", alias.name)
            else:
                scope[alias.asname or alias.name] = ("foreign", f"{node.module}.{alias.name}")
        return scope

    def _visit(self, node: ast.AST, routine: Routine, scope: Scope) -> None:
        match node:
            case ast.FunctionDef():
                self._function(node, f"{routine.name}>{node.name}", scope)
                return
            case ast.Name(ctx=ast.Load()) | ast.Attribute():
                self._name(node, routine, scope)
                if isinstance(node, ast.Name) or self._meaning(node.value, scope)[0] == "foreign":
                    return
            case ast.Call(func=ast.Name(id="getattr"), args=[_, ast.Constant(value=str(name)), *_]):
                routine.uses.setdefault(f".{name}", self._place(node, routine.name))
            case ast.Constant(value=int() | float() | str() as value):
                routine.constants.append(value)
            case ast.UnaryOp(op=ast.USub(), operand=ast.Constant(value=int() | float() as number)):
                routine.constants.append(-number)
            case ast.Raise(exc=ast.Call(func=kind)) | ast.Assert(test=kind):
                self._visit(kind, routine, scope)  # The words of a message are no input.
                return
            case ast.AnnAssign(value=value):
                if value:
                    self._visit(value, routine, scope)
                return
        if type(node) in _LOOPS:
            routine.uses.setdefault(
                _LOOPS[type(node)], self._place(getattr(node, "iter", node), routine.name)
            )
        if isinstance(node, _SCOPES):
            scope = scope | self._bound(node, f"{routine.name}>")
        for child in ast.iter_child_nodes(node):
            self._visit(child, routine, scope)

    def _meaning(self, node: ast.AST, scope: Scope) -> tuple[str, str]:
        if isinstance(node, ast.Name):
            return scope.get(node.id, ("foreign", node.id))
        if not isinstance(node, ast.Attribute):
            return "local", ""
        kind, path = self._meaning(node.value, scope)
        if kind == "foreign":
            return kind, f"{path}.{node.attr}"
        return ("own" if kind == "module" else "method"), node.attr

    def _name(self, node: ast.Name | ast.Attribute, routine: Routine, scope: Scope) -> None:
        kind, path = self._meaning(node, scope)
        place = self._place(node, routine.name)
        if kind == "own":
            routine.calls |= {path, f"{path}.__init__"}
        elif kind == "method" and (own := {full for short, full in self.methods if short == path}):
            routine.calls |= own if isinstance(node.ctx, ast.Load) else {f"{name}=" for name in own}
        elif kind == "method" and isinstance(node.ctx, ast.Load):
            routine.uses.setdefault(f".{path}", place)
        elif kind == "foreign":
            routine.uses.setdefault(path, place)
            for module in self._starred:
                if module in self._modules:
                    routine.calls.add(path)
                elif not hasattr(builtins, path):
                    routine.uses.setdefault(f"{module}.{path}", place)
            if path in self.routines:
                routine.uses.pop(path)

    def _place(self, node: ast.AST, function: str) -> Place:
        return Place(
            self._file,
            getattr(node, "lineno", 1),
            "" if function == TOP_LEVEL else function.rpartition(">")[2],
        )


def _limits(function: Function) -> Iterator[float]:
    for comparison in (node for node in ast.walk(function) if isinstance(node, ast.Compare)):
        for side in (comparison.left, *comparison.comparators):
            with suppress(ValueError, TypeError):
                yield from (
                    [number] if type(number := ast.literal_eval(side)) in (int, float) else []
                )


def _gives_none(function: Function) -> bool:
    for node in ast.walk(function):
        match node:
            case ast.Return(value=None) | ast.Call(func=ast.Attribute(attr="get"), args=[_]):
                return True
            case ast.Return(value=ast.expr() as value):
                if any(isinstance(n, ast.Constant) and n.value is None for n in ast.walk(value)):
                    return True
    return False


def _text(node: ast.expr | None) -> str | None:
    return ast.unparse(node) if node else None


def _parameters(arguments: ast.arguments) -> list[Parameter]:
    def parameter(arg: ast.arg, default: ast.expr | None, stars: str = "") -> Parameter:
        hint = ast.unparse(arg.annotation) if arg.annotation else ""
        is_keyword = arg in arguments.kwonlyargs
        return Parameter(stars + arg.arg, hint, _text(default), is_keyword)

    positional = [*arguments.posonlyargs, *arguments.args]
    defaults = [None] * (len(positional) - len(arguments.defaults)) + arguments.defaults
    return [
        *map(parameter, positional, defaults),
        *([parameter(arguments.vararg, None, "*")] if arguments.vararg else []),
        *map(parameter, arguments.kwonlyargs, arguments.kw_defaults),
        *([parameter(arguments.kwarg, None, "**")] if arguments.kwarg else []),
    ]
