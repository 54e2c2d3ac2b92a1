"""`grade new`: a small exercise that verifies as it stands, and the schemas for editors."""

import re
from pathlib import Path
from typing import Any

import msgspec

from graders.course import content_files, write_files
from graders.course.adaptation import CourseFile
from graders.course.answers import Answers
from graders.course.checks import KINDS
from graders.course.model import Mistake, Spec, Transcript
from graders.errors import InputError
from graders.oracle.frozen import Frozen

_SHAPES = {
    "exercise": Spec,
    "transcripts": tuple[Transcript, ...],
    "mistakes": tuple[Mistake, ...],
    "course": CourseFile,
    "answers": Answers,
}


def schemas() -> dict[str, bytes]:
    """Of the files that a teacher edits."""
    return {f"{name}.json": _as_file(_schema(shape)) for name, shape in _SHAPES.items()}


def published_schemas() -> dict[str, bytes]:
    """All that docs/schemas holds."""
    return schemas() | {"frozen.json": _as_file(msgspec.json.schema(Frozen))}


def _as_file(schema: object) -> bytes:
    return msgspec.json.format(msgspec.json.encode(schema)) + b"\n"


def require_id(exercise_id: str) -> None:
    if not re.fullmatch(r"[a-z][a-z0-9_-]{0,60}", exercise_id):
        raise InputError("bad-id", exercise=exercise_id)


def create(course: Path, exercise_id: str) -> list[str]:
    require_id(exercise_id)
    module = exercise_id.replace("-", "_")
    homes = {
        "reference.txt": f"reference/{exercise_id}/{module}.py",
        "starter.txt": f"student_template/{exercise_id}/{module}.py",
    }
    files = {
        homes.get(name, f"specs/{exercise_id}/{name}"): data.replace(b"@module@", module.encode())
        for name, data in content_files(Path(__file__).with_name("scaffold")).items()
    }
    for name in files:
        if (course / name).exists():
            raise InputError("exists", path=str(course / name))
    files |= {
        f"schemas/{n}": data
        for n, data in schemas().items()
        if not (course / "schemas" / n).exists()
    }
    write_files(course, files)
    return sorted(files)


def _schema(shape: object) -> object:
    (root, *kinds), records = msgspec.json.schema_components([shape, *KINDS.values()])
    if shape is Spec:
        checks = records["Spec"]["properties"]["checks"]
        checks["items"] = {"anyOf": [checks["items"], *kinds]}
    else:
        records = msgspec.json.schema_components([shape])[1]
    return _loosen(
        {"$schema": "https://json-schema.org/draft/2020-12/schema", **root, "$defs": records}
    )


def _loosen(node: Any) -> Any:
    """An editor types `7` as a number, where the loader keeps whatever text a field wants."""
    if isinstance(node, list):
        return [_loosen(item) for item in node]
    if not isinstance(node, dict):
        return node
    loose = {key: _loosen(value) for key, value in node.items()}
    return (
        loose | {"type": ["string", "number", "boolean"]} if node.get("type") == "string" else loose
    )
