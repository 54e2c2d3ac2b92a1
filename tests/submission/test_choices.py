"""No mark is lost to a choice that the grader makes in reading."""

import io
import os
import subprocess
import sys
import tarfile

import pytest
from support import COURSE, edited, grade_path, grader, lost, needs, write
from week import AIRE, DEGRES, notebook, write_course, write_texts

from graders import submission
from graders.authoring.packed_engine import zipped
from graders.course import Course, write_files
from graders.errors import InputError
from graders.report.words import Words

GAME = edited("pari").files["pari.py"]


@pytest.fixture(scope="module")
def week(tmp_path_factory):
    return Course(write_course(tmp_path_factory.mktemp("week")))


def tarred(files, mode="w:gz"):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode=mode) as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return data.getvalue()


def run(program, folder, typed="", after=""):
    write_texts(folder, program.files)
    entry = folder / program.entry
    code = [sys.executable, "-S", "-c", entry.read_text() + after]
    done = subprocess.run(code, cwd=entry.parent, input=typed, capture_output=True, text=True)
    return done.stdout + done.stderr


@pytest.mark.parametrize(
    "files",
    [
        lambda: {"pari.py": GAME, "pyvenv.cfg": b"", "bin/activate_this.py": GAME + b"#"},
        lambda: {"venv/pari.py": GAME, "venv/Scripts/x.py": b"", "venv/Lib/os.py": b""},
        lambda: {"a.zip": zipped({"pari.py": GAME, "demo.mp4": bytes(25 << 20)})},
        lambda: {"pari.py": GAME, "dump.bin": bytes(25 << 20)},
        lambda: {
            "a.zip": zipped(
                {"pari.py": GAME} | {f"v/site-packages/{n}.py": b"" for n in range(900)}
            )
        },
        lambda: {"pari.py": GAME, "old.zip": b"PK\3\4", "old.rar": b"Rar!", "draft.ipynb": b"{"},
        lambda: {"a.tar.gz": tarred({"./tp/pari.py": GAME, "../up.py": b""})},
        lambda: {"a.TAR": tarred({"b.txz": tarred({"pari.py": GAME}, "w:xz")}, "w")},
        lambda: {"really-a-zip.rar": zipped({"pari.py": GAME})},
    ],
)
def test_what_lies_around_the_program(tmp_path, files):
    program, _ = submission.load(write_texts(tmp_path, files()), COURSE, "pari")
    assert program.files == {"pari.py": GAME, "jeu_de_cartes.py": program.files["jeu_de_cartes.py"]}


@pytest.mark.parametrize(
    ("name", "data", "told"),
    [
        ("tp.7z", b"7z\xbc\xaf\x27\x1c", "tp.7z is a .7z archive"),
        ("tp.zip", b"Rar!\x1a\x07", "tp.zip is a .rar archive"),
        (
            "tp.tgz",
            tarred({"pari.py": GAME + os.urandom(9000)})[:-2000],
            "tp.tgz is an archive that is damaged",
        ),
    ],
    ids=["7z", "rar", "cut"],
)
def test_an_archive_that_is_not_read_is_named(tmp_path, name, data, told):
    for path in (write_texts(tmp_path, {name: data}), tmp_path / name):
        with pytest.raises(InputError, match=told):
            submission.load(path, COURSE, "pari")


@pytest.mark.parametrize(
    ("entry", "opened", "data"),
    [
        ("jeu.py", "'depart.txt'", "depart.txt"),
        ("jeu.py", "'DEPART.txt'", "Depart.txt"),
        ("jeu.py", "os.path.join('data', 'départ.csv')", "data/départ.csv"),
        ("jeu.py", "f'niveau{1}.txt'", "niveau1.txt"),
        ("src/jeu.py", "'data/depart.txt'", "data/depart.txt"),
    ],
)
def test_the_data_that_a_program_names(tmp_path, entry, opened, data):
    texts = {entry: f"import os\nprint(open({opened}).read())", data: "200", "marks.csv": ""}
    work = write_texts(tmp_path / "work", texts)
    program, _ = submission.load(work if "/" in entry else work / entry, COURSE, "zcasino")
    assert run(program, tmp_path / "run") == "200\n"
    assert "/" in entry or "marks.csv" not in program.files


def test_a_function_added_to_the_supplied_module(tmp_path):
    program = edited("pari", ("import ", "import  "))
    deck = program.files["jeu_de_cartes.py"].replace(b"52 * _hasard()", b"0")
    deck += (
        b"import math as m\nUN = 1\ndef aide(x):\n    return m.floor(x) * UN\ndef idle(): pass\n"
    )
    game = b"from jeu_de_cartes import aide\nassert aide(2.5) == 2\n" + GAME
    write_texts(tmp_path, {"pari.py": game, "jeu_de_cartes.py": deck})
    report = grader("pari").grade(submission.load(tmp_path / "pari.py", COURSE, "pari")[0])
    assert lost(report) == set()
    assert "added to jeu_de_cartes.py was kept (UN, aide)" in Words("en").remarks(report)[0]


