"""The first screen of `grade review`, in Chromium."""

import json
import signal

import pytest
from lesson import CLASS, SECOND, Lesson
from playwright.sync_api import expect

expect.set_options(timeout=60_000)
HOSTILE = "<img src=x onerror=window.hit=1>"
PROGRAMS = CLASS | {"eve": f"def second(t): return sorted(t)[::-1][1]  # {HOSTILE}"}


@pytest.fixture
def lesson(tmp_path):
    return Lesson(tmp_path, SECOND, PROGRAMS)


def answer(page, key):
    page.wait_for_timeout(600)  # A question cannot be answered before it has been seen.
    with page.expect_response(lambda response: response.request.method == "POST"):
        page.keyboard.press(key)


def test_a_key_moves_the_marks_and_can_be_taken_back(lesson, serve, tabs):
    first, second = lesson.questions()[:2]
    server = serve(lesson.folder / "out")
    page = tabs(server.address)
    expect(page.locator("#question pre")).to_have_text(first["input"])
    expect(page.locator("#question dd")).to_have_text([first["expected"], *first["got"]])
    expect(page.locator("#question .who a")).to_have_text(["bo", "eve"])
    expect(page.locator("#program")).to_contain_text("sorted(t)[-2]")
    page.keyboard.press("s")
    expect(page.locator("#program")).to_contain_text(HOSTILE)
    assert page.evaluate("window.hit") is None
    page.keyboard.press("l")
    expect(page.locator("#question pre")).to_have_text(second["input"])
    page.locator("#others a").first.click()
    expect(page.locator("#question pre")).to_have_text(first["input"])

    expect(page.locator("#progress")).to_contain_text("3 of 5")
    answer(page, "y")
    expect(page.locator("#progress")).to_contain_text("5 of 5")
    expect(page.locator("#moves a")).to_have_text(["bo", "eve"])
    page.keyboard.press("u")
    expect(page.locator("#progress")).to_contain_text("3 of 5")
    answer(page, "n")
    expect(page.locator("#answers b")).to_have_text("No")
    page.get_by_role("button", name="Take back").click()
    expect(page.locator("#answers")).to_have_count(0)

    # The other tab still shows the question, and cannot reverse the answer unawares.
    stale = tabs(server.address)
    answer(page, "y")
    expect(page.locator("#answers b")).to_have_text("Yes")
    answer(stale, "n")
    expect(stale.locator("#toast")).to_contain_text("answered")
    server.send_signal(signal.SIGINT)
    assert server.wait() == 0
    students = json.loads((lesson.folder / "out/results.json").read_bytes())["students"]
    marks = {student["id"]: student["mark"] for student in students}
    assert (marks["ada"], marks["di"], marks["bo"] == marks["eve"] < 20) == (20, 20, True)


def test_in_french_on_a_phone_beside_the_command_line(lesson, serve, tabs):
    page = tabs(serve(lesson.folder / "out", "--lang", "fr").address)
    page.set_viewport_size({"width": 360, "height": 700})
    expect(page.locator("#answer h2")).to_contain_text("Votre énoncé permet-il cela")
    answer(page, "o")
    expect(page.locator("#answers b")).to_have_text("Oui")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    lesson.questions("--no", page.get_attribute("#question", "data-question"))
    page.reload()
    expect(page.locator("#answers b")).to_have_text(["Non", "Oui"])


def test_a_sheets_rule_shows_its_functions_and_can_be_answered_for_one(tmp_path, serve, tabs):
    sheet = "def low(t): {0}[0]\n" + "\n" * 80 + "def high(t): {0}[-1]\n"
    solution = sheet.format("return sorted(t)") + "print(low([3, 1, 2]))\nprint(high([4, 9, 5]))"
    lesson = Lesson(tmp_path, solution, {"ada": sheet.format("t.sort(); return t")})
    page = tabs(serve(lesson.folder / "out").address)
    expect(page.locator("#program .look dfn")).to_have_text(["low", "high"])
    page.locator("#parts a", has_text="high").click()
    expect(page.locator("#program .look dfn")).to_have_text(["high"])
    expect(page.locator("#program .look")).to_be_in_viewport()
    answer(page, "y")
    expect(page.locator("#answer h2")).to_have_text("Must low leave the arguments as they are?")
    assert [question["about"] for question in lesson.questions()] == ["low"]
