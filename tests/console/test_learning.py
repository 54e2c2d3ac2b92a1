"""What is learnt of each question, from the examples, the solution and the statement."""

import pytest
from console import workshop

from graders.checks.dialogue.repertoire import repertoire_of
from graders.checks.dialogue.stage import Question
from graders.course import transcript
from graders.course.document import Document
from graders.course.program import FoundRun
from graders.oracle import consult

UNITS = """import sys
SIZES = {"cm": 1, "m": 100}
if len(sys.argv) != 3:
    sys.exit("Two arguments, please")
if sys.argv[2] not in SIZES:
    sys.exit("No such unit")
print(int(sys.argv[1]) * SIZES[sys.argv[2]])
"""


def learnt(folder, solution, runs, statement=""):
    examples = "".join(f"$ python a.py {run}\n\n" for run in runs)
    files = {"a.py": solution, "examples.txt": examples}
    return workshop.make(folder, "a.py", files, statement=statement)[0]


@pytest.mark.parametrize(
    ("prompt", "typed", "statement", "form"),
    [
        ("Hauteur", "5", "", "{2..5}"),
        ("Hauteur", "5", "Une hauteur impaire, au moins 1.", "{1|3|5|7}"),
        ("Hauteur (1-9)", "5", "", "{1..9}"),
        ("Heure", "7:30", "", "{1..23}:{00..59}"),
        ("Heure", "7h30", "", "{1..23}h{00..59}"),
        ("Code", "12", "Un entier entre 10 et 40.", "{10..40}"),
        (
            "Date",
            "31/12/1999",
            "Date : its year is from 1600 to 2100.",
            "{02..31}/{02..12}/{1600..2100}",
        ),
    ],
)
def test_how_far_a_number_goes(tmp_path, prompt, typed, statement, form):
    exercise = learnt(tmp_path, f'print(input("{prompt} : ") * 2)', [f"\n«{typed}»"], statement)
    assert [ask.takes for ask in exercise.spec.program.asks.values()] == [(form,)]


def test_only_the_argument_at_fault_is_bad(tmp_path):
    statement = "It takes exactly two arguments, and says in your own words what is wrong."
    exercise = learnt(tmp_path, UNITS, ["4 m", "3 foot", "5"], statement)
    asks = exercise.spec.program.asks
    assert (asks["argument 1"].bad, asks["argument 2"].bad) == ((), ("{like foot}",))
    assert "a.py 4 m m" in (exercise.spec_folder / "runs.txt").read_text(encoding="utf-8")
    assert exercise.spec.program.any_errors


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


def test_an_option_stays_where_the_examples_put_it(tmp_path):
    solution = "import sys\nprint(int(sys.argv[-1]) * (int(sys.argv[2]) if sys.argv[2:] else 2))\n"
    exercise = learnt(tmp_path, solution, ["13", "--times 3 25", "--times 8 4"])
    runs = Document(exercise.spec_folder / "runs.yaml").load(tuple[FoundRun, ...])
    firsts = {(len(run.arguments), run.arguments[0].strip("0123456789")) for run in runs}
    assert firsts == {(1, ""), (3, "--times")}


def test_a_number_that_is_only_bad_beside_others_is_not_refused_alone(tmp_path):
    solution = (
        "import sys\nlow, high = map(int, sys.argv[1:])\n"
        "if low > high:\n    sys.exit('Empty')\nprint(*range(low, high + 1))\n"
    )
    with consult(learnt(tmp_path, solution, ["1 5", "0 20", "9 3"])) as oracle:
        cases = repertoire_of(oracle).cases
    assert {(bool(case.refused), case.status) for case in cases} == {(False, 0), (True, 1)}


@pytest.mark.parametrize(
    ("solution", "typed", "statement", "allowed", "excluded"),
    [
        ('print(len(input("Code : ")))', ["ab12", "7x", "q"], "", "0a9", "a-1"),
        ('print(2 * int(input("Code : ")[:-1]))', ["30m", "125m", "88"], "", "45m", "0m9"),
        ('print(input("Texte : ").split())', ["un mot"], "Any number of spaces.", "un  mot", " un"),
        ('print(float(input("Note : ").replace(",", ".")))', ["3,5", "12"], "", "7,5", "4,5,6"),
        ('print("#" * int(input("Côté : ")))', ["5"], "Un entier (1 ≤ n ≤ 19).", "19", "20"),
        ('print("abcdef".find(input("Case : ")[0]))', ["d4", "a1"], "", "f2", "q2"),
        ('print(ord(input("Lettre : ")))', ["d", "a"], "", "q", "Q"),
        ('print(len(input("Main : ")))', ["R 7", "9 V 10", "8 7 D"], "", "V V 9", "R 2"),
        ('print(*range(2, int(input("Fin : ")) + 1), "et voilà")', ["6"], "De 2 à 9.", "2", "1"),
        ('while len(input("Code : ")) != 4: print("Non")', ["2718", "31»\n«4159"], "", "0042", "a"),
    ],
)
def test_what_an_answer_may_be(tmp_path, solution, typed, statement, allowed, excluded):
    exercise = learnt(tmp_path, solution, [f"\n«{line}»" for line in typed], statement)
    (question,) = map(Question, exercise.spec.program.asks.values())
    assert [bool(question.form_of(line)) for line in (allowed, excluded)] == [True, False]


def test_a_range_refused_from_above_is_refused_from_below(tmp_path):
    solution = 'while not 4 <= (n := int(input("Taille : "))) <= 12: pass\nprint("#" * n)'
    exercise = learnt(tmp_path, solution, ["\n«5»", "\n«20»\n«7»"], "Une taille de 4 à 12.")
    assert exercise.spec.program.asks["Taille :"].bad == ("{13..20}", "{1..3}")


def test_a_numbered_question_is_one_question_before_its_loop_and_in_it(tmp_path):
    solution = (
        'n, total, tour = int(input("Tour 1 : ")), 0, 1\nwhile n != -1:\n'
        '    total, tour = total + n, tour + 1\n    n = int(input(f"Tour {tour} : "))\nprint(total)'
    )
    exercise = learnt(tmp_path, solution, ["\n«5»\n«0»\n«8»\n«-1»"])
    assert {name: ask.also for name, ask in exercise.spec.program.asks.items()} == {
        "Tour … :": ("Tour 1 :",)
    }
