"""A Jupyter notebook as one script, from which each line's cell can be found again.

IPython's own syntax is rewritten here, line for line. Its transformer takes longer to import than
a whole grade does, and gives calls that only a running IPython can answer.
"""

import ast
import posixpath
import re
from contextlib import suppress

import msgspec

from graders.errors import InputError
from graders.languages.python.outline import UNPARSABLE, parsed, read
from graders.languages.python.statements import parse
from graders.results import Phrase, say
from graders.submission.files import Files
from graders.submission.plain_source import encoded, text_of
from graders.submission.signs import Code, Signs
from graders.text import decode

MARK = "# %% cell "
_STAND_INS = "display = print; clear_output = lambda *_, **__: None"
_DISPLAY = re.compile(r"^from IPython\.(?:core\.)?display import .*", re.MULTILINE)
_WRITES = re.compile(r"\s*%%(?:write)?file +(\w[\w.-]{0,100}) *\n")
_WRAPPERS = ("time", "capture", "prun")
_COMMANDS = "pip3?|conda|mamba|cd|ls|pwd|cat|mkdir|rm|cp|mv|clear|who|whos|history|reset|run"
_COMMANDS += "|matplotlib|load_ext|timeit|python3?"
_REWRITES = (
    (r"(\s*(?:[\w.]+\s*=\s*)?)%(?:time|prun)\s+(.*)", r"\1\2"),
    (r"(\s*)time\s+(\w.*)", r"\1\2"),
    (r"(\s*[\w., ]+=\s*)[!%].*", r"\1[]"),
    (
        rf"(\s*)(?:%[A-Za-z%].*|![^=].*|\?.*|[\w.*%]+\?\??\s*|(?:{_COMMANDS})\s+[^=(\s].*)",
        r"\1pass",
    ),
)
_MAX_REWRITES = 40
_MAX_LINES = 10_000


class _Cell(msgspec.Struct):
    cell_type: str
    source: str | list[str] = ""


class _Notebook(msgspec.Struct):
    cells: list[_Cell]


def unpacked(name: str, data: bytes) -> Files:
    """The script, and the files that its `%%writefile` cells make."""
    try:
        notebook = msgspec.json.decode(decode(data) or "", type=_Notebook)
    except (msgspec.DecodeError, RecursionError):
        raise InputError("bad-notebook", path=name) from None
    code = ("".join(cell.source) for cell in notebook.cells if cell.cell_type == "code")
    if sum(text.count("\n") + 1 for text in code) > _MAX_LINES:
        raise InputError("long-notebook", path=name, limit=_MAX_LINES)
    parts, written = [], {}
    for number, cell in enumerate(notebook.cells, 1):
        text = re.sub(r"\r\n?", "\n", "".join(cell.source).replace(MARK, "#"))
        if cell.cell_type == "code":
            if file := _WRITES.match(text):
                written[posixpath.join(posixpath.dirname(name), file[1])] = encoded(
                    text[file.end() :]
                )
            parts.append(f"{MARK}{number}\n{cell_code(text)}\n")
        elif title := text.strip().partition("\n")[0].replace("\0", ""):
            # Titles tell where one exercise ends and the next begins.
            parts.append(f"## {title.lstrip('# ')[:60]}\n")
    if any("display(" in part for part in parts):
        parts.insert(0, _STAND_INS + "\n")
    return {**written, name: encoded("".join(parts))}


