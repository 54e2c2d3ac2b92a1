"""Courses: folders of exercises, loaded from YAML into validated, frozen records."""

import hashlib
from collections.abc import Mapping
from pathlib import Path

from msgspec import structs

from graders.course import adaptation
from graders.course.defaults import completed
from graders.course.document import Document, Key, dump
from graders.course.model import FROZEN, Exercise, Mistake, Spec, Transcript
from graders.course.records import Text
from graders.course.validation import (
    require,
    validate_functions,
    validate_mistakes,
    validate_spec,
    validate_transcripts,
)
from graders.errors import InputError
from graders.text import decode, nearest

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries the bundled course inside the package; a checkout has it alongside.
BUNDLED = _PACKAGE / "_course" if (_PACKAGE / "_course").is_dir() else _PACKAGE.parent
CONTENT_FOLDERS = ("specs", "reference", "student_template")


class Course:
    """A folder's own exercises, and the bundled ones that its course.yaml names."""

    def __init__(self, root: Path | None = None) -> None:
        self.root = (root or BUNDLED).resolve()
        self._document, self.settings = adaptation.read(self.root)
        self._homes = dict.fromkeys(_ids_in(self.root), self.root)
        for name in self.settings.exercises.keys() - self._homes.keys():
            known = [*self._homes, *_ids_in(BUNDLED)]
            require(self._document, ("exercises", name), "exercise", [name], known)
            self._homes[name] = BUNDLED
        if not self._homes and self._document.path.exists():
            self._homes = dict.fromkeys(_ids_in(BUNDLED), BUNDLED)
        self.ids = sorted(self._homes)
        if not self.ids:
            raise InputError("no-course", path=str(root))
        self._loaded: dict[str, Exercise] = {}

    def exercise(self, exercise_id: str, *, draft: bool = False) -> Exercise:
        """A `draft` may name transcripts that have yet to be recorded."""
        if exercise_id not in self.ids:
            known = nearest(exercise_id, self.ids) or ", ".join(self.ids)
            raise InputError("unknown-exercise", exercise=exercise_id, known=known)
        if draft:
            return _load(self._homes[exercise_id], exercise_id, draft)
        if exercise_id not in self._loaded:
            exercise = _load(self._homes[exercise_id], exercise_id)
            changes = self.settings.exercises.get(exercise_id)
            if changes and changes != adaptation.Adaptation():
                exercise = adaptation.adapt(exercise, changes, self._document)
            self._loaded[exercise_id] = exercise
        return self._loaded[exercise_id]

    def pack(self, exercise_id: str) -> dict[str, bytes]:
        """The files of a course that holds this exercise alone, adapted as it is here."""
        root = self.exercise(exercise_id).root
        files = {
            f"{folder}/{exercise_id}/{name}": data
            for folder in CONTENT_FOLDERS
            for name, data in content_files(root / folder / exercise_id).items()
        }
        changes = {i: c for i, c in self.settings.exercises.items() if i == exercise_id}
        return files | {
            adaptation.FILE_NAME: dump(structs.replace(self.settings, exercises=changes))
        }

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


def write_files(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def _ids_in(root: Path) -> list[str]:
    return [path.parent.name for path in root.glob("specs/*/exercise.yaml")]


def _load(root: Path, exercise_id: str, draft: bool = False) -> Exercise:
    folder = root / "specs" / exercise_id
    names = ("exercise", "transcripts", "messages", "mistakes")
    main, transcript_file, message_file, mistake_file = (
        Document(folder / f"{n}.yaml") for n in names
    )
    spec = completed(main.load(Spec), exercise_id)
    transcripts = transcript_file.load_if_present(tuple[Transcript, ...])
    validate_transcripts(transcript_file, transcripts)
    exercise = Exercise(
        id=exercise_id,
        spec=spec,
        transcripts={transcript.id: transcript for transcript in transcripts},
        messages=message_file.load_if_present(dict[str, Text]),
        mistakes=mistake_file.load_if_present(tuple[Mistake, ...]),
        options={name: option.default for name, option in spec.options.items()},
        is_kit=(folder / FROZEN).exists(),
        root=root,
        digest=_digest(root, exercise_id),
    )
    if draft:
        return exercise
    validate_spec(main, spec, exercise.transcripts)
    needed: dict[Key, Path] = {
        ("supplied", index): exercise.template_folder / name
        for index, name in enumerate(spec.supplied)
    }
    if not exercise.is_kit:
        needed["entry",] = exercise.reference_folder / spec.entry
    for key, path in needed.items():
        if not path.is_file():
            main.fail(key, f"{path} does not exist. Create it, or correct the name.")
    sources = [
        path.read_text("utf-8-sig", "replace") for path in exercise.reference_folder.rglob("*.py")
    ]
    if not exercise.is_kit:
        validate_functions(main, spec, sources)
    validate_mistakes(mistake_file, exercise, sources)
    return exercise


def _digest(root: Path, exercise_id: str) -> str:
    digest = hashlib.sha256()
    for folder in CONTENT_FOLDERS:
        for name, data in sorted(content_files(root / folder / exercise_id).items()):
            digest.update(f"{folder}/{name}\0".encode() + data.replace(b"\r\n", b"\n"))
    return digest.hexdigest()[:16]
