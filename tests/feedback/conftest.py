"""Three small exercises, made as a teacher makes them."""

import textwrap
from contextlib import ExitStack

import pytest
from support import cli

from graders import submission
from graders.course import Course, write_files
from graders.grading import Grader
from graders.report.problems import problems

SOLUTIONS = {
    "notes": '''\
def above(marks, floor):
    """
    >>> above([12, 8, 15], 10)
    [12, 15]
    >>> above([4, 7, 10, 18], 10)
    [10, 18]
    """
    secret_kept = [mark for mark in marks if mark >= floor]
    return secret_kept
''',
    "line": '''\
"""
>>> q = Queue()
>>> q.put(3)
>>> q.put(5)
>>> q.take()
3
"""
class Queue:
    def __init__(self):
        self._secret = []
    def put(self, item):
        self._secret.append(item)
    def take(self):
        return self._secret.pop(0)
''',
    "honours": """\
mark = float(input("Mark? "))
if mark >= 16:
    print("Excellent")
elif mark >= 10:
    print("Passed")
else:
    print("Failed")
""",
}
RUNS = "\n".join(f"$ python honours.py\n«{mark}»\n" for mark in ("17", "12.5", "4"))


class School:
    solutions = SOLUTIONS

    def __init__(self, folder, stack):
        self.folder, self.course, self._stack, self._graders = folder, folder / "course", stack, {}

    def grader(self, name):
        if name not in self._graders:
            write_files(
                self.folder, {"solution.py": SOLUTIONS[name].encode(), "runs": RUNS.encode()}
            )
            examples = ["--examples", "runs"] if name == "honours" else []
            options = ["--from", "solution.py", *examples, "--course", self.course]
            done = cli("new", name, *options, cwd=self.folder)
            assert done.returncode == 0, done.stderr
            grader = Grader(Course(self.course).exercise(name))
            self._graders[name] = self._stack.enter_context(grader)
        return self._graders[name]

    def report(self, name, source):
        grader, files = self.grader(name), {"work.py": textwrap.dedent(source).lstrip().encode()}
        return grader.grade(submission.assemble(files, "work.py", grader.exercise))

    def card(self, name, source):
        """The first one's finding."""
        return problems(self.report(name, source))[0].finding

    def command(self, name, source, verb, *words):
        self.grader(name)
        write_files(self.folder, {"work.py": textwrap.dedent(source).lstrip().encode()})
        options = ["--exercise", name, "--course", self.course]
        return cli(verb, "work.py", *words, *options, cwd=self.folder)


@pytest.fixture(scope="session")
def school(tmp_path_factory):
    with ExitStack() as stack:
        yield School(tmp_path_factory.mktemp("school"), stack)
