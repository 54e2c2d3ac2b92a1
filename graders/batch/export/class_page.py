"""The class page, and the figures that it shares with the app."""

import statistics
from collections import Counter
from collections.abc import Iterator
from functools import cached_property, partial

from markupsafe import Markup

from graders.batch.cohort import Cohort
from graders.batch.export.captions import Captions
from graders.batch.export.feedback import Pages
from graders.batch.export.templates import templates
from graders.batch.settle import agenda, faults
from graders.batch.settle.marks import Row
from graders.batch.task import scored_checks
from graders.report import questions
from graders.report.words import SYMBOLS, Words
from graders.text import fold

_BINS, _NAMED, _LONG = 10, 30, 320


class ClassView:
    def __init__(self, cohort: Cohort, words: Words) -> None:
        self._cohort, self._words, task = cohort, words, cohort.task
        self._names = Counter(row.name for row in cohort.rows)
        self.marks = marks = [row.mark for row in cohort.rows if row.mark is not None]
        self.mean = words.number(round(statistics.fmean(marks), 1)) if marks else ""
        self.median = words.number(round(statistics.median(marks), 2)) if marks else ""
        bins = Counter(min(int(mark * _BINS / (task.points or 1)), _BINS - 1) for mark in marks)
        self.bins = [(task.points * n / _BINS, bins[n]) for n in range(_BINS)]
        self.checks = [] if task.assignment else scored_checks(task.exercises[0])

    def is_long(self, rows: list[Row]) -> bool:
        """Whether the browser should lay out only the rows that are in sight."""
        return len(rows) > _LONG

    def name(self, row: Row) -> str:
        """With what tells namesakes apart."""
        if self._names[row.name] == 1:
            return row.name
        return f"{row.name} ({row.person.group or row.id})"

    def names(self, ids: list[str]) -> str:
        shown = [self.name(self._cohort.by_id[name]) for name in ids[:_NAMED]]
        return ", ".join(shown + ["…"] * bool(ids[_NAMED:]))

    def searched(self, row: Row) -> str:
        """What a search looks through."""
        entries = (handin.shown for handin in row.claim.handins if not handin.platform)
        return fold(" ".join([row.name, row.id, row.person.group, *entries]))

    @cached_property
    def most_students(self) -> int:
        """The length of a whole bar."""
        return max(fault.student_count for fault in self._cohort.faults)

    @cached_property
    def most_points(self) -> float:
        return max(fault.lost for fault in self._cohort.faults)

    def to_teach(self) -> list[faults.Fault]:
        """Without what awaits a decision, nor what could only not be tried."""
        found = self._cohort.faults
        return [fault for fault in found if fault.example.problem.lead.status == "failed"]

    def cells(self, row: Row) -> Markup:
        """One for each of `checks`. A template would take too long over a whole class's."""
        report = row.parts[0].settled
        found = {c.id: (self._words.look(c), c.score) for c in (report.checks if report else ())}
        cells = (found.get(check.id, ("", -1)) for check in self.checks)
        return Markup(
            "".join(
                f'<td class="{look}" data-value="{score:g}">{SYMBOLS.get(look, "")}</td>'
                for look, score in cells
            )
        )


def context(cohort: Cohort, words: Words) -> dict[str, object]:
    return {
        "cohort": cohort,
        "task": cohort.task,
        "words": words,
        "say": Captions(cohort, words),
        "view": ClassView(cohort, words),
        "open_flags": agenda.open_flags,
        "own_lines": faults.own_lines,
        "worded": questions,
    }


def page(cohort: Cohort, pages: Pages, files: list[str]) -> Iterator[bytes]:
    template = templates().get_template("class.html")
    stream = template.stream(
        context(cohort, pages.words),
        files=files,
        sheet_of=partial(pages.sheet, cohort),
        address_of=lambda row: f"#student-{row.id}",
    )
    stream.enable_buffering(50)
    return (chunk.encode() for chunk in stream)
