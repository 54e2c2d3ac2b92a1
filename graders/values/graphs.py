"""Graphs in the forms that courses give them: each node's neighbours, a matrix, or the edges.

A domain with `links` is one of these, and its own structure tells which.
"""

from collections.abc import Callable, Sequence
from itertools import combinations, permutations
from random import Random

from graders.values import Action, Made, Value, parts, rebuilt
from graders.values import domains as d

Holder = d.Mapping | d.Series | d.Built
Edge = tuple[int, int]
Draw = Callable[[d.Domain], Value]
Link = tuple[Value, Value, list[Value]]
"""Two nodes, and what else is said of their edge, such as a weight."""


def is_link(call: d.Domain) -> bool:
    """Whether it starts with two fields that could be nodes."""
    if not isinstance(call, d.Record) or call.kind == "dict" or len(call.fields) < 2:
        return False
    return _kind(call.fields[0]) is _kind(call.fields[1]) in (d.Whole, d.Text)


def _usual(domain: d.Domain) -> d.Domain:
    """A domain that was widened to let in a trait has the usual values as its first option."""
    return _usual(domain.options[0]) if isinstance(domain, d.Either) else domain


def _kind(domain: d.Domain) -> type:
    return type(_usual(domain))


def lists_edges(domain: Holder) -> bool:
    return isinstance(domain, d.Built) or (isinstance(domain, d.Series) and is_link(domain.item))


def could_be_one(domain: d.Domain) -> bool:
    if isinstance(domain, d.Built):
        return any(map(is_link, domain.methods))
    if not isinstance(domain, d.Series | d.Mapping):
        return False
    return lists_edges(domain) or isinstance(_row(domain), d.Series | d.Mapping)


def node_domain(domain: Holder) -> d.Domain:
    if isinstance(domain, d.Mapping):
        return domain.key
    calls = domain.methods if isinstance(domain, d.Built) else [domain.item]
    ends = [_usual(end) for call in calls if is_link(call) for end in d.children(call)[:2]]
    wholes = [end for end in ends if isinstance(end, d.Whole)]
    return ends[0] if ends and not wholes else d.Whole(min((w.low for w in wholes), default=0), 99)


def is_simple(domain: Holder, value: Value) -> bool:
    """No edge is a loop, comes twice or leads nowhere. Unless it is directed, each goes both ways."""
    try:
        links = _links(domain, value)
        edges = {(a, b): rest for a, b, rest in links}
    except (TypeError, IndexError):
        return False
    if len(edges) < len(links) or any(a == b for a, b in edges):
        return False
    if lists_edges(domain):
        return domain.links == "directed" or not any((b, a) in edges for a, b in edges)
    nodes = value if isinstance(value, dict) else range(len(parts(value)))
    return all(
        b in nodes and (domain.links == "directed" or edges.get((b, a)) == rest)
        for (a, b), rest in edges.items()
    )


def farthest(domain: Holder, value: Value) -> list[Value]:
    """The two nodes with most edges between them, if there is any edge."""
    edges = [(a, b) for a, b, _ in _links(domain, value)]
    best: list[Value] = []
    for start in dict.fromkeys(a for a, _ in edges):
        ways = {start: [start]}
        for node in (reached := [start]):
            fresh = {b: [*ways[node], b] for a, b in edges if a == node and b not in ways}
            ways |= fresh
            reached += fresh
        best = max(best, ways[reached[-1]], key=len)
    return best[:1] + best[-1:]


def _links(domain: Holder, value: Value) -> list[Link]:
    if isinstance(domain, d.Built):
        names = {method.kind for method in domain.methods if is_link(method)}
        calls = [parts(call) for call in getattr(value, "then", ()) if call.name in names]
        return [(call[0], call[1], call[2:]) for call in calls]
    if lists_edges(domain):
        return [(edge[0], edge[1], edge[2:]) for edge in map(parts, parts(value))]
    rows = value.items() if isinstance(value, dict) else enumerate(parts(value))
    return [(a, b, rest) for a, row in rows for b, rest in _ends(domain, row)]


