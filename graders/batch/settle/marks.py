"""One row per student. A mark is a pure function of results, decisions and policy."""

from collections.abc import Mapping

from msgspec import Struct, field, structs

from graders.batch.grade.jobs import Outcome
from graders.batch.grade.result import Result
from graders.batch.identity.claims import Claim
from graders.batch.intake.receipts import Receipt
from graders.batch.intake.roster import Person
from graders.batch.settle.lateness import Delay, delay_of
from graders.batch.settle.overrides import Decision, GroupDecision, Override, Share, merged, settle
from graders.batch.task import Task
from graders.course.assignments import Assignment
from graders.course.model import Exercise, translations
from graders.messages import LANGUAGES, translated
from graders.results import Phrase, Report, Translations, say, tidy

Flags = dict[str, Phrase]
"""Why a person should look, by a stable code."""
WORK_STAMP = 8


class Applied(Struct, frozen=True):
    """A decision for a group, as it concerns one student."""

    key: str
    decision: GroupDecision
    share: Share


class Part(Struct, kw_only=True):
    """Where one student stands in one exercise."""

    exercise: Exercise
    result: Result
    settled: Report | None
    """The report, after the instructor's decisions on its checks."""
    mark: float | None
    flags: Flags
    decision: Decision = Decision()
    """The student's own."""
    group_decisions: list[Applied] = field(default_factory=list)
    lapse: Phrase | None = None
    """Why a decision for a group that lists this student no longer applies."""

    @property
    def is_marked(self) -> bool:
        """Whether the instructor's mark stands in place of the checks."""
        return self.decision.mark is not None

    @property
    def problem(self) -> str | None:
        problem = self.result.outcome.problem
        return "missing" if problem == "absent" else problem


class Row(Struct, kw_only=True):
    claim: Claim
    parts: list[Part]
    override: Override
    delay: Delay
    mark: float | None
    earned: float | None = None
    """The weighted mean, before lateness and the instructor's last word."""
    flags: Flags = field(default_factory=dict)
    dismissed: Flags = field(default_factory=dict)

    @property
    def person(self) -> Person:
        return self.claim.person

    @property
    def id(self) -> str:
        return self.person.id

    @property
    def name(self) -> str:
        return self.person.name

    @property
    def comment(self) -> str:
        """For the tables: their own, then those made to their groups."""
        shared = (
            applied.decision.comment for part in self.parts for applied in part.group_decisions
        )
        return "\n".join(filter(None, map(str.strip, (self.override.comment, *shared))))

    @property
    def problem(self) -> str | None:
        """Why nothing at all could be graded."""
        return None if any(part.settled for part in self.parts) else self.parts[0].problem

    @property
    def has_work(self) -> bool:
        return bool(self.claim.handins) or self.problem is None

    def flag(self, part: Part, code: str, phrase: Phrase) -> None:
        """Flags one exercise, and so the student."""
        part.flags[code] = phrase
        if len(self.parts) > 1:
            title = _listed([translations(part.exercise.spec.title)])
            phrase = say("flag.in-exercise", exercise=title, flag=phrase)
        self.flags[code] = (
            say("flag.both", one=self.flags[code], other=phrase) if code in self.flags else phrase
        )


def row_of(
    claim: Claim,
    results: list[Result],
    receipt: Receipt,
    override: Override,
    task: Task,
    groups: Mapping[str, GroupDecision],
) -> Row:
    is_graded = any(result.outcome.report for result in results)
    others_count = bool(task.assignment and (is_graded or override.exercises))
    has_answer = bool(task.assignment) and any(map(_is_an_answer, results))
    parts = []
    for exercise, result in zip(task.exercises, results, strict=True):
        own = override.exercises.get(exercise.id, Decision())
        if not task.assignment:
            own = merged([override, own], Decision)[0]
        if has_answer and not own.checks and _is_scratch(result):
            result = structs.replace(result, outcome=Outcome(None, "absent", result.doubt))
        part = _decided(exercise, result, own, _naming(claim, exercise, groups))
        _give_mark(part, others_count, has_answer)
        parts.append(part)
    delay = delay_of(receipt, override, task.assignment) if is_graded or claim.handins else Delay()
    row = Row(claim=claim, parts=parts, override=override, delay=delay, mark=parts[0].mark)
    if task.assignment:
        _weigh(row, task.assignment)
    return row


def _weigh(row: Row, assignment: Assignment) -> None:
    override, delay = row.override, row.delay
    scores = {
        p.exercise.id: (p.mark, p.exercise.spec.points) for p in row.parts if p.mark is not None
    }
    is_known = all(i in scores for i, weight in assignment.weights.items() if weight)
    row.mark = row.earned = assignment.mark(scores) if is_known else None
    if override.mark is not None:
        row.mark, row.delay = tidy(override.mark), Delay(delay.days, 0, delay.is_late)
    elif row.earned is not None:
        row.mark = _bounded(max(row.earned - delay.penalty, 0) + override.adjust, assignment.points)


def _is_an_answer(result: Result) -> bool:
    report = result.outcome.report
    return bool(report and report.starts and not result.doubt)


