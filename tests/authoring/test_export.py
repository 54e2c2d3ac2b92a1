import json
import os
import shutil
import subprocess
import sys
import zipfile

import pytest
import yaml
from support import (
    COURSE,
    ROOT,
    SUBMISSIONS,
    cli,
    cli_json,
    copy_course,
    edited,
    needs,
    replace_in,
    write,
)
from week import AIRE, COURSE_FILE, DEGRES, DOUBLE, SOLUTIONS, with_tests, write_course, write_texts

PYTHON = "{}.{}".format(*sys.version_info)
ACE_KING = edited("pari", (" or ecart == 12", ""))


def export(target, exercise_id, out, *options):
    done = cli("export", target, exercise_id, "--out", out, *options)
    assert done.returncode == 0, done.stderr
    return out


def everything_in(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return "".join(path.read_text(encoding="latin-1") for path in files)


def with_one_mistake(folder, exercise_id, mistake_id):
    """Freezing known mistakes is most of an export's time."""
    path = copy_course(folder, exercise_id) / "specs" / exercise_id / "mistakes.yaml"
    (kept,) = (m for m in yaml.safe_load(path.read_bytes()) if m["id"] == mistake_id)
    path.write_text(yaml.safe_dump([kept]))
    return folder


# Between them, these have every kind of check.
@pytest.mark.slow
@pytest.mark.parametrize("exercise_id", ["pari", "blackjack", "dessin", "zcasino"])
def test_a_kit_grades_without_the_reference(tmp_path, exercise_id):
    mistake = COURSE.exercise(exercise_id).mistakes[2]
    course = with_one_mistake(tmp_path / "course", exercise_id, mistake.id)
    kit = export("student", exercise_id, tmp_path / "kit", "--course", course)
    assert not (kit / "reference").exists()
    right = (
        SUBMISSIONS / exercise_id / ("name_and_menu.py" if exercise_id == "zcasino" else "advanced")
    )
    assert cli(right, "--course", kit).returncode == 0
    wrong = write(
        edited(exercise_id, *((edit.old, edit.new) for edit in mistake.edits)), tmp_path / "wrong"
    )
    status, data = cli_json(wrong, "--course", kit)
    assert (status, data["undecided"]) == (1, 0)
    assert mistake.id in {check["mistake"] for check in data["checks"]}
    assert cli("play", exercise_id, "--course", kit).returncode == 2


def test_a_kit_holds_no_hidden_check(tmp_path):
    hidden = "[rule.sequence, transcript.bets, structure.readers, game.rounds]"
    with_one_mistake(tmp_path, "pari", "ace-king-forgotten")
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


@pytest.fixture(scope="module")
def week(tmp_path_factory):
    return write_course(tmp_path_factory.mktemp("week"))


def test_a_kit_holds_an_assignment_and_installs_its_grader(tmp_path, week):
    kit = export("student", "semaine3", tmp_path / "kit", "--course", week)
    assert not any(line in everything_in(kit) for line in ("largeur * hauteur", "age >= 18"))
    assert {f"{name}.py" for name in SOLUTIONS} <= set(os.listdir(kit))
    install, grade = (line.split() for line in (kit / "README.md").read_text().split("\n    ")[1:])
    pip = [sys.executable, *install[1:], "-q", "--no-deps", "--no-compile", "-t", tmp_path / "lib"]
    subprocess.run(pip, cwd=kit, check=True)
    write_texts(kit, {"aire.py": AIRE, "majeur.py": DEGRES, "degres.py": SOLUTIONS["majeur"]})
    done = subprocess.run(
        [tmp_path / "lib/bin/grade", *grade[1 : grade.index("|")], "--format", "json"],
        cwd=kit,
        env=os.environ | {"PYTHONPATH": str(tmp_path / "lib")},
        capture_output=True,
        check=False,
    )
    assert json.loads(done.stdout)["score"] == 16
    # Inside the kit, it is the course.
    assert cli_json("aire.py", cwd=kit)[1]["score"] == 20
    assert "Add --course ." in cli("show", "aire", cwd=week).stderr


def test_the_kit_of_a_teachers_solution(tmp_path):
    solution = 'def cube(n):\n    """\n    >>> cube(2)\n    8\n    """\n    secret = n**3\n    return secret\n'
    write_texts(tmp_path, {"solution.py": solution, "mine.py": "def cube(x): return x * x * x"})
    assert cli("new", "tp", "--from", "solution.py", "--course", "c", cwd=tmp_path).returncode == 0
    kit = export("student", "tp", tmp_path / "kit", "--course", tmp_path / "c")
    assert "secret" not in everything_in(kit / "specs") + (kit / "tp.py").read_text()
    assert [cli(path, cwd=kit).returncode for path in (tmp_path / "mine.py", "tp.py")] == [0, 1]


def test_a_kit_with_code_is_used_unasked_only_by_those_who_know_it(tmp_path):
    course = shutil.copytree(ROOT / "tests/released/fed7a5b/course", tmp_path / "course")
    kit = export("student", "panier", tmp_path / "kit", "--course", course)
    (kit / "mine").mkdir()
    shutil.copy(course / "reference/panier/panier.py", kit / "mine/tp.py")

    def status(user, *arguments, cwd=kit, **env):
        return cli(*arguments, cwd=cwd, env={"CROUPIER_CACHE": str(user), **env}).returncode

    teacher, stranger = os.environ["CROUPIER_CACHE"], tmp_path / "stranger"
    assert status(teacher, "tp.py", cwd=kit / "mine") == 0
    assert status(teacher, "kit/mine/tp.py", cwd=tmp_path) == 0
    with zipfile.ZipFile(next(kit.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "lib")
    assert status(tmp_path / "student", "mine/tp.py", PYTHONPATH=str(tmp_path / "lib")) == 0
    assert status(stranger, "mine/tp.py") == 2
    assert [status(stranger, "mine/tp.py", *more) for more in (["--course", "."], [])] == [0, 0]
    with (kit / "specs/panier/checks.py").open("a") as code:
        code.write("\nopen('ran', 'w')\n")
    assert "add --course . to the command" in cli("mine/tp.py", "--lang", "en", cwd=kit).stderr
    assert not (kit / "ran").exists()


def test_a_kit_keeps_the_messages_whose_keys_are_built(tmp_path):
    course = shutil.copytree(ROOT / "tests/released/fed7a5b/course", tmp_path / "course")
    spec = course / "specs/panier"
    (spec / "messages.yaml").write_text("total-wrong: Recount.\nunused-key: secret\n")
    replace_in(spec / "checks.py", "    program =", '    key = f"{prices}-wrong"\n    program =')
    kit = export("student", "panier", tmp_path / "kit", "--course", course)
    assert [*yaml.safe_load((kit / "specs/panier/messages.yaml").read_text())] == ["total-wrong"]


def test_a_kit_holds_no_data_of_a_hidden_check_and_never_the_solution(tmp_path):
    course = write_course(tmp_path / "course")
    spec = """format: 1
supplied: [public.txt, secret.txt]
checks:
  - {id: rule.a, title: A, points: 10, python: shown}
  - {id: rule.b, title: B, points: 10, python: kept_back, hidden: true}
"""
    checks = "def shown(trial):\n    'public.txt'\ndef kept_back(trial):\n    'secret.txt'\n"
    texts = {"specs/aire/exercise.yaml": spec, "specs/aire/checks.py": checks}
    texts |= {f"student_template/aire/{name}.txt": name for name in ("public", "secret")}
    kit = export("student", "aire", tmp_path / "kit", "--course", write_texts(course, texts))
    assert (kit / "public.txt").exists()
    assert "secret" not in everything_in(kit / "specs") and not list(kit.rglob("secret*"))
    write_texts(course, {"student_template/aire/aire.py": AIRE})
    done = cli("export", "student", "aire", "--out", tmp_path / "other", "--course", course)
    assert (
        "aire.py:1 holds a part of the solution" in done.stderr
        and not (tmp_path / "other").exists()
    )


@pytest.mark.parametrize("target", ["github", "gitlab"])
def test_a_repository_grades_itself(tmp_path, target):
    course = write_course(tmp_path / "course", COURSE_FILE + "python: 3.13\n")
    repository = export(target, "semaine3", tmp_path / "repo", "--course", course)
    if target == "github":
        workflow = repository / ".github/workflows/grade.yml"
        steps = yaml.safe_load(workflow.read_text())["jobs"]["grade"]["steps"]
        python, command = steps[1]["with"]["python-version"], steps[-1]["run"]
    else:
        job = yaml.safe_load((repository / ".gitlab-ci.yml").read_text())["grade"]
        python, command = job["image"].removeprefix("python:"), job["script"][-1]
    assert python == "3.13"
    write_texts(repository, {"aire.py": AIRE, "double.py": DOUBLE})
    env = os.environ | {
        "PYTHONPATH": ".croupier",
        "PATH": f"{os.path.dirname(sys.executable)}:{os.environ['PATH']}",
    }
    done = subprocess.run(
        command, shell=True, cwd=repository, env=env, capture_output=True, text=True, check=False
    )
    assert done.returncode == 1, done.stderr
    assert (
        "12 / 20" in done.stdout or '"score" value="12"' in (repository / "report.xml").read_text()
    )
    assert "largeur * hauteur" not in everything_in(repository / ".croupier/course")
    if target == "github":
        subprocess.run([needs("actionlint"), workflow], check=True)


@pytest.mark.slow
def test_the_gradescope_bundle_runs_its_own_scripts(tmp_path):
    course = with_tests(write_course(tmp_path / "course"))
    bundle = export("gradescope", "semaine3", tmp_path / "bundle.zip", "--course", course)
    root = tmp_path / "autograder"
    with zipfile.ZipFile(bundle) as archive:
        assert archive.getinfo("run_autograder").external_attr >> 16 == 0o100755
        archive.extractall(root / "source")
    for script in ("run_autograder", "setup.sh"):
        shutil.copy(root / "source" / script, root)
    # The default python3 is too old, and the course's goes by its version's name.
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/python3").write_text("#!/bin/sh\nexit 1\n")
    (tmp_path / "bin/python3").chmod(0o755)
    (tmp_path / f"bin/python{PYTHON}").symlink_to(os.path.realpath(sys.executable))
    env = os.environ | {"PATH": f"{tmp_path}/bin:{os.environ['PATH']}"}
    subprocess.run(["bash", root / "setup.sh"], env=env, cwd="/", check=True)

    def results():
        subprocess.run(["bash", root / "run_autograder"], env=env, check=True)
        return json.loads((root / "results/results.json").read_text())

    (root / "submission").mkdir()
    assert "no program" in results()["output"]
    triple = DOUBLE.replace("2", "3")
    write_texts(root / "submission", {"exo1.py": AIRE, "exo2.py": DEGRES, "exo3.py": triple})
    graded = results()
    assert graded["score"] == 12 and "double(1)" in json.dumps(graded)


@pytest.mark.slow
def test_the_classroom50_bundle(tmp_path, week):
    bundle = export("classroom50", "semaine3", tmp_path / "bundle", "--course", week)
    checkout = write_texts(tmp_path / "checkout", {"tp.py": AIRE})
    env = os.environ | {"CLASSROOM50_BUNDLE_DIR": str(bundle), "ASSIGNMENT": "tp2"}
    subprocess.run([sys.executable, bundle / "autograder.py"], cwd=checkout, env=env, check=True)
    result = json.loads((checkout / "result.json").read_text())
    assert (result["assignment"], result["score"], result["max-score"]) == ("tp2", 8, 20)
