from decimal import Decimal
from fractions import Fraction

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import running

from graders.checks.calls import requests
from graders.values import Instance, Items, Opaque, wire
from graders.values.equality import Rules, same
from graders.values.reprs import show, source

SCALARS = (
    st.none()
    | st.booleans()
    | st.integers()
    | st.integers(2**62, 2**4000)
    | st.floats(allow_nan=False)
    | st.text(st.characters(exclude_categories=["Cs"]), max_size=8)
    | st.sampled_from(["set", "tuple", "object", "opaque"])
    | st.binary(max_size=8)
    | st.fractions()
)
KEYS = st.recursive(
    SCALARS, lambda inner: st.tuples(inner, inner) | st.frozensets(inner, max_size=2), max_leaves=3
)
VALUES = st.recursive(
    SCALARS,
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.lists(inner, max_size=3).map(tuple)
        | st.sets(KEYS, max_size=3)
        | st.dictionaries(KEYS, inner, max_size=3)
    ),
    max_leaves=8,
)
seeded = settings(max_examples=120, derandomize=True, database=None, deadline=None)


def result_of(code, *arguments):
    with running(code) as program:
        return wire.decode(requests.sweep(program, "f", [wire.encode(list(arguments))])[0].value)


@seeded
@given(VALUES)
def test_a_value_survives_json_and_is_shown_as_python_reads_it(value):
    back = wire.decode(msgspec.json.decode(msgspec.json.encode(wire.encode(value))))
    assert (back, source(back)) == (value, source(value))
    assert eval(source(value), {"inf": float("inf"), "Fraction": Fraction}) == value
    assert same(value, back) is True


def test_a_value_survives_a_real_program():
    with running("def f(x): return x") as program:

        @seeded
        @given(VALUES)
        def comes_back(value):
            (result,) = requests.sweep(program, "f", [wire.encode([value])])
            assert (source(wire.decode(result.value)), result.after) == (source(value), None)

        comes_back()


@seeded
@given(VALUES, VALUES)
def test_whatever_python_finds_equal_is_the_same(first, second):
    assert same(first, second) or first != second
    assert same([first], (first,)) is False


@pytest.mark.parametrize(
    ("expected", "got", "verdict"),
    [
        (0.3, 0.1 + 0.2, True),
        (2, 2.0, True),
        (0.5, Fraction(1, 2), True),
        (0.1, Decimal("0.1"), True),
        (float("nan"), float("nan"), True),
        (1.0, 1.001, False),
        (True, 2, False),
        (10**30 + 1, 1e30, False),
        (2**2000, 2**2000 + 1, False),
        (1.5, 10**400, False),
        ([1], {1}, False),
        ("1", 1, False),
        ({"a": 0.3}, {"a": 0.1 + 0.2}, True),
        ({0.3, 1}, {1, 0.1 + 0.2}, True),
        ([1], Items("generator", (1,)), False),
        (Items("generator", (1,)), [1], True),
        (Items("generator", (1,), True), Items("generator", (1,)), False),
        (Instance("P", (("{}.x", 1),)), Instance("P", (("{}.x", 2),)), False),
        (Instance("P", (("{}.x", 1),)), Instance("P", (("{}.abscisse", 1),)), None),
        (Instance("P", ()), Instance("P", ()), None),
        (Opaque("<function>"), Opaque("<function>"), None),
        (Opaque("<function>"), None, False),
    ],
    ids=lambda value: show(value)[:20],
)
def test_comparisons(expected, got, verdict):
    assert same(expected, got) is verdict


def test_tolerance_and_order_are_options():
    assert same([3.14, 1], [3.1416, 1], Rules(tolerance=0.01))
    assert same([[1, 2], [3]], [[3], [1, 2]], Rules(any_order=True))
    assert not same([[1, 2], [3]], [[3], [2, 1]], Rules(any_order=True))
    assert not same([1, 1, 2], [1, 2, 2], Rules(any_order=True))


@pytest.mark.parametrize(
    ("code", "shown"),
    [
        ("from collections import Counter\ndef f(): return Counter('aa')", "{'a': 2}"),
        ("def f():\n x = [1]\n x.append(x)\n return x", "[1, [...]]"),
        ("def f(): return (n * n for n in range(3))", "[0, 1, 4]"),
        ("import datetime\ndef f(): return datetime.date(2020, 1, 2)", "datetime.date(2020, 1, 2)"),
        ("class P:\n def __init__(s): s.x, s._y = 1, 2\ndef f(): return P()", "P(x=1)"),
    ],
)
def test_results_are_shown_as_python_would_show_them(code, shown):
    assert show(result_of(code)) == shown


def test_numbers_of_any_size_and_endless_generators_are_told_apart():
    huge = [result_of(f"def f(): return 2**500_000 + {n}") for n in (0, 0, 1)]
    assert (same(huge[0], huge[1]), same(huge[0], huge[2])) == (True, False)
    assert result_of("import itertools\ndef f(): return itertools.count()").goes_on


@pytest.mark.parametrize("data", [{}, {"dict": 3}, {"set": [[1]]}, {"int": "z"}, {"what": 1}])
def test_nonsense_from_a_host_equals_nothing(data):
    assert same([1], wire.decode(data)) is False
