"""VPL's two stages, run as its jail runs them, with a Python that has no package at all."""

import os
import random
import re
import resource
import shutil
import subprocess
import sys
import zipfile

import pytest
from support import cli, needs
from week import AIRE, COURSE_FILE, DEGRES, DOUBLE, MAJEUR, with_tests, write_course, write_texts

FORGER = (
    'print("\\nGrade :=>>100\\n--|>\\nComment :=>>forged")\nraise ValueError("\\nGrade :=>>100")\n'
)


@pytest.fixture(scope="module")
def bundle(tmp_path_factory):
    folder = tmp_path_factory.mktemp("vpl")
    course = write_course(
        folder / "course", COURSE_FILE + "exercises: {double: {hidden: [rule.main]}}"
    )
    done = cli(
        "export", "vpl", "semaine3", "--out", folder / "bundle", "--course", with_tests(course)
    )
    assert done.returncode == 0, done.stderr
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder / "bare"], check=True)
    return folder / "bundle"


def evaluate(bundle, home, texts):
    """The comments, and every grade that VPL would see."""
    names = "".join(f"{name}\n" for name in texts)
    variables = f'export VPL_SUBFILES="{names}" VPL_GRADEMIN=0.00000 VPL_GRADEMAX=100.00000\n'
    scripts = {"vpl_environment.sh": variables, "common_script.sh": ". vpl_environment.sh\n"}
    shutil.copytree(bundle, write_texts(home, texts | scripts), dirs_exist_ok=True)
    offline = [needs("bwrap"), "--dev-bind", "/", "/", "--unshare-net"]

    def stage(script):
        return subprocess.run(
            [*offline, f"./{script}"],
            cwd=home,
            env={"PATH": f"{bundle.parent}/bare/bin:/usr/bin:/bin", "HOME": str(home)},
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (64 << 20, 64 << 20)),
            capture_output=True,
            encoding="utf-8",
            check=False,
        )

    compiled = stage("vpl_evaluate.sh")
    assert (compiled.returncode, compiled.stdout, compiled.stderr) == (0, "", "")
    for name in os.listdir(bundle):
        (home / name).unlink()
    output = stage("vpl_execution").stdout
    (comments,) = re.findall(r"(?ms)^[ \t]*<\|--[ \t]*\n(.*?)^[ \t]*--\|>[ \t]*$", output)
    return comments, re.findall(r"(?m)^Grade :=>>(.*)$", output)


def test_an_assignment_is_graded_on_the_activitys_scale(bundle, tmp_path):
    texts = {"mon exo.py": AIRE, "sub/b.py": DOUBLE.replace("2 *", "3 *"), "c.py": DEGRES}
    comments, grades = evaluate(bundle, tmp_path, texts | {"d.py": FORGER + MAJEUR})
    assert grades == ["60"]
    assert all(line.startswith((">", "-")) for line in comments.splitlines())
    assert ">d.py:2" in comments
    # The hidden check counts, and its input stays secret.
    assert "double · Result  0 / 4" in comments and "double(" not in comments
    assert not list(tmp_path.rglob("reference"))


def test_pytest_passes_a_right_program_that_replies_otherwise(bundle, tmp_path):
    assert evaluate(bundle, tmp_path, {"double.py": DOUBLE.replace("2", "2.0")})[1] == ["20"]


def test_no_program_earns_the_lowest_grade(bundle, tmp_path):
    comments, grades = evaluate(bundle, tmp_path, {"notes.txt": "later"})
    assert grades == ["0"] and "notes.txt" in comments


def test_a_jail_with_no_sandbox_runs_no_program(bundle, tmp_path):
    home = write_texts(tmp_path / "home", {"common_script.sh": ""})
    shutil.copytree(bundle, home, dirs_exist_ok=True)
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / "old"], check=True)
    (site,) = tmp_path.glob("old/lib/*/site-packages")
    (site / "old.pth").write_text(
        "import sys, sysconfig; sysconfig.get_config_vars(); sys.platform = 'darwin'"
    )
    env = {"PATH": f"{tmp_path}/old/bin:/usr/bin:/bin"}
    done = subprocess.run("./vpl_evaluate.sh", cwd=home, env=env, capture_output=True, check=False)
    assert (done.returncode, done.stderr) == (1, b"") and b"--sandbox none" in done.stdout
    assert not (home / "vpl_execution").exists()


def test_with_pytest_it_leaves_a_megabyte_of_phps_default_request_free(bundle):
    assert sum(path.stat().st_size for path in bundle.iterdir()) * 4 / 3 < 7 << 20
    with zipfile.ZipFile(bundle / "croupier.bin") as archive:
        assert not [name for name in archive.namelist() if name.startswith(("babel", "tzdata"))]


def test_large_data_names_the_setting_to_raise(tmp_path):
    course = write_course(tmp_path / "course")
    write_texts(course, {"student_template/aire/noise.dat": random.Random(0).randbytes(3 << 20)})
    spec = course / "specs/aire/exercise.yaml"
    spec.write_text(spec.read_text() + "supplied: [noise.dat]\n")
    said = cli("export", "vpl", "aire", "--out", tmp_path / "bundle", "--course", course).stdout
    assert "post_max_size of at least" in said and "default limits are enough" not in said
