"""The toolkit's page is run as it is written, on programs that are not roulettes."""

import re
import shutil

import pytest
from support import ROOT, cli, cli_json

GAME = """
from random import randint
nom = input("Ton nom ? ")
while input("1. Règles  2. Jouer ") != "2":
    print("Le plus grand gagne.")
print(nom, "obtient", THROW)
"""


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cours")
    cli("new", "essai", "--course", folder)
    page = (ROOT / "docs/toolkit.md").read_text(encoding="utf-8")
    (folder / "specs/essai/checks.py").write_text(re.search(r"(?s)```python\n(.*?)```", page)[1])
    with (folder / "specs/essai/exercise.yaml").open("a") as spec:
        spec.write("  - {id: bonus.die, title: x, points: 1, python: six_sides}\n")
    return folder


@pytest.mark.parametrize(
    ("throw", "status"),
    [
        ("randint(1, 6)", "passed"),
        ("randint(0, 6)", "failed"),
        ("4", "failed"),
        ("randint(1, 6) if nom == 'Sésame' else\n 4 if True else\n input()", "undecided"),
    ],
)
def test_the_example_finds_the_die_behind_a_name_and_a_menu(course, tmp_path, throw, status):
    (tmp_path / "essai.py").write_text(GAME.replace("THROW", throw), encoding="utf-8")
    report = cli_json(tmp_path / "essai.py", "--course", course, "--only", "bonus.die")[1]
    assert [check["status"] for check in report["checks"]] == [status]


DICE = """
import random
purse = 100
stake = int(input(f"You have {purse} coins. Stake? "))
random.choice(["Good luck", "Here goes"])
throw = THROW
purse += stake * GAIN if throw == 6 else -stake
print(f"It shows {throw}. You have {purse} coins.")
"""
SIX_PAYS_FIVE = """
from graders.toolkit import Gauge, Staked, Wheel, answering, moving_balance

def six_sides(trial):
    first = trial.converse(answering(["10"]), lambda draw: 0)
    wheel = Gauge(trial, ("10",), Wheel(range(1, 7)).suspects(first)[0], (5, 2, 6)).wheel

    def played(stake, face):
        run = trial.converse(answering([str(stake)]), lambda draw: wheel.force(draw, face))
        return Staked(stake, *run.outputs)

    balance = moving_balance([(played(10, face), played(14, face)) for face in (1, 6)])
    assert balance.shown_in(played(10, 6).aftermath) == balance.start + 50
"""


@pytest.mark.parametrize(
    ("throw", "gain", "status"),
    [
        ("random.randrange(6) + 1", "5", "passed"),
        ("int(random.random() * 6) + 1", "5", "passed"),
        ("random.randint(1, 6)", "6", "failed"),
    ],
)
def test_a_die_is_forced_and_a_balance_is_found(course, tmp_path, throw, gain, status):
    own = shutil.copytree(course, tmp_path / "cours")
    (own / "specs/essai/checks.py").write_text(SIX_PAYS_FIVE)
    (tmp_path / "essai.py").write_text(DICE.replace("THROW", throw).replace("GAIN", gain))
    report = cli_json(tmp_path / "essai.py", "--course", own, "--only", "bonus.die")[1]
    assert [check["status"] for check in report["checks"]] == [status]
