"""Every file that a results folder offers, each made when it is asked for."""

from collections.abc import Callable, Iterable
from functools import partial

from graders.batch.cohort import Cohort
from graders.batch.export import class_page, feedback, results, sheets
from graders.batch.settle.marks import Row
from graders.results import Phrase

Maker = Callable[[], bytes | Iterable[bytes]]


def outputs(
    cohort: Cohort, pages: feedback.Pages, tell: Callable[[Phrase], None]
) -> dict[str, Maker]:
    rows, task, memory, words = cohort.rows, cohort.task, cohort.memory, pages.words
    scale = memory.settings.scale
    made: dict[str, Maker] = {
        name: partial(bytes, content)
        for name, content in (cohort.gradebook.files(rows, tell) if cohort.gradebook else ())
    }
    made |= {
        "marks.xlsx": lambda: sheets.as_xlsx(sheets.marks(rows, task, scale)),
        "marks.csv": lambda: sheets.as_csv(sheets.marks(rows, task, scale)),
        "marks-to-paste.txt": lambda: sheets.to_paste(rows, task.points, scale),
        "results.json": lambda: results.encoded(
            rows, task, memory.sources, cohort.unused, words.lang
        ),
    }
    made |= {page_name(row): partial(pages.page, cohort, row) for row in rows if has_page(row)}
    if any(handin.platform == "moodle" for handin in memory.handins):
        made["moodle-feedback.zip"] = partial(feedback.moodle_zip, cohort, pages)
    names = [name for name in made if "/" not in name]
    return made | {"index.html": partial(class_page.page, cohort, pages, names)}


def has_page(row: Row) -> bool:
    return row.has_work or row.mark is not None or bool(row.comment)


def page_name(row: Row) -> str:
    return f"feedback/{row.id}.html"
