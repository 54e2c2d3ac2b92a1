"""The domains that a solution, its examples and the words of a statement lead to."""

import pytest

from graders.authoring.inference import promises
from graders.authoring.inference.evidence import Evidence
from graders.authoring.inference.functions import domains
from graders.checks.calls.inputs import Inputs
from graders.languages.routines import routines_of
from graders.submission import Submission
from graders.values import Made

BRANCHES = "return 1 if a < 2 else a"
REFUSES = "if len(a) != 2: raise ValueError"
GRID = [[0, 1], [1, 0]]


@pytest.mark.parametrize(
    ("statement", "body", "example", "allowed", "excluded"),
    [
        ("Assume that `b` is at least 4.", "", ["hello", 8], ["he", 4], ["hello", 3]),
        ("`a` est un entier supérieur ou égal à 3.", "", [7], [3], [2]),
        ("Soit un entier a ≥ 2.", "", [7], [2], [1]),
        ("On suppose `0 <= b < 6`.", "", [3, 2], [3, 0], [3, 6]),
        ("`a` is at least 2.", BRANCHES, [7], [1], [-1]),
        ("`a` is always at least 2.", BRANCHES, [7], [2], [1]),
        ("It moves slot `a` by `b`, which may be any integer.", "", [1, 2], [1, -3], [-1, 2]),
        ("`a` and `b` may be any integer.", "", [1, 2], [-1, -3], [1.5, 2]),
        ("`a` is strictly increasing.", "", [[2, 5, 9]], [[2, 3]], [[2, 2]]),
        ("`a` is in increasing order.", "", [[2, 5, 9]], [[2, 2]], [[3, 2]]),
        ("The integers in `a` are 0 or more.", "", [[2, 5], "x"], [[0], "x"], [[-1], "x"]),
        ("`a` is a string of digits.", "", ["27"], ["05"], ["2a"]),
        ("`a` is a string of binary digits.", "", ["101"], ["00"], ["12"]),
        ("`a` is a list of lists of the same length.", "", [GRID], [[[0, 1]]], [[[0], [0, 1]]]),
        ("`a` tel que 0 ≤ a < 60.", "return a % 7", [30], [0], [60]),
        ("Les deux valent au moins 1.", BRANCHES, [5, 3], [1, 1], [0, 1]),
        ("Des notes entre 0 et 20, et leurs poids.", "", [[(9.5, 2)]], [[(0.0, 1)]], [[(1.0, 0)]]),
        ("Que des minuscules, à mettre en majuscules.", "return a.upper()", ["le lac"], ["la"], ["La"]),
        ("All rows have the same length.", "", [["o.", "#."]], [["#", "o"]], [["o", "oo"]]),
        ("Some sets.", "", [[{1}]], [[{1}, {1, 2}]], [[[1]]]),
        ("`8 <= start < end <= 18`. They never overlap.", "", [[(9, 11), (12, 14)]], [[(8, 9), (9, 18)]], [[(8, 10), (9, 11)]]),
        ("It has two or more names.", "", [["al", "la"]], [["a", "l"]], [["al"]]),
        ("Pages.", "return int(a[0])", ["1-3,7,45"], ["2"], ["0"]),
        ("The best three.", "return a[:3]", [[("a", 1), ("b", 5), ("c", 2)]], [[("a", 1)] * 4], [[]]),
        ("An address.", "", ["10.0.1.2"], ["10.1.1.1"], ["2.2222"]),
        ("A formula.", "", ["NaClO3"], ["ClO3"], ["Naa"]),
        ("Seats are numbered 1 to `b`.", "", [[1, 2], 4], [[3], 3], [[4], 3]),
        ("Les sommets vont de 0 à b-1.", "", [[0, 2], 4], [[2], 3], [[3], 3]),
        ("No word is longer than `b`.", "", ["le lac", 5], ["la le", 2], ["lac", 2]),
        ("A seat.", REFUSES, ["c4"], ["c44"], ["c?"]),
    ],
    ids=lambda value: value[:28] if isinstance(value, str) else "",
)  # fmt: skip
def test_which_calls_are_fair(statement, body, example, allowed, excluded):
    named = dict(zip("ab", example, strict=False))
    source = f"def f({', '.join(named)}):\n    {body or 'return 0'}\n"
    routines = routines_of(Submission({"f.py": source.encode()}, "f.py"))
    evidence = Evidence(routines, routines["f"], statement, raises=body == REFUSES)
    found = domains([named], evidence, has_examples=True)
    inputs = Inputs("f", routines["f"].parameters, found, promises.conditions([named], evidence))
    assert [inputs.holds(Made("f", tuple(call))) for call in (allowed, excluded)] == [True, False]
