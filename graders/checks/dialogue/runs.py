"""The checks of a spec's `program`: one for each subject, so that one fault costs once."""

from collections import Counter
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from msgspec import structs

from graders.checks import evidence
from graders.checks.context import Context
from graders.checks.dialogue.cases import Case
from graders.checks.dialogue.habits import Habits
from graders.checks.dialogue.judge import Judge, Outcome, Slip
from graders.checks.dialogue.waiving import of_run
from graders.checks.verdicts import Fault, Faults, Undecided
from graders.checks.witnesses import Witnesses
from graders.course.checks import RunsCheck
from graders.course.program import ProgramSpec
from graders.oracle import NotFrozen, Oracle
from graders.results import Exchange, Finding, say
from graders.running.program import OutOfPatience

if TYPE_CHECKING:
    from graders.checks.dialogue.repertoire import Repertoire
    from graders.checks.schedule import Schedule

_RARE = 0.2
"""A fault that spoils less than this share of the ordinary runs is in a special case."""
_COMMON = 0.4
"""Where half of all good runs go wrong, a subject fails with this share of its own, whatever the cause."""
_FEW_ITEMS, _NEARLY_ALL = 7, 0.8
_OTHER_CHANCE = (b"numpy", b"urandom", b"uuid", b"time_ns", b"nanoTime")


def judge_of(schedule: "Schedule", with_hidden: bool) -> Judge:
    """Hidden runs have no say in the other checks, which must mark alike in a kit."""
    oracle, cases = schedule.oracle, []
    checks = [c for c in schedule.checks.values() if isinstance(c, RunsCheck) and not c.disabled]
    for subject in dict.fromkeys(c.runs for c in checks if with_hidden or not c.hidden):
        with suppress(NotFrozen):
            cases += oracle.remember(
                f"runs:{subject}", list[Case], partial(_about, oracle, subject)
            )
    if oracle.exercise.waived:
        from graders.checks.dialogue.replacing import cases_without

        cases = oracle.remember(
            f"waived:{with_hidden}", list[Case], partial(cases_without, oracle, cases)
        )
    habits = oracle.remember(
        "habits" + ":hidden" * with_hidden, Habits, lambda: _repertoire(oracle).habits(with_hidden)
    )
    wording = (oracle.exercise.spec.program or ProgramSpec()).wording
    judge = Judge(schedule.student, sorted(cases, key=lambda case: case.size), habits, wording)
    schedule.shared(Witnesses).runs.extend(
        structs.replace(outcome.case.run, lines=tuple(outcome.played.dialogue.inputs))
        for outcome in judge.outcomes
        if not outcome.slip and not outcome.case.sizes
    )
    return judge


def _repertoire(oracle: Oracle) -> "Repertoire":
    from graders.checks.dialogue.repertoire import repertoire_of

    return repertoire_of(oracle)


def _about(oracle: Oracle, subject: str) -> list[Case]:
    return [case for case in _repertoire(oracle).cases if case.subject == subject]


def faults(context: Context[RunsCheck]) -> Faults:
    subject = context.check.runs
    if context.exercise.spec.forbid:
        from graders.checks.calls.rules import program_breach

        if breach := program_breach(context.schedule):
            yield Fault("forbidden", lambda: breach)
    judge = context.schedule.shared(judge_of, context.check.hidden)
    if context.exercise.waived and all(o.case.subject != subject for o in judge.outcomes):
        subject = "ordinary"  # Its points go with those, and not to a program that does nothing.
    outcomes = [outcome for outcome in judge.outcomes if outcome.case.subject == subject]
    subjects = {c.runs for c in context.schedule.checks.values() if isinstance(c, RunsCheck)}
    _doubt_the_pack(judge.outcomes)
    if judge.manner.shift is not None and subject == (
        "chance" if "chance" in subjects else "ordinary"
    ):
        yield Fault("range", partial(_wrong_range, judge))
    if not outcomes:
        if context.student.has_hung:
            raise OutOfPatience
        raise Undecided(Finding(summary=say("dialogue.no-runs")))
    charged = _charged(subject, judge.outcomes)
    if charged and _draws_elsewhere(context, charged):
        raise Undecided(Finding(summary=say("dialogue.no-draw"), cause="no-draw"))
    for outcome in [*outcomes, *charged]:
        if (slip := outcome.slip) and any(outcome is one for one in charged):
            behaviour = slip.step, slip.finding.cause.partition(":")[0], slip.finding.got
            yield Fault(behaviour, partial(_explained, context, judge, outcome))
        else:
            yield None
    _raise_doubts(context, judge, outcomes)


