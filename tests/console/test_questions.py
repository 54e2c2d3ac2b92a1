"""A console exercise through the commands: its questions, its answers, and edits of its solution."""

import json
import re
import shutil

import pytest
from support import cli, cli_json, replace_in
from week import write_texts

from graders.course import transcript

SOLUTION = """mark = int(input("Mark: "))
print("Honours" if mark >= 14 else "Pass" if mark >= 10 else "Fail")
"""
EXAMPLES = "$ python tp.py\nMark: «18»\nHonours\n\n$ python tp.py\n«11»\n\n$ python tp.py\n«6»\n"
STRICT = SOLUTION.replace(">= 14", "> 14")
WARY = SOLUTION.replace("print(", "assert 0 <= mark <= 20\nprint(")
WHERE = ("--course", "c", "--exercise", "tp")


def new(folder, texts, *options):
    write_texts(folder, texts)
    given = ("--examples", "examples.txt") if "examples.txt" in texts else ()
    done = cli("new", "tp", "--from", "tp.py", *given, *options, "--course", "c", cwd=folder)
    assert done.returncode == 0, done.stderr
    return folder


def marks(folder, source, course="c"):
    """Its score, and its undecided points."""
    write_texts(folder, {"mine.py": source})
    report = cli_json("mine.py", "--course", course, "--exercise", "tp", cwd=folder)[1]
    return report["score"], report["undecided"]


def questions(folder, *arguments):
    done = cli("questions", *arguments, "--format", "json", cwd=folder)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)["questions"]


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    return new(tmp_path_factory.mktemp("made"), {"tp.py": SOLUTION, "examples.txt": EXAMPLES})


@pytest.fixture
def folder(made, tmp_path):
    return shutil.copytree(made, tmp_path / "copy")


@pytest.mark.slow
def test_a_class_is_settled_by_questions_that_a_kit_then_keeps(folder):
    write_texts(folder, {"class/ada/tp.py": WARY, "class/bo/tp.py": STRICT})
    assert cli("batch", "class", *WHERE, "--out", "out", "--jobs", "1", cwd=folder).returncode == 0
    asked, left = [], questions(folder, "out")
    while left:
        (mark,) = map(int, transcript.parse(left[0]["input"]).inputs)
        asked.append(mark)
        left = questions(folder, "out", "--yes" if 0 <= mark <= 20 else "--no", left[0]["id"])
    assert (14 in asked, len(asked) <= 3) == (True, True)
    students = json.loads((folder / "out/results.json").read_bytes())["students"]
    assert {one["id"]: one["mark"] for one in students} == {"ada": 20, "bo": 14}
    assert (
        cli("export", "student", "tp", "--course", "c", "--out", "kit", cwd=folder).returncode == 0
    )
    assert [marks(folder, source, "kit") for source in (WARY, STRICT)] == [(20, 0), (14, 0)]


def test_before_there_is_a_class_the_mutants_give_the_questions(folder):
    assert marks(folder, STRICT) == (14, 6)
    asked = questions(folder, *WHERE)
    assert transcript.parse(asked[0]["input"]).inputs[0] in ("9", "10", "13", "14")
    questions(folder, *WHERE, "--yes", next(q["id"] for q in asked if q["kind"] == "domain"))
    assert marks(folder, STRICT) == (14, 0)


def test_runs_follow_the_solution_and_examples_hold_it(folder):
    solution = folder / "c/reference/tp/tp.py"
    replace_in(solution, "14", "17")
    assert marks(folder, SOLUTION.replace(">= 14", "> 17")) == (14, 6)
    replace_in(solution, "17", "19")
    for done in (cli("verify", "--course", "c", cwd=folder), cli("mine.py", *WHERE, cwd=folder)):
        assert (done.returncode > 0, "Honours" in done.stdout + done.stderr) == (True, True)


