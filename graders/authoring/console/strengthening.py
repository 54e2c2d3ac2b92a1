"""Chooses the runs to keep: those that reach every branch of the solution and catch its mutants."""

import re
import time
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from importlib.util import decode_source
from itertools import zip_longest
from random import Random

from msgspec import Struct, structs

from graders.authoring.console.probing import Prober
from graders.authoring.mutants import mutants
from graders.checks.dialogue import doubts
from graders.checks.dialogue.cases import Case
from graders.checks.dialogue.stage import Stage, Take
from graders.checks.dialogue.tokens import trimmed
from graders.checks.dialogue.variation import Varier, features
from graders.course.forms import kind_of
from graders.running.program import OutOfPatience


class Effort(Struct, frozen=True):
    tries: int
    boundaries: int
    lines: int
    """How much the kept runs may type in all, each run counting for three lines more."""
    mutants: int


EFFORTS = {"python": Effort(400, 14, 440, 60), "java": Effort(120, 8, 220, 12)}
_MUTANT_SECONDS = 9
"""A backstop for a slow solution: the mutants not tried by then are not counted."""


class Survivor(Struct, frozen=True):
    file: str
    line: int
    code: str


class Selection(Struct, frozen=True):
    cases: list[Case]
    mutants: int
    survivors: list[Survivor]
    unanswered: list[str]
    """Questions of the solution that no example answers."""


