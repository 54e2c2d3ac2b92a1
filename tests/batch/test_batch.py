import csv
import json
import os
import re
import subprocess
import sys
import time
import zipfile

import openpyxl
import pytest
from support import SUBMISSIONS, cli, cli_json, edited, needs, write

RIGHT = (SUBMISSIONS / "pari/beginner.py").read_bytes()
ACE_KING = edited("pari", (" or ecart == 12", "")).files["pari.py"]
WORKSHEET = (
    '\ufeffIdentifiant,"Nom complet",Note,"Note maximale","Dernière modification (note)","Feedback par commentaires"\r\n'
    'Participant1,"Élise Dupont",,"10,00",-,\r\n'
    'Participant2,"=Noé Petit",,"10,00",-,"déjà là"\r\n'
    'Participant3,"Inès Roux",,"10,00",-,\r\n'
    'Participant4,"Jade Moreau",,"10,00",-,\r\n'
    'Participant5,"Lucas Blanc",,"10,00",-,\r\n'
)


def batch(folder, *options, **more):
    done = cli("batch", "class", "--out", "out", *options, cwd=folder, **more)
    assert done.returncode == 0, done.stderr
    students = json.loads((folder / "out/results.json").read_text())["students"]
    return {student["id"]: student for student in students}, " ".join(done.stdout.split())


def put(folder, files):
    for name, data in files.items():
        (folder / "class" / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / "class" / name).write_bytes(data)


def distinct(count):
    return {f"s{n:02}.py": (ACE_KING if n % 2 else RIGHT) + b"\n#%d" % n for n in range(count)}


