import unicodedata

import pytest
from support import cli, cli_json

from graders.course import write_files

SHEET = '''
import math
LIMITE = 3

def aire(rayon: float) -> float:
    """L'aire d'un disque.

    >>> round(aire(2), 2)
    12.57
    """
    return math.pi * carre(rayon)

def carre(x):
    return x * x

def hasard(n: int):
    return __import__("time").time_ns() * n
'''


def new(folder, files, *options):
    write_files(folder, {n: t if isinstance(t, bytes) else t.encode() for n, t in files.items()})
    return cli("new", "tp", "--from", next(iter(files)), "--course", "cours", *options, cwd=folder)


def test_a_sheet_becomes_a_spec_a_starter_a_statement_and_a_kit(tmp_path):
    done = new(tmp_path, {"corrigé.py": SHEET}, "--lang", "fr")
    assert done.returncode == 0, done.stderr
    assert "un nombre décimal de 0,1 à 10" in done.stdout
    assert "hasard ne compte pas dans la note" in done.stdout
    assert "Étude de aire" in done.stderr
    course = tmp_path / "cours"
    assert (
        (course / "specs/tp/exercise.yaml")
        .read_text()
        .endswith("functions:\n  aire:\n    ask: true\n    tolerance: 0.01\n")
    )
    starter = (course / "student_template/tp/tp.py").read_text()
    assert starter.startswith('def aire(rayon: float) -> float:\n    """L\'aire d\'un disque.')
    assert [word for word in ("math", "carre", "LIMITE") if word in starter] == []
    assert ">>> round(aire(2), 2)\n12.57" in (course / "specs/tp/statement.fr.md").read_text()

    assert (
        cli("export", "student", "tp", "--course", course, "--out", tmp_path / "kit").returncode
        == 0
    )
    for formula, score in (("3.14159265 * r ** 2", 20), ("3.14159265 * r * 3", 0)):
        (tmp_path / "mon essai.py").write_text(f"def aire(r): return {formula}")
        assert (
            cli_json(tmp_path / "mon essai.py", "--course", tmp_path / "kit")[1]["score"] == score
        )


def test_an_example_may_be_pasted_and_errors_name_the_teachers_file(tmp_path):
    pasted = unicodedata.normalize("NFD", ">>> f('a')\n\x1b[32m'aé'\x1b[0m\n")
    files = {"corrigé.py": "def f(mot):\n    return mot + 'é' + None\n", "e.md": pasted}
    assert "At corrigé.py:2: TypeError" in new(tmp_path, files, "--statement", "e.md").stderr
    files["corrigé.py"] = unicodedata.normalize("NFD", "def f(mot):\n    return mot + 'é'\n")
    assert new(tmp_path, files, "--statement", "e.md").returncode == 0


def test_a_function_and_a_main_program_are_both_graded(tmp_path):
    solution = 'def double(n):\n    return 2 * n\n\nprint("Double :", double(int(input("n ? "))))\n'
    examples = ">>> double(4)\n8\n\n$ python double.py\nn ? «3»\nDouble : 6\n".replace("\n", "\r\n")
    files = {"double.py": solution, "ex.txt": examples.encode("cp1252")}
    assert new(tmp_path, files, "--examples", "ex.txt").returncode == 0
    (tmp_path / "a.py").write_text(solution.partition("print")[0])
    data = cli_json("a.py", "--course", "cours", cwd=tmp_path)[1]
    passed = {check["id"] for check in data["checks"] if check["status"] == "passed"}
    assert (data["score"], passed) == (
        10,
        {f"rule.double.{p}" for p in ("examples", "ordinary", "boundaries")},
    )


@pytest.mark.parametrize(
    ("solution", "options", "words"),
    [
        ("def f(x):\n    return x +", (), "At solution.py:2: SyntaxError"),
        ("def f(x):\n    return x", (), "no usable example"),
        ("def f(x):\n    return y\nassert f(1) == 1", (), "NameError"),
        ("def f(x: int):\n    return x.y", (), "AttributeError"),
        ("def f(x):\n    while x: pass\nassert f(1) == 1", (), "never ends"),
        ("def f(x):\n    return x + 1\nassert f(1) == 3", (), "solution.py:3: with this solution"),
        ('def f(x):\n    """\n    >>> f(1)\n    3\n    """\n    return x + 1', (), "says 3, but the solution gives 2"),
        ("import turtle\ndef f(x: int): return -x", (), "needs a window"),
        ("import urllib.request\ndef f(x: int): return -x", (), "needs the network"),
        ("import introuvable\ndef f(x: int): return -x", (), "introuvable, which is not installed"),
        ("def f(x: list[int]): return sorted(x)", ("--forbid", "sorted"), "itself uses sorted"),
        ("\n", (), "solution.py is empty"),
        ("def f(x: int): return 7", (), "always gives the same answer"),
        ("def f(x: int): return -x", ("--statement", "absent.md"), "absent.md does not exist"),
    ],
)  # fmt: skip
def test_a_refusal_names_its_cause_and_writes_nothing(tmp_path, solution, options, words):
    done = new(tmp_path, {"solution.py": solution}, *options)
    assert (done.returncode, words in done.stderr) == (2, True), done.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["solution.py"]
