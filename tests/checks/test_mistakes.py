import pytest
from support import COURSE, SUBMISSIONS, check, edited, grade_path, grader, needs

from graders.report.problems import problems


def named(report):
    return {result.mistake for result in report.checks} - {None}


@pytest.mark.parametrize("exercise_id", COURSE.ids)
def test_each_exercise_lists_enough(exercise_id):
    assert len(COURSE.exercise(exercise_id).mistakes) >= (5 if exercise_id == "bataille" else 8)


@pytest.mark.parametrize(
    ("edit", "mistake"),
    [
        ((" || ecart == 12", ""), "ace-king-forgotten"),
        (("while (mise < 0", "if (mise < 0"), "stake-validated-once"),
        (("montant += fois * mise", "montant += (fois + 1) * mise"), "stake-returned"),
    ],
)
def test_named_in_java(edit, mistake):
    needs("javac")
    assert named(grader("pari").grade(edited("pari", edit, language="java"))) == {mistake}


@pytest.mark.parametrize(
    ("name", "mistakes"),
    [
        ("lose_half.py", {"half-lost-on-same-colour", "crash-on-letters"}),
        ("balance_reset_each_round.py", {"balance-reset"}),
        ("draw_compared_with_stake.py", {"draw-compared-with-stake"}),
    ],
)
def test_named_however_the_code_is_written(name, mistakes):
    assert named(grade_path(SUBMISSIONS / "zcasino" / name, "zcasino")) == mistakes


@pytest.mark.parametrize(
    ("exercise_id", "edit"),
    [
        ("pari", ("ecart == 1 or ecart == 12", "False")),
        ("pari", ("ecart == 1 or ecart == 12", "ecart == 1 and carte1 != 30")),
        ("pari", ("return 4", "return 7")),
        ("pari", ("return 2", "return 3")),
        ("bataille", ("        return -1", "        return 1")),
        ("zcasino", ("return mise / 2", "return mise * 2")),
    ],
)
def test_a_near_match_stays_silent(exercise_id, edit):
    report = grader(exercise_id).grade(edited(exercise_id, edit))
    assert report.score < 20
    assert not named(report)


def test_one_cause_is_told_once():
    report = grader("pari").grade(edited("pari", ("while pari not in", "if pari not in")))
    (problem,) = problems(report)
    assert problem.lead == check(report, "game.bet")
    assert problem.others
