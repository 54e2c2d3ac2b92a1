"""What a Python function asks about its parameters, which tells what its author had in mind."""

import ast
from itertools import pairwise, product, takewhile
from typing import Any

from graders.languages.routines import MIRRORED, Aspect, Comparison, Role, Routine

_OPERATORS = {ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=", ast.In: "in", ast.NotIn: "in"}
_UNKNOWN = object()
Operand = tuple[str, Aspect]


def note_conditions(function: ast.FunctionDef | ast.AsyncFunctionDef, routine: Routine) -> None:
    body = function.body[bool(routine.documentation) :]
    asserts = takewhile(lambda statement: isinstance(statement, ast.Assert), body)
    routine.preconditions = [ast.unparse(s.test) for s in asserts if isinstance(s, ast.Assert)]
    _Conditions(routine).visit(ast.Module(body, []), "branch")


class _Conditions:
    def __init__(self, routine: Routine) -> None:
        self._routine = routine
        names = (parameter.name for parameter in routine.parameters)
        self._known: dict[str, Operand] = {name.lstrip("*"): (name, "value") for name in names}

    def visit(self, node: ast.AST, role: Role) -> None:
        if isinstance(node, ast.If | ast.IfExp | ast.While | ast.Assert):
            self._test(node.test, _role(node))
            for child in ast.iter_child_nodes(node):
                self.visit(child, _role(node) if child is node.test else role)
            return
        self._note_statement(node)
        self._note_question(node, role)
        for child in ast.iter_child_nodes(node):
            self.visit(child, role)

    def _note_statement(self, node: ast.AST) -> None:
        """The names that stand for a parameter, and the ways out of the function."""
        routine = self._routine
        match node:
            case ast.ListComp() | ast.SetComp() | ast.GeneratorExp() | ast.DictComp():
                for generator in node.generators:
                    self._bind_items(generator.target, generator.iter)
            case ast.For():
                self._bind_items(node.target, node.iter)
            case ast.Assign(targets=[ast.Name(id=name)]) if name not in self._known:
                if operand := self._operand(node.value):
                    self._known[name] = operand
            case ast.Raise(exc=ast.Call(func=kind) | kind) if kind:
                routine.raises.add(ast.unparse(kind).rpartition(".")[2])
            case ast.Return(value=value):
                nodes = ast.walk(value) if value else ()
                routine.gives_none |= not value or any(_constant(n) is None for n in nodes)

    def _note_question(self, node: ast.AST, role: Role) -> None:
        routine = self._routine
        match node:
            case ast.Compare():
                pairs = pairwise([node.left, *node.comparators])
                for operator, (left, right) in zip(node.ops, pairs, strict=True):
                    self._compare(left, _OPERATORS.get(type(operator), "=="), right, role)
            case ast.Match(subject=subject):
                for pattern in (n for n in ast.walk(node) if isinstance(n, ast.MatchValue)):
                    self._compare(subject, "==", pattern.value, role)
            case ast.Subscript():
                self._open(node.value)
                self._compare(node.slice, "in", node.value, role)
                routine.positions |= self._parameters_in(node.slice)
                if isinstance(node.slice, ast.Slice) and node.slice.lower and node.slice.upper:
                    self._span(node.slice.lower, node.slice.upper)
            case ast.BinOp(op=ast.Mod()) if operand := self._operand(node.left):
                routine.comparisons.append(
                    Comparison(*operand, "%", role, getattr(node.right, "value", None))
                )
            case ast.BinOp(op=ast.Mod(), left=ast.BinOp(), right=ast.Name() | ast.Call()):
                wrapped = self._parameters_in(node.left)
                routine.comparisons += [Comparison(name, "value", "%", role) for name in wrapped]
            case ast.Call():
                self._call(node, role)

    def _call(self, node: ast.Call, role: Role) -> None:
        name = ast.unparse(node.func)
        if isinstance(node.func, ast.Attribute):
            self._open(node.func.value)
        if name.endswith(".get") and node.args:
            self._routine.gives_none |= len(node.args) == 1
            assert isinstance(node.func, ast.Attribute)
            self._compare(node.args[0], "in", node.func.value, role)
        if name == "range" and len(node.args) > 1:
            self._span(node.args[0], node.args[1])
        for argument in node.args:
            if name == "range":
                self._routine.positions |= self._parameters_in(argument)
            elif name == "abs" and (operand := self._operand(argument)):
                self._routine.comparisons.append(Comparison(*operand, "<", role, 0))
            elif name not in ("print", "str", "isinstance"):
                self._open(argument)

    def _span(self, start: ast.expr, end: ast.expr) -> None:
        starts, ends = self._parameters_in(start), self._parameters_in(end)
        self._routine.spans |= set(product(starts - ends, ends - starts))

    def _test(self, test: ast.expr, role: Role) -> None:
        """`if not items` asks about a length, or about 0."""
        match test:
            case ast.UnaryOp(op=ast.Not()):
                self._test(test.operand, role)
            case ast.BoolOp():
                for value in test.values:
                    self._test(value, role)
            case _ if operand := self._operand(test):
                self._routine.comparisons.append(Comparison(*operand, "empty", role, 0))

    def _compare(self, left: ast.expr, operator: str, right: ast.expr, role: Role) -> None:
        sides = [(left, operator, right)]
        if operator == "in":
            self._open(right)
        else:
            sides.append((right, MIRRORED.get(operator, operator), left))
        for one, sign, other in sides:
            if not (operand := self._operand(one)):
                continue
            constant = _constant(other)
            if isinstance(other, ast.Dict):
                constant = [_constant(key) for key in other.keys if key]
            if constant is not _UNKNOWN:
                self._routine.comparisons.append(Comparison(*operand, sign, role, constant))
            elif rival := self._operand(other):
                self._routine.comparisons.append(Comparison(*operand, sign, role, other=rival[0]))

    def _operand(self, node: ast.expr) -> Operand | None:
        match node:
            case ast.Name(id=name):
                return self._known.get(name)
            case ast.Attribute(value=ast.Name(id="self"), attr=name):
                return f".{name}", "value"
            case ast.Call(func=ast.Name(id="len"), args=[inside]) if found := self._operand(inside):
                return (found[0], "length") if found[1] == "value" else None
            case ast.Subscript() if found := self._operand(node.value):
                return found[0], found[1] if isinstance(node.slice, ast.Slice) else "item"
            case ast.Call(func=ast.Attribute(attr="lower" | "upper" | "strip", value=inside)):
                return self._operand(inside)
        return None

    def _bind_items(self, target: ast.expr, series: ast.expr) -> None:
        if isinstance(series, ast.Call) and ast.unparse(series.func) == "range":
            return
        if isinstance(series, ast.Call) and ast.unparse(series.func) == "enumerate":
            target = target.elts[-1] if isinstance(target, ast.Tuple) else target
        self._open(series)
        sources = [
            n.id for n in ast.walk(series) if isinstance(n, ast.Name) and n.id in self._known
        ]
        for name in (n.id for n in ast.walk(target) if isinstance(n, ast.Name) and sources):
            self._known[name] = (self._known[sources[0]][0], "item")

    def _open(self, node: ast.expr) -> None:
        is_name = isinstance(node, ast.Name)
        if is_name and (operand := self._operand(node)) and operand[1] == "value":
            self._routine.opened.add(operand[0])

    def _parameters_in(self, node: ast.AST) -> set[str]:
        operands = (self._operand(n) for n in ast.walk(node) if isinstance(n, ast.Name))
        return {operand[0] for operand in operands if operand and operand[1] == "value"}


def _role(node: ast.If | ast.IfExp | ast.While | ast.Assert) -> Role:
    if isinstance(node, ast.If) and isinstance(node.body[-1], ast.Raise):
        return "raise"
    return (
        "assert"
        if isinstance(node, ast.Assert)
        else "loop"
        if isinstance(node, ast.While)
        else "branch"
    )


def _constant(node: Any) -> Any:
    try:
        return ast.literal_eval(node)
    except (ValueError, TypeError):
        return _UNKNOWN
