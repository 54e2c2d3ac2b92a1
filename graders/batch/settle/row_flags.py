"""Why a person should look at one student, as far as that student's own row shows."""

from graders.batch.grade.result import Result
from graders.batch.intake.receipts import Receipt
from graders.batch.settle.lateness import flags_of
from graders.batch.settle.marks import Flags, Row
from graders.batch.task import Task
from graders.results import say


def flag(row: Row, receipt: Receipt, task: Task) -> None:
    override = row.override
    if override.mark is None:
        _gather_from_parts(row)
    row.flags |= row.claim.flags
    is_seen = override.is_about_points or override.comment
    for part in row.parts:
        if not (is_seen or part.exercise.id in override.exercises):
            for code, phrase in _remarks(part.result).items():
                row.flag(part, code, phrase)
        if part.lapse and override.mark is None:
            row.flag(part, "group-lapsed", part.lapse)
    if row.has_work and receipt.is_draft and not override.is_about_work:
        row.flags["draft"] = say("flag.draft")
    if row.has_work and override.mark is None and override.days_late is None:
        row.flags |= flags_of(row.delay, bool(task.assignment))


def _gather_from_parts(row: Row) -> None:
    """What keeps every exercise from being graded is said once."""
    is_uniform = row.problem and all(part.problem == row.problem for part in row.parts)
    if is_uniform and row.mark is None:
        row.flags |= row.parts[0].flags
    for part in () if row.flags else row.parts:
        for code, phrase in list(part.flags.items()):
            row.flag(part, code, phrase)
    if any(part.mark is not None for part in row.parts):
        row.flags = {("missing-exercise" if c == "missing" else c): p for c, p in row.flags.items()}


def _remarks(result: Result) -> Flags:
    remarks, handin = {}, result.handin
    if result.rivals and result.outcome.report:
        others = ", ".join(result.rivals[:5])
        remarks["ambiguous-entry"] = say(
            "flag.ambiguous", entry=result.outcome.report.entry, others=others
        )
    if handin and handin.resubmitted:
        remarks["resubmitted"] = say("flag.resubmitted")
    if handin and result.superseded:
        chosen, *others_shown = (f"{h.source}/{h.shown}" for h in (handin, *result.superseded[:5]))
        remarks["resubmitted"] = say(
            "flag.superseded", entry=chosen, others=", ".join(others_shown)
        )
    if handin and handin.withdrawn:
        remarks["withdrawn"] = say("flag.withdrawn", source=handin.source)
    if result.is_carried:
        remarks["carried-over"] = say("flag.carried-over")
    return remarks
