"""Crashes and exceeded limits, turned into findings that point at the student's own line."""

import re
import sys
from contextlib import suppress
from importlib.util import decode_source
from typing import get_args

from graders.checks.explanations import explain
from graders.results import Finding, Phrase, Place, say
from graders.running.dialogue import Dialogue
from graders.running.events import Crashed, Failure, Limit, Stopped
from graders.running.program import Program
from graders.submission.notebook import cell_of
from graders.text import decode, nearest, printable, shorten

NONSENSE = Failure("killed")
_MAX_PLACES = 4
_STOPS = get_args(Limit)
_UNREADABLE = ("SyntaxError", "IndentationError", "TabError", "compile")


def of_dialogue(dialogue: Dialogue, program: Program) -> Finding:
    """Why a broken run ended."""
    ending = dialogue.ending
    if isinstance(ending, Crashed):
        return of_failure(ending.error, program)
    if isinstance(ending, Stopped):
        return of_failure(Failure(ending.limit, places=ending.places), program)
    return of_failure(NONSENSE, program)


def of_failure(failure: Failure, program: Program) -> Finding:
    if failure.kind == "missing":
        return _missing(failure, program)
    if failure.kind == "signature":
        return Finding(summary=say("call.signature", name=failure.name[:100]))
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
    return Finding(
        summary=_crashed(failure),
        kind="unavailable" if _lacks_standard_module(failure) else "",
        notes=explain(failure, places[-1].code if places else ""),
        places=places,
        error=printable(
            failure.message
            if kind == "compile"
            else f"{kind}: {failure.message}".removesuffix(": ")
        )[:1000],
        cause=f"{kind}:{where}",
    )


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
        if found not in located:
            located.append(found)
    return located[-_MAX_PLACES:]


def source_lines(name: str, source: bytes) -> list[str]:
    if not name.endswith(".java"):
        with suppress(SyntaxError, UnicodeError, LookupError):
            return decode_source(source).split("\n")
    return re.split(r"\r\n?|\n", decode(source) or "")


def _lacks_standard_module(failure: Failure) -> bool:
    is_standard = failure.name.partition(".")[0] in sys.stdlib_module_names
    return failure.kind == "ModuleNotFoundError" and is_standard


def _crashed(failure: Failure) -> Phrase:
    if failure.kind == "ModuleNotFoundError" and failure.name:
        known = _lacks_standard_module(failure)
        return say("run.no-module-here" if known else "run.no-package", name=failure.name[:100])
    if failure.kind in _UNREADABLE:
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


def _missing(failure: Failure, program: Program) -> Finding:
    name = printable(failure.name)[:100]
    owner, _, member = name.rpartition(".")
    close = nearest(member, [n for n in failure.names if n not in program.required], 0.7)
    notes = [say("call.did-you-mean", found=close[:100], name=member)] if close else []
    definition = re.compile(rf"^([ \t]*)(?:def|class) {re.escape(name)}\b".encode(), re.MULTILINE)
    if written := next(
        filter(None, map(definition.search, program.submission.files.values())), None
    ):
        crashes = [problem for problem in program.load_problems if problem.kind[:1].isupper()]
        if crashes and not written[1]:
            return of_failure(crashes[0], program)
        notes = [say("call.nested", name=name)]
    summary = say("call.no-member" if owner else "call.missing", name=member, owner=owner)
    return Finding(summary=summary, kind="missing", notes=notes, cause=f"missing:{name}")
