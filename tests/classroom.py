"""A classroom for tests: a tiny course, archives as platforms write them, and a batch."""

import csv
import io
import json
import zipfile

from week import AIRE, DOUBLE, write_course, write_texts

from graders.batch.folder.settings import Request
from graders.batch.grade.workers import Workers
from graders.batch.run import run
from graders.report.words import Words

WRONG_AIRE = AIRE.replace("*", "+")
WRONG_DOUBLE = DOUBLE.replace("2", "3")
SETTINGS = """format: 1
lang: en
assignments:
  week:
    exercises: {aire: 2, double: 1, degres: 1}
    due: 2026-10-05 18:00
    late: {per-day: 2, at-most: 5}
"""
WORKSHEET = (
    "Identifier,Full name,Status,Grade,Maximum grade,Grade can be changed,"
    "Last modified (submission),Online text,Last modified (grade),Feedback comments"
)
ON_TIME = "Monday, 5 October 2026, 5:59 PM"


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def moodle(name, number, file="aire.py"):
    return f"{name}_{number}_assignsubmission_file/{file}"


def line(number, name, status="Submitted for grading -  - ", when=ON_TIME, group=None, grade=""):
    team = "" if group is None else f'"{group}",'
    return (
        f'Participant {number},"{name}","{status}",{team}{grade},20.00,Yes,"{when}",,-,Typed since'
    )


def worksheet(*lines, teams=False):
    head = WORKSHEET.replace("Status,", "Status,Group,") if teams else WORKSHEET
    return "\ufeff" + "\n".join([head, *lines]) + "\n"


class Classroom:
    def __init__(self, folder):
        self.folder, self.out, self.said = folder, folder / "out", ""
        self.course = write_course(folder / "course", SETTINGS)

    def put(self, files):
        write_texts(self.folder, files)

    def decide(self, text):
        self.put({"out/overrides.yaml": "format: 1\nstudents:\n" + text})

    def grade(self, *sources, roster=None, forget=(), **settings):
        """In this process. Returns the students of results.json, by id."""
        if "assignment" not in settings and not (self.out / "results.json").exists():
            settings.setdefault("exercise", "aire")
        request = Request(
            out=self.out,
            sources=tuple(self.folder / source for source in sources),
            forget=tuple(self.folder / source for source in forget),
            roster=roster and self.folder / roster,
            course=self.course,
            **settings,
        )
        told = []
        self.cohort = run(
            request, Workers(jobs=1), lambda outcomes, _: outcomes, lambda _: told.append
        )
        self.rows = self.cohort.rows
        self.said = " ".join(map(Words("en"), told))
        return {student["id"]: student for student in self.results["students"]}

    def marks(self, *sources, **settings):
        return {i: (s["mark"], *s["flags"]) for i, s in self.grade(*sources, **settings).items()}

    @property
    def results(self):
        return json.loads(self.text("results.json"))

    def text(self, name):
        return (self.out / name).read_text(encoding="utf-8-sig")

    def table(self, name="gradebook.csv"):
        return list(csv.reader(io.StringIO(self.text(name))))

    def snapshot(self):
        files = (path for path in self.out.rglob("*") if path.is_file() and path.name != "lock")
        return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in files}
