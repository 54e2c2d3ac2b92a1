"""Crashes and exceeded limits, turned into findings that point at the student's own line."""

import re
import sys
from typing import get_args

from msgspec import structs

from graders import languages
from graders.languages.failure import UNREADABLE
from graders.results import Finding, Phrase, Place, say
from graders.running.dialogue import Dialogue
from graders.running.events import Crashed, Failure, Limit, Stopped
from graders.running.program import Program
from graders.submission.notebook import cell_of
from graders.text import nearest, printable, shorten

NONSENSE = Failure("killed")
_MAX_PLACES = 4
_STOPS = get_args(Limit)


def of_dialogue(dialogue: Dialogue, program: Program) -> Finding:
    """Why a broken run ended."""
    ending = dialogue.ending
    if isinstance(ending, Crashed):
        return of_failure(ending.error, program)
    if isinstance(ending, Stopped):
        return of_failure(Failure(ending.limit, places=ending.places), program)
    return of_failure(NONSENSE, program)


def unavailable(program: Program) -> Finding | None:
    """Why the program cannot run here, though it may well be right on its author's system."""
    finding = program.first_crash and of_dialogue(program.first_crash, program)
    return finding if finding and finding.kind == "unavailable" else None


def of_failure(failure: Failure, program: Program) -> Finding:
    if failure.kind == "missing":
        return _missing(failure, program)
    if failure.kind == "signature":
        return _misdeclared(failure, program)
    if failure.kind == "NameError":
        failure = _failed_import(program) or failure
    places = locate(failure.places, program)
    kind = failure.limit or failure.kind
    # Which of the two limits stops an endless loop first depends on the machine.
    kind = "cpu" if kind == "steps" else kind
    where = f"{places[-1].file}:{places[-1].line}" if places else ""
    if kind in _STOPS:
        # A loop is caught on any of its lines, so its function says more than the line.
        where = places[-1].function if places else ""
        hangs = kind in ("cpu", "blocked", "wall")
        return Finding(
            summary=_stopped(kind, program),
            kind="hang" if hangs else "",
            places=places,
            cause=f"{kind}:{where}",
        )
    if kind in ("killed", "input"):
        return Finding(summary=say(f"run.{kind}"), places=places, cause=f"{kind}:{where}")
    if too_new := _too_new(failure, places, program):
        return too_new
    return Finding(
        summary=_crashed(failure),
        kind="unavailable" if _lacks_standard_module(failure) else "",
        notes=program.language.explain(
            failure, places[-1].code if places else "", _own_files(program)
        ),
        places=places,
        error=printable(
            failure.message
            if kind == "compile"
            else f"{kind}: {failure.message}".removesuffix(": ")
        )[:1000],
        cause=f"{kind}:{where}",
    )


def absent_member(failure: Failure | None) -> Failure | None:
    """The same as a missing name, if an object of the program lacks what the grader asked of it."""
    if not failure or failure.kind != "AttributeError" or failure.places:
        return None
    owner = re.match(r"'(?!NoneType)([A-Z]\w*)' object has no attribute", failure.message)
    return owner and Failure("missing", name=f"{owner[1]}.{failure.name}", names=failure.names)


def syntax_notes(program: Program) -> list[Phrase]:
    """What the report must say of the parts that were left out."""
    notes = []
    for error in program.syntax_errors[:5]:
        for place in locate(error.places, program)[-1:]:
            key = "report.place" if place.cell is None else "report.cell"
            where = say(key, file=place.file, line=place.line, cell=place.cell or 0)
            message = printable(error.message).partition("\n")[0][:200]
            notes.append(say("run.left-out", where=where, error=message))
    return notes


def locate(places: list[Place], program: Program) -> list[Place]:
    """The last few places that really are in the student's files, each with its code."""
    submission = program.submission
    located: list[Place] = []
    for place in places[-20:]:
        if place.file not in submission.files or place.file in submission.supplied:
            continue
        lines = source_lines(place.file, submission.files[place.file])
        code = lines[place.line - 1] if 0 < place.line <= len(lines) else ""
        function = "" if place.function.startswith("<") else printable(place.function)[:100]
        cell, line = (
            cell_of(lines, place.line) if place.file.endswith(".ipynb") else (None, place.line)
        )
        found = Place(place.file, line, function, shorten(printable(code).strip(), 200), cell)
        if all((p.file, p.line, p.cell) != (found.file, line, cell) for p in located):
            located.append(found)
    return located[-_MAX_PLACES:]


