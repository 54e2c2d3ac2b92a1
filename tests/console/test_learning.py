"""What is learnt of each prompt from the examples, and what a spec may write in its place."""

from pathlib import Path

import pytest
from console import workshop
from support import replace_in

from graders.authoring import mutants
from graders.checks.runs import drafts, search
from graders.course import Course, transcript
from graders.oracle import consult
from graders.running.dialogue import Run

UNITS = """import sys
SIZES = {"cm": 1, "m": 100}
if len(sys.argv) != 3:
    sys.exit("Two arguments, please")
if sys.argv[2] not in SIZES:
    sys.exit("No such unit")
print(int(sys.argv[1]) * SIZES[sys.argv[2]])
"""
SIZE = 'while not 4 <= (n := int(input("Taille : "))) <= 12: pass\nprint("#" * n)'
DAYS = (
    'n, total, tour = int(input("Tour 1 : ")), 0, 1\nwhile n != -1:\n'
    '    total, tour = total + n, tour + 1\n    n = int(input(f"Tour {tour} : "))\nprint(total)'
)


def learnt(folder, solution, runs):
    examples = "".join(f"$ python a.py {run}\n\n" for run in runs)
    return workshop.make(folder, "a.py", {"a.py": solution, "examples.txt": examples})[0]


def typed(*runs):
    return ["".join(f"\n«{line}»" for line in run.split("⏎")) for run in runs]


def traits(exercise, *runs):
    with consult(exercise) as oracle:
        inputs = drafts.inputs_of(oracle)
        cases = (inputs.rated(inputs.reference.play(run).case) for run in runs)
        return [" ".join(trait.rpartition(": ")[2] for trait in case.traits) for case in cases]


@pytest.mark.parametrize(
    ("solution", "shown", "expected"),
    [
        (
            'print(float(input("n ? ")) * 2)',
            ["5", "12"],
            {"20": "", "0": "zero", "-3": "negative", "2.5": "decimal", "9000": "large"},
        ),
        ('print(len(input("Code : ")))', ["ab12", "7x", "q"], {"0a9": "", "a-1": "signs"}),
        (
            'print(input("Heure : ") * 2)',
            ["7:30"],
            {"9:05": "", "9:5": "form", "9:115": "large"},
        ),
        (
            'print(input("Texte : ").split())',
            ["un mot"],
            {"le chat": "", "un  mot": "loose-spaces"},
        ),
        ('print(input("Liste : ").split())', ["3 5 9", "2 7"], {"1 2 8": "", "4 4": "repeats"}),
        (
            'print(1 if input("Encore (o/n) ? ").lower() in ("o", "oui") else 0)',
            ["o"],
            {"n": "", "O": "case", "oui": "synonym", "x": "other"},
        ),
        (SIZE, ["5", "20⏎7"], {"13⏎12": "", "3⏎4": "", "-2⏎4": "negative"}),
        ('print(input("Nom : ").lower())', ["unMot", "mot"], {"leChat": "", "Chat": "layout"}),
        ('print(input("Prix : ")[1:])', ["$4.50", "$12.25"], {"$3.00": "", "$3.5": "form"}),
        (SIZE, ["5", "7"], {"12": "", "13⏎12": "refused"}),
        (DAYS, ["5⏎0⏎8⏎-1"], {"0⏎3⏎-1": "", "-1": "at-once", "4⏎-2⏎-1": "negative"}),
    ],
)
def test_what_sets_a_run_apart(tmp_path, solution, shown, expected):
    exercise = learnt(tmp_path, solution, typed(*shown))
    runs = (Run(tuple(lines.split("⏎"))) for lines in expected)
    assert dict(zip(expected, traits(exercise, *runs), strict=True)) == expected


def test_arguments_are_likely_as_the_examples_call_the_program(tmp_path):
    exercise = learnt(tmp_path, UNITS, ["4 m", "3 foot", "5"])
    calls = ("7 cm", "2 inch", "9", "4 m m")
    runs = (Run(arguments=tuple(call.split())) for call in calls)
    assert traits(exercise, *runs) == ["", "", "", "length"]
    assert exercise.spec.program.any_errors


def test_an_option_stays_where_the_examples_put_it(tmp_path):
    solution = "import sys\nprint(int(sys.argv[-1]) * (int(sys.argv[2]) if sys.argv[2:] else 2))\n"
    with consult(learnt(tmp_path, solution, ["13", "--times 3 25", "--times 8 4"])) as oracle:
        runs = [case.run for case in drafts.draft(oracle) if not case.traits]
    firsts = {(len(run.arguments), run.arguments[0].strip("0123456789")) for run in runs}
    assert firsts == {(1, ""), (3, "--times")}


def test_written_forms_are_vouched_and_nothing_else_is_tried(tmp_path):
    exercise = learnt(tmp_path, SIZE, typed("5"))
    asks = '  asks: {"Taille :": {takes: ["{4..9}"], bad: ["{13..15}"], once: true}}\n'
    replace_in(exercise.spec_folder / "exercise.yaml", "  ask: true\n", asks)
    with consult(Course(exercise.root).exercise(exercise.id)) as oracle:
        cases = drafts.draft(oracle)
    assert {case.standing for case in cases} == {"vouched"}
    assert {int(line) for case in cases for line in case.run.lines} == {*range(4, 10), 13, 14, 15}


@pytest.mark.parametrize(
    ("text", "inputs"),
    [
        ("$ python a.py\nNom : « Ada »\n", [["Ada"]]),
        ("$ python a.py\n«Ada»\n\n$ python a.py\n« Ada »\n", [["Ada"], [" Ada "]]),
        ("$ python a.py\nNom : «Ada»\nBonjour « Ada »\n", [["Ada"]]),
        ("$ python a.py\n" + transcript.join(["", ""], [" Ada"]), [[" Ada"]]),
    ],
)
def test_spaces_inside_the_marks(text, inputs):
    assert [transcript.parse(block).inputs for _, block in transcript.blocks(text)] == inputs


def test_an_example_may_have_files_and_draws_of_its_own():
    files, draws = {'a "b".txt': "é\n«1»", "gone.txt": None}, (0.0, 0.25)
    example = transcript.parse(f"$ python a.py\n{transcript.settings(files, draws)}«2»\n")
    assert (example.files, example.draws, example.inputs) == (files, draws, ["2"])


def test_hypothesis_finds_runs_for_the_mutants_that_survive(tmp_path, monkeypatch):
    monkeypatch.setattr(search.Search, "_spend", lambda *_: None)
    solution = 'n = int(input("n ? "))\nprint(n * n if n % 2 else n + 3)'
    exercise = learnt(tmp_path, solution, typed("5"))
    with consult(exercise, cached=False) as oracle:
        found = mutants.search(oracle).found
    mutants.keep(exercise, found)
    with consult(Course(exercise.root).exercise(exercise.id), cached=False) as oracle:
        assert {int(case.run.lines[0]) % 2 for case in drafts.draft(oracle)} == {0, 1}


def test_a_sentence_about_an_empty_item_may_be_reworded_like_any_other(tmp_path):
    entry, _, files, answers = workshop.read(Path(__file__).parent / "exercises/courses.txt")
    exercise, _ = workshop.make(tmp_path, entry, files)
    programs = {"ada": workshop.program(exercise, answers["with functions"][0])}
    assert workshop.settled(exercise, programs, {"ada"})[2] == []
