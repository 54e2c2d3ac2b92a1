"""An input that nobody vouched for is shown with both results, in every format, and is no pass."""

import json
from html import unescape

import junitparser
import pytest

from graders.report import html, platforms, vpl
from graders.report.text import TextReport

LIKELY = "def above(marks, floor):\n    return [m for m in marks if m >= floor and m != 9]"
BEYOND = "def above(marks, floor):\n    marks[0]\n    return [m for m in marks if m >= floor]"


def every_format(report):
    numbered = report.on_vouched_inputs()
    return {
        "text": TextReport(report, "en", 120).render(),
        "html": unescape(html.render(report, "en")),
        "markdown": platforms.markdown(report, "en"),
        "github": platforms.github(report, "en", str),
        "junit": platforms.junit(report, "en"),
        "gradescope": platforms.gradescope(numbered, "en"),
        "classroom50": platforms.classroom50(numbered, "en", {}, ""),
        "vpl": vpl.render(numbered, "en", {}),
    }


@pytest.mark.parametrize(
    ("source", "evidence"),
    [(LIKELY, ["above([9], ", "[]"]), (BEYOND, ["above([], ", "IndexError", "solution gives: []"])],
)
def test_each_format_shows_the_input_and_both_results(school, source, evidence):
    for name, text in every_format(school.report("notes", source)).items():
        text = " ".join(text.split())
        assert all(part in text for part in [*evidence, "against the statement"]), name
        assert "wrong result" not in text and "Well done" not in text, name


def test_a_part_that_waits_on_a_question_is_never_a_pass(school):
    report = school.report("notes", LIKELY)
    shown, waiting = every_format(report), [check.awaits_answer for check in report.checks]
    assert any(waiting) and not all(waiting)
    doubted = [check.awaits_answer or check.is_to_check for check in report.checks]
    (suite,) = junitparser.JUnitXml.fromstring(shown["junit"].encode())
    assert [case.is_skipped for case in suite] == doubted
    tests = json.loads(shown["gradescope"])["tests"]
    assert [test["status"] != "passed" for test in tests] == waiting
    assert ["to check" in test["name"] for test in tests] == doubted
    assert [not test["passed"] for test in json.loads(shown["classroom50"])["tests"]] == waiting
    for name in ("vpl", "markdown"):
        assert shown[name].count("✓") == doubted.count(False)
