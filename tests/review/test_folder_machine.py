"""Whatever is decided, undone or restarted, the app and every file hold the marks that were meant."""

import copy
import csv
import io
import json
import re
import shutil
import tempfile
from html.parser import HTMLParser
from pathlib import Path

import openpyxl
import pytest
from classroom import WRONG_AIRE
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)
from week import AIRE

from graders.batch.folder.settings import Request
from graders.batch.grade.workers import Workers
from graders.review.app import create
from graders.review.open_batch import OpenBatch

# Dan has handed in nothing under his name, and STRAY is a right program that matches nobody.
NAMES = {"ada": "Ada", "bob": "Bob", "cy": "Cy", "dan": "Dan"}
STRAY = "final"
EARNED = {"ada": 20, "bob": 0, "cy": 0}
students, twice = st.sampled_from(sorted(NAMES)), st.booleans()


class Forms(HTMLParser):
    """A page's hidden fields, by form, and the boxes to tick."""

    def __init__(self, page):
        super().__init__()
        self.fields, self.boxes = {}, []
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "form":
            self._current = self.fields.setdefault(given.get("id"), {})
        elif given.get("type") == "hidden":
            self._current[given["name"]] = given["value"]
        elif given.get("name") == "member":
            self.boxes.append(given["value"])


def number(text):
    return float(text.replace(",", ".")) if text not in ("", "?", None) else None


def marks_in_the_grid(page):
    cells = re.findall(r'[/-]([a-z]+)">\w+</a></td><td[^>]*><b>(.*?)</b>', page)
    return {name: number(mark) for name, mark in cells}


