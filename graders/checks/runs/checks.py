"""The checks of a spec's `program`: one for each part of its runs, and one for the wording."""

from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from msgspec import structs

from graders.checks import assessment
from graders.checks.context import Context
from graders.checks.dialogue.cases import Case
from graders.checks.dialogue.follower import Slip
from graders.checks.dialogue.judge import Judge
from graders.checks.dialogue.literals import literals_of
from graders.checks.dialogue.output_profile import OutputProfile
from graders.checks.runs.findings import shown
from graders.checks.runs.subject import ProgramSubject
from graders.checks.verdicts import Faults, Undecided
from graders.checks.witnesses import Witnesses
from graders.course.checks import RunsCheck
from graders.oracle import NotFrozen, Oracle
from graders.results import Finding, say

if TYPE_CHECKING:
    from graders.checks.schedule import Schedule


def faults(context: Context[RunsCheck]) -> Faults:
    subject = subject_of(context.schedule, context.check.hidden)
    context.schedule.shared(_note_witnesses, subject)
    yield from assessment.faults(context, subject, context.check.runs)
    if subject.spec.wording == "free" and context.check.runs == "ordinary":
        _doubt_the_words(subject.judge)
    if len(subject.cases) == 1 and not context.schedule.is_hasty:
        _doubt_the_only_run(context.oracle, subject)


def subject_of(schedule: "Schedule", with_hidden: bool = True) -> ProgramSubject:
    """Hidden runs have no say in the other checks, which must mark alike in a kit."""
    checks = [c for c in schedule.checks.values() if isinstance(c, RunsCheck) and not c.disabled]
    return schedule.shared(_subject, with_hidden and any(check.hidden for check in checks))


def _subject(schedule: "Schedule", with_hidden: bool) -> ProgramSubject:
    oracle = schedule.oracle
    cases = oracle.remember(f"all runs:{with_hidden}", None, partial(_cases, oracle, with_hidden))
    profile = partial(_profile, oracle, cases, with_hidden)
    if schedule.is_hasty:
        from graders.checks.runs.mutant_subject import MutantSubject

        return MutantSubject(schedule, cases, profile)
    return ProgramSubject(schedule, cases, profile)


def _cases(oracle: Oracle, with_hidden: bool) -> list[Case]:
    def about(part: str) -> list[Case]:
        from graders.checks.runs.drafts import settled

        return [case for case in settled(oracle) if case.subject == part]

    checks = (c for c in oracle.exercise.spec.checks if isinstance(c, RunsCheck) and not c.disabled)
    cases: list[Case] = []
    for part in dict.fromkeys(check.runs for check in checks if with_hidden or not check.hidden):
        with suppress(NotFrozen):
            cases += oracle.remember(f"runs:{part}", list[Case], partial(about, part))
    return sorted(cases, key=lambda case: case.size)


def _profile(oracle: Oracle, cases: list[Case], with_hidden: bool, is_wide: bool) -> OutputProfile:
    def learn() -> OutputProfile:
        from graders.checks.runs.drafts import profile_in

        return profile_in(oracle, [case for case in cases if is_wide or not case.traits])

    # Kits store it under this name.
    return oracle.remember(
        "habits" + ":hidden" * with_hidden + ":wide" * is_wide, OutputProfile, learn
    )


def _note_witnesses(schedule: "Schedule", subject: ProgramSubject) -> None:
    schedule.shared(Witnesses).runs.extend(
        structs.replace(outcome.case.run, lines=tuple(outcome.played.dialogue.inputs))
        for outcome in subject.judge.outcomes
        if not outcome.slip and not outcome.case.sizes
    )


def _doubt_the_words(judge: Judge) -> None:
    """In a student's own words, what cannot be told for sure is left to a person."""
    if judge.alignment.is_guessed:
        doubt = Finding(summary=say("dialogue.unclear-questions"), cause="unclear-questions")
        first = judge.outcomes[0]
        raise Undecided(shown(first, Slip(doubt, len(first.case.outputs) - 1)))
    unclear, shuffled = judge.consistency.unclear(), judge.consistency.shuffled
    if reading := unclear[0] if unclear else shuffled:
        for outcome in judge.outcomes:
            if any(reading is one for one in outcome.readings):
                key = "dialogue.unclear-words" if unclear else "dialogue.unclear-order"
                doubt = Finding(summary=say(key), cause=key)
                raise Undecided(shown(outcome, Slip(doubt, reading.part.step, reading.part.file)))


def _doubt_the_only_run(oracle: Oracle, subject: ProgramSubject) -> None:
    """A solution with a text that it never prints has chosen its words. Others may be a wrong choice."""

    def chooses() -> bool:
        literals = literals_of(oracle.solution.submission.own_sources())
        return literals.shown_in("".join(subject.cases[0].outputs)).strings != literals.strings

    with suppress(NotFrozen):
        outcomes = subject.judge.outcomes if oracle.remember("chooses", bool, chooses) else []
        for outcome in (one for one in outcomes if one.reworded and not one.slip):
            doubt, part = Finding(summary=say("dialogue.only-run")), outcome.reworded[0]
            raise Undecided(shown(outcome, Slip(doubt, part.step, part.file)))


def rewordings(schedule: "Schedule") -> list[Finding] | None:
    """Each line that is worded otherwise, in runs that are right. None if there is no such run.

    A sentence that only an unvouched run shows may be one that the statement never gives.
    """
    if schedule.is_hasty:
        return []
    subject, found = subject_of(schedule, False), dict[str, Finding]()
    outcomes = [outcome for outcome in subject.judge.outcomes if not outcome.slip]
    # An answer about one run changes no other program's wording.
    vouched = (o for o in outcomes if o.case.standing == "vouched")
    for outcome in (o for o in vouched if o.case.is_example or not o.case.is_answered):
        case, status = outcome.case, outcome.played.case.status
        for part in outcome.reworded:
            is_refusal = part.step in case.refused and not part.file
            key = f"{part.after}{part.flow}{is_refusal}"
            if key not in found and not (is_refusal and subject.spec.any_errors):
                finding = Finding(summary=say("dialogue.wording"), cause="wording")
                found[key] = shown(outcome, Slip(finding, part.step, part.file))
        if status and case.status == 0 and "status" not in found:
            finding = Finding(
                summary=say("dialogue.should-succeed", status=status), cause="wording"
            )
            found["status"] = shown(outcome, Slip(finding, len(case.outputs) - 1))
    return list(found.values()) if outcomes else None
