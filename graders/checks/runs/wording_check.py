"""The `wording` check: the lines that are worded otherwise, in runs that are right."""

import re

from msgspec import structs

from graders.checks import evidence
from graders.checks.context import Context
from graders.checks.dialogue.follower import Outcome, Slip
from graders.checks.runs.findings import shown
from graders.checks.runs.recordings import Recordings
from graders.checks.schedule import Schedule
from graders.checks.verdicts import Fault, Faults, Skipped, Undecided
from graders.course.checks import Check, GamesCheck, RunsCheck, TranscriptsCheck
from graders.results import Finding, say
from graders.text import squash

_MAX_NOTES = 6


def faults(context: Context[Check]) -> Faults:
    sources = _in_recordings(context.schedule), _in_runs(context.schedule)
    if sources == (None, None):
        runs = (c for c in context.schedule.checks.values() if isinstance(c, RunsCheck))
        waits = any(context.schedule.result(check.id).status == "undecided" for check in runs)
        raise (Undecided if waits else Skipped)(Finding(summary=say("dialogue.no-wording")))
    found = sorted((one for own in sources for one in own or ()), key=lambda f: len(f.inputs))
    if found:
        marked = map(_first_marked, found)
        lines = {squash("".join(filter(str.isalpha, line))): line for line in marked}
        notes = [say("dialogue.also-reworded", line=line) for line in [*lines.values()][1:] if line]
        yield Fault("wording", lambda: structs.replace(found[0], notes=notes[:_MAX_NOTES]))


def _in_runs(schedule: Schedule) -> list[Finding] | None:
    if not any(isinstance(c, RunsCheck) and not c.disabled for c in schedule.checks.values()):
        return None
    from graders.checks.runs.checks import rewordings

    return rewordings(schedule)


def _in_recordings(schedule: Schedule) -> list[Finding] | None:
    """Each output at its earliest. None if no transcript or game goes right."""
    for check in schedule.checks.values():
        if isinstance(check, TranscriptsCheck | GamesCheck):
            schedule.result(check.id)
    right = schedule.shared(Recordings).right
    earliest: dict[str, tuple[Outcome, Slip]] = {}
    finding = Finding(summary=say("dialogue.wording"), cause="wording")
    for outcome, part in ((one, part) for one in right for part in one.reworded):
        key = re.sub(r"[\d\s]", "", part.text[-60:])
        if key not in earliest or part.step < earliest[key][1].step:
            earliest[key] = outcome, Slip(finding, part.step, part.file)
    return [shown(*pair) for pair in earliest.values()] if right else None


def _first_marked(finding: Finding) -> str:
    step = finding.dialogue[-1]
    marked = (line.printed for line in (*step.expected, *step.obtained) if line.marked)
    return evidence.last_line(next(marked, ""))
