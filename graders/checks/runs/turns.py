"""A slip that stems from going on to another question than the solution's, and is told as that.

This only chooses what to show. The verdict rests on values and endings.
"""

from collections.abc import Collection

from graders.checks import evidence
from graders.checks.dialogue.declared import closeness, question
from graders.checks.dialogue.follower import Outcome, Slip
from graders.results import Finding, say

_KNOWN_QUESTION = 0.85


def wrong_turn(outcome: Outcome, slip: Slip, questions: Collection[str]) -> Slip | None:
    """`questions` are those that the exercise is known to ask."""
    case, run = outcome.case, outcome.played.dialogue
    reworded = {part.step for part in outcome.reworded}
    if slip.finding.got is not None and slip.step - 1 not in reworded:
        return None
    known = {*questions, *map(question, case.outputs[:-1])}
    start = slip.step
    while start - 1 in reworded:
        start -= 1
    for step in range(max(start, 1), min(slip.step + 1, len(run.sites), len(case.run.lines))):
        asked, wanted = question(run.outputs[step]), question(case.outputs[step])
        best = max(closeness(asked, one) for one in known)
        repeats = asked == question(run.outputs[step - 1])
        if best > max(_KNOWN_QUESTION, closeness(wanted, asked)) and not repeats:
            summary = say(
                "dialogue.other-question",
                typed=case.run.lines[step - 1],
                expected=evidence.last_line(case.outputs[step]),
                got=evidence.last_line(run.outputs[step]),
            )
            return Slip(Finding(summary=summary, cause=f"question:{wanted}:{asked}"), step)
    return None