def _charged(subject: str, outcomes: list[Outcome]) -> list[Outcome]:
    """A fault costs the subject that shows it most, and any other that it largely spoils."""
    totals = Counter(outcome.case.subject for outcome in outcomes)
    failing = [(o, o.slip) for o in outcomes if o.slip and not o.slip.is_doubtful]
    counts = Counter((slip.origin, o.case.subject) for o, slip in failing)
    in_examples = {(slip.origin, o.case.subject) for o, slip in failing if o.case.is_example}

    def owner(outcome: Outcome, slip: Slip) -> str:
        if slip.step in outcome.case.refused and not slip.is_in_a_value:
            return outcome.case.subject
        cause = slip.origin
        shares = {name: counts[cause, name] / total for name, total in totals.items()}
        if shares.get("ordinary", 0) >= _RARE or (cause, "ordinary") in in_examples:
            return "ordinary"
        # Whatever goes wrong with good input too is not about bad input.
        most = max(
            shares, key=lambda name: (shares[name] > 0 and name != "bad-input", shares[name])
        )
        return "boundaries" if most == "ordinary" and "boundaries" in totals else most

    if owned := [outcome for outcome, slip in failing if owner(outcome, slip) == subject]:
        return [outcome for outcome in owned if outcome.case.subject == subject] or owned
    here = [(outcome, slip) for outcome, slip in failing if outcome.case.subject == subject]
    if subject == "bad-input":
        # It is enough to get past the refusal, for a program that does something.
        works = len(failing) < len(outcomes) / 2 or any(slip.is_in_a_value for _, slip in failing)
        is_past = len(here) < totals[subject] or any(s.step > o.case.refused[0] for o, s in here)
        if works and is_past:
            return []
    good = [outcome for outcome in outcomes if not outcome.case.refused]
    is_broken = 2 * sum(bool(outcome.slip) for outcome in good) >= len(good)
    is_spoilt = is_broken and len(here) >= _COMMON * totals[subject]
    return [outcome for outcome, _ in here] if is_spoilt else []


def _draws_elsewhere(context: Context[RunsCheck], charged: list[Outcome]) -> bool:
    sources = b"".join(context.student.submission.own_sources().values())
    is_unseen = all(o.case.sizes and not o.played.dialogue.draws for o in charged)
    return is_unseen and any(name in sources for name in _OTHER_CHANCE)


def _doubt_the_pack(outcomes: list[Outcome]) -> None:
    """Where many cards or words are drawn from, their order in the list is the student's own."""
    drawing = [o for o in outcomes if not o.case.drawn and max([0, *o.case.sizes]) > _FEW_ITEMS]
    others = [
        (outcome, slip)
        for outcome in drawing
        if (slip := outcome.slip) and slip.origin == "value" and outcome.played.dialogue.draws
    ]
    if len(others) > _NEARLY_ALL * len(drawing):
        doubt = Finding(summary=say("dialogue.own-pack"), cause="own-pack")
        raise Undecided(shown(others[0][0], Slip(doubt, others[0][1].step)))


