"""The editor under real keystrokes, in both browsers: what is typed lands where the caret was."""

import json

import pytest
from support import wait_for
from web import keyboards

pytestmark = pytest.mark.slow

NO_COLON = ["def moyenne(notes)", "    return 1", "print(2)"]
SHOWN = "[...document.querySelectorAll('.cm-line')].map((line) => line.textContent)"
SAVED = "localStorage.getItem('croupier /classe/ moyenne')"
SHOW_LINE = "document.getElementById('report').shadowRoot.querySelector('.buttons button')"


@pytest.fixture(scope="module", params=["chromium", "firefox"])
def browser(request, school, serving, tmp_path_factory):
    launch = getattr(keyboards, request.param)
    with serving(school / "www") as (address, _), launch(tmp_path_factory.mktemp("p")) as browser:
        browser.go(f"{address}/classe/#moyenne")
        until(browser, "document.body.dataset.state === 'ready'")
        yield browser


def until(browser, condition):
    wait_for(lambda: browser.value(f"Boolean({condition})"))


def write(browser, lines):
    browser.click(".cm-content")
    browser.press("Control+a")
    browser.press("Backspace")
    for number, line in enumerate(lines):
        if number:
            browser.type("\n#")
            browser.press("Shift+Home")
            browser.press("Shift+Home")
        browser.type(line)
    assert_holds(browser, lines)


def click_on(browser, element):
    browser.value(f"{element}.scrollIntoView({{block: 'center'}})")
    box = browser.value(f"{element}.getBoundingClientRect().toJSON()")
    browser.click_at(box["right"] - 10, box["top"] + 8)


def assert_holds(browser, lines):
    assert browser.value(SHOWN) == lines
    assert json.loads(browser.value(SAVED))["own"]["files"]["moyenne.py"] == "\n".join(lines)


@pytest.mark.parametrize("way", ["button", "mouse", "keys"])
@pytest.mark.parametrize(
    ("key", "lines"),
    [
        (":", ["def moyenne(notes):", *NO_COLON[1:]]),
        ("Space", ["def moyenne(notes) ", *NO_COLON[1:]]),
        ("Backspace", ["def moyenne(notes", *NO_COLON[1:]]),
    ],
)
def test_a_key_at_the_end_of_a_marked_line_changes_that_line_alone(browser, way, key, lines):
    write(browser, NO_COLON)
    browser.click("#check")
    until(browser, "document.querySelector('.cm-marked')")
    if way == "keys":
        click_on(browser, "document.querySelectorAll('.cm-line')[2]")
        for step in ("Control+Home", "End"):
            browser.press(step)
    else:
        click_on(browser, SHOW_LINE if way == "button" else "document.querySelector('.cm-marked')")
    browser.press(" " if key == "Space" else key)
    assert_holds(browser, lines)


def test_the_arrows_cross_a_marked_line(browser):
    write(browser, NO_COLON)
    browser.press("Control+Shift+Enter")
    until(browser, "document.querySelector('.cm-marked')")
    for key in ("Control+Home", "ArrowDown", "End", "0", "ArrowUp", "End", ":"):
        browser.press(key)
    assert_holds(browser, ["def moyenne(notes):", "    return 10", "print(2)"])


@pytest.mark.parametrize("ending", ["1 / 0", "input()", "pass"])
def test_the_end_of_a_run_leaves_the_caret_to_one_who_is_typing(browser, ending):
    lines = ["import time", "time.sleep(2)", ending, "x = 1"]
    write(browser, lines)
    browser.press("Control+Enter")
    browser.type("2")
    until(browser, "document.body.dataset.state !== 'running'")
    browser.type("34")
    assert_holds(browser, [*lines[:-1], "x = 1234"])
    assert not browser.value("document.querySelector('.cm-marked')")


@pytest.mark.parametrize("keys", ["Control+Enter", "Control+Shift+Enter"])
def test_a_mark_does_not_move_the_caret(browser, keys):
    write(browser, NO_COLON)
    browser.press(keys)
    until(browser, "document.querySelector('.cm-marked')")
    browser.type("#")
    assert_holds(browser, [*NO_COLON[:-1], "print(2)#"])
