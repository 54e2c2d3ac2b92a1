"""Where text is data, and a space or a heading is no mere wording: CSV files, and copied lines."""

import csv
from contextlib import suppress

from graders.checks.dialogue.cases import Case, Part, text_of
from graders.checks.dialogue.differences import Difference
from graders.text import squash

_TABLES = (".csv", ".tsv")


def data_difference(wanted: Part, got: Part, case: Case, is_free: bool) -> Difference | None:
    """For two outputs that show the same values."""
    if wanted.file.lower().endswith(_TABLES):
        with suppress(csv.Error):
            return _table_difference(wanted.text, got.text, is_free)
    return _unindented(wanted.text, got.text, case)


def _table_difference(wanted: str, got: str, is_free: bool) -> Difference | None:
    lines, own_lines = ([x for x in text.split("\n") if x.strip()] for text in (wanted, got))
    if not lines:
        return None
    mark = max(",;\t", key=lines[0].count)
    rows, own_rows = ([*csv.reader(found, delimiter=mark)] for found in (lines, own_lines))
    if len(own_rows) < len(rows) and not is_free:
        return Difference("missing", lines[0], "", "table")
    for line, own_line, row, own in zip(lines, own_lines, rows, own_rows, strict=False):
        cells, own_cells = [*map(squash, row)], [*map(squash, own)]
        is_shuffled = cells != own_cells and sorted(cells) == sorted(own_cells)
        is_padded = cells == own_cells and _padding(row) != _padding(own)
        if not is_free and (is_shuffled or is_padded or len(row) != len(own)):
            return Difference("wrong", line, own_line, "table")
    return None


def _padding(row: list[str]) -> list[bool]:
    return [cell.startswith(" ") for cell in row]


def _unindented(wanted: str, got: str, case: Case) -> Difference | None:
    """A line copied from a data file keeps its indentation."""
    given = {row for data in case.run.files.values() for row in text_of(data).split("\n")}
    shown = {line.rstrip() for line in got.split("\n")}
    for line in wanted.split("\n"):
        is_copied = line in given and line.strip() and line[0].isspace()
        if is_copied and line.rstrip() not in shown and line.strip() in shown:
            return Difference("spacing", line, line.strip(), "indentation")
    return None
