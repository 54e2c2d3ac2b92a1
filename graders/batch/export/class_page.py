"""The class page."""

import statistics
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from typing import TypeVar

from graders.batch.export.feedback import Wording
from graders.batch.folder.memory import KeptSource
from graders.batch.settle.marks import Part, Row
from graders.batch.task import Task, scored_checks
from graders.course.model import translations
from graders.messages import translated
from graders.report import html
from graders.report.words import Words

T = TypeVar("T")
_BINS = 10
# The order of the queue: what blocks a mark comes before what merely deserves a look.
_LAST_IN_QUEUE = {"missing", "missing-exercise", "late", "identical", "similar", "like-reference"}


def page(
    rows: list[Row],
    task: Task,
    words: Words,
    code_of: Callable[[Part], dict[str, str]],
    sources: list[KeptSource],
    unused: list[str],
) -> Iterator[bytes]:
    marks = [row.mark for row in rows if row.mark is not None]
    bins = Counter(min(int(mark * _BINS / task.points), _BINS - 1) for mark in marks)
    mistakes: dict[tuple[str, str], list[Row]] = defaultdict(list)
    alike: dict[tuple[str, ...], list[Row]] = defaultdict(list)
    for index, exercise in enumerate(task.exercises):
        prefix = f"{exercise.id} · " if task.assignment else ""
        hints = {m.id: translated(translations(m.hint), words.lang) for m in exercise.mistakes}
        for row in rows:
            checks = report.checks if (report := row.parts[index].settled) else []
            for mistake in {check.mistake for check in checks if check.mistake}:
                mistakes[prefix + mistake, hints.get(mistake, "")].append(row)
            if failed := [c.id for c in checks if c.counts and c.status in ("failed", "skipped")]:
                alike[prefix + failed[0], *failed[1:]].append(row)
    queue = sorted(
        (row for row in rows if row.flags),
        key=lambda row: (row.flags.keys() <= _LAST_IN_QUEUE, row.mark is not None),
    )
    chunks = (
        html.templates()
        .get_template("class.html")
        .generate(
            words=words,
            task=task,
            say=Wording(task, words),
            rows=rows,
            queue=queue,
            shared_names={name for name, n in Counter(row.name for row in rows).items() if n > 1},
            checks=[] if task.assignment else scored_checks(task.exercises[0]),
            summary={"count": len(marks), "total": len(rows)} | _averages(marks),
            bins=[(task.points * n / _BINS, bins[n]) for n in range(_BINS)],
            mistakes=[(name, hint, who) for (name, hint), who in _largest_first(mistakes)],
            alike=[(failed, who) for failed, who in _largest_first(alike) if len(who) > 1],
            code_of=code_of,
            sources=sources,
            unused=unused,
        )
    )
    return (chunk.encode() for chunk in chunks)


def _averages(marks: list[float]) -> dict[str, float | str]:
    if not marks:
        return {"mean": "–", "median": "–"}
    return {"mean": round(statistics.mean(marks), 1), "median": round(statistics.median(marks), 2)}


def _largest_first(groups: dict[T, list[Row]]) -> list[tuple[T, list[Row]]]:
    return sorted(groups.items(), key=lambda group: (-len(group[1]), str(group[0])))
