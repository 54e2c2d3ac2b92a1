"""Compares what students are about to receive with the solution and the hidden checks."""

import base64
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from graders import languages, submission
from graders.authoring.handout import hidden, markup
from graders.authoring.handout.code_search import Text, declared_in, first_line, is_telling
from graders.authoring.handout.starter import graded
from graders.course import content_files, statement_in
from graders.course.calls import CONSTRUCTOR
from graders.course.model import Exercise
from graders.errors import InputError
from graders.languages.declarations import Declaration
from graders.results import Phrase, say
from graders.submission.files import Files, is_source
from graders.text import decode

_JSON_STRING = re.compile(r'"([A-Za-z0-9+/]{24,}={0,2})"')


def refuse(exercises: Sequence[Exercise], files: Files) -> None:
    """`files` are named as in a course, such as `specs/ID/statement.en.md`."""
    texts = {name: _searched(name, data) for name, data in files.items()}
    for exercise in (exercise for exercise in exercises if not exercise.is_kit):
        _require_given(exercise, files)
        for language in submission.entries(exercise):
            _refuse_solution(exercises, exercise, language, texts)
        _refuse_hidden(exercise, texts)


def _what(declaration: Declaration) -> Phrase:
    if declaration.kind == "script":
        return say("handout.main-program")
    return say("handout.code-of", name=declaration.name)


def place(path: Path, line: int) -> str:
    """In the teacher's own file, from which comments and corrections may have been taken out."""
    if path.suffix != ".md" or not path.is_file():
        return f"{path}:{line}" if path.suffix != ".json" else str(path)
    text = statement_in(path)
    lines, wanted = text.split("\n"), markup.public(text).split("\n")[line - 1 : line]
    later = (n for n, found in enumerate(lines, 1) if n >= line and [found] == wanted)
    return f"{path}:{next(later, line)}"


def _searched(name: str, data: bytes) -> str:
    """Frozen answers hold the data files of their runs."""
    text = decode(data) or ""
    if not name.endswith(".json"):
        return text.replace("\r\n", "\n")
    inside = [text.replace("\\n", "\n").replace('\\"', '"')]
    for encoded in dict.fromkeys(_JSON_STRING.findall(text)):
        with suppress(ValueError):
            inside.append(base64.b64decode(encoded).decode(errors="replace"))
    return "\n".join(inside)


def _require_given(exercise: Exercise, files: Files) -> None:
    """Code that only the solution holds goes out once the teacher has put it in the starter."""
    for name in filter(is_source, exercise.spec.given):
        if f"student_template/{exercise.id}/{name}" not in files:
            raise InputError(
                "given-file-absent",
                name=name,
                source=str(exercise.reference_folder / name),
                folder=str(exercise.template_folder),
                spec=str(exercise.spec_folder / "exercise.yaml"),
            )


def _refuse_solution(
    exercises: Sequence[Exercise], exercise: Exercise, name: str, texts: dict[str, str]
) -> None:
    solution = submission.reference(exercise, name)
    language, home = languages.of(solution.entry), f"student_template/{exercise.id}/"
    searched = {file: Text(text, language, is_code=is_source(file)) for file, text in texts.items()}
    starter = {f: text for f, text in searched.items() if f.startswith(home) and is_source(f)}
    earning, roots = graded(solution, exercise.spec), {e.id: e.root for e in exercises}
    for one in _secrets(list(_telling(solution.own_sources(), exercise)), starter, earning):
        # Another exercise may well give what is only a helper here, or build its objects alike.
        is_the_answer = one.name in earning and not one.name.endswith(f".{CONSTRUCTOR}")
        for file, text in searched.items():
            if (_owner(file) == exercise.id or is_the_answer) and (line := text.find(one)):
                raise InputError(
                    "starter-solves" if file in starter else "solution-shown",
                    place=place(roots.get(_owner(file), exercise.root) / file, line),
                    what=_what(one),
                    passage=first_line(one),
                    spec=str(exercise.spec_folder / "exercise.yaml"),
                    starter=str(exercise.template_folder / solution.entry),
                )


def _secrets(
    parts: list[Declaration], starter: dict[str, Text], earning: set[str]
) -> list[Declaration]:
    """What a starter shows is public, unless it earns points or is all that there is to write."""
    unshown = [one for one in parts if not any(text.find(one) for text in starter.values())]
    return [one for one in parts if not unshown or one in unshown or one.name in earning]


def _owner(file: str) -> str:
    """The exercise that a course's file belongs to."""
    return file.partition("/")[2].partition("/")[0]


def _telling(sources: Files, exercise: Exercise) -> Iterator[Declaration]:
    """A demonstration under some functions is made of examples, which a statement may show."""
    spec = exercise.spec
    is_played = bool(spec.program or exercise.transcripts) or not spec.called_names
    in_starter = {(one.name, one.code) for _, one in declared_in(_template_sources(exercise))}
    for file, one in declared_in(sources):
        is_listed = {one.name, one.owner, file} & set(spec.given)
        is_given = is_listed and (one.name, one.code) in in_starter
        is_demonstration = one.kind == "script" and not (is_played and file in _entries(exercise))
        if is_telling(one) and not (is_given or is_demonstration):
            yield one


def _entries(exercise: Exercise) -> list[str]:
    return list(submission.entries(exercise).values())


def _template_sources(exercise: Exercise) -> Files:
    return {n: data for n, data in content_files(exercise.template_folder).items() if is_source(n)}


def _refuse_hidden(exercise: Exercise, texts: dict[str, str]) -> None:
    """Frozen answers are left out: a public check may well generate the same call."""
    secrets = list(hidden.secrets(exercise))
    for file, text in texts.items() if secrets else ():
        if _owner(file) == exercise.id and not file.endswith(".json"):
            for check, passage, line in hidden.found_in(text, secrets):
                where = place(exercise.root / file, line)
                raise InputError("hidden-shown", place=where, check=check, passage=passage)
