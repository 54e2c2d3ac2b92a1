"""A kind of input that an overrides.yaml waives costs no points, and excuses nothing else."""

import textwrap

import pytest
from week import write_texts

from graders.checks.waivers import described
from graders.course import Course
from graders.grading import Grader
from graders.report.words import Words
from graders.submission import Submission

TOTAL = "def f(t): return sum(t)"
ACCOUNT = """
class Compte:
    def __init__(self, solde): self.solde = solde
    def retirer(self, n):
        if n < 0: raise ValueError
        self.solde -= n
"""
AGE = """
while not (age := input("Age? ")).isdigit():
    print("Again")
print(int(age) * 12, "months")
"""
SUM = """
total = count = 0
while (n := input("N? ")) != "end":
    total, count = total + int(n), count + 1
print("Total:", total)
"""
ANSWERS = (["1", "2"], ["3"], ["2", "-3", "-1", "1", "-2", "3", "1"])
SUMS = "\n".join("$ python tp.py\n" + "".join(f"N? «{n}»\n" for n in [*a, "end"]) for a in ANSWERS)
RUNS = "$ python tp.py\nAge? «3»\n\n$ python tp.py\nAge? «abc»\nAgain\nAge? «20»\n"
# The spec, the solution, a program wrong on one kind, that kind, its wording, and one wrong elsewhere too.
CASES = {
    "a crash": (
        "functions: {f: {arguments: ['list[int]']}}",
        TOTAL,
        "def f(t): return t[0] + sum(t[1:])",
        "f(t): empty",
        "calls of f where t is empty",
        "def f(t): return t[0] + sum(t[1:]) + (len(t) == 4)",
    ),
    "a wide kind": (
        "functions: {f: {arguments: ['list[int -50..9] 1..12']}}",
        "def f(t): return max(t) - min(t)",
        "def f(t): return max(t) - max(0, min(t))",
        "f(t): has-negative",
        "calls of f where t holds a negative number",
        "def f(t): return max(t) - max(0, min(t[:8]))",
    ),
    "an endless loop": (
        "functions: {f: {arguments: [int -5..20]}}",
        "def f(n): return 2 * n",
        "def f(n):\n r = 0\n while n: n, r = n - 1, r + 2\n return r",
        "f(n): negative",
        "calls of f where n is negative",
        "def f(n):\n r = 0\n while n: n, r = n - 1, r + 2\n return r % 30",
    ),
    "two arguments": (
        "functions: {f: {arguments: [int 0..9, int 0..9]}}",
        "def f(a, b): return max(a, b) + 1",
        "def f(a, b):\n if a > b: return a + 1\n if b > a: return b + 1",
        "f(a, b): equal",
        "calls of f where a equals b",
        "def f(a, b):\n if a > b: return a + 1\n if b > a: return b",
    ),
    "named domains": (
        "domains: {n: {min: -2, max: 6}}\nchecks: [{id: rule.f, function: f, arguments: [n]}]",
        "def f(n): return n % 3",
        "def f(n):\n assert n\n return n % 3",
        "f(1): zero",
        "calls of f where argument 1 is zero",
        "def f(n):\n assert n\n return abs(n) % 3",
    ),
    "a class": (
        "classes: {Compte: {arguments: [int 0..50], attributes: [solde], raises: ValueError,"
        " methods: {retirer: [int -3..20]}}}",
        ACCOUNT,
        ACCOUNT.replace("if n < 0: raise ValueError", ""),
        "Compte.retirer(1): negative",
        "calls of Compte.retirer where argument 1 is negative",
        ACCOUNT.replace("if n < 0: raise ValueError", "n += n > 9"),
    ),
    "a long run": (
        "program: {asks: {'N?': {takes: ['{-20..3}', end]}}}",
        SUM,
        SUM.replace("int(n)", "abs(int(n))"),
        "«N?»: negative",
        "runs where the answer to “N?” is negative",
        SUM.replace("int(n)", "abs(int(n)) * (count < 6)"),
    ),
    "a console program": (
        "program: {subjects: [ordinary, bad-input],"
        " asks: {'Age?': {takes: ['{1..90}'], bad: ['{like abc}'], once: true}}}",
        AGE,
        'print(int(input("Age? ")) * 12, "months")',
        "«Age?»: letters",
        "runs where the answer to “Age?” has letters in it",
        'print(int(input("Age? ")) * 11, "months")',
    ),
}


def graded(exercise, *sources):
    with Grader(exercise) as grader:
        return [grader.grade(Submission({"tp.py": s.encode()}, "tp.py")) for s in sources]


@pytest.mark.parametrize("name", CASES)
def test_a_waiver_excuses_its_kind_alone(tmp_path, name):
    spec, solution, nearly, kind, wording, wrong = CASES[name]
    files = {
        "specs/tp/exercise.yaml": f"format: 1\n{spec}\n",
        "specs/tp/runs.txt": SUMS if solution is SUM else RUNS,
        "reference/tp/tp.py": textwrap.dedent(solution),
    }
    exercise = Course(write_texts(tmp_path, files)).exercise("tp")
    assert Words("en")(described(kind)) == wording
    [before] = graded(exercise, nearly)
    after = graded(exercise.waiving([kind]), nearly, wrong, "pass")
    assert before.score < after[0].score == 20
    assert after[1].score < 20
    assert after[2].score == 0
