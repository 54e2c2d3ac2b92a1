"""Which other files a program uses, read from its text so that broken code works too."""

import posixpath
import re
from collections.abc import Callable, Iterator

_IMPORT = re.compile(
    r"(?:^|[;:])[ \t]*(?:from[ \t]+([\w.]+)[ \t]+)?import\b[ \t]*(\([^()]*\)|[^\n#;]*)"
    r"|(?:import_module|__import__)\(['\"]([\w.]+)",
    re.MULTILINE,
)
_JAVA_TYPE = re.compile(rb"\b(?:class|interface|enum|record)\s+(\w+)")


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


def java_closure(entry: str, sources: dict[str, bytes]) -> dict[str, bytes]:
    """The entry and the files of every class that it names, which leaves out tests and drafts."""
    declared: dict[bytes, str] = {}
    # Of two files that declare one class, the entry wins, then the one nearest to it.
    for name in sorted(sources, key=lambda name: _distance(name, entry)):
        for kind in _JAVA_TYPE.findall(_java_code(sources[name])):
            declared.setdefault(kind, name)
    found, waiting = {}, [entry]
    while waiting:
        if (name := waiting.pop()) not in found:
            found[name] = sources[name]
            words = set(re.findall(rb"\w+", _java_code(sources[name])))
            waiting += sorted(declared[word] for word in words & declared.keys())
    return found


def java_neighbours(source: bytes) -> set[str]:
    """The files, relative to this one's folder, in which the classes that it names would be."""
    words = {word.decode() for word in re.findall(rb"\b[A-Za-z]\w{0,100}\b", _java_code(source))}
    return {f"{word}.java" for word in words}


def _java_code(source: bytes) -> bytes:
    return re.sub(rb'(?s)//[^\r\n]*|/\*.*?(?:\*/|\Z)|"[^"\n]*"', b" ", source.replace(b"\0", b""))


def _distance(name: str, entry: str) -> tuple[bool, int, int]:
    return (
        name != entry,
        posixpath.relpath(name, posixpath.dirname(entry) or ".").count("/"),
        len(name),
    )
