"""Whole batches, with real programs."""

import json
import os
import re
import shutil
import subprocess
import sys
import time
import zipfile

import pytest
from classroom import ON_TIME, WRONG_AIRE, WRONG_DOUBLE, line, moodle, worksheet, zipped
from lesson import CLASS, SECOND, Lesson
from support import SUBMISSIONS, cli, cli_json, edited, needs, write
from week import AIRE, DEGRES, DOUBLE, notebook, write_texts

RIGHT = (SUBMISSIONS / "pari/beginner.py").read_bytes()
ACE_KING = edited("pari", (" or ecart == 12", "")).files["pari.py"]
WEEK = {"aire.py": AIRE, "double.py": DOUBLE, "degres.py": DEGRES}


def batch(folder, *options, **more):
    done = cli("batch", "class", "--out", "out", *options, cwd=folder, **more)
    assert done.returncode == 0, done.stderr
    students = json.loads((folder / "out/results.json").read_text())["students"]
    return {student["id"]: student for student in students}, " ".join(done.stdout.split())


def put(folder, files):
    write_texts(folder / "class", files)


def distinct(count):
    """Half of them get 20 for the assignment, and the others 10."""
    return {
        f"s{n:02}/{name}": f"{text}#{n}"
        for n in range(count)
        for name, text in (WEEK | {"aire.py": WRONG_AIRE if n % 2 else AIRE}).items()
    }


def test_a_weeks_assignment_from_moodle_and_back(desk, page):
    ways = [
        (WEEK, 20),
        ({"exo1.py": WRONG_AIRE, "exo2.py": DOUBLE, "exo3.py": DEGRES}, 10),
        ({"tp.py": AIRE + WRONG_DOUBLE + DEGRES}, 15),
        ({"tp.ipynb": notebook(AIRE, DOUBLE, DEGRES)}, 20),
        ({"aire.py": AIRE}, 10),
    ]
    files, late, lines, expected = {}, {}, [], []
    for n in range(35):
        own, mark = ways[n % 5]
        (late if n >= 32 else files).update({moodle(f"Élève{n}", n, f): t for f, t in own.items()})
        when = f"{n - 26} October 2026, 17:00" if n >= 32 else ON_TIME
        lines.append(line(n, f"Élève{n}", when=when))
        expected.append(mark - {32: 2, 33: 4, 34: 5}.get(n, 0))
    sheet = worksheet(*lines, line(35, "Absent", "No submission", "-"))
    desk.put({"class.zip": zipped(files), "late.zip": zipped(late), "sheet.csv": sheet})
    command = (
        "batch class.zip late.zip --out out --assignment week --roster sheet.csv --course course"
    )
    done = cli(*command.split(), cwd=desk.folder)
    assert done.returncode == 0, done.stderr
    assert "Late (3): Élève32, Élève33, Élève34" in done.stdout
    assert [float(row[3]) for row in desk.table()[1:]] == expected
    *_, last, absent = desk.results["students"]
    assert (last["mark"], last["flags"], last["report"]) == (5, ["missing-exercise", "late"], None)
    assert last["exercises"]["aire"]["report"]["score"] == 20
    assert last["exercises"]["double"] == {
        "mark": 0,
        "problem": "missing",
        "flags": ["missing"],
        "report": None,
    }
    assert (absent["mark"], absent["problem"], absent["flags"]) == (None, "missing", ["missing"])
    assert desk.table("marks.csv")[35][5:] == ["20", "0", "0", "3", "5", ""]
    with zipfile.ZipFile(desk.out / "moodle-feedback.zip") as archive:
        assert len(archive.namelist()) == 35
        sent = archive.read("Élève34_34_assignsubmission_file_feedback.html").decode()
    assert sent == desk.text("feedback/34.html")

    before = desk.snapshot()
    assert "0 to grade" in cli(*command.split(), cwd=desk.folder).stdout
    assert desk.snapshot() == before

    page.goto((desk.out / "feedback/34.html").as_uri())
    assert page.locator(".mark").all_inner_texts() == ["5 / 20", "20 / 20", "0 / 20", "0 / 20"]
    assert "Days begun: 3. Points deducted: 5." in page.inner_text("body")
    page.goto((desk.out / "index.html").as_uri())
    cells = page.locator("#grid tbody tr").nth(34).locator("td").all_inner_texts()
    assert cells == ["Élève34", "5", "20", "left out", "left out", "3 (−5)"]

    desk.decide(
        "  34: {exercises: {double: {mark: 10}}, extension: 2, adjust: 0.5}\n"
        "  1: {exercises: {aire: {checks: {rule.main: 5}}}}\n  35: {mark: 8}\n"
    )
    marks = desk.marks()
    assert [marks[i] for i in ("34", "1", "35")] == [
        (11, "missing-exercise", "late"),
        (12.5,),
        (8,),
    ]


