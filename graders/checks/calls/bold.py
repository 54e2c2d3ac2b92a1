"""Calls that go further than the examples: with the solution's constants, or with a new trait."""

from collections.abc import Iterator
from itertools import islice, permutations

from graders.checks.calls.inputs import Inputs
from graders.checks.calls.relations import Domains
from graders.values import Made, neighbours
from graders.values import domains as d
from graders.values.formats import Format
from graders.values.generator import Generator
from graders.values.traits import widenings

_PILES = (3, 5, 8, 10, 12, 15)


def bold_calls(inputs: Inputs, generator: Generator, most: int, any_type: bool) -> Iterator[Made]:
    known = [*calls_with_constants(inputs)]
    yield from generator.random.sample(known, min(len(known), most // 2))
    yield from (call for model in inputs.models for call in _piled_up(inputs, model))
    wider = _widened(inputs, any_type)
    each = min(max(most // max(len(wider), 1), 4), 24)
    for domains in wider:
        yield from islice(filter(inputs.traits, inputs.smallest(4 * each, domains)), each // 4)
        drawn = (_draw(inputs, generator, domains) for _ in range(6 * each))
        yield from islice((call for call in drawn if call and inputs.traits(call)), each)
    for domains in generator.random.choices(wider, k=most // 6) if wider else ():
        name = generator.random.choice([*inputs.learnt])
        twice = generator.random.choice([*widenings(domains[name], any_type)] or [domains[name]])
        if call := _draw(inputs, generator, {**domains, name: twice}):
            yield call


def calls_with_constants(inputs: Inputs) -> Iterator[Made]:
    """Each example, with one of the solution's constants in place of one of its parts."""
    for model in inputs.models:
        values = inputs.values_of(model)
        for name in (name for name in values if name in inputs.learnt):
            others = islice(neighbours.with_constants(values[name], inputs.constants), 200)
            calls = (inputs.shapes.like(model, values | {name: other}) for other in others)
            yield from filter(inputs.holds, calls)


def _draw(inputs: Inputs, generator: Generator, domains: Domains) -> Made | None:
    generator.start_case()
    is_near = inputs.models and generator.random.random() < 0.5
    model = generator.random.choice(inputs.models) if is_near else None
    return inputs.draw(generator, model, domains)


def _piled_up(inputs: Inputs, model: Made) -> Iterator[Made]:
    """Where types are declared, numbers that an example vouches for may overflow together."""
    values = inputs.values_of(model)
    for name in (p.name for p in inputs.parameters if p.declared and p.name in inputs.learnt):
        items = values.get(name)
        if isinstance(items, list) and items and all(type(item) is int for item in items):
            piles = (inputs.shapes.like(model, values | {name: [max(items)] * n}) for n in _PILES)
            yield from filter(inputs.holds, piles)


def _widened(inputs: Inputs, any_type: bool) -> list[Domains]:
    """One argument at a time, and then together those that are alike."""
    learnt = inputs.learnt
    wider = {name: [*widenings(domain, any_type)] for name, domain in learnt.items()}
    changes = [{name: one} for name, own in wider.items() for one in own]
    for kind in dict.fromkeys(map(type, learnt.values())):
        names = [name for name, domain in learnt.items() if type(domain) is kind]
        rows = zip(*(wider[name] for name in names), strict=False) if names[1:] else ()
        changes += [dict(zip(names, row, strict=True)) for row in rows]
    return [{**inputs.domains, **change} for change in (*changes, *_borrowed_types(learnt))]


def _borrowed_types(learnt: Domains) -> Iterator[Domains]:
    """Where one argument takes several types, the others may well take them too."""
    for lender, name in permutations(learnt, 2):
        options = getattr(learnt[lender], "options", ())
        plain = [one for one in options if isinstance(one, d.Whole | d.Real | d.Text | Format)]
        if plain[1:] and isinstance(learnt[name], d.Whole | d.Real | d.Text):
            yield {name: d.either([learnt[name], *plain])}
