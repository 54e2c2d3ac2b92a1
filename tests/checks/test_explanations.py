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
        ("t = [4, 5]\nt[len(t)]", "from 0 to 1. Here, t is [4, 5], len(t) is 2", "t a 2 éléments"),
        ("t = []\nt.pop()", "t is empty", "t est vide"),
        ("n = 3\nn[0]", "they follow a whole number. Here, n is 3", "ils suivent un entier"),
        ("t = [1]\nt.pop[0]", "use parentheses", "il faut des parenthèses"),
        ("t = [1]\nfor i in len(t): pass", "write range(len(t))", "len(t) est un entier"),
        ("t = [1]\nt += 2", "write t.append(2)", "écrivez t.append(2)"),
        ("t = [1]\nt(0)", "they follow a list", "utilisez des crochets"),
        ("max = 0\nmax(1, 2)", "Your variable max hides", "Votre variable max masque"),
        ("t = [1]\nt.remove(2)", "not there. Here, t is [1]", "t vaut [1]"),
        ("t = ()\nmax(t)", "something empty", "séquence vide"),
        ("t = (1,)\nt + 2", "join a tuple to another", "reçoit ici un entier"),
        ("t = [1]\nrange(t)", "a list is given", "et non une liste"),
        ("t = None\n1 in t", "t is None here", "t vaut None ici"),
        ("def f():\n  n += 1\nf()", "n has no value yet", "n n'a pas encore de valeur"),
        ("n = 0\ndef f():\n  n += 1\nf()", "not for the n outside", "variable locale"),
        ("date = 1\nday", "The variables here are: date", "connues ici sont\u00a0: date"),
    ],
)
def test_common_errors(source, english, french):
    with running(source) as program:
        finding = failures.of_dialogue(program.play(["1"]), program)
    assert finding.places[-1].code in source
    assert english in " ".join(map(Words("en"), finding.notes))
    assert french in " ".join(map(Words("fr"), finding.notes))


@pytest.mark.parametrize(
    ("source", "right", "wrong"),
    [
        ("price = '2.5'\nprice > 2", "convert it with float()", "int()"),
        ("price = input()\nprice > 2", "with float() if it can have decimals", "return"),
        ("name = 'Ada'\nname > 2", "name is 'Ada'", "convert"),
        ("t, x = [], []\nx += t.append(1)", "t.append(1) is None: append works in place", "return"),
        ("lst = [1]\nprint(st)", "Did you mean lst?", "str"),
        ("sorted_seq", "does not know the name", "Did you mean"),
        ("class A:\n  def f(self): pass\nA().f(1)", "more values than", "start with self"),
    ],
)
def test_advice_that_may_be_wrong_is_left_out(source, right, wrong):
    with running(source) as program:
        finding = failures.of_dialogue(program.play(["1"]), program)
    told = " ".join(map(Words("en"), finding.notes))
    assert right in told and wrong not in told


def test_explaining_an_error_runs_none_of_the_program_again():
    source = "def f():\n    print('once')\n    return [1]\nf()[3]"
    with running(source) as program:
        run = program.play([])
    assert (run.outputs, run.ending.error.kind) == (["once\n"], "IndexError")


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
