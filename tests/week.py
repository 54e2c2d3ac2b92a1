"""A tiny course with one assignment: two exercises of functions, and two console programs."""

import json

from graders.course import write_files

AIRE = "def aire(largeur, hauteur):\n    return largeur * hauteur\n"
DOUBLE = "def double(n):\n    return 2 * n\n"
DEGRES = (
    'celsius = int(input("Température en Celsius : "))\n'
    'print("Soit", celsius * 9 // 5 + 32, "degrés Fahrenheit")\n'
)
MAJEUR = (
    'age = int(input("Quel âge avez-vous ? "))\n'
    'print("Vous êtes", "majeur" if age >= 18 else "mineur")\n'
)
SOLUTIONS = {"aire": AIRE, "double": DOUBLE, "degres": DEGRES, "majeur": MAJEUR}
COURSE_FILE = """format: 1
lang: en
assignments:
  semaine3:
    exercises: {aire: 2, double: 1, degres: 1, majeur: 1}
    due: 2026-10-05 18:00
    late: {per-day: 2, at-most: 5}
"""
_FUNCTION = """domains: {n: {min: 0, max: 3}}
checks: [{id: rule.main, title: Result, points: 20, function: %s, arguments: [%s]}]
"""
_CONSOLE = """values: {result: {pattern: '%s'}}
checks: [{id: transcript.main, title: Result, points: 20, transcripts: [one]}]
"""
_SPECS = {
    "aire": _FUNCTION % ("aire", "n, n"),
    "double": _FUNCTION % ("double", "n"),
    "degres": _CONSOLE % r"(\d+) degres",
    "majeur": _CONSOLE % "(majeur|mineur)",
}
_RUNS = {
    "degres": "Température en Celsius : «100»\nSoit 212 degrés Fahrenheit\n",
    "majeur": "Quel âge avez-vous ? «18»\nVous êtes majeur\n",
}


def write_texts(folder, texts):
    write_files(folder, {n: t.encode() if isinstance(t, str) else t for n, t in texts.items()})
    return folder


def write_course(folder, settings=COURSE_FILE):
    texts = {"course.yaml": settings}
    for name, solution in SOLUTIONS.items():
        texts |= {
            f"specs/{name}/exercise.yaml": f"format: 1\n{_SPECS[name]}",
            f"specs/{name}/statement.en.md": f"# About {name}\n",
            f"reference/{name}/{name}.py": solution,
            f"student_template/{name}/{name}.py": "# To do\n",
        }
    for name, text in _RUNS.items():
        texts[f"specs/{name}/transcripts.yaml"] = json.dumps([{"id": "one", "text": text}])
    return write_texts(folder, texts)


def with_tests(course):
    """`double` is then graded by a teacher's own test, which any wrong program sends to pytest."""
    spec = """format: 2
tests: {file: test_double.py, modules: [double], names: [double]}
checks: [{id: rule.main, title: Result, points: 20, test: test_double}]
"""
    test = """from hypothesis import given, settings, strategies
from double import double

@settings(max_examples=5)
@given(strategies.integers(1, 9))
def test_double(n):
    assert double(n) == n + n
"""
    home = course / "specs/double"
    write_texts(home, {"exercise.yaml": spec, "tests/test_double.py": test})
    return course


def notebook(*cells):
    """A cell that starts with `## ` is text."""
    kinds = ("markdown" if cell.startswith("## ") else "code" for cell in cells)
    listed = [{"cell_type": k, "source": c} for k, c in zip(kinds, cells, strict=True)]
    return json.dumps({"nbformat": 4, "cells": listed})