def test_what_leaves_an_assignments_mark_open(desk):
    put(
        desk.folder,
        {"ada/aire.py": AIRE, "ada/double.py": "def double(n)\n", "ada/degres.py": DEGRES},
    )
    put(desk.folder, {"bob/tp.pdf": "%PDF", "cy/aire.py": AIRE})
    scratch = "def essai(x):\n    return x\nprint('Bonjour', essai(input()))\n"
    put(desk.folder, {"dan/aire.py": AIRE, "dan/brouillon.py": scratch, "eve/aire.py": "def aire("})
    desk.put({"late/cy/double.py": DOUBLE, "late/cy/degres.py": DEGRES})
    desk.decide(
        "".join(f"  {name}: {{days-late: 0}}\n" for name in ("ada", "bob", "cy", "dan", "eve"))
    )
    assert desk.marks("class", "late", assignment="week") == {
        "ada": (15, "never-starts"),
        "bob": (None, "no-program"),
        "cy": (20,),
        "dan": (10, "missing-exercise"),
        "eve": (None, "never-starts", "missing-exercise"),
    }
    desk.decide("  ada: {exercises: {double: {mark: 4}}}\n")
    assert desk.marks()["ada"] == (16, "late-unknown")


def test_whatever_surrounds_a_program(desk):
    inner = zipped(
        {"aire.py": AIRE, "film.mp4": bytes(25 << 20), "env/pyvenv.cfg": "", "env/bin/x.py": ""}
    )
    files = {
        moodle("Venv", 1): AIRE,
        moodle("Venv", 1, "pyvenv.cfg"): "",
        moodle("Venv", 1, "bin/activate_this.py"): "import os",
        moodle("Video", 2, "tp.zip"): inner,
        moodle("Broken", 3): AIRE,
        moodle("Broken", 3, "old.zip"): "PK",
        moodle("Rar", 4, "tp.rar"): "Rar!",
        moodle("Other", 5, "tp.py"): DOUBLE,
        "Text_6_assignsubmission_onlinetext/onlinetext.html": f"<pre>{AIRE}</pre>",
        moodle("Note", 7): AIRE,
        "Note_7_assignsubmission_onlinetext/onlinetext.html": "<p>Here it is.</p>",
        moodle("Twice", 8, "aire final (2).py"): AIRE,
        moodle("Twice", 8, "aire final.py"): WRONG_AIRE,
    }
    put(desk.folder, files)
    assert desk.marks("class", exercise=None) == dict.fromkeys("12367", (20,)) | {
        "4": (None, "unsupported-archive"),
        "5": (None, "other-exercise"),
        "8": (20, "ambiguous-entry"),
    }


def test_later_attempts_are_joined(desk):
    stem = "TP1_bbrice_attempt_2026-10-0{}-10-00-00_aire.py".format
    desk.put({"list.csv": "Name,Username,aire\nAna Arno,aarno,\nBo Brice,bbrice,7\n"})
    desk.put({"class/Ana Arno.py": WRONG_AIRE, "class/Ana Arno (1).py": AIRE})
    desk.put({f"board/{stem(1)}": WRONG_AIRE, f"board/{stem(2)}": AIRE})
    assert desk.marks("class", "board", roster="list.csv") == {
        "ana-arno": (20, "resubmitted"),
        "bbrice": (20, "resubmitted", "replaces-mark"),
    }


def test_one_exercise_with_copies_in_both_languages(tmp_path):
    needs("javac")
    java = edited("pari", language="java").files["Tp2.java"]
    put(tmp_path, {"a_12_1_Tp2-1.java": java, "b_LATE_13_2_tp.py": ACE_KING})
    put(tmp_path, {"c_14_3_pari.py.txt": RIGHT, "d_15_4_tp.py": RIGHT + b"\n# mine"})
    students, _ = batch(tmp_path)
    assert {i: (s["mark"], *s["flags"]) for i, s in students.items()} == {
        "12": (20, "like-reference"),
        "13": (17.5, "late"),
        "14": (20, "identical"),
        "15": (20, "identical"),
    }
    alone = write_texts(tmp_path / "alone", {"tp.py": ACE_KING})
    assert students["13"]["report"] == cli_json(alone / "tp.py")[1]


def test_undecided_marks_wait_for_an_override(desk):
    manual = "{aire: {manual: [{id: rule.style, title: Style, points: 4}]}}"
    desk.put({"class/ada.py": AIRE, "course/course.yaml": f"format: 1\nexercises: {manual}"})
    assert desk.marks("class") == {"ada": (None, "undecided")}
    desk.decide("  ada: {checks: {rule.style: '1,5'}, adjust: -1}\n  adda: {mark: 1}")
    student = desk.grade()["ada"]
    assert (student["mark"], student["report"]["score"]) == (20.5, 20)
    assert "had no effect: adda" in desk.said