def _raise_doubts(context: Context[RunsCheck], judge: Judge, outcomes: list[Outcome]) -> None:
    for outcome in outcomes:
        if outcome.slip and outcome.slip.is_doubtful:
            raise Undecided(shown(outcome, outcome.slip))
    is_free = (context.exercise.spec.program or ProgramSpec()).wording == "free"
    if not is_free or context.check.runs != "ordinary":
        return
    if judge.manner.is_guessed:
        doubt = Finding(summary=say("dialogue.unclear-questions"), cause="unclear-questions")
        raise Undecided(shown(outcomes[0], Slip(doubt, len(outcomes[0].case.outputs) - 1)))
    unclear, shuffled = judge.consistency.unclear(), judge.consistency.shuffled
    if reading := unclear[0] if unclear else shuffled:
        for outcome in judge.outcomes:
            if any(reading is one for one in outcome.readings):
                key = "dialogue.unclear-words" if unclear else "dialogue.unclear-order"
                doubt = Finding(summary=say(key), cause=key)
                raise Undecided(shown(outcome, Slip(doubt, reading.part.step, reading.part.file)))


def _wrong_range(judge: Judge) -> Finding:
    found = judge.player.other_size([case for case in judge.probes if case.sizes], judge.manner)
    assert found
    case, played, index = found
    draw = played.dialogue.draws[index]
    summary = say("dialogue.wrong-range", expected=case.sizes[index], got=draw.size)
    steps = evidence.exchanges(None, played.dialogue.outputs[: draw.step + 1], case.run.lines, 0)
    inputs = played.dialogue.inputs[: draw.step]
    return Finding(summary=summary, dialogue=steps, inputs=inputs, cause="range")


def _explained(context: Context[RunsCheck], judge: Judge, outcome: Outcome) -> Finding:
    is_tiny = outcome.case.size <= (1, 1)
    if context.may_shrink and not context.oracle.is_frozen and not is_tiny:
        from graders.checks.dialogue.shrinking import shrunk

        smaller = shrunk(outcome, judge, _repertoire(context.oracle).stage)
        outcome = smaller if of_run(smaller.case).isdisjoint(context.exercise.waived) else outcome
    assert outcome.slip
    return shown(outcome, outcome.slip)


def shown(outcome: Outcome, slip: Slip) -> Finding:
    """The finding, with the whole run as far as the slip."""
    case, played, finding = outcome.case, outcome.played, slip.finding
    run, step = played.dialogue, played.steps[min(slip.step, len(played.steps) - 1)]
    expected = [""] * (step + 1)
    for own, text in zip(played.steps[: slip.step + 1], case.outputs, strict=False):
        expected[own] = text
    since = step + 1 if slip.file else step
    dialogue = evidence.exchanges(expected, run.outputs[: step + 1], run.inputs, since)
    if slip.file:
        texts = case.written[slip.file], played.case.written.get(slip.file, "")
        dialogue.append(Exchange(*evidence.file_sides(slip.file, *texts)))
    if finding.error and not finding.places and not any(run.outputs):
        dialogue = []
    return structs.replace(
        finding,
        dialogue=dialogue,
        inputs=run.inputs[:step],
        arguments=list(case.run.arguments),
        files=case.run.files,
        draws=list(case.run.draws) if case.run.draws else None,
        drawn=case.drawn[:12],
        forced=bool(case.sizes),
        step=None if slip.file else step,
    )


def rewordings(schedule: "Schedule") -> list[Finding] | None:
    """Each line that is worded otherwise, in runs that are right. None if there is no such run."""
    outcomes = [o for o in schedule.shared(judge_of, False).outcomes if not o.slip]
    spec, found = schedule.student.exercise.spec.program, dict[str, Finding]()
    for outcome in outcomes:
        for part in outcome.reworded:
            if spec and spec.any_errors and part.step in outcome.case.refused and not part.file:
                continue
            if (key := f"{part.after}{part.flow}{part.step in outcome.case.refused}") not in found:
                finding = Finding(summary=say("dialogue.wording"), cause="wording")
                found[key] = shown(outcome, Slip(finding, part.step, part.file))
        if outcome.played.case.status and outcome.case.status == 0 and "status" not in found:
            summary = say("dialogue.should-succeed", status=outcome.played.case.status)
            finding = Finding(summary=summary, cause="wording")
            found["status"] = shown(outcome, Slip(finding, len(outcome.case.outputs) - 1))
    return list(found.values()) if outcomes else None
