"""The class page, and each student's feedback."""

import io
import statistics
import zipfile
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from typing import TypeVar

from graders.batch.rows import Row
from graders.course.model import Exercise, translations
from graders.messages import translated
from graders.report import html
from graders.report.words import Words

T = TypeVar("T")
_BINS = 10
# The order of the queue: what blocks a mark comes before what merely deserves a look.
_LAST_IN_QUEUE = ("missing", "identical", "like-reference")


def notes(row: Row, words: Words) -> list[str]:
    """What the student must read beside the automatic report."""
    said = [f"{words('report.comment')}\n{row.comment}"] if row.comment else []
    if row.mark is None:
        return [words("report.not-final"), *said]
    if row.settled and row.mark != row.settled.score:
        return [
            words("report.final-mark", mark=words.fraction(row.mark, row.settled.max_score)),
            *said,
        ]
    return said


def feedback(row: Row, out_of: float, words: Words) -> bytes:
    if row.settled:
        return html.render(row.settled, words.lang, notes(row, words), row.mark).encode()
    page = html.templates().get_template("no-report.html")
    problem = row.work.outcome.message if row.work else None
    return page.render(
        row=row, words=words, out_of=out_of, problem=problem, notes=notes(row, words)
    ).encode()


def moodle_zip(rows: list[Row], read_page: Callable[[Row], bytes], words: Words) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for row in rows:
            participant = row.person.platform_id if row.person else ""
            participant = participant or (row.work.handin.platform_id if row.work else "")
            if row.work and participant:
                # Moodle splits the name at underscores, and ignores one that starts with . or ~.
                name = "".join(c if c.isalnum() else " " for c in row.name).strip()[:80] or "x"
                file = f"{name}_{participant}_assignsubmission_file_{words('batch.feedback-file')}"
                archive.writestr(file, read_page(row))
    return data.getvalue()


def class_page(
    rows: list[Row], exercise: Exercise, words: Words, sources: Callable[[Row], dict[str, str]]
) -> Iterator[bytes]:
    out_of = exercise.spec.points
    marks = [row.mark for row in rows if row.mark is not None]
    bins = Counter(min(int(mark * _BINS / out_of), _BINS - 1) for mark in marks)
    mistakes: dict[str, list[Row]] = defaultdict(list)
    alike: dict[tuple[str, ...], list[Row]] = defaultdict(list)
    for row in rows:
        checks = row.settled.checks if row.settled else []
        for mistake in {check.mistake for check in checks if check.mistake}:
            mistakes[mistake].append(row)
        if failed := tuple(c.id for c in checks if c.counts and c.status in ("failed", "skipped")):
            alike[failed].append(row)
    hints = {m.id: translated(translations(m.hint), words.lang) for m in exercise.mistakes}
    queue = sorted(
        (row for row in rows if row.flags),
        key=lambda row: (next(iter(row.flags)) in _LAST_IN_QUEUE, row.mark is not None),
    )
    chunks = (
        html.templates()
        .get_template("class.html")
        .generate(
            words=words,
            title=translated(translations(exercise.spec.title), words.lang),
            out_of=out_of,
            rows=rows,
            queue=queue,
            checks=[check for check in exercise.spec.checks if check.points and not check.disabled],
            summary={"count": len(marks), "total": len(rows)} | _averages(marks),
            bins=[(out_of * n / _BINS, bins[n]) for n in range(_BINS)],
            mistakes=[(name, hints.get(name, ""), who) for name, who in _largest_first(mistakes)],
            alike=[(failed, who) for failed, who in _largest_first(alike) if len(who) > 1],
            sources=sources,
            notes=notes,
        )
    )
    return (chunk.encode() for chunk in chunks)


def _averages(marks: list[float]) -> dict[str, float | str]:
    if not marks:
        return {"mean": "–", "median": "–"}
    return {"mean": round(statistics.mean(marks), 1), "median": round(statistics.median(marks), 2)}


def _largest_first(groups: dict[T, list[Row]]) -> list[tuple[T, list[Row]]]:
    return sorted(groups.items(), key=lambda group: (-len(group[1]), str(group[0])))
