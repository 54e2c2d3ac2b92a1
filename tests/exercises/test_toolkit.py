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
name, purse = input("Your name? "), int(input("How much money? "))
while True:
    stake, face = int(input(f"You have {purse} coins. Stake? ")), int(input("On which face? "))
    random.choice(["Good luck", "Here goes"])
    throw = THROW
    purse += stake * GAIN if throw == face else -stake
    print(f"It shows {throw}. {name} has {purse} coins.")
    if not 0 < face < 7 or input("Again (y/n)? ") != "y":
        break
"""
SIX_PAYS_FIVE = """
from graders.toolkit.bets.game import Bet, Game
from graders.toolkit.bets.scout import Scout
from graders.toolkit.bets.table import Table

def six_sides(trial):
    rates = lambda bet: [5 if bet.draw == bet.number else -1]
    table = Table(Scout(trial, Game(range(1, 7), rates, 4, losing=5, also_losing=1, winning=6)))
    assert table.after(Bet(3, 10, 3), Bet(2, 7, 6)) == table.start + 50 - 7
"""


@pytest.mark.parametrize(
    ("throw", "gain", "status"),
    [
        ("random.randrange(6) + 1", "5", "passed"),
        ("int(random.random() * 6) + 1", "5", "passed"),
        ("random.randint(1, 6)", "6", "failed"),
    ],
)
def test_bets_on_a_die_are_played(course, tmp_path, throw, gain, status):
    own = shutil.copytree(course, tmp_path / "cours")
    (own / "specs/essai/checks.py").write_text(SIX_PAYS_FIVE)
    (tmp_path / "essai.py").write_text(DICE.replace("THROW", throw).replace("GAIN", gain))
    report = cli_json(tmp_path / "essai.py", "--course", own, "--only", "bonus.die")[1]
    assert [check["status"] for check in report["checks"]] == [status], report["checks"]
