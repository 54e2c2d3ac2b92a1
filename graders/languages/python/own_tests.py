"""The top-level statements with which an author tries out the functions and classes of a file."""

import ast
import builtins
import symtable
import warnings
from collections.abc import Iterator

from graders.languages.python.outline import DEFINITIONS, parsed
from graders.languages.python.statements import bound_by

_IMPORTS = (ast.Import, ast.ImportFrom)


def without_own_tests(source: str, is_cautious: bool) -> str:
    """On the same lines. They stay if they cannot spoil anything.

    Being cautious also keeps what may set the program up: `fill_table()`, or `f = memoised(f)`.
    """
    if not (tree := parsed(source)):
        return source
    try:
        with warnings.catch_warnings(action="ignore"):
            read = {*_globals_in(symtable.symtable(source, "", "exec"))}
    except (SyntaxError, RecursionError):
        return source
    defined = {statement.name for statement in tree.body if isinstance(statement, DEFINITIONS)}
    functions = defined | (read & vars(builtins).keys())
    tests = [*_own_tests(tree, defined, read | functions if is_cautious else read - functions)]
    hides_one = any(bound_by(test) & functions for test in tests)
    lines = source.split("\n")
    for test in tests if hides_one or _keeps_state(tree, read) else ():
        if not (is_cautious and _is_command(test)):
            start, end = test.lineno - 1, test.end_lineno or test.lineno
            lines[start:end] = [""] * (end - start)
    return "\n".join(lines)


def _globals_in(table: symtable.SymbolTable) -> Iterator[str]:
    """The top-level names that its functions and classes use."""
    for inner in table.get_children():
        if table.get_type() != "module" or inner.get_name() not in ("listcomp", "genexpr"):
            yield from (one.get_name() for one in inner.get_symbols() if one.is_global())
            yield from _globals_in(inner)


def _keeps_state(tree: ast.Module, read: set[str]) -> bool:
    variables = (bound_by(s) for s in tree.body if not isinstance(s, (*DEFINITIONS, *_IMPORTS)))
    members = (one for s in tree.body if isinstance(s, ast.ClassDef) for one in s.body)
    has_class_variable = any(isinstance(one, ast.Assign | ast.AnnAssign) for one in members)
    return has_class_variable or any(read & names for names in variables)


def _own_tests(tree: ast.Module, defined: set[str], needed: set[str]) -> Iterator[ast.stmt]:
    """They call a definition, or use what another test made, and bind nothing that is needed."""
    made: set[str] = set()
    for statement in tree.body:
        if isinstance(statement, DEFINITIONS) or _is_guarded(statement):
            continue
        calls = (node.func for node in ast.walk(statement) if isinstance(node, ast.Call))
        is_test = any(_names_in(one) & defined for one in calls) or _names_in(statement) & made
        if is_test and bound_by(statement).isdisjoint(needed):
            made |= bound_by(statement)
            yield statement


def _names_in(tree: ast.AST) -> set[str]:
    return {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}


def _is_guarded(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.If) and "__name__" in _names_in(statement.test)


def _is_command(statement: ast.stmt) -> bool:
    is_shown = isinstance(statement, ast.Assert) or "print" in _names_in(statement)
    return not (is_shown or (isinstance(statement, ast.Assign) and bound_by(statement)))
