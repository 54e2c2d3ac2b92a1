"""The values that an argument may take. `notation` reads and writes these."""

import re
from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import lru_cache
from itertools import pairwise
from typing import Literal

from msgspec import Struct, structs

from graders.values import Action, Earlier, Items, Made, Value, kind_name, mapped, parts
from graders.values.equality import Order, order

_ROMAN_DIGITS = ("", "a", "aa", "aaa", "ab", "b", "ba", "baa", "baaa", "ac")
_ROMAN = re.compile("(?=.)M{0,3}(CM|CD|D?C{0,3})(XC|XL|L?X{0,3})(IX|IV|V?I{0,3})")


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
        return (type(value) is float or type(value) is int) and self.low <= value <= self.high


class Exactly(Domain, frozen=True):
    value: Value

    def holds(self, value: Value, whole: Domain) -> bool:
        return type(value) is type(self.value) and value == self.value


class Either(Domain, frozen=True):
    options: tuple[Domain, ...]

    def holds(self, value: Value, whole: Domain) -> bool:
        return any(option.holds(value, whole) for option in self.options)


class Itself(Domain, frozen=True):
    """For trees and nested lists: the whole argument's domain again, or that of a class in it."""

    kind: str = ""

    def holds(self, value: Value, whole: Domain) -> bool:
        return self.within(whole).holds(value, whole)

    def within(self, whole: Domain) -> Domain:
        if not self.kind:
            return whole.tree if isinstance(whole, Tree) else whole
        return next(
            (d for d in inside(whole) if isinstance(d, Built | Record) and d.kind == self.kind),
            Exactly(None),
        )


class Shared(Domain, frozen=True):
    """An object of this class that is used elsewhere in the same call."""

    kind: str

    def holds(self, value: Value, whole: Domain) -> bool:
        return isinstance(value, Earlier) and value.kind == self.kind


class Sized(Domain, frozen=True, kw_only=True):
    low: int = 0
    high: int = 8

    def of_length(self, length: int) -> "Sized":
        return structs.replace(self, low=length, high=length)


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
        return _allowed_by(self.like)


class Composed(Domain, frozen=True):
    """A text made of values of other domains: see `formats`."""

    @property
    def parts(self) -> tuple[Domain, ...]:
        raise NotImplementedError

    def with_parts(self, parts: Sequence[Domain]) -> Domain:
        raise NotImplementedError


class Date(Domain, frozen=True):
    template: str
    low: int = 1990
    high: int = 2030

    def holds(self, value: Value, whole: Domain) -> bool:
        try:
            day = datetime.strptime(str(value), self.template)
        except ValueError:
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


class Linked(Sized, frozen=True, kw_only=True):
    links: Literal["", "directed", "undirected"] = ""
    """Set where it stands for a graph with no loop and no double edge: see `graphs`."""

    def keeps_links(self, value: Value) -> bool:
        if not self.links:
            return True
        from graders.values.graphs import is_simple

        return is_simple(self, value)  # type: ignore[arg-type]


class Series(Linked, frozen=True, kw_only=True):
    kind: Literal["list", "tuple", "set", "array"]
    item: Domain
    ordered: Literal["", "sorted", "descending"] = ""
    distinct: bool = False
    by: int | None = None
    """The field of each item that is ordered or distinct, in place of the whole item."""
    grid: Literal["", "rectangular", "square"] = ""

    def holds(self, value: Value, whole: Domain) -> bool:
        items = parts(value)
        if kind_name(value) != self.kind or not self.low <= len(items) <= self.high:
            return False
        if self.grid:
            widths = {*map(width, items), *([len(items)] if self.grid == "square" else [])}
            if len(widths) > 1:
                return False
        is_laid_out = self._is_arranged(items) and self.keeps_links(value)
        return is_laid_out and all(self.item.holds(item, whole) for item in items)

    def _is_arranged(self, items: list[Value]) -> bool:
        if not (self.ordered or self.distinct):
            return True
        keys = [*map(order if self.by is None else self.key, items)]
        if self.distinct and any(a == b for a, b in pairwise(sorted(keys))):
            return False
        return not self.ordered or keys == sorted(keys, reverse=self.ordered == "descending")

    def key(self, item: Value) -> Order:
        return order(item if self.by is None else parts(item)[self.by : self.by + 1])

    def of(self, items: list[Value]) -> Value:
        if self.kind == "array":
            return Items("array", tuple(items))
        return (
            items if self.kind == "list" else tuple(items) if self.kind == "tuple" else set(items)
        )


class Mapping(Linked, frozen=True, kw_only=True):
    key: Domain
    value: Domain

    def holds(self, value: Value, whole: Domain) -> bool:
        if not (isinstance(value, dict) and self.low <= len(value) <= self.high):
            return False
        pairs = (_each((self.key, self.value), pair, whole) for pair in value.items())
        return all(pairs) and self.keeps_links(value)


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
        if kind_name(value) != self.kind or isinstance(value, Earlier):
            return False
        values = parts(value)
        if isinstance(value, dict):
            if value.keys() != set(self.keys):
                return False
            values = [value[key] for key in self.keys]
        return _each(self.fields, values, whole) and (not self.rise or self.rise.holds(values))

    def of(self, values: list[Value]) -> Value:
        if self.kind == "dict":
            return dict(zip(self.keys, values, strict=True))
        if self.kind in ("list", "tuple"):
            return values if self.kind == "list" else tuple(values)
        return Made(self.kind, tuple(values))


