"""Completes a new exercise with what its students get, and tells its teacher what that is."""

import os
import posixpath
import re
from pathlib import Path
from urllib.parse import unquote

from msgspec import structs

from graders import languages
from graders.authoring.handout import given_points, markup, public_files, starter
from graders.authoring.handout.code_search import declared_in, is_telling
from graders.authoring.solution import Given
from graders.course import Course, content_files, examples, write_files
from graders.course.calls_file import written
from graders.course.model import Exercise, Spec
from graders.results import Phrase, say
from graders.submission import Submission
from graders.submission.files import Files, is_source

_PICTURE = re.compile(r"!\[[^\]]*\]\(([\w.][\w.%/-]*)")


def keys(teachers: Given, data: Files) -> dict[str, list[str]]:
    """For the spec. A module of the teacher's own skeleton replaces any copy that is handed in."""
    code, starter = teachers.code, teachers.starter
    supplied = [*data, *(name for name in starter if name in code.modules or not is_source(name))]
    return {"supplied": list(dict.fromkeys(supplied))} if supplied else {}


def complete(
    draft: Path, name: str, teachers: Given, runs: str, lang: str, sandbox: str, tested: str
) -> list[Phrase]:
    """The draft has its spec and examples. `runs` shows its program, for a draft statement.

    `tested` is what the teacher's tests do to the solution.
    """
    exercise, solution = Course(draft).exercise(name, draft=True), teachers.solution
    shown, given = f"{_examples(exercise)}\n{tested}", _given(teachers, exercise.spec)
    spec = structs.replace(exercise.spec, given=tuple(given))
    files = teachers.starter or starter.from_headers(
        solution, spec, teachers.code, shown, lang, is_documented=not teachers.statement
    )
    write_files(exercise.template_folder, files)
    sources = structs.replace(solution, files={n: d for n, d in files.items() if is_source(n)})
    statement = teachers.statement or starter.draft_statement(
        str(spec.title), sources, spec, runs, lang
    )
    write_files(exercise.spec_folder, {f"statement.{lang}.md": statement.encode()})
    write_files(exercise.spec_folder, _pictures(teachers))
    unseen = [] if teachers.starter else _unseen_classes(solution, spec, shown)
    if given or unseen:
        _add_to_spec(exercise, "\n" + written({"given": given + unseen}))
    if not spec.tests and (programs := _untouched(teachers, files)):
        exercise = Course(draft).exercise(name)
        passed = given_points.passed_by(exercise, programs, sandbox)
        _add_to_spec(exercise, given_points.without(exercise, passed))
        given_points.drop_subjects(exercise, passed)
    return _told(exercise, teachers, unseen)


def _pictures(teachers: Given) -> Files:
    """Those that the statement shows, from its own folder or below."""
    names = map(unquote, _PICTURE.findall(markup.public(teachers.statement)))
    paths = {
        folder / name: posixpath.normpath(name)
        for name in names
        if public_files.is_a_picture(name) and ".." not in name
        for folder in teachers.data_folders
    }
    return {name: path.read_bytes() for path, name in paths.items() if os.path.isfile(path)}


def _given(teachers: Given, spec: Spec) -> list[str]:
    """A module stands for all that it defines."""
    code, declared = teachers.code, declared_in(teachers.solution.files)
    in_modules = {one.owner for file, one in declared if file in code.modules}
    return [n for n in (*code.modules, *code.names) if n not in (*spec.supplied, *in_modules)]


def _unseen_classes(solution: Submission, spec: Spec, shown: str) -> list[str]:
    """Those that the examples' values are made of. They are not graded, and nothing shows their code."""
    taken = {name.partition(".")[0] for name in (*starter.graded(solution, spec), *spec.given)}
    words = set(re.findall(r"\w+", shown)) - taken - spec.classes.keys()
    declared = declared_in({solution.entry: solution.files[solution.entry]})
    return [one.name for _, one in declared if one.kind == "class" and one.name in words]


def _add_to_spec(exercise: Exercise, lines: str) -> None:
    with (exercise.spec_folder / "exercise.yaml").open("a", encoding="utf-8") as file:
        file.write(lines)


def _examples(exercise: Exercise) -> str:
    path = exercise.spec_folder / examples.FILE_NAME
    found = examples.read(path.read_text(encoding="utf-8")) if path.is_file() else ()
    return "\n".join(step.source for example in found for step in example.steps)


def _untouched(teachers: Given, files: Files) -> list[Files]:
    """What a student could hand in without writing a line, if it holds any code."""
    entry, given = teachers.solution.entry, teachers.code
    language = languages.of(entry)
    begun = [code for code in given.skeletons if any(map(is_telling, language.declarations(code)))]
    programs = [files] if teachers.starter or given.names else []
    return programs + [files | {entry: language.as_file(code, entry).encode()} for code in begun]


def _told(exercise: Exercise, teachers: Given, unseen: list[str]) -> list[Phrase]:
    given, entry = teachers.code, exercise.spec.entry
    files = sorted(content_files(exercise.template_folder), key=lambda name: name != entry)
    key = "own" if teachers.starter else "headers" if teachers.statement else "documented"
    has_headers = exercise.spec.entries or exercise.spec.tests or given.names or unseen
    key = "nothing" if key == "headers" and not has_headers else key
    told = [say(f"handout.gets-{key}", files=", ".join(files))]
    if names := [name for name in given.names if name not in given.withheld]:
        told.append(say("handout.given", names=", ".join(names)))
    if given.withheld:
        told.append(say("handout.withheld", names=", ".join(given.withheld)))
    if unseen:
        told.append(say("handout.unseen", names=", ".join(unseen)))
    if teachers.cells:
        told.append(say("handout.cells", count=teachers.cells))
    if lines := markup.corrections(teachers.statement):
        told.append(say("handout.left-out", lines=", ".join(map(str, lines))))
    return told
