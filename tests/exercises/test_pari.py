import re

import pytest
from support import COURSE, check, cli_json, edited, grade_path, grader, lost, write

SOURCE = edited("pari").files["pari.py"].decode()
SEED_96 = (
    "as trefle, dame trefle, 9 trefle, 8 carreau, 10 pique, 8 coeur, 9 trefle, 9 pique, "
    "3 trefle, 9 carreau, 7 coeur, as coeur, 10 carreau, 3 carreau, 6 carreau, valet coeur, "
    "9 trefle, 10 carreau, 10 trefle, 2 carreau"
)
ACCENTED = SOURCE.replace("gagne {", "gagné {")


@pytest.mark.parametrize(
    ("transcript", "cards"),
    [
        ("seed-96", SEED_96),
        ("seed-55", "valet carreau, dame trefle, 9 carreau, dame carreau"),
        ("seed-9876543", "6 carreau, 4 coeur"),
    ],
)
def test_transcripts_hold_the_handouts_cards(transcript, cards):
    text = COURSE.exercise("pari").transcripts[transcript].text
    assert ", ".join(re.findall(r"carte : (.*)", text)) == cards


@pytest.mark.parametrize(
    ("name", "data"),
    [
        (
            "tp final (2).py",
            ACCENTED.replace("\n", "\r\n").replace("    ", "\t").encode("utf-8-sig"),
        ),
        ("PARI.PY", f"# -*- coding: latin-1 -*-\n{ACCENTED}".encode("latin-1")),
        ("random.py", f"import random\nrandom.random()\n{SOURCE}".encode()),
        ("code.py", SOURCE.encode()),
        ("devoir", SOURCE.encode()),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_files_as_people_save_them(tmp_path, name, data):
    (tmp_path / name).write_bytes(data)
    assert grade_path(tmp_path / name, "pari").score == 20


def test_rules_in_a_helper_module_and_a_tampered_deck(tmp_path):
    rules, _, game = SOURCE.partition("def lireLeMontant")
    (tmp_path / "code.py").write_text(rules)
    (tmp_path / "jeu.py").write_text(f"from code import *\ndef lireLeMontant{game}")
    (tmp_path / "jeu_de_cartes.py").write_text("raise SystemExit")
    assert grade_path(tmp_path / "jeu.py", "pari").score == 20
    assert grade_path(tmp_path, "pari").score == 20


def test_a_generated_game_is_shrunk():
    late = (
        "    montant -= mise\n",
        "    montant -= mise\n    montant += mise == 0 and pari == 2\n",
    )
    assert lost(grader("pari").grade(edited("pari", late), ["game.rounds"])) == {"game.rounds"}
    high_stakes = ("montant += fois * mise", "montant += fois * mise - (mise > 20)")
    report = grader("pari").grade(edited("pari", high_stakes), ["game.same-suit"])
    _, amount, _, _, stake = check(report, "game.same-suit").finding.inputs
    assert (int(amount), int(stake)) == (100, 21)


def test_marks_and_evidence_repeat_whatever_is_imported(tmp_path):
    entry = write(edited("pari", ("fois * mise\n", "fois * min(mise, 1000)\n")), tmp_path / "work")
    (tmp_path / "sitecustomize.py").write_text(f"NUMBERS = {list(range(1001, 400_000, 997))}")
    first = cli_json(entry, cwd=tmp_path)
    assert first == cli_json(entry, env={"PYTHONPATH": str(tmp_path), "CI": "true"})
    assert first[1]["score"] < 20
    assert not (tmp_path / ".hypothesis").exists()


def test_only_changes_no_verdict():
    program = edited("pari", ('"trefle", "pique"', '"pique", "trefle"'), ("return 2", "return 3"))
    whole = grader("pari").grade(program)
    for result in whole.checks:
        assert grader("pari").grade(program, [result.id]).checks[0].status == result.status
