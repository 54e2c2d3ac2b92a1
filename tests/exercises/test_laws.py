import re

import pytest
from support import ROOT, check, cli, edited, grader, message

import graders
from graders.course import write_files


@pytest.mark.parametrize("exercise_id", ["bataille", "blackjack"])
def test_a_right_program_does_not_wait_for_hypothesis(tmp_path, exercise_id):
    env = {"PYTHONPROFILEIMPORTTIME": "1", "CROUPIER_CACHE": str(tmp_path)}
    done = cli(ROOT / "reference" / exercise_id, "--exercise", exercise_id, env=env)
    assert done.returncode == 0
    assert "graders.values" in done.stderr
    assert not re.search(r"\| +hypothesis", done.stderr)


def test_a_hand_is_shrunk_to_the_fewest_and_lowest_cards():
    program = edited(
        "blackjack", ("points() for carte in self.main", "points() for carte in self.main[:3]")
    )
    report = grader("blackjack").grade(program, ["rule.hand-value"])
    finding = check(report, "rule.hand-value").finding
    assert (finding.expected, finding.got) == ("8", "6")


def test_the_order_of_cards_holds_in_every_suit():
    edit = ("    if carte1.valeur > ", "    if carte1.couleur == 'pique' or carte1.valeur > ")
    report = grader("bataille").grade(edited("bataille", edit), ["rule.compare"])
    assert sorted(re.findall(r"Carte\((\d+)", message(report, "rule.compare"))) == ["2", "3"]


def test_an_asymmetry_is_found_away_from_the_smallest_miss(tmp_path):
    spec = b"format: 2\nfunctions: {gap: {arguments: [int 0..500, int 0..500], laws: [symmetric]}}"
    files = {
        "specs/gap/exercise.yaml": spec,
        "reference/gap/gap.py": b"def gap(a, b): return abs(a - b)",
        "ada/gap.py": b"def gap(a, b): return 0 if a > 100 else abs(a - b) + 1",
    }
    write_files(tmp_path, files)
    report = graders.grade(tmp_path / "ada/gap.py", course=tmp_path, lang="en")
    told = " ".join(result.message for result in report.checks)
    assert "gap(0, 101) gives 102, and gap(101, 0) gives 0" in told
