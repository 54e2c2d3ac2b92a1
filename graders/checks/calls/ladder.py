"""A function's inputs of rising size, each size with the most work that the solution does there."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import takewhile

from graders.checks.calls import requests
from graders.checks.calls.drafts import draft, function_cases
from graders.checks.calls.function_cases import FunctionCases
from graders.checks.calls.parameters import UNSEEN, bind
from graders.checks.calls.reference import reference_of
from graders.checks.calls.work import Ladder, Level, counted
from graders.checks.rulings import Rulings
from graders.oracle import Oracle
from graders.values import Made, Value, everything_in, kind_name, showing
from graders.values import domains as d
from graders.values.enlargement import PATTERNS, Enlarger, TooLarge, can_grow, numbers_up_to
from graders.values.traits import traits_of

Arguments = dict[str, Value]

_LONGEST, _GREATEST, _BRIEFEST = 512, 4096, 64
_ENOUGH, _LIMIT = 12_000, 150_000
"""No larger size is tried once the solution takes so many steps, and one that takes more is left out."""
_BRIEF_INPUTS, _MOST_INPUTS = 4, 16
_OF_SIZE = (": long", ": large")


def ladder(oracle: Oracle, key: str, is_brief: bool) -> Ladder:
    """A brief one has few inputs, and small ones."""
    maker = _Maker(function_cases(oracle, key), Rulings(oracle.exercise.answers, key), oracle.seed)
    largest = _BRIEFEST if is_brief else _LONGEST if maker.holders else _GREATEST
    levels: list[Level] = []
    with reference_of(oracle).exploring(), suppress(TooLarge):
        for size in takewhile(largest.__ge__, (2**power for power in range(1, 20))):
            calls = maker.calls(size, _BRIEF_INPUTS if is_brief else _MOST_INPUTS)
            inputs = {kind: requests.encode(call) for kind, call in calls.items()}
            counts = counted(oracle.solution, maker.name, inputs, _LIMIT, maker.draws, at_most=True)
            most = max((count.steps for count in counts.values()), default=0)
            if most >= _LIMIT or (levels and not counts):
                break
            if counts:
                levels.append(Level(size, most, {kind: inputs[kind] for kind in counts}))
            if most > _ENOUGH:
                break
    usual = (c for c in draft(oracle, key).calls if c.standing in ("vouched", "likely"))
    small = max((c.expected.steps for c in usual if not c.traits), default=0)
    return Ladder(levels, maker.holders or maker.numbers, bool(maker.holders), small)


class _Maker:
    def __init__(self, cases: FunctionCases, rulings: Rulings, seed: int) -> None:
        self._cases, self._inputs, self._rulings, self._seed = cases, cases.inputs, rulings, seed
        self.name, self.draws = cases.name, UNSEEN[1] in cases.inputs.domains
        self._domains = {n: one for n, one in self._inputs.domains.items() if n not in UNSEEN}
        self.holders = [name for name, domain in self._domains.items() if can_grow(domain)]
        self.numbers = [name for name, one in self._domains.items() if isinstance(one, d.Whole)]
        shown = [*self._inputs.models] or [*self._inputs.random(cases.generator(seed), 3)]
        fullest_first = sorted(shown, key=lambda call: -len(showing.source(call)))
        self._models = [bind(self._inputs.parameters, call) or {} for call in fullest_first[:3]]

    def calls(self, size: int, most: int) -> dict[str, Made]:
        """By the kind of each, which is the same at every size. No two are equal."""
        found: dict[str, tuple[str, Made]] = {}
        for kind, values in self._candidates(size) if self._models else ():
            call = self._inputs.call_with(values)
            if (text := repr(call)) not in found and self._is_fair(call, values):
                found[text] = kind, call
            if len(found) == most:
                break
        return dict(found.values())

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
        shuffled = self._enlarged(size, "shuffled")
        picks = [*self._picks(shuffled, size)]
        yield from ((f"shuffled {kind}", values) for kind, values in picks[:2])
        for pattern in PATTERNS[1:]:
            for kind, values in [*self._picks(self._enlarged(size, pattern), size)][:1]:
                yield f"{pattern} {kind}", values
        yield from ((f"shuffled {kind}", values) for kind, values in picks[2:])
        if self.holders[1:]:
            yield "alike", self._enlarged(size, "shuffled", are_alike=True)
        for at in range(len(self._models)):
            yield f"example {at}", self._enlarged(size, "repeated", at)

    def _enlarged(self, size: int, pattern: str, model: int = 0, are_alike: bool = False) -> Arguments:
        values = dict(self._models[model])
        for name in self.holders:
            generator = self._cases.generator((self._seed, "" if are_alike else name))
            is_open = name in self._inputs.learnt
            enlarger = Enlarger(generator, self._domains[name], pattern, is_open)  # type: ignore[arg-type]
            with suppress(TypeError):  # A set or a dict drew what cannot be hashed.
                values[name] = enlarger.value(values.get(name), size)
        return values

    def _picks(self, values: Arguments, size: int) -> Iterator[tuple[str, Arguments]]:
        """The other arguments: beyond the items, among them, or in proportion to their number."""
        others = [name for name in values if name in self._domains and name not in self.holders]
        inside = [part for name in self.holders for part in everything_in(values[name])]
        choices = {
            name: _choices([p for p in inside if kind_name(p) == kind_name(values[name])], size)
            for name in others
            if type(values[name]) in (int, float, str)
        }
        for kind in ("above", "last", "first", "middle", "half", "between"):
            # Two arguments of one kind are mostly the two ends of something.
            own = {name: chosen.get(kind, values[name]) for name, chosen in choices.items()}
            for name in [*choices][:-1] if kind != "first" else ():
                own[name] = choices[name].get("first", values[name])
            if self._is_fair(self._inputs.call_with(values | own), values | own):
                yield kind, values | own
        yield "shown", values

    def _is_fair(self, call: Made, values: Mapping[str, Value]) -> bool:
        """It may be of any size. In all else it is like the examples, or as the teacher allows."""
        written = (name for name in values if name in self._domains.keys() - self._inputs.learnt)
        departures = [t for name in written for t in traits_of(values[name], self._domains[name], "")]
        traits = [*self._rulings.new_traits(self._inputs.traits(call)), *departures]
        return all(trait.endswith(_OF_SIZE) for trait in traits) and self._inputs.meets(values)


def _choices(items: list[Value], size: int) -> dict[str, Value]:
    if not items:
        return {}
    found = {"first": items[0], "middle": items[len(items) // 2], "last": items[-1]}
    if numbers := [item for item in items if isinstance(item, int | float)]:
        found |= {"above": 2 * max(numbers) + 1, "between": numbers[len(numbers) // 3] + 1}
        found["half"] = type(numbers[0])(size // 2)
    return found
