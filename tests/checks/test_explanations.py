import json

import pytest
from support import edited, grade_path, message, running

from graders.checks import failures
from graders.report.words import Words


@pytest.mark.parametrize(
    ("source", "english", "french"),
    [
        ("if 1:\nprint(1)", "must be indented", "décalée vers la droite"),
        ("x = 1\n  y = 2", "does not line up", "même colonne"),
        ("total = 1\nprint(totl)", "Did you mean total?", "Vouliez-vous dire total"),
        ("print('a' + 1)", "cannot join a text and a number", "un texte et un nombre"),
        ("print(input() > 0)", "convert it with int()", "convertissez-le avec int()"),
        ("class A:\n  def f(): pass\nA().f()", "start with self", "commencent par self"),
        ("class A:\n  n = 1\n  def f(self): n\nA().f()", "written self.n", "self.n"),
        ("print 'salut'", "Python 2", "Python 2"),
        ("raw_input()", "Python 2", "Python 2"),
    ],
)
def test_common_errors(source, english, french):
    with running(source) as program:
        finding = failures.of_dialogue(program.play(["1"]), program)
    assert finding.places[-1].code in source
    assert english in " ".join(map(Words("en"), finding.notes))
    assert french in " ".join(map(Words("fr"), finding.notes))


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_an_encoding_that_python_refuses_is_named(tmp_path, encoding):
    (tmp_path / "pari.py").write_bytes("print('é')\n".encode(encoding))
    assert "Save it again as UTF-8" in message(
        grade_path(tmp_path / "pari.py", "pari"), "rule.pair"
    )


def notebook(path, *cells):
    kinds = [{"cell_type": "markdown", "source": ["# Mon TP"]}]
    kinds += [{"cell_type": "code", "source": cell.splitlines(keepends=True)} for cell in cells]
    path.write_text(json.dumps({"nbformat": 4, "cells": kinds}))
    return path


def test_notebooks(tmp_path):
    rules, game = edited("pari").files["pari.py"].decode().split("def lireLeMontant")
    cells = ["%matplotlib inline\n!pip install x", rules, "%%html\n<b>", f"def lireLeMontant{game}"]
    assert grade_path(notebook(tmp_path / "tp.ipynb", *cells), None).score == 20
    cells[3] = cells[3].replace("montant = int(input", "montant = itn(input", 1)
    report = grade_path(notebook(tmp_path / "tp.ipynb", *cells), "pari")
    assert "tp.ipynb, cell 5, line 2, in lireLeMontant" in message(report, "game.pair")