def test_with_no_isolation_it_must_be_told_to_run(tmp_path):
    put(tmp_path, {"ada.py": RIGHT})
    # As on macOS.
    (tmp_path / "sitecustomize.py").write_text(
        "import sys, sysconfig; sysconfig.get_config_vars(); sys.platform = 'darwin'"
    )
    env = {"PYTHONPATH": str(tmp_path)}
    refused = cli("batch", "class", "--out", "out", cwd=tmp_path, env=env)
    assert (refused.returncode, "WSL" in refused.stderr) == (2, True)
    assert batch(tmp_path, "--sandbox", "none", env=env)[0]["ada"]["mark"] == 20
    assert "Isolation: none" in cli(tmp_path / "class/ada.py", env=env).stdout


def start_and_wait_for_results(folder, count, *options):
    command = [sys.executable, "-m", "graders", "batch", "class", "--out", "out", *options]
    command += ["--course", "course", "--assignment", "week"]
    process = subprocess.Popen(command, cwd=folder, env=os.environ | {"TMPDIR": str(folder)})
    while len(list(folder.glob("out/.croupier-batch/results/*.json"))) < count:
        assert process.poll() is None
        time.sleep(0.01)
    return process


def test_it_resumes_after_kill_9(tmp_path, desk):
    put(tmp_path, distinct(6))
    process = start_and_wait_for_results(tmp_path, 2, "--jobs", "1")
    process.kill()
    process.wait()
    students, said = batch(tmp_path)
    assert int(re.search(r"(\d+) unchanged", said)[1]) >= 2
    assert [student["mark"] for student in students.values()] == [20, 10] * 3


def settle_a_question_on(address, folder):
    lesson = Lesson(folder, SECOND, CLASS)
    asked = lesson.questions()
    shutil.rmtree(folder / "out/.croupier-batch/results")
    assert lesson.questions("--scheduler", address) == asked
    lesson.questions("--scheduler", address, "--yes", asked[0]["id"])
    score, undecided = lesson.marks()["bo"]
    assert (score < 20, undecided) == (True, 0)


@pytest.mark.slow
def test_a_cluster_that_loses_a_worker(tmp_path, desk):
    put(tmp_path, distinct(6))
    (tmp_path / "elsewhere").mkdir()

    def dask(*arguments):
        command = [
            sys.executable,
            "-m",
            "dask",
            *arguments,
            "--host",
            "127.0.0.1",
            "--no-dashboard",
        ]
        command += [
            "--dashboard-address",
            "127.0.0.1:0",
            "--scheduler-file",
            tmp_path / "scheduler.json",
        ]
        env = os.environ | {"TMPDIR": str(tmp_path / "elsewhere")}
        return subprocess.Popen(
            command, cwd=tmp_path / "elsewhere", env=env, stderr=subprocess.DEVNULL
        )

    processes = [
        dask("scheduler", "--port", "0"),
        *(dask("worker", "--no-nanny", "--nthreads", "2") for _ in "ab"),
    ]
    try:
        from distributed import Client

        with Client(scheduler_file=str(tmp_path / "scheduler.json"), timeout=60) as client:
            client.wait_for_workers(2, timeout=60)
            address = client.scheduler.address
        running = start_and_wait_for_results(tmp_path, 2, "--scheduler", address)
        processes.append(running)
        processes[1].kill()
        assert running.wait(200) == 0
        settle_a_question_on(address, tmp_path / "lesson")
    finally:
        for process in processes:
            process.kill()
            process.wait()
    students = json.loads((tmp_path / "out/results.json").read_text())["students"]
    assert [student["mark"] for student in students] == [20, 10] * 3


@pytest.mark.slow
def test_the_class_page_with_300_students(tmp_path, page):
    hostile = b"print('</template><script>window.hit = 1</script>'"
    put(tmp_path, {f"Élève {n:03}/pari.py": (RIGHT, ACE_KING)[n % 2] for n in range(299)})
    write(edited("pari"), tmp_path / "class/<img src=x onerror=window.hit=1>").write_bytes(hostile)
    batch(tmp_path)
    page.goto((tmp_path / "out/index.html").as_uri())
    assert page.locator("#grid tbody tr").count() == 300
    assert "never starts" in page.locator("#queue tr").first.inner_text()
    assert page.locator("#faults summary .points").all_inner_texts()[:2] == ["149", "372.5"]
    for mark in ("?", "20"):
        page.locator("#grid thead th").nth(1).click()
        assert page.locator("#grid tbody td").nth(1).inner_text() == mark
    page.locator("#queue a").first.click()
    assert hostile.decode() in page.inner_text("dialog .source")
    assert page.evaluate("window.hit") is None