def exported(source: bytes) -> bytes:
    """A script that Jupyter or Colab made from a notebook. Anything else comes back as it is."""
    text = _as_python(re.sub(r"\r\n?", "\n", decode(source) or ""))
    if (tree := parsed(text)) is None or b"NameError" in source:
        return source
    lines = text.split("\n")
    statements = [n for n in ast.walk(tree) if isinstance(n, ast.Expr | ast.Assign)]
    for statement in sorted(statements, key=lambda s: s.lineno, reverse=True):
        call = statement.value
        if isinstance(call, ast.Call) and ast.unparse(call.func).startswith("get_ipython()."):
            words = [str(a.value) for a in call.args if isinstance(a, ast.Constant)]
            words = words[0].split(" ", 1) if len(words) == 1 else words
            wraps = len(words) > 1 and words[0] in _WRAPPERS and "magic" in ast.unparse(call.func)
            code = _as_python(words[-1]).strip("\n") if wraps else "[]"
            if isinstance(statement, ast.Assign):
                code = f"{ast.unparse(statement.targets[0])} = {code}"
            indent = lines[statement.lineno - 1][: statement.col_offset]
            span = slice(statement.lineno - 1, statement.end_lineno)
            lines[span] = [indent + line for line in code.split("\n")]
    return encoded(_DISPLAY.sub(_STAND_INS, "\n".join(lines)))


def without_scratch(script: bytes, signs: Signs) -> tuple[bytes, list[Phrase]]:
    """Jupyter runs the other cells of a notebook that has a broken one, and so do we.

    If some of the answer is nowhere but in a broken cell, that cell stays, and its error is shown.
    """
    if parsed(script):
        return script, []
    cells = re.split(f"(?m)^(?={MARK})", script.decode())
    broken = [cell for cell in cells if parsed(cell) is None]
    sound = "".join(cell for cell in cells if cell not in broken)
    notes = []
    for index, cell in enumerate(cells):
        if cell in broken and sound.strip() and _is_scratch(cell, sound, broken, signs):
            mark, _, code = cell.partition("\n")
            cells[index] = mark + "\n" + "\n" * code.count("\n")
            notes.append(say("reading.broken-cell", cell=mark.removeprefix(MARK)))
    return "".join(cells).encode(), notes[:10]


def _is_scratch(cell: str, sound: str, broken: list[str], signs: Signs) -> bool:
    if signs.by_names:
        return Code(cell).names_of(signs) <= Code(sound).names_of(signs)
    weights = [Code(text).weight(signs) for text in (sound, "".join(broken))]
    holds_answer = weights[0] >= weights[1] and (not signs.plays or read(sound.encode()).acts)
    return holds_answer or not Code(cell).weight(signs)


def cell_of(lines: list[str], line: int) -> tuple[int | None, int]:
    """The cell that holds this line of the script, and the line's number within it."""
    for start in reversed(range(min(line, len(lines)))):
        if lines[start].startswith(MARK):
            return int(lines[start].removeprefix(MARK)), line - start - 1
    return None, line


def cell_code(code: str) -> str:
    if magic := re.match(r"\s*%%(\w+)", code):
        if magic[1] not in _WRAPPERS:
            return ""
        code = re.sub(r"%%.*", "", code, count=1)
    # IPython takes the first line's indentation off every line.
    if indent := re.match(r"\n*([ \t]+)\S", code):
        code = re.sub(f"(?m)^{indent[1]}", "", code)
    if re.fullmatch(rf"\s*({_COMMANDS})( +[-/~.][\w/.-]*)?\s*", code):
        return ""
    code = _as_python(_DISPLAY.sub(_STAND_INS, code))
    return text_of(exported(code.encode())) if "get_ipython()" in code else code


def _as_python(code: str) -> str:
    """Only lines that Python refuses are rewritten: one within a text may well start with % or !."""
    lines = code.split("\n")
    for _ in range(_MAX_REWRITES if len(code) < 200_000 else 0):
        with suppress(*UNPARSABLE):
            try:
                parse("\n".join(lines))
            except SyntaxError as error:
                at = min(max(error.lineno or 1, 1), len(lines)) - 1
                fitting = (re.fullmatch(old, lines[at][:1000]) for old, _ in _REWRITES)
                rewritten = [f.expand(r[1]) for f, r in zip(fitting, _REWRITES, strict=True) if f]
                if rewritten:
                    lines[at] = rewritten[0]
                    continue
        break
    return "\n".join(lines)
