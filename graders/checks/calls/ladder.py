"""A function's inputs of rising size, each size with the most work that the solution does there."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice

from msgspec import structs

from graders.checks.calls import requests
from graders.checks.calls.drafts import draft, function_cases
from graders.checks.calls.function_cases import FunctionCases
from graders.checks.calls.growth import order_of
from graders.checks.calls.parameters import UNSEEN, bind
from graders.checks.calls.reference import reference_of
from graders.checks.calls.work import Count, Ladder, Level, counted
from graders.checks.rulings import Rulings
from graders.checks.subject import COUNTED
from graders.oracle import Oracle
from graders.values import Made, Value, everything_in, wire
from graders.values import domains as d
from graders.values.enlargement import (
    PATTERNS,
    Enlarger,
    Pattern,
    TooLarge,
    can_grow,
    numbers_up_to,
)
from graders.values.steps import DRAWS
from graders.values.traits import traits_of

Arguments = dict[str, Value]

_LONGEST, _GREATEST, _BRIEFEST = 512, 4096, 64
_ENOUGH, _LIMIT = 12_000, 150_000
"""No larger size is tried once the solution takes so many steps, and one that takes more is left out."""
_BRIEF_INPUTS, _MOST_INPUTS = 4, 16
_TINY = 4
"""Where the solution takes long on so small an input, it never ends on it."""
_JUDGED = 16
_PICKS = ("above", "last", "first", "middle", "half", "between", "shown")
_OF_SIZE = (": long", ": large")


def ladder(oracle: Oracle, key: str, is_brief: bool) -> Ladder:
    """A brief one has few inputs, and small ones."""
    maker = _Maker(function_cases(oracle, key), Rulings(oracle.exercise.answers, key), oracle.seed)
    count = partial(counted, oracle.solution, maker.name, draws=maker.draws, at_most=True)
    usual = (c for c in draft(oracle, key).calls if c.standing in COUNTED and not c.traits)
    heaviest = sorted(usual, key=lambda case: -case.expected.steps)[:_BRIEF_INPUTS]
    with reference_of(oracle).exploring():
        levels = [*_levels(maker, count, is_brief)]
        small = count({str(at): case.input for at, case in enumerate(heaviest)}, _LIMIT)
    # A solution that takes no notice of a longer argument shows that its length is fixed.
    if levels and maker.fixed and order_of([(v.size, v.steps) for v in levels]) == "constant":
        levels = []
    return Ladder(levels, maker.holders or maker.numbers, bool(maker.holders), _most(small))


def _levels(
    maker: "_Maker", count: Callable[[dict[str, wire.Wire], int], dict[str, Count]], is_brief: bool
) -> Iterator[Level]:
    largest = _BRIEFEST if is_brief else _LONGEST if maker.holders else _GREATEST
    has_begun = False
    with suppress(TooLarge):
        for size in (2**power for power in range(1, largest.bit_length())):
            calls = maker.calls(size, _BRIEF_INPUTS if is_brief else _MOST_INPUTS)
            inputs = {kind: requests.encode(call) for kind, call in calls.items()}
            counts = count(inputs, _ENOUGH if size <= _TINY else _LIMIT)
            if size <= _TINY:
                counts = {kind: one for kind, one in counts.items() if one.steps < _ENOUGH}
            if _most(counts) >= _LIMIT or (has_begun and not counts):
                return
            if has_begun := bool(counts):
                yield Level(size, _most(counts), {kind: inputs[kind] for kind in counts})
            if _most(counts) > _ENOUGH:
                return


def _most(counts: dict[str, Count]) -> int:
    return max((count.steps for count in counts.values()), default=0)


class _Maker:
    def __init__(self, cases: FunctionCases, rulings: Rulings, seed: int) -> None:
        self._cases, self._inputs, self._rulings, self._seed = cases, cases.inputs, rulings, seed
        self.name, self.draws = cases.name, DRAWS in cases.inputs.domains
        self._domains = {n: one for n, one in self._inputs.domains.items() if n not in UNSEEN}
        self.fixed = {
            name: structs.replace(one, low=1)
            for name, one in self._inputs.learnt.items()
            if isinstance(one, d.Series | d.Text) and one.low == one.high > 2
        }
        """The arguments that have one length in every example, perhaps by chance."""
        self._domains |= self.fixed
        self.holders = [name for name, domain in self._domains.items() if can_grow(domain)]
        self.numbers = [name for name, one in self._domains.items() if isinstance(one, d.Whole)]
        shown = [*self._inputs.models] or [*self._inputs.random(cases.generator(seed), 3)]
        bound = (bind(self._inputs.parameters, call) or {} for call in shown)
        fullest = sorted(bound, key=lambda values: (-len(values), -len(repr(values))))
        self._models = fullest[:3] if self._inputs.can_generate else []
        self._kinds: set[str] = set()

    def calls(self, size: int, most: int) -> dict[str, Made]:
        """By their kinds, for each size in turn. A kind that is fair while small is taken to stay so."""
        found: dict[str, Made] = {}
        is_small = size <= _JUDGED
        for kind, values in self._candidates(size) if self._models else ():
            is_fair = self._is_fair(values) if is_small else kind in self._kinds
            if is_fair and self._inputs.meets(values) and self._call(values) not in found.values():
                found[kind] = self._call(values)
            if len(found) == (most if is_small else len(self._kinds)):
                break
        self._kinds = {*found} if is_small else self._kinds
        return found

    def _call(self, values: Arguments) -> Made:
        shape = tuple(pair for pair in self._inputs.shapes.all[0] if pair[0] in values)
        return self._inputs.shapes.call(shape, [values[name] for name, _ in shape])

    def _candidates(self, size: int) -> Iterator[tuple[str, Arguments]]:
        """The likeliest to be the costliest come first."""
        if self.holders:
            yield from self._with_holders(size)
        model, hard = self._models[0], numbers_up_to(size)
        for at, number in enumerate(hard):
            for name in self.numbers:
                yield f"{name} {at}", model | {name: number}
        for at, others in enumerate((hard[-1], hard[1], size // 2)) if self.numbers[1:] else ():
            for name in self.numbers:
                yield f"{name} all {at}", model | dict.fromkeys(self.numbers, others) | {name: size}

    def _with_holders(self, size: int) -> Iterator[tuple[str, Arguments]]:
        picks = [*self._picks("shuffled", self._enlarged(size, "shuffled"), size)]
        yield from picks[:2]
        if self.holders[1:]:
            yield "alike", self._enlarged(size, "shuffled", are_alike=True)
        for pattern in PATTERNS[1:]:
            if size <= _JUDGED or any(kind.startswith(pattern) for kind in self._kinds):
                yield from islice(self._picks(pattern, self._enlarged(size, pattern), size), 1)
        yield from picks[2:]
        for at in range(1, len(self._models)):
            yield f"example {at}", self._enlarged(size, "repeated", at)

    def _enlarged(
        self, size: int, pattern: Pattern, model: int = 0, are_alike: bool = False
    ) -> Arguments:
        values = dict(self._models[model])
        for name in values.keys() & self.holders:
            generator = self._cases.generator((self._seed, "" if are_alike else name))
            is_open = name in self._inputs.learnt
            enlarger = Enlarger(generator, self._domains[name], pattern, is_open)
            with suppress(TypeError):  # A set or a dict drew what cannot be hashed.
                values[name] = enlarger.value(values.get(name), size)
        return values

    def _picks(self, pattern: str, values: Arguments, size: int) -> Iterator[tuple[str, Arguments]]:
        """The other arguments: beyond the items, among them, or in proportion to their number."""
        others = [name for name in values if name in self._domains and name not in self.holders]
        inside = (part for name in self.holders for part in everything_in(values.get(name)))
        plain = [part for part in inside if type(part) in (int, float, str)] if others else []
        choices = {
            name: _choices([part for part in plain if type(part) is type(values[name])], size)
            for name in others
        }
        for pick in _PICKS if any(choices.values()) else _PICKS[-1:]:
            # Two arguments of one kind are mostly the two ends of something.
            ends = zip(reversed(choices), [pick, *["first"] * len(choices)], strict=False)
            own = values | {name: choices[name].get(end, values[name]) for name, end in ends}
            kind = f"{pattern} {pick}"
            if self._is_fair(own) if size <= _JUDGED else kind in self._kinds:
                yield kind, own

    def _is_fair(self, values: Arguments) -> bool:
        """It may be of any size. In all else it is like the examples, or as the teacher allows."""
        written = values.keys() & self._domains.keys() - self._inputs.learnt.keys()
        traits = {
            trait
            for name in written
            for trait in traits_of(values[name], self._domains[name], name)
        }
        traits.update(self._rulings.new_traits(self._inputs.traits(self._call(values))))
        traits -= {f"{name}: length" for name in self.fixed}
        return all(trait.endswith(_OF_SIZE) for trait in traits)


def _choices(items: list[Value], size: int) -> dict[str, Value]:
    if not items:
        return {}
    found = {"first": items[0], "middle": items[len(items) // 2], "last": items[-1]}
    if numbers := [item for item in items if isinstance(item, int | float)]:
        found |= {"above": 2 * max(numbers) + 1, "between": numbers[len(numbers) // 3] + 1}
        found["half"] = type(numbers[0])(size // 2)
    return found
