import os
import shutil
import subprocess
import sys

import pexpect
import pytest
from support import COURSE, ROOT, cli, cli_json, edited, write

REFERENCE = ROOT / "reference/pari/pari.py"


@pytest.fixture
def wrong(tmp_path):
    return write(edited("pari", (" or ecart == 12", "")), tmp_path)


def test_json_follows_the_contract(wrong):
    status, data = cli_json(wrong)
    assert status == 1
    expected = {"format": 1, "exercise": "pari", "language": "python", "entry": "pari.py"}
    expected |= {"score": 17.5, "max_score": 20, "undecided": 0, "bonus": 0, "seed": 0}
    assert data.items() >= expected.items()
    assert data.keys() == {*expected, "grader", "spec", "sandbox", "checks"}
    for check in data["checks"]:
        assert check.keys() >= {"id", "title", "status", "score", "max_score", "message", "mistake"}


def test_exit_statuses(wrong):
    assert cli("check", REFERENCE).returncode == 0
    assert cli(wrong, "--min-score", "17.5").returncode == 0
    assert cli(wrong, "--min-score", "18").returncode == 1


def test_only(wrong):
    status, data = cli_json(wrong, "--only", "rule.s*")
    assert (status, data["partial"], data["score"], data["max_score"]) == (1, True, 3, 5.5)
    assert cli_json(wrong, "--only", "nothing")[1]["error"]["code"] == "no-such-check"


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        (["absent.py"], "not-found"),
        ([REFERENCE, "--exercise", "paris"], "unknown-exercise"),
        ([REFERENCE, "--course", ROOT / "docs"], "no-course"),
        ([ROOT / "student_template/pari/jeu_de_cartes.py", "--exercise", "pari"], "supplied-file"),
        ([os.devnull], "no-program"),
    ],
)
def test_bad_input_is_one_line(arguments, code):
    done = cli(*arguments)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert cli_json(*arguments)[1]["error"]["code"] == code


def test_wrong_usage_is_json_too():
    status, data = cli_json(REFERENCE, "--seed", "x")
    assert (status, data["error"]["code"]) == (2, "usage")


def test_language_follows_the_locale_unless_given(wrong):
    french = {"LANG": "fr_CA.UTF-8"}
    assert "17,5 / 20" in cli(wrong, env=french).stdout
    assert "Fix this first" in cli("--lang", "en", wrong, env=french).stdout
    assert "n'existe pas" in cli("absent.py", "--lang", "fr").stderr


def test_output_file(wrong, tmp_path):
    done = cli(wrong, "--output", tmp_path / "out/report.txt")
    assert done.stdout == ""
    assert "17.5 / 20" in (tmp_path / "out/report.txt").read_text(encoding="utf-8")


def test_list_and_show():
    assert [line.split()[0] for line in cli("list").stdout.splitlines()] == COURSE.ids
    assert cli("--lang", "fr", "show", "pari").stdout.startswith("# Pari sur deux cartes")


def test_start_never_overwrites(tmp_path):
    assert cli("start", "pari", cwd=tmp_path).returncode == 0
    entry = tmp_path / "pari/pari.py"
    ran = subprocess.run([sys.executable, entry], input=b"96\n", capture_output=True, check=True)
    assert b"26" in ran.stdout
    entry.write_text("my work")
    assert cli("start", "pari", cwd=tmp_path).returncode == 2
    assert entry.read_text() == "my work"


def test_play_at_a_terminal():
    game = pexpect.spawn(sys.executable, ["-m", "graders", "play", "pari"], encoding="utf-8")
    for prompt, answer in [("jeu", "55"), ("disposez", "9"), ("partie", "n")]:
        game.expect(prompt)
        game.sendline(answer)
    assert "Vous quittez avec 9 $" in game.read()
    game.close()
    assert game.exitstatus == 0


@pytest.mark.slow
def test_installed_outside_the_checkout(tmp_path):
    """From git, which pip first builds into a wheel."""
    copy = tmp_path / "copy"
    shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns(".*", "tests", "__pycache__"))
    if (ROOT / ".frozen").is_dir():  # The build then only works out the answers that are stale.
        shutil.copytree(ROOT / ".frozen", copy / ".frozen")

    def run(*command):
        subprocess.run(command, cwd=copy, check=True, capture_output=True)

    run("git", "init")
    run("git", "add", ".")
    run("git", "-c", "user.name=Test", "-c", "user.email=t@example.org", "commit", "-m", "Copy")
    package = f"git+{copy.as_uri()}"
    site = tmp_path / "site"
    run(
        sys.executable,
        "-m",
        "pip",
        "install",
        "--no-deps",
        "--no-build-isolation",
        "-t",
        site,
        package,
    )
    shutil.rmtree(copy)
    assert {path.name for path in site.iterdir() if "info" not in path.name} == {"graders", "bin"}
    cache = tmp_path / "cache"
    outside = {"cwd": tmp_path, "env": {"PYTHONPATH": str(site), "CROUPIER_CACHE": str(cache)}}
    assert cli_json(shutil.copy(REFERENCE, tmp_path), **outside)[1]["score"] == 20
    assert not list(cache.glob("answers/*")), "the package should have had every answer"
    (site / "graders/_course/specs/pari/statement.en.md").write_text("installed")
    assert cli("show", "pari", **outside).stdout == "installed"
