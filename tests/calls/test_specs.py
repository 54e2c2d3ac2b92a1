"""Specs written by hand: the keys of `functions`, named domains, and checks in Python."""

import textwrap

import pytest
from support import assert_scripts_reproduce, cli, lost, message

from graders.course import Course, write_files
from graders.errors import InputError
from graders.grading import Grader
from graders.submission import Submission

SWEEP = """
domains: {n: {min: 0, max: 3}, xs: {type: list, items: n, min: 1, max: 4}}
checks: [{id: rule.f, function: f, arguments: [%s], examples: [%s]}]
"""


@pytest.fixture
def exercise(tmp_path):
    def make(spec, solution, checks=""):
        files = {
            "specs/tp/exercise.yaml": f"format: 1\n{textwrap.dedent(spec)}",
            "specs/tp/checks.py": f"from graders import *\n{textwrap.dedent(checks)}",
            "specs/tp/statement.fr.md": "",
            "reference/tp/tp.py": textwrap.dedent(solution),
            "student_template/tp/tp.py": "",
        }
        write_files(tmp_path / "cours", {name: text.encode() for name, text in files.items()})
        return Course(tmp_path / "cours").exercise("tp")

    return make


@pytest.fixture
def graded(tmp_path):
    def grade(exercise, answer):
        program = Submission({"tp.py": textwrap.dedent(answer).encode()}, "tp.py")
        with Grader(exercise) as grader:
            report = grader.grade(program)
        assert not report.has_error, [message(report, check.id) for check in report.checks]
        assert_scripts_reproduce(report, program, tmp_path)
        return report

    return grade


@pytest.mark.parametrize(
    ("arguments", "example", "solution", "right", "wrong", "words"),
    [
        (
            "xs",
            "",
            "return __import__('collections').Counter(x)",
            "return {n: x.count(n) for n in x}",
            "return __import__('collections').Counter()",
            "expected: {0: 1}",
        ),
        (
            "n",
            "",
            "return 2 ** (x + 2000)",
            "return 1 << x + 2000",
            "return 3 ** (x + 2000)",
            "f(0)",
        ),
        ("xs", "", "x.reverse()", "x[:] = x[::-1]; return x", "pass", "must change x itself"),
        (
            "xs",
            "",
            "return sorted(set(x))",
            "return sorted({*x})",
            "return set(x)",
            "set in place of list",
        ),
        (
            "xs",
            "",
            "return x[::-1]",
            "return [*reversed(x)]",
            "return tuple(x[::-1])",
            "tuple in place of list",
        ),
        (
            "xs",
            "[\"{'set': (1, 2)}\"]",
            "return [x]",
            "return [x][:]",
            "return [x] if type(x) is list else [{'set': [1, 2]}]",
            "f({'set': (1, 2)})",
        ),
        (
            "n",
            "",
            "\n if x == 2: raise ValueError\n return x",
            "return x if x != 2 else int('')",
            "return x if x != 2 else {}[0]",
            "should raise ValueError",
        ),
    ],
)
def test_a_function_over_named_domains(
    exercise, graded, arguments, example, solution, right, wrong, words
):
    made = exercise(SWEEP % (arguments, example), f"def f(x): {solution}")
    assert graded(made, f"def f(x): {right}").score == 20
    report = graded(made, f"def f(x): {wrong}")
    assert (lost(report), words in message(report, "rule.f")) == ({"rule.f"}, True)


def test_points_ids_and_titles_have_defaults(exercise):
    made = exercise(
        "functions: {f: {arguments: [int], points: 5}, g: {arguments: [int]}, h: {arguments: [int]}}\n"
        "checks: [{calls: h}]",
        "def f(x): return x\ng = h = lambda x: x",
    )
    assert {check.id: check.points for check in made.spec.checks} == {
        "rule.h": 7.5,
        **{"rule.f.examples": 1.5, "rule.f.ordinary": 2, "rule.f.boundaries": 1.5},
        **{"rule.g.examples": 2, "rule.g.ordinary": 3, "rule.g.boundaries": 2.5},
    }


def test_assume_unchanged_and_explicit_calls(exercise, graded):
    made = exercise(
        """
        functions:
          f:
            arguments: ["list[int 0..9] 1..", int]
            assume: "0 <= k < len(t)"
            unchanged: true
            calls: ["f([100, 200], 1)"]
        """,
        "def f(t, k): return sorted(t)[k]",
    )
    assert graded(made, "def f(t, k):\n assert k >= 0\n return sorted(t)[k]").score == 20
    report = graded(made, "def f(t, k):\n t.sort()\n return t[k]")
    assert "t = [1, 0]\nf(t, 1)\nprint(t)" in message(report, "rule.f.ordinary")
    report = graded(made, "def f(t, k): return sorted(t)[k] % 100")
    assert (lost(report), report.score) == ({"rule.f.examples", "rule.f.ordinary"}, 6)