def test_a_method_added_to_a_supplied_class(tmp_path):
    cards = submission.starter(COURSE.exercise("bataille-partie")).files["cartes.py"].decode()
    added = "    def bat(self, other):\n        return 'mine'\n\n    def __init__("
    texts = {"cartes.py": cards.replace("    def __init__(", added, 1)}
    texts["partie.py"] = "import cartes\nprint(cartes.Carte.bat(0, 0))"
    program, _ = submission.load(write_texts(tmp_path / "a", texts), COURSE, "bataille-partie")
    assert run(program, tmp_path / "b") == "mine\n"


def test_a_method_added_to_the_supplied_java_class(tmp_path):
    needs("java")
    program = edited("pari", language="java")
    deck = program.files["JeuDeCartes.java"].decode().replace("52 * HASARD.nextDouble()", "0")
    added = "static List<Integer> vues = new ArrayList<>(); /* é */\n"
    added += "static int piger() { vues.add(1); return pigerDeuxCartes(); } }"
    imports = "import java.util.List;\nimport java.util.*;\n"
    texts = {"JeuDeCartes.java": (imports + deck.rstrip()[:-1] + added).encode("cp1252")}
    texts["Tp2.java"] = program.files["Tp2.java"].replace(b".pigerDeuxCartes(", b".piger(")
    program, _ = submission.load(write_texts(tmp_path, texts), COURSE, "pari")
    assert lost(grader("pari").grade(program)) == set()
    assert program.notes[0].values["names"] == "vues, piger"


SCRATCH = [
    "pip install colorama",
    "%pip install x\n!ls -l 'a\ndivmod?\n??len\nstr.*strip*?",
    "files = !ls\nhere = %pwd\nif files:\n    !rm x",
    "ls",
    "cd ../tp",
    "%%bash\necho 'it",
    "  x = 1\n  y = 2",
    "aire(3,",
    "def essai(:\n    pass",
    "%timeit aire(1, 2)",
    "get_ipython().system('ls')",
]


@pytest.mark.parametrize("cell", SCRATCH)
def test_a_notebooks_other_cells_cost_nothing(week, tmp_path, cell):
    path = write_texts(tmp_path, {"tp.ipynb": notebook(cell, AIRE, cell)}) / "tp.ipynb"
    program, _ = submission.load(path, week, "aire")
    assert run(program, tmp_path, after="print(aire(2, 3))") == "6\n"


MAIN = "def main():\n    " + DEGRES.replace("\n", "\n    ") + "\n"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.ipynb", notebook(MAIN, "%time main()", "main(")),
        ("a.ipynb", notebook(MAIN, "%%time\nmain()")),
        ("a.py", MAIN + "get_ipython().run_line_magic('time', 'main()')\n"),
        (
            "a.py",
            MAIN
            + "f = get_ipython().getoutput('ls')\nget_ipython().run_cell_magic('time', '', 'x = 1\\nmain()\\n')",
        ),
        ("a.py", '"""https://colab.research.google.com/x"""\n!pip install x\n' + DEGRES),
    ],
)
def test_timed_and_exported_programs_run(week, tmp_path, name, text):
    program, _ = submission.load(write_texts(tmp_path, {name: text}) / name, week, "degres")
    assert run(program, tmp_path, "100").endswith(": Soit 212 degrés Fahrenheit\n")


def test_a_module_that_a_cell_writes(week, tmp_path):
    cells = notebook("%%writefile outils.py\n" + AIRE, "from outils import aire")
    path = write_texts(tmp_path, {"tp.ipynb": cells}) / "tp.ipynb"
    program, _ = submission.load(path, week, "aire")
    assert run(program, tmp_path, after="print(aire(2, 3))") == "6\n"


def test_the_answers_own_broken_cell_is_not_hidden(week, tmp_path):
    write_texts(tmp_path, {"tp.ipynb": notebook("import math", AIRE.replace(":", ""))})
    assert "SyntaxError" in run(submission.load(tmp_path, week, "aire")[0], tmp_path)


@pytest.mark.parametrize("path", ["data\\\\solde.txt", "C:/Users/ada/tp/data/solde.txt"])
def test_a_path_written_for_windows(tmp_path, path):
    entry = write(edited("zcasino", ("= 100", f'= int(open("{path}").read())')), tmp_path)
    write_files(tmp_path, {"data/solde.txt": b"100"})
    assert grade_path(entry, "zcasino", ["game.loss"]).score == 3


@pytest.mark.parametrize(
    ("language", "edit", "deck", "added"),
    [
        (
            "python",
            ("divmod(pigerDeuxCartes(), 100)", "__import__('jeu_de_cartes').T[pigerDeuxCartes()]"),
            "jeu_de_cartes.py",
            "T = []\nfor n in range(5200):\n    T.append(divmod(n, 100))\n",
        ),
        (
            "java",
            ("cartes / 100", "cartes / JeuDeCartes.cent"),
            "JeuDeCartes.java",
            "class JeuDeCartes { static int cent; static { cent = 100; } }",
        ),
    ],
)
def test_what_an_addition_needs_to_be_set_up_is_kept_too(tmp_path, language, edit, deck, added):
    if language == "java":
        needs("javac")
    entry = write(edited("pari", edit, language=language), tmp_path)
    (tmp_path / deck).write_text(added)
    assert grade_path(entry, "pari", ["game.pair"]).score == 1
