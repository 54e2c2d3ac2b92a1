"""The code that an exercise gives its students, for a program that was handed in without it."""

import posixpath
from contextlib import suppress

from graders import languages
from graders.course.model import Exercise
from graders.languages.python.outline import UNPARSABLE
from graders.submission.additions import inserted, needed
from graders.submission.files import Files, is_source


def missing_files(files: Files, entry: str, exercise: Exercise) -> Files:
    """From the starter, or else from the solution. A student's own copy is left alone."""
    found, present = {}, {posixpath.basename(name) for name in files}
    for name in exercise.spec.given:
        if name.endswith(languages.of(entry).suffix) and posixpath.basename(name) not in present:
            paths = (exercise.template_folder / name, exercise.reference_folder / name)
            if path := next((path for path in paths if path.is_file()), None):
                found[posixpath.join(posixpath.dirname(entry), name)] = path.read_bytes()
    return found


def with_definitions(
    sources: Files, entry: str, file: str, exercise: Exercise
) -> tuple[bytes, list[str]]:
    """The entry, with the given definitions of `file` that the program needs and lacks."""
    home = exercise.template_folder if exercise.is_kit else exercise.reference_folder
    language, path = languages.of(entry), home / file
    given = {name.rpartition(".")[2] for name in exercise.spec.given if not is_source(name)}
    outlines = (language.outline(data) for name, data in sources.items() if name != entry)
    given -= {definition.name for outline in outlines for definition in outline.definitions}
    if not (given and path.is_file()):
        return sources[entry], []
    with suppress(*UNPARSABLE):
        text, lacking = language.additions(sources[entry], path.read_bytes())
        offered = [
            addition for addition in lacking if addition.is_import or addition.names <= given
        ]
        # The cases may be made of a class that the program never names.
        defined = language.outline(path.read_bytes()).definitions
        called = [*exercise.spec.called_names, *(d.name for d in defined if d.kind == "class")]
        kept, names = needed(offered, sources.values(), called)
        if names:
            return inserted(text, language.placed(text, kept)), names
    return sources[entry], []
