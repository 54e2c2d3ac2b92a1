"""The instructor's own roster, filled in. A platform is sent nothing but what changes."""

import csv
import html
import io
import re
from bisect import bisect_right
from collections.abc import Callable, Iterator

from graders.batch.export.sheets import scaled
from graders.batch.folder.memory import Settings
from graders.batch.intake.roster import Roster
from graders.batch.names import words
from graders.batch.settle.marks import Row
from graders.batch.task import Task
from graders.errors import InputError
from graders.results import Phrase, say
from graders.text import fold, printable

_CANVAS_ID = r"\s*[(（]\d+[)）]$"
_NO = ("no", "non", "nein", "nao", "nee")
_WORDED_MARK = re.compile(
    r"(not |non |in|un)?(complete?|pass(ed)?|fail(ed)?|satisfactory|acquis|valide|reussi)|echec"
)


class Gradebook:
    def __init__(self, roster: Roster, task: Task, settings: Settings, lang: str) -> None:
        self._separator = ";" if lang == "fr" else ","
        self._roster, self._task, self._scale = roster, task, settings.scale
        self._column = _mark_column(roster, task, settings.column)
        firsts = ("".join(row[:1]) for row in roster.table.rows[:5])
        self._possible = next(
            (n for n, text in enumerate(firsts) if "points possible" in fold(text)), None
        )
        listed = (
            roster.raw_cell(roster.people[0].row or 0, "scale") if roster.kind == "moodle" else ""
        )
        self._labels = [label for label in re.split(r"\s{2,}|\n", listed) if label]
        self._levels = list(settings.levels or ())
        is_rising = self._levels == sorted(set(self._levels))
        if self._labels and not (is_rising and len(self._levels) == len(self._labels) - 1):
            steps = range(1, len(self._labels))
            example = ",".join(f"{task.points * n / len(self._labels):.0f}" for n in steps)
            labels = ", ".join(self._labels)
            raise InputError("needs-levels", labels=labels, total=task.points, example=example)

    def flag(self, rows: list[Row]) -> None:
        """Where the roster already says something else."""
        for row in rows:
            if row.person.row is None:
                continue
            present, new = self._present(row), self._value(row)
            if self._is_excused(row):
                row.flags["excused"] = say("flag.excused", cell=present)
            elif new is None:
                continue
            elif "".join(words(self._roster.cell(row.person.row, "changeable"))) in _NO:
                row.flags["locked"] = say("flag.locked")
            elif (
                present
                and new not in (present, _number(present))
                and not row.override.is_about_work
            ):
                row.flags["replaces-mark"] = say("flag.replaces-mark", cell=present)

    def files(self, rows: list[Row], tell: Callable[[Phrase], None]) -> Iterator[tuple[str, bytes]]:
        marked = {
            row.person.row: (row, value)
            for row in rows
            if row.person.row is not None
            and (value := self._present(row) if self._is_excused(row) else self._value(row))
            is not None
        }
        if self._column is None:
            tell(say("batch.new-column", column=self._task.id))
        if self._roster.kind == "moodle":
            yield from self._worksheets(marked, tell)
        elif self._roster.kind == "canvas":
            yield (
                "gradebook.csv",
                self._canvas({line: value for line, (_, value) in marked.items()}),
            )
        else:
            values = {
                line: value for line, (row, value) in marked.items() if not self._is_excused(row)
            }
            yield (
                "gradebook" + (".xlsx" if self._roster.table.is_workbook else ".csv"),
                self._list(values),
            )

    def _present(self, row: Row) -> str:
        if self._column is None or row.person.row is None:
            return ""
        return self._roster.cell(row.person.row, self._column).strip("-")

    def _is_excused(self, row: Row) -> bool:
        return _is_excuse(self._present(row), self._roster)

    def _value(self, row: Row) -> str | float | None:
        if row.mark is None or row.person.row is None:
            return None
        if self._labels:
            return self._labels[bisect_right(self._levels, row.mark)]
        stated = self._roster.cell(row.person.row, "maximum")
        if self._possible is not None and self._column is not None:
            stated = self._roster.cell(self._possible, self._column)
        return scaled(row.mark, self._task.points, _number(stated) or self._scale)

    def _worksheets(
        self, marked: dict[int, tuple[Row, str | float]], tell: Callable[[Phrase], None]
    ) -> Iterator[tuple[str, bytes]]:
        """Moodle takes every comment cell for the new comment, even an empty or an old one."""
        roster, columns = self._roster, self._roster.columns
        comments, last = columns.get("comments"), columns.get("graded", len(roster.headings))
        feedback = {comments, columns.get("text"), *range(last + 1, len(roster.headings))}
        kept = [n for n in range(len(roster.headings)) if n == self._column or n not in feedback]

        def sheet(lines: list[int], extra: list[int]) -> bytes:
            table: list[list[str | float]] = [[roster.headings[n] for n in kept + extra]]
            for line in lines:
                row, value = marked[line]
                ours = {self._column: value, comments: _as_html(row.comment)}
                table.append([ours.get(n, roster.raw_cell(line, n)) for n in kept + extra])
            return _as_csv(table)

        commented = [line for line, (row, _) in marked.items() if row.comment]
        extra = [comments] if commented and comments is not None else []
        yield "gradebook.csv", sheet(list(marked), extra if len(commented) == len(marked) else [])
        if extra and len(commented) < len(marked):
            yield "gradebook-comments.csv", sheet(commented, extra)
            tell(say("batch.moodle-comments"))
        tell(say("batch.moodle-upload"))
        if zeros := [row.name for row, value in marked.values() if value == 0]:
            tell(say("batch.moodle-zeros", names=", ".join(zeros)))

    def _canvas(self, values: dict[int, str | float]) -> bytes:
        """An empty cell would erase a mark, so a student who has none is left out."""
        roster, column = self._roster, self._column
        cells: dict[int, str | float] = {roster.header: self._task.id}
        if self._possible is not None:
            cells[self._possible] = scaled(self._task.points, self._task.points, self._scale)
        if column is not None:
            cells = {line: roster.raw_cell(line, column) for line in cells}
        identity = range([words(heading) for heading in roster.headings].index(["section"]) + 1)
        table: dict[int, list[str | float]] = {
            line: [*(roster.raw_cell(line, n) for n in identity), cell]
            for line, cell in (cells | values).items()
        }
        if self._possible is not None:
            table[self._possible][0] = "Points Possible"  # Canvas knows no other spelling.
        return _as_csv(list(table.values()))

    def _list(self, values: dict[int, str | float]) -> bytes:
        table, column = self._roster.table, self._column
        cells: dict[int, str | float] = {}
        if column is None:
            column = max(n for row in table.rows for n, cell in enumerate(row) if cell) + 1
            cells = {line: "" for line, row in enumerate(table.rows) if any(row)}
            if self._roster.header >= 0:
                cells[self._roster.header] = self._task.id
        changes = {(line, column): cell for line, cell in (cells | values).items()}
        return table.rewritten(changes, self._separator)


