"""Every submission under tests/submissions gets the verdict that is written beside it."""

import pytest
import yaml
from support import COURSE, SUBMISSIONS, edited, grade_path, grader, lost, message, needs

from graders import submission

VERDICTS = {
    f"{path.parent.name}/{name}": verdict or {}
    for path in sorted(SUBMISSIONS.glob("*/verdicts.yaml"))
    for name, verdict in yaml.safe_load(path.read_text(encoding="utf-8")).items()
}


@pytest.mark.parametrize("name", VERDICTS)
def test_verdict(name):
    """`failed` lists exactly what is lost. `edits` make the submission from the reference."""
    exercise_id, verdict = name.partition("/")[0], VERDICTS[name]
    if "java" in name:
        needs("javac")
    if "edits" in verdict:
        language = verdict.get("language", "python")
        report = grader(exercise_id).grade(
            edited(exercise_id, *verdict["edits"], language=language)
        )
    else:
        report = grade_path(SUBMISSIONS / name, exercise_id)
    statuses = {check.id: check.status for check in report.checks}
    assert "error" not in statuses.values(), [message(report, i) for i in statuses]
    failed, unjudged = set(verdict.get("failed", ())), set(verdict.get("unjudged", ()))
    detail = {check_id: message(report, check_id) for check_id in lost(report)}
    if "score" in verdict:
        low, high = verdict["score"]
        assert low <= report.score <= high, detail
    else:
        assert lost(report) - unjudged == {i for i in failed if i in lost(report)}, detail
    assert all(statuses[check_id] == "failed" for check_id in failed), statuses
    assert report.undecided == verdict.get("undecided", 0) or unjudged, detail
    if not failed and "score" not in verdict:
        assert not any(c.status == "failed" for c in report.checks if c.id in unjudged), detail
    for check_id, words in verdict.get("says", {}).items():
        assert words in message(report, check_id)
    if exercise_id == "zcasino":
        bonuses = {i for i in statuses if i.startswith("bonus.")} - failed - unjudged
        assert all(statuses[check_id] == "passed" for check_id in bonuses), statuses
    if "bonus" in verdict:
        assert report.bonus == verdict["bonus"]


def test_every_submission_has_a_verdict():
    found = {f"{p.parent.name}/{p.name}" for p in SUBMISSIONS.glob("*/*") if p.suffix != ".yaml"}
    assert {name for name in found if "__pycache__" not in name} <= set(VERDICTS)


@pytest.mark.parametrize("exercise_id", COURSE.ids)
def test_reference_gets_everything_and_starter_little(exercise_id):
    exercise = COURSE.exercise(exercise_id)
    report = grader(exercise_id).grade(submission.reference(exercise))
    assert {check.status for check in report.checks} == {"passed"}
    assert (report.score, report.max_score) == (20, 20)
    report = grader(exercise_id).grade(submission.starter(exercise))
    assert report.score <= 5
    assert report.starts
    assert not report.has_error