def test_another_right_program_says_what_is_outside_and_the_statement_does_not(tmp_path, made):
    texts = {"tp.py": SOLUTION, "examples.txt": EXAMPLES, "wary.py": WARY}
    texts["statement.md"] = "An odd mark between 3 and 19, in any case, and all different."
    new(tmp_path, texts, "--also", "wary.py", "--trust", "--statement", "statement.md")
    assert [marks(tmp_path, source) for source in (WARY, STRICT)] == [(20, 0), (14, 0)]
    specs = {(home / "c/specs/tp/exercise.yaml").read_bytes() for home in (tmp_path, made)}
    assert len(specs) == 1


def test_being_slow_on_a_large_number_raises_no_question(tmp_path):
    examples = "$ python tp.py\n«4»\n\n$ python tp.py\n«9»\n"
    new(tmp_path, {"tp.py": "print(int(input()) ** 3)", "examples.txt": examples})
    slow = "n, t = int(input()), 0\nwhile t != n * n * n:\n    t += 1 if n > 0 else -1\nprint(t)"
    write_texts(tmp_path, {"class/ada/tp.py": slow})
    cli("batch", "class", *WHERE, "--out", "out", "--jobs", "1", cwd=tmp_path)
    assert (questions(tmp_path, "out"), marks(tmp_path, slow)) == ([], (20, 0))


def test_a_program_that_reads_nothing_needs_no_example(tmp_path):
    new(tmp_path, {"tp.py": 'print("Sum:", sum(range(101)))'})
    assert marks(tmp_path, 'print("Sum:", 100 * 101 // 2)') == (20, 0)
    assert marks(tmp_path, 'print("Sum:", sum(range(100)))') == (0, 0)


@pytest.mark.parametrize(
    ("turn", "wrong", "reworded"),
    [
        (
            '"Fizz" if n % 3 == 0 else n',
            '"Buzz" if n % 3 == 0 else n',
            '"FIZZ!" if n % 3 == 0 else n',
        ),
        (
            'n, "is", ["even", "odd"][n % 2]',
            'n, "is", ["odd", "even"][n % 2]',
            '"Number", n, "is", ["even", "odd"][n % 2]',
        ),
    ],
)
def test_in_its_only_run_the_words_that_a_loop_chooses_are_results(tmp_path, turn, wrong, reworded):
    loop = "for n in range(1, 11):\n    print({})\n"
    new(tmp_path, {"tp.py": 'print("Here we go")\n' + loop.format(turn)})
    assert marks(tmp_path, 'print("Here we go")\n' + loop.format(wrong)) == (0, 0)
    assert marks(tmp_path, loop.format(reworded)) == (19, 0)


def test_other_words_in_an_only_run_are_left_to_a_person_if_the_solution_chooses(tmp_path):
    solution = 'n = 2**7 - 1\nprint(n, "is prime" if all(n % d for d in range(2, n)) else "is not")'
    new(tmp_path, {"tp.py": solution})
    assert marks(tmp_path, 'print("127 is prime")') == (20, 0)
    assert marks(tmp_path, 'print("127 is not")') == (0, 19)


def test_a_sheet_that_only_sets_variables(tmp_path):
    sheet = "side = 7\nsquares = [n * n for n in range(side)]\nlast = squares[-1]\n"
    statement = "Set `squares` to the first seven squares from 0, and `last` to the greatest."
    new(tmp_path, {"tp.py": sheet, "statement.md": statement}, "--statement", "statement.md")
    assert "range" not in (tmp_path / "c/student_template/tp/tp.py").read_text()
    assert marks(tmp_path, "last = 36\nsquares = [0, 1, 4, 9, 16, 25, last]") == (20, 0)
    assert marks(tmp_path, "last = 36\nsquares = [1, 4, 9, 16, 25, 36]") == (10, 0)


def test_a_variable_that_chance_sets_is_not_graded(tmp_path):
    new(tmp_path, {"tp.py": "import random\nsides = 6\nthrow = random.randint(1, sides)\n"})
    assert marks(tmp_path, "import random\nsides = 6\nthrow = int(random.random() * 6)") == (20, 0)


