"""Right programs accepted and wrong ones caught, per exercise: python -m benchmarks.fairness"""

import fnmatch
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

from graders import submission
from graders.authoring import verification
from graders.course import Course
from graders.course.model import Edit, Exercise
from graders.grading import Grader
from graders.submission import Submission

SUBMISSIONS = Path(__file__).parent.parent / "tests" / "submissions"


def labelled(course: Course, exercise: Exercise) -> Iterator[tuple[Submission, bool]]:
    """Each test submission and known mistake, and whether it deserves full marks."""
    worth = {check.id for check in exercise.spec.checks if check.points and check.counts}
    folder = SUBMISSIONS / exercise.id
    verdicts: dict[str, Any] = yaml.safe_load((folder / "verdicts.yaml").read_bytes())
    for name, given in verdicts.items():
        verdict = given or {}
        is_wrong = any(fnmatch.filter(worth, pattern) for pattern in verdict.get("failed", ()))
        if "undecided" in verdict or ("unjudged" in verdict and not is_wrong):
            continue
        if "edits" in verdict:
            edits = [Edit(old=old, new=new) for old, new in verdict["edits"]]
            yield (
                submission.reference(exercise, verdict.get("language", "python"), edits),
                not is_wrong,
            )
        else:
            yield submission.load(folder / name, course, exercise.id)[0], not is_wrong
    for mistake in exercise.mistakes:
        for edits_of_form in mistake.forms if worth.intersection(mistake.checks) else ():
            yield submission.reference(exercise, edits=edits_of_form), False


def main() -> None:
    course = Course()
    for exercise in course.exercises():
        with Grader(exercise) as grader:
            reports = [
                (grader.grade(p, shrinks=False), right) for p, right in labelled(course, exercise)
            ]
        accepted = [report.score == report.max_score for report, right in reports if right]
        caught = [r.score + r.undecided < r.max_score for r, right in reports if not right]
        *_, mutants = verification.verify_mutants(exercise, 0, "auto")
        counts = f"{sum(accepted)} of {len(accepted)} right, {sum(caught)} of {len(caught)} wrong"
        print(f"{exercise.id}: {counts}; {mutants.text}", flush=True)


if __name__ == "__main__":
    main()
