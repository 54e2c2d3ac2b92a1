"""Specs written by hand, as the first release took them: transcripts, with few values or none."""

import pytest
from console import workshop
from support import cli, message

from graders.course import Course, write_files
from graders.grading import Grader

CHECKS = """checks:
  - {id: game.runs, title: Runs, points: 19, transcripts: [a], hint: See the statement.}
  - {id: wording, title: Wording, points: 1, hint: Copy the example.}
"""
LEAP = 'y = int(input("Year: "))\nprint("leap" if y % 4 == 0 and y % 100 else "common")\n'
PARITY = 'n = int(input("Number: "))\nif n % 2:\n    print(n * 3)\n'
TOTAL = """total = 0
try:
    while True:
        total += int(input("Number: "))
except EOFError:
    print("Total:", total)
"""
SPECS = {
    "leap": (LEAP, "Year: «1900»\ncommon\n", ""),
    "odd": (PARITY, "Number: «4»\n", ""),
    "double": ('print(int(input("Number: ")) * 2)', "Number: «21»\n42\n", ""),
    "shout": (
        'print("Loud:", input("Text: ").upper())',
        "Text: «good morning»\nLoud: GOOD MORNING\n",
        "values: {text: {pattern: 'loud: ([A-Z ]+)'}}\n",
    ),
    "celsius": ('print("C:", (float(input("F: ")) - 32) * 5 / 9)', "F: «98.6»\nC: 37.0\n", ""),
    "tip": ('print(f"Tip: {float(input()) / 10:.2f}")', "«25»\nTip: 2.50\n", ""),
    "total": (TOTAL, "Number: «3»\nNumber: «4»\nNumber:\n", ""),
}


def written(folder, name, starter=""):
    solution, text, values = SPECS[name]
    files = {
        "specs/made/exercise.yaml": f"format: 1\npoints: 20\nentry: a.py\n{values}{CHECKS}",
        "specs/made/statement.en.md": "# Made\n",
        "specs/made/transcripts.yaml": repr(
            [{"id": "a", "text": text, "ends": name != "total"}]
        ).replace("'", '"'),
        "reference/made/a.py": solution,
        "student_template/made/a.py": starter,
    }
    write_files(folder, {path: content.encode() for path, content in files.items()})
    return Course(folder).exercise("made")


def graded(exercise, source):
    with Grader(exercise) as grader:
        return grader.grade(workshop.program(exercise, source))


@pytest.mark.parametrize(
    ("name", "source", "mark"),
    [
        ("leap", 'input("Year: ")\nprint("leap")', 0),
        ("leap", 'input("Which year? ")\nprint("It is a common year.")', 19),
        ("double", 'input("Number: ")\nprint(*range(100))', 0),
        ("odd", 'print(int(input("Number: ")) * 3)', 0),
        ("shout", 'print("Loud:", input("Text: "))', 0),
        ("celsius", 'print("C:", (float(input("F: ")) - 32) / 1.8)', 20),
        ("tip", 'print("Tip:", float(input()) / 10)', 19),
        ("tip", 'print(f"Tip: {float(input()) / 10:.2f}".replace(".", ","))', 20),
        ("total", 'while True:\n    input("Number: ")', 0),
        ("total", TOTAL, 20),
    ],
)
def test_what_varies_is_a_value(tmp_path, name, source, mark):
    assert graded(written(tmp_path, name), source).score == mark


def test_a_program_that_goes_on_is_not_blamed_for_our_enter(tmp_path):
    source = 'while True:\n    print(int(input("Number: ")) * 2)'
    assert "should have ended" in message(graded(written(tmp_path, "double"), source), "game.runs")


def test_verify_refuses_a_starter_that_only_loses_the_wording(tmp_path):
    written(tmp_path, "double", 'print("Twice that is", int(input()) * 2)')
    done = cli("verify", "--course", tmp_path)
    assert (done.returncode, "19" in done.stdout) == (1, True)


@pytest.mark.parametrize(
    "body", ['print("#" * (n * (n + 1) // 2))', 'for i in range(n, 0, -1): print("#" * i)']
)
def test_a_printed_drawing_keeps_its_layout(tmp_path, body):
    spec = """format: 1
points: 20
entry: a.py
domains: {n: {min: 1, max: 8}}
checks: [{id: rule.a, title: Stairs, points: 20, function: stairs, arguments: [n], prints: true}]
"""
    solution = 'def stairs(n):\n    for i in range(1, n + 1): print(" " * (n - i) + "#" * i)'
    files = {"specs/made/exercise.yaml": spec, "reference/made/a.py": solution}
    write_files(tmp_path, {path: content.encode() for path, content in files.items()})
    assert graded(Course(tmp_path).exercise("made"), f"def stairs(n):\n    {body}").score == 0
