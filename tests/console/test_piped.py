"""Programs that read all of their input."""

import pytest
from support import cli

from graders.course import Course
from graders.grading import Grader
from graders.submission import Submission

DOUBLES = "n = int(input())\nfor _ in range(n):\n    print(2 * int(input()))\n"
EXAMPLES = "$ python main.py\n«2»\n«4»\n8\n«15»\n30\n\n$ python main.py\n«3»\n«7»\n14\n"


@pytest.fixture(scope="module")
def mark(tmp_path_factory):
    folder = tmp_path_factory.mktemp("piped")
    (folder / "main.py").write_text(DOUBLES)
    (folder / "runs.txt").write_text(EXAMPLES, encoding="utf-8")
    made = cli(
        "new", "x", "--from", "main.py", "--examples", "runs.txt", "--course", "c", cwd=folder
    )
    assert made.returncode == 0, made.stderr
    with Grader(Course(folder / "c").exercise("x")) as grader:
        yield lambda text: grader.grade(Submission({"main.py": text.encode()}, "main.py")).score


@pytest.mark.parametrize(
    "lines",
    [
        "sys.stdin",
        "sys.stdin.read().split()",
        "sys.stdin.readlines()",
        "sys.stdin.buffer.read().split()",
        "fileinput.input()",
        "open(0)",
    ],
)
def test_reading_to_the_end_is_judged_by_what_is_printed(mark, lines):
    program = (
        f"import fileinput, sys\nfor at, x in enumerate({lines}):\n    if at: print(2 * int(x))"
    )
    assert mark(program) == 20
    assert mark(program.replace("2 *", "2 +")) <= 1


def test_a_program_that_asks_for_more_is_still_wrong(mark):
    assert mark(DOUBLES.replace("range(n)", "range(n + 1)")) <= 1
    asking = "input()\ntry:\n  while True: print(2 * int(input('Next? ')))\nexcept EOFError: pass"
    assert mark(asking) <= 1
