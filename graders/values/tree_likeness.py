"""Whether some examples are trees, chains or nested lists, and what their domain then is."""

from collections.abc import Callable, Iterator, Sequence

from graders.values import Earlier, Made, Value, everything_in, kind_name, parts
from graders.values import domains as d


def node_test(values: Sequence[Value]) -> Callable[[Value], bool]:
    """Tells the nodes, if these values are trees or nested lists. Otherwise it is always false."""
    root = max(values, key=_depth)
    if _depth(root) < 2 or not isinstance(root, list | tuple | dict | Made):
        return lambda _: False

    def is_alike(part: Value) -> bool:
        if isinstance(root, dict):
            return isinstance(part, dict) and part.keys() == root.keys()
        is_as_long = isinstance(root, Made) or len(parts(part)) == len(root)
        return kind_name(part) == kind_name(root) and is_as_long and not isinstance(part, Earlier)

    nodes = [part for part in everything_in(root) if is_alike(part)]
    if len(nodes) > 1 and (isinstance(root, Made | dict) or _are_nodes(nodes, _depth(root))):
        return is_alike
    is_mixed = isinstance(root, list) and any(map(_mixes_lists_in, everything_in(root)))
    is_row = _depth(root) == 2 and len(values) == 1
    return lambda part: is_mixed and not is_row and isinstance(part, list)


def _are_nodes(nodes: list[Value], depth: int) -> bool:
    columns = zip(*map(parts, nodes), strict=True)
    kinds = [{kind_name(part) for part in column} for column in columns]
    has_label = any(kind in ({"int"}, {"float"}, {"str"}) for kind in kinds)
    has_ends = any(part is None or part in ([], ()) for node in nodes for part in parts(node))
    has_leaves = isinstance(nodes[0], tuple) and any("tuple" in k and len(k) > 1 for k in kinds)
    return has_label and len(kinds) > 1 and (has_ends or has_leaves or depth > 2)


def _mixes_lists_in(value: Value) -> bool:
    return isinstance(value, list) and len({isinstance(item, list) for item in value}) > 1


def _depth(value: Value) -> int:
    inside = parts(value)
    return 1 + max(map(_depth, inside)) if inside else 0


def as_tree(domain: d.Domain, values: Sequence[Value]) -> d.Domain:
    """A binary tree or a chain has repeats, or labels out of order, only if an example has."""
    ordered, distinct = d.Tree(domain), d.Tree(domain, is_ordered=False)
    methods = (m for inner in d.inside(domain) if isinstance(inner, d.Built) for m in inner.methods)
    if ordered.branches not in (1, 2) or any(methods):
        return domain
    # Labels of two kinds, as in an expression, are in no order, and may well repeat.
    if len({isinstance(label, str) for value in values for label in ordered.labels(value)}) > 1:
        return domain
    pairs = sum(max(len(ordered.labels(value)) - 1, 0) for value in values)
    trees = (ordered, distinct) if pairs > 2 - ordered.branches else (distinct,)
    return next((tree for tree in trees if all(tree.holds(v, tree) for v in values)), domain)


def ends(nodes: list[Value], is_node: Callable[[Value], bool]) -> Iterator[Value]:
    """What is empty, and stands where a node of the same sort holds another node."""
    places: dict[object, list[Value]] = {}
    for node in nodes:
        sort = any(isinstance(part, str) for part in parts(node))
        for at, part in enumerate(parts(node)):
            places.setdefault((sort, at), []).append(part)
    for held in (held for held in places.values() if any(map(is_node, held))):
        yield from (part for part in held if part is None or part in ([], ()))


def with_branches(fields: list[d.Domain]) -> tuple[d.Domain, ...]:
    """In a node, a field that the examples always leave empty may hold a node, as another does."""
    for branch in (field for field in fields if isinstance(field, d.Either)):
        if any(isinstance(option, d.Itself) for option in branch.options):
            is_empty = [f in branch.options and not isinstance(f, d.Itself) for f in fields]
            if d.Whole in map(type, branch.options) and not isinstance(fields[0], d.Whole):
                is_empty = [isinstance(field, d.Whole) for field in fields]
            return tuple(branch if own else f for f, own in zip(fields, is_empty, strict=True))
    return tuple(fields)
