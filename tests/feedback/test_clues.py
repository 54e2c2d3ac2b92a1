"""A line is only pointed at with what it was seen to do."""

import pytest

from graders.report.words import Words

KEEPS = """
def above(marks, floor):
    kept = []
    for mark in marks:
        if mark >= floor:
            kept.append(mark)
    return kept
"""


def told(finding, lang="en"):
    return {clue.place.code: Words(lang)(clue.why) for clue in finding.clues}


@pytest.mark.parametrize(
    ("edit", "line", "why"),
    [
        ((">= floor", "> floor"), "if mark > floor:", "This test is false with "),
        (("mark >= floor", "mark in kept"), "if mark in kept:", "This test is never true"),
        (("return kept", "return kept[1:]"), "return kept[1:]", "above returns [] here."),
        (("in marks", "in marks[1:]"), "for mark in marks[1:]:", "This loop runs no times here."),
        (("    return", "        return"), "for mark in marks:", "never gets past its first turn"),
        (("return kept", "return kept.sort()"), "return kept.sort()", "sort works in place"),
        (("kept.append(mark)", "kept + [mark]"), "kept + [mark]", "keeps it nowhere"),
        (
            ("    kept = []", "    if floor in marks:\n        return []\n    kept = []"),
            "if floor in marks:",
            "true here, but for none of the",
        ),
    ],
)
def test_the_faulty_line_is_marked_with_its_evidence(school, edit, line, why):
    finding = school.card("notes", KEEPS.replace(*edit))
    assert why in told(finding)[line]
    assert told(finding, "fr")[line] != told(finding)[line]
    assert len(finding.marked) <= 3
    assert not any(place.code.startswith("def ") for place in finding.marked)


def test_a_list_that_shrinks_under_its_loop(school):
    removes = KEEPS.replace(">=", "<").replace("kept.append", "marks.remove")
    finding = school.card("notes", removes.replace("return kept", "return marks"))
    assert "while a loop goes through it" in told(finding)["marks.remove(mark)"]


def test_a_missing_return_is_only_named_when_the_function_reaches_its_end(school):
    def summary(last_line):
        return Words("en")(school.card("notes", KEEPS.replace("return kept", last_line)).summary)

    assert "without a return" in summary("kept.reverse()")
    assert "without a return" not in summary("return kept.reverse()")


@pytest.mark.parametrize(
    "body",
    [
        "try:\n        return []\n    finally:\n        marks = None",
        "def some():\n        yield from marks[1:]\n    return list(some())",
    ],
)
def test_a_finally_or_a_generator_lacks_no_return(school, body):
    reasons = told(school.card("notes", f"def above(marks, floor):\n    {body}")).values()
    assert "above returns [] here." in reasons
    assert not any("without a return" in why for why in reasons)


def test_an_error_points_back_at_where_its_value_came_from(school):
    finding = school.card(
        "notes",
        KEEPS.replace("kept.append(mark)", "kept = kept.append(mark)\n            len(kept)"),
    )
    assert [place.code for place in finding.places] == ["len(kept)"]
    assert "append works in place" in told(finding)["kept = kept.append(mark)"]


def test_an_endless_loop_points_at_what_changes_its_variable(school):
    source = "def above(marks, floor):\n    i = 0\n    while i < len(marks):\n        i -= 1"
    finding = school.card("notes", source)
    assert [place.code for place in finding.marked] == ["i -= 1", "while i < len(marks):"]


def test_a_method_is_followed_back_to_the_one_that_stored_the_value(school):
    source = school.solutions["line"].replace(".append(item)", ".insert(0, item)")
    assert "self._secret.insert(0, item)" in told(school.card("line", source))


def test_if_for_elif_marks_the_test_and_not_the_right_print(school):
    finding = school.card("honours", school.solutions["honours"].replace("elif", "if"))
    assert [place.code for place in finding.marked] == ['print("Passed")', "if mark >= 10:"]


def test_nothing_is_marked_without_evidence(school):
    assert not school.card("notes", "above = lambda marks, floor: marks[:1]").marked
