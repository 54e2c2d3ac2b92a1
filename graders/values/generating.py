"""Random values of a domain, and neighbours of an example."""

import math
import re
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from itertools import combinations as pairs
from itertools import permutations
from random import Random

from msgspec import structs

from graders.values import Value, parts, rebuilt
from graders.values import domains as d
from graders.values.comparing import order
from graders.values.enumerating import least, smallest

_MAX_DEPTH = 4
_MAX_PARTS = 400


class Generator:
    """Random values. Those of one case are drawn alike, so that they tie and repeat often."""

    def __init__(self, seed: int, constants: Sequence[Value] = ()) -> None:
        """`constants` are those of the solution, around which its behaviour changes."""
        self.random = Random(seed)
        self._numbers = [c for c in constants if type(c) in (int, float)]
        self._texts = [c for c in constants if isinstance(c, str) and c]
        self.start_case()

    def start_case(self, is_dense: bool | None = None) -> None:
        self._drawn: list[Value] = []
        self._echo = self.random.choice((0, 0.15, 0.5))
        self._is_dense = self.random.random() < 0.4 if is_dense is None else is_dense
        self._length = self.random.randint(1, 6) if self.random.random() < 0.3 else None
        self._letters: dict[str, str] = {}

    def draw(self, domain: d.Domain) -> Value:
        """It may fall outside the domain, which the caller checks."""
        self._whole, self._room = domain, _MAX_PARTS
        return self._draw(domain, 0)

    def near(self, value: Value, domain: d.Domain) -> Value:
        """With one small change, somewhere inside."""
        random = self.random
        options = domain.options if isinstance(domain, d.Either) else ()
        if isinstance(value, bool) or value is None or d.Exactly(value) in options:
            return self.draw(domain)
        if isinstance(value, int | float):
            if isinstance(domain, d.Whole | d.Real) and random.random() < 0.4:
                return self.draw(domain)
            return value + random.choice((-1, 1, -2, 2, -value, value))
        is_text = isinstance(value, str)
        if (
            is_text
            and self._numbers
            and (runs := [*re.finditer(r"\d+", value)])
            and random.random() < 0.3
        ):
            run, number = random.choice(runs), random.choice(self._numbers) + random.randint(-1, 1)
            return f"{value[: run.start()]}{number}{value[run.end() :]}"
        items = list(value) if is_text else parts(value)
        if not items:
            return self.draw(domain)
        at, other = random.randrange(len(items)), random.randrange(len(items))
        if isinstance(domain, d.Record) and len(domain.fields) == len(items) and not domain.keys:
            items[at] = self.near(items[at], domain.fields[at])
            return rebuilt(value, items)
        match random.randrange(5) if isinstance(value, str | list | tuple) else 0:
            case 0 if is_text:
                alphabet = domain.alphabet if isinstance(domain, d.Text) else value
                items[at] = random.choice(alphabet)
            case 0:
                inner = domain.item if isinstance(domain, d.Series) else d.Exactly(items[at])
                items[at] = self.near(items[at], inner)
            case 1:
                del items[at : max(at + 1, other)]
            case 2:
                items[at:at] = items[min(at, other) : max(at, other) + 1]
            case 3:
                items[at], items[other] = items[other], items[at]
            case _:
                items[at] = items[other]
        return "".join(items) if is_text else rebuilt(value, items)

    def _draw(self, domain: d.Domain, depth: int) -> Value:
        self._room -= 1
        is_scalar = isinstance(domain, d.Whole | d.Real | d.Text | d.Format | d.Either)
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
            case d.Whole():
                return round(self._number(domain.low, domain.high, 1))
            case d.Real():
                step = random.choice((1, 0.5, 0.25, 0.1, 0.01))
                return float(round(self._number(domain.low, domain.high, step), 6))
            case d.Exactly():
                return domain.value
            case d.Either():
                options = domain.options[: 3 if self._is_dense else None]
                weights = [1 if isinstance(option, d.Exactly) else 3 for option in options]
                return self._draw(random.choices(options, weights)[0], depth)
            case d.Itself() if depth >= _MAX_DEPTH or self._room < 0 or random.random() < depth / 4:
                return least(self._whole)
            case d.Itself():
                return self._draw(self._whole, depth + 1)
            case d.Text():
                text = self._text(domain)
                return text.encode("latin-1", "replace") if domain.as_bytes else text
            case d.Format():
                return domain.write([self._draw(field, depth) for field in domain.fields])
            case d.Date():
                first = date(random.randint(domain.low, domain.high), random.randint(1, 12), 1)
                days = random.choice((-1, 0, random.randrange(31)))
                return (first + timedelta(days)).strftime(domain.template)
            case d.Roman():
                return domain.write(random.randint(1, random.choice((100, 3999))))
            case d.Series():
                return self._series(domain, depth)
            case d.Mapping(links="directed" | "undirected", value=d.Series() as ends):
                return {node: ends.of(links) for node, links in self._graph(domain).items()}
            case d.Mapping():
                keys = [self._draw(domain.key, depth) for _ in range(self._size(domain, depth))]
                return {key: self._draw(domain.value, depth) for key in keys}
            case d.Record():
                return self._record(domain, depth)
        assert isinstance(domain, d.Tree)
        self._whole, self._echo, self._is_dense = domain.tree, 0, False
        tree = self._draw(domain.tree, depth)
        labels = d.labels(tree)
        if labels and all(type(label) is int for label in labels):
            pool = range(min(labels), max(max(labels) + 1, min(labels) + len(labels)))
            labels = random.sample(pool, len(labels))
        self._drawn += labels
        labels.sort(key=order)
        # A tree that is nearly in order is the hard case for whatever tests its order.
        for _ in range(0 if domain.is_ordered or len(labels) < 2 else random.choice((0, 1, 1, 9))):
            one, other = random.sample(range(len(labels)), 2)
            labels[one], labels[other] = labels[other], labels[one]
        return _relabelled(tree, iter(labels))

    def _number(self, low: float, high: float, step: float) -> float:
        random, roll = self.random, self.random.random()
        centre = min(max(0, low), high)
        if roll < 0.06:
            return random.choice((low, high))
        if roll < 0.3 and self._numbers:
            constant = random.choice(self._numbers)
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
            item = structs.replace(item, low=side, high=side)
        items: list[Value] = []
        for _ in range(size * 5):
            if len(items) < size:
                items.append(self._draw(item, depth))
                if domain.distinct and domain.key(items[-1]) in map(domain.key, items[:-1]):
                    items.pop()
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

    def _record(self, domain: d.Record, depth: int) -> Value:
        for _ in range(10):
            values = [self._draw(field, depth) for field in domain.fields]
            if not domain.rise or domain.rise.holds(values):
                break
        return domain.of(values)

    def _graph(self, domain: d.Mapping) -> dict[Value, list[Value]]:
        nodes = smallest(domain.key, self._size(domain, 0))
        graph: dict[Value, list[Value]] = {node: [] for node in nodes}
        density = self.random.choice((0.2, 0.4, 0.6))
        is_free = domain.links == "directed" and self.random.random() < 0.5
        for first, second in (permutations if is_free else pairs)(nodes, 2):
            if self.random.random() < density:
                graph[first].append(second)
                graph[second] += [first] * (domain.links == "undirected")
        return graph

    def _text(self, domain: d.Text) -> str:
        random, size = self.random, self._size(domain, 0)
        if domain.alphabet not in self._letters:
            kinds = _by_kind(domain.alphabet).values()
            few = "".join(
                random.choice(kind) for kind in kinds for _ in range(random.randint(1, 3))
            )
            few += "".join(
                c for c in few.swapcase() if c in domain.alphabet and random.random() < 0.5
            )
            self._letters[domain.alphabet] = few if random.random() < 0.6 else domain.alphabet
        letters = self._letters[domain.alphabet]
        if domain.like and size:
            return self._shaped(_by_kind(letters), domain.allowed, size)
        text = "".join(random.choices(letters, k=size))
        roll, at = random.random(), random.randint(0, size)
        if roll < 0.15 and self._texts:
            return text[:at] + random.choice(self._texts) + text[at + 1 :]
        if roll < 0.3:
            mirrored = text[: (size + 1) // 2] + text[: size // 2][::-1]
            return (
                mirrored if roll < 0.25 else mirrored[:at] + text[at : at + 1] + mirrored[at + 1 :]
            )
        earlier = [value for value in self._drawn if isinstance(value, str) and len(value) > 1]
        if roll < 0.5 and earlier:
            other = random.choice(earlier)
            start = random.randrange(len(other))
            shuffled = "".join(random.sample(other, len(other)))
            return random.choice((shuffled, other[start : start + at + 1], text[:at] + other))
        return text

    def _shaped(self, letters: dict[str, str], allowed: set[tuple[str, str]], size: int) -> str:
        text, kind = "", ""
        while len(text) < size or ((kind, "") not in allowed and len(text) < size + 10):
            following = sorted(b for a, b in allowed if a == kind and b in letters)
            if not following:
                break
            weights = [3 if other == "a" else 1 for other in following]
            kind = self.random.choices(following, weights)[0]
            text += self.random.choice(letters[kind])
        return text


def _by_kind(letters: str) -> dict[str, str]:
    kinds: dict[str, str] = {}
    for letter in letters:
        kinds[d.kind_of(letter)] = kinds.get(d.kind_of(letter), "") + letter
    return kinds


def _relabelled(tree: Value, rising: Iterator[Value]) -> Value:
    new = parts(tree)
    own = [i for i, part in enumerate(new) if isinstance(part, int | float | str)]
    below = [i for i in range(len(new)) if i not in own]
    for index in (*below[:1], *own, *below[1:]):
        new[index] = next(rising) if index in own else _relabelled(new[index], rising)
    return rebuilt(tree, new)
