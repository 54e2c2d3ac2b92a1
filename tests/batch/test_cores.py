"""Workers keep much from one student to the next, and none of it may show in a report."""

import multiprocessing

import pytest
from week import write_texts

from graders.batch.grade.cores import Cores
from graders.batch.grade.jobs import Job
from graders.course import Course
from graders.grading import Grader
from graders.submission import Submission

BODIES = (
    "return sorted(set(xs))",
    "return sorted(xs)",
    "xs.sort(); return xs",
    "return sorted(set(xs))[:4]",
    "return sorted(set(xs))[:3]",
    "import builtins; builtins.sorted = builtins.set = list; return xs",
    "return [xs[0]] and sorted(set(xs))",
    "xs[:] = [x == 1 or x for x in xs]; return sorted(set(xs))",
    "xs += [xs, xs]; return sorted(set(xs[:-2]))",
    "return sorted({*xs})",
)


@pytest.fixture(scope="module")
def exercise(tmp_path_factory):
    texts = {
        "specs/unique/exercise.yaml": "format: 1\nfunctions:\n"
        "  unique: {arguments: ['list[int]'], unchanged: true}\n",
        "reference/unique/unique.py": f"def unique(xs):\n    {BODIES[0]}\n",
    }
    return Course(write_texts(tmp_path_factory.mktemp("course"), texts)).exercise("unique")


def job(body):
    program = Submission({"a.py": f"def unique(xs):\n    {body}\n".encode()}, "a.py")
    return Job(body, "unique", program)


def run_locally(jobs, exercise, workers):
    with Cores({"unique": exercise}, 0, "auto", workers) as cores:
        return [*cores.run(jobs)]


def test_each_report_is_the_one_that_its_program_gets_alone(exercise):
    outcomes = dict(run_locally(map(job, BODIES), exercise, 1))
    for body in BODIES:
        with Grader(exercise) as grader:
            assert outcomes[body].report == grader.grade(job(body).program)
    right = [body for body in BODIES if outcomes[body].report.score == 20]
    assert right == [BODIES[0], BODIES[7], BODIES[9]]


def test_a_worker_that_is_killed_loses_nothing(exercise):
    others = set(multiprocessing.active_children())

    def jobs():
        for number, body in enumerate(BODIES):
            if number == 5:
                (set(multiprocessing.active_children()) - others).pop().kill()
            yield job(body)

    outcomes = run_locally(jobs(), exercise, 2)
    assert sorted(key for key, outcome in outcomes if outcome.report) == sorted(BODIES)
