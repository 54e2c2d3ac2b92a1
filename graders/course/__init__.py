"""Courses: folders of exercises, loaded from YAML into validated, frozen records."""

import hashlib
from pathlib import Path

from graders.course.document import Document
from graders.course.model import Exercise, Spec, Text, Transcript
from graders.course.validation import validate_spec, validate_transcripts
from graders.errors import InputError
from graders.text import decode, nearest

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries the bundled course inside the package; a checkout has it alongside.
BUNDLED = _PACKAGE / "_course" if (_PACKAGE / "_course").is_dir() else _PACKAGE.parent
CONTENT_FOLDERS = ("specs", "reference", "student_template")


class Course:
    def __init__(self, root: Path | None = None) -> None:
        self.root = (root or BUNDLED).resolve()
        self.ids = sorted(path.parent.name for path in self.root.glob("specs/*/exercise.yaml"))
        if not self.ids:
            raise InputError("no-course", path=str(root))
        self._loaded: dict[str, Exercise] = {}

    def exercise(self, exercise_id: str) -> Exercise:
        if exercise_id not in self.ids:
            known = nearest(exercise_id, self.ids) or ", ".join(self.ids)
            raise InputError("unknown-exercise", exercise=exercise_id, known=known)
        if exercise_id not in self._loaded:
            self._loaded[exercise_id] = _load(self.root, exercise_id)
        return self._loaded[exercise_id]

    def exercises(self) -> list[Exercise]:
        return [self.exercise(exercise_id) for exercise_id in self.ids]


def statement(exercise: Exercise, lang: str) -> str:
    """In the language asked for, or in any that exists."""
    wanted = exercise.spec_folder / f"statement.{lang}.md"
    for path in (wanted, *sorted(exercise.spec_folder.glob("statement*.md"))):
        if path.is_file():
            return (decode(path.read_bytes()) or "").replace("\r\n", "\n")
    raise InputError("not-found", path=str(wanted))


def content_files(folder: Path) -> dict[str, bytes]:
    """The files of one of an exercise's folders, by relative path."""
    paths = {path.relative_to(folder).as_posix(): path for path in sorted(folder.rglob("*"))}
    return {
        name: path.read_bytes()
        for name, path in paths.items()
        if path.is_file() and not any(p.startswith((".", "__pycache__")) for p in name.split("/"))
    }


def _load(root: Path, exercise_id: str) -> Exercise:
    folder = root / "specs" / exercise_id
    transcripts: tuple[Transcript, ...] = ()
    if (path := folder / "transcripts.yaml").exists():
        document = Document(path)
        transcripts = document.load(tuple[Transcript, ...])
        validate_transcripts(document, transcripts)
    messages: dict[str, Text] = {}
    if (path := folder / "messages.yaml").exists():
        messages = Document(path).load(dict[str, Text])

    document = Document(folder / "exercise.yaml")
    spec: Spec = document.load(Spec)
    exercise = Exercise(
        id=exercise_id,
        spec=spec,
        transcripts={transcript.id: transcript for transcript in transcripts},
        messages=messages,
        options={name: option.default for name, option in spec.options.items()},
        root=root,
        digest=_digest(root, exercise_id),
    )
    validate_spec(document, spec, exercise.transcripts)
    needed = {("entry",): exercise.reference_folder / spec.entry} | {
        ("supplied", index): exercise.template_folder / name
        for index, name in enumerate(spec.supplied)
    }
    for key, path in needed.items():
        if not path.is_file():
            document.fail(key, f"{path} does not exist. Create it, or correct the name.")
    return exercise


def _digest(root: Path, exercise_id: str) -> str:
    digest = hashlib.sha256()
    for folder in CONTENT_FOLDERS:
        for name, data in sorted(content_files(root / folder / exercise_id).items()):
            digest.update(f"{folder}/{name}\0".encode() + data.replace(b"\r\n", b"\n"))
    return digest.hexdigest()[:16]
