"""A results folder written by the first release opens, and its decisions stay with their people."""

import shutil

import pytest
from classroom import Classroom
from support import ROOT

DECIDED = {
    "aarno": "19",
    "lmartin1": "7",
    "bbrice": "14,5",
    "jdupont": "",  # The release gave him the work of Dupont Jean-Pierre.
    "lmartin2": "12",
    "jmoreau": "11",
    "npetit1": "5",
    "npetit2": "15",
}


@pytest.fixture
def desk(tmp_path):
    desk = Classroom(tmp_path)
    shutil.rmtree(desk.course)
    shutil.copytree(ROOT / "tests/released/fed7a5b/results", tmp_path, dirs_exist_ok=True)
    return desk


def by_login(desk):
    return dict(row.split(";")[3:5] for row in desk.text("gradebook.csv").splitlines()[1:])


@pytest.mark.parametrize("is_sorted_anew", [False, True])
@pytest.mark.parametrize("has_hidden_part", [True, False])
def test_it_opens(desk, is_sorted_anew, has_hidden_part):
    head, *rows = (desk.folder / "roster.csv").read_text(encoding="utf-8").splitlines()
    desk.put({"roster.csv": "\n".join([head, *rows[:: -1 if is_sorted_anew else 1]])})
    if not has_hidden_part:
        shutil.rmtree(desk.out / ".croupier-batch")
    before = {name: desk.text(name) for name in ("overrides.yaml", "marks.csv")}
    marks = desk.marks("class", roster="roster.csv")
    assert by_login(desk) == DECIDED
    assert {i: mark for i, mark in marks.items() if mark[1:]} == {
        "dupont-jean-pierre": (None, "missing", "possible-work"),
        "dupont-jean-pierre-2": (8, "unmatched"),
        "intrus": (18, "unmatched"),
    }
    assert "Oral de rattrapage." in desk.text("feedback/moreau-jade.html")
    assert before == {
        "overrides.yaml": desk.text("overrides.yaml"),
        "marks.csv": desk.text("set-aside/marks.csv"),
    }


def test_a_late_archive_alone_keeps_the_others_results(desk):
    for stored in desk.out.glob(".croupier-batch/results/*"):
        stored.write_text(stored.read_text().replace('"key":"', '"key":"renamed-since.'))
    desk.put({"late/jade-moreau/rect.py": (desk.course / "reference/rect/rect.py").read_text()})
    marks = desk.marks("late")
    assert by_login(desk) == DECIDED | {"jdupont": "8"}
    assert (marks["moreau-jade"], marks["dupont-jean-pierre"]) == (
        (11, "changed"),
        (8, "carried-over"),
    )
    assert "perimeter(" in desk.text("feedback/tp1-brice-bo.html")
    before = desk.snapshot()
    desk.grade("late")
    assert desk.snapshot() == before
    desk.grade("class")
    assert by_login(desk) == DECIDED
