"""`grade new --from`: a verified exercise, or nothing at all."""

import re
import shutil
import tempfile
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Literal

from msgspec import Struct, structs

from graders import languages
from graders.authoring import (
    also,
    calls,
    console,
    mutants,
    scaffolding,
    solution,
    summary,
    verification,
)
from graders.authoring.handout import draft as handout
from graders.authoring.handout import markup, mkdocs
from graders.authoring.material import Learnt, Material
from graders.authoring.solution import Given
from graders.checks import failures
from graders.course import CONTENT_FOLDERS, Course, write_files
from graders.course.calls_file import written
from graders.errors import InputError
from graders.languages.routines import routines_of
from graders.messages import word
from graders.oracle import consult
from graders.questions.sheet import store
from graders.results import Phrase, joined, say
from graders.running.program import Program
from graders.running.sandbox import TRUSTED

_MAX_DATA_BYTES = 1_000_000


class Request(Struct, frozen=True, kw_only=True):
    exercise_id: str
    source: Path
    course: Path
    statement: Path | None = None
    examples: Path | None = None
    starter: Path | None = None
    also: Sequence[Path] = ()
    trust: bool = False
    wording: Literal["exact", "loose", "free"] = "loose"
    forbid: Sequence[str] = ()
    lang: str = "en"
    sandbox: str = "auto"


class Told(Struct):
    """What there is to tell the teacher."""

    warnings: list[Phrase]
    """What goes ungraded, or is graded thinly."""
    rest: list[Phrase]


def create(request: Request, progress: Callable[[Phrase], None]) -> Told:
    name = request.exercise_id
    scaffolding.require_id(name)
    for folder in (request.course / kind / name for kind in CONTENT_FOLDERS):
        if folder.exists():
            raise InputError("exercise-exists", path=str(folder))
    given = solution.read(
        name, request.source, request.statement, request.examples, request.starter, request.lang
    )
    with tempfile.TemporaryDirectory(prefix="croupier-") as temporary:
        draft = Path(temporary)
        try:
            told = _draft(request, given, draft, progress)
            _strengthen(request, draft, told, progress)
        except InputError as error:
            raise InputError.saying(_in_own_file(error.phrase, given), error.code) from None
        progress(say("progress.verifying"))
        exercise = Course(draft).exercise(name)
        for claim in verification.verify(exercise, 0, request.sandbox, request.lang, is_new=True):
            if not claim.holds:
                raise InputError(
                    "not-verified", claim=claim.text, detail=joined(claim.details, " ")
                )
        _publish(draft, request.course, name)
    return told


def _in_own_file(phrase: Phrase, given: Given) -> Phrase:
    """The solution has another name in the course than its teacher knows it by."""
    values = {
        key: _in_own_file(value, given) if isinstance(value, Phrase) else value
        for key, value in phrase.values.items()
    }
    file, colon, line = str(values.get("place")).partition(":")
    if file == given.solution.entry and line.isdigit() and given.own_lines[int(line) - 1 :]:
        _, origin, number = given.own_lines[int(line) - 1]
        values["place"] = f"{origin}:{number}"
    elif file == given.solution.entry:
        values["place"] = f"{given.own_name}{colon}{line}"
    return structs.replace(phrase, values=values)


def _draft(request: Request, given: Given, draft: Path, progress: Callable[[Phrase], None]) -> Told:
    name, program = request.exercise_id, given.solution
    spec_file, data = f"specs/{name}/exercise.yaml", _data_files(given)
    head: dict[str, object] = {
        "format": 2,
        "title": mkdocs.title_of(markup.public(given.statement)) or name,
        "entry": program.entry,
    }
    head |= {"packages": given.packages} if given.packages else {}
    head |= handout.keys(given, data)
    files = {f"reference/{name}/{file}": content for file, content in program.files.items()}
    files |= {f"student_template/{name}/{file}": content for file, content in data.items()}
    write_files(draft, files | {spec_file: written(head).encode()})
    exercise = Course(draft).exercise(name, draft=True)
    material = Material(
        exercise=exercise,
        solution=type(program)(program.files | data, program.entry, tuple(data)),
        passages=given.passages,
        statement=markup.public(given.statement),
        given=given.code.names,
        data_folders=given.data_folders,
        wording=request.wording,
        lang=request.lang,
        progress=progress,
    )
    _require_loadable(material)
    runs, called = _learn(material, request.forbid)
    parts = [part for part in (called, runs) if part and part.yaml]
    if not parts:
        why = joined([say("new.none-found"), *called.warnings], " ")
        why = joined([why, *called.told], "\n")
        raise InputError("no-example", path=str(request.source), why=why)
    if runs and request.forbid:
        head["forbid"] = list(request.forbid)
    comment = "".join(f"# {line}\n" for line in word(say("new.comment"), request.lang).split("\n"))
    files[spec_file] = "\n".join([comment + written(head), *(part.yaml for part in parts)]).encode()
    write_files(draft, files | {path: data for part in parts for path, data in part.files.items()})
    told = [phrase for part in (called, runs) if part for phrase in part.told]
    shown = runs.statement if runs else ""
    told += handout.complete(draft, name, given, shown, request.lang, request.sandbox)
    stub = request.course / f"specs/{name}/statement.{request.lang}.md"
    told += [] if given.statement else [say("new.stub", path=str(stub))]
    return Told([*called.warnings, *(runs.warnings if runs else ())], told)


