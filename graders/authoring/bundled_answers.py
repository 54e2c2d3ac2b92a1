"""What a package carries beside the bundled exercises: python -m graders.authoring.bundled_answers DIR"""

import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import msgspec

from graders import submission
from graders.cache import write_atomically
from graders.checks.schedule import Schedule
from graders.course import BUNDLED, Course
from graders.grading import Grader
from graders.grading.diagnosis import Diagnosis
from graders.oracle import file_name
from graders.running.sandbox import keeping_warm


def freeze(exercise_id: str, folder: Path) -> None:
    """A checkout that is installed has these answers already, under the same name."""
    exercise = Course().exercise(exercise_id)
    name = file_name(exercise, 0)
    if (known := BUNDLED / ".frozen" / name).is_file():
        write_atomically(folder / name, known.read_bytes())
        return
    with keeping_warm(), Grader(exercise, sandbox="none", cached=False) as grader:
        grader.grade(submission.reference(exercise))
        Diagnosis(Schedule(grader.oracle.solution, grader.oracle)).survey_all()
        write_atomically(folder / name, msgspec.json.encode(grader.oracle.stored))


if __name__ == "__main__":
    out, ids = Path(sys.argv[1]), Course().ids
    for stale in out.glob("*-0.json"):
        stale.unlink()
    with ProcessPoolExecutor() as pool:
        list(pool.map(freeze, ids, [out] * len(ids)))
