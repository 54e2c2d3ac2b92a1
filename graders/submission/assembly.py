"""A program as it is run: the student's files, and those that the exercise supplies."""

import posixpath
import re

from msgspec import Struct, structs

from graders import languages
from graders.course import examples
from graders.course.model import Exercise
from graders.errors import InputError
from graders.results import Phrase, say
from graders.submission.data import within_reach
from graders.submission.files import Files, is_source
from graders.submission.notebook import without_scratch
from graders.submission.signs import signs_of
from graders.text import decode

_CONSTRUCTED = re.compile(r"\b([A-Z]\w*)(?:<[^()]*>)?\(")
_DOCUMENT_SIGNATURES = (b"%PDF", b"PK\x03\x04", b"{\\rtf", b"\x89PNG", b"\xff\xd8\xff", b"Rar!")


class Submission(Struct, frozen=True):
    files: Files
    entry: str
    supplied: tuple[str, ...] = ()
    notes: tuple[Phrase, ...] = ()
    """The choices that were made in reading it, which its report must tell."""
    wanted: tuple[str, ...] = ()
    """What the exercise uses by name. In Java, it may be in a file that the entry never names."""

    @property
    def language(self) -> str:
        return languages.of(self.entry).name

    def own_sources(self) -> Files:
        suffix = languages.of(self.entry).suffix
        own = (name for name in self.files if name.endswith(suffix) or name == self.entry)
        return {name: self.files[name] for name in own if name not in self.supplied}

    def used_sources(self) -> Files:
        """The entry, then the student's other files that it reaches."""
        return languages.of(self.entry).reach(self.entry, self.own_sources(), self.wanted)

    def defining_file(self, name: str) -> str:
        """The file that defines this name at its top level; failing that, the entry."""
        language = languages.of(self.entry)
        for file in (self.entry, *(file for file in self.files if file.endswith(language.suffix))):
            if (found := language.outline(self.files[file]).defines(name)) and found.scope == "top":
                return file
        return self.entry


def entries(exercise: Exercise) -> dict[str, str]:
    """The program's file in each of the exercise's languages, its first language first."""
    names = filter(None, (exercise.spec.entry, exercise.spec.java_entry))
    return {languages.of(name).name: name for name in names}


def entry_in(exercise: Exercise, language: str | None) -> str:
    if language and language not in entries(exercise):
        raise InputError(f"no-{language}", exercise=exercise.id)
    return entries(exercise)[language] if language else exercise.spec.entry


def assemble(files: Files, entry: str, exercise: Exercise) -> Submission:
    """A student's program. What it needs from its own copies of supplied modules is kept."""
    program = with_supplied(files, entry, exercise)
    ready, notes = dict(program.files), list[Phrase]()
    if entry.endswith(".ipynb"):
        ready[entry], notes = without_scratch(ready[entry], signs_of(exercise))
    used = program.used_sources().values()
    for place in filter(is_source, program.supplied):
        copies = [n for n in files if posixpath.basename(n) == posixpath.basename(place)]
        copy = files[place if place in copies else copies[0]] if copies else ready[place]
        if copy.split() != ready[place].split():
            from graders.submission.additions import merged

            ready[place], kept = merged(place, ready[place], copy, used, exercise.spec.called_names)
            if kept:
                file = posixpath.basename(place)
                notes.append(say("reading.kept", names=", ".join(kept), file=file))
    ready |= within_reach(ready, entry, used)
    program = structs.replace(program, files=ready, notes=tuple(notes))
    return _with_given(program, exercise) if exercise.spec.given else program


def _with_given(program: Submission, exercise: Exercise) -> Submission:
    from graders.submission import given

    entry, starter = program.entry, entry_in(exercise, program.language)
    files = given.missing_files(program.files, entry, exercise)
    sources = structs.replace(program, files=program.files | files).used_sources()
    text, names = given.with_definitions(sources, entry, starter, exercise)
    notes = [say("reading.given", names=", ".join(names))] if names else []
    supplied = (*program.supplied, *files)
    files = program.files | files | {entry: text}
    return structs.replace(program, files=files, supplied=supplied, notes=(*program.notes, *notes))


def with_supplied(files: Files, entry: str, exercise: Exercise) -> Submission:
    """The program, with the exercise's supplied files in place of any copies handed in."""
    if files[entry].startswith(_DOCUMENT_SIGNATURES):
        raise InputError("not-code", path=entry)
    language = languages.of(entry)
    entry_in(exercise, language.name)
    supplied = {
        posixpath.basename(name): (exercise.template_folder / name).read_bytes()
        for name in exercise.spec.supplied
        if name.endswith(language.suffix) or not is_source(name)
    }
    if posixpath.basename(entry) in supplied:
        raise InputError("supplied-file", path=entry)
    own = {name: data for name, data in files.items() if posixpath.basename(name) not in supplied}
    placed = {posixpath.join(posixpath.dirname(entry), n): data for n, data in supplied.items()}
    wanted = wanted_by(exercise) if language.names_files_after_classes else ()
    return Submission(own | placed, entry, tuple(placed), wanted=wanted)


def wanted_by(exercise: Exercise) -> tuple[str, ...]:
    """What is graded, and the classes whose objects the examples make."""
    path = exercise.spec_folder / examples.FILE_NAME
    shown = examples.read(decode(path.read_bytes()) or "") if path.is_file() else ()
    text = "\n".join(step.source for example in shown for step in example.steps)
    return (*exercise.spec.called_names, *constructed_in(text))


def constructed_in(text: str) -> list[str]:
    return sorted(set(_CONSTRUCTED.findall(text)))
