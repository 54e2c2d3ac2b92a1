"""Adds a trace and clues to the findings that lead a card. No verdict changes."""

from contextlib import suppress

from msgspec import structs

from graders.checks import failures
from graders.checks.calls.subject import CallSubject
from graders.checks.schedule import Schedule
from graders.course.defaults import subject as named_by
from graders.errors import GraderError
from graders.grading import clues, traces
from graders.grading.contrast import Contrast, contrast
from graders.grading.history import History
from graders.report.problems import problems
from graders.results import CheckResult, Clue, Finding, Place, Report, Trace, say
from graders.running.program import OutOfPatience

_MAX_TRACES = 5
_IN_THE_LINE = [
    f"explain.{key}"
    for key in ("name", "no-import", "self-dot", "brackets-on-function", "extend", "none-in-place")
]
"""Errors whose own line holds all of the fault."""


def illustrated(report: Report, schedule: Schedule) -> Report:
    student = schedule.student
    shown = [p for p in problems(report) if not p.lead.hidden and p.lead.status != "error"]
    findings = {}
    for problem in shown[:_MAX_TRACES]:
        # Each run of a program that hangs would cost a whole time limit.
        if not student.has_hung:
            with suppress(OutOfPatience, GraderError):
                findings[problem.lead.id] = _illustrated(problem.lead, problem.finding, schedule)
    checks = [structs.replace(c, finding=findings.get(c.id, c.finding)) for c in report.checks]
    return structs.replace(report, checks=checks)


def _illustrated(check: CheckResult, finding: Finding, schedule: Schedule) -> Finding:
    if not (trace := traces.record(finding, schedule.student)):
        return finding
    student, found = schedule.student, []
    files = student.submission.files
    history = History(trace.moments, {n: student.language.flow(files[n]) for n in trace.code if n})
    if finding.summary.key == "call.none" and history.falls_off:
        finding = structs.replace(finding, summary=say("call.no-return", **finding.summary.values))
    quoted = {(place.file, place.line, place.cell) for place in finding.places}
    for lead in _leads(check, finding, trace, history, schedule):
        function = lead.visit.moment.function.rpartition(".")[2]
        for place in failures.locate([Place(*lead.visit.place, function)], student):
            if (place.file, place.line, place.cell) not in quoted:
                found.append(Clue(place, lead.why))
    room = max(clues.MOST - len(finding.places), 0)
    return structs.replace(finding, trace=trace, clues=found[:room])


def _leads(
    check: CheckResult, finding: Finding, trace: Trace, history: History, schedule: Schedule
) -> list[clues.Lead]:
    """None where the program is not known to be wrong. A wrong dialogue has its own, in `causes`."""
    if check.status != "failed" or any(moment.skipped for moment in trace.moments):
        return []
    student, key = schedule.student, named_by(schedule.checks[check.id])
    if trace.is_cut:
        return clues.of_stop(history, is_endless=True) if finding.summary.key == "limit.cpu" else []
    if finding.error:
        is_told = any(note.key in _IN_THE_LINE for note in finding.notes)
        return [] if is_told else clues.of_stop(history, is_endless=False)
    if not finding.calls or finding.expected is None:
        return []
    subject = schedule.subject(key) if key in student.exercise.spec.entries else None
    ways = contrast(subject) if isinstance(subject, CallSubject) else Contrast()
    return clues.of_result(finding, history, ways)
