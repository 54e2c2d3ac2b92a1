"""An exercise made by `grade new`, and a class graded on it, all through the command line."""

import json

from support import cli, cli_json

from graders.course import write_files

SECOND = '''
def second(numbers):
    """
    >>> second([3, 9, 4])
    4
    >>> second([5, 2, 8, 2])
    5
    """
    return sorted(set(numbers))[-2]
'''
CLASS = {
    "ada": "def second(t): return max(n for n in t if n < max(t))",
    "bo": "def second(t): return sorted(t)[-2]",
    "cy": "def second(t): return t[1]",
    "di": "def second(t): return max([0, *(n for n in t if n < max(t))])",
}


class Lesson:
    def __init__(self, folder, solution, programs, *options):
        self.folder = folder
        files = {f"class/{name}/tp.py": text for name, text in programs.items()}
        write_files(folder, {n: t.encode() for n, t in (files | {"s.py": solution}).items()})
        self.run("new", "tp", "--from", "s.py", "--course", "course", *options)
        self.said = self.run(
            "batch", "class", "--course", "course", "--exercise", "tp", "--out", "out"
        )

    def run(self, *arguments):
        done = cli(*arguments, cwd=self.folder)
        assert done.returncode == 0, done.stderr
        return done.stdout + done.stderr

    def questions(self, *answers):
        status, data = cli_json("questions", "out", *answers, cwd=self.folder)
        assert status == 0, data
        return data["questions"]

    def marks(self):
        students = json.loads((self.folder / "out/results.json").read_bytes())["students"]
        return {one["id"]: (one["report"]["score"], one["report"]["undecided"]) for one in students}
