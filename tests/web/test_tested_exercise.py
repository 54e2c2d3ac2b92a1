"""A teacher's own tests, and a predicate, on the exported site."""

import zipfile

import pytest
from playwright.sync_api import sync_playwright
from support import cli, needs, replace_in
from web.student import Student

from graders.course import write_files

pytestmark = pytest.mark.slow

SOLUTION = """\
def divisor(n):
    return next(d for d in range(2, n + 1) if n % d == 0)

def total():
    print(int(input()) + int(input()))
"""
TESTS = """\
import pytest
from hypothesis import given, settings, strategies as st
from solution import divisor, total

@settings(max_examples=10)
@given(st.integers(2, 60))
def test_divisor(n):
    assert divisor(n) > 1 and n % divisor(n) == 0

def test_total(monkeypatch, capsys, tmp_path):
    typed = iter(["2", "5"])
    monkeypatch.setattr("builtins.input", lambda *_: next(typed))
    total()
    assert capsys.readouterr().out == "7\\n"

@pytest.mark.hidden
def test_unseen():
    assert 7919 % divisor(7919) == 0
"""


def test_public_tests_run_in_the_browser(tmp_path, pyodide, serving):
    write_files(tmp_path, {"solution.py": SOLUTION.encode(), "test_tp.py": TESTS.encode()})
    options = ["--course", "c", "--sandbox", "none"]
    done = cli(
        "new", "tp", "--from", "solution.py", "--tests", "test_tp.py", *options, cwd=tmp_path
    )
    assert done.returncode == 0, done.stderr
    predicate = "def divides(n, result):\n    return result > 1 and n % result == 0\n"
    (tmp_path / "c/specs/tp/checks.py").write_text(predicate)
    replace_in(
        tmp_path / "c/specs/tp/exercise.yaml", "ask: true", "ask: true\n    accepts: divides"
    )
    done = cli("export", "web", "tp", "--out", "www", "--pyodide", pyodide, *options, cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    with zipfile.ZipFile(next(tmp_path.glob("www/*/course.zip"))) as course:
        assert not any(b"7919" in course.read(name) for name in course.namelist())
    with sync_playwright() as playwright, serving(tmp_path / "www") as (address, _):
        page = playwright.chromium.launch(executable_path=needs("chromium")).new_page()
        page.goto(address)
        student = Student(page)
        student.until("ready")
        student.write(
            "def divisor(n): return n\ndef total(): print(eval(input('a') + '+' + input()))"
        )
        assert "15 / 15" in student.check()
        student.write("def divisor(n): return 2\ndef total(): print(input() + input())")
        report = student.check()
        assert "0 / 15" in report and "divisor(3)" in report
