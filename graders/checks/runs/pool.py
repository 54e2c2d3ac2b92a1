"""The runs that a search has made, and the few of them that are kept."""

from collections import defaultdict
from collections.abc import Hashable, Sequence

from msgspec import structs

from graders.checks.dialogue.cases import Case
from graders.checks.dialogue.lines import lines_of
from graders.checks.runs.inputs import Inputs
from graders.checks.runs.reference import Observed
from graders.checks.runs.selection import Selector, cost, in_turn, some_of, within

_MOST_OUTPUT = 20_000
_FOR_A_TRAIT = 9
"""In short runs."""
_BY_ACCIDENT = (": small", ": miscounted")
"""A solution that takes these, with no branch for them, merely does not check."""


class Pool:
    def __init__(self, inputs: Inputs) -> None:
        self._inputs, self.selector = inputs, Selector(inputs)
        self.cases: dict[Hashable, Case] = {}
        self.crashes: dict[Hashable, Case] = {}
        self.novel: list[Case] = []
        """Each shows something new of the solution."""
        self.near: set[Hashable] = set()
        """Those that one character tips from one outcome to another."""
        self._edges: dict[Hashable, Case] = {}
        self._seen: dict[bool, set[Hashable]] = {False: set(), True: set()}
        self._examples = {case.identity for case in inputs.examples}
        for case in inputs.examples:
            self._seen[False] |= self.features(inputs.reference.play(case.run))

    def features(self, observed: Observed) -> frozenset[Hashable]:
        """What a run shows of the solution: the lines that it reaches, and what it says when."""
        found: set[Hashable] = {*observed.dialogue.reached}
        for part in observed.case.parts():
            said = lines_of(part, observed.case, self._inputs.reference.literals)
            found |= {(part.after, part.flow), *((part.after, line.template) for line in said)}
        return frozenset(found)

    def is_novel(self, observed: Observed) -> bool:
        return observed.is_sound and bool(self.features(observed) - self._seen[False])

    def rated(self, observed: Observed) -> Case | None:
        case = observed.case
        is_brief = sum(map(len, (*case.outputs, *case.written.values()))) <= _MOST_OUTPUT
        is_fair = not _overwrites(case) or any(map(_overwrites, self._inputs.examples))
        return self._inputs.rated(case) if observed.is_sound and is_brief and is_fair else None

    def add(self, observed: Observed) -> Case | None:
        """None unless it is new, and may be asked of a program."""
        identity = observed.case.identity
        if identity in self.cases or identity in self._examples:
            return None
        if observed.case.error:
            self.crashes[identity] = observed.case
        if case := self.rated(observed):
            self.cases[identity], is_beyond = case, bool(case.traits)
            if new := self.features(observed) - self._seen[False] - self._seen[is_beyond]:
                self._seen[is_beyond] |= new
                self.novel.append(case)
        return case

    def add_edge(self, observed: Observed) -> None:
        self.add(observed)
        if case := self.cases.get(observed.case.identity):
            self._edges[case.identity] = structs.replace(case, subject="boundaries")

    @property
    def likely(self) -> list[Case]:
        return [case for case in self.cases.values() if not case.traits]

    @property
    def edges(self) -> list[Case]:
        return [*self._edges.values()]

    def kept(self, room: float) -> list[Case]:
        shown = self._inputs.examples
        sure = _distinct([*(case for case in self.edges if not _is_accident(case)), *self.novel])
        usual = within([case for case in sure if not case.traits], room * 0.7)
        left = max(room - sum(map(cost, shown + usual)), room / 3)
        pool = sorted(_distinct(self.likely, usual), key=self._plainness)
        varied = self.selector.chosen(pool, shown + usual, left * 0.9)
        spare = max(left / 2 - sum(map(cost, varied)), left / 8)
        usual += varied + some_of(_distinct(pool, varied), spare)
        return _with_boundaries(usual) + self._beyond([c for c in sure if c.traits], room / 3)

    def _plainness(self, case: Case) -> tuple[object, ...]:
        return case.identity not in self.near, not case.ends, case.size

    def _beyond(self, sure: list[Case], room: float) -> list[Case]:
        """A few for each trait. Several traits at once only where the solution has a branch for it."""
        groups: dict[tuple[str, ...], list[Case]] = defaultdict(list)
        for case in sorted(self.cases.values(), key=self._plainness):
            is_apt = len(case.traits) == 1 and not _is_accident(case)
            groups[case.traits] += [case] * is_apt
        varied = (self.selector.chosen(cases, [], _FOR_A_TRAIT) for cases in groups.values())
        return within(_distinct([*sure, *in_turn(varied)]), room)


def _is_accident(case: Case) -> bool:
    return any(trait.endswith(_BY_ACCIDENT) for trait in case.traits)


def _with_boundaries(cases: list[Case]) -> list[Case]:
    """Where no number has a boundary: the shortest runs, the longest, and those with a tie."""
    if sum(case.subject == "boundaries" and not case.refused for case in cases) > 1:
        return cases
    plain = sorted((c for c in cases if not (c.refused or c.altered)), key=lambda case: case.size)
    tenth = max(len(plain) // 10, 1)
    ties = [case for case in plain if len(set(case.run.lines)) < len(case.run.lines)]
    special = [*plain[:tenth], *plain[-tenth:], *ties[:tenth]] if len(plain) > 8 else []
    return [structs.replace(c, subject="boundaries") if c in special else c for c in cases]


def _distinct(cases: Sequence[Case], others: Sequence[Case] = ()) -> list[Case]:
    firsts = {case.identity: case for case in others}
    for case in cases:
        firsts.setdefault(case.identity, case)
    return [*firsts.values()][len({case.identity for case in others}) :]


def _overwrites(case: Case) -> bool:
    """Whether one file is named to be read and to be written. A right program may open both at once."""
    given = (*case.run.arguments, *case.run.lines)
    return any(name in case.run.files and given.count(name) > 1 for name in case.written)
