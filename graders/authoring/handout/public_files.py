"""The list of an exercise's own files that students receive. Whatever is not on it stays."""

import mimetypes
import posixpath
import re
from collections.abc import Sequence
from urllib.parse import unquote

from graders import submission
from graders.authoring.handout import markup
from graders.authoring.handout.check_code import needed_code
from graders.checks.calls.examples import examples_of
from graders.checks.runs import examples as runs
from graders.course import content_files, statement_files, statement_in
from graders.course.checks import Check, GamesCheck, RunsCheck, TranscriptsCheck
from graders.course.document import dump
from graders.course.model import Exercise
from graders.submission import Submission
from graders.submission.files import Files, is_source
from graders.submission.plain_source import text_of


def statements(exercise: Exercise) -> Files:
    """In each language, with the pictures that they show."""
    texts = {path.name: markup.public(statement_in(path)) for path in statement_files(exercise)}
    shown = unquote("\n".join(texts.values()))
    pictures = {
        name: data
        for name, data in content_files(exercise.spec_folder).items()
        if is_a_picture(name) and is_named(name, shown)
    }
    return {name: text.encode() for name, text in texts.items()} | pictures


def is_a_picture(name: str) -> bool:
    return (mimetypes.guess_type(name)[0] or "").startswith("image/")


def starter_files(exercise: Exercise, *, hidden: bool = False) -> Files:
    """The programs, and the files that they, the statement or a public check name.

    Supplied files go too, unless only hidden checks name them and those are not asked for.
    """
    spec, present = exercise.spec, content_files(exercise.template_folder)
    if exercise.is_kit:
        return present
    solution = content_files(exercise.reference_folder)
    code = _programs(exercise, present, solution)
    texts = [*statements(exercise).values(), *code.values()]
    texts += [data for name, data in solution.items() if is_source(name)]
    shown = [check for check in spec.checks if hidden or not check.hidden]
    public = "\n".join([*map(text_of, texts), _text_of_checks(exercise, shown, hidden)])
    secret = _text_of_checks(exercise, spec.checks, True)
    return {
        name: data
        for name, data in present.items()
        if name in code
        or is_named(name, public)
        or (name in spec.supplied and not is_named(name, secret))
    }


def _programs(exercise: Exercise, present: Files, solution: Files) -> Files:
    """The starter's sources that the spec names or the solution has too, and those that they use."""
    spec, code = exercise.spec, Files()
    sources = {name: data for name, data in present.items() if is_source(name)}
    named = {*submission.entries(exercise).values(), *spec.supplied, *spec.given, *solution}
    for name in sorted(named & sources.keys()):
        code |= Submission(sources, name).used_sources()
    return code


def is_named(file: str, text: str) -> bool:
    name = re.escape(posixpath.basename(file))
    return bool(re.search(rf"(?<![\w.-]){name}(?![\w-]|\.\w)", text))


def code_of_checks(exercise: Exercise, checks: Sequence[Check]) -> Files:
    targets = [check.code for check in checks if check.code]
    targets += [check.games for check in checks if isinstance(check, GamesCheck)]
    return needed_code(content_files(exercise.spec_folder), targets)


def _text_of_checks(exercise: Exercise, checks: Sequence[Check], with_hidden: bool) -> str:
    """All that is written for these checks: their keys, code, transcripts and examples."""
    spec = exercise.spec
    names = {key for check in checks for key in check.entries}
    played = (name for c in checks if isinstance(c, TranscriptsCheck) for name in c.transcripts)
    entries = [entry for name, entry in (spec.functions | spec.classes).items() if name in names]
    texts = [dump([*checks, *entries, *(exercise.transcripts[name] for name in played)])]
    texts += code_of_checks(exercise, checks).values()
    if any(isinstance(check, RunsCheck) for check in checks):
        texts += _text_of_runs(exercise, with_hidden)
    texts += _text_of_calls(exercise, names, with_hidden)
    return b"\n".join(texts).decode(errors="replace")


def _text_of_runs(exercise: Exercise, with_hidden: bool) -> list[bytes]:
    shown = (one for one in runs.given(exercise) if with_hidden or not one.is_hidden)
    return ["\n".join([*one.arguments, *one.inputs, *one.outputs]).encode() for one in shown]


def _text_of_calls(exercise: Exercise, names: set[str], with_hidden: bool) -> list[bytes]:
    shown = (one for one in examples_of(exercise) if with_hidden or not one.is_hidden)
    sources = ("\n".join(step.source for step in example.steps) for example in shown)
    return [source.encode() for source in sources if names & set(re.findall(r"\w+", source))]
