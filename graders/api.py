"""Grading from Python. The records hold the same fields as the JSON report."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import Literal

import msgspec

from graders import submission
from graders.course import Course
from graders.grading import Grader
from graders.pinned import require_pinned
from graders.report.json import as_data
from graders.results import Status


class CheckReport(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    id: str
    title: str
    status: Status
    score: float
    max_score: float
    message: str
    mistake: str | None
    to_check: bool = False


class Report(msgspec.Struct, frozen=True, kw_only=True):
    grader: str
    spec: str
    exercise: str
    language: str
    entry: str
    score: float
    max_score: float
    undecided: float
    bonus: float
    seed: int
    sandbox: str
    partial: bool = False
    checks: tuple[CheckReport, ...]


def grade(
    path: str | PathLike[str],
    *,
    exercise: str | None = None,
    course: str | PathLike[str] | None = None,
    only: Sequence[str] = (),
    lang: Literal["en", "fr"] = "en",
    seed: int = 0,
    sandbox: Literal["auto", "bubblewrap", "landlock", "none"] = "auto",
) -> Report:
    """Grade a file, folder, zip or notebook. Raises `InputError` where the command exits with 2."""
    require_pinned()
    program, found = submission.load(Path(path), Course(Path(course) if course else None), exercise)
    with Grader(found, seed=seed, sandbox=sandbox) as grader:
        report = grader.grade(program, [only] if isinstance(only, str) else only)
    return msgspec.convert(as_data(report, lang), Report)
