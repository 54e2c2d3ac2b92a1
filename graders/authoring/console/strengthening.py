"""Chooses the runs to keep: for the solution's branches, its edges, its mutants, and variety."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from random import Random

from msgspec import Struct, structs

from graders.authoring.console import choices, edges, ranges, stated
from graders.authoring.console.hunting import Survivor, hunt
from graders.authoring.console.spots import Prober
from graders.authoring.console.traits import RANKS, Traits, in_turn
from graders.checks.dialogue import doubts
from graders.checks.dialogue.cases import Case
from graders.checks.dialogue.stage import Stage, Take
from graders.checks.dialogue.variation import Varier, features


class Effort(Struct, frozen=True):
    tries: int
    """For each way of looking for runs."""
    boundaries: int
    runs: int
    """How many short runs may be kept. A long one counts for more."""
    mutants: int


EFFORTS = {"python": Effort(400, 20, 200, 60), "java": Effort(100, 8, 55, 12)}


class Selection(Struct, frozen=True):
    cases: list[Case]
    mutants: int
    survivors: list[Survivor]
    unanswered: list[str]
    """Questions of the solution that no example answers."""


def select_runs(stage: Stage, statement: str) -> Selection:
    effort = EFFORTS[stage.solution.submission.language]
    search = _Search(stage, effort)
    search.widen(statement)
    search.look_at_edges()
    shown, pool = search.shown, _distinct(_cases(search.near + search.others), search.shown)
    at_edges = [structs.replace(t.case, subject="boundaries") for t in search.edges]
    chosen = _distinct(at_edges + _cases(search.kept), shown)
    room = effort.runs - sum(map(_cost, shown + chosen))
    chosen += _most_varied(_distinct(pool, chosen), shown + chosen, search, room)
    chosen = doubts.settled(chosen, shown, stage.solution)
    spare = _distinct(_cases(search.reserve) + pool[::-1], chosen)[: effort.tries]
    found = hunt(stage, shown + chosen, spare, effort.mutants)
    chosen += doubts.settled(found.killers, shown, stage.solution)
    for case in chosen:
        search.prober.cover(case)
    if sum(case.subject == "boundaries" and not case.refused for case in chosen) < 2:
        chosen = _with_special_cases(chosen)
    asked = (name for case in shown + chosen for name in case.questions)
    unanswered = [name for name in dict.fromkeys(asked) if name not in stage.questions]
    return Selection(chosen, found.tried, found.survivors, unanswered)


class _Search:
    def __init__(self, stage: Stage, effort: Effort) -> None:
        self._stage, self._effort = stage, effort
        self._varier = Varier(stage, 0, stretches=True)
        self.prober = Prober(stage, self._varier)
        self.traits = Traits(self.prober)
        self._seen = {feature for take in stage.examples for feature in features(take, stage)}
        self.kept: list[Take] = []
        """Each shows something new of the solution."""
        self.edges: list[Take] = []
        self.near: list[Take] = []
        self.others: list[Take] = []
        self.reserve: list[Take] = []
        """Beyond the ranges: worth widening them for only if it catches a mutant."""

    @property
    def shown(self) -> list[Case]:
        return _cases(self._stage.examples)

    def widen(self, statement: str) -> None:
        prober = self.prober
        choices.close_choices(prober)
        choices.close_letters(prober, statement)
        choices.add_choices(prober)
        stated.follow_words(prober, statement)
        stated.allow_many_spaces(prober, statement)
        ranges.allow_leading_zeros(prober)
        ranges.pool_twins(prober)
        self.edges += ranges.find_limits(prober)
        ranges.follow_what_is_said(prober, statement)
        self.kept += ranges.below_the_range(prober)
        self._explore()
        outside, limits = ranges.beyond(prober)
        for take in outside:
            # Beyond the statement's range, only code written for the purpose shows that it counts.
            is_within = prober.keeps_to_spans(take.case)
            reaches_new_lines = not self._seen.issuperset(take.dialogue.reached)
            if (is_within or reaches_new_lines) and self._is_new(take):
                prober.cover(take.case)
                self.kept.append(take)
            elif is_within:
                self.reserve.append(take)
        for take in limits:
            prober.cover(take.case)
        self.edges += limits
        self._explore()
        for take in self.kept + self.others:
            prober.cover(take.case)

    def look_at_edges(self) -> None:
        prober, traits, effort = self.prober, self.traits, self._effort
        plain = [case for case in self.shown + _cases(self.kept) if not case.refused]
        plain.sort(key=lambda case: (not case.ends, case.size))
        self.edges += edges.boundaries(prober, plain, effort.boundaries)
        self.edges += edges.month_ends(prober, plain)
        self.edges = list(filter(self._stage.is_fair, self.edges))
        for take in edges.notable(prober, traits, plain, effort.tries * 3 // 4):
            (self.kept if self._is_new(take) else self.others).append(take)
        known = plain + _cases(self.others)
        self.near = edges.near_misses(prober, traits, known, effort.tries * 3 // 2)
        self.near += edges.again(prober, _cases(self.edges))

    def _is_new(self, take: Take) -> bool:
        found = set(features(take, self._stage)) - self._seen
        self._seen |= found
        return bool(found)

    def _explore(self) -> None:
        """Each outcome breeds as often as any."""
        parents = self.shown + _cases(self.kept + self.others)
        random, families = Random(len(parents)), defaultdict[Hashable, list[Case]](list)
        for case in parents:
            families[self.traits.outcome(case)].append(case)
        for _ in range(self._effort.tries // 2):
            # Good input is what most of an exercise is about.
            weights = [0.3 if family[0].refused else 1 for family in families.values()]
            family = random.choices([*families.values()], weights)[0]
            parent = min(random.choices(family, k=2), key=lambda case: case.size[0])
            if take := self._varier.child(parent):
                (self.kept if self._is_new(take) else self.others).append(take)
                families[self.traits.outcome(take.case)].append(take.case)


def _most_varied(pool: list[Case], kept: list[Case], search: _Search, room: float) -> list[Case]:
    """Those with a new trait, the plainest traits first; then others, up to a modest number."""
    traits, near, chosen = search.traits, {id(take.case) for take in search.near}, list[Case]()
    left = {id(case): (case, traits.of(case)) for case in pool}
    seen = {trait for case in kept for rank in traits.of(case) for trait in rank}
    families: dict[Hashable, list[Case]] = defaultdict(list)
    for case in sorted(pool, key=lambda case: (id(case) not in near, not case.ends, case.size)):
        families[traits.outcome(case)].append(case)
    order, floor = [*in_turn(families.values())], room / 2
    for rank in range(RANKS):
        for case in order:
            if id(case) in left and room >= _cost(case) and left[id(case)][1][rank] - seen:
                seen.update(*left.pop(id(case))[1])
                room -= _cost(case)
                chosen.append(case)
    # Traits favour short runs, and some faults need a long one.
    rest = [case for case, _ in left.values()]
    room = max(room - floor, floor / 4)
    for case in Random(0).sample(rest, len(rest)):
        if room >= _cost(case):
            room -= _cost(case)
            chosen.append(case)
    return chosen


def _with_special_cases(cases: list[Case]) -> list[Case]:
    """Where no number has a boundary: the shortest runs, the longest, and those with a tie."""
    plain = sorted(
        (case for case in cases if not (case.refused or case.run.files)), key=lambda case: case.size
    )
    tenth = max(len(plain) // 10, 1)
    ties = [case for case in plain if len(set(case.run.lines)) < len(case.run.lines)]
    special = [*plain[:tenth], *plain[-tenth:], *ties[:tenth]] if len(plain) > 8 else []
    return [structs.replace(c, subject="boundaries") if c in special else c for c in cases]


def _cases(takes: Sequence[Take]) -> list[Case]:
    return [take.case for take in takes]


def _cost(case: Case) -> float:
    printed = sum(text.count("\n") for text in case.outputs)
    return 0.8 + len(case.run.lines) / 5 + printed / 20 + len(case.run.files)


def _distinct(cases: Sequence[Case], others: Sequence[Case]) -> list[Case]:
    known, found = {case.identity for case in others}, []
    for case in cases:
        if case.identity not in known:
            known.add(case.identity)
            found.append(case)
    return found
