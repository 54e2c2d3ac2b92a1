import itertools
import shutil
import subprocess
import sys
from contextlib import nullcontext

import pytest
from support import COURSE, SUBMISSIONS
from week import AIRE, DEGRES, DOUBLE, MAJEUR, SOLUTIONS, notebook, write_course, write_texts

from graders import submission
from graders.course import Course
from graders.submission.answers import find_answers, votes

REWORDED = 'c = float(input("Donnez une température : "))\nprint(c * 1.8 + 32, "°F")\n'
MUTE = "x = int(input())\nprint(x + 1)\n"


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return Course(write_course(tmp_path_factory.mktemp("week")))


def gathered(texts):
    return submission.gather("Ada", texts, lambda name, _: texts[name].encode())


def found(course, texts, name="semaine3"):
    answers = find_answers(gathered(texts), course.under(name), course)
    return {i: a.problem or (a.program.entry, *a.rivals) for i, a in answers.items()}


def output(answer, typed):
    code = answer.program.files[answer.program.entry].decode()
    command = [sys.executable, "-IS", "-c", code]
    return subprocess.run(command, input=typed, capture_output=True, text=True, check=True).stdout


@pytest.mark.parametrize("names", [["exo1", "exo2", "exo3", "exo4"], list(SOLUTIONS)])
def test_code_decides_however_the_files_are_named(course, names):
    for order in itertools.permutations(f"{name}.py" for name in names):
        texts = dict(zip(order, SOLUTIONS.values(), strict=True))
        assert found(course, texts) == {i: (n,) for i, n in zip(SOLUTIONS, order, strict=True)}


SHEETS = {
    "titles.py": f"# Exercice 1\n{AIRE}print(aire(1, 2))\n#### Exo 2\n{DOUBLE}# Ex. 3\n{DEGRES}"
    f"print('=== Exercice 4 ===' * 0, end='')\n{MAJEUR}",
    "paragraphs.py": f"{AIRE}\n{DOUBLE}\nprint(double(4))\n\n{MAJEUR}\n"
    + DEGRES.replace("\n", "\n\n"),
    "mains.py": f"{AIRE}{DOUBLE}def a():\n {DEGRES.replace(chr(10), ';')}\n"
    f"def b():\n {MAJEUR.replace(chr(10), ';')}\nif __name__ == '__main__':\n    a()\n    b()\n",
    "broken.py": f"# Exercice 1\n{AIRE}# Exercice 2\n{DOUBLE}# Exercice 3\n{DEGRES}"
    f"# Exercice 4\n{MAJEUR}# Exercice 5\ndef bonus(:\n",
    "cells.ipynb": notebook(AIRE, "print(aire(2, 3))", DOUBLE, *DEGRES.splitlines(), MAJEUR),
    "titled.ipynb": notebook(
        "## Exercice 1", AIRE, DOUBLE, "## Exercice 2", MAJEUR, "## Exercice 3", DEGRES
    ),
}


@pytest.mark.parametrize("name", SHEETS)
def test_everything_in_one_file(course, name):
    answers = find_answers(gathered({name: SHEETS[name]}), course.under("semaine3"), course)
    assert [(a.problem, a.rivals) for a in answers.values()] == [(None, ())] * 4
    assert (
        output(answers["degres"], "100") == "Température en Celsius : Soit 212 degrés Fahrenheit\n"
    )
    assert output(answers["majeur"], "7") == "Quel âge avez-vous ? Vous êtes mineur\n"
    compile(answers["aire"].program.files[name], name, "exec")


def test_a_syntax_error_costs_its_own_exercise_alone(course):
    text = f"{AIRE}def double(n)\n  return 2\n{DEGRES}\n{MAJEUR.replace(')', '', 1)}"
    answers = find_answers(gathered({"tp.py": text}), course.under("semaine3"), course)
    assert output(answers["degres"], "100").endswith("212 degrés Fahrenheit\n")
    compile(answers["aire"].program.files["tp.py"], "tp.py", "exec")
    for name in ("double", "majeur"):
        with pytest.raises(SyntaxError):
            compile(answers[name].program.files["tp.py"], "tp.py", "exec")


@pytest.mark.parametrize(
    ("first", "spoilt"),
    [
        ("def aire(a, b):\n    s = 0\n    for x in range(a):\ns += b\n    return s\n", ["aire"]),
        ("def aire(a, b):\n    s = a * b\nreturn s\n", ["aire"]),
        ("def aire(a, b):\n    t = a\n\ns = t * b\n    return s\n", ["aire"]),
        ("def aux(a, b)\n    return a * b\ndef aire(a, b):\n    return aux(a, b)\n", ["aire"]),
        (f"def essai(:\n    pass\n\n{AIRE}", []),
        (f"Exercice 1\n{AIRE}\nEnsuite : le double\n", []),
        (f"{AIRE}\nprint(aire(1, 2)\n", []),
    ],
)
def test_what_python_cannot_read_spoils_only_the_answer_that_it_is_part_of(course, first, spoilt):
    work = gathered({"tp.py": f"{first}\n{DOUBLE}\n{DEGRES}"})
    answers = find_answers(work, course.under("semaine3"), course)
    for name in ("aire", "double", "degres"):
        with pytest.raises(SyntaxError) if name in spoilt else nullcontext():
            compile(answers[name].program.files["tp.py"], "tp.py", "exec")