def _is_excuse(cell: str, roster: Roster) -> bool:
    """Canvas has one word for it. In a teacher's own list, any word that is not a known mark is kept."""
    text = " ".join(words(cell))
    if roster.kind != "plain":
        return roster.kind == "canvas" and text in ("ex", "excused")
    return bool(re.match(r"[^\W\d]{2}", cell)) and not _WORDED_MARK.fullmatch(text)


def _mark_column(roster: Roster, task: Task, wanted: str | None) -> int | None:
    """None when the marks need a new column."""
    headings = roster.headings
    if roster.kind == "moodle" and not wanted:
        return roster.columns["grade"]
    for name in [wanted] if wanted else [task.id, *task.titles.values()]:
        if (column := _column_called(name, headings)) is not None:
            return column
    if wanted:
        raise InputError("no-column", column=wanted, known=", ".join(filter(None, headings)))
    assignments = [n for n, text in enumerate(headings) if re.search(_CANVAS_ID, text)]
    is_the_only_one = roster.kind == "canvas" and len(assignments) == 1
    column = assignments[0] if is_the_only_one else roster.columns.get("grade", -1)
    # A column with marks in it already is for some other work.
    return column if column >= 0 and not _has_marks(roster, column) else None


def _column_called(name: str, headings: list[str]) -> int | None:
    for ending in ("", _CANVAS_ID):
        titles = [words(re.sub(ending, "", text)) for text in headings]
        if titles.count(words(name)) == 1:
            return titles.index(words(name))
    return None


def _has_marks(roster: Roster, column: int) -> bool:
    cells = (roster.cell(person.row or 0, column) for person in roster.people)
    return any(
        words(cell) not in ([], ["n", "a"]) and not _is_excuse(cell, roster) for cell in cells
    )


def _as_csv(table: list[list[str | float]]) -> bytes:
    """As both platforms read it unless told otherwise, whatever a spreadsheet made of the roster."""
    text = io.StringIO()
    csv.writer(text).writerows(table)
    return text.getvalue().encode("utf-8-sig")


def _number(text: str) -> float | None:
    text = text.replace(",", ".").replace(" ", "")
    return float(text) if re.fullmatch(r"\d+(\.\d+)?", text) else None


def _as_html(comment: str) -> str:
    """Moodle stores HTML, and its CSV reader takes a backslash for an escape."""
    escaped = html.escape(printable(comment)).replace("\\", "&#92;").replace("\n", "<br>")
    return f"<p>{escaped}</p>"
