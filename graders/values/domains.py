"""The values that an argument may take. `notation` reads and writes these."""

import re
from datetime import datetime
from itertools import pairwise
from typing import Literal

from msgspec import Struct

from graders.values import Items, Made, Value, parts
from graders.values.comparing import order

_ROMAN_DIGITS = ("", "a", "aa", "aaa", "ab", "b", "ba", "baa", "baaa", "ac")
_ROMAN = re.compile("(?=.)M{0,3}(CM|CD|D?C{0,3})(XC|XL|L?X{0,3})(IX|IV|V?I{0,3})")
FIELD = re.compile(r"\{(?::0(\d))?\}")


class Domain(Struct, frozen=True):
    def holds(self, value: Value, whole: "Domain") -> bool:
        """`whole` is the domain of the whole argument, which `self` stands for."""
        raise NotImplementedError


class Whole(Domain, frozen=True):
    low: int = -10
    high: int = 20

    def holds(self, value: Value, whole: Domain) -> bool:
        return type(value) is int and self.low <= value <= self.high


class Real(Domain, frozen=True):
    low: float = -10
    high: float = 20

    def holds(self, value: Value, whole: Domain) -> bool:
        return type(value) in (int, float) and self.low <= value <= self.high


class Exactly(Domain, frozen=True):
    value: Value

    def holds(self, value: Value, whole: Domain) -> bool:
        return type(value) is type(self.value) and value == self.value


class Either(Domain, frozen=True):
    options: tuple[Domain, ...]

    def holds(self, value: Value, whole: Domain) -> bool:
        return any(option.holds(value, whole) for option in self.options)


class Itself(Domain, frozen=True):
    """The whole argument's domain again, for trees and nested lists."""

    def holds(self, value: Value, whole: Domain) -> bool:
        return whole.holds(value, whole)


class Sized(Domain, frozen=True, kw_only=True):
    low: int = 0
    high: int = 8


class Text(Sized, frozen=True, kw_only=True):
    alphabet: str = "abcdefghijklmnopqrstuvwxyz"
    like: tuple[str, ...] = ()
    """Shapes such as `Aa 9`: one kind of character follows another only where it does in these."""
    as_bytes: bool = False

    def holds(self, value: Value, whole: Domain) -> bool:
        if type(value) is not (bytes if self.as_bytes else str):
            return False
        text = value.decode("latin-1") if isinstance(value, bytes) else str(value)
        if not (self.low <= len(text) <= self.high and set(text) <= set(self.alphabet)):
            return False
        return not (self.like and text) or successions(text) <= self.allowed

    @property
    def allowed(self) -> set[tuple[str, str]]:
        return {("a", "a")}.union(*map(successions, self.like))


class Format(Domain, frozen=True):
    """A text such as `{:02}h{:02}`, with a number or a text in each field."""

    template: str
    fields: tuple[Domain, ...]

    def holds(self, value: Value, whole: Domain) -> bool:
        values = self.read(value) if isinstance(value, str) else None
        return (
            values is not None and self.write(values) == value and _each(self.fields, values, whole)
        )

    def read(self, text: str) -> list[Value] | None:
        literals = map(re.escape, FIELD.split(self.template)[::2])
        holes = [r"(-?\d{1,18})" if isinstance(f, Whole) else "(.*?)" for f in self.fields]
        found = re.fullmatch(
            "".join(a + b for a, b in zip(literals, [*holes, ""], strict=True)), text
        )
        if not found:
            return None
        pairs = zip(self.fields, found.groups(), strict=True)
        return [int(part) if isinstance(field, Whole) else part for field, part in pairs]

    def write(self, values: list[Value]) -> str:
        left = iter(values)
        return FIELD.sub(lambda field: str(next(left)).zfill(int(field[1] or 0)), self.template)


class Date(Domain, frozen=True):
    template: str
    low: int = 1990
    high: int = 2030

    def holds(self, value: Value, whole: Domain) -> bool:
        try:
            day = datetime.strptime(value, self.template)
        except (TypeError, ValueError):
            return False
        return day.strftime(self.template) == value and self.low <= day.year <= self.high


class Roman(Domain, frozen=True):
    def holds(self, value: Value, whole: Domain) -> bool:
        return isinstance(value, str) and bool(_ROMAN.fullmatch(value))

    @staticmethod
    def write(number: int) -> str:
        return "".join(
            _ROMAN_DIGITS[int(digit)].translate(str.maketrans("abc", letters))
            for digit, letters in zip(f"{number:04}", ("M??", "CDM", "XLC", "IVX"), strict=True)
        )