def source_lines(name: str, source: bytes) -> list[str]:
    return languages.of(name).text(source).split("\n")


def _own_files(program: Program) -> dict[str, bytes]:
    """But for the entry: the host keeps that one from hiding a module of the same name."""
    entry = program.submission.entry
    return {name: data for name, data in program.submission.own_sources().items() if name != entry}


def _too_new(failure: Failure, places: list[Place], program: Program) -> Finding | None:
    """Code that is right in a later version is only wrong if the course has said which to use."""
    source = program.submission.files.get(failure.places[-1].file) if failure.places else None
    if source is None or not (novelty := program.language.novelty(failure, source)):
        return None
    declared: str | None = getattr(program.exercise, program.language.name, None)
    is_refused = declared and tuple(map(int, declared.split("."))) < novelty.needed
    summary = say(
        "run.newer-than-course" if is_refused else "run.newer-than-here",
        feature=say(f"novelty.{novelty.feature}"),
        language=program.language.title,
        needed=".".join(map(str, novelty.needed)),
        version=declared if is_refused and declared else ".".join(map(str, novelty.running)),
    )
    return Finding(
        summary=summary,
        kind="" if is_refused else "unavailable",
        notes=[say(f"rewrite.{novelty.feature}")],
        places=places,
        error=printable(f"{failure.kind}: {failure.message}".removeprefix("compile: "))[:1000],
        cause=f"newer:{novelty.feature}",
    )


def _lacks_standard_module(failure: Failure) -> bool:
    is_standard = failure.name.partition(".")[0] in sys.stdlib_module_names
    return failure.kind == "ModuleNotFoundError" and is_standard


def _crashed(failure: Failure) -> Phrase:
    if failure.kind == "ModuleNotFoundError" and failure.name:
        known = _lacks_standard_module(failure)
        return say("run.no-module-here" if known else "run.no-package", name=failure.name[:100])
    if failure.kind in UNREADABLE:
        return say("run.compile" if failure.kind == "compile" else "run.syntax")
    return say("run.crashed")


def _stopped(limit: str, program: Program) -> Phrase:
    limits = program.limits
    amounts = {
        "output": limits.output_kb,
        "memory": limits.memory_mb,
        "processes": limits.processes,
        "file": limits.file_mb,
        "disk": limits.disk_mb,
    }
    return say(f"limit.{limit}", limit=amounts.get(limit, 0))


def _failed_import(program: Program) -> Failure | None:
    imports = ("ModuleNotFoundError", "ImportError")
    return next((problem for problem in program.load_problems if problem.kind in imports), None)


def _misdeclared(failure: Failure, program: Program) -> Finding:
    """`names` are its headers for that name or, where it has none, its other members."""
    name, wanted = printable(failure.name)[:100], printable(failure.message)[:200]
    owner, _, member = name.rpartition(".")
    found = [printable(text)[:200] for text in failure.names[:50] if not text.isidentifier()]
    if not (found or member == "__init__"):
        finding = _missing(failure, program)
        notes = [say("call.wanted-header", wanted=wanted)] if wanted else []
        return structs.replace(finding, notes=finding.notes + notes)
    name = owner if member == "__init__" else name
    summary = say("call.signature", name=name)
    if found:
        key = "call.other-header" if wanted else "call.unusable-header"
        summary = say(key, name=name, found=", ".join(found[:4]), wanted=wanted)
    return Finding(summary=summary, cause=f"signature:{name}")


def _missing(failure: Failure, program: Program) -> Finding:
    name = printable(failure.name)[:100]
    owner, _, member = name.rpartition(".")
    close = nearest(member, [n for n in failure.names if n not in program.required], 0.7)
    notes = [say("call.did-you-mean", found=close[:100], name=member)] if close else []
    outlines = map(program.language.outline, program.submission.used_sources().values())
    written = next(filter(None, (outline.defines(name) for outline in outlines)), None)
    if written and program.language.has_top_level_code:
        crashes = [problem for problem in program.load_problems if problem.kind[:1].isupper()]
        if crashes and written.scope == "top":
            return of_failure(crashes[0], program)
        notes = [say("call.nested", name=name)]
    summary = say("call.no-member" if owner else "call.missing", name=member, owner=owner)
    return Finding(summary=summary, kind="missing", notes=notes, cause=f"missing:{name}")