@pytest.mark.parametrize(
    ("answer", "is_allowed"),
    [
        ("def f(t):\n max = t[0]\n for x in t: max = x if x > max else max\n return max", True),
        ("def max(t): return -min(-x for x in t)\ndef f(t): return max(t)", True),
        ("def f(t): return -min(-max for max in t)\nprint(max([1]))", True),
        ("import builtins\ndef f(t): return builtins.max(t)", False),
        ("from heapq import nlargest as top\ndef f(t): return top(1, t)[0]", False),
        ("from heapq import *\ndef f(t): return nlargest(1, t)[0]", False),
        ("def f(t, pick=max): return pick(t)", False),
        ("def f(t):\n def inner(): return [max(t) for _ in t]\n return inner()[0]", False),
        ("f = max", False),
    ],
)
def test_forbid_goes_by_what_a_name_resolves_to(exercise, graded, answer, is_allowed):
    spec = 'functions: {f: {arguments: ["list[int 0..2] 1..2"], forbid: [max, heapq]}}'
    report = graded(exercise(spec, "def f(t): return sorted(t)[-1]"), answer)
    assert report.score == (20 if is_allowed else 0)


def test_an_endless_loop_at_a_boundary_costs_that_part_and_names_its_line(exercise, graded):
    made = exercise("functions: {f: {arguments: [int 0..20]}}", "def f(n): return 2 * n")
    report = graded(made, "def f(n):\n r = 2\n while n != 1:\n  n, r = n - 1, r + 2\n return r")
    assert lost(report) == {"rule.f.boundaries"}
    assert "f(0)\ntp.py, line 3" in message(report, "rule.f.boundaries")


def test_what_cannot_be_compared_is_undecided(exercise, graded):
    point = "class P:\n def __init__(self, n): self.%s = n\ndef f(n): return P(%s)"
    made = exercise("functions: {f: {arguments: [int]}}", point % ("x", "n"))
    assert graded(made, point % ("abscisse", "n")).undecided == 20
    assert "f(0).x\nexpected: 0" in message(graded(made, point % ("x", "1")), "rule.f.boundaries")


def test_every_problem_of_an_entry_is_told(exercise):
    spec = "functions:\n f:\n  arguments: [entier]\n  assume: k <\n  calls: [g(1)]\n g: {}"
    with pytest.raises(InputError) as caught:
        exercise(spec, "def f(k): pass")
    told = str(caught.value)
    assert [word in told for word in (":4: ", "`entier`", ":5: ", ":6: ", ":7: ")] == [True] * 5


def test_verify_fails_when_doing_no_work_would_score_well(exercise, tmp_path):
    exercise("functions: {f: {arguments: [int 1..9]}}", "def f(n): return abs(n)")
    done = cli("verify", "--course", tmp_path / "cours", "--lang", "fr")
    assert (done.returncode, "répète son entrée obtient 20 / 20" in done.stdout) == (1, True)


CARD = """
class Carte:
    def __init__(self, n): self.n, self.vues = n, []
    def __str__(self): return f"carte {self.n}"
    def voir(self): self.vues.append(self.n)
    def casser(self): raise ValueError
notes = []
def noter(): notes.append(1)
def tirer(n): return Carte(n)
def table(): return {'set': 1, 'a': 2}
def lire(): return int(input())
def ecrire(): open("a.csv", "w").write("1;2")
"""


@pytest.mark.parametrize(
    ("check", "old", "new", "words"),
    [
        (
            "trial.expect(p.table(), {'set': 1, 'a': 2})",
            "'a': 2",
            "'a': 3",
            "got: {'set': 1, 'a': 3}",
        ),
        ("trial.expect(str(p.Carte(7)), 'carte 7')", "carte {", "Carte {", "str(carte1)"),
        ("agree(trial.load_both().tirer(7))", "Carte(n)", "Carte(1)", "print(carte1.n)"),
        (
            "trial.expect(p.lire(typed=[5]), 5)",
            "int(input())",
            "-int(input())",
            "import lire\nprint(lire())  # 5⏎",
        ),
        (
            "c = p.Carte(7); v = c.vues; c.voir(); trial.expect(v, [7])",
            "self.vues.append(self.n)",
            "self.vues = [7]",
            "valeur1 = carte1.vues",
        ),
        (
            "p.noter(); trial.expect(p.notes, [1])",
            "notes.append(1)",
            "globals().update(notes=[2])",
            "tp.notes",
        ),
        (
            "p.ecrire(); trial.expect(read_file(p, 'a.csv'), b'1;2')",
            "1;2",
            "1,2",
            "open('a.csv', 'rb').read()",
        ),
        (
            "c = p.Carte(7)\n    with trial.raises('ValueError'): c.casser()",
            "ValueError",
            "KeyError",
            "should raise ValueError",
        ),
    ],
)
def test_checks_in_python(exercise, graded, check, old, new, words):
    checks = f"def it(trial):\n    p = trial.load()\n    {check}"
    made = exercise("checks: [{python: it}]", CARD, checks)
    assert graded(made, CARD).score == 20
    assert words in message(graded(made, CARD.replace(old, new)), "rule.it")
