"""A CSV or xlsx file as rows of text, which can be written back with a few cells changed."""

import csv
import io
import re
import zipfile
from collections.abc import Iterable, Mapping
from datetime import datetime
from pathlib import Path
from typing import Any

from graders.errors import InputError
from graders.text import decode

MAX_MEGABYTES = 20
MAX_ROWS = 20_000
MAX_COLUMNS = 1000
Changes = Mapping[tuple[int, int], str | float]
_FIELD = r'"(?:[^"]|"")*"|[^{0}\r\n]*'


class Table:
    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            with path.open("rb") as file:
                self.data = file.read((MAX_MEGABYTES << 20) + 1)
        except FileNotFoundError:
            raise InputError("not-found", path=str(path)) from None
        except OSError as error:
            raise InputError("unreadable", path=str(path), why=error.strerror or "") from None
        self.is_workbook = self.data.startswith(b"PK")
        if len(self.data) > MAX_MEGABYTES << 20:
            raise InputError("roster-too-large", path=str(path), rows=MAX_ROWS, limit=MAX_MEGABYTES)
        self.rows = self._read_workbook() if self.is_workbook else self._read_text()
        if len(self.rows) > MAX_ROWS:
            raise InputError("roster-too-large", path=str(path), rows=MAX_ROWS, limit=MAX_MEGABYTES)

    def rewritten(self, changes: Changes, separator: str = ";") -> bytes:
        """In the same format, every other cell as it was. A `;` file gets decimal commas.

        `separator` is for a file of one column, which shows none.
        """
        if self.is_workbook:
            book = self._workbook(values=False)
            sheet = book[self._sheet]
            for (row, column), value in changes.items():
                cell = sheet.cell(row + 1, column + 1, value)
                cell.data_type = "s" if isinstance(value, str) else "n"
            return saved_workbook(book)
        records = [list(record) for record in self._records]
        if self._preamble or any(record[1:] for record in records):
            separator = self._separator
        for (row, column), value in changes.items():
            records[row] += [""] * (column + 1 - len(records[row]))
            text = str(value)
            if separator == ";" and not isinstance(value, str):
                text = text.replace(".", ",")
            needs_quotes = re.search(f'["\r\n{separator}]', text)
            records[row][column] = '"' + text.replace('"', '""') + '"' if needs_quotes else text
        lines = (separator.join(r) + self._ends[n] for n, r in enumerate(records))
        return (self._preamble + "".join(lines)).encode(self._encoding, errors="xmlcharrefreplace")

    def _read_text(self) -> list[list[str]]:
        text = decode(self.data)
        if text is None or text.count("\0") > len(text) // 10 or self.data.startswith(b"\xd0\xcf"):
            raise InputError("bad-roster", path=str(self.path))
        text = text.lstrip("\ufeff")
        # The encoding that gives the same bytes back.
        encodings = ("utf-8", "utf-8-sig", "cp1252", "latin-1", "utf-16")
        self._encoding = next(
            (e for e in encodings if text.encode(e, "replace") == self.data), "utf-8-sig"
        )
        hint = re.match(r'"?sep=(.)"?\r?\n', text)
        self._preamble = hint[0] if hint else ""
        text = text[len(self._preamble) :]
        self._separator = hint[1] if hint else _separator(text)
        # Each cell is kept as it was written, quotes and all, which the csv module cannot do.
        cell = re.compile(
            rf"({_FIELD.format(re.escape(self._separator))})({re.escape(self._separator)}|\r\n|\r|\n|\Z)"
        )
        self._records: list[list[str]] = [[]]
        self._ends: list[str] = []
        for match in cell.finditer(text):
            self._records[-1].append(match[1])
            if match[2] != self._separator:
                self._ends.append(match[2])
                if not match[2] or len(self._records) > MAX_ROWS:
                    break
                self._records.append([])
        return [[_unquoted(cell) for cell in record] for record in self._records]

    def _read_workbook(self) -> list[list[str]]:
        try:
            with zipfile.ZipFile(io.BytesIO(self.data)) as archive:
                if sum(member.file_size for member in archive.infolist()) > MAX_MEGABYTES << 20:
                    raise InputError(
                        "roster-too-large", path=str(self.path), rows=MAX_ROWS, limit=MAX_MEGABYTES
                    )
            book = self._workbook(values=True)
        except InputError:
            raise
        except Exception:  # openpyxl has no error type of its own.
            raise InputError("bad-roster", path=str(self.path)) from None
        sheet = max(
            book.worksheets,
            key=lambda s: (s.sheet_state == "visible", s.max_row > 1, s is book.active),
        )
        self._sheet = sheet.title
        size = {
            "max_row": min(sheet.max_row, MAX_ROWS),
            "max_col": min(sheet.max_column, MAX_COLUMNS),
        }
        return [
            [_text(value) for value in row] for row in sheet.iter_rows(values_only=True, **size)
        ]

    def _workbook(self, values: bool) -> Any:
        import warnings

        import openpyxl

        with warnings.catch_warnings(action="ignore"):
            return openpyxl.load_workbook(io.BytesIO(self.data), data_only=values)


def saved_workbook(book: Any) -> bytes:
    """Without the time of saving, so that the same cells always give the same file."""
    from openpyxl.writer.excel import ExcelWriter

    book.properties.created = book.properties.modified = datetime(2000, 1, 1)
    dated = io.BytesIO()
    ExcelWriter(book, zipfile.ZipFile(dated, "w")).save()
    with zipfile.ZipFile(dated) as archive:
        return undated_zip((name, archive.read(name)) for name in archive.namelist())


def undated_zip(members: Iterable[tuple[str, bytes]]) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in members:
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return data.getvalue()


def _separator(text: str) -> str:
    """The one that cuts the most lines into the same number of cells, and then the most cells."""

    def regularity(separator: str) -> tuple[int, int]:
        try:
            widths = [
                len(row)
                for row in csv.reader(io.StringIO(text[:20_000], newline=""), delimiter=separator)
            ]
        except csv.Error:
            return 0, 0
        return max(
            ((widths.count(width), width) for width in set(widths) if width > 1), default=(0, 0)
        )

    return max((";", "\t", ",", "|"), key=regularity)


def _unquoted(cell: str) -> str:
    cell = cell.strip()
    return (
        cell[1:-1].replace('""', '"').strip()
        if len(cell) > 1 and cell[0] == cell[-1] == '"'
        else cell
    )


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else str(value).strip()
