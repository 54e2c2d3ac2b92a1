"""One row per student. A mark is a pure function of results, decisions and policy."""

from collections.abc import Mapping

from msgspec import Struct, field, structs

from graders.batch.grade.jobs import Outcome
from graders.batch.grade.result import Result
from graders.batch.identity.claims import Claim
from graders.batch.intake.roster import Person
from graders.batch.intake.timing import Timing
from graders.batch.settle.lateness import Delay, delay_of, flags_of
from graders.batch.settle.overrides import Decision, Override, Ruling, Share, merged, settle
from graders.batch.task import Task
from graders.course.model import Exercise, translations
from graders.messages import LANGUAGES, translated
from graders.results import Phrase, Report, Translations, say, tidy

Flags = dict[str, Phrase]
"""Why a person should look, by a stable code."""
WORK_STAMP = 8


class Applied(Struct, frozen=True):
    """A decision for a group, as it concerns one student."""

    key: str
    ruling: Ruling
    share: Share


class Part(Struct, kw_only=True):
    """One student's standing in one exercise."""

    exercise: Exercise
    result: Result
    settled: Report | None
    """The report, after the instructor's decisions on its checks."""
    mark: float | None
    flags: Flags
    decision: Decision = Decision()
    """The student's own."""
    rulings: list[Applied] = field(default_factory=list)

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
        shared = (applied.ruling.comment for part in self.parts for applied in part.rulings)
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
    timing: Timing,
    override: Override,
    task: Task,
    groups: Mapping[str, Ruling],
) -> Row:
    is_graded = any(result.outcome.report for result in results)
    others_count = bool(task.assignment and (is_graded or override.exercises))
    has_answer = bool(task.assignment) and any(
        r.outcome.report and r.outcome.report.starts and not r.doubt for r in results
    )
    parts = []
    listed = [
        Applied(key, ruling, ruling.students[name])
        for key, ruling in groups.items()
        for name in [name for name in claim.ids if name in ruling.students][:1]
    ]
    for exercise, result in zip(task.exercises, results, strict=True):
        own = override.exercises.get(exercise.id, Decision())
        if not task.assignment:
            own = merged([override, own], Decision)[0]
        rulings = [applied for applied in listed if applied.ruling.exercise == exercise.id]
        if has_answer and not own.checks and _is_scratch(result):
            result = structs.replace(result, outcome=Outcome(None, "absent", result.doubt))
        parts.append(_part(exercise, result, own, rulings, others_count, has_answer))
    has_work = is_graded or bool(claim.handins)
    delay = delay_of(timing, override, task.assignment) if has_work else Delay()
    row = Row(claim=claim, parts=parts, override=override, delay=delay, mark=parts[0].mark)
    if task.assignment:
        scores = {
            p.exercise.id: (p.mark, p.exercise.spec.points) for p in parts if p.mark is not None
        }
        is_known = all(i in scores for i, weight in task.assignment.weights.items() if weight)
        row.mark = row.earned = task.assignment.mark(scores) if is_known else None
        if override.mark is not None:
            row.mark, row.delay = tidy(override.mark), Delay(delay.days, 0, delay.is_late)
        elif row.earned is not None:
            row.mark = _bounded(max(row.earned - delay.penalty, 0) + override.adjust, task.points)
    _gather_flags(row)
    for part in parts:
        own_work = part.result.digest[:WORK_STAMP]
        stamps = {a.share.work for a in listed if a.ruling.exercise == part.exercise.id}
        if own_work and stamps - {"", own_work} and override.mark is None:
            row.flag(part, "group-lapsed", say("flag.group-lapsed"))
    if timing.is_draft and has_work and not override.is_about_work:
        row.flags["draft"] = say("flag.draft")
    if has_work and override.mark is None and override.days_late is None:
        row.flags |= flags_of(row.delay, bool(task.assignment))
    return row


def _is_scratch(result: Result) -> bool:
    """The only file that might have been the answer, and it earns next to nothing."""
    report = result.outcome.report
    if not (report and result.doubt) or result.rivals or report.has_error:
        return False
    return (report.score + report.undecided) * 4 <= report.max_score


def _part(
    exercise: Exercise,
    result: Result,
    decision: Decision,
    rulings: list[Applied],
    others_count: bool,
    has_answer: bool,
) -> Part:
    """With `has_answer`, another exercise of the assignment runs, so the hand-in itself is sound."""
    found = result.outcome.report
    lost = {c.id: c.max_score for c in (found.checks if found else ()) if c.status != "passed"}
    rulings = [
        applied
        for applied in rulings
        if lost.keys() & applied.share.checks
        and (result.is_carried or applied.share.work in ("", result.digest[:WORK_STAMP]))
    ]
    checks = {
        check: {0.0: "failed", 1.0: "passed"}.get(share) or str(tidy(share * lost[check]))
        for applied in rulings
        if (share := applied.ruling.share) is not None
        for check in lost.keys() & applied.share.checks
    } | decision.checks
    report = settle(found, checks) if found and checks else found
    part = Part(
        exercise=exercise,
        result=result,
        settled=report,
        mark=None,
        flags={},
        decision=decision,
        rulings=rulings,
    )
    if decision.mark is not None:
        part.mark = tidy(decision.mark)
    elif part.problem == "missing" and others_count:
        part.mark = _bounded(decision.adjust, exercise.spec.points)
        why = say("flag.left-out")
        why = say("flag.both", one=why, other=result.doubt) if result.doubt else why
        part.flags = {} if decision.adjust else {"missing": why}
    elif doubts := _doubts(part, bool(checks or decision.adjust)):
        part.flags = doubts
        if report and has_answer and "never-starts" in doubts:
            part.mark = _bounded(report.score, exercise.spec.points)
            part.flags = {"never-starts": say("flag.broken", score=report.score)}
    elif report:
        part.mark = _bounded(report.score + decision.adjust, exercise.spec.points)
    return part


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
        waiting = _listed([c.title for c in report.checks if c.counts and c.status == "undecided"])
        return {"undecided": say("flag.undecided", points=report.undecided, checks=waiting)}
    if is_decided:
        return {}
    if not report.starts:
        return {"never-starts": say("flag.never-starts", score=report.score)}
    if report.max_score != part.exercise.spec.points and part.result.is_carried:
        return {"total-changed": say("flag.carried-total", before=report.max_score)}
    # A program that earns half the marks has shown that it is the answer.
    if part.result.doubt and report.score * 2 < report.max_score:
        return {"unclear-answer": say("flag.unclear", why=part.result.doubt, score=report.score)}
    return {}


def _gather_flags(row: Row) -> None:
    override = row.override
    is_uniform = row.problem and all(part.problem == row.problem for part in row.parts)
    if override.mark is None and is_uniform and row.mark is None:
        row.flags |= row.parts[0].flags
    for part in row.parts if override.mark is None and not row.flags else ():
        for code, phrase in list(part.flags.items()):
            row.flag(part, code, phrase)
    if any(part.mark is not None for part in row.parts):
        row.flags = {("missing-exercise" if c == "missing" else c): p for c, p in row.flags.items()}
    row.flags |= row.claim.flags
    for part in row.parts:
        if not (
            override.is_about_points or override.comment or part.exercise.id in override.exercises
        ):
            for code, phrase in _remarks(part.result).items():
                row.flag(part, code, phrase)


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
