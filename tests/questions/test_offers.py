"""Commands offer their questions in a terminal, and nowhere give a waiting mark as final."""

import csv
import io
import json
import zipfile

import openpyxl
import pexpect
import pytest
from classroom import line, moodle, worksheet, zipped
from lesson import CLASS, SECOND, Lesson
from support import at_a_terminal, cli

from graders.course import write_files

COURSE = ("--course", "course")


def converse(folder, arguments, *exchanges):
    """Each exchange is a text to wait for, and a key to press. Returns what is printed after."""
    terminal = at_a_terminal(*arguments, cwd=folder, columns=200, NO_COLOR="1")
    for awaited, key in exchanges:
        terminal.expect_exact(awaited)
        terminal.waitnoecho()  # A key that comes before the terminal is raw is dropped.
        terminal.send(key)
    terminal.expect(pexpect.EOF)
    assert terminal.wait() == 0
    return terminal.before


def test_a_batch_is_settled_key_by_key(tmp_path):
    lesson = Lesson(tmp_path, SECOND, CLASS)
    assert "Answer them now?" not in lesson.said
    assert "No mark until you answer a question (1): bo" in lesson.said
    end = converse(
        tmp_path,
        ("batch", "--out", "out"),
        ("Answer them now?", "y"),
        ("[q]uit", "s"),
        ("return sorted(t)[-2]", "n"),
        ("[u]ndo", "u"),
        ("holds up marks", "y"),
        ("[u]ndo", "q"),
    )
    assert "Final marks: 4." in end
    assert (lesson.marks()["bo"][0] < 20, lesson.marks()["bo"][1]) == (True, 0)
    assert (tmp_path / "course/specs/tp/answers.yaml").read_text().count("answer:") == 1


def test_a_rule_is_asked_once_for_a_sheet_or_for_each_function_on_its_own(tmp_path):
    def sheet(body):
        return "".join(f"def {name}(t): {body}[{at}]\n" for name, at in (("low", 0), ("high", -1)))

    solution = sheet("return sorted(t)") + "print(low([3, 1, 2]))\nprint(high([4, 9, 5]))"
    lesson = Lesson(tmp_path, solution, {"ada": sheet("t.sort(); return t")})
    (rule,) = lesson.questions()
    assert (rule["rule"], [part["about"] for part in rule["parts"]]) == (
        "unchanged",
        ["low", "high"],
    )
    assert lesson.questions("--yes", rule["id"]) == []
    both = lesson.marks()["ada"][0]
    lesson.questions("--undo", rule["id"])
    keys = ("[e]ach", "e"), ("Must low leave", "y"), ("Must high leave", "n")
    assert "No question is open" in converse(tmp_path, ("questions", "out"), *keys)
    assert 20 - both == 2 * (20 - lesson.marks()["ada"][0]) > 0


def test_before_a_class_nobody_is_asked_about_size_for_nothing(tmp_path):
    solution = "def above(t, n): return sum(1 for x in t if x >= n)\nprint(above([3, 9, 4], 5))"
    write_files(tmp_path, {"s.py": solution.encode()})
    cli("new", "tp", "--from", "s.py", *COURSE, cwd=tmp_path)
    listed = cli("questions", "--exercise", "tp", *COURSE, cwd=tmp_path).stdout
    assert "is negative" in listed and "is very" not in listed


def test_new_and_export_offer_theirs_and_the_kit_has_the_answers(tmp_path):
    write_files(tmp_path, {"s.py": SECOND.encode(), "tp.py": CLASS["bo"].encode()})
    end = converse(tmp_path, ("new", "tp", "--from", "s.py", *COURSE), ("Answer them now?", "n"))
    assert "grade questions --exercise tp --course course" in end
    assert cli("tp.py", *COURSE, cwd=tmp_path).returncode == 4

    listed = cli("questions", "--exercise", "tp", *COURSE, "--format", "json", cwd=tmp_path)
    assert json.loads(listed.stdout)["questions"][-1]["kind"] == "domain"
    terminal = at_a_terminal("export", "student", "tp", *COURSE, "--out", "kit", cwd=tmp_path)
    while terminal.expect_exact(["Wrote", "Answer them now?", "[q]uit"]):
        terminal.waitnoecho()
        terminal.send("y")
    assert terminal.wait() == 0
    assert cli("tp.py", "--course", "kit", cwd=tmp_path).returncode == 1


@pytest.fixture(scope="module")
def lesson(tmp_path_factory):
    return Lesson(tmp_path_factory.mktemp("lesson"), SECOND, CLASS)


ROSTERS = {
    "moodle": worksheet(line(1, "Ada Arno"), line(2, "Bo Brice")),
    "canvas": 'Student,ID,SIS User ID,SIS Login ID,Section,tp (7)\n"Arno, Ada",1,,,A,\n"Brice, Bo",2,,,A,\n',
    "plain": "Name,Group\nAda Arno,A\nBo Brice,A\n",
}


@pytest.mark.parametrize("platform", ROSTERS)
def test_a_waiting_mark_is_blank_in_every_file(lesson, platform):
    names = {"ada": moodle("Ada Arno", 1, "tp.py"), "bo": moodle("Bo Brice", 2, "tp.py")}
    if platform == "canvas":
        names = {"ada": "arnoada_1_11_tp.py", "bo": "bricebo_2_12_tp.py"}
    work = zipped({name: CLASS[student] for student, name in names.items()})
    write_files(lesson.folder, {"work.zip": work, "roster.csv": ROSTERS[platform].encode()})
    lesson.run("batch", "work.zip", "--roster", "roster.csv", *COURSE, "--out", platform)
    out = lesson.folder / platform

    def rows(name, **dialect):
        return [*csv.reader(io.StringIO((out / name).read_text("utf-8-sig")), **dialect)]

    students = json.loads((out / "results.json").read_bytes())["students"]
    assert [student["mark"] for student in students] == [20, None]
    assert [row[2] for row in rows("marks.csv")[1:]] == ["20", ""]
    assert [row[1] for row in rows("marks-to-paste.txt", delimiter="\t")] == ["20", ""]
    sheet = openpyxl.load_workbook(out / "marks.xlsx").worksheets[0]
    assert [cell.value for cell in sheet["C"][1:]] == [20, None]
    ada, *bo = rows("gradebook.csv")[1:]
    assert ("20" in ada, bo) == (True, [["Bo Brice", "A", ""]] if platform == "plain" else [])
    pages = [(out / f"feedback/{students[1]['id']}.html").read_text("utf-8")]
    if platform != "canvas":
        with zipfile.ZipFile(out / "moodle-feedback.zip") as archive:
            pages += [archive.read(name).decode() for name in archive.namelist() if "Bo" in name]
    assert all("This mark is not final" in page for page in pages)


@pytest.mark.parametrize(
    ("platform", "full"),
    [("gradescope", '"score": 20'), ("vpl", "Grade :=>>10"), ("classroom50", '"score": 20')],
)
def test_a_platform_that_needs_a_number_counts_vouched_inputs(lesson, platform, full):
    done = cli("class/bo/tp.py", *COURSE, "--format", platform, cwd=lesson.folder)
    assert full in done.stdout
    assert "counts only the inputs that the teacher" in " ".join(done.stdout.split())


def test_its_export_says_so_and_asks_nothing_of_a_script(lesson):
    said = lesson.run("export", "gradescope", "tp", *COURSE, "--out", "bundle")
    assert "count only the inputs that you have vouched for" in said
    assert "Answer them now?" not in said
