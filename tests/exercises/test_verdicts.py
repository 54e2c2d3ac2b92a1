"""Every submission under tests/submissions gets the verdict that is written beside it."""

import fnmatch

import pytest
import yaml
from support import (
    COURSE,
    SUBMISSIONS,
    assert_scripts_reproduce,
    edited,
    grader,
    lost,
    message,
    needs,
    sampled,
)

from graders import submission

KEYS = {"edits", "language", "failed", "skipped", "unjudged", "undecided", "bonus", "says"}
VERDICTS = {
    f"{path.parent.name}/{name}": verdict or {}
    for path in sorted(SUBMISSIONS.glob("*/verdicts.yaml"))
    for name, verdict in yaml.safe_load(path.read_text(encoding="utf-8")).items()
}


@pytest.mark.parametrize("name", sampled(VERDICTS))
def test_verdict(name, tmp_path):
    """`edits` make the submission from the reference.

    `failed` and `skipped` name exactly the checks that are lost, apart from the `unjudged`.
    """
    exercise_id, verdict = name.partition("/")[0], VERDICTS[name]
    assert set(verdict) <= KEYS
    if "java" in name:
        needs("javac")
    if "edits" in verdict:
        program = edited(exercise_id, *verdict["edits"], language=verdict.get("language", "python"))
    else:
        program = submission.load(SUBMISSIONS / name, COURSE, exercise_id)[0]
    # Shrinking is most of the cost of a wrong dialogue, and changes no verdict.
    shrinks = "says" in verdict or exercise_id not in ("pari", "zcasino")
    report = grader(exercise_id).grade(program, shrinks=shrinks)
    statuses = {check.id: check.status for check in report.checks}
    assert "error" not in statuses.values(), [message(report, i) for i in statuses]
    worth = [check.id for check in report.checks if check.max_score]
    failed, skipped, unjudged = (
        {i for pattern in verdict.get(key, ()) for i in fnmatch.filter(worth, pattern) or [pattern]}
        for key in ("failed", "skipped", "unjudged")
    )
    detail = {check_id: message(report, check_id) for check_id in lost(report)}
    # Every roulette is meant to earn its bonuses.
    judged = set(worth) if exercise_id == "zcasino" else lost(report) | failed
    assert {i: statuses[i] for i in judged - unjudged if statuses[i] != "passed"} == (
        dict.fromkeys(failed, "failed") | dict.fromkeys(skipped, "skipped")
    ), detail
    if "undecided" in verdict or not unjudged:
        assert report.undecided == verdict.get("undecided", 0), detail
    if not failed:
        assert "failed" not in map(statuses.get, unjudged), detail
    for check_id, words in verdict.get("says", {}).items():
        assert words in message(report, check_id)
    if "bonus" in verdict:
        assert report.bonus == verdict["bonus"]
    assert_scripts_reproduce(report, program, tmp_path)


def test_every_submission_has_a_verdict():
    found = {f"{p.parent.name}/{p.name}" for p in SUBMISSIONS.glob("*/*") if p.suffix != ".yaml"}
    assert {name for name in found if "__pycache__" not in name} <= set(VERDICTS)


@pytest.mark.parametrize("exercise_id", COURSE.ids)
def test_reference_gets_everything_and_starter_little(exercise_id):
    exercise = COURSE.exercise(exercise_id)
    report = grader(exercise_id).grade(submission.reference(exercise))
    assert {check.status for check in report.checks} == {"passed"}
    assert (report.score, report.max_score) == (20, 20)
    report = grader(exercise_id).grade(submission.starter(exercise), shrinks=False)
    assert report.score <= 5
    assert report.starts
    assert not report.has_error