def test_a_program_that_reads_is_no_sheet_of_variables(tmp_path):
    write_texts(tmp_path, {"tp.py": f"limit = 14\n{SOLUTION}"})
    done = cli("new", "tp", "--from", "tp.py", "--course", "c", cwd=tmp_path)
    assert done.returncode == 2 and "no usable example" in done.stderr


def test_a_question_has_numbers_of_the_examples_size(tmp_path):
    solution = 'print("#" * int(input("Width: ")))\n'
    new(tmp_path, {"tp.py": solution, "examples.txt": "$ python tp.py\n«3»\n"})
    write_texts(tmp_path / "class", {"ada.py": 'input("Width: ")\nprint("###")\n'})
    assert cli("batch", "class", *WHERE, "--out", "out", cwd=tmp_path).returncode == 0
    assert re.search("«[1-7]»", questions(tmp_path, "out")[0]["input"])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("main", "examples"),
    [
        ("print(len(above(read('towns.csv'), int(input()))))", "$ python tp.py\n«400»\n"),
        ("", ">>> towns = read('towns.csv')\n>>> above(towns, 5500)\n"),
    ],
)
def test_a_long_table_is_tried_on_a_few_of_its_rows(tmp_path, main, examples):
    solution = (
        "import csv\ndef read(name):\n    return list(csv.DictReader(open(name)))\n"
        "def above(rows, least):\n    return [r['town'] for r in rows if int(r['size']) >= least]\n"
    ) + main
    table = "town,size\n" + "".join(f"T{n},{n * 37 % 5600 + 1}\n" for n in range(595))
    new(tmp_path, {"tp.py": solution, "examples.txt": examples, "towns.csv": table}, "--trust")
    assert marks(
        tmp_path, solution.replace("int(r['size']) >= least", "least <= int(r['size'])")
    ) == (20, 0)
    assert marks(tmp_path, solution.replace("in rows", "in rows[1:]"))[0] < 20


def test_a_class_that_agrees_where_the_solution_crashes_is_asked_about(tmp_path):
    solution = (
        'marks = []\nwhile (mark := int(input("Mark: "))) != -1:\n    marks.append(mark)\n'
        'print("Mean:", sum(marks) / len(marks))'
    )
    examples = "$ python tp.py\n«4»\n«9»\n«-1»\n\n$ python tp.py\n«12»\n«3»\n«7»\n«-1»\n"
    new(tmp_path, {"tp.py": solution, "examples.txt": examples}, "--trust")
    wary = solution.replace("print(", 'print("No marks") if not marks else print(')
    reworded = wary.replace("No marks", "There is nothing to average")
    programs = {"ada": wary, "bo": wary, "cy": wary, "di": reworded, "ed": solution}
    write_texts(tmp_path, {f"class/{name}/tp.py": source for name, source in programs.items()})
    cli("batch", "class", *WHERE, "--out", "out", "--jobs", "1", cwd=tmp_path)
    (asked,) = questions(tmp_path, "out")
    assert (asked["kind"], transcript.parse(asked["input"]).inputs) == ("solution", ["-1"])
    assert (asked["expected"], asked["got"]) == ("ZeroDivisionError", ["No marks"])
    assert questions(tmp_path, "out", "--yes", asked["id"]) == []
    students = json.loads((tmp_path / "out/results.json").read_bytes())["students"]
    assert [one["id"] for one in students if one["mark"] < 20] == ["ed"]


def test_a_hidden_run_counts_and_a_kit_has_neither_it_nor_the_line_that_asks(tmp_path):
    examples = "$ python tp.py\n«ab»\n\n# hidden\n$ python tp.py\n«Zq-77»\n"
    new(tmp_path, {"tp.py": "print(input()[::-1])", "examples.txt": examples})
    done = cli("export", "student", "tp", "--course", "c", "--out", "kit", cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    files = [path for path in (tmp_path / "kit").rglob("*") if path.is_file()]
    assert [path for path in files if re.search(rb"Zq-|::-1", path.read_bytes())] == []
    lowers = "print(input().lower()[::-1])"
    assert (marks(tmp_path, lowers)[0] < 20, marks(tmp_path, lowers, "kit")) == (True, (20, 0))
