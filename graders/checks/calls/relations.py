"""What holds between the arguments in every example. A call that breaks it has a trait."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, permutations

from graders.values import Made, Value, everything_in, graphs, parts
from graders.values import domains as d
from graders.values.generator import Generator
from graders.values.trees import holds_itself

Domains = Mapping[str, d.Domain]
Values = dict[str, Value]
"""A call's arguments, by their parameters' names."""


class Relations:
    def __init__(self, learnt: Domains, examples: Sequence[Values]) -> None:
        nodes = (name for name, domain in learnt.items() if _is_nodes(domain))
        self._never_empty = [n for n in nodes if all(parts(e[n]) for e in examples if n in e)]
        """The trees and chains that no example leaves empty, though each ends in empty ones."""
        sized = [name for name, domain in learnt.items() if isinstance(domain, d.Series | d.Text)]
        self._as_long = [pair for pair in combinations(sized, 2) if _are_as_long(examples, *pair)]
        self._among = [pair for pair in permutations(learnt, 2) if _always_among(examples, *pair)]

    def traits(self, values: Values) -> Iterator[str]:
        yield from (f"{n}: empty" for n in self._never_empty if not parts(values.get(n, [0])))
        for one, other in self._as_long:
            if {one, other} <= values.keys() and d.width(values[one]) != d.width(values[other]):
                yield f"{one}, {other}: lengths"
        for one, other in self._among:
            if {one, other} <= values.keys() and not is_among(values[one], values[other]):
                yield f"{one}: absent {other}"

    def impose(self, generator: Generator, values: Values, domains: Domains) -> None:
        """Most of the time, on arguments that were each drawn alone."""
        random = generator.random
        for one, other in self._as_long if random.random() < 0.9 else ():
            if {one, other} <= values.keys() and isinstance(sized := domains[other], d.Sized):
                values[other] = generator.draw(sized.of_length(d.width(values[one])))
        for one, other in self._among if random.random() < 0.9 else ():
            own = domains[one]
            inside = [part for part in everything_in(values.get(other)) if own.holds(part, own)]
            values[one] = random.choice(inside or [values.get(one)])
        if random.random() < 0.5:
            values |= _far_apart(values, domains)


def is_among(value: Value, other: Value) -> bool:
    is_plain = type(value) in (int, str)
    return is_plain and any(value == part for one in parts(other) for part in everything_in(one))


def _are_as_long(examples: Sequence[Values], one: str, other: str) -> bool:
    return bool(examples) and all(d.width(e.get(one)) == d.width(e.get(other)) for e in examples)


def _always_among(examples: Sequence[Values], one: str, other: str) -> bool:
    """In one or two examples, a small number may be in a list by chance."""
    if not examples or not all(one in e and is_among(e[one], e.get(other)) for e in examples):
        return False
    first = examples[0]
    return len(examples) > 2 or isinstance(first[one], str) or isinstance(first[other], dict | Made)


def _is_nodes(domain: d.Domain) -> bool:
    return isinstance(domain, d.Either | d.Tree) and holds_itself(domain)


def _far_apart(values: Values, domains: Domains) -> Values:
    """Two nodes that go with a graph, as the ends of its longest journey."""
    for name, graph in values.items():
        if isinstance(domain := domains[name], graphs.Holder) and domain.links:
            ends = graphs.farthest(domain, graph)
            alike = [n for n in values if ends and type(values[n]) is type(ends[0])]
            return dict(zip(alike[-2:], ends, strict=False))
    return {}
