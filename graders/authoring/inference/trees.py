"""The domains of trees, linked lists, lists nested to any depth, and graphs."""

import math
from collections.abc import Callable

from graders.authoring.inference.evidence import Evidence
from graders.values import Items, Made, Source, Value, everything_in, parts, rebuilt
from graders.values import domains as d

ITSELF = Source("self")
_UNLIKELY_ORDERS = 100
_GRAPH_NODES = 6
Guess = Callable[[list[Value], d.Domain | None, int], d.Domain | None]


def family_of(value: Value) -> object:
    if isinstance(value, Made):
        return "made", value.name, len(parts(value))
    if type(value) in (int, float):
        return "number"
    if isinstance(value, Items):
        return value.kind
    return "self" if value == ITSELF else type(value).__name__


def _outline(value: Value) -> object:
    return family_of(value), tuple(value) if isinstance(value, dict) else len(parts(value))


def recursive(values: list[Value], guess: Guess, evidence: Evidence) -> d.Domain | None:
    """Trees, linked lists and lists nested to any depth."""
    root = max(values, key=lambda value: len(list(everything_in(value))), default=None)
    if not parts(root):
        return None
    is_nested_list = isinstance(root, list) and not _looks_like_node(root)

    def shape(value: Value) -> bool:
        return isinstance(value, list) if is_nested_list else _outline(value) == _outline(root)

    nodes = [node for value in values for node in everything_in(value) if shape(node)]
    holds_both = any({shape(part) for part in parts(node)} == {True, False} for node in nodes)
    if not holds_both:
        return None
    flat = [
        rebuilt(node, [ITSELF if shape(part) else part for part in parts(node)]) for node in nodes
    ]
    if is_nested_list:
        item = guess([part for node in flat for part in node], None, 1)
        low = 0 if [] in nodes or evidence.allows_empty else 1
        return item and d.Series(kind="list", item=item, low=low, high=4)
    kind = root.name if isinstance(root, Made) else type(root).__name__
    columns = [
        [node[key] for key in root] if isinstance(root, dict) else parts(node) for node in flat
    ]
    empties = [p for row in columns for p in row if p is None or p in ((), [])][:1]
    links = [
        index
        for index in range(len(columns[0]))
        if any(row[index] in (ITSELF, *empties) for row in columns)
    ]
    fields = [
        d.either([d.Itself(), *(_leaves(guess, [row[index] for row in columns], empties))])
        if index in links
        else guess([row[index] for row in columns], None, 1)
        for index in range(len(columns[0]))
    ]
    if not all(fields):
        return None
    node = d.Record(
        kind, tuple(filter(None, fields)), tuple(root) if isinstance(root, dict) else ()
    )
    others = guess([value for value in values if not shape(value)], None, 0)
    tree = d.either([node, *filter(None, [others])])
    sizes = [len(d.labels(value)) for value in values]
    narrower = [d.Tree(tree), d.Tree(tree, is_ordered=False)] if len(links) == 2 else []
    # Small trees are often in order by chance, and a statement would say if they had to be.
    is_chance = math.prod(map(math.factorial, sizes)) < _UNLIKELY_ORDERS
    if max(sizes) <= 2:
        narrower = narrower if evidence.says("search-tree") else []
    elif is_chance and evidence.prose.strip() and not evidence.says("search-tree"):
        narrower = narrower[1:]
    return next((one for one in narrower if all(one.holds(value, one) for value in values)), tree)


def _leaves(guess: Guess, column: list[Value], empties: list[Value]) -> list[d.Domain]:
    others = guess([part for part in column if part not in (ITSELF, *empties)], None, 1)
    return [
        *(d.Exactly(e) if e != [] else d.Record("list", ()) for e in empties),
        *filter(None, [others]),
    ]


def _looks_like_node(root: list[Value]) -> bool:
    lists = [node for node in everything_in(root) if isinstance(node, list) and node]
    return (
        len(lists) > 1
        and len({len(node) for node in lists}) == 1
        and any(p is None or p == [] for n in lists for p in n)
    )


def graph_of(values: list[dict[Value, Value]]) -> d.Domain | None:
    """Where each key has a list of other keys: its neighbours."""
    nodes = list(dict.fromkeys(node for value in values for node in value))
    kinds = {type(links).__name__ for value in values for links in value.values()}
    if kinds not in ({"list"}, {"tuple"}, {"set"}) or not any(
        links for value in values for links in value.values()
    ):
        return None
    for usual in ("ABCDEFGH", "abcdefgh"):
        if set(nodes) <= set(usual):
            nodes = sorted({*nodes, *usual[:_GRAPH_NODES]})
    key = d.either([d.Exactly(node) for node in nodes])
    links = d.Series(kind=kinds.pop(), item=key, high=len(nodes))  # type: ignore[arg-type]
    graphs = (
        d.Mapping(key=key, value=links, low=min(2, *map(len, values)), high=len(nodes), links=how)
        for how in ("undirected", "directed")
    )
    without_loops = [
        {
            node: rebuilt(ends, [end for end in parts(ends) if end != node])
            for node, ends in v.items()
        }
        for v in values
    ]
    return next((g for g in graphs if all(g.holds(value, g) for value in without_loops)), None)
