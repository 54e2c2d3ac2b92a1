"""The files of an exercise's tests: all of them, or what the public checks need."""

import ast
import posixpath
import re
from collections import Counter
from collections.abc import Collection, Iterator

from graders.course import content_files
from graders.course.checks import PytestCheck
from graders.course.model import Exercise, TeachersTests
from graders.submission.files import Files
from graders.text import decode


def checks_of(exercise: Exercise) -> list[PytestCheck]:
    own = (c for c in exercise.spec.checks if isinstance(c, PytestCheck) and not c.disabled)
    return [check for check in own if not (check.hidden and exercise.is_public_part)]


def files_of(exercise: Exercise) -> Files:
    files, tests = content_files(exercise.tests_folder), exercise.spec.tests
    if not (tests and exercise.is_public_part):
        return files
    return public_files(files, tests, {check.function for check in checks_of(exercise)})


def public_files(files: Files, tests: TeachersTests, shown: Collection[str]) -> Files:
    """With the tests that are `shown`, and only the code and data that those can reach."""
    trees = {name: ast.parse(data) for name, data in files.items() if name.endswith(".py")}
    _cut_classes([*trees.values()], shown)
    wanted = {name.partition("::")[0] for name in shown}
    while True:
        bodies = {name: _needed(tree.body, wanted) for name, tree in trees.items()}
        used = [n for n in trees if n == tests.file or _stem(n) in (*wanted, "conftest")]
        reached = wanted | _words(*(node for name in used for node in bodies[name]))
        if reached == wanted:
            break
        wanted = reached
    code = {name: ast.unparse(ast.Module(bodies[name], [])).encode() + b"\n" for name in used}
    text = b"".join(code.values())
    data = (name for name in files.keys() - trees if posixpath.basename(name).encode() in text)
    return code | {name: files[name] for name in sorted(data)}


def _cut_classes(trees: list[ast.Module], shown: Collection[str]) -> None:
    """Takes out the other tests, then the members that only what was taken out used."""
    classes = [node for tree in trees for node in tree.body if isinstance(node, ast.ClassDef)]
    gone: set[str] = set()
    for node in classes:
        others = _other_tests(node, classes, shown)
        gone |= _words(*others)
        node.body = [member for member in node.body if member not in others] or [ast.Pass()]
    while unused := _unused_member(trees, classes, gone):
        node, member = unused
        gone |= _words(member)
        node.body = [other for other in node.body if other is not member] or [ast.Pass()]


def _other_tests(
    node: ast.ClassDef, classes: list[ast.ClassDef], shown: Collection[str]
) -> list[ast.FunctionDef]:
    # A test may be inherited, and so go by the name of another class.
    heirs = {node.name} | {one.name for one in classes if node.name in _words(*one.bases)}
    own = {name.rpartition("::")[2] for name in shown if name.partition("::")[0] in heirs}
    methods = (member for member in node.body if isinstance(member, ast.FunctionDef))
    return [one for one in methods if one.name.startswith("test") and one.name not in own]


def _unused_member(
    trees: list[ast.Module], classes: list[ast.ClassDef], among: set[str]
) -> tuple[ast.ClassDef, ast.stmt] | None:
    counts = Counter(re.findall(r"\w+", "\n".join(map(ast.unparse, trees)))) if among else Counter()
    for node in classes:
        for member in node.body:
            names = {*_defined(member)}
            is_unused = all(n in among and counts[n] == 1 and n[:4] != "test" for n in names)
            if is_unused and not _runs_anyway(member):
                return node, member
    return None


def _stem(name: str) -> str:
    return name.removesuffix(".py").partition("/")[0]


def _needed(body: list[ast.stmt], wanted: set[str]) -> list[ast.stmt]:
    kept = (node for node in body if _runs_anyway(node) or wanted.intersection(_defined(node)))
    return [node for node in kept if not _is_aside(node)]


def _is_aside(node: ast.stmt) -> bool:
    is_text = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    return is_text or (isinstance(node, ast.If) and "__main__" in ast.unparse(node.test))


def _runs_anyway(node: ast.stmt) -> bool:
    names = [*_defined(node)]
    is_hook = any(re.match(r"(?i)set_?up|tear_?down|pytest|__", name) for name in names)
    return not names or is_hook or "autouse" in _words(*getattr(node, "decorator_list", ()))


def _defined(node: ast.stmt) -> Iterator[str]:
    """`CASES.append(…)` is a part of `CASES`."""
    match node:
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
            yield node.name
            calls = (one for one in node.decorator_list if isinstance(one, ast.Call))
            yield from (
                ast.unparse(k.value).strip("'")
                for c in calls
                for k in c.keywords
                if k.arg == "name"
            )
        case ast.Assign(targets=targets):
            yield from (n.id for one in targets for n in ast.walk(one) if isinstance(n, ast.Name))
        case ast.AnnAssign(target=ast.Name(id=name)) | ast.AugAssign(target=ast.Name(id=name)):
            yield name
        case ast.Expr(ast.Call(ast.Attribute(ast.Name(name), "append" | "extend" | "update"))):
            yield name


def _words(*nodes: ast.AST) -> set[str]:
    """A fixture is asked for by a parameter's name, or by a string."""
    return {word for node in nodes for word in re.findall(r"\w+", ast.unparse(node))}


def source_of(exercise: Exercise, check: PytestCheck) -> Iterator[str]:
    """A test function as the teacher wrote it."""
    tests, name = exercise.spec.tests, check.function.rpartition("::")[2]
    text = decode((exercise.tests_folder / tests.file).read_bytes()) or "" if tests else ""
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, ast.FunctionDef) and node.name == name:
            yield ast.get_source_segment(text, node) or name
