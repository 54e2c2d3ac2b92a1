"""The values of a domain in order, the simplest first."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import count, islice, product
from typing import TypeVar

from graders.values import Earlier, Value
from graders.values import domains as d
from graders.values.formats import Format

T = TypeVar("T")


def smallest(
    domain: d.Domain, most: int, whole: d.Domain | None = None, depth: int = 0
) -> list[Value]:
    """Up to `most` values, the simplest first."""
    whole = whole or domain
    tried = islice(_small(domain, most, whole, depth), most * 30)
    return list(islice((value for value in tried if domain.holds(value, whole)), most))


def combinations(choices: Sequence[Sequence[T]]) -> Iterator[tuple[T, ...]]:
    """Every choice of one from each, those made of early ones first."""
    if not choices:
        yield ()
    for last in range(max(map(len, choices), default=0)):
        for indexes in islice(product(*(range(min(len(c), last + 1)) for c in choices)), 50_000):
            if last in indexes:
                yield tuple(options[i] for options, i in zip(choices, indexes, strict=True))


def _small(domain: d.Domain, most: int, whole: d.Domain, depth: int) -> Iterator[Value]:
    def few(inner: d.Domain, limit: int = 3) -> list[Value]:
        return smallest(inner, limit, whole, depth + isinstance(inner, d.Itself))

    match domain:
        case d.Whole() | d.Real():
            yield from _small_numbers(domain)
        case d.Exactly():
            yield domain.value
        case d.Either():
            yield from _in_turn([few(option, most) for option in domain.options], most)
        case d.Itself() if depth < 3:
            yield from _small(domain.within(whole), most, whole, depth)
        case d.Shared():
            yield Earlier(domain.kind, 0)
        case d.Built():
            yield from _small_objects(domain, few)
        case d.Text():
            yield from _small_texts(domain)
        case Format():
            yield from map(domain.write, combinations([*map(few, domain.parts)]))
        case d.Roman():
            yield from map(domain.write, range(1, 4000))
        case d.Series():
            yield from _small_series(domain, few(domain.item, 5 if domain.distinct else 3))
        case d.Mapping():
            yield from _small_mappings(domain, few(domain.key), few(domain.value, 2))
        case d.Record():
            yield from (domain.of(list(v)) for v in combinations([*map(few, domain.fields)]))
        case d.Tree():
            yield from _small(domain.tree, most, domain.tree, depth)


def _small_numbers(domain: d.Whole | d.Real) -> Iterator[Value]:
    start = min(max(0, domain.low), domain.high)
    step = 1 if isinstance(domain, d.Whole) else 0.5
    yield start + 0 * step
    for distance in count(1):
        yield from (start + sign * distance * step for sign in (1, -1))


def _in_turn(columns: list[list[Value]], most: int) -> Iterator[Value]:
    """The first of each, then the second of each, and so on."""
    return (column[i] for i in range(most) for column in columns if i < len(column))


def _small_texts(domain: d.Text) -> Iterator[Value]:
    kinds = {d.kind_of(c): c for c in reversed(domain.alphabet)}
    letters = [*dict.fromkeys([*domain.alphabet[:2], *reversed(kinds.values())])][:4]
    for text in map("".join, _words(letters, domain)):
        yield text.encode("latin-1", "replace") if domain.as_bytes else text


def _small_series(domain: d.Series, items: list[Value]) -> Iterator[Value]:
    for chosen in _words(items, domain):
        with suppress(TypeError):
            yield domain.of(list(chosen))


def _small_mappings(domain: d.Mapping, keys: list[Value], values: list[Value]) -> Iterator[Value]:
    for chosen in _words(values, domain):
        with suppress(TypeError):
            yield dict(zip(keys, chosen, strict=False))
        if len(chosen) > len(keys):
            return


def _small_objects(domain: d.Built, few: Callable[[d.Domain], list[Value]]) -> Iterator[Value]:
    calls = [call for method in domain.methods for call in few(method)]
    for start, *assigned in combinations([*map(few, (domain.start, *domain.assignments))]):
        for called in islice(_words(calls, domain), 40) if calls else [()]:
            yield domain.of(start, [*assigned, *called])


def _words(letters: list[T], domain: d.Sized) -> Iterator[tuple[T, ...]]:
    for length in range(domain.low, domain.high + 1):
        yield from product(letters, repeat=length)


def least(domain: d.Domain) -> Value:
    """Its simplest value, which holds no further `self`."""
    match domain:
        case d.Either():
            return least(min(domain.options, key=lambda option: "Itself" in repr(option)))
        case d.Record():
            return domain.of([least(field) for field in domain.fields])
        case d.Built():
            return domain.of(least(domain.start), [])
    return next(iter(smallest(domain, 1, depth=3)), None)