def test_a_helper_defined_again_for_the_next_exercise(course):
    text = "# Exercice 1\ndef aux(a, b): return a * b\ndef aire(a, b): return aux(a, b)\n"
    text += "# Exercice 2\ndef aux(n): return 2 * n\ndef double(n): return aux(n)\n"
    answers = find_answers(gathered({"tp.py": text}), course.under("semaine3"), course)
    for name, arguments in (("aire", (2, 3)), ("double", (3,))):
        exec(answers[name].program.files["tp.py"], defined := {})
        assert defined[name](*arguments) == 6


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        ({"a.py": AIRE}, {"aire": ("a.py",)}),
        ({"a.py": "def Aire(a, b:\n"}, {"aire": ("a.py",)}),
        (
            {"a.py": AIRE, "b.py": "from a import *\n" + DOUBLE},
            {"aire": ("a.py",), "double": ("b.py",)},
        ),
        ({"a.py": AIRE, "b.py": AIRE + DOUBLE}, {"aire": ("a.py",), "double": ("b.py",)}),
        (
            {"a.py": "def aire(a, b): ...", "b.py": AIRE + DOUBLE},
            {"aire": ("a.py", "b.py"), "double": ("b.py",)},
        ),
        ({"degres.py": "# Ada\n# To do\n", "aire.py": "", "tp.py": AIRE}, {"aire": ("tp.py",)}),
        ({"a.py": AIRE, "brouillon.py": "print(3)"}, {"aire": ("a.py",)}),
        ({"v1.py": AIRE, "v2.py": AIRE + "#"}, {"aire": ("v2.py", "v1.py")}),
        ({"exo1.py": REWORDED}, {"degres": ("exo1.py",)}),
        ({"majeur.py": MUTE}, {"majeur": ("majeur.py",)}),
    ],
)
def test_what_is_left_out_is_absent(course, texts, expected):
    assert found(course, texts) == dict.fromkeys(SOLUTIONS, "absent") | expected


def test_a_program_that_shows_nothing_is_a_question(course):
    answers = found(course, {"a.py": AIRE + DOUBLE, "b.py": MUTE})
    assert (answers["degres"], answers["majeur"]) == ("unclear-answer", "unclear-answer")
    # The last exercise left, under its number.
    assert found(course, {"a.py": AIRE + DOUBLE, "b.py": DEGRES, "exo4.py": MUTE})["majeur"] == (
        "exo4.py",
    )


def test_one_exercise_asked_for(course):
    assert found(course, {"tp.py": REWORDED}, "degres") == {"degres": ("tp.py",)}
    assert found(course, {"degres.py": MUTE}, "degres") == {"degres": ("degres.py",)}
    assert found(course, {"tp.py": MUTE}, "degres") == {"degres": "unclear-answer"}
    assert found(course, {"degres.py": MAJEUR}, "degres") == {"degres": "other-exercise"}
    assert found(course, {"tp.py": DOUBLE}, "aire") == {"aire": "other-exercise"}
    assert found(course, {"tp.py": "def tri(t): pass"}, "aire") == {"aire": "unclear-answer"}
    assert found(course, {"a.py": MAJEUR, "b.py": DEGRES}, "degres") == {"degres": ("b.py",)}
    assert votes(gathered({"a.py": MAJEUR, "b.py": AIRE}), course) == ["aire", "majeur"]


def test_exercises_that_share_their_functions(tmp_path):
    root = write_course(tmp_path)
    for part in ("specs", "reference"):
        shutil.copytree(root / part / "aire", root / part / "aire-bis")
    (root / "reference/aire-bis/aire.py").rename(root / "reference/aire-bis/aire_bis.py")
    game = f"{DOUBLE}\nprint(double(1))\n\n{DEGRES}"
    course = Course(write_texts(root, {"reference/degres/degres.py": game}))
    assert found(course, {"aire.py": AIRE}, "aire-bis") == {"aire-bis": ("aire.py",)}
    assert found(course, {"tp.py": AIRE})["aire"] == ("tp.py",)
    (answer,) = find_answers(gathered({"tp.py": game}), course.under("degres"), course).values()
    assert answer.program.files["tp.py"].decode() == game


def test_a_file_of_any_name_is_recognised(course, tmp_path):
    for name, code in SOLUTIONS.items():
        path = write_texts(tmp_path, {"mon travail.py": code}) / "mon travail.py"
        assert submission.load(path, course, None)[1].id == name


def test_no_answer_to_a_bundled_exercise_is_refused_or_cut():
    for path in (p for p in SUBMISSIONS.glob("*/*") if p.suffix == ".py"):
        work = submission.gather("Ada", ["tp.py"], lambda *_, path=path: path.read_bytes())
        (answer,) = find_answers(work, [COURSE.exercise(path.parent.name)], COURSE).values()
        assert (answer.problem, answer.program.files["tp.py"]) == (None, path.read_bytes()), path


def test_the_file_that_plays_is_the_program():
    game = (COURSE.root / "reference/zcasino/zcasino.py").read_text(encoding="utf-8")
    tools = "import random\ndef tirage():  # la bille de la roulette du casino\n    return random.randint(0, 49)\n"
    for texts in (
        {"zcasino.py": tools, "partie.py": game},
        {"main.py": tools + "print(tirage())\n", "jeu.py": game},
        {"zcasino.py": tools + "def miser():\n    return input()\n", "test.py": game},
    ):
        assert found(COURSE, texts, "zcasino") == {"zcasino": (list(texts)[1],)}
