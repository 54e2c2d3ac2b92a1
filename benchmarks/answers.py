"""A class's real answers to a function exercise, beside pytest run once per student on four tests.

python -m benchmarks.answers ANSWERS --course DIR --exercise ID [--size 300]

ANSWERS holds a file, or a folder with one file, for each student. pytest gets the exercise's first
four examples, no plugin and no sandbox. Both use every core.
"""

import argparse
import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmarks.compare import GRADE, measure
from graders.checks.calls.examples import examples_of
from graders.course import Course
from graders.course.model import Exercise
from graders.oracle import consult

TESTS = 4
ENDLESS_SECONDS = 3


def tests_of(exercise: Exercise) -> str:
    steps = [e.steps[0] for e in examples_of(exercise) if len(e.steps) == 1 and e.steps[0].output]
    if len(steps) < TESTS:
        sys.exit(f"{exercise.id} needs {TESTS} examples that are one call and its result.")
    tests = (
        f"def test_{number}():\n    assert {step.source} == {step.output}\n"
        for number, step in enumerate(steps[:TESTS])
    )
    return "\n".join(["from answer import *", *tests])


def with_pytest(students: list[Path]) -> tuple[float, int]:
    """The time, and how many had to be stopped. Each of those counts as a usual run, and no more."""
    env = os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    env.pop("PYTHONDONTWRITEBYTECODE", None)

    def run(folder: Path) -> float | None:
        command, start = [sys.executable, "-m", "pytest", "-q"], time.perf_counter()
        try:
            subprocess.run(
                command, cwd=folder, env=env, timeout=ENDLESS_SECONDS, check=False,
                stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL,
            )  # fmt: skip
        except subprocess.TimeoutExpired:
            return None
        return time.perf_counter() - start

    cores = os.cpu_count() or 1
    with ThreadPoolExecutor(cores) as pool:
        ended = [seconds for seconds in pool.map(run, students) if seconds]
    return statistics.fmean(ended) * len(students) / cores, len(students) - len(ended)


def main(answers: Path, course: Path, exercise_id: str, size: int, folder: Path) -> None:
    exercise = Course(course).exercise(exercise_id)
    files, tests = sorted(answers.rglob("*.py")), tests_of(exercise)
    students = []
    for number, file in enumerate(random.Random(0).sample(files, min(size, len(files)))):
        for side in ("class", "pytest"):
            (own := folder / side / f"student-{number}").mkdir(parents=True)
            shutil.copy(file, own / "answer.py")
        (own / "test_answer.py").write_text(tests, encoding="utf-8")
        students.append(own)

    def batch(out: str) -> float:
        command = [GRADE, "batch", "class", "--course", course, "--exercise", exercise_id]
        return measure([*command, "--out", out], folder, folder / "cache")[0]

    cold, before = batch("cold"), batch("before")
    theirs, stopped = with_pytest(students)
    warm = statistics.median([before, batch("after"), batch("last")])
    os.environ["CROUPIER_CACHE"] = str(folder / "cache")
    with consult(exercise) as oracle:
        cases = sum(len(suite.calls) for suite in oracle.stored.suites.values())
    print(f"{len(students)} answers, {cases} cases each; pytest had to be stopped on {stopped}")
    for name, seconds in {"pytest": theirs, "batch, cold": cold, "batch, warm cache": warm}.items():
        print(f"{name:22}{seconds:7.2f} s{theirs / seconds:6.1f}x")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("answers", type=Path)
    parser.add_argument("--course", type=Path, required=True)
    parser.add_argument("--exercise", required=True)
    parser.add_argument("--size", type=int, default=300)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as work:
        main(given.answers, given.course.resolve(), given.exercise, given.size, Path(work))
