"""Each exercise is made from its solution and examples alone, then answered as a class would."""

from pathlib import Path

import pytest
from console import workshop
from support import needs

from graders.grading import Grader

EXERCISES = sorted((Path(__file__).parent / "exercises").glob("*.txt"))


@pytest.mark.parametrize("path", EXERCISES, ids=lambda path: path.stem)
def test_each_answer_loses_what_it_should(path, tmp_path):
    entry, wording, files, answers = workshop.read(path)
    if entry.endswith(".java"):
        needs("javac")
    exercise, _ = workshop.make(tmp_path, entry, files, wording, files.get("statement.md", ""))
    with Grader(exercise) as grader:
        lost = {
            title: workshop.losses(grader.grade(workshop.program(exercise, source), shrinks=False))
            for title, (source, _) in answers.items()
        }
    assert lost == {title: expected for title, (_, expected) in answers.items()}
