"""A Jupyter notebook as one script, from which each line's cell can be found again."""

import ast
import re
import warnings

import msgspec

from graders.errors import InputError
from graders.text import decode

_MARK = "# %% cell "
_MAGIC = re.compile(r"^([ \t]*)(?:%[A-Za-z%]|![^=]).*", re.MULTILINE)
_DISPLAY = re.compile(r"^from IPython\.display import .*", re.MULTILINE)
_STAND_INS = "display = print; clear_output = lambda *_, **__: None"


class _Cell(msgspec.Struct):
    cell_type: str
    source: str | list[str] = ""


class _Notebook(msgspec.Struct):
    cells: list[_Cell]


def as_script(name: str, data: bytes) -> bytes:
    try:
        notebook = msgspec.json.decode(decode(data) or "", type=_Notebook)
    except (msgspec.DecodeError, RecursionError):
        raise InputError("bad-notebook", path=name) from None
    parts = []
    for number, cell in enumerate(notebook.cells, 1):
        code = "".join(cell.source).replace(_MARK, "#").replace("\r\n", "\n")
        other_language = code.startswith("%%") and not code.startswith(("%%time", "%%capture"))
        if cell.cell_type == "code" and not other_language:
            code = _DISPLAY.sub(_STAND_INS, code)
            try:
                with warnings.catch_warnings(action="ignore"):
                    ast.parse(code[:100_000])
            except (SyntaxError, ValueError, RecursionError, MemoryError):
                # Only then, since a line of a text may well start with % or !.
                code = _MAGIC.sub(r"\1pass", code)
            parts.append(f"{_MARK}{number}\n{code}\n")
    if any("display(" in part for part in parts):
        parts.insert(0, _STAND_INS + "\n")
    return "".join(parts).encode()


def cell_of(lines: list[str], line: int) -> tuple[int | None, int]:
    """The cell that holds this line of the script, and the line's number within it."""
    for start in reversed(range(min(line, len(lines)))):
        if lines[start].startswith(_MARK):
            return int(lines[start].removeprefix(_MARK)), line - start - 1
    return None, line
