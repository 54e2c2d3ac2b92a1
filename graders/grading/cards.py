"""Adds a trace and clues to the findings that lead a card. No verdict changes."""

from contextlib import suppress

from msgspec import structs

from graders.checks import failures
from graders.checks.calls.subject import CallSubject
from graders.checks.schedule import Schedule
from graders.course.defaults import subject as named_by
from graders.grading import clues, traces
from graders.grading.contrast import Contrast, contrast
from graders.grading.history import History
from graders.report.problems import problems
from graders.results import CheckResult, Clue, Finding, Place, Report, say
from graders.running.program import Program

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
            # The mark is settled, and must not be lost to whatever goes wrong in illustrating it.
            with suppress(Exception):
                findings[problem.lead.id] = _illustrated(problem.lead, problem.finding, schedule)
    checks = [structs.replace(c, finding=findings.get(c.id, c.finding)) for c in report.checks]
    return structs.replace(report, checks=checks)


def _illustrated(check: CheckResult, finding: Finding, schedule: Schedule) -> Finding:
    student = schedule.student
    if not (trace := traces.record(finding, student)):
        return finding
    files = student.submission.files
    history = History(trace.moments, {n: student.language.flow(files[n]) for n in trace.code if n})
    choices = {id(visit.moment): visit.choice for visit in history.visits}
    moments = [structs.replace(m, choice=choices.get(id(m), "")) for m in trace.moments]
    finding = structs.replace(finding, trace=structs.replace(trace, moments=moments))
    if finding.summary.key == "call.none" and history.falls_off:
        finding = structs.replace(finding, summary=say("call.no-return", **finding.summary.values))
    # A program that is not known to be wrong has no line to blame.
    if check.status != "failed" or any(moment.skipped for moment in moments):
        return finding
    if trace.is_cut or finding.error:
        leads = _of_stop(finding, history, trace.is_cut)
    else:
        leads = _of_calls(check, finding, history, schedule) or _of_dialogue(
            check, finding, history
        )
    return _with_clues(finding, leads, student)


def _of_stop(finding: Finding, history: History, is_cut: bool) -> list[clues.Lead]:
    if is_cut:
        is_endless = finding.summary.key == "limit.cpu" and finding.places
        return clues.of_stop(history, finding.places[-1]) if is_endless else []
    return [] if any(note.key in _IN_THE_LINE for note in finding.notes) else clues.of_stop(history)


def _of_calls(
    check: CheckResult, finding: Finding, history: History, schedule: Schedule
) -> list[clues.Lead]:
    if not finding.calls or finding.expected is None:
        return []
    key = named_by(schedule.checks[check.id])
    subject = schedule.subject(key) if key in schedule.student.exercise.spec.entries else None
    ways = contrast(subject) if isinstance(subject, CallSubject) else Contrast()
    return clues.of_result(finding, history, ways)


def _of_dialogue(check: CheckResult, finding: Finding, history: History) -> list[clues.Lead]:
    """Only where `causes` found the line that prints, and no stronger clue."""
    marked = [line.printed for step in finding.dialogue for line in step.obtained if line.marked]
    if [clue.why.key for clue in finding.clues] != ["clue.prints"] or check.id == "wording":
        return []
    return clues.of_output(history, finding.clues[0].place, marked[0]) if marked else []


def _with_clues(finding: Finding, leads: list[clues.Lead], student: Program) -> Finding:
    quoted = {(place.file, place.line, place.cell) for place in finding.marked}
    found = []
    for lead in leads:
        function = lead.visit.moment.function.rpartition(".")[2]
        for place in failures.locate([Place(*lead.visit.place, function)], student):
            if (place.file, place.line, place.cell) not in quoted:
                found.append(Clue(place, lead.why))
    room = max(clues.MOST - len(quoted), 0)
    return structs.replace(finding, clues=[*found[:room], *finding.clues])
