"""A syntax error costs only what it touches."""

import json

import pytest
from support import cli, needs, running

from graders.checks.calls.requests import sweep
from graders.languages.routines import routines_of, use_of
from graders.submission import Submission

AROUND = '''\
from math import *
def before(n):
    """Text.

Not indented."""
    return 1
{}
def after(n):
    """Text."""
    return sorted([2])[0]
def caller(n): return sqrt(n)
def estUnePaire(): 'Some of the exercise must be left.'
'''


def outcomes(program, *names):
    results = (sweep(program, name, [[4]])[0] for name in names)
    return [result.error.kind if result.error else result.value for result in results]


@pytest.mark.parametrize(
    ("broken", "kind"),
    [
        ("def sqrt(n)\n    return 2", "SyntaxError"),
        ("def sqrt(n):\n    return max(2, (n", "SyntaxError"),
        ('def sqrt(n):\n    """Text.\n    return 2', "SyntaxError"),
        ("def sqrt(n):\n    if n: return 2\nreturn 0", "SyntaxError"),
        ("def sqrt(n):\n    # later", "IndentationError"),
        (" def sqrt(n):\n    return 2", "IndentationError"),
        ("@cache\ndef sqrt(n):\n    break\nprint 'a'\nSee above.", "SyntaxError"),
        ("class sqrt:\n    def a(self): pass\n    def b(self) pass", "SyntaxError"),
    ],
)
def test_the_functions_around_an_error_still_work(broken, kind):
    with running(AROUND.format(broken)) as program:
        assert outcomes(program, "before", "after", "sqrt", "caller") == [1, 2, kind, kind]
        assert program.play([]).is_broken


def test_the_rules_still_apply_to_them():
    program = Submission({"a.py": AROUND.format("def f(:").encode()}, "a.py")
    assert use_of(routines_of(program), "after", "sorted").line == 10


@pytest.mark.parametrize(
    ("broken", "sound"),
    [("return 2 }", 1), ('return "2"; }', 1), ("if (n > 0) { return 2; }", "compile")],
)
def test_in_java_an_error_inside_a_method_costs_that_method(broken, sound):
    needs("javac")
    source = f"""class M {{
        static void estUnePaire() {{}}
        static int a(int n) {{ return 1; }}
        static int b(int n) {{ {broken}
        static int c(int n) {{ try {{ return b(n); }} catch (Exception e) {{ return 2; }} }}
    }}"""
    with running(source, entry="M.java") as program:
        assert outcomes(program, "a", "b", "c") == [sound, "compile", "compile"]


def test_a_file_and_a_notebook_lose_the_same_and_lead_with_the_error(tmp_path):
    functions = [f'def f{k}(n):\n    ">>> f{k}(3)"\n    return n * {k}\n' for k in (2, 3, 4, 5)]
    (tmp_path / "solution.py").write_text("".join(functions))
    assert cli("new", "x", "--from", "solution.py", "--course", "c", cwd=tmp_path).returncode == 0
    functions[0] = functions[0].replace("n * 2", "n / 0")
    functions[3] = functions[3].replace(":", "")
    cells = [{"cell_type": "code", "source": "".join(functions[at : at + 2])} for at in (0, 2)]
    (tmp_path / "a.py").write_text("".join(functions))
    (tmp_path / "a.ipynb").write_text(json.dumps({"cells": cells}))
    for name, place in (("a.py", "line 10"), ("a.ipynb", "cell 2, line 4")):
        shown = cli(name, "--course", "c", cwd=tmp_path).stdout
        assert "10 / 20" in shown
        assert f"Fix the error at {name}, {place}" in shown
        assert "Fix this first\n✗ f5" in shown
