"""A notebook or a pyodide-mkdocs script is a whole exercise, and its secrets stay secret."""

import io
import json
import zipfile

import pytest
from maker import COUNT, kit_text, made, mark, new
from support import cli

from graders.authoring.handout import markup, mkdocs
from graders.course import Course, content_files
from graders.web import contents


def notebook(*cells):
    """Each cell is its type, its text and perhaps nbgrader's flags."""
    made = [
        {
            "cell_type": kind,
            "source": text.splitlines(keepends=True),
            "metadata": {"nbgrader": dict.fromkeys(flags, True)},
            "outputs": [{"text": "zz_output"}],
        }
        for kind, text, *flags in cells
    ]
    return json.dumps({"nbformat": 4, "cells": made})


NBGRADER = notebook(
    ("markdown", "# Words\n\nWrite `count` and `shout`.\n\n![](plan.png)\n"
     "=== BEGIN MARK SCHEME ===\nzz_scheme\n=== END MARK SCHEME ==="),
    ("code", "%matplotlib inline\ndef is_long(word, n):\n    return len(word) >= n"),
    ("code", "def count(words, n):\n    ### BEGIN SOLUTION\n"
     "    return sum(is_long(zz_word, n) for zz_word in words)\n    ### END SOLUTION", "solution"),
    ("code", "text = ['a', 'bcd']\nassert count(text, 2) == 1", "grade"),
    ("code", "text = ['xy', 'z', 'uv']"),
    ("code", "assert count(text, 2) == 2\n### BEGIN HIDDEN TESTS\ntext.append('zz_hidden')\n"
     "assert count(text, 3) == 1\n### END HIDDEN TESTS", "grade"),
    ("code", "def shout(word):\n    '''\n    >>> shout('zz_doc')\n    '''\n    return word.upper()", "solution"),
    ("code", "### AUTOTEST shout('ab'); shout('c')\n### HASHED AUTOTEST shout('zz_hashed')", "grade"),
    ("markdown", "zz_answer", "solution", "grade"),
)  # fmt: skip
PYODIDE = """# --- PYODIDE:ignore --- #
zz_remark = 1
# --- PYODIDE:env --- #
import js
def is_long(word, n):
    return size(word) >= n
def size(word):
    return len(word)
def zz_oracle(words, n):
    return len([word for word in words if len(word) >= n])
# --- PYODIDE:code --- #
def count(words, n):
    for ... in words:
        ...

def shout(word):
    ...
# --- PMT:corr --- #
def count(words, n):
    return sum(is_long(zz_word, n) for zz_word in words)

def shout(word):
    return word.upper()
# --- PYODIDE:tests --- #
assert count(['a', 'bcd'], 2) == 1
assert shout('ab') == 'AB'
# --- PYODIDE:secrets --- #
@auto_run
def tests():
    assert count(['a', 'bcd'], 2) == 1
    for words in (['zz_hidden'], ['ab', 'c']):
        assert count(words, 3) == zz_oracle(words, 3), "zz_why"
# --- PYODIDE:REM --- #
'''zz_comment'''
"""
PAGE = """---
title: "Words"
author: zz_author
---

Write `#!py count` and `shout`. ![](plan.png)

??? tip "A hint"

    Use a loop.

    ??? success "Solution"

        >>> shout('zz_folded')

<!-- >>> shout('zz_aside') -->
{{ IDE('exo') }}
"""
RIGHT = COUNT + "def shout(word):\n    return word.upper()\n"


def every_byte(files):
    """With what lies inside archives."""
    for name, data in files.items():
        yield name.encode() + data
        if zipfile.is_zipfile(io.BytesIO(data)):
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                yield from every_byte({one: archive.read(one) for one in archive.namelist()})


