"""What a statement says of its inputs in prose is assumed, where the examples keep to it."""

import pytest

from graders.authoring.inference import promises
from graders.authoring.inference.evidence import Evidence
from graders.checks.calls.assuming import satisfies
from graders.languages.routines import routines_of
from graders.submission import Submission

BOARD = ["XXX", "OO.", "..."]
RUNNERS = [{"nom": "Lou", "temps": 712}, {"nom": "Sam", "temps": 655}]


def assumed(statement, example):
    source = f"def f({', '.join(example)}):\n    return 0\n"
    routines = routines_of(Submission({"f.py": source.encode()}, "f.py"))
    evidence = Evidence(routines, routines["f"], statement, raises=False)
    return promises.conditions([example], evidence)


@pytest.mark.parametrize(
    ("statement", "example", "allowed", "excluded"),
    [
        ("It always has at least two different values.", [[4, 9, 2]], [[1, 1, 2]], [[1, 1]]),
        ("Chaque entier de 0 à n-1 y figure une fois.", [[1, 2, 0]], [[0]], [[0, 0]]),
        ("All of 1 to n but one come once each.", [[3, 1, 4]], [[2]], [[1, 4]]),
        ("La dernière pièce vaut toujours 1.", [[5, 2, 1]], [[7, 1]], [[3, 2]]),
        ("Il n'y a jamais d'ex æquo.", [RUNNERS], [RUNNERS[:1]], [RUNNERS * 2]),
        ("Les noms sont tous différents.", [RUNNERS], [[*RUNNERS, {"nom": "Al", "temps": 712}]], [RUNNERS * 2]),
        ("`xs` est un entier impair.", [5], [1], [4]),
        ("`xs` is never longer than `ys`.", ["..", 5], ["...", 3], ["...", 2]),
        ("`xs` has as many columns as `ys` has rows.", [[[1]], [[2]]], [[[1, 2]], [[1], [2]]], [[[1, 2]], [[1]]]),
        ("`xs` always appears in `ys`.", [2, [1, 2]], [1, [1]], [3, [1]]),
        ("Une expression.", ["2 3 + 10 *"], ["4"], ["7 9 9 *"]),
        ("Un texte bien parenthésé.", ["(a(b))"], ["()"], [")("]),
        ("It returns the winner.", [BOARD], [["..."] * 3], [["XXO"] * 3]),
        ("A date.", [(14, 7, 2023)], [(29, 2, 2024)], [(29, 2, 1900)]),
    ],
    ids=lambda value: value[:24] if isinstance(value, str) else "",
)  # fmt: skip
def test_a_promise_keeps_out_what_breaks_it(statement, example, allowed, excluded):
    def named(values):
        return dict(zip(("xs", "ys"), values, strict=False))

    conditions = assumed(statement, named(example))
    assert all(satisfies(text, named(allowed)) for text in conditions)
    assert not all(satisfies(text, named(excluded)) for text in conditions)


@pytest.mark.parametrize(
    ("statement", "items"),
    [
        ("Renvoie une permutation triée de la liste.", [1, 2, 0]),
        ("If it has at least two items, swap them.", [4, 7]),
        ("It always has at least three items.", [4, 7]),
    ],
)
def test_nothing_is_assumed_from_the_task_or_against_an_example(statement, items):
    assert assumed(statement, {"xs": items}) == []
