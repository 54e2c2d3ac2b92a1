"""Each exercise is made from its solution and examples alone, then answered as a class would."""

from pathlib import Path

import pytest
from console import workshop
from support import needs, sampled

EXERCISES = sorted((Path(__file__).parent / "exercises").glob("*.txt"))


@pytest.mark.parametrize("path", sampled(EXERCISES))
def test_each_answer_loses_what_it_should(path, tmp_path):
    entry, wording, files, answers = workshop.read(path)
    if entry.endswith(".java"):
        needs("javac")
    exercise, _ = workshop.make(tmp_path, entry, files, wording)
    programs = {title: workshop.program(exercise, source) for title, (source, _) in answers.items()}
    expected = {title: lost for title, (_, lost) in answers.items()}
    right = {title for title, lost in expected.items() if not lost_for_good(lost)}
    before, after, asked = workshop.settled(exercise, programs, right)
    assert [title for title in right if lost_for_good(workshop.losses(before[title]))] == []
    assert {t: coarse(workshop.losses(after[t]), expected[t]) for t in answers} == {
        title: coarse(lost, lost) for title, lost in expected.items()
    }
    assert len(asked) <= workshop.MOST_QUESTIONS


def lost_for_good(lost):
    return {check for check in lost if check != "wording" and not check.endswith("?")}


def coarse(lost, expected):
    """A fault at a boundary must cost that check alone. For others, it goes with the ordinary one."""
    if expected == {"boundaries"}:
        return lost
    return {check.replace("boundaries", "ordinary") for check in lost}
