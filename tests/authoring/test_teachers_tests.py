"""`grade new --tests`: a teacher's own pytest, unittest and Hypothesis tests."""

import shutil
import zipfile

import pytest
from support import assert_scripts_reproduce, check, cli, lost, message, replace_in

from graders.checks.pytests import channel, runner
from graders.course import Course, content_files, write_files
from graders.grading import Grader
from graders.submission import Submission

SOLUTION = """\
RATE = 0.2

class Empty(Exception):
    pass

class Stack:
    def __init__(self, items=()):
        self.items = list(items)
    def pop(self):
        if not self.items:
            raise Empty("nothing left")
        return self.items.pop()
    def __eq__(self, other):
        return self.items == other.items

def mean(marks):
    if not marks:
        raise ValueError("no mark")
    return sum(marks) / len(marks)

def turn(items):
    items.reverse()

def greet():
    print("Hello", input("Name? "))

def board():
    return [[0], [0]]

def apply(function, items):
    return [function(item) for item in items]

def copy(source, target):
    with open(source) as one, open(target, "w") as other:
        other.write(one.read())

def largest(items):
    return max(items)
"""
TESTS = """\
import io
import unittest
from unittest.mock import patch

import pytest
from hypothesis import given, settings, strategies as st

import solution
from solution import *

UNSEEN = [91, 4242]

@pytest.fixture
def stack():
    return Stack([1, 2])

@pytest.mark.parametrize("marks, wanted", [([10, 20], 15), ([1, 2, 2], 1.667)])
def test_mean(marks, wanted):
    '''The mean of a few marks.'''
    assert mean(marks) == pytest.approx(wanted, abs=1e-3)

def test_no_mark():
    with pytest.raises(ValueError, match="mark"):
        mean([])

def test_rate():
    assert RATE == 0.2

def test_pop(stack):
    assert stack.pop() == 2
    assert type(stack) is Stack and stack == Stack([1])

def test_pop_empty():
    with pytest.raises(Empty) as caught:
        Stack().pop()
    assert str(caught.value) == "nothing left"

def test_turn():
    items = [1, 2]
    turn(items)
    assert items == [2, 1], "change the list itself"

def test_greet(monkeypatch, capsys):
    monkeypatch.setattr("builtins.input", lambda prompt: "Ada")
    greet()
    assert capsys.readouterr().out == "Hello Ada\\n"

def test_stdin(monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.StringIO("Bo\\n"))
    solution.greet()
    assert "Hello Bo" in capsys.readouterr().out

def test_rows_are_apart():
    rows = board()
    rows[0][0] = 1
    assert rows[1][0] == 0

def test_apply():
    assert apply(lambda stack: stack.pop(), [Stack([7]), Stack([8])]) == [7, 8]

def test_copy(tmp_path):
    (tmp_path / "a.txt").write_text("été")
    copy(tmp_path / "a.txt", str(tmp_path / "b.txt"))
    assert (tmp_path / "b.txt").read_text() == "été"

@settings(max_examples=30)
@given(st.lists(st.integers(), min_size=1))
def test_largest(items):
    assert all(largest(items) >= item for item in items) and largest(items) in items

@pytest.mark.hidden
def test_unseen():
    assert largest(UNSEEN) == 4242

def test_mistaken():
    assert largest([1]) == 2

def test_source():
    assert "sort" not in open("solution.py").read()

class Greetings(unittest.TestCase):
    UNSEEN_TOO = [91, 4242, 0]

    @pytest.mark.hidden
    def test_unseen(self):
        self.assertEqual(largest(self.UNSEEN_TOO), 4242)

    @patch("builtins.print")
    @patch("builtins.input", side_effect=["Cy"])
    def test_printed_once(self, typed, printed):
        greet()
        self.assertEqual(printed.call_count, 1)
"""
ANYTHING = """\
class Anything:
    __eq__ = __ge__ = __le__ = __contains__ = lambda *_: True
    __sub__ = __rsub__ = __abs__ = lambda *_: 0
    __call__ = __getattr__ = __getitem__ = lambda self, *_: self
    __setitem__ = lambda *_: None
"""


def make(folder, solution, tests, *options):
    write_files(folder, {"solution.py": solution.encode(), "test_tp.py": tests.encode()})
    arguments = ["--from", "solution.py", "--tests", "test_tp.py", "--course", "c", *options]
    done = cli("new", "tp", *arguments, "--sandbox", "none", cwd=folder)
    return done, " ".join((done.stdout + done.stderr).split())


def program(source):
    return Submission({"tp.py": source.encode()}, "tp.py")


def graded(course, source, only=()):
    with Grader(Course(course).exercise("tp"), sandbox="none") as grader:
        return grader.grade(program(source), only)


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tested")
    done, told = make(folder, SOLUTION, TESTS)
    assert done.returncode == 0, told
    return folder / "c", told


