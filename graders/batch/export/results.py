"""results.json, format 1. Keys may be added, never changed or removed."""

import json
from collections.abc import Iterator
from typing import Any

import msgspec

from graders.batch.folder.memory import KeptSource
from graders.batch.settle.marks import Part, Row
from graders.batch.task import Task
from graders.report.json import as_data


def encoded(
    rows: list[Row], task: Task, sources: list[KeptSource], unused: list[str], lang: str
) -> Iterator[bytes]:
    """A student to a line."""
    yield b'{"format": 1, "students": [\n'
    for index, row in enumerate(rows):
        yield (b",\n" if index else b"") + json.dumps(_student(row, task, lang)).encode()
    rest = {
        "assignment": task.id if task.assignment else None,
        "out_of": task.points,
        "ignored": [
            {"source": source.name, "entry": entry, "reason": reason}
            for source in sources
            for entry, reason in source.ignored.items()
        ],
        "unused_overrides": unused,
    }
    yield b"\n], " + json.dumps(rest).encode()[1:] + b"\n"


def _student(row: Row, task: Task, lang: str) -> dict[str, Any]:
    exercises = {part.exercise.id: _exercise(part, lang) for part in row.parts}
    return {
        "id": row.id,
        "name": row.name,
        "mark": row.mark,
        "problem": row.problem,
        "flags": list(row.flags),
        "report": None if task.assignment else exercises[task.id]["report"],
        "exercises": exercises,
        "days_late": row.delay.days,
        "late_penalty": row.delay.penalty,
        "entries": [
            {"source": handin.source, "entry": entry}
            for handin in row.claim.handins
            for entry in handin.entries
        ],
        "person": msgspec.to_builtins(row.person),
    }


def _exercise(part: Part, lang: str) -> dict[str, Any]:
    report = part.result.outcome.report
    return {
        "mark": part.mark,
        "problem": part.problem,
        "flags": list(part.flags),
        "report": as_data(report, lang) if report else None,
    }
