"""A course.yaml file: a course's own settings, and its changes to exercises."""

import hashlib
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import field, structs

from graders.course.checks import ManualCheck
from graders.course.document import Document
from graders.course.model import Exercise
from graders.course.records import Points, Section, Text
from graders.course.validation import require, validate_checks
from graders.results import tidy

FILE_NAME = "course.yaml"


class ManualPoints(Section, frozen=True, kw_only=True):
    """Points that the instructor gives."""

    id: str
    title: Text
    points: Points


class Adaptation(Section, frozen=True, kw_only=True):
    """Changes to one exercise. Its total becomes the sum of what is left."""

    points: dict[str, Points] = field(default_factory=dict)
    disabled: tuple[str, ...] = ()
    hidden: tuple[str, ...] = ()
    manual: tuple[ManualPoints, ...] = ()
    options: dict[str, str] = field(default_factory=dict)


class CourseFile(Section, frozen=True, kw_only=True):
    """A course.yaml file."""

    format: Literal[1]
    lang: Literal["fr", "en"] | None = None
    exercises: dict[str, Adaptation] = field(default_factory=dict)


def read(root: Path) -> tuple[Document, CourseFile]:
    document = Document(root / FILE_NAME)
    return document, document.load(CourseFile) if document.path.exists() else CourseFile(format=1)


def adapt(exercise: Exercise, changes: Adaptation, document: Document) -> Exercise:
    key, spec = ("exercises", exercise.id), exercise.spec
    ids = [check.id for check in spec.checks]
    for name in ("points", "disabled", "hidden"):
        require(document, (*key, name), "check", getattr(changes, name), ids)
    require(document, (*key, "options"), "option", changes.options, spec.options)
    for name, choice in changes.options.items():
        require(document, (*key, "options", name), "choice", [choice], spec.options[name].choices)
    manual = [
        ManualCheck(id=m.id, title=m.title, points=m.points, manual=True) for m in changes.manual
    ]
    validate_checks(document, (*key, "manual"), manual, ids)
    checks = [
        structs.replace(
            check,
            points=changes.points.get(check.id, check.points),
            hidden=check.hidden or check.id in changes.hidden,
            disabled=check.disabled or check.id in changes.disabled,
        )
        for check in spec.checks
    ] + manual
    total = tidy(sum(check.points for check in checks if check.counts))
    if not total:
        document.fail(key, "no check is left with any points. Keep at least one.")
    return structs.replace(
        exercise,
        spec=structs.replace(spec, checks=tuple(checks), points=total),
        options=exercise.options | changes.options,
        digest=hashlib.sha256(exercise.digest.encode() + msgspec.json.encode(changes)).hexdigest()[
            :16
        ],
    )
