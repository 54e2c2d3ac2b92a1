import os
import subprocess
import sys

import pytest
from classroom import Classroom
from support import ENGLISH, needs


@pytest.fixture
def desk(tmp_path):
    return Classroom(tmp_path)


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    chromium = needs("chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        yield browser
        browser.close()


@pytest.fixture
def tabs(browser):
    """Opens an address in a new tab. No script may fail, and nothing may come from elsewhere."""
    context, problems = browser.new_context(viewport={"width": 1300, "height": 900}), []
    context.set_default_timeout(60_000)
    local = ("http://127.0.0.1:", "file:", "data:")
    context.on("request", lambda r: r.url.startswith(local) or problems.append(r.url))
    context.on("weberror", lambda error: problems.append(error.error))

    def open_tab(address):
        page = context.new_page()
        page.goto(address)
        return page

    yield open_tab
    context.close()
    assert problems == []


@pytest.fixture
def serve():
    """Starts `grade review`. Returns the process, with its `address`."""
    started = []

    def start(out, *options):
        command = [sys.executable, "-m", "graders", "review", str(out), "--no-browser", *options]
        process = subprocess.Popen(
            command, stdout=subprocess.PIPE, encoding="utf-8", env=os.environ | ENGLISH
        )
        started.append(process)
        process.address = process.stdout.readline().strip()
        return process

    yield start
    for process in started:
        process.kill()
        process.communicate()
