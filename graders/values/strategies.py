"""Every domain as a Hypothesis strategy. Grading never imports this."""

from datetime import date
from itertools import combinations, permutations

from hypothesis import strategies as st

from graders.values import Earlier, Value, graphs
from graders.values import domains as d
from graders.values.enumeration import least, smallest
from graders.values.formats import Format

Strategy = st.SearchStrategy[Value]
_MAX_DEPTH = 4


def strategy(domain: d.Domain) -> Strategy:
    return _of(domain, domain, 0).filter(lambda value: domain.holds(value, domain))


def _of(domain: d.Domain, whole: d.Domain, depth: int) -> Strategy:
    def each(domains: tuple[d.Domain, ...] | list[d.Record]) -> st.SearchStrategy[list[Value]]:
        return st.tuples(*(_of(inner, whole, depth) for inner in domains)).map(list)

    match domain:
        case d.Either():
            return st.one_of([_of(option, whole, depth) for option in domain.options])
        case d.Itself() if depth >= _MAX_DEPTH:
            return st.just(least(domain.within(whole)))
        case d.Itself():
            return st.deferred(lambda: _of(domain.within(whole), whole, depth + 1))
        case Format():
            return each(domain.parts).map(domain.write)
        case d.Series() | d.Mapping() | d.Built() if domain.links:
            return _graph(domain, whole, depth)
        case d.Series():
            return _series(domain, whole, depth)
        case d.Mapping():
            return _mapping(domain, whole, depth)
        case d.Record():
            return each(domain.fields).map(domain.of)
        case d.Built():
            calls = st.one_of([_of(method, whole, depth) for method in domain.methods])
            sizes = (domain.low, domain.high) if domain.methods else (0, 0)
            called = st.lists(calls, min_size=sizes[0], max_size=sizes[1])
            actions = st.builds(list.__add__, each(domain.assignments), called)
            return st.builds(domain.of, _of(domain.start, whole, depth), actions)
        case d.Tree():
            return _of(domain.tree, domain.tree, depth).map(domain.relabelled)
    return _scalar(domain)


def _scalar(domain: d.Domain) -> Strategy:
    match domain:
        case d.Whole():
            return st.integers(domain.low, domain.high)
        case d.Real():
            # Rounded, so that a failure can be read, and does not hang on a last digit.
            return st.floats(domain.low, domain.high).map(lambda number: round(number, 3) + 0.0)
        case d.Exactly():
            return st.just(domain.value)
        case d.Shared():
            return st.integers(0, 5).map(lambda number: Earlier(domain.kind, number))
        case d.Text():
            texts = _text(domain)
            return texts.map(lambda t: t.encode("latin-1", "replace")) if domain.as_bytes else texts
        case d.Date():
            days = st.dates(date(domain.low, 1, 1), date(domain.high, 12, 31))
            return days.map(lambda day: day.strftime(domain.template))
    return st.integers(1, 3999).map(d.Roman.write)


@st.composite
def _text(draw: st.DrawFn, domain: d.Text) -> str:
    if not domain.like:
        return draw(st.text(domain.alphabet, min_size=domain.low, max_size=domain.high))
    size, allowed, text, kind = draw(st.integers(domain.low, domain.high)), domain.allowed, "", ""
    while len(text) < size or (text and (kind, "") not in allowed and len(text) < domain.high):
        letters = [c for c in domain.alphabet if (kind, d.kind_of(c)) in allowed]
        if not letters:
            break
        text += draw(st.sampled_from(letters))
        kind = d.kind_of(text[-1])
    return text


@st.composite
def _series(draw: st.DrawFn, domain: d.Series, whole: d.Domain, depth: int) -> Value:
    item, low, high = domain.item, domain.low, max(domain.low, domain.high >> depth)
    if domain.grid and isinstance(item, d.Sized):
        side = draw(st.integers(item.low, item.high))
        item = item.of_length(side)
        low, high = (side, side) if domain.grid == "square" else (low, high)
    is_unique = domain.distinct or domain.kind == "set"
    key = (lambda value: repr(domain.key(value))) if is_unique else None
    items = draw(st.lists(_of(item, whole, depth), min_size=low, max_size=high, unique_by=key))
    if domain.ordered:
        items.sort(key=domain.key, reverse=domain.ordered == "descending")
    return domain.of(items)


@st.composite
def _mapping(draw: st.DrawFn, domain: d.Mapping, whole: d.Domain, depth: int) -> Value:
    keys = _of(domain.key, whole, depth)
    nodes = draw(st.lists(keys, min_size=domain.low, max_size=domain.high, unique=True))
    return {key: draw(_of(domain.value, whole, depth)) for key in nodes}


@st.composite
def _graph(draw: st.DrawFn, domain: graphs.Holder, whole: d.Domain, depth: int) -> Value:
    size = draw(st.integers(domain.low, domain.high))
    node = graphs.node_domain(domain)
    if isinstance(domain, d.Mapping):
        nodes = draw(st.lists(_of(node, whole, depth), min_size=size, max_size=size, unique=True))
    else:
        nodes = smallest(node, size)
    pairs = permutations if domain.links == "directed" else combinations
    edges = [(a, b) for a, b in pairs(range(len(nodes)), 2) if draw(st.booleans())]
    edges = edges[: domain.high] if graphs.lists_edges(domain) else edges
    return graphs.laid_out(domain, nodes, edges, lambda inner: draw(_of(inner, whole, depth)))
