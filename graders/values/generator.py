"""Random values of a domain."""

import math
from collections.abc import Sequence
from datetime import date, timedelta
from functools import partial
from random import Random

from graders.values import Earlier, Value, everything_in, graphs, parts, rebuilt, trees
from graders.values import domains as d
from graders.values.enumeration import least, smallest
from graders.values.equality import order
from graders.values.formats import Format
from graders.values.random_texts import RandomTexts

_MAX_DEPTH = 4
_MAX_PARTS = 400
_MOST_NODES, _MOST_VERTICES = 13, 8


class Generator:
    """Random values. Those of one case are drawn alike, so that they tie and repeat often."""

    def __init__(
        self, seed: int, constants: Sequence[Value] = (), examples: Sequence[Value] = ()
    ) -> None:
        """`constants` are those of the solution, around which its behaviour changes."""
        self.random = Random(seed)
        self.numbers = [c for c in constants if type(c) is int or type(c) is float]
        self.texts = [c for c in constants if isinstance(c, str) and c]
        shown = (part for example in examples for part in everything_in(example))
        self._words = [*dict.fromkeys(part for part in shown if isinstance(part, str))]
        self.start_case()

    def start_case(self, is_dense: bool | None = None) -> None:
        self._drawn: list[Value] = []
        self._echo = self.random.choice((0, 0.15, 0.5))
        self._is_dense = self.random.random() < 0.4 if is_dense is None else is_dense
        self._length = self.random.randint(1, 6) if self.random.random() < 0.3 else None
        self._case_texts = RandomTexts(self.random, self.texts, self._words)

    def remember(self, value: Value) -> None:
        """What is drawn next, in this case, may repeat parts of this value."""
        self._drawn += [p for p in everything_in(value) if isinstance(p, int | float | str)]

    def draw(self, domain: d.Domain, whole: d.Domain | None = None) -> Value:
        """It may fall outside the domain, which the caller checks. A part of `whole` is kept small."""
        self._whole, self._room = whole or domain, _MAX_PARTS
        return self._shaped_or_free(domain, 0) if whole in (None, domain) else self._draw(domain, 1)

    def _shaped_or_free(self, domain: d.Domain, depth: int) -> Value:
        """Left to chance, nearly all trees and chains would stop after a few nodes."""
        has_nodes = any(isinstance(inner, d.Record) for inner in d.inside(domain))
        is_shaped = has_nodes and trees.holds_itself(domain) and not isinstance(domain, d.Tree)
        if depth or not is_shaped or self.random.random() < 0.5:
            return self._draw(domain, depth)
        maker = trees.TreeMaker(
            self._whole, trees.any_split(self.random), partial(self._draw, depth=1)
        )
        return maker.tree(domain, self.random.randint(3, _MOST_NODES))

    def _draw(self, domain: d.Domain, depth: int) -> Value:
        self._room -= 1
        is_scalar = isinstance(domain, d.Whole | d.Real | d.Text | Format | d.Either)
        if is_scalar and self._drawn and self.random.random() < self._echo:
            echo = self.random.choice(self._drawn)
            if domain.holds(echo, self._whole):
                return echo
        value = self._fresh(domain, depth)
        if isinstance(value, int | float | str):
            self._drawn.append(value)
        return value

    def _fresh(self, domain: d.Domain, depth: int) -> Value:
        random = self.random
        match domain:
            case d.Exactly():
                return domain.value
            case d.Either():
                options = domain.options
                if self._is_dense and all(isinstance(option, d.Exactly) for option in options):
                    options = options[:3]
                weights = [1 if isinstance(option, d.Exactly) else 3 for option in options]
                return self._draw(random.choices(options, weights)[0], depth)
            case d.Itself():
                is_end = depth >= _MAX_DEPTH or self._room < 0 or random.random() < depth / 4
                again = domain.within(self._whole)
                return least(again) if is_end else self._draw(again, depth + 1)
            case d.Shared():
                return Earlier(domain.kind, random.randrange(6))
            case d.Series() | d.Mapping() | d.Built() if domain.links:
                return self._graph(domain)
            case d.Series():
                return self._series(domain, depth)
            case d.Mapping():
                return self._mapping(domain, depth)
            case d.Record():
                return self._record(domain, depth)
            case d.Built():
                return self._object(domain, depth)
            case d.Tree():
                return self._tree(domain, depth)
        return self._scalar(domain, depth)

    def _scalar(self, domain: d.Domain, depth: int) -> Value:
        random = self.random
        match domain:
            case d.Whole():
                return round(self._number(domain.low, domain.high, 1))
            case d.Real():
                step = random.choice((1, 0.5, 0.25, 0.1, 0.01))
                return float(round(self._number(domain.low, domain.high, step), 6))
            case d.Text():
                text = (
                    self._case_texts.word(domain, self._text)
                    if self._is_dense
                    else self._text(domain)
                )
                return text.encode("latin-1", "replace") if domain.as_bytes else text
            case Format():
                return domain.write([self._draw(part, depth) for part in domain.parts])
            case d.Date():
                first = date(random.randint(domain.low, domain.high), random.randint(1, 12), 1)
                days = random.choice((-1, 0, random.randrange(31)))
                return (first + timedelta(days)).strftime(domain.template)
        return d.Roman.write(random.randint(1, random.choice((100, 3999))))

    def _mapping(self, domain: d.Mapping, depth: int) -> Value:
        keys = [self._draw(domain.key, depth) for _ in range(self._size(domain, depth))]
        return {key: self._draw(domain.value, depth) for key in keys}

    def _object(self, domain: d.Built, depth: int) -> Value:
        methods = domain.methods
        called = self.random.choices(methods, k=self._size(domain, depth)) if methods else []
        if self.random.random() < 0.5:
            # Some methods only work on what others have added, as edges do on vertices.
            called.sort(key=methods.index)
        start = self._draw(domain.start, depth)
        return domain.of(start, [self._draw(a, depth) for a in (*domain.assignments, *called)])

    def _tree(self, domain: d.Tree, depth: int) -> Value:
        random = self.random
        self._whole, self._echo, self._is_dense = domain.tree, 0, False
        tree = self._shaped_or_free(domain.tree, depth)
        labels = domain.labels(tree)
        if len(wholes := [label for label in labels if type(label) is int]) == len(labels) > 0:
            pool = range(min(wholes), max(max(wholes) + 1, min(wholes) + len(wholes)))
            labels = [*random.sample(pool, len(labels))]
        self._drawn += labels
        labels.sort(key=order)
        # A tree that is nearly in order is the hard case for whatever tests its order.
        for _ in range(0 if domain.is_ordered or len(labels) < 2 else random.choice((0, 1, 1, 9))):
            one, other = random.sample(range(len(labels)), 2)
            labels[one], labels[other] = labels[other], labels[one]
        return domain.relabelled(tree, labels)

    def _number(self, low: float, high: float, step: float) -> float:
        random, roll = self.random, self.random.random()
        centre = min(max(0, low), high)
        if roll < 0.06:
            return random.choice((low, high))
        if roll < 0.3 and self.numbers:
            constant = random.choice(self.numbers)
            times = random.randint(1, max(int(high // constant), 1)) if constant >= 2 else 1
            number: float = constant * random.choice((1, times)) + step * random.choice(
                (-1, 0, 0, 1)
            )
            if low <= number <= high:
                return number
        if self._is_dense:
            low, high = max(low, centre - 2), min(high, centre + 3)
        elif roll > 0.6 and high - low > 100:
            # As many numbers of each length, or nearly all would have the greatest.
            reach = 10 ** random.randint(1, len(str(int(high - low))))
            low, high = max(low, centre - reach), min(high, centre + reach)
        if step == 1:
            first, last = math.ceil(low), math.floor(high)
            return random.randint(first, last) if first <= last else low
        number = random.uniform(low, high)
        return rounded if low <= (rounded := round(number / step) * step) <= high else number

    def _size(self, domain: d.Sized, depth: int) -> int:
        if self._length is not None and domain.low <= self._length <= domain.high:
            return self._length
        high = domain.low if self._room < 0 else max(domain.low, domain.high >> depth)
        return self.random.randint(domain.low, high)

    def _series(self, domain: d.Series, depth: int) -> Value:
        size, item = self._size(domain, depth), domain.item
        if domain.grid and isinstance(item, d.Sized):
            side = size if domain.grid == "square" else self.random.randint(item.low, item.high)
            item = item.of_length(side)
        items = self._items(domain, item, size, depth)
        if isinstance(item, d.Whole) and not domain.grid and self.random.random() < 0.06:
            start = max(item.low, self.random.randint(0, 1))
            items = list(self.random.sample(range(start, start + size), size))
            del items[: self.random.randint(0, size > domain.low)]
        if domain.grid == "square" and items and (roll := self.random.random()) < 0.2:
            # Rows and columns that agree, as in a magic or a symmetric square, never come by chance.
            first, turn = parts(items[0]), 1 if roll < 0.1 else -1
            rows = (first[at * turn :] + first[: at * turn] for at in range(size))
            items = [rebuilt(items[0], row) for row in rows] if first else items
        elif domain.ordered or self.random.random() < 0.1:
            items.sort(key=domain.key, reverse=domain.ordered == "descending")
        elif self.random.random() < 0.05:
            items = items[: (size + 1) // 2] + items[: size // 2][::-1]
        return domain.of(items)

    def _items(self, domain: d.Series, item: d.Domain, size: int, depth: int) -> list[Value]:
        """There may be fewer than `size`, where they must differ."""
        if not domain.distinct:
            return [self._draw(item, depth) for _ in range(size)]
        items: list[Value] = []
        keys = []
        for _ in range(size * 5):
            if len(items) == size:
                break
            if (key := domain.key(value := self._draw(item, depth))) not in keys:
                items.append(value)
                keys.append(key)
        return items

    def _record(self, domain: d.Record, depth: int) -> Value:
        for _ in range(10):
            values = [self._draw(field, depth) for field in domain.fields]
            if not domain.rise or domain.rise.holds(values):
                break
        return domain.of(values)

    def _graph(self, domain: graphs.Holder) -> Value:
        is_listed, node = graphs.lists_edges(domain), graphs.node_domain(domain)
        low, high = (2, _MOST_VERTICES) if is_listed else (domain.low, domain.high)
        size = max(self.random.randint(low, high), self.random.randint(low, high))
        is_dense, self._is_dense = self._is_dense, False
        shown = [word for word in self._words if node.holds(word, node)]
        nodes = [*dict.fromkeys([*shown, *_first_names(node, size), *smallest(node, size)])]
        drawn = (self._fresh(node, 0) for _ in range(3 * size if len(nodes) < size else 0))
        nodes = [*dict.fromkeys([*nodes, *drawn])][:size]
        self._drawn += nodes
        edges = graphs.random_edges(self.random, len(nodes), domain.links == "directed")
        if is_listed:
            turns = (1, -1) if domain.links == "undirected" and self.random.random() < 0.5 else (1,)
            kept = self.random.sample(edges, min(len(edges), 2 * domain.high))
            edges = [(a, b) if self.random.choice(turns) > 0 else (b, a) for a, b in kept]
        graph = graphs.laid_out(domain, nodes, edges, self._weight)
        self._is_dense = is_dense
        return graph

    def _weight(self, domain: d.Domain) -> Value:
        """Mostly very light or very heavy, so that a detour often pays."""
        if isinstance(domain, d.Record):
            return domain.of([*map(self._weight, domain.fields)])
        if isinstance(domain, d.Whole) and self.random.random() < 0.7:
            lightest = min(max(domain.low, 1), domain.high)
            return self.random.choice((lightest, min(lightest + 1, domain.high), domain.high))
        return self._fresh(domain, 1)

    def shown_words(self, domain: d.Domain) -> list[str]:
        """The examples' texts that it holds."""
        return [word for word in self._words if domain.holds(word, domain)]

    def _text(self, domain: d.Text) -> str:
        return self._case_texts.text(domain, self._size(domain, 0), self._drawn)


def _first_names(node: d.Domain, size: int) -> list[Value]:
    return [*node.alphabet[:size]] if isinstance(node, d.Text) and node.low <= 1 else []
