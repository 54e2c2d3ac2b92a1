"""From a program's misses to the verdict on one part of the points. Only vouched inputs cost any."""

from typing import Any

from graders.checks.context import Context
from graders.checks.subject import COUNTED, ORDERS, UNKNOWN, M, Subject
from graders.checks.verdicts import Fault, Faults, Skipped, Undecided
from graders.results import Divergence, Finding, say

_MAX_OUTCOME = 80


def faults(context: Context[Any], subject: Subject[M], part: str) -> Faults:
    if obstacle := subject.obstacle():
        raise Undecided(obstacle)
    counted = counted_misses(subject)
    if charged := subject.charged(part, counted):
        yield Fault(
            subject.behaviour(charged),
            lambda: subject.explain(charged, counted, context.may_shrink),
        )
    if breach := subject.breach():
        yield Fault("breach", lambda: breach)
    if hidden := subject.hidden_by(part, counted):
        raise Skipped(hidden)
    _raise_doubts(context, subject, part)
    if not subject.is_wrong:
        context.remark = _advice(context, subject, part)


def counted_misses(subject: Subject[M]) -> list[M]:
    """Once a program is known to be wrong, its likely inputs count too."""
    standings = COUNTED if subject.is_wrong else ("vouched",)
    return [
        m for m in subject.misses if m.is_certain and (m.standing in standings or m.is_flagrant)
    ]


def _raise_doubts(context: Context[Any], subject: Subject[M], part: str) -> None:
    possible = [miss for miss in subject.misses if miss.standing in COUNTED]
    likely = [miss for miss in possible if miss.is_certain and not subject.is_wrong]
    reordered = [miss for miss in possible if miss.difference in ORDERS]
    for waiting, note in ((likely, "standing.likely"), (reordered, "standing.order")):
        charged = subject.charged(part, waiting)
        found = charged and subject.explain(charged, waiting, context.may_shrink)
        if finding := found or subject.hidden_by(part, waiting):
            raise Undecided(finding.in_doubt("unvouched", say(note)))
    unknown = [miss for miss in possible if miss.difference == UNKNOWN]
    if charged := subject.charged(part, unknown):
        raise Undecided(subject.explain(charged, unknown, False))


def _advice(context: Context[Any], subject: Subject[M], part: str) -> Finding | None:
    """The miss with the fewest traits is the likeliest to matter. One part tells of it."""
    beyond = [miss for miss in subject.misses if miss.standing == "beyond" and miss.is_certain]
    if not beyond:
        return None
    nearest = min(beyond, key=lambda miss: len(subject.cases[miss.index].traits))
    traits = subject.cases[nearest.index].traits
    alike = [miss for miss in beyond if subject.cases[miss.index].traits == traits]
    if not (charged := subject.charged(part, alike)):
        return None
    finding = subject.explain(charged, alike, context.may_shrink)
    return finding.in_doubt("beyond", say("standing.beyond"))


def divergence(subject: Subject[M], with_habits: bool = True) -> Divergence:
    """What questions are made of. Of a program that is known to be wrong, only examples are asked."""
    misses = [miss for miss in subject.misses if miss.difference != UNKNOWN]
    told = (
        miss
        for miss in misses
        if not subject.is_wrong or subject.cases[miss.index].is_example or not miss.is_certain
    )
    return Divergence(
        subject=subject.name,
        is_wrong=subject.is_wrong,
        is_partial=subject.is_partial,
        cases=sorted({miss.index for miss in misses if miss.is_certain}),
        reordered={miss.index: miss.difference for miss in misses if not miss.is_certain},
        outcomes={miss.index: subject.obtained(miss)[:_MAX_OUTCOME] for miss in told},
        habits=subject.habits() if with_habits and not subject.is_wrong else [],
    )
