"""A student at the page."""

import textwrap

from playwright.sync_api import expect

PATIENCE_MS = 240_000
expect.set_options(timeout=PATIENCE_MS)
# So that a test can tell how far a program has got before the page shows it.
OVERHEAR = """Worker = class extends Worker {
  constructor(...given) {
    super(...given);
    this.addEventListener("message", ({ data }) => { window.heard += data.printed ?? ""; });
  }
}"""


class Student:
    def __init__(self, page):
        self.page = page
        page.set_default_timeout(PATIENCE_MS)
        self.screen, self.report = page.locator("#output"), page.locator("#report body")

    def until(self, state):
        self.page.wait_for_selector(f"body[data-state={state}]")

    def visit(self, exercise_id):
        self.page.click(f"#exercises a[href='#{exercise_id}']")
        self.page.wait_for_selector(f"#exercises a[href='#{exercise_id}'][aria-current]")

    def open(self, files):
        """Returns what the page says to it."""
        chosen = [{"name": n, "mimeType": "text/plain", "buffer": d} for n, d in files.items()]
        self.page.evaluate("document.getElementById('toast').hidden = true")  # An earlier one.
        self.page.set_input_files("#chooser", chosen)
        said = self.page.locator("#toast:visible span").inner_text()
        self.page.click("#dismiss")
        return said

    def write(self, source):
        assert self.open({"my work.py": textwrap.dedent(source).encode()}).startswith("Opened")

    def check(self):
        self.page.click("#check")
        self.until("ready")
        assert self.page.inner_text("#status").startswith("Checked"), self.page.inner_text("#toast")
        return self.report.inner_text()

    def run(self, *lines, until="ready"):
        self.page.click("#run")
        return self.type(*lines, until=until)

    def type(self, *lines, until="ready"):
        for line in lines:
            self.page.wait_for_selector("#keyboard.waiting:visible")
            self.page.fill("#line", line)
            self.page.press("#line", "Enter")
        self.until(until)
        return self.screen.inner_text()

    def stop_after(self, printed):
        self.page.wait_for_function("printed => window.heard?.includes(printed)", arg=printed)
        self.page.click("#stop")
        return self.type()

    def replay(self):
        self.report.get_by_role("button", name="Replay in the console").first.click()
        return self.type()

    def download(self, *buttons):
        with self.page.expect_download() as waiting:
            for button in buttons:
                self.page.click(button)
        return waiting.value

    @property
    def code(self):
        return "\n".join(self.page.locator(".cm-line").all_text_contents())

    @property
    def marked(self):
        return self.page.locator(".cm-marked").text_content()
