"""`work`: how counted steps are read, what built-ins add to them, and the question that sets it."""

from math import log2

import pytest
from support import check, message
from teacher import graded

from graders.checks.calls import growth
from graders.course import Course, write_files
from graders.grading import Grader
from graders.questions.sheet import store
from graders.report import html
from graders.submission import Submission

SIZES = [2**power for power in range(1, 10)]
CURVES = {
    "constant": [lambda n: 1, lambda n: 900],
    "logarithmic": [log2, lambda n: 40 * log2(n) - 30, lambda n: 12 + log2(n)],
    "linear": [lambda n: n, lambda n: 70 * n - 50, lambda n: n + 60, lambda n: 2 * n - log2(n)],
    "n-log-n": [lambda n: n * log2(n), lambda n: n * log2(n) - n + 1, lambda n: n * (4 + log2(n))],
    "quadratic": [lambda n: n * (n - 1) / 2, lambda n: 9 * n * n + 20 * n],
    "exponential": [lambda n: 1.6**n],
}


def curve(steps):
    return [(size, round(steps(size))) for size in SIZES]


@pytest.mark.parametrize("order", CURVES)
def test_orders_are_told_apart_whatever_the_constants(order):
    orders = [*CURVES]
    for solution in map(curve, CURVES[order]):
        assert growth.order_of(solution) == order
        for other, programs in CURVES.items():
            for program in map(curve, programs):
                is_dearer = program[-1] > solution[-1]
                is_higher = orders.index(other) > orders.index(order)
                wanted = "faster" if is_higher and is_dearer else "within"
                assert growth.compared(solution, program) == wanted, (other, solution, program)


def test_an_erratic_curve_or_a_sudden_stop_is_unclear():
    linear = curve(lambda n: n)
    erratic = [(size, size * k) for size, k in zip(SIZES, [1, 1, 1, 1, 1, 2, 1, 1, 3], strict=True)]
    assert growth.compared(linear, erratic) == "unclear"
    assert growth.compared(linear, [*linear[:5], (64, 100_000)], is_cut=True) == "unclear"


SEARCH = """\
def f(t, x):
    a, b = 0, len(t)
    while b - a > 1:
        a, b = (a, (a + b) // 2) if x < t[(a + b) // 2] else ((a + b) // 2, b)
    return t[a] == x
"""
REPEATS = """\
def f(t):
    seen = set()
    for x in t:
        if x in seen:
            return True
        seen.add(x)
    return False
"""
FIBONACCI = "def f(n):\n a, b = 0, 1\n for _ in range(n): a, b = b, a + b\n return a"
NODE = "class N:\n def __init__(s, v, a=None, b=None): s.v, s.a, s.b = v, a, b\n"
# The solution and its examples, then answers with the order that each is told it has, if too high.
EXERCISES = {
    "search": (
        (SEARCH, "f([1, 4, 6, 9], 9)", "f([2, 3, 8], 5)"),
        ("def f(t, x): return x in t", "linear"),
        ("def f(t, x): return x in set(t)", "linear"),
        ("def f(t, x):\n try: return t.index(x) >= 0\n except ValueError: return False", "linear"),
        (SEARCH.replace("a, b = 0", "t = t[:]\n    a, b = 0"), "linear"),
        (SEARCH.replace("> 1:", "> 1:\n        for _ in range(400): pass"), None),
    ),
    "early-exit": (
        (REPEATS, "f([3, 1, 3])", "f([5, 2, 9, 1])"),
        ("def f(t): return len({*t}) < len(list(t))", None),
        ("def f(t): return any(map(int.__eq__, sorted(t), sorted(t)[1:]))", "of the order of n log"),
        ("def f(t): return any(t.count(x) > 1 for x in t)", "quadratic"),
    ),
    "number": (
        (FIBONACCI, "f(10)"),
        ("def f(n, m={0: 0, 1: 1}):\n if n not in m: m[n] = f(n - 1) + f(n - 2)\n return m[n]", None),
        ("def f(n): return n if n < 2 else f(n - 1) + f(n - 2)", "exponential"),
    ),
    "library": (
        ("import re\ndef f(s): return len(re.findall('[aeiou]', s))", "f('banana')"),
        ("def f(s): return sum(1 for c in s if c in 'aeiou')", None),
    ),
    "tree": (
        (NODE + "def f(t): return f(t.a) if t.a else t.v", "f(N(5, N(2, N(1), N(3)), N(8)))"),
        (NODE + "def f(t): return min([t.v] + [f(u) for u in (t.a, t.b) if u])", "linear"),
    ),
}  # fmt: skip


def make(folder, solution, *examples, keys="ask: true, work: true"):
    files = {
        "specs/tp/exercise.yaml": f"format: 2\nfunctions:\n  f: {{{keys}}}\n",
        "specs/tp/examples.txt": "".join(f">>> {example}\n\n" for example in examples),
        "reference/tp/tp.py": solution,
        "student_template/tp/tp.py": "",
    }
    write_files(folder, {name: text.encode() for name, text in files.items()})
    return Course(folder).exercise("tp")


def program(source):
    return Submission({"tp.py": source.encode()}, "tp.py")


@pytest.mark.parametrize("name", EXERCISES)
def test_only_a_higher_order_costs_the_share_of_work(name, tmp_path):
    given, *answers = EXERCISES[name]
    with Grader(make(tmp_path, *given)) as grader:
        for source, order in answers:
            report = grader.grade(program(source))
            assert (report.score, report.undecided) == (14.5 if order else 20, 0), source
            assert not order or f"It is {order}" in message(report, "rule.f.work")


def test_the_report_has_the_counts_of_both_and_names_the_built_in(tmp_path):
    with Grader(make(tmp_path, *EXERCISES["search"][0])) as grader:
        report = grader.grade(program("def f(t, x): return x in t"))
        idle = grader.grade(program("def f(t, x): return False"))
    told = [line.split() for line in message(report, "rule.f.work", "fr").split("\n")]
    assert ["512", "10", "513"] in told and told[-1][-1] == "in"
    assert html.render(report, "en").count("<circle") == 2 * 6
    assert check(idle, "rule.f.work").status == "skipped" and idle.score == 0


def test_an_argument_that_cannot_grow_is_undecided(tmp_path):
    with Grader(make(tmp_path, "def f(x): return x / 2", "f(1.5)")) as grader:
        report = grader.grade(program("def f(x): return 0.5 * x"))
    assert (report.score, report.undecided) == (14.5, 5.5)


def test_the_rule_is_asked_only_where_a_program_outgrows_the_solution(tmp_path):
    make(tmp_path, *EXERCISES["search"][0], keys="ask: true")
    programs = {"ada": program(SEARCH.replace("a, b", "a,  b"))}
    assert not graded(tmp_path, programs)[1].questions
    programs["bo"] = program("def f(t, x): return x in t")
    reports, sheet = graded(tmp_path, programs)
    (question,) = (one for one in sheet.questions if one.kind == "rule")
    assert (question.rule, question.programs, reports["bo"].score) == ("work", ["bo"], 20)
    store(sheet.exercise, [sheet.answer(question, True)])
    assert [report.score for report in graded(tmp_path, programs)[0].values()] == [20, 14.5]
