"""From a path (a file, folder or zip) to the program to grade."""

import os
import posixpath
import re
from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct, structs

from graders.course import Course, content_files
from graders.course.model import Edit, Exercise
from graders.errors import InputError
from graders.submission.files import Collector, Files, clean_name, is_clutter, is_regular, unwrap
from graders.submission.imports import import_closure, java_closure, java_neighbours
from graders.submission.recognition import entry_candidates, recognise

MAX_SOURCE_KILOBYTES = 1024
_SOURCE_SUFFIX = re.compile(r"\.(py|java|ipynb)(?:w|\.txt|\.\1)?$", re.IGNORECASE)
_DOCUMENT_SIGNATURES = (b"%PDF", b"PK\x03\x04", b"{\\rtf", b"\x89PNG", b"\xff\xd8\xff", b"Rar!")


class Submission(Struct, frozen=True):
    files: Files
    entry: str
    supplied: tuple[str, ...] = ()

    @property
    def language(self) -> str:
        return "java" if self.entry.endswith(".java") else "python"

    def own_sources(self) -> Files:
        suffix = ".java" if self.language == "java" else ".py"
        own = (name for name in self.files if name.endswith(suffix) or name == self.entry)
        return {name: self.files[name] for name in own if name not in self.supplied}

    def used_sources(self) -> Files:
        """The entry, then the student's other files that it reaches."""
        own = self.own_sources()
        return (
            java_closure(self.entry, own)
            if self.language == "java"
            else import_closure(self.entry, own.get)
        )

    def defining_file(self, name: str) -> str:
        """The module whose text defines this name; failing that, the entry."""
        definition = re.compile(rf"^(def|class) +{re.escape(name)}\b".encode(), re.MULTILINE)
        modules = (
            file for file in (self.entry, *self.files) if definition.search(self.files[file])
        )
        return next((file for file in modules if file.endswith(".py")), self.entry)


def load(path: Path, course: Course, exercise_id: str | None) -> tuple[Submission, Exercise]:
    files, entry = read(path)
    if exercise_id:
        exercise = course.exercise(exercise_id)
    else:
        names = [entry] if entry else [path.resolve().name, *filter(_SOURCE_SUFFIX.search, files)]
        exercise = recognise(files, names, course, str(path))
    candidates = [entry] if entry else entry_candidates(files, exercise)
    if not candidates:
        raise InputError("no-program", path=str(path))
    if len(candidates) > 1:
        raise InputError("ambiguous-entry", path=str(path), candidates=", ".join(candidates))
    return assemble(files, candidates[0], exercise), exercise


def read(path: Path) -> tuple[Files, str | None]:
    """The files, and the entry if the path names it."""
    collector = Collector(str(path))
    entry = None
    try:
        if path.is_dir():
            collector.add_folder(path)
        elif not path.is_file():
            path.stat()
            raise InputError("no-program", path=str(path))
        elif path.suffix.lower() == ".zip":
            collector.add_path(path.name, path)
        else:
            entry = _add_program(collector, path)
    except FileNotFoundError:
        raise InputError("not-found", path=str(path)) from None
    except OSError as error:
        culprit = os.fsdecode(error.filename or path)
        raise InputError("unreadable", path=culprit, why=error.strerror or "") from None
    files = collector.files if entry else normalise(collector.files)
    if not entry and not any(map(_SOURCE_SUFFIX.search, files)):
        raise InputError("no-program", path=str(path))
    return files, entry


def normalise(files: Files) -> Files:
    """With `PARI.PY` and `pari.py.txt` given the suffix that was meant."""
    files = unwrap(files)
    renamed = {name: _source_name(name) for name in files}
    files = {name if new in files else new: files[name] for name, new in renamed.items()}
    return {name: _as_code(name, data) for name, data in files.items()}


def _as_code(name: str, data: bytes) -> bytes:
    if not name.endswith(".ipynb"):
        return data
    from graders.submission.notebook import as_script

    return as_script(name, data)


