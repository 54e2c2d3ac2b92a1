"""Courses: folders of exercises, loaded from YAML into validated, frozen records."""

import hashlib
import os
import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from msgspec import structs

from graders.course import adaptation, answers_file
from graders.course.answers import FILE_NAME as ANSWERS_FILE
from graders.course.answers import RIGHT_FOLDER, Answers
from graders.course.assignments import Assignment
from graders.course.defaults import completed
from graders.course.document import Document, Key, dump
from graders.course.model import FROZEN, Exercise, Mistake, Spec, Transcript
from graders.course.named_domains import expanded
from graders.course.older_keys import translated
from graders.course.problems import Problems
from graders.course.program import FOUND_FILE, FoundRun
from graders.course.records import Text
from graders.course.validation import (
    validate_functions,
    validate_mistakes,
    validate_options,
    validate_spec,
    validate_transcripts,
)
from graders.errors import InputError
from graders.results import say
from graders.text import decode, nearest

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries the bundled course inside the package; a checkout has it alongside.
BUNDLED = _PACKAGE / "_course" if (_PACKAGE / "_course").is_dir() else _PACKAGE.parent
CONTENT_FOLDERS = ("specs", "reference", "student_template")
_STATEMENT = re.compile(r"statement(\.[a-z]{2}(-[A-Z]{2})?)?\.md")


class Course:
    """A folder's own exercises, and the bundled ones that its course.yaml names."""

    def __init__(self, root: Path | None = None) -> None:
        self.root = (root or BUNDLED).resolve()
        self._homes = dict.fromkeys(_ids_in(self.root), self.root)
        self.settings = adaptation.read(self.root, sorted({*self._homes, *_ids_in(BUNDLED)}))
        self.assignments = self.settings.assignments
        assigned = (name for a in self.assignments.values() for name in a.weights)
        for name in (*self.settings.exercises, *assigned):
            self._homes.setdefault(name, BUNDLED)
        if not self._homes and (self.root / adaptation.FILE_NAME).exists():
            self._homes = dict.fromkeys(_ids_in(BUNDLED), BUNDLED)
        self.ids = sorted(self._homes)
        if not self.ids:
            raise InputError("no-course", path=str(root))
        self._loaded: dict[str, Exercise] = {}

    def exercise(self, exercise_id: str, *, draft: bool = False) -> Exercise:
        """A `draft` may name transcripts that have yet to be recorded."""
        if exercise_id not in self.ids:
            known = nearest(
                exercise_id, {*self.ids, *self.assignments} - {exercise_id}
            ) or ", ".join(self.ids)
            raise InputError("unknown-exercise", exercise=exercise_id, known=known)
        if not draft:
            return self.exercises([exercise_id])[0]
        problems = Problems()
        with problems.told_together():
            return self._load(exercise_id, problems, draft)

    def exercises(self, ids: Iterable[str] | None = None) -> list[Exercise]:
        """By default, all of them. What is wrong in any of their files is told at once."""
        ids, problems = list(self.ids if ids is None else ids), Problems()
        with problems.told_together():
            fresh = {i: self._load(i, problems) for i in ids if i not in self._loaded}
        self._loaded |= fresh
        return [self._loaded[exercise_id] for exercise_id in ids]

    def written_in(self, suffix: str) -> list[str]:
        """The exercises with a starter in this language, told without reading their specs."""
        starters = {i: self._homes[i] / "student_template" / i for i in self.ids}
        return [i for i in self.ids if any(starters[i].glob(f"*{suffix}"))]

    def assignment(self, assignment_id: str) -> Assignment:
        if not self.assignments:
            raise InputError("no-assignments", path=str(self.root / adaptation.FILE_NAME))
        if assignment_id not in self.assignments:
            known = nearest(assignment_id, self.assignments) or ", ".join(self.assignments)
            raise InputError("unknown-assignment", assignment=assignment_id, known=known)
        return self.assignments[assignment_id]

    def under(self, name: str) -> list[Exercise]:
        """The exercises of the assignment of this name, or else the exercise."""
        if name in self.assignments:
            return self.exercises(self.assignments[name].weights)
        return [self.exercise(name)]

    def pack(self, *ids: str) -> dict[str, bytes]:
        """The files of a course that holds these exercises alone, adapted as they are here."""
        files = {
            f"{folder}/{exercise.id}/{name}": data
            for exercise in self.exercises(ids)
            for folder in CONTENT_FOLDERS
            for name, data in content_files(exercise.root / folder / exercise.id).items()
        }
        settings = structs.replace(
            self.settings,
            exercises={i: c for i, c in self.settings.exercises.items() if i in ids},
            assignments={i: a for i, a in self.assignments.items() if a.weights.keys() <= {*ids}},
        )
        return files | {adaptation.FILE_NAME: dump(settings)}

    def _load(self, exercise_id: str, problems: Problems, draft: bool = False) -> Exercise:
        exercise, is_read = _load(self._homes[exercise_id], exercise_id, problems, draft)
        changes = self.settings.exercises.get(exercise_id)
        if is_read and not draft and changes and changes != adaptation.Adaptation():
            exercise = adaptation.adapt(
                exercise, changes, adaptation.opened(self.root, problems)[0]
            )
        return structs.replace(exercise, python=self.settings.python)


