"""Loads a program for its definitions, whatever else its top level does.

Each top-level statement runs on its own. One that asks for input, crashes, exits or never
ends is abandoned and the next one runs, so a file needs no `__main__` guard.
"""

import ast
import builtins
import os
import re
import sys
from collections.abc import Callable
from functools import cache
from types import CodeType
from typing import Any

from . import failures
from .interrupt import Interrupt, parse_at
from .link import Link
from .modules import Modules, instrument

Rewrite = Callable[[ast.Module], None]
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_BINDINGS = (*_DEFINITIONS, ast.Assign, ast.AnnAssign, ast.Import, ast.ImportFrom)


class Loader:
    def __init__(
        self, link: Link, modules: Modules, skipped: list[str], renew: Callable[[], None]
    ) -> None:
        """`renew` gives what follows a statement that hung its own allowance."""
        self._renew = renew
        self.problems: list[dict[str, Any]] = []
        self.skipped = set(skipped)
        self.as_main = False
        self.printed = 0
        self._link, self._modules = link, modules
        self._printed_before: dict[str, int] = {}
        self.rewrite: Rewrite | None = None
        modules.compile = self._compile
        vars(builtins).update(__loader_hooks__=self)

    def load(self) -> None:
        self.problems = []
        self._modules.forget()
        self._run(self._modules.entry, self.as_main)

    def lookup(self, spellings: list[str]) -> Any:
        """What the program calls by one of these names. Raises LookupError if nothing."""
        pattern = rf"^[ \t]*(def|class)[ \t]+({'|'.join(map(re.escape, spellings))})\b".encode()
        for path, source in self._modules.sources.items():
            if self._modules.find(spellings):
                break
            unloaded = all(module.__file__ != path for module in self._modules.loaded)
            if unloaded and path.endswith(".py") and re.search(pattern, source, re.MULTILINE):
                self._run(path, False)
        found = self._modules.find(spellings)
        if not found and not self.as_main:
            # It may be defined under the guard. Later lookups must see the same classes.
            guarded = self._modules.sources[self._modules.entry]
            if re.search(pattern, guarded, re.MULTILINE) and b"__main__" in guarded:
                self._run(self._modules.entry, True)
                found = self._modules.find(spellings)
        if not found:
            raise LookupError
        return found[0]

    def names(self) -> list[str]:
        own = [m for m in self._modules.loaded if m.__file__ not in self._modules.supplied]
        return failures.public({name for module in own for name in vars(module)})

    def starting(self, statement: str) -> bool:
        self._printed_before[statement] = self.printed
        return statement not in self.skipped

    def demonstrated(self, statement: str) -> None:
        """Code below the last definition that printed is a demo: once is enough."""
        if self.printed > self._printed_before[statement]:
            self.skipped.add(statement)

    def abandoned(self, statement: str) -> None:
        error = sys.exception()
        if isinstance(error, SyntaxError) or error is None:
            raise
        if isinstance(error, Interrupt):
            self.problems.append(error.failure)
            if error.reason != "input":
                self.skipped.add(statement)
                self._renew()
        elif not isinstance(error, SystemExit):
            self.problems.append(failures.describe(error, self._link))

    def _compile(self, path: str) -> CodeType:
        rewrite = None if path in self._modules.supplied else self.rewrite
        return compile_in_pieces(self._modules.sources[path], path, rewrite)

    def _run(self, path: str, as_main: bool) -> None:
        name = os.path.splitext(os.path.basename(path))[0]
        name = "program" if name == "__main__" else name
        self._modules.run(path, "__main__" if as_main else name)


@cache
def compile_in_pieces(source: bytes, path: str, rewrite: Rewrite | None) -> CodeType:
    tree = ast.parse(source, path)
    compile(tree, path, "exec", dont_inherit=True)
    # A rewrite must find the operations as they were written.
    instrument(list(ast.walk(tree)), weighs=not rewrite)
    if rewrite:
        rewrite(tree)
    _isolate_statements(tree, path)
    return compile(tree, path, "exec", dont_inherit=True)


def _isolate_statements(tree: ast.Module, file: str) -> None:
    last = max((i for i, s in enumerate(tree.body) if isinstance(s, _DEFINITIONS)), default=-1)
    for index, statement in enumerate(tree.body):
        if isinstance(statement, ast.ImportFrom) and statement.module == "__future__":
            continue
        if isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant):
            continue
        name = repr(f"{file}:{index}")
        is_demo = index > last and not isinstance(statement, _BINDINGS)
        wrapper = parse_at(
            statement,
            f"try:\n if __loader_hooks__.starting({name}):\n"
            f"  {f'__loader_hooks__.demonstrated({name})' if is_demo else 'pass'}\n"
            f"except BaseException: __loader_hooks__.abandoned({name})",
        )
        wrapper.body[0].body.insert(0, statement)
        tree.body[index] = wrapper
