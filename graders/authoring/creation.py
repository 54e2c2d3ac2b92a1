"""`grade new --from`: a verified exercise, or nothing at all."""

import re
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Literal

from msgspec import Struct, structs

from graders import languages
from graders.authoring import (
    also,
    calls,
    console,
    mutants,
    pytest_checks,
    sample,
    secret_runs,
    solution,
    summary,
    verification,
)
from graders.authoring.handout import draft as handout
from graders.authoring.handout import markup, mkdocs
from graders.authoring.material import Learnt, Material
from graders.authoring.revision import origin
from graders.authoring.revision.earlier import Earlier, files_of
from graders.authoring.revision.publication import publish
from graders.authoring.solution import Given
from graders.checks import failures
from graders.course import Course, write_files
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
    tests: Path | None = None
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
    name, course = request.exercise_id, request.course
    sample.require_id(name)
    earlier = Earlier.of(course, name)
    given = solution.read(
        name,
        request.source,
        request.statement,
        request.examples,
        request.starter,
        request.lang,
        known_as=earlier.exercise.spec.entry if earlier else "",
        tests=request.tests,
    )
    if earlier:
        given = structs.replace(given, passages=[*given.passages, *earlier.added_examples()])
    with tempfile.TemporaryDirectory(prefix="croupier-") as temporary:
        first, draft = Path(temporary, "first"), Path(temporary, "draft")
        try:
            told = _draft(request, given, first, progress)
            made = files = files_of(first, name)
            if earlier:
                earlier.require_same_subject(Course(first).exercise(name).spec)
                made = earlier.without_added(made)
                files, kept = earlier.merged_with(made)
                told.rest += kept
            write_files(draft, files)
            _strengthen(request, draft, told, progress)
            progress(say("progress.verifying"))
            _verify(request, draft)
        except InputError as error:
            phrase = _in_own_files(error.phrase, given, draft, course)
            raise InputError.saying(phrase, error.code) from None
        record = origin.written(course, structs.asdict(request), made)
        files = files_of(draft, name) | {f"specs/{name}/{origin.FILE_NAME}": record}
    publish(course, earlier.files if earlier else {}, files)
    return told


def _verify(request: Request, draft: Path) -> None:
    exercise = Course(draft).exercise(request.exercise_id)
    for claim in verification.verify(exercise, 0, request.sandbox, request.lang, is_new=True):
        if not claim.holds:
            raise InputError("not-verified", claim=claim.text, detail=joined(claim.details, " "))


def _in_own_files(phrase: Phrase, given: Given, draft: Path, course: Path) -> Phrase:
    """The solution and the draft have other names than their teacher knows them by."""
    values = dict(phrase.values)
    for key, value in phrase.values.items():
        if isinstance(value, Phrase):
            values[key] = _in_own_files(value, given, draft, course)
        elif isinstance(value, str):
            known = given.own_place(value) if key == "place" else value
            values[key] = known.replace(str(draft), str(course))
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
    head |= {"tests": given.tests.spec} if given.tests else {}
    files = {f"reference/{name}/{file}": content for file, content in program.files.items()}
    files |= {f"student_template/{name}/{file}": content for file, content in data.items()}
    tests = given.tests.files if given.tests else {}
    files |= {f"specs/{name}/tests/{file}": content for file, content in tests.items()}
    write_files(draft, files | {spec_file: written(head).encode()})
    exercise = Course(draft).exercise(name, draft=True)
    passages, secret = secret_runs.left_out(given.passages)
    material = Material(
        exercise=exercise,
        solution=structs.replace(program, files=program.files | data, supplied=tuple(data)),
        passages=passages,
        statement=markup.public(given.statement),
        given=given.code.names,
        data_folders=given.data_folders,
        wording=request.wording,
        lang=request.lang,
        progress=progress,
    )
    _require_loadable(material)
    if tested := pytest_checks.survey(material) if tests else None:
        # Tests say what is asked for. Without them or a statement, all that is public would be.
        statement = material.statement or " "
        material = structs.replace(material, tested=tested.examples, statement=statement)
    runs, called = _learn(material, request.forbid)
    parts = [part for part in (called, runs) if part and part.yaml]
    if not (parts or tested):
        why = joined([say("new.none-found"), *secret, *called.warnings], " ")
        why = joined([why, *called.told], "\n")
        raise InputError("no-example", path=str(request.source), why=why)
    if runs and request.forbid:
        head["forbid"] = list(request.forbid)
    comment = "".join(f"# {line}\n" for line in word(say("new.comment"), request.lang).split("\n"))
    files[spec_file] = "\n".join([comment + written(head), *(part.yaml for part in parts)]).encode()
    write_files(draft, files | {path: data for part in parts for path, data in part.files.items()})
    told = [phrase for part in (called, runs) if part for phrase in part.told]
    shown = runs.statement if runs else ""
    calls_made = tested.calls if tested else ""
    told += handout.complete(draft, name, given, shown, request.lang, request.sandbox, calls_made)
    told[:0] = pytest_checks.write(draft, name, tested, request.sandbox) if tested else []
    stub = request.course / f"specs/{name}/statement.{request.lang}.md"
    told += [] if given.statement else [say("new.stub", path=str(stub))]
    return Told(
        [
            *secret,
            *(tested.warnings if tested else ()),
            *called.warnings,
            *(runs.warnings if runs else ()),
        ],
        told,
    )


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
    called = calls.learn(material, forbid, has_program=runs is not None)
    return runs if runs or called.yaml else console.learn_without_examples(material), called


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
    with consult(exercise, sandbox=request.sandbox) as oracle:
        told.warnings += [] if exercise.spec.tests else summary.warnings(oracle)
        strength = mutants.search(oracle, tick=tick, of_subjects_alone=True)
        told.rest[:0] = [
            *summary.about_entries(oracle),
            *summary.about_program(oracle),
            *summary.about_mutants(strength),
        ]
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
