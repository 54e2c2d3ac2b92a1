"""An exercise made from the teacher's material alone, in a temporary course."""

from collections.abc import Callable, Sequence
from pathlib import Path

from msgspec import structs

from graders.authoring import (
    calls,
    console,
    data_files,
)
from graders.authoring.calls import variable_sheet
from graders.authoring.handout import draft as handout
from graders.authoring.handout import markup, mkdocs
from graders.authoring.material import Learnt, Material
from graders.authoring.request import Request, Told
from graders.authoring.solution import Given
from graders.checks import failures
from graders.course import Course, write_files
from graders.course.calls_file import written
from graders.errors import InputError
from graders.messages import word
from graders.results import Phrase, joined, say
from graders.running.program import Program
from graders.running.sandbox import TRUSTED
from graders.submission.files import Files


def write(request: Request, given: Given, draft: Path, progress: Callable[[Phrase], None]) -> Told:
    name, data = request.exercise_id, data_files.needed_by(given)
    head, spec_file = _head(name, given, data), f"specs/{name}/exercise.yaml"
    write_files(draft, _given_files(name, given, data) | {spec_file: written(head).encode()})
    material, warnings = _material(request, given, data, draft, progress), list[Phrase]()
    _require_loadable(material)
    tested = None
    if given.tests:
        from graders.authoring import pytest_checks

        tested = pytest_checks.survey(material)
        # Tests say what is asked for. Without them or a statement, all that is public would be.
        statement = material.statement or " "
        material = structs.replace(material, tested=tested.examples, statement=statement)
        warnings += tested.warnings
    runs, called = _learn(material, request.forbid)
    learnt = [called, runs] if runs else [called]
    if not (tested or any(part.yaml for part in learnt)):
        why = joined([say("new.none-found"), *warnings, *called.warnings], " ")
        why = joined([why, *called.told], "\n")
        raise InputError("no-example", path=str(request.source), why=why)
    if runs and request.forbid:
        head["forbid"] = list(request.forbid)
    write_files(draft, {spec_file: _spec(head, learnt, request.lang)})
    told = Told(warnings, [])
    for part in learnt:
        write_files(draft, part.files)
        told.warnings += part.warnings
        told.rest += part.told
    shown, calls_made = runs.statement if runs else "", tested.calls if tested else ""
    told.rest += _hand_out(request, given, draft, shown, calls_made)
    if tested:
        told.rest[:0] = pytest_checks.write(draft, name, tested, request.sandbox)
    return told


def _head(name: str, given: Given, data: Files) -> dict[str, object]:
    """The keys of the spec that need no look at the examples."""
    head: dict[str, object] = {
        "format": 2,
        "title": mkdocs.title_of(markup.public(given.statement)) or name,
        "entry": given.solution.entry,
    }
    head |= {"packages": given.packages} if given.packages else {}
    head |= handout.keys(given, data)
    return head | ({"tests": given.tests.spec} if given.tests else {})


def _given_files(name: str, given: Given, data: Files) -> Files:
    folders = {
        f"reference/{name}": given.solution.files,
        f"student_template/{name}": data,
        f"specs/{name}/tests": given.tests.files if given.tests else {},
    }
    return {f"{folder}/{n}": one for folder, files in folders.items() for n, one in files.items()}


def _material(
    request: Request, given: Given, data: Files, draft: Path, progress: Callable[[Phrase], None]
) -> Material:
    program = given.solution
    return Material(
        exercise=Course(draft).exercise(request.exercise_id, draft=True),
        solution=structs.replace(program, files=program.files | data, supplied=tuple(data)),
        passages=given.passages,
        statement=markup.public(given.statement),
        given=given.code.names,
        awards=given.awards,
        data_folders=given.data_folders,
        wording=request.wording,
        lang=request.lang,
        progress=progress,
    )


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
    if runs or called.yaml or material.exercise.spec.tests:
        return runs, called
    runs = console.learn_without_examples(material)
    return runs, called if runs else variable_sheet.learn(material) or called


def _spec(head: dict[str, object], learnt: list[Learnt], lang: str) -> bytes:
    comment = "".join(f"# {line}\n" for line in word(say("new.comment"), lang).split("\n"))
    sections = (part.yaml for part in learnt if part.yaml)
    return "\n".join([comment + written(head), *sections]).encode()


def _hand_out(request: Request, given: Given, draft: Path, runs: str, tried: str) -> list[Phrase]:
    name, lang = request.exercise_id, request.lang
    told = handout.complete(draft, name, given, runs, lang, request.sandbox, tried)
    stub = request.course / f"specs/{name}/statement.{lang}.md"
    return told if given.statement else [*told, say("new.stub", path=str(stub))]
