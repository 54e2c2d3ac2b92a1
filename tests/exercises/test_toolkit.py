"""The toolkit's page is run as it is written, on programs that are not roulettes."""

import re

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
