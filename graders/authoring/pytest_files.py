"""Reads what a teacher gives `grade new --tests`: a test file, and what it needs beside it."""

import ast
import sys
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path, PurePosixPath

from msgspec import Struct

from graders import languages
from graders.course.model import TeachersTests
from graders.errors import InputError
from graders.languages.python.statements import bound_by
from graders.submission import Submission
from graders.submission.files import Files

_MAX_BYTES = 1_000_000


class PytestFiles(Struct, frozen=True):
    spec: TeachersTests
    files: Files
    module: str
    """The name under which they import the solution's entry."""


def read(path: Path, solution: Submission) -> PytestFiles:
    if languages.of(solution.entry).name != "python" or path.suffix != ".py":
        raise InputError("tests-not-python", path=str(path))
    defined = {name for file in solution.files for name in _defined(solution, file)}
    stems = [PurePosixPath(name).stem for name in (solution.entry, *solution.files)]
    waiting = [path, *filter(Path.is_file, [path.with_name("conftest.py")])]
    files, taken = Files(), dict[str, set[str]]()
    while waiting:
        file = waiting.pop()
        files[file.name], tree = _parsed(file)
        files |= _data_named_in(tree, path.parent)
        for module, names in _imports(tree).items():
            beside = path.with_name(f"{module}.py")
            # The solution may have another name here, and the skeleton may lie beside the tests.
            if module in stems or (names & defined and not _is_installed(module, path.parent)):
                taken.setdefault(module, set()).update(names & defined)
            elif beside.is_file() and beside.name not in files:
                waiting.append(beside)
    if not taken:
        raise InputError("tests-elsewhere", path=str(path), module=stems[0])
    modules = sorted(taken, key=lambda module: (module != stems[0], module in stems, module))
    used = sorted({name for own in taken.values() for name in own})
    spec = TeachersTests(file=path.name, modules=tuple(modules), names=tuple(used))
    return PytestFiles(spec, files, stems[0] if modules[0] in stems else modules[0])


def _defined(solution: Submission, file: str) -> Iterator[str]:
    try:
        body = ast.parse(solution.files[file]).body
    except (SyntaxError, ValueError):
        return
    own = (node for node in body if not isinstance(node, ast.Import | ast.ImportFrom))
    yield from (name for node in own for name in bound_by(node))


def _parsed(path: Path) -> tuple[bytes, ast.Module]:
    try:
        data = path.read_bytes()
        return data, ast.parse(data)
    except FileNotFoundError:
        raise InputError("not-found", path=str(path)) from None
    except OSError as error:
        raise InputError("unreadable", path=str(path), why=error.strerror or "") from None
    except (SyntaxError, ValueError) as error:
        raise InputError("tests-unloadable", file=str(path), why=f"SyntaxError: {error}") from None


def _imports(tree: ast.Module) -> dict[str, set[str]]:
    """The names that it takes from each module."""
    nodes, found = [*ast.walk(tree)], dict[str, set[str]]()
    dotted = [(ast.unparse(n.value), n.attr) for n in nodes if isinstance(n, ast.Attribute)]
    for node in nodes:
        if isinstance(node, ast.ImportFrom) and node.module:
            names = {alias.name for alias in node.names}
            found.setdefault(node.module, set()).update(
                _free_names(nodes) if "*" in names else names
            )
        for alias in node.names if isinstance(node, ast.Import) else ():
            own = (name for owner, name in dotted if owner == (alias.asname or alias.name))
            found.setdefault(alias.name, set()).update(own)
    return found


def _free_names(nodes: list[ast.AST]) -> set[str]:
    variables = [node for node in nodes if isinstance(node, ast.Name)]
    bound = {node.id for node in variables if isinstance(node.ctx, ast.Store)}
    bound |= {node.name for node in nodes if isinstance(node, ast.FunctionDef | ast.ClassDef)}
    bound |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    return {node.id for node in variables} - bound


def _is_installed(module: str, home: Path) -> bool:
    if (top := module.partition(".")[0]) in sys.stdlib_module_names or top != module:
        return True
    spec = find_spec(top)
    return bool(spec and spec.origin and Path(spec.origin).parent != home.resolve())


def _data_named_in(tree: ast.Module, folder: Path) -> Files:
    texts = {n.value for n in ast.walk(tree) if isinstance(n, ast.Constant)}
    names = {text for text in texts if isinstance(text, str) and not text.endswith(".py")}
    nearby = (path for pattern in ("*.*", "*/*.*") for path in sorted(folder.glob(pattern)))
    return {
        name: path.read_bytes()
        for path in nearby
        if (name := path.relative_to(folder).as_posix()) in names or {*name.split("/")} <= names
        if path.is_file() and path.stat().st_size <= _MAX_BYTES
    }
