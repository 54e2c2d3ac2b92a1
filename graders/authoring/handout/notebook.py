"""A Jupyter notebook as a statement: its cells as Markdown, without their outputs."""

from collections.abc import Callable
from typing import Any

import msgspec
from msgspec import Struct, field

from graders.authoring.handout.markup import without_secrets
from graders.errors import InputError
from graders.text import as_typed

_TEACHERS_TAGS = {"solution", "correction", "hidden", "hide-cell", "hide-input", "remove-cell"}


class Cell(Struct):
    cell_type: str
    source: str | list[str] = ""
    metadata: dict[str, Any] = field(default_factory=dict)
    attachments: dict[str, dict[str, str | list[str]]] = field(default_factory=dict)

    @property
    def text(self) -> str:
        return as_typed("".join(self.source))

    @property
    def is_graded_test(self) -> bool:
        marks = self.metadata.get("nbgrader")
        return isinstance(marks, dict) and bool(marks.get("grade") and not marks.get("solution"))

    @property
    def points(self) -> float:
        match self.metadata:
            case {"nbgrader": {"points": int(points) | float(points)}} if 0 < points < 1e6:
                return points
        return 0

    @property
    def is_teachers(self) -> bool:
        """Tagged so, collapsed, or an answer cell of nbgrader's that is all solution."""
        match self.metadata:
            case {"tags": list(tags)} if _TEACHERS_TAGS & set(map(str, tags)):
                return True
            case {"jupyter": {"source_hidden": True}}:
                return True
            case {"nbgrader": {"solution": True}}:
                return "BEGIN SOLUTION" not in self.text
        return False


class _Notebook(Struct):
    cells: list[Cell]


def cells(text: str, path: str) -> list[Cell]:
    try:
        return msgspec.json.decode(text, type=_Notebook).cells
    except (msgspec.DecodeError, RecursionError):
        raise InputError("bad-notebook", path=path) from None


def markdown(text: str, path: str, language: str, is_correction: Callable[[str], bool]) -> str:
    """`is_correction` is asked about the code of each cell."""
    parts = []
    for cell in (cell for cell in cells(text, path) if not cell.is_teachers):
        source = without_secrets(cell.text).strip("\n")
        if cell.cell_type == "markdown":
            parts.append(_with_pictures(source, cell))
        elif cell.cell_type == "code" and source.strip() and not is_correction(source):
            parts.append(f"```{language}\n{source}\n```")
    return "\n\n".join(parts) + "\n"


def _with_pictures(source: str, cell: Cell) -> str:
    for name, forms in cell.attachments.items():
        for kind, data in forms.items():
            address = f"data:{kind};base64,{''.join(''.join(data).split())}"
            source = source.replace(f"attachment:{name}", address)
    return source
