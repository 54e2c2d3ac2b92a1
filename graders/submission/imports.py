"""Which modules a Python file imports, read from its text so that broken code works too."""

import posixpath
import re
from collections.abc import Callable, Iterator

_IMPORT = re.compile(
    r"(?:^|[;:])[ \t]*(?:from[ \t]+([\w.]+)[ \t]+)?import\b[ \t]*(\([^()]*\)|[^\n#;]*)"
    r"|(?:import_module|__import__)\(['\"]([\w.]+)",
    re.MULTILINE,
)


def imported_modules(source: bytes) -> list[str]:
    text = source.decode("utf-8-sig", errors="replace").replace("\r", "\n")
    modules = []
    for package, names, dynamic in _IMPORT.findall(text):
        members = re.findall(r"(?:^|,)[\s(]*([\w.]+)", names)
        dotted = package if package.endswith(".") or not package else package + "."
        modules += [package or dynamic, *(dotted + member for member in members)]
    return [module for module in dict.fromkeys(modules) if module]


def import_closure(entry: str, read: Callable[[str], bytes | None]) -> dict[str, bytes]:
    """The entry and every local module that it reaches, by path."""
    found: dict[str, bytes] = {}
    waiting, tried = [entry], {entry}
    while waiting:
        name = waiting.pop()
        if (source := read(name)) is None:
            continue
        found[name] = source
        for module in imported_modules(source):
            fresh = set(_paths(module, name, posixpath.dirname(entry))) - tried
            tried |= fresh
            waiting += sorted(fresh)
    return found


def _paths(module: str, importer: str, root: str) -> Iterator[str]:
    relative = module.lstrip(".")
    if levels := len(module) - len(relative):
        root = "/".join(importer.split("/")[:-levels])
    for part in filter(None, relative.split(".")[:16]):
        root = posixpath.join(root, part)
        yield from (f"{root}.py", f"{root}/__init__.py")