def _learn(material: Material, forbid: Sequence[str]) -> tuple[Learnt | None, Learnt]:
    """From the runs and from the calls. What is wrong with both is told at once."""
    try:
        runs = console.learn(material)
    except InputError as error:
        try:
            calls.learn(material, forbid, has_program=True)
        except InputError as other:
            raise InputError.together([error, other]) from None
        raise
    return runs, calls.learn(material, forbid, has_program=runs is not None)


def _strengthen(
    request: Request, draft: Path, told: Told, progress: Callable[[Phrase], None]
) -> None:
    """Takes in the other right programs, and the inputs that it takes to catch mutants."""

    def tick(done: int, total: int) -> None:
        if done % 50 == 0:
            progress(say("progress.mutants", done=done, total=total))

    name = request.exercise_id
    if request.also:
        told.rest += also.take_in(draft, name, request.also, request.sandbox)
    if request.trust:
        store(Course(draft).exercise(name), trust=True)
    exercise = Course(draft).exercise(name)
    if not exercise.spec.entries:
        return
    with consult(exercise, sandbox=request.sandbox) as oracle:
        told.warnings += summary.warnings(oracle)
        strength = mutants.search(oracle, tick=tick, of_calls_alone=True)
        told.rest[:0] = [*summary.about_entries(oracle), *summary.about_mutants(strength)]
        oracle.save()
    if strength.found:
        mutants.keep(exercise, strength.found)


def _require_loadable(material: Material) -> None:
    with Program(material.solution, material.exercise, TRUSTED) as program:
        failure = program.load().error
        fatal = (
            p for p in program.load_problems if p.kind in ("ModuleNotFoundError", "ImportError")
        )
        if failure := failure or next(fatal, None):
            finding = failures.of_failure(failure, program)
            place = finding.places[-1] if finding.places else None
            where = f"{place.file}:{place.line}" if place else material.solution.entry
            raise InputError(
                "solution-unreadable", place=where, problem=finding.error or finding.summary
            )


def _data_files(given: Given) -> dict[str, bytes]:
    """Those that an example of a call names, or the functions do. Students need them too."""
    lines = (
        line
        for passage in given.passages
        for line in passage.text.splitlines()
        if re.search(r">>>|assert", line)
    )
    names = {
        name for line in lines for name in re.findall(r"""["']([\w-][\w./-]*\.\w+)["']""", line)
    }
    # The runs of a main program bring their own.
    if not any(re.search(r"(?m)^\s*\$ ", passage.text) for passage in given.passages):
        constants = (
            c for routine in routines_of(given.solution).values() for c in routine.constants
        )
        names |= {
            c
            for c in constants
            if isinstance(c, str) and re.fullmatch(r"[\w-][\w./ -]{0,200}\.\w+", c)
        }
    found = {}
    for name in sorted(
        name for name in names if ".." not in name and not name.endswith(languages.SUFFIXES)
    ):
        for path in (folder / name for folder in reversed(given.data_folders)):
            if path.is_file() and path.stat().st_size <= _MAX_DATA_BYTES:
                found[name] = path.read_bytes()
    return found


def _publish(draft: Path, course: Path, name: str) -> None:
    """The spec goes last, as it is what makes the exercise exist. A failure takes it all back."""
    made = [path for path in (*course.parents[::-1], course) if not path.exists()]
    made += [course / kind for kind in CONTENT_FOLDERS if not (course / kind).exists()]
    try:
        for kind in CONTENT_FOLDERS[::-1]:
            shutil.copytree(
                draft / kind / name,
                course / kind / name,
                ignore=shutil.ignore_patterns("__pycache__"),
            )
    except BaseException:
        for kind in CONTENT_FOLDERS:
            shutil.rmtree(course / kind / name, ignore_errors=True)
        for folder in reversed(made):
            with suppress(OSError):
                folder.rmdir()
        raise
