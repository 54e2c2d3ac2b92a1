"""Runs in place of waived ones, since a long run is the likeliest to hold a waived answer."""

from collections import defaultdict
from random import Random

from msgspec import structs

from graders.checks import waivers
from graders.checks.dialogue import doubts
from graders.checks.dialogue.cases import Case
from graders.checks.dialogue.repertoire import repertoire_of
from graders.checks.dialogue.waiving import of_run
from graders.oracle import Oracle


def cases_without(oracle: Oracle, cases: list[Case]) -> list[Case]:
    """Each waived answer gives way to another that its question was given."""
    waived = oracle.exercise.waived
    kept = [case for case in cases if of_run(case).isdisjoint(waived)]
    if oracle.is_frozen:
        return kept

    def is_allowed(question: str, line: str) -> bool:
        return waivers.of_answer(question, line).isdisjoint(waived)

    calm = [case for case in cases if not case.refused]
    answers: dict[str, list[str]] = defaultdict(list)
    for case in calm:
        for question, line in zip(case.questions, case.run.lines, strict=False):
            answers[question] += [line] if is_allowed(question, line) else []
    stage, random, added = repertoire_of(oracle).stage, Random(oracle.seed), []
    for case in (case for case in calm if case not in kept):
        lines = tuple(
            line if is_allowed(question, line) else random.choice(answers[question] or [line])
            for question, line in zip(case.questions, case.run.lines, strict=False)
        )
        take = stage.play(structs.replace(case.run, lines=lines))
        if stage.is_fair(take) and not take.case.refused and of_run(take.case).isdisjoint(waived):
            added.append(structs.replace(take.case, subject=case.subject))
    return kept + doubts.settled(added, [take.case for take in stage.examples], stage.solution)
