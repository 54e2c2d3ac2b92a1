"""Which folders are students, which are not, and which of a student's versions counts."""

import shutil

import pytest
from classroom import WRONG_AIRE, zipped
from support import replace_in
from week import AIRE

TOOLS = "def produit(a, b):\n    return a * b\n"
USES_TOOLS = "from cartes import produit\n\n\ndef aire(a, b):\n    return produit(a, b)\n"


@pytest.mark.parametrize(
    ("source", "files"),
    [
        ("late", {"late/cy/aire.py": USES_TOOLS, "late/cy/cartes.py": TOOLS}),
        ("late", {"late/cy/calcul.py": USES_TOOLS, "late/cy/cartes.py": TOOLS}),
        ("late", {"late/cy/aire.py": AIRE, "late/cy/bidule.py": "x = 1", "late/cy/lib/a.py": TOOLS}),
        ("late.zip", {"late.zip": zipped({"x/cy/aire.py": USES_TOOLS, "x/cy/cartes.py": TOOLS})}),
        ("cy.zip", {"cy.zip": zipped({"calcul.py": USES_TOOLS, "cartes.py": TOOLS})}),
    ],
)  # fmt: skip
def test_a_source_with_one_student(desk, source, files):
    desk.put({"class/ada/tp.pdf": ""} | files)
    assert desk.marks("class", source) == {"ada": (None, "no-program"), "cy": (20,)}


def test_a_folder_named_like_a_student_of_another_source_is_theirs(desk):
    desk.put({"class/cy/tp.pdf": "", "late/cy/un.py": AIRE, "late/cy/deux.py": AIRE + "#"})
    assert list(desk.grade("class", "late")) == ["cy"]


@pytest.mark.parametrize(
    "files",
    [
        {"ada.py": AIRE, "bo.py": "?"},
        {"ada.py": AIRE, "bo.py": WRONG_AIRE, "aire.py": AIRE},
        {"ada/aire.py": USES_TOOLS, "ada/cartes.py": TOOLS, "bo/tp.pdf": ""},
        {"ada.py": USES_TOOLS, "bo.py": USES_TOOLS, "cartes.py": TOOLS},
    ],
)
def test_a_small_class_in_a_folder_stays_a_class(desk, files):
    desk.put({f"class/Seconde B/{name}": text for name, text in files.items()})
    assert {"ada", "bo"} <= desk.grade("class").keys()


@pytest.mark.parametrize("late", ["STARTER", "STARTER# Cy\n", "", "print('Pardon')\n"])
def test_a_late_file_that_answers_nothing_replaces_nothing(desk, late):
    starter = "def aire(largeur, hauteur):\n    pass\n"
    replace_in(desk.course / "course.yaml", "aire: 2, double: 1, degres: 1", "aire: 1")
    desk.put({"course/student_template/aire/aire.py": starter})
    stem = "TP_{}_attempt_2026-10-0{}-10-00-00_aire.py".format
    late = late.replace("STARTER", starter)
    desk.put({f"class/{stem('cy', 4)}": AIRE, f"late/{stem('cy', 9)}": late})
    desk.put({f"class/{stem('di', 4)}": starter})
    marks = desk.marks("class", "late", assignment="week")
    assert (marks["cy"], marks["di"][0]) == ((20,), 0)


@pytest.mark.parametrize(
    ("course", "students", "ignored"),
    [
        ("class/prof", "class", {"prof"}),
        ("class/2026/cours", "class", {"2026"}),
        ("class/prof", "class/copies", {"prof"}),
        ("class", "class", {"specs", "reference", "student_template"}),
        ("class/cours", "class/cours", {"cours/specs", "cours/reference", "cours/student_template"}),
    ],
)  # fmt: skip
def test_a_course_among_the_class_is_ignored(desk, course, students, ignored):
    shutil.copytree(desk.course, desk.folder / course)
    desk.put({f"{students}/{name}/tp.pdf": "" for name in ("ada", "bo")})
    assert list(desk.grade("class")) == ["ada", "bo"]
    assert {e["entry"] for e in desk.results["ignored"] if e["reason"] == "course"} == ignored


def test_the_teachers_papers_and_earlier_results_are_ignored(desk):
    strays = [
        "Énoncé TP2.pdf",
        "notes.txt",
        "sujet/page1.png",
        "old/results.json",
        "old/batch.json",
    ]
    desk.put({"class.zip": zipped(dict.fromkeys([*strays, "Max.pdf", "Zoé Sujet/tp.pdf"], ""))})
    assert list(desk.grade("class.zip")) == ["max", "zoe-sujet"]
    assert len(desk.results["ignored"]) == 4
