"""Exercises made from the example solution and the unchanged tests of Exercism's Python track.

python -m benchmarks.exercism FOLDER [EXERCISE...] [--no-mutants] [--tests-alone]

FOLDER is a copy of github.com/exercism/python. An exercise counts if it is made, gives its example
solution 20 and its stub at most 2. --no-mutants leaves out the search for wrong versions, which
takes most of the time and only adds inputs. --tests-alone generates no input at all.
"""

import argparse
import json
import tempfile
from collections import Counter
from contextlib import ExitStack
from pathlib import Path
from unittest.mock import patch

from graders import submission
from graders.authoring import calls, creation, mutants
from graders.authoring.material import Learnt
from graders.authoring.request import Request
from graders.course import Course
from graders.errors import InputError
from graders.grading import Grader
from graders.messages import word
from graders.running.sandbox import keeping_warm

MOST_FOR_A_STUB = 2


def measure(folder: Path, course: Path) -> tuple[str, str]:
    """Why it does not count, if it does not, and the details."""
    files = json.loads((folder / ".meta/config.json").read_bytes())["files"]
    example, stub, tests = (folder / files[key][0] for key in ("example", "solution", "test"))
    request = Request(exercise_id=folder.name, source=example, tests=tests, course=course)
    try:
        told = creation.create(request, lambda _: None)
    except InputError as error:
        return f"not made: {error.code}", str(error)
    exercise = Course(course).exercise(folder.name)
    entry = exercise.spec.entry
    with Grader(exercise) as grader:
        programs = (
            submission.assemble({entry: p.read_bytes()}, entry, exercise) for p in (example, stub)
        )
        right, empty = (grader.grade(program, shrinks=False).score for program in programs)
    left_out = [word(w, "en") for w in told.warnings if w.key.startswith("new-tests.")]
    cause = "solution under 20" if right < 20 else "stub over 2" if empty > MOST_FOR_A_STUB else ""
    facts = f"solution {right}, stub {empty}, with generated inputs {len(exercise.spec.entries)}"
    return cause, "; ".join([facts, *left_out[:1], *left_out[1:][-1:]])


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("exercises", nargs="*")
    parser.add_argument("--no-mutants", action="store_true")
    parser.add_argument("--tests-alone", action="store_true")
    options = parser.parse_intermixed_args()
    home = options.folder / "exercises/practice"
    if not home.is_dir():
        parser.error(f"{home} does not exist")
    names = options.exercises or sorted(path.name for path in home.iterdir() if path.is_dir())
    causes = Counter[str]()
    with ExitStack() as stack, keeping_warm():
        if options.no_mutants:
            stack.enter_context(patch.object(mutants, "search", return_value=mutants.Strength()))
        if options.tests_alone:
            stack.enter_context(patch.object(calls, "learn", return_value=Learnt(yaml="")))
        for name in names:
            with tempfile.TemporaryDirectory() as course:
                try:
                    cause, details = measure(home / name, Path(course))
                except Exception as error:
                    cause, details = "the grader failed", repr(error)
            causes[cause] += 1
            print(f"{name:28}{cause or 'ok'}: {' '.join(details.split())[:500]}", flush=True)
    print(f"\n{causes.pop('', 0)} of {len(names)} count.")
    for cause, count in causes.most_common():
        print(f"{count:4} {cause}")


if __name__ == "__main__":
    main()
