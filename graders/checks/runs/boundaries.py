"""Runs on either side of where the solution changes its mind."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import pairwise, product

from msgspec import structs

from graders.checks.dialogue.cases import Case
from graders.checks.runs.inputs import Inputs, Spot
from graders.checks.runs.pool import Pool
from graders.checks.runs.reference import Observed
from graders.checks.runs.replies import replies
from graders.checks.runs.solution_player import SolutionPlayer
from graders.values import domains as d
from graders.values.format_marks import shape_of
from graders.values.format_variants import one_character_away, round_numbers
from graders.values.formats import value_of

_SWEEPS, _CHANGES_IN_A_STRETCH, _FEW_STEPS = 3, 3, 24
_MOST_LIMITS, _MOST_JOINT, _MOST_EDGES = 20, 8, 60
_SHORT_TEXT = 12


def limits(
    inputs: Inputs, pool: Pool, player: SolutionPlayer, cases: Sequence[Case]
) -> Iterator[Observed]:
    """Yields every run that it makes. Pairs that are one step apart go to the pool as edges."""
    found: set[Hashable] = set()
    uses: Counter[Hashable] = Counter()
    crashing: list[Spot] = []
    for spot in inputs.spots(cases):
        if isinstance(spot.field.domain, d.Whole | d.Real) and uses[spot.key] < _SWEEPS:
            uses[spot.key] += 1
            sweep = _Sweep(pool, player, spot)
            for key, pair in sweep.changes(inputs.reference.literals.constants):
                if key not in found and len(found) < _MOST_LIMITS:
                    found.add(key)
                    for observed in pair:
                        pool.add_edge(observed)
                    crashing += (_as_typed(spot, one) for one in pair if one.case.error)
            yield from sweep.made.values()
    for spot in [other for one in crashing for other in _other_numbers(one)][:_MOST_JOINT]:
        yield from _joint_limits(pool, player, spot)


def _as_typed(spot: Spot, observed: Observed) -> Spot:
    """With the texts of this other run, which still gets its plan from the first."""
    place = spot.reply.step, spot.reply.position
    line = next((r.line for r in replies(observed.case) if (r.step, r.position) == place), "")
    return structs.replace(spot, texts=spot.form.cut(line) or spot.texts)


def _other_numbers(spot: Spot) -> list[Spot]:
    """On the same line."""
    others = (structs.replace(spot, index=at) for at in range(len(spot.texts)) if at != spot.index)
    return [other for other in others if isinstance(other.field.domain, d.Whole)]


def _joint_limits(pool: Pool, player: SolutionPlayer, spot: Spot) -> Iterator[Observed]:
    """A solution that leaves its limits to a library has no constant that tells of them.

    So from a line on which it crashes, another number goes to where it works. That limit may in turn
    depend on a third, for which the nearest round numbers are tried.
    """
    sweep = _Sweep(pool, player, spot)
    inside = [one for _, pair in sweep.changes(()) for one in pair if one.is_sound]
    yield from sweep.made.values()
    for observed in inside[:2]:
        pool.add_edge(observed)
        for other in _other_numbers(_as_typed(spot, observed)):
            for number in round_numbers(int(value_of(other.text))):
                yield (made := player.put(other, other.line_with(other.field.write(number))))
                pool.add_edge(made)


def corners(inputs: Inputs, pool: Pool, player: SolutionPlayer) -> Iterator[Observed]:
    """From a limit of one number, a step in another. A limit on `19:00` lies at `19:01` too."""
    for case in [case for case in pool.edges if not case.traits and not case.refused]:
        spots = [s for s in inputs.spots([case]) if isinstance(s.field.domain, d.Whole | d.Real)]
        sign = pool.features(inputs.reference.play(case.run)) if 1 < len(spots) <= 4 else None
        for spot, by in product(spots if sign else (), (1, -1)):
            number = value_of(spot.text) + by * spot.field.step
            yield (made := player.put(spot, spot.line_with(spot.field.write(number))))
            if made.is_sound and pool.features(made) != sign and len(pool.edges) < _MOST_EDGES:
                pool.add_edge(made)


class _Sweep:
    """Numbers are counted in the field's smallest step."""

    def __init__(self, pool: Pool, player: SolutionPlayer, spot: Spot) -> None:
        self._pool, self._player, self._spot = pool, player, spot
        self.made: dict[int, Observed] = {}
        self._signs: dict[int, Hashable] = {}

    def changes(self, constants: Sequence[float]) -> Iterator[tuple[Hashable, list[Observed]]]:
        field = self._spot.field
        assert field.numbers
        low, high = (round(end / field.step) for end in (field.numbers.low, field.numbers.high))
        points = {low + (high - low) * eighth // 8 for eighth in range(9)}
        points |= {*range(low, high)} if high - low <= _FEW_STEPS else set()
        named = (round(constant / field.step) for constant in constants if abs(constant) < 1e9)
        points |= {*sorted((n for n in named if low <= n <= high), key=abs)[:12]}
        for start, end in pairwise(sorted(points)):
            for _ in range(_CHANGES_IN_A_STRETCH):
                if self._sign(start) != self._sign(end):
                    start = self._first_change(start, end)
                    key = self._spot.key, self._sign(start - 1), self._sign(start)
                    yield key, [self.made[start - 1], self.made[start]]

    def _first_change(self, inside: int, outside: int) -> int:
        sign = self._sign(inside)
        while outside - inside > 1:
            middle = (inside + outside) // 2
            inside, outside = (middle, outside) if self._sign(middle) == sign else (inside, middle)
        return outside

    def _sign(self, steps: int) -> Hashable:
        if steps not in self.made:
            spot = self._spot
            line = spot.line_with(spot.field.write(steps * spot.field.step))
            made = self.made[steps] = self._player.put(spot, line)
            is_refused = spot.reply.step in made.case.refused
            self._signs[steps] = made.is_sound and (is_refused or self._pool.features(made))
        return self._signs[steps]


def near_misses(inputs: Inputs, pool: Pool, player: SolutionPlayer) -> Iterator[Observed]:
    """Short texts that one character tips from one outcome to another.

    The search stays among the texts of the rarest outcome, such as the codes that are valid.
    """
    waiting: dict[Hashable, list[Spot]] = defaultdict(list)
    counts: Counter[Hashable] = Counter()
    tried, shapes = set[str](), set[Hashable]()

    def note(case: Case) -> Hashable:
        spots = [spot for spot in inputs.spots([case]) if isinstance(spot.field.domain, d.Text)]
        counts[outcome := pool.selector.outcome(case)] += 1
        is_short = len(spots) == 1 and len(spots[0].text) <= _SHORT_TEXT and not case.sizes
        if is_short and (key := (outcome, shape_of(spots[0].text))) not in shapes:
            shapes.add(key)
            waiting[outcome].append(spots[0])
        return outcome

    for case in (*inputs.examples, *pool.likely):
        note(case)
    while len(waiting) > 1 and any(waiting.values()):
        outcome = min(filter(waiting.__getitem__, waiting), key=counts.__getitem__)
        waiting[outcome].sort(key=lambda spot: len(spot.text))
        spot = waiting[outcome].pop(0)
        texts = one_character_away(spot, player.generator)
        for text in (text for text in texts if text not in tried):
            tried.add(text)
            yield (observed := player.put(spot, spot.line_with(text)))
            case = pool.cases.get(observed.case.identity) or observed.case
            if case.identity in pool.cases and not case.traits:
                is_tipped = note(case) != outcome or counts[outcome] == min(counts.values())
                pool.near.update([case.identity] * is_tipped)
