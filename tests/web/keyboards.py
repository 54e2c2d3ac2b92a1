"""One keyboard and mouse, for Chromium through Playwright and for Firefox through Marionette."""

import subprocess
from contextlib import contextmanager

from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette
from playwright.sync_api import sync_playwright
from support import needs, wait_for

_MARIONETTE_KEYS = {
    "Control": Keys.CONTROL,
    "Shift": Keys.SHIFT,
    "Enter": Keys.ENTER,
    "Backspace": Keys.BACK_SPACE,
    "Delete": Keys.DELETE,
    "Home": Keys.HOME,
    "End": Keys.END,
    "ArrowUp": Keys.ARROW_UP,
    "ArrowDown": Keys.ARROW_DOWN,
}


class Chromium:
    def __init__(self, page):
        self.go, self.click, self.value = page.goto, page.click, page.evaluate
        self.type, self.press = page.keyboard.type, page.keyboard.press
        self.click_at = page.mouse.click


class Firefox:
    def __init__(self, client):
        self._client, self.go = client, client.navigate

    def value(self, expression):
        return self._client.execute_script(f"return {expression}")

    def click(self, selector):
        self._client.find_element("css selector", selector).click()

    def click_at(self, x, y):
        mouse = self._client.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
        mouse.pointer_move(int(x), int(y)).click().perform()

    def type(self, text):
        self._keyboard().send_keys(text.replace("\n", Keys.ENTER)).perform()

    def press(self, chord):
        keyboard = self._keyboard()
        keys = [_MARIONETTE_KEYS.get(key, key) for key in chord.split("+")]
        for key in keys:
            keyboard.key_down(key)
        for key in reversed(keys):
            keyboard.key_up(key)
        keyboard.perform()

    def _keyboard(self):
        return self._client.actions.sequence("key", "keyboard")


@contextmanager
def chromium(_profile):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=needs("chromium"))
        yield Chromium(browser.new_page())
        browser.close()


@contextmanager
def firefox(profile):
    # With port 0, Firefox takes a free one and writes it into the profile.
    (profile / "user.js").write_text('user_pref("marionette.port", 0);\n')
    port = profile / "MarionetteActivePort"
    command = [needs("firefox-esr"), "--headless", "--marionette", "--profile", profile]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            wait_for(lambda: port.exists() and port.read_text())
            client = Marionette(port=int(port.read_text()))
            client.start_session()
            client.set_window_rect(width=1280, height=900)
            yield Firefox(client)
            client.delete_session()
        finally:
            process.terminate()
