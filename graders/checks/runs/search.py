"""Makes runs from the examples, guided by what the solution does with them.

It is bounded by the size of the runs, and never by a clock.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import cycle, filterfalse, islice

from graders.checks.dialogue.cases import Case
from graders.checks.runs import boundaries, datafiles
from graders.checks.runs.inputs import Inputs, Spot
from graders.checks.runs.pool import Pool
from graders.checks.runs.reference import Observed
from graders.checks.runs.replies import numbers_in, replies
from graders.checks.runs.run_edits import RunEditor
from graders.checks.runs.selection import cost, in_turn
from graders.checks.runs.solution_player import SolutionPlayer, plan_of
from graders.values import format_variants as variants

_ROOM, _ROOM_IF_COMPILED = 170, 55
"""How many short runs are kept. Each way of looking makes about as many."""
_MOST_BARREN = 40
_OUTCOMES_FOR_A_FIELD = 3


def bred_from(inputs: Inputs, count: int) -> list[Case]:
    """A few runs like the examples, with no search."""
    editor = RunEditor(inputs, SolutionPlayer(inputs, 0))
    children = map(editor.child, islice(cycle(inputs.examples), count))
    rated = (inputs.rated(child.case) for child in children if child.is_sound)
    return [case for case in rated if case and not case.traits]


class Search:
    def __init__(self, inputs: Inputs, seed: int) -> None:
        reference = inputs.reference
        self.inputs, self._literals, self.player = (
            inputs,
            reference.literals,
            SolutionPlayer(inputs, seed),
        )
        self._editor = RunEditor(inputs, self.player)
        self.room = _ROOM_IF_COMPILED if reference.solution.language.is_compiled else _ROOM
        reference.traces = True
        try:
            self.pool = Pool(inputs)
            self._explore()
        finally:
            reference.traces = False

    def _explore(self) -> None:
        inputs, pool, editor = self.inputs, self.pool, self._editor
        self._starts = [*map(self._abridged, inputs.examples)]
        self._spend(0.5, in_turn(map(editor.recast, self._starts)))
        self._spend(0.6, self._bred())
        self._spend(0.5, editor.steered([c for c in self.models() if c.sizes][:4]))
        self._spend(1.5, self._for_each_field(self._notable))
        self._spend(1, self._for_each_field(self._odd))
        self._spend(2.5, boundaries.limits(inputs, pool, self.player, self.models()))
        self._spend(0.7, boundaries.corners(inputs, pool, self.player))
        self._spend(0.2, in_turn(editor.recast(c) for c in pool.edges if not c.traits))
        self._spend(1, self._bred())
        self._spend(2.5, boundaries.near_misses(inputs, pool, self.player))

    def _abridged(self, example: Case) -> Case:
        """Runs on a long file would leave room for few others."""
        if (run := datafiles.abridged(example.run)) == example.run:
            return example
        return self.pool.add(self.player.follow(run, plan_of(example))) or example

    def _spend(self, share: float, made: Iterable[Observed]) -> None:
        left = share * self.room
        for observed in made:
            if (case := self.pool.add(observed)) and not case.traits:
                self.player.note(case)
            if (left := left - cost(observed.case)) < 0:
                return

    def models(self) -> list[Case]:
        """Good runs that show something of their own, the shortest of those that end first."""
        cases = [*self._starts, *(case for case in self.pool.novel if not case.traits)]
        return sorted(cases, key=lambda case: (not case.ends, bool(case.refused), case.size[0]))

    def _bred(self) -> Iterator[Observed]:
        """Each outcome breeds as often as any, but good input is what most of an exercise is about."""
        families: dict[Hashable, list[Case]] = defaultdict(list)
        for case in (*self._starts, *self.pool.likely):
            families[self.pool.selector.outcome(case)].append(case)
        random, barren = self.player.random, 0
        while barren < _MOST_BARREN:
            weights = [0.3 if family[0].refused else 1 for family in families.values()]
            family = random.choices([*families.values()], weights)[0]
            child = self._editor.child(min(random.choices(family, k=2), key=lambda c: c.size[0]))
            before = len(self.pool.cases)
            yield child
            barren = barren + 1 if len(self.pool.cases) == before else 0
            if not barren and not (case := self.pool.cases[child.case.identity]).traits:
                families[self.pool.selector.outcome(case)].append(case)

    def _for_each_field(self, make: Callable[[Spot], Iterator[Observed]]) -> Iterator[Observed]:
        """In a run of each of a few outcomes."""
        outcomes: dict[Hashable, set[Hashable]] = defaultdict(set)
        rounds: list[list[Iterator[Observed]]] = [[] for _ in range(_OUTCOMES_FOR_A_FIELD)]
        for spot in self.inputs.spots(self.models()):
            known, outcome = outcomes[spot.key], self.pool.selector.outcome(spot.case)
            is_apt = not (known and spot.case.refused)
            if is_apt and outcome not in known and len(known) < len(rounds):
                rounds[len(known)].append(make(spot))
                known.add(outcome)
        for one in rounds:
            yield from in_turn(one)

    def _notable(self, spot: Spot) -> Iterator[Observed]:
        return (self.player.put(spot, line) for line in dict.fromkeys(self._notable_lines(spot)))

    def _notable_lines(self, spot: Spot) -> Iterator[str]:
        takes, field = self.inputs.takes[spot.reply.name], spot.field
        if field.numbers:
            numbers = variants.notable_numbers(field, self._literals.constants)
            numbers += [n for reply in replies(spot.case) for n in numbers_in(reply.line)][:4]
            places = range(min(len(field.items(spot.text)), 3))
            yield from (spot.with_item(field.write(n), -at) for n in numbers for at in places)
        elif field.options:
            yield from map(spot.with_item, [*field.options, *takes.synonyms])
        else:
            shown = (r.line for r in takes.shown if not r.is_refused and len(spot.texts) == 1)
            models = [spot.text, *sorted(shown, key=len)]
            for texts in variants.notable_texts(models, self._literals.sought):
                yield from islice(filterfalse(takes.traits, map(spot.line_with, texts)), 1)

    def _odd(self, spot: Spot) -> Iterator[Observed]:
        """What the solution only takes by accident is of no interest."""
        takes, put = self.inputs.takes[spot.reply.name], self.player.put
        if spot.reply.line in spot.case.written:
            return
        for line in dict.fromkeys([*variants.damaged(spot), *[""] * bool(spot.reply.step)]):
            made = put(spot, line)
            is_meant = spot.reply.step in made.case.refused or self.pool.is_novel(made)
            yield from [made] if is_meant or not takes.traits(line) else []
        for line in dict.fromkeys(variants.restyled(spot)):
            made = put(spot, line if spot.reply.step else line.strip(" "))
            is_same = made.case.outputs == spot.case.outputs
            yield from [made] if is_same or not takes.traits(line) else []
        for line in dict.fromkeys(variants.unlike(spot, self.player.generator)):
            yield put(spot, line)
