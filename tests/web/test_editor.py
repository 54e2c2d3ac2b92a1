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
