import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from support import ROOT, at_a_terminal, cli, edited, write

import graders

WRONG = edited("pari", ("return 4", "return 3"), ("Voulez-vous", "Veux-tu"))


def test_colour_only_at_a_terminal_and_unless_refused(tmp_path):
    entry = write(WRONG, tmp_path)
    assert "\x1b[31m" in at_a_terminal(entry).read()
    assert "\x1b" not in at_a_terminal(entry, NO_COLOR="1").read() + cli(entry).stdout


@pytest.mark.parametrize("columns", [40, 80])
def test_lines_fit_the_terminal(tmp_path, columns):
    lines = (
        at_a_terminal(write(WRONG, tmp_path), "--verbose", columns=columns, NO_COLOR="1")
        .read()
        .splitlines()
    )
    assert max(len(line) for line in lines if "grade replay" not in line) == columns


def test_the_first_screen_holds_one_problem(tmp_path):
    text = cli(write(WRONG, tmp_path)).stdout
    assert text.count("Try it again") == 1
    assert text.index("/ 20") < text.index("What works") < text.index("Fix this first")


def test_replay_gives_inputs_that_reproduce_the_fault(tmp_path):
    entry = write(WRONG, tmp_path)
    (tmp_path / "jeu_de_cartes.py").write_bytes(WRONG.files["jeu_de_cartes.py"])
    done = cli("replay", entry, "game.pair")
    typed = "\n".join(done.stdout.split("lines:")[1].split()) + "\nn\n"
    played = subprocess.run(
        [sys.executable, entry], input=typed, capture_output=True, text=True, check=True
    )
    assert done.returncode == 1
    assert re.search(r"gagne \d+ \$", played.stdout)[0] in done.stdout


def test_watch_shows_what_changed(tmp_path):
    terminal = at_a_terminal(write(edited("pari", (" or ecart == 12", "")), tmp_path), "--watch")
    terminal.expect("Watching")
    write(edited("pari"), tmp_path)
    terminal.expect("17.5 → 20")
    terminal.expect("Now passes: estUneSequence")
    terminal.expect("Watching")
    terminal.sendintr()
    assert "Traceback" not in terminal.read()
    terminal.close()
    assert terminal.exitstatus == 128 + signal.SIGINT


def test_a_closed_pipe_is_no_error():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(
        [sys.executable, "-m", "graders", "list"],
        stdout=writer,
        stderr=subprocess.PIPE,
        check=False,
    )
    os.close(writer)
    assert done.stderr == b""


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("show bl", "plain,blackjack"),
        ("rep", "plain,replay"),
        ("x.py --format ju", "plain,junit"),
        ("mon_", "file,mon_"),
    ],
)
def test_shell_completion(typed, offered):
    words = {"COMP_WORDS": f"grade {typed}", "COMP_CWORD": str(len(typed.split()))}
    assert offered in cli(env={"_GRADE_COMPLETE": "bash_complete", **words}).stdout.splitlines()


def test_the_python_api():
    report = graders.grade(ROOT / "student_template/pari/pari.py", only=["rule.pair"], lang="fr")
    assert (report.score, report.max_score, report.checks[0].status) == (0, 1.5, "failed")
    assert "résultat incorrect" in report.checks[0].message
    with pytest.raises(graders.InputError, match="does not exist"):
        graders.grade(Path("absent.py"))


def test_the_pytest_plugin(tmp_path):
    # pytest must never import the program, which would stop at its first question.
    write(edited("pari", (" or ecart == 12", ""), ('__name__ == "__main__"', "True")), tmp_path)

    def run(*arguments):
        command = [sys.executable, "-m", "pytest", "-q", *arguments]
        return subprocess.run(
            command, cwd=tmp_path, capture_output=True, text=True, check=False
        ).stdout

    assert "1 failed, 23 passed" in run("--grade", "pari.py")
    assert "1 passed, 23 deselected" in run("--grade", ".", "-k", "rule.pair")
    assert "ace follows the king" in run("--grade", "pari.py", "pari.py::rule.sequence")
    (tmp_path / "test_other.py").write_text(
        "import sys\ndef test(): assert 'graders.course' not in sys.modules"
    )
    assert "1 passed" in run()
