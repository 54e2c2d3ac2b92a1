"""The due date is Monday 5 October 2026 at 18:00. A day costs 2 points, and lateness 5 at most."""

import os
import shutil
import subprocess
import time

import pytest
from classroom import line, moodle, worksheet, zipped
from support import needs, replace_in

SENT = "Submitted for grading"


@pytest.fixture(autouse=True)
def machine_in(monkeypatch):
    def move(zone):
        monkeypatch.setenv("TZ", zone)
        time.tzset()

    move("UTC")
    yield move
    monkeypatch.undo()
    time.tzset()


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


CASES = [
    (SENT, "Monday, 5 October 2026, 6:00 PM", "", (0, 0)),
    (f"{SENT} - 30 secs late", "Monday, 5 October 2026, 6:00 PM", "", (1, 2, "late")),
    (f"{SENT} - 1 day late", "Tuesday, 6 October 2026, 6:00 PM", "", (1, 2, "late")),
    (f"{SENT} - 1 day late", "Tuesday, 6 October 2026, 6:01 PM", "", (2, 4, "late")),
    ("Remis - En retard de 9 jours 2 heures", "14/10/2026 20:00", "", (10, 5, "late")),
    (SENT, "05/10/2026 17:00", "", (0, 0)),
    (f"{SENT} - 3 blorps 2 hours late", "05/10/2026 17:00", "", (None, 0, "late", "late-unknown")),
    (f"{SENT} - 3 blorps 2 hours late", "8 October 2026, 20:00", "", (4, 5, "late")),
    (SENT, "Monday, 5 October 2026, 11:30 PM", "", (0, 0, "due-differs")),
    (SENT, "8 October 2026, 17:00", "", (0, 0, "due-differs")),
    (f"{SENT} - 2 hours late", "8 October 2026, 17:00", "", (1, 2, "late", "due-differs")),
    ("No submission - Assignment is overdue by: 3 days", "-", "", (None, 0, "late-unknown")),
    ("Draft (not submitted)", "Monday, 5 October 2026, 1:00 PM", "", (0, 0, "draft")),
    (f"{SENT} - Extension granted until: Friday, 9 October 2026, 6:00 PM", "9 October 2026, 17:00", "", (0, 0)),
    (f"{SENT} - 2 days 23 hours late", "8 October 2026, 17:00", "extension: 2", (1, 2, "late")),
    (f"{SENT} - 3 days 5 hours late", "8 October 2026, 23:00", "extension: 2026-10-08", (0, 0)),
    (f"{SENT} - 3 days 5 hours late", "8 October 2026, 23:00", "extension: 2026-10-08 12:00", (1, 2, "late")),
    (f"{SENT} - 3 days 5 hours late", "8 October 2026, 23:00", "mark: 10", (4, 0)),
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
    assert delays(desk)[:5] == [
        (0, 0),
        (1, 2, "late"),
        (2, 4, "late"),
        (2, 4, "late"),
        (10, 5, "late"),
    ]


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


def test_a_clones_last_commit(desk, machine_in):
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
    unknown = (None, 0, "late-unknown")
    machine_in("<+01>-1")
    assert delays(desk, "class") == [(1, 2, "late"), (1, 2, "late"), unknown]
    machine_in("<-04>4")
    assert delays(desk) == [(0, 0), (0, 0), unknown]
    machine_in("UTC")
    assert delays(desk) == [unknown] * 3
    replace_in(desk.course / "course.yaml", "18:00", "18:00+02:00")
    shutil.make_archive(desk.folder / "clones", "zip", desk.folder, "class")
    assert delays(desk, "clones.zip", forget=["class"])[:2] == [(1, 2, "late"), (1, 2, "late")]


def from_moodle(desk, due, *cells):
    """Each student's status and date."""
    replace_in(desk.course / "course.yaml", "2026-10-05 18:00", due)
    lines = (line(n, f"Name{n}", *own) for n, own in enumerate(cells))
    files = {moodle(f"Name{n}", n, "tp.pdf"): "" for n in range(len(cells))}
    desk.put({"sheet.csv": worksheet(*lines), "class.zip": zipped(files)})
    return delays(desk, "class.zip", roster="sheet.csv")


@pytest.mark.parametrize(
    ("zone", "on_time", "late"),
    [
        ("-04:00", "5 October 2026, 11:30 PM", "6 October 2026, 2:00 AM"),
        ("+09:00", "5 October 2026, 8:30 AM", "5 October 2026, 11:00 AM"),
    ],
)
def test_moodles_verdict_holds_whatever_zone_it_was_downloaded_in(desk, zone, on_time, late):
    cells = (SENT, on_time), (f"{SENT} - 2 hours late", late)
    assert from_moodle(desk, f"2026-10-05 18:00{zone}", *cells) == [(0, 0), (1, 2, "late")]


def test_where_moodle_calls_nobody_late_hours_are_a_question_and_days_count(desk):
    dates = ("5 October 2026, 17:00", "5 October 2026, 23:30", "7 October 2026, 17:00")
    found = from_moodle(desk, "2026-10-05 18:00", *((SENT, date) for date in dates))
    assert found == [(0, 0), (0, 0, "due-differs"), (2, 4, "late")]


def test_a_new_due_date_is_in_the_zone_of_the_old_one(desk):
    desk.decide("  0: {extension: 2026-10-06 20:00}\n  1: {extension: 2026-10-06 20:00}\n")
    cells = [(f"{SENT} - 1 day {n} hours late", f"7 October 2026, {n}:00") for n in (1, 3)]
    assert from_moodle(desk, "2026-10-05 18:00-04:00", *cells) == [(0, 0), (1, 2, "late")]


@pytest.mark.parametrize(
    ("headings", "prefix", "sent", "late", "draft", "date"),
    [
        ("Tunniste;Koko nimi;Tila;Arvosana;Maksimi;Muokattu (palautus);Muokattu (arvosana)",
         "Osallistuja ", "Palautettu", "1 päivä 2 tuntia myöhässä", "Luonnos (ei palautettu)",
         "tiistai, 6. lokakuuta 2026, 20.00"),
        ("ID;氏名;状態;評点;最大評点;最終更新日時 (提出);最終更新日時 (評定)",
         "参加者", "提出済み", "1 日 2 時間遅く提出", "下書き（未提出）", "2026年 10月 06日(火曜日) 20:00"),
    ],
)  # fmt: skip
def test_a_worksheet_in_a_language_whose_headings_are_unknown(
    desk, headings, prefix, sent, late, draft, date
):
    early = date.replace("6日(火", "1日(木").replace("tiistai, 6", "torstai, 1")
    rows = [("Ada", f"{sent} - {late}", date), ("Bo", sent, early), ("Cy", draft, early)]
    lines = [f"{prefix}{n};{a};{b};;20;{c};-" for n, (a, b, c) in enumerate(rows)]
    files = {moodle(name, n, "tp.pdf"): "" for n, (name, _, _) in enumerate(rows)}
    desk.put({"sheet.csv": "\n".join(["TP 1", headings, *lines]), "class.zip": zipped(files)})
    found = delays(desk, "class.zip", roster="sheet.csv")
    assert found == [(2, 4, "late"), (0, 0), (0, 0, "draft")]


@pytest.mark.parametrize(
    ("due", "downloaded", "saved", "expected"),
    [
        ("18:00-04:00", "10-06T08:00:00+00:00", "05-21-30", (0, 0)),
        ("18:00-04:00", "10-06T08:00:00+00:00", "05-22-30", (1, 2, "late")),
        ("18:00+09:00", "10-06T08:00:00+05:30", "05-14-31", (1, 2, "late")),
        ("18:00", "10-06T08:00:00+02:00", "05-18-30", (1, 2, "late")),
        # Where the clocks went back before the download, an hour is in doubt.
        ("18:00+02:00", "11-10T08:00:00+01:00", "05-17-30", (None, 0, "late-unknown")),
        ("18:00+02:00", "11-10T08:00:00+01:00", "05-18-30", (1, 2, "late")),
        # A zone is unknown: the due date's, then the server's.
        ("18:00", "10-06T08:00:00+00:00", "05-21-30", (None, 0, "late-unknown")),
        ("18:00-04:00", None, "05-21-30", (None, 0, "late-unknown")),
        ("18:00-04:00", None, "07-21-30", (2, 4, "late", "late-unknown")),
        ("18:00-04:00", None, "03-21-30", (0, 0)),
    ],
)
def test_vpl_is_dated_by_its_servers_clock(desk, due, downloaded, saved, expected):
    replace_in(desk.course / "course.yaml", "18:00", due)
    desk.put({f"vpl/Gris Ada 7 agris/2026-10-{saved}-00/tp.pdf": ""})
    desk.put(
        {"vpl/Report.txt": f"Date: 2026-{downloaded}\nNumber of users: 1"} if downloaded else {}
    )
    assert delays(desk, "vpl") == [expected]