def assemble(files: Files, entry: str, exercise: Exercise) -> Submission:
    """The program, with the exercise's supplied modules in place of any copies handed in."""
    for name, data in files.items():
        if (name == entry or _SOURCE_SUFFIX.search(name)) and len(
            data
        ) > MAX_SOURCE_KILOBYTES << 10:
            raise InputError("source-too-large", path=name, limit=MAX_SOURCE_KILOBYTES)
    if files[entry].startswith(_DOCUMENT_SIGNATURES):
        raise InputError("not-code", path=entry)
    suffix = ".java" if entry.endswith(".java") else ".py"
    if suffix == ".java" and not exercise.spec.java_entry:
        raise InputError("no-java", exercise=exercise.id)
    supplied = {
        posixpath.basename(name): (exercise.template_folder / name).read_bytes()
        for name in exercise.spec.supplied
        if name.endswith(suffix) or not _SOURCE_SUFFIX.search(name)
    }
    if posixpath.basename(entry) in supplied:
        raise InputError("supplied-file", path=entry)
    own = {name: data for name, data in files.items() if posixpath.basename(name) not in supplied}
    placed = {posixpath.join(posixpath.dirname(entry), n): data for n, data in supplied.items()}
    return Submission(own | placed, entry, tuple(placed))


def reference(
    exercise: Exercise, language: str = "python", edits: Sequence[Edit] = ()
) -> Submission:
    """With these edits, then those that the course's options call for."""
    if exercise.is_kit:
        raise InputError("no-reference", exercise=exercise.id)
    program = _shipped(exercise.reference_folder, exercise, language)
    options = exercise.spec.options
    chosen = [
        edit
        for name, choice in exercise.options.items()
        for edit in options[name].edits.get(choice, ())
    ]
    sources = {name: data.replace(b"\r\n", b"\n") for name, data in program.own_sources().items()}
    for edit in (*edits, *chosen):
        sources = {
            n: data.replace(edit.old.encode(), edit.new.encode()) for n, data in sources.items()
        }
    return structs.replace(program, files=program.files | sources)


def starter(exercise: Exercise, language: str = "python") -> Submission:
    return _shipped(exercise.template_folder, exercise, language)


def _shipped(folder: Path, exercise: Exercise, language: str) -> Submission:
    entry = exercise.spec.java_entry if language == "java" else exercise.spec.entry
    if entry is None:
        raise InputError("no-java", exercise=exercise.id)
    other = ".py" if language == "java" else ".java"
    files = {n: data for n, data in content_files(folder).items() if not n.endswith(other)}
    if entry not in files:
        raise InputError("not-found", path=str(folder / entry))
    return assemble(files, entry, exercise)


def _source_name(name: str) -> str:
    return _SOURCE_SUFFIX.sub(lambda suffix: "." + suffix[1].lower(), name)


def _add_program(collector: Collector, path: Path) -> str:
    entry = clean_name(_source_name(path.name))
    folder = path.resolve().parent
    collector.add_path(entry, path)
    collector.files[entry] = _as_code(entry, collector.files[entry])

    def read_module(name: str) -> bytes | None:
        module = folder / name
        if name != entry and is_regular(module) and module.resolve() == module:
            collector.add_path(name, module)
        return collector.files.get(name)

    if not entry.endswith(".java"):
        import_closure(entry, read_module)
        return entry
    tried = {entry}
    while fresh := set().union(*map(java_neighbours, collector.files.values())) - tried:
        tried |= fresh
        for name in sorted(fresh.intersection(os.listdir(folder))):
            read_module(name)
    return entry


def on_disk(path: Path, name: str) -> Path:
    """Where one of the files of the submission at `path` is; failing that, `path` itself."""
    if not path.is_dir():
        return path.parent / name if (path.parent / name).is_file() else path
    folders = [path]
    for folder in folders:
        if (folder / name).is_file():
            return folder / name
        inside = (p for p in sorted(folder.iterdir()) if p.is_dir() and not p.is_symlink())
        folders += (p for p in inside if not is_clutter(p.name))
    return path
