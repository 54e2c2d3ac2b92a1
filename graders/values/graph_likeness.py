"""Whether some examples are graphs, and the domain of the graphs like them."""

from collections.abc import Iterator, Sequence

from msgspec import structs

from graders.values import Made, Value, graphs, parts
from graders.values import domains as d

_FEWEST_ROWS = 3


def graph_like(domain: graphs.Holder, values: Sequence[Value]) -> d.Domain | None:
    """`domain` is that of the same examples, taken as plain data."""
    for graph in _readings(domain, values) if graphs.could_be_one(domain) else ():
        if all(graphs.is_simple(graph, _without_loops(value)) for value in values):
            return graph
    return None


def _readings(domain: graphs.Holder, values: Sequence[Value]) -> Iterator[graphs.Holder]:
    if graphs.lists_edges(domain):
        if _meet(_edges_in(domain, values)):
            # Edges are listed one way round, so they need not say that they have a direction.
            yield from (structs.replace(domain, links=way) for way in ("undirected", "directed"))
        return
    if _is_matrix(domain, values):
        yield structs.replace(domain, links="undirected", grid="square", low=1)
    elif row := _row_of_nodes(domain, values):
        graph = d.with_child(domain, len(d.children(domain)) - 1, row)
        assert isinstance(graph, graphs.Holder)
        for way in ("undirected", "directed"):
            yield structs.replace(graph, links=way, low=min(graph.low, 1), high=max(graph.high, 8))


def _edges_in(domain: graphs.Holder, values: Sequence[Value]) -> list[list[Value]]:
    if not isinstance(domain, d.Built):
        return [parts(edge) for value in values for edge in parts(value)]
    names = {method.kind for method in domain.methods if graphs.is_link(method)}
    made = (value for value in values if isinstance(value, Made))
    return [parts(call) for one in made for call in one.then if call.name in names]


def _meet(edges: list[list[Value]]) -> bool:
    """Whether pairs share their ends, and those are names, or numbers with no gap between them."""
    ends = [end for edge in edges for end in edge[:2]]
    numbers = sorted({end for end in ends if isinstance(end, int)})
    if numbers and (numbers[0] not in (0, 1) or numbers[-1] - numbers[0] >= len(numbers)):
        return False
    are_crossed = any(one[0] == other[1] for one in edges for other in edges)
    return len(edges) > 1 and are_crossed


def _is_matrix(domain: graphs.Holder, values: Sequence[Value]) -> bool:
    if not (isinstance(domain, d.Series) and isinstance(domain.item, d.Series)):
        return False
    grids = [[*map(parts, parts(value))] for value in values]
    cells = [cell for grid in grids for row in grid for cell in row]
    return (
        max(map(len, grids)) >= _FEWEST_ROWS
        and all(
            len(row) == len(grid) and not row[at] for grid in grids for at, row in enumerate(grid)
        )
        and all(isinstance(cell, int) for cell in cells)
        and any(cells)
    )


def _row_of_nodes(domain: graphs.Holder, values: Sequence[Value]) -> d.Domain | None:
    """What each node would hold, where it could be its neighbours."""
    row, node = d.children(domain)[-1], graphs.node_domain(domain)
    rows = [own for v in values for own in (v.values() if isinstance(v, dict) else parts(v))]
    is_shown = any(map(parts, rows)) and max(map(len, map(parts, values))) >= _FEWEST_ROWS
    if not (is_shown or isinstance(domain, d.Mapping)):
        return None
    if isinstance(row, d.Mapping):
        return d.Mapping(key=node, value=row.value, high=domain.high)
    if not isinstance(row, d.Series):
        return None
    entry = row.item if isinstance(row.item, d.Record) else node
    return d.Series(kind=row.kind, item=entry, high=domain.high)


def _without_loops(graph: Value) -> Value:
    """A dict that names its own keys is a graph, even where one of them leads to itself."""
    if not isinstance(graph, dict):
        return graph
    plain = {a: ends for a, ends in graph.items() if isinstance(ends, list | tuple | set)}
    return graph | {a: [b for b in ends if b != a] for a, ends in plain.items()}
