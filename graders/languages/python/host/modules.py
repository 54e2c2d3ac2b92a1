"""Finds, compiles and runs the student's modules."""

import ast
import os
import re
import sys
import warnings
from binascii import a2b_base64
from collections.abc import Callable
from contextlib import suppress
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import CodeType, ModuleType
from typing import Any

from . import environment, scratch
from .hashes import rewrite_hashes
from .heavy import weigh_operations
from .interrupt import let_interrupts_through
from .reuse import changes_what_it_imports, is_plain
from .steps import count_steps

# All that a plain program can reach a file with.
_FILE_WORDS = re.compile(rb"\b(open|os|pathlib|FileType)\b")


class Modules:
    def __init__(self, setup: dict[str, Any], files: dict[str, bytes]) -> None:
        self.scratch: str = setup["scratch"]
        self.sources: dict[str, bytes] = {}
        self._original = files
        self._rewritten: dict[str, str] = {}
        self._names: list[str] = setup["modules"]
        self.entry = self.path(setup["entry"])
        self.supplied = {self.path(name) for name in setup["supplied"]}
        self.loaded: list[ModuleType] = []
        self.compile: Callable[[str], CodeType] = self._compile
        self._packages: dict[str, str] = setup["packages"]
        warnings.simplefilter("ignore")
        self._hook_imports()
        # Done once here, not in every run. Whatever fails will fail again, in front of the student.
        for name in setup["preload"]:
            with suppress(Exception):
                __import__(name)
        self._read(files)
        self._study()

    def rewrite(self, sources: dict[str, str], plays: bool) -> None:
        """Replace some of the original files. Loading for definitions compiles them its own way."""
        if sources != self._rewritten:
            self._rewritten = sources
            self._read(self._original | {name: a2b_base64(text) for name, text in sources.items()})
            self.restore_folder()
            if plays or not self._is_readable:
                self._study()

    def _read(self, files: dict[str, bytes]) -> None:
        self._files = self._laid_out = files
        self.sources = {self.path(name): data for name, data in files.items()}
        self._code: dict[str, CodeType] = {}

    def _study(self) -> None:
        """Compile the program, and see whether its runs can share a process."""
        self.is_plain = self.meddles = self._is_readable = False
        paths = [*map(self.path, self._names)]
        with suppress(Exception):
            own = {name.removesuffix(".py").rpartition("/")[2] for name in self._names}
            trees = {path: ast.parse(self.sources[path], path) for path in paths}
            nodes = [node for tree in trees.values() for node in ast.walk(tree)]
            self.meddles = changes_what_it_imports(nodes)
            are_plain = is_plain(nodes, own - sys.stdlib_module_names) and not self.meddles
            instrument(nodes)
            for path, tree in trees.items():
                self._code[path] = compile(tree, path, "exec", dont_inherit=True)
            self.is_plain, self._is_readable = are_plain, True
        self._uses_files = not self.is_plain or any(
            _FILE_WORDS.search(self.sources[path]) for path in paths
        )
        self._is_untouched = True

    def path(self, name: str) -> str:
        return os.path.join(self.scratch, *name.split("/"))

    def restore_folder(self) -> None:
        scratch.restore(self.scratch, self._files)

    def lay_out(self, data: dict[str, bytes]) -> None:
        """The folder for one run, with that run's own data files beside the entry."""
        if self._uses_files and (data or not self._is_untouched):
            folder = self.entry.removeprefix(self.scratch + os.sep).replace(os.sep, "/")
            prefix = folder[: folder.rfind("/") + 1]
            self._laid_out = self._files | {prefix + name: data[name] for name in data}
            scratch.restore(self.scratch, self._laid_out)
        self._is_untouched = False

    def changes(self) -> dict[str, object]:
        """The files that the run wrote or removed."""
        with suppress(OSError, RecursionError):
            if self._uses_files:
                return scratch.changes(self.scratch, self._laid_out, os.path.dirname(self.entry))
        return {}

    def enter(self) -> None:
        """Look like `python entry.py`, run from the entry's folder."""
        folder = os.path.dirname(self.entry)
        os.chdir(folder)
        sys.argv = [os.path.basename(self.entry)]
        sys.path.insert(0, folder)
        if folder != self.scratch:
            sys.path.append(self.scratch)
        for path in self.sources:
            name, suffix = os.path.splitext(os.path.basename(path))
            beside = suffix == ".py" and os.path.dirname(path) == folder and path != self.entry
            if beside and name not in sys.builtin_module_names:
                sys.modules.pop(name, None)

    def run(self, path: str, name: str) -> ModuleType:
        module = ModuleType(name)
        module.__file__ = path
        # A file called random.py must not stand in for the real one that it imports.
        if name == "__main__" or name not in sys.stdlib_module_names:
            sys.modules[name] = module
        self._execute(module, path)
        return module

    def forget(self) -> None:
        for module in self.loaded:
            if sys.modules.get(module.__name__) is module:
                del sys.modules[module.__name__]
        self.loaded = []

    def find(self, names: list[str]) -> Any:
        """Everything that goes by one of these names, the entry's own first."""
        return [vars(m)[name] for m in self.loaded for name in names if name in vars(m)]

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name in self._packages:
            return _package_spec(name, self._packages[name])
        own_name = os.path.join(os.path.dirname(self.entry), name + ".py") == self.entry
        if own_name and name in sys.stdlib_module_names:
            return PathFinder.find_spec(
                name, [p for p in sys.path if not p.startswith(self.scratch)]
            )
        return None

    def _execute(self, module: ModuleType, path: str) -> None:
        self.loaded.append(module)
        exec(self.compile(path), vars(module))

    def _compile(self, path: str) -> CodeType:
        if path not in self._code:
            try:
                tree = ast.parse(self.sources[path], path)
                instrument(list(ast.walk(tree)))
                self._code[path] = compile(tree, path, "exec", dont_inherit=True)
            except RecursionError:
                # Python compiles deeper text than trees. CPU time is then the only limit.
                self._code[path] = compile(self.sources[path], path, "exec", dont_inherit=True)
        return self._code[path]

    def _hook_imports(self) -> None:
        load = SourceFileLoader.exec_module

        def exec_module(loader: SourceFileLoader, module: ModuleType) -> None:
            if loader.path in self.sources:
                self._execute(module, loader.path)
            else:
                load(loader, module)
                environment.adapt(module)

        setattr(SourceFileLoader, "exec_module", exec_module)  # noqa: B010
        sys.meta_path.insert(-1, self)
        sys.dont_write_bytecode = not sys.pycache_prefix


def _package_spec(name: str, path: str) -> ModuleSpec | None:
    """Found by its own path: a sandbox does not let the folder of all packages be listed."""
    from importlib.util import spec_from_file_location

    if not os.path.isdir(path):
        return spec_from_file_location(name, path)
    if os.path.exists(start := os.path.join(path, "__init__.py")):
        return spec_from_file_location(name, start)
    namespace = ModuleSpec(name, None, is_package=True)
    namespace.submodule_search_locations = [path]
    return namespace


def instrument(nodes: list[ast.AST], weighs: bool = True) -> None:
    """Lines, docstrings and behaviour stay as they are."""
    for node in nodes:
        count_steps(node)
        if weighs:
            weigh_operations(node)
        rewrite_hashes(node)
        let_interrupts_through(node)
