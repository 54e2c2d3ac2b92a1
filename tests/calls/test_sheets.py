"""Sheets on data structures, made from a solution and its examples, with model-labelled answers.

In each file of sheets/, an answer is `right`, `wrong:` in the functions listed, or right but `slow:`.
"""

import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright
from support import assert_scripts_reproduce, cli, lost, needs, sampled
from web.conftest import serving  # noqa: F401
from web.student import Student

from graders import submission
from graders.course import Course
from graders.grading import Grader

SHEETS = {path.stem: path for path in sorted(Path(__file__).with_name("sheets").glob("*.txt"))}


def sections(name):
    """The teacher's files, and the answers by their labels."""
    parts = re.split(r"(?m)^--- (.*)\n", SHEETS[name].read_text(encoding="utf-8"))[1:]
    found = dict(zip(parts[::2], parts[1::2], strict=True))
    files = {label: text for label, text in found.items() if "." in label}
    return files, {label: text for label, text in found.items() if label not in files}


@pytest.fixture(scope="module")
def course_with(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sheets")

    def make(name):
        if not (home := folder / name).exists():
            home.mkdir()
            files, answers = sections(name)
            for file, text in files.items():
                (home / file).write_text(text, encoding="utf-8")
            options = ["--examples", "examples.txt", "--course", folder / "cours", "--trust"]
            done = cli("new", name, "--from", "solution.py", *options, cwd=home)
            assert done.returncode == 0, done.stderr
            for supplied in files.keys() - {"solution.py", "examples.txt"}:
                shutil.copy(home / supplied, folder / "cours/student_template" / name)
            if any(label.startswith("slow") for label in answers):
                spec = folder / "cours/specs" / name / "exercise.yaml"
                text = spec.read_text(encoding="utf-8")
                spec.write_text(text.replace("ask: true", "ask: true\n    work: true"), "utf-8")
        return folder / "cours"

    return make


def assert_marks_follow_the_labels(course, name, folder):
    with Grader(Course(course).exercise(name)) as grader:
        for label, source in sections(name)[1].items():
            (entry := folder / "answer.py").write_text(source, encoding="utf-8")
            program = submission.load(entry, Course(course), name)[0]
            report = grader.grade(program)
            kind, *functions = label.split()
            assert not (report.undecided or report.has_error), label
            assert {check.split(".")[1] for check in lost(report)} == {*functions}
            assert kind != "slow:" or all(check.endswith(".work") for check in lost(report))
            assert_scripts_reproduce(report, program, folder)


@pytest.mark.parametrize("name", sampled(SHEETS))
def test_a_sheet_tells_right_answers_from_subtly_wrong_ones(name, course_with, tmp_path):
    assert_marks_follow_the_labels(course_with(name), name, tmp_path)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["stacks", "sorts"])
def test_a_kit_gives_the_same_marks(name, course_with, tmp_path):
    done = cli("export", "student", name, "--course", course_with(name), "--out", tmp_path / "kit")
    assert done.returncode == 0, done.stderr
    (tmp_path / "copy").mkdir()
    assert_marks_follow_the_labels(tmp_path / "kit", name, tmp_path / "copy")


@pytest.mark.slow
def test_the_site_grades_objects_and_plots_work(course_with, serving, pyodide, tmp_path):  # noqa: F811
    names = ["lists", "sorts"]
    (course,) = {*map(course_with, names)}
    options = ["--course", course, "--pyodide", pyodide, "--out", tmp_path / "www"]
    done = cli("export", "web", *names, *options)
    assert done.returncode == 0, done.stderr
    with sync_playwright() as playwright, serving(tmp_path / "www") as (address, _):
        page = playwright.chromium.launch(executable_path=needs("chromium")).new_page()
        page.goto(address)
        student = Student(page)
        student.until("ready")
        student.visit("lists")
        student.write(sections("lists")[1]["right"])
        assert "20 / 20" in student.check()
        student.visit("sorts")
        student.write(next(v for k, v in sections("sorts")[1].items() if k.startswith("slow")))
        assert "It is linear, and the solution's is logarithmic" in student.check()
        assert student.report.locator("article .work svg polyline").count() == 2 * 4
