"""A teacher's notebook, with or without nbgrader's marks: its solution, starter and examples."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from graders import languages
from graders.authoring.calls.candidates import is_a_test
from graders.authoring.formats import parts
from graders.authoring.formats.parts import Parts, SourceLine
from graders.authoring.formats.points import Award
from graders.authoring.handout import markup, notebook
from graders.authoring.handout.notebook import Cell
from graders.authoring.material import Passage
from graders.languages.declarations import Wanted
from graders.languages.python.outline import DEFINITIONS, parsed
from graders.messages import word
from graders.results import say
from graders.submission.notebook import cell_code

_AUTOTEST = re.compile(r"(?m)^#+ *(HASHED +)?AUTOTEST +(.*)")
_MARK = re.compile(r"\s*#.*\b(BEGIN|END) SOLUTION")


class _Code(NamedTuple):
    cell: Cell
    text: str
    """As Python, line for line."""
    origin: str


def taken_apart(text: str, path: Path, lang: str) -> Parts:
    passages, code = list[Passage](), list[_Code]()
    for origin, cell in _cells(text, path, lang):
        if cell.cell_type == "code":
            code.append(_Code(cell, cell_code(cell.text), origin))
        passages += _passages(cell, origin)
    program = [one for one in code if not _only_tests(one)]
    is_marked = any(one.cell.is_teachers or _MARK.search(one.text) for one in program)
    public = "\n".join(markup.public(one.text) for one in passages if not one.is_secret)
    return Parts(
        solution=_solution(program),
        starter=_starter(program, public, lang) if is_marked else "",
        passages=passages,
        has_statement=any(one.text.strip() and not one.is_code for one in passages),
        awards=[*_awards(notebook.cells(text, str(path)))],
    )


def _awards(cells: list[Cell]) -> Iterator[Award]:
    above: set[str] = set()
    for cell in cells:
        if cell.is_graded_test:
            yield Award(cell.points, set(re.findall(r"\w+", cell.text)), above)
            continue
        defined = parts.defined_in(cell_code(cell.text)) if cell.cell_type == "code" else set()
        above = defined or above
        yield Award(cell.points, defined)


def passages_in(text: str, path: Path, lang: str) -> list[Passage]:
    return [one for origin, cell in _cells(text, path, lang) for one in _passages(cell, origin)]


def _cells(text: str, path: Path, lang: str) -> Iterator[tuple[str, Cell]]:
    for number, cell in enumerate(notebook.cells(text, str(path)), 1):
        yield word(say("new.cell", path=str(path), number=number), lang), cell


def _passages(cell: Cell, origin: str) -> Iterator[Passage]:
    is_code = cell.cell_type == "code"
    text = cell_code(cell.text) if is_code else cell.text
    if is_code or cell.cell_type == "markdown":
        yield Passage(Path(origin), text, 1, is_code, cell.is_teachers, goes_on=True)
    for found in _AUTOTEST.finditer(text) if is_code else ():
        line = text.count("\n", 0, found.start()) + 1
        is_secret = bool(found[1]) or line in markup.secret_lines(text) or cell.is_teachers
        tree = parsed(found[2])
        for node in tree.body if tree else ():
            source = f">>> {ast.unparse(node)}"
            yield Passage(Path(origin), source, line, is_secret=is_secret, goes_on=True)


def _only_tests(code: _Code) -> bool:
    if code.cell.is_graded_test:
        return True
    tree = parsed(code.text)
    nodes = tree.body if tree else []
    tests = [n for n in nodes if isinstance(n, ast.FunctionDef) and is_a_test(n)]
    checks = (one for node in nodes for one in ast.walk(node) if isinstance(one, ast.Assert))
    defines = any(isinstance(node, DEFINITIONS) and node not in tests for node in nodes)
    return any(checks) and not (defines or "BEGIN SOLUTION" in code.text or "input(" in code.text)


def _solution(program: list[_Code]) -> list[SourceLine]:
    """A skeleton gives way to the correction that follows it, and need not even be Python."""
    found, later = list[SourceLine](), set[str]()
    for code in reversed(program):
        named = set(re.findall(r"(?m)^(?:def|class) +(\w+)", code.text))
        if parsed(code.text) or not (named and named <= later):
            lines = parts.numbered(code.text.rstrip() + "\n\n", code.origin)
            lines = parts.without_definitions(lines, later)
            found[:0] = [line for line in lines if not _MARK.match(line.text)]
        later |= named
    return found


def _starter(program: list[_Code], public: str, lang: str) -> str:
    """Where a whole cell is the teacher's, students get the headers that the rest speaks of."""
    prompt, python = word(say("new.your-code"), lang), languages.of("notebook.py")
    shown = {at: markup.without_secrets(one.text) for at, one in enumerate(program)}
    shown = {at: text for at, text in shown.items() if not program[at].cell.is_teachers}
    begun = set(re.findall(r"(?m)^(?:def|class) +(\w+)", "\n".join(shown.values())))
    spoken = set(re.findall(r"\w+", public)) - begun
    for at, code in enumerate(program):
        if at not in shown and parsed(code.text):
            declared = [one for one in python.declarations(code.text) if one.owner in spoken]
            headers = [one.name for one in declared if one.own_name in (*spoken, "__init__")]
            shown[at] = python.starter(code.text, Wanted(headers, (), (), prompt, False))
    cells = [shown[at].strip("\n") for at in sorted(shown) if not _only_shows(shown[at])]
    return "\n\n\n".join(cells or [f"# {prompt}"]) + "\n"


def _only_shows(code: str) -> bool:
    """As `squares(10)` does, which outside a notebook shows nothing."""
    tree = parsed(code)
    is_bare = tree is not None and all(isinstance(node, ast.Expr) for node in tree.body)
    return is_bare and not re.search(r"print\(|\.\w+\(|\.\.\.", code)
