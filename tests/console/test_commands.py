"""A run with arguments, a data file, the end of input, a status and a written file, everywhere."""

import json
import shutil

import pytest
from support import ROOT, cli, cli_json, replace_in

from graders.course import write_files

SOLUTION = '''import sys

def longest(words):
    """
    >>> longest(["le", "chat", "dort"])
    'chat'
    """
    return max(words, key=len)

if len(sys.argv) != 2:
    sys.exit("One file, please")
words = open(sys.argv[1]).read().split()
try:
    while True:
        words.append(input("Word: "))
except EOFError:
    print("Longest:", longest(words))
with open("count.txt", "w") as out:
    print(len(words), file=out)
'''
EXAMPLES = "$ python mots.py poem.txt\n«escargot»\n«^D»\n\n$ python mots.py\n"
WHERE = ("--course", "cours")


def put(folder, **files):
    write_files(folder, {name.replace("_", "."): text.encode() for name, text in files.items()})


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    folder = tmp_path_factory.mktemp("teacher")
    put(folder, mots_py=SOLUTION, examples_txt=EXAMPLES, poem_txt="un ver\nde terre\n")
    options = ("--from", "mots.py", "--examples", "examples.txt", "--forbid", "sorted")
    done = cli("new", "mots", *options, *WHERE, cwd=folder)
    assert done.returncode == 0, done.stderr
    return folder


@pytest.fixture
def folder(made, tmp_path):
    return shutil.copytree(made, tmp_path / "copy")


def lost(folder, old, new):
    put(folder, copie_py=SOLUTION.replace(old, new))
    checks = cli_json("copie.py", "--exercise", "mots", *WHERE, cwd=folder)[1]["checks"]
    return {check["id"]: check["message"] for check in checks if check["status"] != "passed"}


def test_functions_and_the_main_program_are_both_graded(folder):
    assert {name.split(".")[0] for name in lost(folder, "max(", "min(")} >= {"rule", "game"}
    assert not any(name.startswith("rule") for name in lost(folder, "len(words),", "0,"))


def test_what_is_forbidden_is_forbidden_in_the_main_program(folder):
    assert "sorted" in lost(folder, "len(words),", "len(sorted(words)),")["game.ordinary"]


def test_every_report_has_the_whole_run(folder):
    failures = lost(folder, "len(words),", "len(words) + 1,")
    where = ("--exercise", "mots", *WHERE)
    page = cli("copie.py", *where, "--format", "html", cwd=folder).stdout
    replay = cli("replay", "copie.py", "game.ordinary", *where, cwd=folder).stdout
    for text in (failures["game.ordinary"], page, replay):
        assert [
            part for part in ("Arguments: ", "The file ", "Ctrl-D", "count.txt") if part not in text
        ] == []
    assert "python copie.py " in replay


def test_the_exit_status_counts(folder):
    failures = lost(folder, 'sys.exit("One file, please")', "sys.exit()")
    assert "error status" in failures["game.bad-input"]


def test_play_gives_the_data_files_and_shows_what_is_written(folder):
    (folder / "poem.txt").unlink()
    done = cli("play", "mots", *WHERE, "--", "poem.txt", cwd=folder, input="ornithorynque\n")
    assert "Longest: ornithorynque" in done.stdout
    assert "count.txt:\n5" in done.stdout
    assert cli("play", "mots", *WHERE, cwd=folder, input="").returncode == 1


def test_record_keeps_what_follows_the_end_of_input(folder):
    put(folder, autre_txt="a bb\n")
    run = "$ python mots.py autre.txt\nWord: «c»\nWord: «^D»\nLongest: bb\n"
    saved = {"mots.py": "examples.txt", "mots": "cours/specs/mots/runs.txt"}
    for target, path in saved.items():
        done = cli("record", target, *WHERE, "--", "autre.txt", cwd=folder, input="c\n")
        assert done.returncode == 0, done.stderr
        assert (folder / path).read_text(encoding="utf-8").endswith(run)
    assert (folder / "cours/specs/mots/data/autre.txt").read_text() == "a bb\n"


def test_a_kit_grades_alike_and_has_no_data_of_a_hidden_check(tmp_path):
    spec = """format: 1
points: 20
entry: a.py
checks:
  - {id: game.open, title: Open, points: 10, transcripts: [open]}
  - {id: game.kept, title: Kept, points: 10, transcripts: [kept], hidden: true}
"""
    transcripts = [
        {"id": "open", "text": "$ python a.py a.txt\n2\n", "files": {"a.txt": "x y"}},
        {"id": "kept", "text": "«b.txt»\n1\n"},
    ]
    solution = "import sys\nprint(len(open((sys.argv[1:] or [input()])[0]).read().split()))\n"
    files = {
        "specs/a/exercise.yaml": spec.replace("checks:", "supplied: [b.txt]\nchecks:"),
        "specs/a/statement.en.md": "# Words\n",
        "specs/a/transcripts.yaml": json.dumps(transcripts, ensure_ascii=False),
        "reference/a/a.py": solution,
        "student_template/a/a.py": "# To do\n",
        "student_template/a/b.txt": "zanzibar",
    }
    write_files(tmp_path / "cours", {name: text.encode() for name, text in files.items()})
    done = cli("export", "student", "a", *WHERE, "--out", "kit", cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    shipped = [path.read_bytes() for path in (tmp_path / "kit").rglob("*") if path.is_file()]
    assert not any(b"zanzibar" in data for data in shipped)
    put(tmp_path, a_py=solution)
    assert cli_json("a.py", "--course", "kit", cwd=tmp_path)[1]["score"] == 10


def test_a_kit_has_the_runs_of_its_public_subjects_alone(folder):
    with (folder / "cours/specs/mots/exercise.yaml").open("a", encoding="utf-8") as spec:
        spec.write(
            "checks:\n  - {id: game.open, title: Open, points: 10, runs: bad-input}\n"
            "  - {id: game.kept, title: Kept, points: 10, runs: ordinary, hidden: true}\n"
        )
    replace_in(folder / "cours/specs/mots/data/poem.txt", "terre", "zanzibar")
    done = cli("export", "student", "mots", *WHERE, "--out", "kit", cwd=folder)
    assert done.returncode == 0, done.stderr
    shipped = [path.read_bytes() for path in (folder / "kit").rglob("*") if path.is_file()]
    assert not any(b"zanzibar" in data for data in shipped)
    assert cli("mots.py", "--course", "kit", cwd=folder).returncode == 0


@pytest.mark.parametrize(
    ("module", "cause"),
    [("turtle", "window"), ("urllib.request", "network"), ("no_such_thing", "install")],
)
def test_a_solution_that_cannot_run_in_a_grade_is_refused(tmp_path, module, cause):
    put(tmp_path, jeu_py=f"import {module}\nprint(input())\n", ex_txt="$ python jeu.py\n«a»\n")
    done = cli("new", "jeu", "--from", "jeu.py", "--examples", "ex.txt", *WHERE, cwd=tmp_path)
    assert (done.returncode, module in done.stderr, cause in done.stderr.lower()) == (2, True, True)
    assert not (tmp_path / "cours").exists()


def test_the_worked_example_catches_swapped_clues(tmp_path):
    course = ROOT / "docs/examples/course"
    solution = (course / "reference/devine/devine.py").read_text(encoding="utf-8")
    put(tmp_path, devine_py=solution.replace("essai < secret", "essai > secret"))
    assert cli_json("devine.py", "--course", course, cwd=tmp_path)[1]["score"] == 0
