"""Values of a chosen size, far past those of their domain, in the patterns that cost most work.

Items come from one range at every size, so that the work on each stays the same.
"""

from collections.abc import Iterator
from itertools import count, cycle, islice
from math import isqrt
from typing import Literal, get_args

from graders.values import Made, Value, graphs, parts, rebuilt
from graders.values import domains as d
from graders.values.enumeration import least
from graders.values.equality import order
from graders.values.generator import Generator
from graders.values.trees import TreeMaker, evenly, holds_itself

Pattern = Literal["shuffled", "rising", "falling", "equal", "mirrored", "repeated", "stretched"]
"""The last two are an example's items over and over, and each of them many times in a row."""
PATTERNS: tuple[Pattern, ...] = get_args(Pattern)

_SPAN = 1200
_LONGEST_CHAIN, _LARGEST_TREE, _WIDEST_GRID = 64, 128, 32
_WORD = 5
_GOLDEN = 0.618


class TooLarge(Exception):
    """A value of this size could not be sent to a program."""


def can_grow(domain: d.Domain) -> bool:
    """Whether it holds any number of things."""
    if isinstance(domain, d.Built) and any(method.fields for method in domain.methods):
        return True
    if isinstance(domain, d.Sized) and not isinstance(domain, d.Built):
        return domain.low < domain.high
    is_wrapper = isinstance(domain, d.Either | d.Record | d.Built | d.Tree)
    return isinstance(domain, d.Itself) or (is_wrapper and any(map(can_grow, d.children(domain))))


def numbers_up_to(size: int) -> list[int]:
    """Of one magnitude, but unlike in their bits and their divisors."""
    primes = (n for n in range(size, 1, -1) if all(n % k for k in range(2, isqrt(n) + 1)))
    return [max(n, 2) for n in (next(primes), size - 1, size, round(size * _GOLDEN))]


