"""A teacher settles a class from the command line. Each expected mark comes from the statement."""

import pytest
from lesson import CLASS, SECOND, Lesson
from support import cli, cli_json

from graders.course import write_files


def test_no_mark_is_lost_unasked_and_an_answer_can_be_taken_back(tmp_path):
    lesson = Lesson(tmp_path, SECOND, CLASS)
    before = lesson.marks()
    assert (before["ada"], before["di"], before["cy"]) == ((20, 0), (20, 0), (0, 0))
    assert 0 < before["bo"][1] == 20 - before["bo"][0]
    assert "grade questions out" in lesson.said

    repeat, negative = lesson.questions()[:2]
    assert (repeat["students"], repeat["blocking"]) == (["bo"], True)
    assert (negative["students"], negative["blocking"]) == (["di"], False)
    scope = {}
    exec(SECOND, scope)
    assert repr(eval(repeat["input"], scope)) == repeat["expected"]

    lesson.questions("--yes", repeat["id"], "--yes", negative["id"])
    after = lesson.marks()
    assert (after["ada"], after["bo"]) == ((20, 0), (before["bo"][0], 0))
    assert after["di"][0] < 20
    lesson.run("export", "student", "tp", "--course", "course", "--out", "kit")
    assert cli_json("class/bo/tp.py", "--course", "kit", cwd=tmp_path)[0] == 1

    again = lesson.questions("--undo", repeat["id"], "--undo", negative["id"])
    assert (lesson.marks(), again[0]["id"]) == (before, repeat["id"])


def test_a_student_alone_is_shown_the_input_and_never_a_plain_pass(tmp_path):
    Lesson(tmp_path, SECOND, CLASS)
    status, report = cli_json("class/bo/tp.py", "--course", "course", cwd=tmp_path)
    assert status == 4
    assert "second([1, 2, 2])\nexpected: 1\ngot: 2" in report["checks"][1]["message"]
    done = cli("class/di/tp.py", "--course", "course", cwd=tmp_path)
    assert (
        "against the statement" in " ".join(done.stdout.split()),
        "Well done" in done.stdout,
    ) == (True, False)


def test_trust_gives_final_marks_at_once(tmp_path):
    marks = Lesson(tmp_path, SECOND, CLASS, "--trust").marks()
    assert (marks["bo"][0] < 20, marks["bo"][1], marks["di"]) == (True, 0, (20, 0))


DIVISOR = '''
def divisor(n):
    """
    >>> divisor(49)
    7
    """
    return next(d for d in range(2, n + 1) if n % d == 0 and d < n)
'''
LARGEST = "def divisor(n): return next(d for d in range(n - 1, 1, -1) if n % d == 0)"


def test_two_noes_take_a_program_as_right_and_keep_the_others_wrong(tmp_path):
    lesson = Lesson(tmp_path, DIVISOR, {"ada": LARGEST, "bo": "def divisor(n): return 7"})
    for _ in range(6):
        if blocking := [question for question in lesson.questions() if question["blocking"]]:
            lesson.questions(
                "--no" if "ada" in blocking[0]["students"] else "--yes", blocking[0]["id"]
            )
    marks = lesson.marks()
    assert (marks["ada"], marks["bo"][0] < 20, marks["bo"][1]) == ((20, 0), True, 0)


def test_also_gives_a_right_program_in_advance(tmp_path):
    (tmp_path / "other.py").write_text(LARGEST)
    lesson = Lesson(tmp_path, DIVISOR, {"ada": LARGEST}, "--also", "other.py")
    assert lesson.marks() == {"ada": (20, 0)}


@pytest.mark.parametrize(("answer", "score"), [("--no", 20), ("--yes", 0)])
def test_one_question_settles_the_order_of_a_result(tmp_path, answer, score):
    solution = "def evens(n): return [*range(0, n + 3, 2)]\nassert evens(3) == [0, 2, 4]"
    lesson = Lesson(tmp_path, solution, {"ada": "def evens(n): return [*range(0, n + 3, 2)][::-1]"})
    assert lesson.marks() == {"ada": (0, 20)}
    lesson.questions(answer, lesson.questions()[0]["id"])
    assert lesson.marks() == {"ada": (score, 0)}


@pytest.mark.parametrize(
    ("rule", "solution", "program"),
    [
        ("unchanged", "return sorted(t)[0]", "t.sort(); return t[0]"),
        ("recursive", "return t[0] + f(t[1:]) if t else 0", "return sum(t)"),
        ("exact_type", "return sum(t) * 2 // 2", "return sum(t) * 2 / 2"),
        ("key_order", "return {n: 1 for n in t}", "return {n: 1 for n in sorted(t)}"),
        ("forbid", "\n r = t[0]\n for n in t: r = n if n > r else r\n return r", "return max(t)"),
    ],
)
def test_a_rule_costs_marks_only_after_a_yes(tmp_path, rule, solution, program):
    solution = f"def f(t): {solution}\nprint(f([3, 1, 2]))\nprint(f([4, 9]))"
    lesson = Lesson(tmp_path, solution, {"ada": f"def f(t): {program}"})
    assert lesson.marks() == {"ada": (20, 0)}
    (question,) = (one for one in lesson.questions() if one.get("rule") == rule)
    lesson.questions("--yes", question["id"])
    assert lesson.marks()["ada"][0] < 20


def test_the_teacher_hears_where_the_class_agrees_against_a_crash(tmp_path):
    solution = "def total(t): return t[0] + sum(t[1:])\nassert total([2, 3]) == 5"
    programs = {name: f"def total({name}): return sum({name})" for name in ("ada", "bo", "cy")}
    (question,) = Lesson(tmp_path, solution, programs).questions()
    assert (question["input"], question["got"], question["doubts_solution"]) == (
        "total([])",
        ["0"],
        True,
    )


def test_a_sentence_of_the_statement_changes_no_spec(tmp_path):
    specs = set()
    for number, sentence in enumerate(
        ("The list is never empty.", "It may be empty, in any order.")
    ):
        folder = tmp_path / str(number)
        write_files(folder, {"e.md": f"# T\n\nWrite `second`. {sentence}\n".encode()})
        Lesson(folder, SECOND, {"ada": CLASS["ada"]}, "--statement", "e.md")
        specs.add((folder / "course/specs/tp/exercise.yaml").read_text())
    assert len(specs) == 1


def test_an_unknown_id_stores_nothing(tmp_path):
    lesson = Lesson(tmp_path, SECOND, CLASS)
    done = cli("questions", "out", "--yes", lesson.questions()[0]["id"], "--no", "zz", cwd=tmp_path)
    assert (done.returncode, "zz" in done.stderr) == (2, True)
    assert not (tmp_path / "course/specs/tp/answers.yaml").exists()


def test_nothing_is_marked_while_the_solution_contradicts_an_example(tmp_path):
    Lesson(tmp_path, SECOND, CLASS)
    reference = next((tmp_path / "course/reference/tp").glob("*.py"))
    reference.write_text(reference.read_text().replace("[-2]", "[-1]"))
    status, data = cli_json("class/ada/tp.py", "--course", "course", cwd=tmp_path)
    assert (status, "second([3, 9, 4])" in data["error"]["message"]) == (2, True)
    assert cli("verify", "tp", "--course", "course", cwd=tmp_path).returncode == 1