class Series(Sized, frozen=True, kw_only=True):
    kind: Literal["list", "tuple", "set", "array"]
    item: Domain
    ordered: Literal["", "sorted", "descending"] = ""
    distinct: bool = False
    by: int | None = None
    """The field of each item that is ordered or distinct, in place of the whole item."""
    grid: Literal["", "rectangular", "square"] = ""

    def holds(self, value: Value, whole: Domain) -> bool:
        kind = value.kind if isinstance(value, Items) else type(value).__name__
        items = parts(value)
        if kind != self.kind or not self.low <= len(items) <= self.high:
            return False
        if not all(self.item.holds(item, whole) for item in items):
            return False
        if self.grid:
            widths = {*map(width, items), *([len(items)] if self.grid == "square" else [])}
            if len(widths) > 1:
                return False
        if not (self.ordered or self.distinct):
            return True
        keys = [self.key(item) for item in items]
        if self.distinct and any(a == b for a, b in pairwise(sorted(keys))):
            return False
        return not self.ordered or keys == sorted(keys, reverse=self.ordered == "descending")

    def key(self, item: Value) -> tuple[Value, ...]:
        return order(item if self.by is None else parts(item)[self.by : self.by + 1])

    def of(self, items: list[Value]) -> Value:
        if self.kind == "array":
            return Items("array", tuple(items))
        return {"list": list, "tuple": tuple, "set": set}[self.kind](items)


class Mapping(Sized, frozen=True, kw_only=True):
    key: Domain
    value: Domain
    links: Literal["", "directed", "undirected"] = ""
    """For a graph, in which each key has some of the other keys, once each."""

    def holds(self, value: Value, whole: Domain) -> bool:
        if not (isinstance(value, dict) and self.low <= len(value) <= self.high):
            return False
        if not all(_each((self.key, self.value), pair, whole) for pair in value.items()):
            return False
        edges = [(a, b) for a, ends in value.items() for b in parts(ends)] if self.links else []
        return len(set(edges)) == len(edges) and all(
            a != b and b in value and (self.links == "directed" or (b, a) in edges)
            for a, b in edges
        )


class Rise(Struct, frozen=True):
    """Two fields of a record that are in order, as the ends of an interval are."""

    first: int
    second: int
    is_strict: bool

    def holds(self, values: list[Value]) -> bool:
        low, high = order(values[self.first]), order(values[self.second])
        return low < high if self.is_strict else low <= high


class Record(Domain, frozen=True):
    """So many fields, each with its own domain: a tuple, a list, a dict with `keys`, or an object."""

    kind: str
    fields: tuple[Domain, ...]
    keys: tuple[Value, ...] = ()
    rise: Rise | None = None

    def holds(self, value: Value, whole: Domain) -> bool:
        kind = value.name if isinstance(value, Made) else type(value).__name__
        if kind != self.kind or (kind == "dict" and value.keys() != set(self.keys)):
            return False
        values = [value[key] for key in self.keys] if kind == "dict" else parts(value)
        return _each(self.fields, values, whole) and (not self.rise or self.rise.holds(values))

    def of(self, values: list[Value]) -> Value:
        if self.kind == "dict":
            return dict(zip(self.keys, values, strict=True))
        if self.kind in ("list", "tuple"):
            return values if self.kind == "list" else tuple(values)
        return Made(self.kind, tuple(values))


class Tree(Domain, frozen=True):
    """A binary tree whose labels differ, and perhaps rise from left to right."""

    tree: Domain
    is_ordered: bool = True

    def holds(self, value: Value, whole: Domain) -> bool:
        keys = [*map(order, labels(value))]
        rises = all(a < b for a, b in pairwise(keys if self.is_ordered else sorted(keys)))
        return rises and self.tree.holds(value, self.tree)


def labels(tree: Value) -> list[Value]:
    """In order. A node has its two subtrees, left then right, and a label anywhere among them."""
    own = [part for part in parts(tree) if isinstance(part, int | float | str)]
    below = [labels(part) for part in parts(tree) if not isinstance(part, int | float | str)]
    return [label for side in (*below[:1], own, *below[1:]) for label in side]


def kind_of(character: str) -> str:
    if character.isalpha():
        return "A" if character.isupper() else "a"
    return "9" if character.isdigit() else character


def successions(text: str) -> set[tuple[str, str]]:
    """Which kinds of character follow which, with an empty text for each end."""
    return set(pairwise(["", *map(kind_of, text), ""]))


def width(row: Value) -> int:
    return len(row) if isinstance(row, str) else len(parts(row))


def either(options: list[Domain]) -> Domain:
    flat = [
        o
        for option in options
        for o in (option.options if isinstance(option, Either) else [option])
    ]
    distinct = list({repr(option): option for option in flat}.values())
    return distinct[0] if len(distinct) == 1 else Either(tuple(distinct))


def _each(domains: tuple[Domain, ...], values: Value, whole: Domain) -> bool:
    return len(domains) == len(values) and all(
        domain.holds(value, whole) for domain, value in zip(domains, values, strict=True)
    )


BOOLEAN = Either((Exactly(False), Exactly(True)))