class Review(RuleBasedStateMachine):
    def __init__(self, graded):
        super().__init__()
        self.room = copy.copy(graded)
        self.room.out = shutil.copytree(
            graded.out, Path(tempfile.mkdtemp(dir=graded.folder), "out")
        )
        self.meant, self.earlier = {}, []
        self.start()

    def start(self):
        request = Request(out=self.room.out, course=self.room.course, rereads=False)
        self.opened = OpenBatch(request, Workers(jobs=1), lambda outcomes, _: outcomes)
        self.browser = create(self.opened, "en").test_client()

    def forms(self, path):
        return Forms(self.browser.get(path).text)

    def send(self, fields, is_twice, changes):
        """`changes` is what the teacher means by it."""
        step = self.forms("/").fields["undo"]["step"]
        for _ in range(1 + is_twice):
            answer = self.browser.post("/", data=fields)
            assert answer.status_code == 303, answer.text
        if self.forms("/").fields["undo"]["step"] != step:
            self.earlier.append(self.meant)
        self.meant = self.meant | changes

    def fill(self, name, form, value, is_twice, what):
        fields = self.forms(f"/students/{name}").fields[form]
        self.send(
            fields | {"value": "" if value is None else value}, is_twice, {(name, what): value}
        )

    @rule(name=students, mark=st.sampled_from([None, 0, 0, 12.5]), is_twice=twice)
    def set_a_mark(self, name, mark, is_twice):
        self.fill(name, "mark-form", mark, is_twice, "mark")

    @rule(name=students, points=st.sampled_from([None, -1, 3]), is_twice=twice)
    def adjust(self, name, points, is_twice):
        self.fill(name, "adjust-form", points, is_twice, "adjust")

    @rule(name=students, text=st.sampled_from([None, "See me", "Good: #1"]), is_twice=twice)
    def comment(self, name, text, is_twice):
        self.fill(name, "comment-form", text, is_twice, "comment")

    @rule(name=st.sampled_from(sorted(EARNED)), points=st.sampled_from([None, 7]), is_twice=twice)
    def settle_the_check(self, name, points, is_twice):
        self.fill(name, "check-1-rule.main-number", points, is_twice, "check")

    @rule(
        names=st.sampled_from([["bob"], ["cy"], ["bob", "cy"]]),
        points=st.sampled_from([None, 20, 10]),
        is_twice=twice,
    )
    def decide_for_a_group(self, names, points, is_twice):
        page = self.forms(re.search(r"/faults/\w+", self.browser.get("/faults").text)[0])
        fields = page.fields["decision"] | {
            "member": [box for box in page.boxes if box.split()[0] in names],
            "points": {None: "", 20: "passed", 10: "share"}[points],
            "share": "50",
        }
        self.send(fields, is_twice, {(name, "group"): points for name in names})

    @rule(is_twice=twice)
    def give_the_stray_work_or_take_it_back(self, is_twice):
        if self.meant.get("is_found"):
            fields = self.forms("/students/dan").fields[f"unassign-{STRAY}"]
            return self.send(fields, is_twice, {"is_found": False})
        fields = self.forms(f"/students/{STRAY}").fields[f"author-{STRAY}"] | {"author": "dan"}
        kept = self.meant.get(("dan", "mark")) or None
        return self.send(fields, is_twice, {"is_found": True, ("dan", "mark"): kept})

    @precondition(lambda self: self.earlier)
    @rule(is_twice=twice)
    def undo(self, is_twice):
        fields = self.forms("/").fields["undo"]
        for _ in range(1 + is_twice):
            assert self.browser.post("/", data=fields).status_code == 303
        self.meant = self.earlier.pop()

    @rule()
    def kill_and_start_again(self):
        self.start()

    @rule()
    def run_a_batch(self):
        self.room.grade()
        self.assert_files_hold(self.marks())

    @rule()
    def pause(self):
        self.opened.current(-1)
        self.opened.publish()
        assert not self.opened.unwritten
        self.assert_files_hold(self.marks())

    def teardown(self):
        self.pause()

    def marks(self):
        is_found, marks = self.meant.get("is_found"), {}
        for name in NAMES:
            mark, check, group, adjust = (
                self.meant.get((name, what)) for what in ("mark", "check", "group", "adjust")
            )
            earned = check or group or EARNED.get(name, 20 if is_found else None)
            adjusted = None if earned is None else min(max(earned + (adjust or 0), 0), 20)
            marks[name] = adjusted if mark is None else mark
        return marks | ({} if is_found else {STRAY: 20})

    @invariant()
    def the_screen_shows_what_was_meant(self):
        assert marks_in_the_grid(self.browser.get("/students").text) == self.marks()

    def assert_files_hold(self, marks):
        out, text = self.room.out, self.room.text
        listed = {name: marks[name] for name in NAMES}
        table = list(csv.DictReader(io.StringIO(text("marks.csv"))))
        sheet = list(openpyxl.load_workbook(out / "marks.xlsx").active.values)[1:]
        gradebook = [line.split(",") for line in text("gradebook.csv").splitlines()[1:]]
        pasted = [line.split("\t") for line in text("marks-to-paste.txt").splitlines()]
        assert {s["id"]: s["mark"] for s in json.loads(text("results.json"))["students"]} == marks
        assert {row["id"]: number(row["mark"]) for row in table} == marks
        assert {row[0]: row[2] for row in sheet} == marks
        assert {name.lower(): number(mark) for name, mark in gradebook} == listed
        assert {name.lower(): number(mark) for name, mark in pasted} == listed
        assert marks_in_the_grid(text("index.html")) == marks
        comments = {name: self.meant.get((name, "comment")) or "" for name in marks}
        assert {row["id"]: row["comment"] for row in table} == comments
        pages = {path.stem: path.read_text(encoding="utf-8") for path in out.glob("feedback/*")}
        assert pages.keys() == {name for name in marks if marks[name] is not None or comments[name]}
        for name, page in pages.items():
            shown = re.search(r'<div class="mark">(\S+)', page)
            assert number(shown and shown[1]) == marks[name]
            assert "".join(re.findall(r'"comment"><b>.*?</b><p>(.*?)</p>', page)) == comments[name]


@pytest.mark.slow
def test_the_folder_holds_the_marks_on_screen(desk):
    desk.put({"class/Ada.py": AIRE, "class/Bob.py": WRONG_AIRE, "class/Cy.py": WRONG_AIRE})
    desk.put({f"class/{STRAY}.py": AIRE, "list.csv": "\n".join(["Name", *NAMES.values()])})
    desk.grade("class", roster="list.csv")
    chosen = settings(
        max_examples=12,
        stateful_step_count=20,
        derandomize=True,
        deadline=None,
        database=None,
        phases=[Phase.generate],  # To shrink a failure would take minutes.
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(lambda: Review(desk), settings=chosen)
