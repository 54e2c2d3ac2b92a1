"""The due date is Monday 5 October 2026 at 18:00. A day costs 2 points, and lateness 5 at most."""

import os
import shutil
import subprocess
import time
from datetime import datetime

import pytest
from classroom import line, moodle, worksheet, zipped
from support import needs, replace_in

from graders.batch.intake.dates import date_in

SENT = "Submitted for grading"


def delays(desk, *sources, **settings):
    students = desk.grade(*sources, assignment="week", **settings).values()
    return [
        (
            s["days_late"],
            s["late_penalty"],
            *(f for f in s["flags"] if f.startswith(("late", "draft", "due"))),
        )
        for s in students
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Monday, 5 October 2026, 6:02 PM",
        "Monday, October 5, 2026, 6:02\u202fp.m.",
        "lundi 5 octobre 2026, 18:02",
        "mar. 5 oct. 2026, 18 h 02",
        "Montag, 5. Oktober 2026, 18:02",
        "lunes, 5 de octubre de 2026, 18:02",
        "lunedì, 5 ottobre 2026, 18:02",
        "2026-10-05 18:02:00",
    ],
)
def test_dates_as_moodle_words_them(text):
    assert date_in(text) == datetime(2026, 10, 5, 18, 2)


def test_months_and_hours_that_are_easily_confused():
    assert [date_in(f"1 {m} 2026, 0:00").month for m in ("juin", "juillet", "März", "mai")] == [
        6,
        7,
        3,
        5,
    ]
    assert [date_in(f"5 May 2026, 12:10 {half}").hour for half in ("AM", "PM")] == [0, 12]
    assert date_in("05/10/2026 18:02") is date_in("31 February 2026, 10:00") is None


CASES = [
    (SENT, "Monday, 5 October 2026, 6:00 PM", "", (0, 0)),
    (f"{SENT} - 30 secs late", "Monday, 5 October 2026, 6:00 PM", "", (1, 2, "late")),
    (SENT, "Tuesday, 6 October 2026, 6:00 PM", "", (1, 2, "late")),
    (f"{SENT} - 1 day late", "Tuesday, 6 October 2026, 6:01 PM", "", (2, 4, "late")),
    ("Remis - En retard de 9 jours 2 heures", "14/10/2026 20:00", "", (10, 5, "late")),
    (SENT, "05/10/2026 17:00", "", (None, 0, "late-unknown")),
    ("No submission - Assignment is overdue by: 3 days", "-", "", (None, 0, "late-unknown")),
    ("Draft (not submitted)", "Monday, 5 October 2026, 1:00 PM", "", (0, 0, "draft")),
    (f"{SENT} - Extension granted until: Friday, 9 October 2026, 6:00 PM", "9 October 2026, 17:00", "", (0, 0)),
    (SENT, "8 October 2026, 17:00", "extension: 2", (1, 2, "late")),
    (SENT, "8 October 2026, 23:00", "extension: 2026-10-08", (0, 0)),
    (SENT, "8 October 2026, 23:00", "extension: 2026-10-08 12:00", (1, 2, "late")),
    (SENT, "8 October 2026, 23:00", "mark: 10", (4, 0)),
    (f"{SENT} - 1 hour late", "5 October 2026, 17:00", "", (0, 0, "due-differs")),
    ("No submission", "-", "days-late: 2", (2, 4)),
]  # fmt: skip


def test_moodles_worksheet(desk):
    lines = (line(n, f"Name{n}", status, when) for n, (status, when, *_) in enumerate(CASES))
    files = {moodle(f"Name{n}", n, "tp.pdf"): "" for n in range(len(CASES))}
    desk.put({"sheet.csv": worksheet(*lines), "class.zip": zipped(files)})
    desk.decide("".join(f"  {n}: {{{case[2]}}}\n" for n, case in enumerate(CASES)))
    assert delays(desk, "class.zip", roster="sheet.csv") == [case[3] for case in CASES]
    replace_in(desk.course / "course.yaml", "    due: 2026-10-05 18:00\n", "")
    assert delays(desk)[:5] == [(0, 0), (1, 2, "late"), (0, 0), (1, 2, "late"), (10, 5, "late")]


def test_a_worksheet_older_than_the_work_cannot_vouch_for_it(desk):
    desk.put(
        {
            "sheet.csv": worksheet(line(1, "Ada")),
            "class.zip": zipped({moodle("Ada", 1, "a.txt"): "1"}),
        }
    )
    assert delays(desk, "class.zip", roster="sheet.csv") == [(0, 0)]
    desk.put({"class.zip": zipped({moodle("Ada", 1, "a.txt"): "2"})})
    assert delays(desk, "class.zip") == [(None, 0, "late-unknown")]
    desk.put({"sheet.csv": worksheet(line(1, "Ada", when="6 October 2026, 9:00"))})
    assert delays(desk) == [(1, 2, "late")]


def test_canvas_says_late_but_not_by_how_much(desk):
    desk.put({"class/ada_LATE_1_9_tp.pdf": "", "class/bob_2_8_tp.pdf": "", "class/Cy/tp.pdf": ""})
    assert delays(desk, "class") == [
        (None, 0, "late", "late-unknown"),
        (0, 0),
        (None, 0, "late-unknown"),
    ]


def test_vpl_and_blackboard_date_their_folders(desk):
    vpl = [
        "2026-10-04-10-00-00/tp.pdf",
        "2026-10-06-18-00-01/tp.pdf",
        "2026-10-06-18-00-01.ceg/grade.txt",
    ]
    desk.put({f"vpl/Gris Ada 7 agris/{name}": "" for name in vpl})
    desk.put({"board/TP_1_bo_b_attempt_2026-10-05-17-00-00_tp.pdf": ""})
    assert delays(desk, "vpl", "board") == [(2, 4, "late"), (0, 0)]


def test_a_clones_last_commit(desk, monkeypatch):
    dates = {"ada": "2026-10-05T19:30:00+02:00", "bob": "2026-10-05T15:30:00-03:00"}
    for name, date in dates.items():
        desk.put({f"class/{name}/tp.pdf": ""})
        git = [
            needs("git"),
            "-C",
            desk.folder / "class" / name,
            "-c",
            "user.name=x",
            "-c",
            "user.email=x",
        ]
        for command in (
            "init -q",
            "commit -q --allow-empty -m x",
            "gc -q" if name == "bob" else "status",
        ):
            subprocess.run(
                git + command.split(), env=os.environ | {"GIT_COMMITTER_DATE": date}, check=True
            )
    desk.put({"class/ada/.git/config": "[not even valid", "class/cy/tp.pdf": ""})
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "UTC")
        time.tzset()
        assert delays(desk, "class") == [(0, 0), (1, 2, "late"), (None, 0, "late-unknown")]
    time.tzset()
    replace_in(desk.course / "course.yaml", "18:00", "18:00+02:00")
    shutil.make_archive(desk.folder / "clones", "zip", desk.folder, "class")
    assert delays(desk, "clones.zip", forget=["class"])[:2] == [(1, 2, "late"), (1, 2, "late")]