@pytest.fixture(
    scope="module",
    params=[{"tp1.ipynb": NBGRADER}, {"tp.py": PYODIDE, "statement.md": PAGE}],
    ids=["nbgrader", "pyodide"],
)
def folder(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("formats")
    told = made(folder, request.param | {"plan.png": "a picture"})
    assert "given the code of is_long" in told and "Passed over" not in told
    return folder


def test_the_work_is_graded_with_its_secret_tests(folder):
    spec = Course(folder / "c").exercise("tp").spec
    assert (spec.title, [*spec.functions]) == ("Words", ["count", "shout"])
    assert mark(folder, RIGHT) == 20
    assert mark(folder, RIGHT.replace(">= n:", ">= n and word != 'zz_hidden':")) < 20
    assert mark(folder, (folder / "c/student_template/tp/tp.py").read_text()) == 0


@pytest.mark.parametrize("target", ["student", pytest.param("web", marks=pytest.mark.slow)])
def test_no_byte_of_an_export_is_secret(folder, target, request):
    options = ["--pyodide", request.getfixturevalue("pyodide")] if target == "web" else []
    done = cli("export", target, "tp", "--course", "c", "--out", target, *options, cwd=folder)
    assert done.returncode == 0, done.stderr
    # Python itself, in the site's runtime, has such letters.
    files = {n: d for n, d in content_files(folder / target).items() if not n.startswith("python-")}
    exported = b"\n".join(every_byte(files))
    assert b"'bcd'" in exported and b"plan.png" in exported
    secrets = "hidden hashed word doc scheme answer output oracle why remark comment folded aside"
    assert [s for s in secrets.split() if f"zz_{s}".encode() in exported.lower()] == []
    if target == "student":
        assert mark(folder, RIGHT, "student") == 20


def test_nbgraders_points_keep_their_proportions(tmp_path):
    book = json.loads(NBGRADER)
    for at, points in {3: 1, 5: 2, 7: 1, 8: 5}.items():
        book["cells"][at]["metadata"]["nbgrader"]["points"] = points
    told = made(tmp_path, {"tp1.ipynb": json.dumps(book), "plan.png": "a picture"})
    assert "Its other cells (points: 5)" in told
    assert mark(tmp_path, COUNT) == 15


def test_a_plain_notebook_gives_headers_and_its_errors_name_the_cell(tmp_path):
    cells = [
        ("markdown", "Write `count`."),
        ("code", "def count(words, n):\n    for ... in words:"),
        ("code", COUNT.replace("total += 1", "total += one")),
        ("code", "assert count(['a', 'bcd'], 2) == 1"),
    ]
    error = " ".join(new(tmp_path, {"tp.ipynb": notebook(*cells)}).stderr.split())
    assert "tp.ipynb, cell 4:1:" in error and "At tp.ipynb, cell 3:5: NameError" in error
    cells[2] = ("code", COUNT)
    made(tmp_path, {"tp.ipynb": notebook(*cells)})
    assert "total" not in kit_text(tmp_path).partition("README")[0]
    assert "for ... in words" in (tmp_path / "kit/statement.md").read_text()
    assert mark(tmp_path, COUNT) == 20


@pytest.mark.parametrize(
    ("old", "new_", "words"),
    [
        ("PMT:corr", "PMT:ignore", "has no corr section"),
        ("import js", "## {{ common:env }}", "tp.py:4 takes in a section"),
        ("word.upper()", "word.uper()", "At tp.py:23: AttributeError"),
    ],
)
def test_a_faulty_script_is_refused_at_its_own_line(tmp_path, old, new_, words):
    assert words in " ".join(new(tmp_path, {"tp.py": PYODIDE.replace(old, new_)}).stderr.split())


def test_mkdocs_is_shown_as_it_reads():
    page = '#\xa0Words\n!!! note\n    ```\n    !!! kept\n    ```\n\n    === "Tab"\n        Text.\nEnd.\n'
    assert mkdocs.title_of(page) == "Words"
    assert mkdocs.plain(page) == (
        "# Words\n> **Note**\n>\n> ```\n> !!! kept\n> ```\n>\n> > **Tab**\n> >\n> > Text.\n>\n\nEnd.\n"
    )
    assert markup.secret_lines(PAGE) == {12, 13, 14, 16}


@pytest.mark.parametrize("folder", [{"tp.py": PYODIDE, "statement.md": PAGE}], indirect=True)
def test_a_hint_stays_folded_on_the_site(folder):
    course = Course(folder / "c")
    exercise = course.exercise("tp")
    page = contents.described(course, exercise, contents.frozen(course, exercise, 0, "auto"))
    html = page["statement"]["en"]
    assert "<details>\n<summary><strong>A hint</strong></summary>\n<p>Use a loop.</p>" in html
    assert html.startswith("<h1>Words</h1>\n<p>Write <code>count</code>") and "IDE" not in html
    assert "???" not in cli("show", "tp", "--course", "c", cwd=folder).stdout