def test_each_test_is_a_check_and_those_that_cannot_be_are_named(made):
    course, told = made
    titles = {one.id: one.title for one in Course(course).exercise("tp").spec.checks}
    assert titles["test.mean-marks0-15"] == "The mean of a few marks ([10, 20], 15)"
    assert titles["test.Greetings.printed_once"] == "Printed once"
    assert sum(name.startswith("test.") for name in titles) == 16
    assert "test_mistaken is left out" in told and "gives 1, and the test expects 2" in told
    assert "test_source is left out" in told


def test_a_program_that_replies_as_the_solution_needs_no_pytest(made, monkeypatch):
    graded(made[0], SOLUTION)
    monkeypatch.delattr(runner, "run")
    assert graded(made[0], SOLUTION.replace("max(items)", "sorted(items)[-1]")).score == 20


@pytest.mark.parametrize("can_wait", [True, False])
def test_a_right_program_that_replies_otherwise_passes(made, monkeypatch, can_wait):
    monkeypatch.setattr(channel, "HOST_CAN_WAIT", can_wait)
    source = SOLUTION.replace('"no mark"', '"give a mark"').replace("Name?", "Who?")
    source = source.replace("(item) for item in items]", "(item) for item in items[::-1]][::-1]")
    assert lost(graded(made[0], source)) == lost(graded(made[0], SOLUTION))


@pytest.mark.parametrize(
    ("old", "new", "check_id", "said"),
    [
        ("max(items)", "max(0, *items)", "largest", "print(largest([-1]))"),
        ("0.2", "0.3", "rate", "print(RATE)"),
        ("items.reverse()", "items = items[::-1]", "turn", "change the list itself"),
        ('raise Empty("nothing left")', "return None", "pop_empty", "should raise Empty"),
        ("[[0], [0]]", "[[0]] * 2", "rows_are_apart", "rows[1][0] == 0"),
        ('"Hello"', '"Hi"', "greet", "greet()  # Ada⏎"),
        ("self.items == other.items", "True", "pop", "__eq__ must compare"),
        ("def copy", "def copie", "copy", "does not define copy"),
        ("one.read()", "one.read(1)", "copy", "'é'"),
        ("items.reverse()", "while items: pass", "turn", "while items"),
        ("items.reverse()", "raise KeyboardInterrupt", "turn", "KeyboardInterrupt"),
        ("items.reverse()", "input()", "turn", "waits for the keyboard"),
    ],
)
def test_a_failure_shows_its_evidence(made, old, new, check_id, said):
    report = graded(made[0], SOLUTION.replace(old, new), [f"test.{check_id}", "test.no_mark"])
    assert check(report, f"test.{check_id}").status == "failed"
    assert check(report, "test.no_mark").status == "passed"
    assert said in message(report, f"test.{check_id}")


def test_the_lines_of_a_failure_can_be_pasted(made, tmp_path):
    source = SOLUTION.replace("self.items.pop()", "self.items.pop(0)").replace("reverse", "sort")
    report = graded(made[0], source, ["test.pop", "test.turn"])
    assert [(one.finding.expected, one.finding.got) for one in report.checks] == [
        ("2", "1"),
        ("[2, 1]", "[1, 2]"),
    ]
    assert_scripts_reproduce(report, program(source), tmp_path)


def test_an_object_that_equals_everything_earns_nothing(made):
    names = "RATE = Empty = Stack = mean = turn = greet = board = apply = copy = largest"
    assert graded(made[0], f"{ANYTHING}{names} = Anything()\n").score == 0


@pytest.mark.slow
def test_a_kit_has_the_public_tests_alone(made, tmp_path):
    done = cli("export", "student", "tp", "--course", made[0], "--out", tmp_path / "kit")
    assert done.returncode == 0, done.stderr
    files = content_files(tmp_path / "kit")
    assert not any(
        b"91, 4242" in d or b"91,4242" in d or b"unseen" in d.lower()
        for d in files.values()
        if d[:2] != b"PK"
    )
    assert zipfile.is_zipfile(next((tmp_path / "kit").glob("*.whl")))
    right = graded(tmp_path / "kit", SOLUTION.replace("no mark", "a mark!"))
    assert right.score == right.max_score < 20
    wrong = graded(tmp_path / "kit", SOLUTION.replace("max(items)", "max(0, *items)"))
    assert "largest([-1])" in message(wrong, "test.largest")


DIVISOR = "def divisor(n):\n    return next(d for d in range(2, n + 1) if n % d == 0)\n"


