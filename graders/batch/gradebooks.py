"""The instructor's own worksheet or gradebook, with the marks filled in and nothing else changed."""

import html
import re
from collections.abc import Callable

from graders.batch.names import words
from graders.batch.roster import Roster
from graders.batch.rows import Row
from graders.batch.sheets import scaled
from graders.course.model import Exercise, translations
from graders.errors import InputError
from graders.results import Phrase, say
from graders.text import printable


def mark_column(roster: Roster, exercise: Exercise, wanted: str | None) -> int | None:
    """None when the marks need a new column."""
    headings = roster.table.rows[roster.header] if roster.header >= 0 else []
    if roster.kind == "moodle" and not wanted:
        return roster.columns["grade"]
    names = [wanted] if wanted else [exercise.id, *translations(exercise.spec.title).values()]
    for name in names:
        for strip in ("", r" \(\d+\)$"):
            found = [
                n
                for n, text in enumerate(headings)
                if words(re.sub(strip, "", text)) == words(name)
            ]
            if len(found) == 1:
                return found[0]
    if wanted:
        raise InputError("no-column", column=wanted, known=", ".join(filter(None, headings)))
    assignments = [n for n, text in enumerate(headings) if re.search(r" \(\d+\)$", text)]
    is_the_only_one = roster.kind == "canvas" and len(assignments) == 1
    column = assignments[0] if is_the_only_one else roster.columns.get("grade", -1)
    # A column with marks in it already is for some other work.
    is_free = column >= 0 and not any(roster.cell(person.row, column) for person in roster.people)
    return column if is_free else None


def filled(
    roster: Roster,
    rows: list[Row],
    exercise: Exercise,
    column: int | None,
    scale: float | None,
    tell: Callable[[Phrase], None],
) -> bytes:
    table, out_of = roster.table, exercise.spec.points
    changes: dict[tuple[int, int], str | float] = {}
    possible = next(
        (n for n, row in enumerate(table.rows[:5]) if "Points Possible" in "".join(row[:1])), None
    )
    if column is None:
        column = max(n for row in table.rows for n, cell in enumerate(row) if cell) + 1
        changes = {(n, column): "" for n, row in enumerate(table.rows) if any(row)}
        if roster.header >= 0:
            changes[roster.header, column] = exercise.id
        if possible is not None:
            changes[possible, column] = scaled(out_of, out_of, scale)
        tell(say("batch.new-column", column=exercise.id))
    dropped = []
    for row in rows:
        if not row.person:
            continue
        line = row.person.row
        if row.mark is None:
            # To Canvas an empty cell erases a mark, so the student is left out.
            dropped += [line] if roster.kind == "canvas" and not roster.cell(line, column) else []
            continue
        stated = roster.cell(line, "maximum") if possible is None else roster.cell(possible, column)
        changes[line, column] = scaled(row.mark, out_of, _number(stated) or scale)
        if roster.kind == "moodle" and row.comment and "comments" in roster.columns:
            changes[line, roster.columns["comments"]] = _as_html(row.comment)
    if roster.kind == "moodle":
        tell(say("batch.moodle-upload"))
        if zeros := [row.name for row in rows if row.person and row.mark == 0]:
            tell(say("batch.moodle-zeros", names=", ".join(zeros)))
    return table.rewritten(changes, dropped, decimal_comma=roster.kind == "plain")


def _number(text: str) -> float | None:
    text = text.replace(",", ".").replace(" ", "")
    return float(text) if re.fullmatch(r"\d+(\.\d+)?", text) else None


def _as_html(comment: str) -> str:
    """Moodle stores HTML, and its CSV reader takes a backslash for an escape."""
    return (
        "<p>"
        + html.escape(printable(comment)).replace("\\", "&#92;").replace("\n", "<br>")
        + "</p>"
    )
