"""Programs that remember things between calls, in a class variable or in a global one."""

import json

import pytest
from maker import made, mark, new
from support import cli
from week import write_texts

TICKET = """class Ticket:
    count = 0

    def __init__(self, owner):
        Ticket.count += 1
        self.number, self.owner = Ticket.count, owner
"""
TICKETS = ">>> a = Ticket('Ada')\n>>> b = Ticket('Bo')\n>>> a.number\n1\n>>> b.number\n2\n"
REGISTER = """marks = {}

def add(name, mark):
    marks[name] = marks.get(name, []) + [mark]

def mean(name):
    return sum(marks[name]) / len(marks[name])
"""
MARKS = ">>> add('Ada', 10)\n>>> add('Ada', 14)\n>>> mean('Ada')\n12.0\n"


@pytest.fixture(scope="module")
def tickets(tmp_path_factory):
    made(folder := tmp_path_factory.mktemp("t"), {"solution.py": TICKET, "examples.txt": TICKETS})
    return folder


@pytest.mark.parametrize(
    "tests", ["t = Ticket('me')\nprint(t.number)", "assert Ticket('me').number == 1"]
)
def test_what_a_students_own_tests_leave_behind_costs_nothing(tickets, tests):
    assert mark(tickets, TICKET + tests) == 20


@pytest.mark.parametrize("test", ["total = total([4, 5])", "sum = total([4, 5])"])
def test_a_result_that_takes_a_functions_name_costs_nothing(tmp_path, test):
    solution = "def total(numbers):\n    return sum(numbers)\n"
    made(tmp_path, {"solution.py": solution, "examples.txt": ">>> total([1, 2])\n3\n"})
    assert mark(tmp_path, solution + test) == 20


def test_own_tests_hide_no_fault(tickets):
    assert mark(tickets, TICKET.replace("+= 1", "+= 2") + "t = Ticket('me')") < 20


def test_a_class_is_graded_though_a_program_with_own_tests_never_ends(tickets):
    endless = TICKET + "        while owner != 'me':\n            pass\nt = Ticket('me')\n"
    write_texts(tickets / "class", {"ada.py": endless})
    done = cli("batch", "class", "--course", "c", "--out", "out", cwd=tickets)
    assert done.returncode == 0, done.stderr
    assert json.loads((tickets / "out/results.json").read_text())["students"][0]["mark"] == 0


def test_a_solution_whose_own_tests_change_its_results_is_refused(tmp_path):
    done = new(tmp_path, {"solution.py": TICKET + "a = Ticket('Ada')\nprint(a.number)\n"})
    assert done.returncode == 2 and "change its result" in " ".join(done.stderr.split())


def test_a_call_that_needs_earlier_ones_is_graded_after_them(tmp_path):
    made(tmp_path, {"solution.py": REGISTER, "examples.txt": MARKS})
    assert mark(tmp_path, REGISTER + "add('Ada', 20)\nprint(mean('Ada'))") == 20
    assert mark(tmp_path, REGISTER.replace("marks.get(name, []) + ", "")) == 0
