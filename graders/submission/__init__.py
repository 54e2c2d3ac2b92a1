"""From a path (a file, folder or archive) to the program to grade."""

from collections.abc import Sequence
from pathlib import Path

from msgspec import structs

from graders import languages
from graders.course import Course, content_files
from graders.course.model import Edit, Exercise
from graders.errors import InputError
from graders.submission.assembly import Submission as Submission
from graders.submission.assembly import assemble as assemble
from graders.submission.assembly import constructed_in as constructed_in
from graders.submission.assembly import entries as entries
from graders.submission.assembly import entry_in, wanted_by, with_supplied
from graders.submission.files import is_clutter
from graders.submission.files import is_source as is_source
from graders.submission.recognition import recognise
from graders.submission.work import Work as Work
from graders.submission.work import gather as gather
from graders.submission.work import read_work as read_work


def load(path: Path, course: Course, exercise_id: str | None) -> tuple[Submission, Exercise]:
    from graders.submission.answers import find_answers

    work = read_work(path)
    if not work.has_program:
        raise work.no_program()
    if exercise_id:
        exercise = course.exercise(exercise_id)
    else:
        names = [path.resolve().name, *filter(is_source, work.files)]
        exercise = recognise(work.files, [work.entry] if work.entry else names, course, str(path))
    if work.entry and languages.of(work.entry).names_files_after_classes:
        work = read_work(path, wanted_by(exercise))
    # Within its assignment first, so that it is found as it will be for the mark.
    within = [name for name, a in course.assignments.items() if exercise.id in a.weights][:1]
    answers = [find_answers(work, course.under(name), course)[exercise.id] for name in within]
    if not (answer := next((answer for answer in answers if not answer.problem), None)):
        answer = find_answers(work, [exercise], course, insist=True)[exercise.id]
    if not answer.program:
        raise answer.error()
    if answer.rivals:
        listed = ", ".join([answer.program.entry, *answer.rivals])
        raise InputError("ambiguous-entry", path=str(path), candidates=listed)
    return answer.program, exercise


def reference(
    exercise: Exercise, language: str | None = None, edits: Sequence[Edit] = ()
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


def starter(exercise: Exercise, language: str | None = None) -> Submission:
    return _shipped(exercise.template_folder, exercise, language)


def stored(path: Path, exercise: Exercise) -> Submission:
    """A program that is kept with the exercise: a file under also/, or a folder of its own."""
    if not path.is_file():
        raise InputError("not-found", path=str(path))
    is_alone = path.parent.parent == exercise.spec_folder
    files = {path.name: path.read_bytes()} if is_alone else content_files(path.parent)
    return with_supplied(files, path.name, exercise)


def _shipped(folder: Path, exercise: Exercise, language: str | None) -> Submission:
    """By default, in the language of the exercise's `entry`."""
    entry = entry_in(exercise, language)
    other = tuple(suffix for suffix in languages.SUFFIXES if suffix != languages.of(entry).suffix)
    files = {n: data for n, data in content_files(folder).items() if not n.endswith(other)}
    if entry not in files:
        raise InputError("not-found", path=str(folder / entry))
    return with_supplied(files, entry, exercise)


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
