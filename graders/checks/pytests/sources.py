"""The files of an exercise's tests: all of them, or what the public checks need."""

import ast
import posixpath
import re
from collections.abc import Collection, Iterator

from graders.course import content_files
from graders.course.checks import PytestCheck
from graders.course.model import Exercise, TeachersTests
from graders.submission.files import Files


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
    classes = [
        node for tree in trees.values() for node in tree.body if isinstance(node, ast.ClassDef)
    ]
    for node in classes:
        # A test may be inherited, and so go by the name of another class.
        heirs = {node.name} | {c.name for c in classes if node.name in _words(*c.bases)}
        own = {name.rpartition("::")[2] for name in shown if name.partition("::")[0] in heirs}
        node.body = _needed(node.body, own, keeps_helpers=True) or [ast.Pass()]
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


def _stem(name: str) -> str:
    return name.removesuffix(".py").partition("/")[0]


def _needed(body: list[ast.stmt], wanted: set[str], keeps_helpers: bool = False) -> list[ast.stmt]:
    """The statements that define these names, those that they need, and those that run anyway."""
    kept: list[ast.stmt] = []
    while True:
        words = wanted | {word for word in _words(*kept) if not word.startswith("test")}
        now = [node for node in body if _is_needed(node, words, keeps_helpers)]
        if len(now) == len(kept):
            return kept
        kept = now


def _is_needed(node: ast.stmt, words: set[str], is_member: bool) -> bool:
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
        return False
    if isinstance(node, ast.If) and "__main__" in ast.unparse(node.test):
        return False
    names = set(_defined(node))
    is_hook = any(re.match(r"_*(set_?up|tear_?down|pytest)|__|maxDiff", n, re.I) for n in names)
    is_automatic = "autouse" in _words(*getattr(node, "decorator_list", ()))
    is_helper = is_member and not any(name.startswith("test") for name in names)
    return not names or is_hook or is_automatic or is_helper or not names.isdisjoint(words)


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
