"""A platform's archive, from its file names to each student's mark."""

import pytest
from classroom import WRONG_AIRE, zipped
from support import replace_in
from week import AIRE, DEGRES, DOUBLE

from graders.errors import InputError

LIST = "Last name,First name,Email,SID\nGris,Adèle,ag@example.org,70019\nVert,Bo,bo_v@example.org,70029\n"
CANVAS = 'Student,ID,Section\n"Gris, Adèle",41,A\n"Vert, Bo",42,A\n'
GRADESCOPE = """---
submission_70029:
  :submitters:
  - :name: Adèle Gris
    :sid:
    :email: AG@example.org
  :created_at: 2026-10-05 15:00:00.000000000 Z
submission_5:
  :submitters:
  - :name: Bo Vert
    :sid: '70029'
    :email: other@example.org
  :created_at: !ruby/object:ActiveSupport::TimeWithZone
    utc: 2026-10-05 17:00:00.000000000 Z
"""
# Adèle's latest work is right, and Bo's is wrong.
ARCHIVES = {
    "autolab": {
        "ag@example.org_9_handin.py": WRONG_AIRE,
        "ag@example.org_10_handin.py": AIRE,
        "bo_v@example.org_bo_v@example.org_1_handin.py": WRONG_AIRE,
    },
    "autolab, with an underscore": {
        "2_ag@example.org_my_lab.py": AIRE,
        "1_bo_v@example.org_my_lab.py": WRONG_AIRE,
    },
    "brightspace": {
        "31-88 - Adèle Gris - Oct 5, 2026 915 AM/tp.py": WRONG_AIRE,
        "31-88 - Adèle Gris - Oct 5, 2026 1130 PM/tp.py": AIRE,
        "32-88 - Bo Vert - Oct 4, 2026 203 PM/tp.py": WRONG_AIRE,
        "index.html": "",
    },
    "brightspace, flat and in French": {
        "31-88 - Gris, Adèle - 30 sept. 2026 2315 - tp - final.py": WRONG_AIRE,
        "31-88 - Gris, Adèle - 1 oct. 2026 0915 - tp.py": AIRE,
        "32-88 - Vert, Bo - 1 oct. 2026 1403 - tp.py": WRONG_AIRE,
    },
    "canvas quiz": {
        "gris_adle41_question_5_900_tp.py": WRONG_AIRE,
        "gris_adle41_question_5_1001_tp-1.py": AIRE,
        "vert_bo42_question_5_901_tp.py": WRONG_AIRE,
    },
    "gradescope": {
        "assignment_3_export/submission_70029/tp.py": AIRE,
        "assignment_3_export/submission_5/tp.py": WRONG_AIRE,
        "assignment_3_export/submission_metadata.yml": GRADESCOPE,
    },
}


def outcomes(desk, files, roster, **settings):
    desk.put({"class.zip": zipped(files), "list.csv": roster})
    return list(desk.grade("class.zip", roster="list.csv", **settings).values())


@pytest.mark.parametrize("name", ARCHIVES)
def test_each_student_gets_the_mark_of_their_latest_work(desk, name):
    students = outcomes(desk, ARCHIVES[name], CANVAS if "canvas" in name else LIST)
    assert [student["mark"] for student in students] == [20, 0]
    assert {flag for student in students for flag in student["flags"]} <= {"resubmitted"}


def test_a_gradescope_group_shares_its_work_and_its_date(desk):
    replace_in(desk.course / "course.yaml", "18:00", "18:00+02:00")
    partner = "  - :name: Cy Noir\n    :email: cy@example.org\n  - :name: Bo Vert"
    files = ARCHIVES["gradescope"] | {
        "assignment_3_export/submission_metadata.yml": GRADESCOPE.replace(
            "  - :name: Bo Vert", partner
        )
    }
    students = outcomes(desk, files, LIST + "Noir,Cy,,\n", assignment="week")
    assert [(s["days_late"], s["entries"][0]["entry"]) for s in students] == [
        (0, "submission_70029"),
        (1, "submission_5"),
        (1, "submission_5"),
    ]


def test_gradescopes_list_cut_short_is_refused(desk):
    files = {"submission_5/tp.py": AIRE, "submission_metadata.yml": "submission_5:\n  :sub: 'x"}
    with pytest.raises(InputError, match="Export the submissions again"):
        outcomes(desk, files, LIST)


def test_a_quiz_has_a_file_for_each_question_and_says_nothing_of_lateness(desk):
    texts = enumerate((AIRE, DOUBLE, DEGRES))
    files = {f"vert_bo42_question_{n}_9{n}_main.py": text for n, text in texts}
    student = outcomes(desk, files, CANVAS, assignment="week")[1]
    assert (student["mark"], student["flags"]) == (20, ["late-unknown"])


@pytest.mark.parametrize(
    "files",
    [
        {"31-88 - Bo Vert - Oct 4, 2026 203 PM/a.pdf": "", "33-88 - Bo Vert - Oct 4, 2026 204 PM/a.pdf": ""},
        {"bo.vert@elsewhere.org_1_a.pdf": ""},
        {"submission_70029/a.pdf": "", "submission_metadata.yml": GRADESCOPE.replace("AG@", "x@")},
    ],
    ids=["namesakes", "another address", "another address, and a folder with a student's number"],
)  # fmt: skip
def test_what_a_platform_leaves_unsure_is_a_question(desk, files):
    students = outcomes(desk, files, LIST)
    assert [student["entries"] for student in students[:2]] == [[], []]
    assert all("unmatched" in student["flags"] for student in students[2:])


def test_vpl_rewrites_logins_and_adds_files_of_its_own(desk):
    roster = "Name,Username\nRoy Léa,lea.roy\nRoy Léa,lea.roy2\nVert Bo,b.v@example.org\n"
    tops = ["Roy Léa 31 lea_roy", "Roy Léa 32 lea_roy2", "Vert Bo 33 b_v@example_org"]
    files = {f"{top}/2026-10-05-17-00-00/tp.pdf": "" for top in tops}
    students = outcomes(
        desk, files | dict.fromkeys(("Report.txt", "Errors.txt", "x.pdf"), ""), roster
    )
    assert [student["entries"][0]["entry"] for student in students] == tops
    assert len(desk.results["ignored"]) == 3
