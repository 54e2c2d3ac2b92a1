"""Graphs, trees and chains that are learnt from one example keep what makes them such."""

import pytest

from graders.checks.calls.inputs import Inputs
from graders.languages.routines import Parameter
from graders.values import Action, Earlier, Made, everything_in, notation, notation_writer
from graders.values.generator import Generator


def like(example):
    inputs = Inputs("f", [Parameter("x")], (), [Made("f", (example,))], constants=())
    domain = inputs.domains["x"]
    assert notation.read(notation_writer.write(domain)) == domain
    calls = inputs.random(Generator(0), 80, nearness=0)
    return [call.arguments[0] for call in calls if not inputs.traits(call)]


# An undirected graph in each form, and how to read its arcs with their weights.
FORMS = {
    "lists": ([[1, 2], [0], [0]], lambda g: {(a, b): 1 for a in range(len(g)) for b in g[a]}),
    "matrix": (
        [[0, 1, 0], [1, 0, 1], [0, 1, 0]],
        lambda g: {(a, b): w for a, row in enumerate(g) for b, w in enumerate(row) if w},
    ),
    "dicts": (
        {"A": {"B": 2}, "B": {"A": 2, "C": 5}, "C": {"B": 5}},
        lambda g: {(a, b): w for a in g for b, w in g[a].items()},
    ),
    "pairs": (
        {"A": [(2, "B")], "B": [(2, "A"), (5, "C")], "C": [(5, "B")]},
        lambda g: {(a, b): w for a in g for w, b in g[a]},
    ),
    "edges": ([("a", "b"), ("b", "c")], lambda g: {e[::k]: 1 for e in g for k in (1, -1)}),
    "object": (
        Made("G", (), (), (Action("link", (0, 1)), Action("link", (1, 2)))),
        lambda g: {call.arguments[::k]: 1 for call in g.then for k in (1, -1)},
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_graphs_are_symmetric_have_no_loop_and_some_have_cycles(form):
    example, read = FORMS[form]
    graphs = [*map(read, like(example))]
    assert all(a != b and arcs[b, a] == w for arcs in graphs for (a, b), w in arcs.items())
    assert sum(len(arcs) >= 2 * len({a for a, _ in arcs}) > 0 for arcs in graphs) > 5


def test_trees_are_deep_as_well_as_full():
    def height(tree):
        return 1 + max(map(height, tree[1:])) if tree else 0

    trees = like((2, (5, None, None), (3, None, None)))
    shapes = {(height(t), sum(type(part) is int for part in everything_in(t))) for t in trees}
    assert any(tall == nodes > 6 for tall, nodes in shapes)
    assert any(tall <= 4 and nodes > 8 for tall, nodes in shapes)
    assert None not in trees


def test_an_expression_has_operators_above_and_numbers_at_its_leaves():
    def leaf(number):
        return Made("E", (number, None, None))

    trees = like(Made("E", ("+", leaf(1), Made("E", ("*", leaf(2), leaf(3))))))
    nodes = [part.arguments for part in everything_in(trees) if isinstance(part, Made)]
    assert len(trees) > 20
    assert all((label in ("+", "*")) == bool(left) == bool(right) for label, left, right in nodes)


def test_each_node_of_a_doubly_linked_list_leads_back_to_the_one_before():
    second = Made("N", (2,), (), (Action("prev=", (Earlier("N", 0),)),))
    lengths = []
    for node in like(Made("N", (1,), (), (Action("next=", (second,)),))):
        lengths.append(0)
        while node:
            links = {action.name: action.arguments[0] for action in node.then}
            assert links.get("prev=") == (Earlier("N", lengths[-1] - 1) if lengths[-1] else None)
            node, lengths[-1] = links.get("next="), lengths[-1] + 1
    assert max(lengths) > 6
