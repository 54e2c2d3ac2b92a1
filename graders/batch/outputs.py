"""Everything that a batch writes, from the same rows."""

import json
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from msgspec import Struct

from graders.batch import gradebooks, pages, sheets
from graders.batch.roster import Roster
from graders.batch.rows import Row
from graders.cache import write_atomically
from graders.course.model import Exercise
from graders.report.json import as_data
from graders.report.words import Words
from graders.results import Phrase


class Outputs(Struct, frozen=True, kw_only=True):
    out: Path
    exercise: Exercise
    words: Words
    scale: float | None
    roster: Roster | None
    column: int | None
    tell: Callable[[Phrase], None]

    def write(
        self, rows: list[Row], sources: Callable[[Row], dict[str, str]], is_moodle: bool
    ) -> list[str]:
        written = []
        for name, content in self._files(rows, sources, is_moodle):
            write_atomically(self.out / name, content)
            written.append(name)
        return written

    def _files(
        self, rows: list[Row], sources: Callable[[Row], dict[str, str]], is_moodle: bool
    ) -> Iterator[tuple[str, bytes | Iterable[bytes]]]:
        out_of = self.exercise.spec.points
        yield "results.json", self._results(rows)
        table = sheets.marks(rows, self.exercise, self.scale)
        yield "marks.csv", sheets.as_csv(table)
        yield "marks.xlsx", sheets.as_xlsx(table)
        yield "marks-to-paste.txt", sheets.to_paste(rows, out_of, self.scale)
        if self.roster:
            suffix = ".xlsx" if self.roster.table.is_workbook else ".csv"
            content = gradebooks.filled(
                self.roster, rows, self.exercise, self.column, self.scale, self.tell
            )
            yield f"gradebook{suffix}", content
        for row in rows:
            if row.work or row.mark is not None:
                yield f"feedback/{row.id}.html", pages.feedback(row, out_of, self.words)
        if is_moodle:
            # With a worksheet, an id that is not in it could be a team's, and reach someone else.
            known = [
                row
                for row in rows
                if row.person or not (self.roster and self.roster.kind == "moodle")
            ]
            yield (
                "moodle-feedback.zip",
                pages.moodle_zip(
                    known, lambda r: (self.out / f"feedback/{r.id}.html").read_bytes(), self.words
                ),
            )
        yield "index.html", pages.class_page(rows, self.exercise, self.words, sources)

    def _results(self, rows: list[Row]) -> Iterator[bytes]:
        yield b'{"format": 1, "students": [\n'
        for index, row in enumerate(rows):
            student = {
                "id": row.id,
                "name": row.name,
                "mark": row.mark,
                "problem": row.problem,
                "flags": list(row.flags),
                "report": as_data(row.report, self.words.lang) if row.report else None,
            }
            yield (b",\n" if index else b"") + json.dumps(student).encode()
        yield b"\n]}\n"