def select_runs(stage: Stage) -> Selection:
    effort, examples = EFFORTS[stage.solution.submission.language], stage.examples
    varier = Varier(stage, 0, stretches=True)
    prober, shown = Prober(stage, varier), [take.case for take in examples]
    prober.add_choices()
    edges = prober.find_limits()
    seen = {feature for take in examples for feature in features(take, stage)}
    kept, others = _explore(stage, varier, shown, seen, effort.tries // 2)
    reserve = []
    for take in prober.beyond():
        if found := set(features(take, stage)) - seen:
            seen |= found
            prober.cover(take.case)
            kept.append(take)
        else:
            reserve.append(take)
    for take in prober.limits:
        prober.cover(take.case)
    edges += prober.limits
    more, rest = _explore(stage, varier, shown + _cases(kept + others), seen, effort.tries // 2)
    kept, others = kept + more, others + rest
    for take in kept + others:
        prober.cover(take.case)
    plain = [case for case in shown + _cases(kept) if not case.refused]
    edges += prober.boundaries(sorted(plain, key=lambda c: (not c.ends, c.size)), effort.boundaries)
    at_edges = [structs.replace(t.case, subject="boundaries") for t in edges if stage.is_fair(t)]
    spare = _settled(stage, _cases(_varied_first(others, stage) + reserve), shown)
    chosen = _settled(stage, at_edges + _cases(kept), shown)
    room = effort.lines - sum(map(_cost, shown + chosen))
    for case in list(spare):
        if room >= _cost(case) and not any(case is take.case for take in reserve):
            room -= _cost(case)
            chosen.append(case)
            spare.remove(case)
    tried, survivors = _hunt(stage, shown, chosen, spare, effort.mutants)
    for case in chosen:
        prober.cover(case)
    if not at_edges:
        chosen = _with_special_cases(chosen)
    asked = (name for case in shown + chosen for name in case.questions)
    unanswered = [name for name in dict.fromkeys(asked) if name not in stage.questions]
    return Selection(_distinct(chosen, shown), tried, survivors, unanswered)


def _with_special_cases(cases: list[Case]) -> list[Case]:
    """Where no number has a boundary: the shortest runs, the longest, and those with a tie."""
    plain = sorted((case for case in cases if not case.refused), key=lambda case: case.size)
    tenth = max(len(plain) // 10, 1)
    ties = [case for case in plain if len(set(case.run.lines)) < len(case.run.lines)]
    special = [*plain[:tenth], *plain[-tenth:], *ties[:tenth]] if len(plain) > 8 else []
    return [structs.replace(c, subject="boundaries") if c in special else c for c in cases]


def _cases(takes: Sequence[Take]) -> list[Case]:
    return [take.case for take in takes]


def _cost(case: Case) -> int:
    return 3 + len(case.run.lines) + 2 * len(case.run.files)


def _distinct(cases: Sequence[Case], shown: Sequence[Case]) -> list[Case]:
    known, found = [case.run for case in shown], []
    for case in cases:
        if case.run not in known:
            known.append(case.run)
            found.append(case)
    return found


def _settled(stage: Stage, cases: Sequence[Case], shown: list[Case]) -> list[Case]:
    return doubts.settled(_distinct(cases, shown), shown, stage.solution)


def _explore(
    stage: Stage, varier: Varier, parents: list[Case], seen: set[Hashable], tries: int
) -> tuple[list[Take], list[Take]]:
    """The runs that show something new, and the rest. Each behaviour breeds as often as any."""
    random, novel, others = Random(len(parents)), list[Take](), list[Take]()
    families: dict[Hashable, list[Case]] = defaultdict(list)
    for case in parents:
        families[_family(case)].append(case)
    for _ in range(tries):
        # Good input is what most of an exercise is about.
        keys = list(families)
        weights = [0.3 if families[key][0].refused else 1 for key in keys]
        family = families[random.choices(keys, weights)[0]]
        if take := varier.child(min(random.choices(family, k=2), key=lambda case: case.size[0])):
            found = set(features(take, stage)) - seen
            (novel if found else others).append(take)
            seen |= found
            families[_family(take.case)].append(take.case)
    return novel, others


def _family(case: Case) -> Hashable:
    last = re.sub(r"[\d\s.,-]+", " ", case.outputs[-1])
    words = frozenset(
        word for word in last.split()[:12] if word.lower() not in case.given_text.lower()
    )
    return bool(case.refused), case.status, words if len(words) < 8 else None


def _varied_first(takes: Sequence[Take], stage: Stage) -> list[Take]:
    """In turn from each behaviour, and within one, input of a new shape first."""
    groups: dict[Hashable, dict[Hashable, list[Take]]] = defaultdict(lambda: defaultdict(list))
    for take in sorted(takes, key=lambda take: not take.case.ends):
        case = take.case
        shape = "".join(c if c == "0" else kind_of(c) for c in case.given_text)
        key = "refused" if case.refused else frozenset(features(take, stage))
        groups[key][shape].append(take)
    return _in_turn([_in_turn(list(shapes.values())) for shapes in groups.values()])


def _in_turn(lists: list[list[Take]]) -> list[Take]:
    return [take for row in zip_longest(*lists) for take in row if take]


def _hunt(
    stage: Stage, shown: list[Case], chosen: list[Case], spare: list[Case], most: int
) -> tuple[int, list[Survivor]]:
    """Moves to `chosen` each spare run that catches a mutant which no other does."""
    solution, tried, survivors = stage.solution, 0, []
    made, deadline = list(_mutants(stage)), time.monotonic() + _MUTANT_SECONDS
    order = sorted(shown + chosen, key=lambda case: (not case.is_example, case.subject))

    def catches(case: Case) -> bool:
        run = solution.run(case.run, steps=20 * (case.steps or 0) + 2000, sites=False)
        return not doubts.is_alike(case, run) or [*map(trimmed, run.outputs)] != [
            *map(trimmed, case.outputs)
        ]

    try:
        for name, source, edit in made[:: -(-len(made) // most) or 1]:
            if time.monotonic() > deadline:
                break
            solution.rewrite({name: source.encode()})
            tried += 1
            try:
                killer = next(filter(catches, order + spare), None)
            except OutOfPatience:
                continue
            if killer is None:
                survivors.append(edit)
            elif killer in spare:
                spare.remove(killer)
                chosen.append(killer)
                order.append(killer)
    finally:
        solution.rewrite({})
    return tried, survivors


def _mutants(stage: Stage) -> Iterator[tuple[str, str, Survivor]]:
    for name, data in stage.solution.submission.own_sources().items():
        if name.endswith(".py"):
            source = decode_source(data)
            for mutant in mutants(source):
                pairs = enumerate(zip_longest(source.split("\n"), mutant.source.split("\n")), 1)
                line, code = next((number, new) for number, (old, new) in pairs if old != new)
                yield name, mutant.source, Survivor(name, line, (code or "").strip())