def test_from_moodle_to_the_gradebook(tmp_path):
    folder = "{}_assignsubmission_file/{}".format
    put(
        tmp_path,
        {
            folder("Élise Dupont_1", "pari.py.txt"): RIGHT,
            folder("=Noé Petit_2", "pari.py"): ACE_KING,
            folder("Inès Roux_3", "pari.py"): b"def f()\n",
            folder("Lucas Blanc_5", "tp.pdf"): b"%PDF",
            folder("Intrus_9", "pari.py"): RIGHT + b"\n# mine",
        },
    )
    (tmp_path / "sheet.csv").write_bytes(WORKSHEET.encode())
    students, said = batch(tmp_path, "--roster", "sheet.csv")
    assert {i: (s["mark"], s["problem"], s["flags"]) for i, s in students.items()} == {
        "1": (20, None, ["identical"]),
        "2": (17.5, None, []),
        "3": (None, None, ["never-starts"]),
        "4": (None, "missing", ["missing"]),
        "5": (None, "no-program", ["no-program"]),
        "9": (20, None, ["unmatched", "identical"]),
    }
    assert (
        students["2"]["report"]
        == cli_json(tmp_path / "class" / folder("=Noé Petit_2", "pari.py"))[1]
    )
    assert "Nothing handed in (1): Jade Moreau" in said

    out = tmp_path / "out"
    decisions = "  2: {checks: {rule.sequence: '1,5'}, adjust: -1, comment: 'a<b \\ \"c\"'}\n  3: {mark: 0}\n"
    with (out / "overrides.yaml").open("a") as file:
        file.write(decisions)
    students, said = batch(tmp_path, "--roster", "sheet.csv")
    assert "0 to grade" in said
    assert (students["2"]["mark"], students["2"]["report"]["score"], students["3"]["mark"]) == (
        18,
        17.5,
        0,
    )
    expected = (
        WORKSHEET.replace('Dupont",,', 'Dupont",10,')
        .replace('Petit",,', 'Petit",9,')
        .replace('Roux",,', 'Roux",0,')
    )
    expected = expected.replace('"déjà là"', "<p>a&lt;b &#92; &quot;c&quot;</p>")
    assert (out / "gradebook.csv").read_bytes().decode() == expected
    table = list(csv.reader((out / "marks.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert [row[1:3] for row in table[2:5]] == [
        ["'=Noé Petit", "18"],
        ["Inès Roux", "0"],
        ["Jade Moreau", ""],
    ]
    sheet = openpyxl.load_workbook(out / "marks.xlsx").active
    assert (sheet["B3"].data_type, sheet["C3"].value, sheet["C5"].value) == ("s", 18, None)
    assert (out / "marks-to-paste.txt").read_text(encoding="utf-8").splitlines()[2:4] == [
        "Inès Roux\t0",
        "Jade Moreau\t",
    ]
    with zipfile.ZipFile(out / "moodle-feedback.zip") as archive:
        assert sorted(name.split("_")[1] for name in archive.namelist()) == ["1", "2", "3", "5"]
        assert b'class="mark">18 / 20' in archive.read(
            "Noé Petit_2_assignsubmission_file_feedback.html"
        )

    put(tmp_path, {folder("Inès Roux_3", "pari.py"): ACE_KING + b"\nx = 1"})
    students, said = batch(tmp_path, "--roster", "sheet.csv")
    assert "1 to grade" in said
    assert (students["3"]["mark"], students["3"]["flags"]) == (0, ["changed"])
    assert (out / "overrides.yaml").read_text().endswith(decisions)


def test_canvas_with_java_and_a_scale(tmp_path):
    needs("javac")
    java = edited("pari", language="java").files["Tp2.java"]
    put(tmp_path, {"dupontélise_12_1_Tp2-1.java": java, "petitnoé_LATE_13_2_tp.py": ACE_KING})
    head = "Student,ID,Section,Quiz (1),TP 2 (2)\n    Points Possible,,,5,100\n"
    (tmp_path / "book.csv").write_text(
        f'{head}"Dupont, Élise",12,A,3,\nPetit,13,A,,\nRoux,14,A,4,\n', encoding="utf-8"
    )
    students, _ = batch(tmp_path, "--roster", "book.csv", "--column", "TP 2", "--scale", "10")
    assert students["12"]["flags"] == ["like-reference"]
    assert (tmp_path / "out/gradebook.csv").read_text(
        encoding="utf-8"
    ) == f'{head}"Dupont, Élise",12,A,3,100\nPetit,13,A,,87.5\n'
    assert "Petit\t8,75" in (tmp_path / "out/marks-to-paste.txt").read_text(encoding="utf-8")


def test_undecided_marks_wait_for_an_override(tmp_path):
    put(tmp_path, {"ada.py": (SUBMISSIONS / "zcasino/zero_stake_confirmed.py").read_bytes()})
    assert batch(tmp_path, "--exercise", "zcasino")[0]["ada"]["mark"] is None
    overrides = tmp_path / "out/overrides.yaml"
    overrides.write_text("format: 1\nstudents:\n  ada: {checks: {game.broke: 3}}")
    assert (
        "overrides.yaml:3: write passed"
        in cli("batch", "class", "--out", "out", "--exercise", "zcasino", cwd=tmp_path).stderr
    )
    overrides.write_text(
        "format: 1\nstudents:\n  ada: {checks: {game.broke: passed}}\n  adda: {mark: 1}"
    )
    students, said = batch(tmp_path, "--exercise", "zcasino")
    assert students["ada"]["mark"] == 20
    assert "had no effect: adda" in said


def test_an_unrelated_folder_is_never_clobbered(tmp_path):
    put(tmp_path, {"ada.py": RIGHT})
    (tmp_path / "out").mkdir()
    (tmp_path / "out/marks.csv").write_text("mine")
    assert cli("batch", "class", "--out", "out", cwd=tmp_path).returncode == 2
    assert [path.read_text() for path in (tmp_path / "out").iterdir()] == ["mine"]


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
    process = subprocess.Popen(command, cwd=folder, env=os.environ | {"TMPDIR": str(folder)})
    while len(list(folder.glob("out/.croupier-batch/results/*.json"))) < count:
        assert process.poll() is None
        time.sleep(0.01)
    return process


def test_it_resumes_after_kill_9(tmp_path):
    put(tmp_path, distinct(12))
    process = start_and_wait_for_results(tmp_path, 2, "--jobs", "1")
    process.kill()
    process.wait()
    students, said = batch(tmp_path)
    assert int(re.search(r"(\d+) unchanged", said)[1]) >= 2
    assert [student["mark"] for student in students.values()] == [20, 17.5] * 6


def test_a_cluster_that_loses_a_worker(tmp_path):
    put(tmp_path, distinct(12))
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
    finally:
        for process in processes:
            process.kill()
            process.wait()
    students = json.loads((tmp_path / "out/results.json").read_text())["students"]
    assert [student["mark"] for student in students] == [20, 17.5] * 6


def test_the_class_page_with_300_students(tmp_path, page):
    hostile = b"print('</template><script>window.hit = 1</script>'"
    put(tmp_path, {f"Élève {n:03}/pari.py": (RIGHT, ACE_KING)[n % 2] for n in range(299)})
    write(edited("pari"), tmp_path / "class/<img src=x onerror=window.hit=1>").write_bytes(hostile)
    batch(tmp_path)
    page.goto((tmp_path / "out/index.html").as_uri())
    assert page.locator("#grid tbody tr").count() == 300
    assert "never starts" in page.locator("#queue tr").first.inner_text()
    assert "149 × ace-king-forgotten" in page.inner_text("#mistakes")
    assert "149 × rule.sequence" in page.inner_text("#alike")
    for mark in ("?", "20"):
        page.locator("#grid thead th").nth(1).click()
        assert page.locator("#grid tbody td").nth(1).inner_text() == mark
    page.locator("#queue button").first.click()
    assert hostile.decode() in page.inner_text("dialog .source")
    assert page.evaluate("window.hit") is None


@pytest.mark.parametrize("source", ["absent", "empty"])
def test_nothing_to_grade(tmp_path, source):
    (tmp_path / "empty").mkdir()
    done = cli("batch", source, "--out", "out", cwd=tmp_path)
    assert (done.returncode, done.stderr.count("\n"), (tmp_path / "out").exists()) == (2, 1, False)