def statement(exercise: Exercise, lang: str) -> str:
    """In the language asked for, or in any that exists."""
    wanted = exercise.spec_folder / f"statement.{lang}.md"
    for path in (wanted, *statement_files(exercise)):
        if path.is_file():
            return statement_in(path)
    raise InputError("not-found", path=str(wanted))


def statement_files(exercise: Exercise) -> list[Path]:
    """A file under any other name may be a correction or a draft."""
    paths = sorted(exercise.spec_folder.glob("statement*.md"))
    return [path for path in paths if _STATEMENT.fullmatch(path.name) and path.is_file()]


def statement_in(path: Path) -> str:
    return (decode(path.read_bytes()) or "").replace("\r\n", "\n")


def content_files(folder: Path) -> dict[str, bytes]:
    """The files of one of an exercise's folders, by relative path."""
    paths: list[Path] = []
    for parent, folders, names in os.walk(folder):
        folders[:] = (name for name in folders if not name.startswith((".", "__pycache__")))
        paths += (Path(parent, name) for name in names if not name.startswith("."))
    return {p.relative_to(folder).as_posix(): p.read_bytes() for p in sorted(paths) if p.is_file()}


def write_files(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def _ids_in(root: Path) -> list[str]:
    return [path.parent.name for path in root.glob("specs/*/exercise.yaml")]


def _load(root: Path, exercise_id: str, problems: Problems, draft: bool) -> tuple[Exercise, bool]:
    """The exercise, and whether the ids of its checks could all be read."""
    folder = root / "specs" / exercise_id
    names = ("exercise", "transcripts", "messages", "mistakes")
    main, transcript_file, message_file, mistake_file = (
        Document(folder / f"{n}.yaml", problems=problems) for n in names
    )
    spec = expanded(main.load(Spec))
    answers = answers_file.read(Document(folder / ANSWERS_FILE, problems=problems), spec)
    spec = completed(_answered(spec, answers), exercise_id)
    transcripts = transcript_file.load_if_present(tuple[Transcript, ...])
    validate_transcripts(transcript_file, transcripts)
    digest, basis = _digests(root, exercise_id)
    exercise = Exercise(
        id=exercise_id,
        spec=spec,
        transcripts={transcript.id: transcript for transcript in transcripts},
        messages=message_file.load_if_present(dict[str, Text]),
        mistakes=mistake_file.load_if_present(tuple[Mistake, ...]),
        options={name: option.default for name, option in spec.options.items()},
        is_kit=(folder / FROZEN).exists(),
        root=root,
        digest=digest,
        basis=basis,
        answers=answers,
    )
    if draft:
        return exercise, False
    are_named = all(transcript_file.is_sound((i, "id")) for i in range(len(transcripts) or 1))
    validate_spec(main, spec, exercise.transcripts if are_named else None)
    _require_files(main, exercise)
    sources = [
        path.read_text("utf-8-sig", "replace")
        for path in sorted(exercise.reference_folder.rglob("*"))
        if path.suffix in (".py", ".java")
    ]
    if sources and not exercise.is_kit:
        validate_functions(main, spec, sources)
        validate_options(main, spec, sources)
    keys: list[Key] = [("checks", index, "id") for index in range(len(spec.checks) or 1)]
    is_read = all(map(main.is_sound, [*keys, ("functions",), ("classes",), ("program",)]))
    ids = [check.id for check in spec.checks] if is_read else None
    validate_mistakes(mistake_file, exercise.mistakes, ids, sources)
    if problems:
        # Too long to be read for every grade, but its problems belong with the others.
        Document(folder / FOUND_FILE, problems=problems).load_if_present(tuple[FoundRun, ...])
    return structs.replace(exercise, spec=spec if problems else translated(spec)), is_read


def _require_files(main: Document, exercise: Exercise) -> None:
    spec = exercise.spec
    needed: dict[Key, Path] = {
        ("supplied", index): exercise.template_folder / name
        for index, name in enumerate(spec.supplied)
    }
    if spec.tests:
        needed["tests", "file"] = exercise.tests_folder / spec.tests.file
    if not exercise.is_kit:
        needed["entry",] = exercise.reference_folder / spec.entry
    for key, path in needed.items():
        if not path.is_file():
            main.report(key, say("spec.no-file", path=str(path)))


def _answered(spec: Spec, answers: Answers) -> Spec:
    functions = {name: answers.with_keys(name, entry) for name, entry in spec.functions.items()}
    classes = {name: answers.with_keys(name, entry) for name, entry in spec.classes.items()}
    return structs.replace(spec, functions=functions, classes=classes)


def _digests(root: Path, exercise_id: str) -> tuple[str, str]:
    """Of all its files, and of all but the teacher's answers."""
    digest, basis = hashlib.sha256(), hashlib.sha256()
    answered = (ANSWERS_FILE, f"{RIGHT_FOLDER}/")
    for folder in CONTENT_FOLDERS:
        for name, data in sorted(content_files(root / folder / exercise_id).items()):
            # Line ends mean nothing in code, but a program may well count them in its data.
            is_code = name.endswith((".py", ".java")) or (
                folder == "specs" and name.endswith(".yaml")
            )
            content = data.replace(b"\r\n", b"\n") if is_code else data
            digest.update(f"{folder}/{name}\0".encode() + content)
            if folder != "specs" or not name.startswith(answered):
                basis.update(f"{folder}/{name}\0".encode() + content)
    return digest.hexdigest()[:16], basis.hexdigest()[:16]