class Built(Linked, frozen=True, kw_only=True):
    """An object that is made, and then has attributes assigned and so many methods called."""

    start: Record
    actions: tuple[Record, ...]

    @property
    def kind(self) -> str:
        return self.start.kind

    @property
    def assignments(self) -> list[Record]:
        return [action for action in self.actions if action.kind.endswith("=")]

    @property
    def methods(self) -> list[Record]:
        return [action for action in self.actions if not action.kind.endswith("=")]

    def holds(self, value: Value, whole: Domain) -> bool:
        if not isinstance(value, Made):
            return False
        calls = sum(not action.name.endswith("=") for action in value.then)
        return (
            self.start.holds(Made(value.name, value.arguments), whole)
            and (self.low <= calls <= self.high or not self.methods)
            and all(any(a.holds(action, whole) for a in self.actions) for action in value.then)
            and self.keeps_links(value)
        )

    def of(self, start: Value, actions: list[Value]) -> Made:
        """An attribute that would be given None is left as it is."""
        assert isinstance(start, Made)
        then = (Action(a.name, a.arguments) for a in actions if isinstance(a, Made))
        kept = (a for a in then if not (a.name.endswith("=") and a.arguments == (None,)))
        return Made(start.name, start.arguments, (), tuple(kept))


class Tree(Domain, frozen=True):
    """A binary tree or a chain whose labels differ, and perhaps rise from left to right."""

    tree: Domain
    is_ordered: bool = True

    def holds(self, value: Value, whole: Domain) -> bool:
        keys = [*map(order, self.labels(value))]
        rises = all(a < b for a, b in pairwise(keys if self.is_ordered else sorted(keys)))
        return rises and self.tree.holds(value, self.tree)

    @property
    def branches(self) -> int:
        """How many nodes a node may hold: one in a chain."""
        fields = (f for one in inside(self.tree) if isinstance(one, Record) for f in one.fields)
        options = (o for f in fields for o in (f.options if isinstance(f, Either) else [f]))
        return sum(isinstance(option, Itself) for option in options)

    def labels(self, value: Value) -> list[Value]:
        """In order. A node has its subtrees, left then right, and a label anywhere among them."""
        built = (domain for domain in inside(self.tree) if isinstance(domain, Built))
        return _labels(value, {b.kind: [a.kind for a in b.assignments] for b in built})

    def relabelled(self, value: Value, labels: list[Value] | None = None) -> Value:
        """With these labels from left to right. By default, its own in order."""
        old: list[Value] = []

        def numbered(part: Value) -> Value:
            if not isinstance(part, int | float | str):
                return part
            old.append(part)
            return len(old) - 1

        outline = mapped(value, numbered)
        labels = labels or sorted(self.labels(value), key=order)
        new = dict(zip(self.labels(outline), labels, strict=True))
        return mapped(outline, lambda n: new.get(n, old[n]) if isinstance(n, int) else n)


def _labels(node: Value, slots: dict[str, list[str]]) -> list[Value]:
    held = parts(node)
    if isinstance(node, Made) and node.name in slots:
        assigned = {action.name: action.arguments[0] for action in node.then if action.arguments}
        held = [*node.arguments, *map(assigned.get, slots[node.name])]
    own: list[Value] = [part for part in held if isinstance(part, int | float | str)]
    below = [_labels(part, slots) for part in held if not isinstance(part, int | float | str)]
    left = len(below) > 1
    return [label for side in (*below[:left], own, *below[left:]) for label in side]


def children(domain: Domain) -> tuple[Domain, ...]:
    match domain:
        case Either():
            return domain.options
        case Series():
            return (domain.item,)
        case Mapping():
            return domain.key, domain.value
        case Record():
            return domain.fields
        case Composed():
            return domain.parts
        case Built():
            return domain.start, *domain.actions
        case Tree():
            return (domain.tree,)
    return ()


def with_child(domain: Domain, index: int, child: Domain) -> Domain:
    """With this in place of one of its `children`."""
    new = [*children(domain)]
    new[index] = child
    match domain:
        case Either():
            return Either(tuple(new))
        case Series():
            return structs.replace(domain, item=child)
        case Mapping():
            return structs.replace(domain, key=new[0], value=new[1])
        case Built():
            return structs.replace(domain, start=new[0], actions=tuple(new[1:]))
        case Tree():
            return structs.replace(domain, tree=child)
        case Composed():
            return domain.with_parts(new)
    return structs.replace(domain, fields=tuple(new))


def inside(domain: Domain) -> Iterator[Domain]:
    yield domain
    for child in children(domain):
        yield from inside(child)


def kind_of(character: str) -> str:
    if character.isalpha():
        return "A" if character.isupper() else "a"
    return "9" if character.isdigit() else character


def successions(text: str) -> set[tuple[str, str]]:
    """Which kinds of character follow which, with an empty text for each end."""
    return set(pairwise(["", *map(kind_of, text), ""]))


@lru_cache(maxsize=256)
def _allowed_by(texts: tuple[str, ...]) -> set[tuple[str, str]]:
    return {("a", "a")}.union(*map(successions, texts))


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


def _each(domains: tuple[Domain, ...], values: Sequence[Value], whole: Domain) -> bool:
    return len(domains) == len(values) and all(
        domain.holds(value, whole) for domain, value in zip(domains, values, strict=True)
    )


BOOLEAN = Either((Exactly(False), Exactly(True)))
