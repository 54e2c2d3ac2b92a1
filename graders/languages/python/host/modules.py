"""Finds, compiles and runs the student's modules."""

import ast
import os
import sys
import warnings
from collections.abc import Callable
from contextlib import suppress
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import CodeType, ModuleType
from typing import Any

from . import scratch, surroundings
from .reuse import is_plain
from .unwinding import let_interrupts_through


class Modules:
    def __init__(self, setup: dict[str, Any], files: dict[str, bytes]) -> None:
        self.scratch: str = setup["scratch"]
        self.sources = {self.path(name): data for name, data in files.items()}
        self._files = files
        self.entry = self.path(setup["entry"])
        self.supplied = {self.path(name) for name in setup["supplied"]}
        self.loaded: list[ModuleType] = []
        self.compile: Callable[[str], CodeType] = self._compile
        self._code: dict[str, CodeType] = {}
        self._packages: dict[str, str] = setup["packages"]
        warnings.simplefilter("ignore")
        self._hook_imports()
        # Done once here, not in every run. Whatever fails will fail again, in front of the student.
        for name in setup["preload"]:
            with suppress(Exception):
                __import__(name)
        self.is_plain = False
        with suppress(Exception):
            own = [name.removesuffix(".py").rpartition("/")[2] for name in setup["modules"]]
            trees = {
                path: ast.parse(self.sources[path], path)
                for path in map(self.path, setup["modules"])
            }
            local = set(own) - sys.stdlib_module_names
            are_plain = all(is_plain(tree, local) for tree in trees.values())
            for path, tree in trees.items():
                if are_plain and b"except" in self.sources[path]:
                    let_interrupts_through(tree)
                self._code[path] = compile(tree, path, "exec", dont_inherit=True)
            self.is_plain = are_plain

    def path(self, name: str) -> str:
        return os.path.join(self.scratch, *name.split("/"))

    def restore_folder(self) -> None:
        scratch.restore(self.scratch, self._files)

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
            folder = os.path.join(self._packages[name], name)
            from importlib.util import spec_from_file_location

            is_package = os.path.isdir(folder)
            location = os.path.join(folder, "__init__.py") if is_package else folder + ".py"
            return spec_from_file_location(name, location)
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
            self._code[path] = compile(self.sources[path], path, "exec", dont_inherit=True)
        return self._code[path]

    def _hook_imports(self) -> None:
        load = SourceFileLoader.exec_module

        def exec_module(loader: SourceFileLoader, module: ModuleType) -> None:
            if loader.path in self.sources:
                self._execute(module, loader.path)
            else:
                load(loader, module)
                surroundings.adapt(module)

        setattr(SourceFileLoader, "exec_module", exec_module)  # noqa: B010
        sys.meta_path.insert(-1, self)
        sys.dont_write_bytecode = True
