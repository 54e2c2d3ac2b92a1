import json

import pytest
from support import cli, cli_json
from week import AIRE, DEGRES, DOUBLE, MAJEUR, SOLUTIONS, notebook, write_course, write_texts

from graders.course import Course
from graders.course.assignments import Assignment


@pytest.fixture(scope="module")
def week(tmp_path_factory):
    return write_course(tmp_path_factory.mktemp("week"))


@pytest.fixture
def work(tmp_path):
    texts = {"exo1.py": DEGRES, "exo2.py": AIRE, "exo3.py": DOUBLE.replace("2 * n", "'<b>'")}
    return write_texts(tmp_path / "work", texts)


def test_the_weighted_mean_and_lateness(week):
    assignment = Course(week).assignment("semaine3")
    assert assignment.mark({"aire": (5, 10), "double": (20, 20)}) == 8
    assert [assignment.late.cost(days) for days in (0, 1, 2, 3)] == [0, 2, 4, 5]
    assert Assignment(exercises=("a", "b", "c"), points=10).mark({"a": (1, 1)}) == 3.33


def test_one_command_gives_one_total(week, work):
    status, data = cli_json(work, "--course", week)
    assert (status, data["assignment"], data["score"], data["max_score"]) == (1, "semaine3", 12, 20)
    assert {name: (e["score"], e["problem"]) for name, e in data["exercises"].items()} == {
        "aire": (20, None),
        "double": (0, None),
        "degres": (20, None),
        "majeur": (0, "absent"),
    }
    text = cli(work, "--course", week, "--assignment", "semaine3", "--lang", "fr").stdout
    assert text.splitlines()[-1].split() == ["semaine3", "12", "/", "20"]
    assert "Aucune réponse à majeur" in text and "--exercise double" in text


def test_a_notebook_that_answers_everything(week, tmp_path):
    cells = notebook("pip install numpy", AIRE, "aire(2,", DOUBLE, "double(2)", MAJEUR, DEGRES)
    path = write_texts(tmp_path, {"tp.ipynb": cells}) / "tp.ipynb"
    assert (cli_json(path, "--course", week)[1]["score"]) == 20
    assert cli(path, "--course", week, "--exercise", "degres").returncode == 0


def test_points_add_up_in_formats_that_know_one_exercise(tmp_path, work):
    thirds = "format: 1\nassignments: {tiers: {exercises: [aire, double, degres]}}"
    course = write_course(tmp_path / "course", thirds)
    data = json.loads(cli(work, "--course", course, "--format", "gradescope").stdout)
    assert data["score"] == 13.33
    assert round(sum(test["max_score"] for test in data["tests"]), 6) == 20


def test_the_page(week, work, page):
    cli(work, "--course", week, "--format", "html", "--output", work / "report.html")
    page.goto((work / "report.html").as_uri())
    assert page.locator(".mark").all_inner_texts() == ["12 / 20", "20 / 20", "0 / 20", "20 / 20"]
    assert "'<b>'" in page.inner_text("body")


def test_list_show_and_start(week, tmp_path):
    assert "assignment: aire, double, degres, majeur" in cli("list", "--course", week).stdout
    shown = cli("show", "semaine3", "--course", week).stdout
    assert all(words in shown for words in ("8 / 20", "2026-10-05 18:00", "# About majeur"))
    write_texts(tmp_path, {"semaine3/aire.py": AIRE})
    done = cli("start", "semaine3", "--course", week, cwd=tmp_path)
    assert "--assignment semaine3" in done.stdout
    assert {path.stem for path in (tmp_path / "semaine3").iterdir()} == {*SOLUTIONS, "statement"}
    assert (tmp_path / "semaine3/aire.py").read_text() == AIRE
