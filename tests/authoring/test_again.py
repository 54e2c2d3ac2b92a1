"""`grade new` on an exercise that exists."""

import shutil

import pytest
from maker import COUNT, made, mark, new
from support import ROOT, cli, replace_in
from week import write_texts

from graders.authoring.revision import merge
from graders.course import Course, content_files

LONGEST = "\n\ndef longest(words):\n    return max(map(len, words))\n"
FIRST = {
    "solution.py": COUNT,
    "statement.md": "# Words\n\nWrite `count(words, n)`.\n\nGood luck.\n",
    "examples.txt": ">>> count(['a', 'bcd'], 2)\n\n>>> count(['xy', 'z'], 1)\n",
}


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    folder = tmp_path_factory.mktemp("first")
    made(folder, FIRST, "--forbid", "sum")
    return folder


@pytest.fixture
def folder(first, tmp_path):
    return shutil.copytree(first, tmp_path / "moved")


def again(folder, solution):
    return made(folder, {"second.py": solution})


def test_edits_and_answers_stay_and_the_new_function_comes_in(folder):
    spec = folder / "c/specs/tp"
    replace_in(
        spec / "exercise.yaml", "    ask: true\n", "    ask: true\n    unchanged: true  # mine\n"
    )
    replace_in(spec / "exercise.yaml", "title: Words", "title: Long words")
    replace_in(spec / "statement.en.md", "# Words", "# Long words")
    replace_in(spec / "examples.txt", ">>> count(['xy', 'z'], 1)\n2", ">>> count([], 3)\n0")
    cli("questions", "--exercise", "tp", "--course", "c", "--trust", cwd=folder)
    answers = (spec / "answers.yaml").read_text()
    replace_in(folder / "statement.md", "Good luck.", "Then `longest(words)`.")
    write_texts(folder, {"examples.txt": FIRST["examples.txt"] + "\n>>> longest(['a', 'bc'])\n"})

    assert "Your edits and answers are kept" in again(folder, COUNT + LONGEST)
    files = content_files(folder / "c")
    now = Course(folder / "c").exercise("tp").spec
    assert (now.title, now.entry, now.functions["count"].unchanged) == ("Long words", "tp.py", True)
    assert now.functions["longest"].forbid == ("sum",)
    assert b"# mine" in files["specs/tp/exercise.yaml"]
    assert (spec / "answers.yaml").read_text() == answers
    statement = (spec / "statement.en.md").read_text()
    assert statement == "# Long words\n\nWrite `count(words, n)`.\n\nThen `longest(words)`.\n"
    assert b"count([], 3)" in files["specs/tp/examples.txt"]
    assert b"'xy'" not in files["specs/tp/examples.txt"]
    assert b"def longest" in files["student_template/tp/tp.py"]
    assert mark(folder, COUNT) == 10

    again(folder, COUNT + LONGEST)
    assert content_files(folder / "c") == files


def test_a_mended_solution_brings_its_results_and_an_edited_one_is_set_aside(folder):
    replace_in(folder / "c/reference/tp/tp.py", ">= n:", ">= n:  # on purpose")
    strict = COUNT.replace(">=", ">")
    assert "replaced/1/tp.py" in again(folder, strict)
    assert "on purpose" in (folder / "c/specs/tp/replaced/1/tp.py").read_text()
    assert mark(folder, strict) == 20


@pytest.mark.parametrize(
    ("solution", "removed", "words"),
    [
        ("def other(n: int):\n    return -n\nassert other(1)\n", "", "does not answer"),
        (COUNT + "assert count([], 1) == 1\n", "", "does not hold"),
        (COUNT, "examples.txt", "made with --examples examples.txt"),
    ],
)
def test_a_refusal_leaves_the_exercise_as_it_was(folder, solution, removed, words):
    before = content_files(folder / "c")
    for path in folder.glob(removed or "nothing"):
        path.unlink()
    assert words in new(folder, {"second.py": solution}).stderr
    assert content_files(folder / "c") == before


def test_an_exercise_with_no_record_only_gains(folder):
    (folder / "c/specs/tp/.origin.json").unlink()
    replace_in(folder / "c/specs/tp/exercise.yaml", "ask: true", "unchanged: true")
    told = again(folder, COUNT + LONGEST + "assert longest(['a', 'bc']) == 2\n")
    functions = Course(folder / "c").exercise("tp").spec.functions
    assert (functions["count"].ask, functions["longest"].ask) == (False, True)
    assert "statement.en.md stays as you have it" in told
    assert "'xy'" in (folder / "c/specs/tp/examples.txt").read_text()


def test_a_hand_written_exercise_is_not_taken_over(tmp_path):
    for part in ("specs", "reference", "student_template"):
        shutil.copytree(ROOT / part / "pari", tmp_path / part / "pari")
    write_texts(tmp_path, {"s.py": "def f(n: int):\n    return -n\n"})
    assert "was left as it is" in cli("new", "pari", "--from", "s.py", cwd=tmp_path).stderr


def test_generated_checks_follow_the_material_beside_a_teachers_key():
    before = "title: a\nchecks:\n  - {calls: f, points: 20}\n"
    now = "title: a\nchecks:\n  - {calls: f, points: 10}\n  - {calls: g, points: 10}\n"
    edited = before.replace("title: a", "title: b  # mine")
    assert merge.keys(before, edited, now) == now.replace("title: a", "title: b  # mine")


def test_an_answer_may_be_typed_by_hand(folder):
    typed = "format: 1\nanswers:\n  - about: count\n    input: count([\"zzz\",\xa0'y'],1)\n    answer: yes\n"
    write_texts(folder, {"c/specs/tp/answers.yaml": typed})
    assert mark(folder, COUNT.replace(">= n:", ">= n and words != ['zzz', 'y']:")) < 20
    graded = cli("work", "--course", "c", "--exercise", "tp", cwd=folder)
    assert graded.returncode == 1
    write_texts(folder, {"c/specs/tp/answers.yaml": typed.replace("about: count", "about: Count.")})
    refusal = cli("verify", "tp", "--course", "c", cwd=folder).stderr
    assert "answers.yaml:3" in refusal and "Did you mean `count`?" in refusal


def test_where_both_change_a_key_the_teachers_holds_and_is_named():
    before, edited, now = (f"functions:\n  f:\n    tolerance: {n}\n" for n in (0.1, 0.5, 0.01))
    assert merge.keys(before, edited, now) == edited
    assert merge.overruled_keys(before, edited, now) == ["functions.f.tolerance"]