def _is_scratch(result: Result) -> bool:
    """The only file that might have been the answer, and it earns next to nothing."""
    report = result.outcome.report
    if not (report and result.doubt) or result.rivals or report.has_error:
        return False
    return (report.score + report.undecided) * 4 <= report.max_score


def _naming(claim: Claim, exercise: Exercise, groups: Mapping[str, GroupDecision]) -> list[Applied]:
    """The decisions for groups that list this student, whatever work they were about."""
    found = []
    for key, decision in groups.items():
        name = next((name for name in claim.ids if name in decision.students), None)
        if name and decision.exercise == exercise.id:
            found.append(Applied(key, decision, decision.students[name]))
    return found


def _decided(exercise: Exercise, result: Result, own: Decision, listed: list[Applied]) -> Part:
    """With its checks settled, and no mark yet."""
    report, work = result.outcome.report, result.digest[:WORK_STAMP]
    checks = report.checks if report else []
    lost = {check.id: check.max_score for check in checks if check.status != "passed"}
    applied = [each for each in listed if _is_about(each.share, result, lost)]
    points = _group_points(applied, lost) | own.checks
    return Part(
        exercise=exercise,
        result=result,
        settled=settle(report, points) if report and points else report,
        mark=None,
        flags={},
        decision=own,
        group_decisions=applied,
        lapse=_lapse(listed, applied, work) if work else None,
    )


def _is_about(share: Share, result: Result, lost: dict[str, float]) -> bool:
    is_same_work = result.is_carried or share.work in ("", result.digest[:WORK_STAMP])
    return is_same_work and not lost.keys().isdisjoint(share.checks)


def _lapse(listed: list[Applied], applied: list[Applied], work: str) -> Phrase | None:
    if any(each.share.work not in ("", work) for each in listed):
        return say("flag.group-lapsed")
    # To give points that are now earned anyway is no loss.
    idle = (each.decision for each in listed if each not in applied)
    is_lost = any(decision.comment or decision.share != 1 for decision in idle)
    return say("flag.group-idle") if is_lost else None


def _group_points(applied: list[Applied], lost: dict[str, float]) -> dict[str, str]:
    points = {}
    for each in applied:
        if (share := each.decision.share) is not None:
            for check in lost.keys() & each.share.checks:
                verdict = {0.0: "failed", 1.0: "passed"}.get(share)
                points[check] = verdict or str(tidy(share * lost[check]))
    return points


def _give_mark(part: Part, others_count: bool, has_answer: bool) -> None:
    """With `has_answer`, another exercise of the assignment runs, so the hand-in itself is sound."""
    decision, report, out_of = part.decision, part.settled, part.exercise.spec.points
    has_points = any(applied.decision.share is not None for applied in part.group_decisions)
    if decision.mark is not None:
        part.mark = tidy(decision.mark)
    elif part.problem == "missing" and others_count:
        part.mark = _bounded(decision.adjust, out_of)
        why, doubt = say("flag.left-out"), part.result.doubt
        why = say("flag.both", one=why, other=doubt) if doubt else why
        part.flags = {} if decision.adjust else {"missing": why}
    elif doubts := _doubts(part, has_points or decision.is_about_points):
        part.flags = doubts
        if report and has_answer and "never-starts" in doubts:
            part.mark = _bounded(report.score, out_of)
            part.flags = {"never-starts": say("flag.broken", score=report.score)}
    elif report:
        part.mark = _bounded(report.score + decision.adjust, out_of)


def _listed(titles: list[Translations], most: int = 3) -> Phrase:
    shown = [*titles[:most], *([{"en": "…"}] if titles[most:] else [])]
    texts = {lang: " · ".join(translated(title, lang) for title in shown) for lang in LANGUAGES}
    return Phrase("text", {}, texts)


def _bounded(mark: float, out_of: float) -> float:
    return tidy(min(max(mark, 0), out_of))


def _doubts(part: Part, is_decided: bool) -> Flags:
    """What keeps the automatic mark from being final."""
    if not (report := part.settled):
        why = part.result.outcome.message or say("flag.missing")
        if why.key == "error.no-program-but" and why.values:  # That one speaks to the student.
            why = Phrase("flag.no-program", why.values)
        return {part.problem or "": why}
    if any(check.status == "error" and check.counts for check in report.checks):
        return {"grader-fault": say("report.has-error")}
    if report.undecided:
        return {"undecided": _undecided(report)}
    return {} if is_decided else _doubts_about_the_work(part, report)


def _doubts_about_the_work(part: Part, report: Report) -> Flags:
    if not report.starts:
        return {"never-starts": say("flag.never-starts", score=report.score)}
    if report.max_score != part.exercise.spec.points and part.result.is_carried:
        return {"total-changed": say("flag.carried-total", before=report.max_score)}
    # A program that earns half the marks has shown that it is the answer.
    if part.result.doubt and report.score * 2 < report.max_score:
        return {"unclear-answer": say("flag.unclear", why=part.result.doubt, score=report.score)}
    return {}


def _undecided(report: Report) -> Phrase:
    if report.awaiting == report.undecided and report.divergences:
        return say("flag.awaits-answer", points=report.awaiting)
    waiting = _listed([c.title for c in report.checks if c.counts and c.status == "undecided"])
    return say("flag.undecided", points=report.undecided, checks=waiting)
