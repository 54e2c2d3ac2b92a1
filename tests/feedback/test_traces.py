"""The student's own program, line by line, on the input that a card shows."""

import re

import msgspec
import pytest
from msgspec import structs

from graders import submission
from graders.grading import Grader
from graders.report import html
from graders.report.problems import problems

REMOVES = """
def above(marks, floor):
    for mark in marks:
        if mark < floor:
            marks.remove(mark)
    return marks
"""
LINKED = """
class Link:
    def __init__(self, item, rest):
        self.item, self.rest = item, rest
    def __repr__(self):
        raise SystemExit

class Queue:
    def __init__(self):
        self.__head = None
    def put(self, item):
        self.__head = Link(item, self.__head)
    def take(self):
        item, self.__head = self.__head.item, self.__head.rest
        return item
"""


def test_a_call_is_recorded_with_what_each_line_changes(school):
    finding = school.card("notes", REMOVES)
    assert finding.calls == ["above([1, 2], 3)"]
    assert [(m.line, m.changed, m.choice, m.returned) for m in finding.trace.moments if m.file] == [
        (1, {"marks": "[1, 2]", "floor": "3"}, "", None),
        (2, {"mark": "1"}, "", None),
        (3, {}, "true", None),
        (4, {"marks": "[2]"}, "", None),
        (2, {}, "end", None),
        (5, {}, "", "[2]"),
    ]


def test_objects_are_shown_without_running_their_code(school):
    finding = school.card("line", LINKED)
    first, second = re.findall(r"put\((\d+)\)", "\n".join(finding.calls))
    heads = [moment.changed.get("self.__head") for moment in finding.trace.moments]
    assert f"Link(item={second}, rest=Link(item={first}, rest=None))" in heads
    assert finding.trace.moments[-1].printed == f"{second}\n"


def test_a_run_is_recorded_with_what_is_typed_and_printed(school):
    finding = school.card("honours", school.solutions["honours"].replace("elif", "if"))
    [typed] = finding.inputs
    assert [(moment.line, moment.printed) for moment in finding.trace.moments] == [
        (1, f"Mark? {typed}⏎\n"),
        (2, ""),
        (3, "Excellent\n"),
        (4, ""),
        (5, "Passed\n"),
    ]


@pytest.mark.parametrize(
    ("body", "is_cut"),
    [
        ("while True:\n        marks.append('é' * 500)", True),
        ("return above(marks + [marks], floor)", True),
        ("for i in range(600):\n        marks = [[i] * 500] * 500\n    return []", False),
    ],
)
def test_a_trace_is_bounded(school, body, is_cut):
    trace = school.card("notes", f"def above(marks, floor):\n    {body}").trace
    assert trace.is_cut == is_cut
    assert len(trace.moments) <= 300 and len(msgspec.json.encode(trace)) < 60_000
    if not is_cut:
        assert trace.moments[-1].returned == "[]" and any(m.skipped for m in trace.moments)


def test_only_a_card_that_is_shown_has_a_trace_and_none_holds_the_solution(school):
    report = school.report("notes", REMOVES)
    recorded = [check for check in report.checks if check.finding and check.finding.trace]
    assert recorded == [problem.lead for problem in problems(report)]
    assert len(recorded) < sum(check.status == "failed" for check in report.checks)
    assert "secret" not in html.render(report, "en")
    assert "<script" not in html.render(school.report("notes", school.solutions["notes"]), "en")


def test_a_hidden_check_has_no_trace(school):
    exercise = school.grader("notes").exercise
    checks = [structs.replace(check, hidden=True) for check in exercise.spec.checks]
    exercise = structs.replace(exercise, spec=structs.replace(exercise.spec, checks=checks))
    with Grader(exercise) as grader:
        report = grader.grade(submission.assemble({"a.py": REMOVES.encode()}, "a.py", exercise))
    assert report.score < 20
    assert not any(c.finding and (c.finding.trace or c.finding.clues) for c in report.checks)


def test_replay_prints_a_table(school):
    done = school.command("notes", REMOVES, "replay", "*examples", "--trace", "--lang", "fr")
    rows = [" ".join(line.split()) for line in done.stdout.splitlines()]
    start = rows.index("2 for mark in marks: mark = 1")
    assert rows[start + 1 : start + 5] == [
        "3 if mark < floor: le test est vrai",
        "4 marks.remove(mark) marks = [2]",
        "2 for mark in marks: la boucle est finie",
        "5 return marks renvoie [2]",
    ]


def test_the_page_steps_both_ways_on_a_phone_and_keeps_text_as_text(school, page, tmp_path):
    markup = "'></step-trace><img src=x onerror=window.hit=1>"
    source = REMOVES.replace("    for", f'    note = "{markup}"\n    for')
    (tmp_path / "report.html").write_text(
        html.render(school.report("notes", source), "en"), "utf-8"
    )
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto((tmp_path / "report.html").as_uri())
    page.get_by_text("Step through your program").click()
    line, items = page.locator("step-trace [aria-current] code"), page.locator("step-trace .item")
    for _ in range(4):
        page.get_by_role("button", name="Next").click()
    assert (line.inner_text(), items.all_inner_texts()) == ("if mark < floor:", ["1", "2"])
    page.keyboard.press("ArrowRight")
    assert (line.inner_text(), items.all_inner_texts()) == ("marks.remove(mark)", ["2"])
    page.keyboard.press("ArrowLeft")
    assert items.all_inner_texts() == ["1", "2"]
    page.keyboard.press("End")
    state = page.inner_text("step-trace .state")
    assert "above returns [2]." in state and markup in state
    assert page.evaluate("window.hit") is None
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