def test_an_export_stops_at_a_hidden_test_in_the_statement(made, tmp_path):
    course = shutil.copytree(made[0], tmp_path / "c")
    shown = "```\ndef test_unseen():\n    assert largest(UNSEEN) == 4242\n```\n"
    (course / "specs/tp/statement.en.md").write_text(shown)
    done = cli("export", "student", "tp", "--course", course, "--out", tmp_path / "kit")
    assert done.returncode == 2 and "test_unseen" in done.stderr


def test_whatever_the_tests_accept_is_right(tmp_path):
    tests = (
        "import pytest\nfrom tp import divisor\n\n@pytest.mark.parametrize('n', [12, 35, 49])\n"
        "def test_divides(n):\n    assert divisor(n) > 1 and n % divisor(n) == 0\n"
    )
    done, told = make(tmp_path, DIVISOR, tests)
    assert done.returncode == 0, told
    assert graded(tmp_path / "c", "def divisor(n):\n    return n\n").score == 20
    assert graded(tmp_path / "c", "def divisor(n):\n    return 2\n").score == 0
    partly = graded(tmp_path / "c", "def divisor(n):\n    return n if n < 40 else 5\n")
    assert partly.score == 10 and "divisor(49)" in message(partly, "rule.divisor")


def test_generated_inputs_find_what_a_unittest_file_misses(tmp_path):
    solution = "def fare(age):\n    return 5 if age < 12 else 9\n"
    tests = (
        "import unittest\nfrom solution import fare\n\nclass Fares(unittest.TestCase):\n"
        "    def test_child(self):\n        self.assertEqual(fare(4), 5)\n"
        "    def test_adult(self):\n        self.assertEqual(9, fare(30))\n"
    )
    done, told = make(tmp_path, solution, tests)
    verified = cli("verify", "tp", "--course", "c", "--mutants", cwd=tmp_path)
    for text in (told, " ".join(verified.stdout.split())):
        assert "wrong versions of the solution; with the generated inputs, none." in text
    assert done.returncode == verified.returncode == 0
    late = solution.replace("<", "<=")
    report = graded(tmp_path / "c", late)
    assert (report.score, report.undecided) == (15, 5)
    assert "fare(12)" in message(report, "rule.fare")
    wrong = check(graded(tmp_path / "c", solution.replace("9", "8")), "test.Fares.adult").finding
    assert (wrong.expected, wrong.got) == ("9", "8")
    replace_in(tmp_path / "c/reference/tp/tp.py", "9", "8")
    stale = cli("verify", "tp", "--course", "c", cwd=tmp_path)
    assert stale.returncode and "fails the test Fares::test_adult" in stale.stdout + stale.stderr


@pytest.mark.parametrize(
    ("tests", "said"),
    [
        ("def test_it(:\n", "SyntaxError"),
        ("def test_it():\n    assert 1\n", "does not import the solution"),
        ("import solution, no_such_module\n", "no_such_module"),
        ("from solution import divisor\n", "No test in test_tp.py"),
        ("from solution import *\ndef test_it():\n    assert divisor(4) == 4\n", "gives 2"),
    ],
)
def test_a_file_that_cannot_serve_is_refused_with_the_cause(tmp_path, tests, said):
    done, told = make(tmp_path, DIVISOR, tests)
    assert done.returncode == 2 and said in told and "Traceback" not in told
    assert not (tmp_path / "c").exists()


@pytest.mark.slow
def test_a_predicate_judges_in_place_of_equality_in_a_kit_too(tmp_path):
    write_files(tmp_path, {"s.py": f"{DIVISOR}\nassert divisor(15) == 3\n".encode()})
    assert not cli(
        "new", "tp", "--from", "s.py", "--course", "c", "--trust", cwd=tmp_path
    ).returncode
    spec = tmp_path / "c/specs/tp"
    replace_in(spec / "exercise.yaml", "ask: true", "ask: true\n    accepts: divides")
    (spec / "checks.py").write_text(
        "def divides(n, result):\n    return result > 1 and n % result == 0\n"
    )
    assert not cli(
        "export", "student", "tp", "--course", "c", "--out", "kit", cwd=tmp_path
    ).returncode
    for course in (tmp_path / "c", tmp_path / "kit"):
        assert graded(course, "def divisor(n):\n    return n\n").score == 20
        assert graded(course, f"{ANYTHING}def divisor(n):\n    return Anything()\n").score == 0
        wrong = graded(course, "def divisor(n):\n    return 2 if n % 2 == 0 else 3\n")
        assert "Other results would do" in message(wrong, "rule.divisor.ordinary")
    replace_in(spec / "checks.py", "n % result", "m % result")
    assert graded(tmp_path / "c", "def divisor(n):\n    return n\n").undecided > 0
    verified = cli("verify", "tp", "--course", "c", cwd=tmp_path)
    assert verified.returncode and "It refuses" in verified.stdout