def _ends(domain: Holder, row: Value) -> list[tuple[Value, list[Value]]]:
    if isinstance(row, dict):
        return [(end, [weight]) for end, weight in row.items()]
    if getattr(domain, "grid", ""):
        return [(end, [weight]) for end, weight in enumerate(parts(row)) if weight]
    at, entries = _end_field(domain), [parts(entry) or [entry] for entry in parts(row)]
    return [(entry[at], entry[:at] + entry[at + 1 :]) for entry in entries]


def _row(domain: Holder) -> d.Domain:
    return _usual(d.children(domain)[-1])


def _end_field(domain: Holder) -> int:
    """Where a neighbour stands beside its weight."""
    entry, kind = _row(_row(domain)), _kind(node_domain(domain))  # type: ignore[arg-type]
    fields = entry.fields if isinstance(entry, d.Record) else ()
    return next((at for at, field in enumerate(fields) if _kind(field) is kind), 0)


def random_edges(random: Random, size: int, is_directed: bool) -> list[Edge]:
    """Some are sparse, for long paths, and some in two parts. Half of the directed have no cycle."""
    density = random.choice((0.2, 0.4, 0.6, 2.2 / max(size, 3)))
    order = random.sample(range(size), size) if random.random() < 0.5 else range(size)
    pairs = permutations if is_directed and random.random() < 0.5 else combinations
    if size > 4 and random.random() < 0.25:
        cut = random.randint(2, size - 2)
        sides = pairs(order[:cut], 2), pairs(order[cut:], 2)
        return [(a, b) for side in sides for a, b in side if random.random() < 0.75]
    return [(a, b) for a, b in pairs(order, 2) if random.random() < density]


def laid_out(domain: Holder, nodes: Sequence[Value], edges: Sequence[Edge], draw: Draw) -> Value:
    """`edges` are between positions in `nodes`. `draw` gives weights, and whatever else is needed."""
    if isinstance(domain, d.Built):
        return _built(domain, nodes, edges, draw)
    if isinstance(domain, d.Series) and lists_edges(domain):
        return domain.of([_starting(draw(domain.item), nodes[a], nodes[b]) for a, b in edges])
    row = _row(domain)
    rows: list[dict[int, Value]] = [{} for _ in nodes]
    for a, b in edges:
        rows[a][b] = draw(d.children(row)[-1])
        if domain.links == "undirected":
            rows[b][a] = rows[a][b]
    values = [_neighbours(domain, nodes, own) for own in rows]
    return (
        dict(zip(nodes, values, strict=True))
        if isinstance(domain, d.Mapping)
        else domain.of(values)
    )


def _neighbours(domain: Holder, nodes: Sequence[Value], drawn: dict[int, Value]) -> Value:
    if not isinstance(row := _row(domain), d.Series):
        return {nodes[end]: weight for end, weight in drawn.items()}
    if getattr(domain, "grid", ""):
        no, yes = (False, True) if row.item.holds(True, row) else (0, 1)
        return row.of([(drawn[end] or yes) if end in drawn else no for end in range(len(nodes))])
    at = _end_field(domain)
    return row.of([
        rebuilt(entry, [*own[:at], nodes[end], *own[at + 1 :]]) if (own := parts(entry)) else nodes[end]
        for end, entry in drawn.items()
    ])  # fmt: skip


def _built(domain: d.Built, nodes: Sequence[Value], edges: Sequence[Edge], draw: Draw) -> Value:
    """A number given to the constructor counts the nodes, and a method of one argument adds one."""
    start = draw(domain.start)
    start = rebuilt(start, [len(nodes) if type(part) is int else part for part in parts(start)])
    kind = _kind(node_domain(domain))
    adders = [m for m in domain.methods if [*map(_kind, m.fields)] == [kind]]
    calls: list[Value] = [Action(adder.kind, (node,)) for adder in adders[:1] for node in nodes]
    link = next(filter(is_link, domain.methods))
    calls += [_starting(draw(link), nodes[a], nodes[b]) for a, b in edges]
    assert isinstance(start, Made)
    return domain.of(start, calls)


def _starting(call: Value, first: Value, second: Value) -> Value:
    return rebuilt(call, [first, second, *parts(call)[2:]])
