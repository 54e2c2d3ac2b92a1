"""Marks as tables. A mark that is missing or not final is an empty cell, never a zero."""

import csv
import io
import re
from collections.abc import Iterator

from graders.batch.intake.table import saved_workbook
from graders.batch.settle.marks import Row
from graders.batch.task import Task, scored_checks
from graders.messages import number
from graders.results import tidy
from graders.text import printable

Cell = str | float | None


def scaled(mark: float, out_of: float, scale: float | None) -> float:
    return tidy(round(mark * scale / out_of, 2)) if scale and scale != out_of else mark


def marks(rows: list[Row], task: Task, scale: float | None) -> list[list[Cell]]:
    """Checks and exercises keep their own points; only the mark is rescaled."""
    details = _exercises if task.assignment else _checks
    headings = (
        [*(exercise.id for exercise in task.exercises), "days_late", "late_penalty"]
        if task.assignment
        else ["bonus", "file", *(check.id for check in scored_checks(task.exercises[0]))]
    )
    table: list[list[Cell]] = [["id", "name", "mark", "out_of", "status", *headings, "comment"]]
    for row in rows:
        status = " ".join([*(["final"] if row.mark is not None else []), *row.flags])
        mark = None if row.mark is None else scaled(row.mark, task.points, scale)
        head: list[Cell] = [row.id, row.name, mark, tidy(scale or task.points), status]
        table.append([*head, *details(row), row.comment])
    return table


def _exercises(row: Row) -> list[Cell]:
    return [*(part.mark for part in row.parts), row.delay.days, row.delay.penalty]


def _checks(row: Row) -> list[Cell]:
    report = row.parts[0].settled
    results = report.checks if report else []
    decided = {c.id: tidy(c.score) for c in results if c.status not in ("undecided", "error")}
    graded: list[Cell] = [report.bonus, report.entry] if report else [None, None]
    return [*graded, *(decided.get(check.id) for check in scored_checks(row.parts[0].exercise))]


def as_csv(table: list[list[Cell]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([_inert(cell) for cell in row] for row in table)
    return text.getvalue().encode("utf-8-sig")


def as_xlsx(table: list[list[Cell]]) -> bytes:
    import openpyxl
    from openpyxl.styles import Font

    book = openpyxl.Workbook()
    sheet = book.worksheets[0]
    for row, cells in enumerate(table, 1):
        for column, value in enumerate(cells, 1):
            cell = sheet.cell(
                row, column, printable(value)[:30_000] if isinstance(value, str) else value
            )
            if isinstance(value, str):
                cell.data_type = "s"  # Or text that starts with = would be a formula.
                cell.quotePrefix = _inert(value) != printable(value)
            if row == 1:
                cell.font = Font(bold=True)
                sheet.column_dimensions[cell.column_letter].width = (
                    28 if column == 2 else len(str(value)) + 6
                )
    sheet.freeze_panes = "C2"
    return saved_workbook(book)


def to_paste(rows: list[Row], out_of: float, scale: float | None) -> Iterator[bytes]:
    """For a French school gradebook: class order, a tab, a decimal comma, out of 20."""
    listed = [row for row in rows if row.person.row is not None] or rows
    for row in listed:
        mark = "" if row.mark is None else number(scaled(row.mark, out_of, scale or 20), "fr")
        name = " ".join(row.name.replace('"', "'").split())
        yield f"{_inert(name)}\t{mark}\r\n".encode()


def _inert(cell: Cell) -> Cell:
    if not isinstance(cell, str):
        return cell
    # Opened with another separator, a cell is cut in two, so every part must be harmless.
    return re.sub(r"(^|[;\t\n])(?=\s*[\"']?[=+\-@])", r"\1'", printable(cell))
