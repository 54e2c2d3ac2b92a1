"""Reading source, advice on errors, and code that is newer than the grader's language."""

import sys

import pytest
from msgspec import structs
from support import COURSE, edited, grader, message, running

from graders import languages
from graders.checks import failures
from graders.grading import Grader
from graders.report.words import Words
from graders.running.events import Failure

PYTHON, JAVA = languages.named("python"), languages.named("java")
SCRIPT = '''\
"""def ghost(): import phantom"""
import os.path, a as b  # import c
from . import d
from e.f import (
    g,
)
class K:
    def m(self): pass
def top(x,
        y):
    def inner(): return input()
square = lambda n: n * n
'''


@pytest.mark.parametrize("flaw", ["", "if x = 1\n", "print('a'\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_python_outline(flaw, encoding):
    outline = PYTHON.outline((SCRIPT + flaw).replace("\n", "\r\n").encode(encoding))
    assert [(d.name, d.line, d.scope) for d in outline.definitions] == [
        ("K", 7, "top"),
        ("m", 8, "member"),
        ("top", 9, "top"),
        ("inner", 11, "local"),
        ("square", 12, "top"),
    ]
    assert outline.imports[:5] == ["os.path", "a", ".", ".d", "e.f"]
    assert outline.reads
    assert not outline.names & {"ghost", "phantom", "c"}


@pytest.mark.parametrize("end", ["}", ""])
def test_a_java_program_reaches_the_classes_that_its_code_names(end):
    files = {
        "A.java": f'class A {{ /* C */ static void main() {{ B.f("C"); }} {end}'.encode(),
        "B.java": f"class B {{ static int f(String s) {{ return 1; }} {end}".encode("utf-16"),
        "C.java": b"class C { A a; }",
    }
    assert list(JAVA.reach("A.java", files)) == ["A.java", "B.java"]
    assert [JAVA.outline(data).acts for data in files.values()] == [True, False, False]


@pytest.mark.parametrize(
    ("source", "others", "advice"),
    [
        ("import math\nmath.arrondi(1)", {}, "The module math has nothing called arrondi"),
        ("import random\nrandom.randInt(1)", {}, "Did you mean randint?"),
        ("[].add(1)", {}, "A value of type list"),
        ("class A: pass\nA().n", {}, "self.n"),
        ("random.randint(1, 2)", {}, "Add import random"),
        ("import random\nrandom()", {}, "A module is called"),
        ("range(4 / 2)", {}, "use // or int()"),
        ("'a' * 2.0", {}, "use // or int()"),
        ("int('2.5')", {}, "Read it with float()"),
        ("import sys\nsys.stdout.close()\nprint()", {}, "after it has been closed"),
        ("import random", {"random.py": b"import random\nrandom.seed()"}, "Rename your random.py"),
        ("from string import digits", {"string.py": b""}, "Rename your string.py"),
        ("import csv\ncsv.reader", {"csv.py": b"x = 1"}, "Rename your csv.py"),
        ("from random import *\nrandint(1, 2)", {"random.py": b""}, "Rename your random.py"),
        ("import a", {"a.py": b"import b\nn = 1", "b.py": b"import a\na.n"}, "import each other"),
    ],
)
def test_advice_fits_the_error(source, others, advice):
    with running(source, others=others) as program:
        notes = failures.of_dialogue(program.play([]), program).notes
    english = " ".join(map(Words("en"), notes))
    assert advice in english
    assert ("self." in english) == ("self." in advice)
    assert all(map(Words("fr"), notes))


def later_than_this(version):
    return version if version and version > sys.version_info[:2] else None


@pytest.mark.parametrize(
    ("source", "version"),
    [
        ('print(f"{d["a"]:>{w}} {{x}} {a != b!r} {c = }")', (3, 12)),
        ("print(f'{'\\n'.join(x)}', 'l\\'an')  # l'an", (3, 12)),
        ('print(f"{\n1 # one\n}")', (3, 12)),
        ('print(F"{f"{"a" if x else "b"}"}")', (3, 12)),
        ("def first[T: (int, str)](x: list[T]): pass", (3, 12)),
        ("type Pair[T] = tuple[T, T]", (3, 12)),
        ("class Box[T = int]: pass", (3, 13)),
        ('x = t"{a}" + f"{"b"}"', (3, 14)),
        ("try: pass\nexcept ValueError, EOFError: pass", (3, 14)),
        ("x = [*a for a in b]", (3, 15)),
        ("try: pass\nexcept ValueError, e: pass", None),
        ("print(f'l'argent {x}')", None),
        ('print(f"{x")', None),
        ('print(f"{}")', None),
        ('print(f"{x}}")', None),
        ('print(f"{d["a"]}"', None),
        ("def f[x]:\n  pass", None),
        ('f"{' * 5000, None),
    ],
    ids=lambda value: str(value)[:40],
)
def test_syntax_is_only_called_newer_if_it_is_right(source, version):
    novelty = PYTHON.novelty(Failure("SyntaxError"), source.encode())
    assert (novelty and novelty.needed) == later_than_this(version)


@pytest.mark.parametrize(
    ("source", "version"),
    [
        ("class A:\n  def f(self) -> A: pass", (3, 14)),
        ("def f(a: Unknown): pass", None),
        ("from itertools import batched", (3, 12)),
        ("import math\nmath.fma(1, 2, 3)", (3, 13)),
    ],
)
def test_newer_behaviour_is_named_too(source, version):
    with running(source) as program:
        run = program.play([])
        is_newer = run.is_broken and failures.of_dialogue(run, program).kind == "unavailable"
    assert is_newer == bool(later_than_this(version))


def test_newer_syntax_is_undecided_unless_the_course_declares_its_version():
    program = edited("pari", ("\ndef ", "\nlazy import os\ndef "))
    report = grader("pari").grade(program)
    assert {c.status for c in report.checks if c.id.startswith(("rule.s", "game"))} == {"undecided"}
    assert "needs Python 3.15" in message(report, "rule.pair")
    with Grader(structs.replace(COURSE.exercise("pari"), python="3.11")) as declared:
        report = declared.grade(program, ["rule.pair"])
    assert report.checks[0].status == "failed"
    assert "This course uses Python 3.11" in message(report, "rule.pair")


@pytest.mark.parametrize(
    ("language", "source"),
    [
        (PYTHON, 'f("é\\n", -2.5, 1_000, 1e3)  # "no" 7\nprint(f"a{g(\'b\'):>9}")'),
        (
            JAVA,
            'class A { int n = f("\\u00e9\\n", -2.5f, 1_000L, 1000.0, /* "no" 7 */ "a", \'b\'); }',
        ),
    ],
)
def test_constants(language, source):
    outline = language.outline(source.encode())
    assert (outline.strings, outline.numbers) == (["é\n", "a", "b"], ["-2.5", "1000", "1000.0"])


@pytest.mark.parametrize(
    ("language", "source"),
    [
        (PYTHON, 'w = "x,y".split(",")\nif a == "o" or a.endswith("s"): print("a == \'b\'")'),
        (
            JAVA,
            'class A { void f() { var w = "x,y".split(",");'
            """ if (c == 'o' || a.endsWith("s")) g("a == 'b'"); } }""",
        ),
    ],
)
def test_what_a_program_looks_for(language, source):
    outline = language.outline(source.encode())
    assert outline.strings[:2] == ["x", "y"]
    assert outline.sought == [",", "o", "s"]
