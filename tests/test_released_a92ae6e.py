"""What release a92ae6e stored opens with the same marks. Only the command line is used."""

import gzip
import json
import shutil

import pytest
import yaml
from support import ROOT, cli, cli_json, needs, sampled

RELEASED = ROOT / "tests/released/a92ae6e"
MARKS, BUNDLED = (
    yaml.safe_load((RELEASED / name).read_text(encoding="utf-8"))
    for name in ("marks.yaml", "bundled.yaml")
)
COMMENTS = {
    "top": {
        "ada": "Handed in on paper too.",
        "cy": "An age below 0 is an error.",
        "eve": "Twelve pays the full fee.",
    },
    "honours": {},
}


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    """A copy, as opening may migrate."""
    folder = shutil.copytree(RELEASED, tmp_path_factory.mktemp("released") / "a92ae6e")
    for packed in list(folder.rglob("*.gz")):
        packed.with_suffix("").write_bytes(gzip.decompress(packed.read_bytes()))
        packed.unlink()
    return folder


def verdict(check):
    words = [check["status"], f"{check['score']:g}/{check['max_score']:g}", check.get("mistake")]
    return " ".join(filter(None, words))


def marks_in(results):
    students = json.loads((results / "results.json").read_bytes())["students"]
    return {
        student["id"]: (student["mark"], {c["id"]: verdict(c) for c in student["report"]["checks"]})
        for student in students
    }


@pytest.mark.parametrize("case", sampled(MARKS))
def test_a_program_gets_the_same_marks(stored, case):
    home, program = case.split()
    exercise = program.partition("/")[0]
    if program.endswith(".java"):
        needs("javac")
    course = stored / "course" if home == "course" else stored / "kits" / exercise
    path = stored / "programs" / program
    _, report = cli_json("check", path, "--course", course, "--exercise", exercise)
    assert "error" not in report, report
    assert {check["id"]: verdict(check) for check in report["checks"]} == MARKS[case]


@pytest.mark.parametrize("exercise", ["top", "honours", "shop"])
def test_an_exercise_still_verifies(stored, exercise):
    done = cli("verify", exercise, "--course", stored / "course")
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize("exercise", COMMENTS)
@pytest.mark.parametrize("is_regraded", [False, True])
def test_results_keep_their_decisions_and_waivers(tmp_path, exercise, is_regraded):
    for part in ("course", f"classes/{exercise}", f"results/{exercise}"):
        shutil.copytree(RELEASED / part, tmp_path / part)
    results = tmp_path / "results" / exercise
    if is_regraded:
        shutil.rmtree(results / ".croupier-batch")
    done = cli("batch", "--out", results)
    assert done.returncode == 0, done.stdout + done.stderr
    assert marks_in(results) == marks_in(RELEASED / "results" / exercise)
    for student, comment in COMMENTS[exercise].items():
        assert comment in (results / f"feedback/{student}.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("exercise", sampled(BUNDLED))
def test_a_bundled_exercise_keeps_its_checks_and_points(exercise):
    solution = ROOT / "reference" / ("pari/pari.py" if exercise == "pari" else exercise)
    _, report = cli_json("check", solution, "--exercise", exercise)
    assert {check["id"]: check["max_score"] for check in report["checks"]} == BUNDLED[exercise]