class Enlarger:
    def __init__(self, generator: Generator, whole: d.Domain, pattern: Pattern, is_open: bool):
        """Unless it `is_open`, a person wrote the ranges of its items, and they are kept."""
        self._generator, self._random = generator, generator.random
        self._whole, self._pattern, self._is_open = whole, pattern, is_open
        self._labels: dict[str, Iterator[Value]] = {}
        self._size = 0

    def value(self, model: Value, size: int) -> Value:
        self._size = size
        return self._grown(self._whole, model, size)

    def _grown(self, domain: d.Domain, model: Value, size: int) -> Value:
        match domain:
            case d.Tree():
                tree = self._nodes(domain.tree, size)
                is_sorted = domain.is_ordered or self._pattern == "rising"
                return domain.relabelled(tree) if is_sorted else tree
            case _ if holds_itself(domain):
                return self._nodes(domain, size)
            case d.Series() | d.Mapping() | d.Built() if domain.links:
                return self._graph(domain, size)
            case d.Built() if any(method.fields for method in domain.methods):
                return self._object(domain, model, size)
            case d.Either():
                return self._grown(next(filter(can_grow, domain.options)), model, size)
            case d.Text():
                return self._text(domain, model, size)
            case d.Series():
                return self._series(domain, model, size)
            case d.Mapping():
                return self._mapping(domain, size)
            case d.Built():
                return self._grown(domain.start, model, size)
        assert isinstance(domain, d.Record)
        models = [*parts(model), *[None] * len(domain.fields)]
        return domain.of([
            self._grown(field, own, size) if can_grow(field) else self._draw(field)
            for field, own in zip(domain.fields, models, strict=False)
        ])  # fmt: skip

    def _draw(self, domain: d.Domain) -> Value:
        self._generator.start_case(is_dense=False)
        return self._generator.draw(domain, self._whole)

    def _different(self, domain: d.Domain, size: int) -> list[Value]:
        """In any order, and as unlike one another as the domain lets them be."""
        match domain:
            case d.Whole() | d.Real() if self._is_open or domain == type(domain)():
                low = int(domain.low) + (domain.low % 1 > 0)
                numbers = self._random.sample(range(low, low + max(_SPAN, 2 * size)), size)
                return [*numbers] if isinstance(domain, d.Whole) else [*map(float, numbers)]
            case d.Whole() if domain.high - domain.low >= size:
                return [*self._random.sample(range(domain.low, domain.high + 1), size)]
            case d.Text(as_bytes=False) if domain.high > 1 and not domain.like:
                length = max(min(_WORD, domain.high), domain.low)
                return [
                    "".join(self._random.choices(domain.alphabet, k=length)) for _ in range(size)
                ]
            case d.Record(rise=None) if domain.fields:
                columns = [self._different(field, size) for field in domain.fields]
                return [domain.of([*row]) for row in zip(*columns, strict=True)]
        return [self._draw(domain) for _ in range(size)]

    def _arranged(self, items: list[Value], shown: list[Value]) -> list[Value]:
        size, shown = len(items), shown or items[:2]
        match self._pattern:
            case "rising" | "falling":
                return sorted(items, key=order, reverse=self._pattern == "falling")
            case "equal":
                return shown[:1] * size
            case "mirrored":
                return items[: (size + 1) // 2] + items[: size // 2][::-1]
            case "repeated":
                return [*islice(cycle(shown), size)]
            case "stretched":
                return [shown[at * len(shown) // size] for at in range(size)]
        return items

    def _text(self, domain: d.Text, model: Value, size: int) -> Value:
        text = model if isinstance(model, str) else ""
        shown: list[Value] = [*text, *" " * (" " in text and self._pattern == "repeated")]
        letters: list[Value] = [*self._random.choices(domain.alphabet, k=size)]
        text = "".join(map(str, self._arranged(letters, shown)))
        text = " ".join(text.split()) if " " in domain.alphabet else text
        return text.encode("latin-1", "replace") if domain.as_bytes else text

    def _series(self, domain: d.Series, model: Value, size: int) -> Value:
        if domain.grid and can_grow(domain.item):
            if size > _WIDEST_GRID:
                raise TooLarge
            rows = islice(cycle(parts(model) or [None]), size)
            return domain.of([self._grown(domain.item, row, size) for row in rows])
        items = self._arranged(self._different(domain.item, size), parts(model))
        if domain.distinct:
            items = [*{repr(domain.key(item)): item for item in items}.values()]
        if domain.ordered:
            items.sort(key=domain.key, reverse=domain.ordered == "descending")
        return domain.of(items)

    def _mapping(self, domain: d.Mapping, size: int) -> Value:
        values = self._arranged(self._different(domain.value, size), [])
        return dict(zip(self._different(domain.key, size), values, strict=True))

    def _graph(self, domain: graphs.Holder, size: int) -> Value:
        if getattr(domain, "grid", "") and size > _WIDEST_GRID:
            raise TooLarge
        nodes = _names(graphs.node_domain(domain), size)
        return graphs.laid_out(domain, nodes, self._edges(size), self._draw)

    def _edges(self, size: int) -> list[tuple[int, int]]:
        """A random tree, a star, no edge at all, or a path."""
        match self._pattern:
            case "shuffled":
                return [(self._random.randrange(at), at) for at in range(1, size)]
            case "equal":
                return [(0, at) for at in range(1, size)]
            case "mirrored":
                return []
        return [(at - 1, at) for at in range(1, size)]

    def _object(self, domain: d.Built, model: Value, size: int) -> Value:
        """Its items come in no order: in order, they would make a search tree as slow as a list."""
        adder = next(method for method in domain.methods if method.fields)
        start = (
            Made(model.name, model.arguments) if isinstance(model, Made) else least(domain.start)
        )
        # A number given to the constructor may be its capacity.
        roomy = [max(part, size + 1) if type(part) is int else part for part in parts(start)]
        return domain.of(rebuilt(start, roomy), self._different(adder, size))

    def _nodes(self, domain: d.Domain, size: int) -> Value:
        """A tree as low as can be, or a chain."""
        if size > (_LARGEST_TREE if d.Tree(domain).branches > 1 else _LONGEST_CHAIN):
            raise TooLarge
        return TreeMaker(self._whole, evenly, self._label).tree(domain, size)

    def _label(self, domain: d.Domain) -> Value:
        if (key := repr(domain)) not in self._labels:
            self._labels[key] = cycle(self._arranged(self._different(domain, self._size), []))
        return next(self._labels[key])


def _names(domain: d.Domain, size: int) -> list[Value]:
    """For the nodes of a graph: numbers from the least on, or words of one length."""
    if isinstance(domain, d.Whole):
        return [*islice(count(max(domain.low, 0)), size)]
    letters = domain.alphabet if isinstance(domain, d.Text) else "abcdefghijklmnopqrstuvwxyz"
    base = len(letters)
    width = next(width for width in count(1) if max(base, 2) ** width >= size)
    return ["".join(letters[at // base**k % base] for k in range(width)) for at in range(size)]
