"""Trees and chains with a chosen number of nodes."""

from collections.abc import Callable
from random import Random

from msgspec import Struct

from graders.values import Value
from graders.values import domains as d

Split = Callable[[int, int], list[int]]
"""Shares so many nodes among so many branches."""


def evenly(total: int, among: int) -> list[int]:
    return [(total + at) // among for at in reversed(range(among))]


def any_split(random: Random) -> Split:
    """One shape for a whole tree: full, a single branch that zigzags, or anything between."""

    def zigzag(total: int, among: int) -> list[int]:
        return random.sample([total, *[0] * (among - 1)], among)

    def loosely(total: int, among: int) -> list[int]:
        cuts = sorted(random.randint(0, total) for _ in range(among - 1))
        return [high - low for low, high in zip([0, *cuts], [*cuts, total], strict=True)]

    return random.choice((evenly, zigzag, loosely, loosely, loosely))


def holds_itself(domain: d.Domain) -> bool:
    return isinstance(domain, d.Itself) or any(map(holds_itself, d.children(domain)))


class TreeMaker(Struct, frozen=True):
    whole: d.Domain
    split: Split
    label: Callable[[d.Domain], Value]
    """Gives whatever is no node."""

    def tree(self, domain: d.Domain, size: int) -> Value:
        if not holds_itself(domain):
            return self.label(domain)
        match domain:
            case d.Itself():
                return self.tree(domain.within(self.whole), size)
            case d.Either():
                return self.tree(
                    sorted(domain.options, key=holds_itself, reverse=size > 0)[0], size
                )
            case d.Series():
                below = size - isinstance(domain.item, d.Either)
                return domain.of([self.tree(domain.item, share) for share in self._children(below)])
            case d.Record() | d.Built():
                return self._node(domain, max(size - 1, 0))
        return self.label(domain)

    def _children(self, total: int) -> list[int]:
        return [share for share in self.split(max(total, 0), 3) if share]

    def _node(self, domain: d.Record | d.Built, below: int) -> Value:
        records = [domain] if isinstance(domain, d.Record) else [domain.start, *domain.assignments]
        branches = sum(holds_itself(field) for record in records for field in record.fields)
        shares = iter(self.split(below, branches) if branches else ())
        start, *actions = (self._filled(record, lambda: next(shares)) for record in records)
        if isinstance(domain, d.Record):
            return start
        for adder in [*filter(holds_itself, domain.methods)][: not branches]:
            actions += [self._filled(adder, share.__int__) for share in self._children(below)]
        return domain.of(start, actions)

    def _filled(self, record: d.Record, share: Callable[[], int]) -> Value:
        return record.of([self.tree(f, share() if holds_itself(f) else 0) for f in record.fields])
