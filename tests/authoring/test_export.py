import json
import os
import shutil
import subprocess
import sys
import zipfile

import pytest
import yaml
from support import COURSE, SUBMISSIONS, cli, cli_json, edited, needs, write

ACE_KING = edited("pari", (" or ecart == 12", ""))


def export(target, exercise_id, out, *options):
    done = cli("export", target, exercise_id, "--out", out, *options)
    assert done.returncode == 0, done.stderr
    return out


def everything_in(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return "".join(path.read_text(encoding="latin-1") for path in files)


# Between them, these have every kind of check.
@pytest.mark.parametrize("exercise_id", ["pari", "blackjack", "dessin", "zcasino"])
def test_a_kit_grades_without_the_reference(tmp_path, exercise_id):
    kit = export("student", exercise_id, tmp_path / "kit")
    assert not (kit / "reference").exists()
    right = (
        SUBMISSIONS / exercise_id / ("name_and_menu.py" if exercise_id == "zcasino" else "advanced")
    )
    assert cli(right, "--course", kit).returncode == 0
    mistake = COURSE.exercise(exercise_id).mistakes[2]
    wrong = write(
        edited(exercise_id, *((edit.old, edit.new) for edit in mistake.edits)), tmp_path / "wrong"
    )
    status, data = cli_json(wrong, "--course", kit)
    assert (status, data["undecided"]) == (1, 0)
    assert mistake.id in {check["mistake"] for check in data["checks"]}
    assert cli("play", exercise_id, "--course", kit).returncode == 2


def test_a_kit_holds_no_hidden_check(tmp_path):
    hidden = "[rule.sequence, transcript.bets, structure.readers, game.rounds]"
    (tmp_path / "course.yaml").write_text(f"format: 1\nexercises: {{pari: {{hidden: {hidden}}}}}")
    kit = export("student", "pari", tmp_path / "kit", "--course", tmp_path)
    text = everything_in(kit)
    for secret in (
        "rule.sequence",
        "every-bet",
        "def readers",
        "def rounds",
        "ecart",
        "ace-king-forgotten",
    ):
        assert secret not in text
    entry = write(ACE_KING, tmp_path / "work")
    assert [cli_json(entry, "--course", c)[1]["max_score"] for c in (kit, tmp_path)] == [15, 20]
    assert cli("export", "student", "pari", "--out", kit).returncode == 2


@pytest.mark.parametrize("target", ["github", "gitlab"])
def test_a_repository_grades_itself(tmp_path, target):
    repository = export(target, "pari", tmp_path / "repo")
    if target == "github":
        workflow = repository / ".github/workflows/grade.yml"
        subprocess.run([needs("actionlint"), workflow], check=True)
        command = yaml.safe_load(workflow.read_text())["jobs"]["grade"]["steps"][-1]["run"]
    else:
        command = yaml.safe_load((repository / ".gitlab-ci.yml").read_text())["grade"]["script"][-1]
    write(ACE_KING, repository)
    env = os.environ | {
        "PYTHONPATH": ".croupier",
        "PATH": f"{os.path.dirname(sys.executable)}:{os.environ['PATH']}",
    }
    done = subprocess.run(
        command, shell=True, cwd=repository, env=env, capture_output=True, text=True, check=False
    )
    assert done.returncode == 1, done.stderr
    assert "17.5" in (done.stdout or (repository / "report.xml").read_text())
    assert "ecart == 12" not in everything_in(repository / ".croupier/course")


def test_the_gradescope_bundle_runs_its_own_scripts(tmp_path):
    bundle = export("gradescope", "bataille", tmp_path / "bundle.zip")
    root = tmp_path / "autograder"
    with zipfile.ZipFile(bundle) as archive:
        assert archive.getinfo("run_autograder").external_attr >> 16 == 0o100755
        archive.extractall(root / "source")
    shutil.copy(root / "source/run_autograder", root)
    # The default python3 is too old, and a recent one goes by its version's name.
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/python3").write_text("#!/bin/sh\nexit 1\n")
    (tmp_path / "bin/python3").chmod(0o755)
    (tmp_path / "bin/python3.14").symlink_to(os.path.realpath(sys.executable))
    env = os.environ | {"PATH": f"{tmp_path}/bin:{os.environ['PATH']}"}
    subprocess.run(["bash", root / "source/setup.sh"], env=env, check=True)

    def results():
        subprocess.run(["bash", root / "run_autograder"], env=env, check=True)
        return json.loads((root / "results/results.json").read_text())

    (root / "submission").mkdir()
    assert "no program" in results()["output"]
    write(edited("bataille", ("range(2, 15)", "range(2, 14)")), root / "submission")
    assert results()["score"] == 15


def test_the_classroom50_bundle(tmp_path):
    bundle = export("classroom50", "pari", tmp_path / "bundle")
    checkout = write(ACE_KING, tmp_path / "checkout").parent
    env = os.environ | {"CLASSROOM50_BUNDLE_DIR": str(bundle), "ASSIGNMENT": "tp2"}
    subprocess.run([sys.executable, bundle / "autograder.py"], cwd=checkout, env=env, check=True)
    result = json.loads((checkout / "result.json").read_text())
    assert (result["assignment"], result["score"], result["max-score"]) == ("tp2", 175, 200)
