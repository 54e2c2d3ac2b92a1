"""A course, a kit and a report, as release fed7a5b wrote them. tests/batch opens its results."""

import json

import msgspec
import pytest
from support import ROOT, cli

import graders

RELEASED = ROOT / "tests/released/fed7a5b"
SOLUTION = RELEASED / "course/reference/panier/panier.py"


def test_the_course_gives_the_same_report_through_the_public_api():
    report = graders.grade(SOLUTION, course=RELEASED / "course", lang="fr")
    now, then = (
        msgspec.json.decode(msgspec.json.encode(report)),
        json.loads((RELEASED / "report.json").read_bytes()),
    )
    for key in ("exercise", "spec", "language", "entry", "score", "max_score", "undecided", "seed"):
        assert now[key] == then[key]
    assert now["checks"] == [{k: v for k, v in c.items() if k != "hidden"} for c in then["checks"]]
    assert cli("verify", "--course", RELEASED / "course").returncode == 0


@pytest.mark.parametrize(
    ("old", "new", "failures"),
    [
        ("", "", {}),
        ("append(prix)", "insert(0, prix)", {"rule.panier": "a-l-envers"}),
        (
            "sum(prix)",
            "sum(prix[1:])",
            dict.fromkeys(["rule.total", "game.prix", "transcript.exemple"], "oublie-le-premier"),
        ),
    ],
)
def test_the_kit_grades_and_names_mistakes_from_its_frozen_answers(tmp_path, old, new, failures):
    (tmp_path / "panier.py").write_text(SOLUTION.read_text().replace(old, new))
    report = graders.grade(tmp_path / "panier.py", course=RELEASED / "kit")
    assert {c.id: c.mistake for c in report.checks if c.status == "failed"} == failures
    assert not report.undecided
