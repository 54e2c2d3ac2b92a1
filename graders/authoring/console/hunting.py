"""Tries the runs on small wrong versions of the solution, and keeps any that catches one more."""

import time
from collections.abc import Iterator, Sequence
from importlib.util import decode_source
from itertools import zip_longest

from msgspec import Struct

from graders.checks.dialogue import doubts
from graders.checks.dialogue.cases import Case
from graders.checks.dialogue.stage import Stage
from graders.checks.dialogue.tokens import trimmed
from graders.running.program import OutOfPatience

_SECONDS = 9
"""A backstop for a slow solution: the mutants not tried by then are not counted."""


class Survivor(Struct, frozen=True):
    file: str
    line: int
    code: str


class Hunt(Struct, frozen=True):
    tried: int
    survivors: list[Survivor]
    killers: list[Case]
    """Spare runs, each of which catches a mutant that no other does."""


def hunt(stage: Stage, kept: Sequence[Case], spare: Sequence[Case], most: int) -> Hunt:
    solution, tried, survivors, killers = stage.solution, 0, [], []
    made, deadline = list(_mutants(stage)), time.monotonic() + _SECONDS
    order = sorted(kept, key=lambda case: (not case.is_example, case.subject))

    def catches(case: Case) -> bool:
        run = solution.run(case.run, steps=20 * (case.steps or 0) + 2000, sites=False)
        is_same = [*map(trimmed, run.outputs)] == [*map(trimmed, case.outputs)]
        return not (is_same and doubts.is_alike(case, run))

    try:
        for name, source, edit in made[:: -(-len(made) // most) or 1]:
            if time.monotonic() > deadline:
                break
            solution.rewrite({name: source.encode()})
            tried += 1
            try:
                killer = next(filter(catches, [*order, *spare]), None)
            except OutOfPatience:
                continue
            if killer is None:
                survivors.append(edit)
                continue
            if killer not in order:
                killers.append(killer)
            # The next mutant is a neighbour, and likely to fall to the same run.
            order = [killer, *(case for case in order if case is not killer)]
    finally:
        solution.rewrite({})
    return Hunt(tried, survivors, killers)


def _mutants(stage: Stage) -> Iterator[tuple[str, str, Survivor]]:
    for name, data in stage.solution.submission.own_sources().items():
        if name.endswith(".py"):
            source = decode_source(data)
            for mutant in stage.solution.language.mutants(source):
                pairs = enumerate(zip_longest(source.split("\n"), mutant.source.split("\n")), 1)
                line, code = next((number, new) for number, (old, new) in pairs if old != new)
                yield name, mutant.source, Survivor(name, line, (code or "").strip())
