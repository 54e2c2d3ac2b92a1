"""A course.yaml file: a course's own settings, and its changes to exercises."""

import hashlib
import re
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import field, structs

from graders.course.assignments import Assignment
from graders.course.checks import ManualCheck
from graders.course.document import MAX_BYTES, Document
from graders.course.model import Exercise
from graders.course.problems import Problems
from graders.course.records import Points, Section, Text
from graders.course.validation import require, validate_checks
from graders.results import say, tidy
from graders.text import decode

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
    python: str | None = None
    exercises: dict[str, Adaptation] = field(default_factory=dict)
    assignments: dict[str, Assignment] = field(default_factory=dict)


def read(root: Path, known: Collection[str]) -> CourseFile:
    """`known` are the exercises that it may name."""
    problems = Problems()
    with problems.told_together():
        document, settings = opened(root, problems)
        for name in settings.exercises:
            require(document, ("exercises", name), "exercise", [name], known)
        if settings.python and not re.fullmatch(r"3\.(1[1-9]|[2-9]\d)", settings.python):
            document.report(("python",), say("spec.python", value=settings.python))
        for name, assignment in settings.assignments.items():
            key = ("assignments", name)
            for exercise in assignment.weights:
                require(document, (*key, "exercises", exercise), "exercise", [exercise], known)
            if not sum(assignment.weights.values()):
                document.report((*key, "exercises"), say("spec.no-weight"))
            if name in known:
                document.report(key, say("spec.assignment-name", name=name))
            if not re.fullmatch(r"\w[\w .-]*", name):
                document.report(key, say("spec.assignment-id", name=name))
    return settings


def opened(root: Path, problems: Problems) -> tuple[Document, CourseFile]:
    document = Document(root / FILE_NAME, _versioned, problems)
    return document, document.load(CourseFile) if document.path.exists() else CourseFile(format=1)


def _versioned(text: str) -> str:
    """A file written by hand with no version is of the first."""
    return text if "format" in text or text.lstrip().startswith("{") else f"{text}\nformat: 1\n"


def declared_language(root: Path) -> str | None:
    """Read without YAML: an error in this very file is to be told in that language."""
    with suppress(OSError), (root / FILE_NAME).open("rb") as file:
        found = re.search(r"(?m)^lang *: *['\"]?(fr|en)\b", decode(file.read(MAX_BYTES)) or "")
        return found[1] if found else None
    return None


def adapt(exercise: Exercise, changes: Adaptation, document: Document) -> Exercise:
    key, spec = ("exercises", exercise.id), exercise.spec
    ids = [check.id for check in spec.checks]
    for name in ("points", "disabled", "hidden"):
        require(document, (*key, name), "check", getattr(changes, name), ids)
    require(document, (*key, "options"), "option", changes.options, spec.options)
    for name, choice in changes.options.items():
        if option := spec.options.get(name):
            require(document, (*key, "options", name), "choice", [choice], option.choices)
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
        document.report(key, say("spec.nothing-left"))
    return structs.replace(
        exercise,
        spec=structs.replace(spec, checks=tuple(checks), points=total),
        options=exercise.options | changes.options,
        digest=_changed(exercise.digest, changes),
        basis=_changed(exercise.basis, changes),
    )


def _changed(digest: str, changes: Adaptation) -> str:
    return hashlib.sha256(digest.encode() + msgspec.json.encode(changes)).hexdigest()[:16]
