"""How long the pages of `grade review`, and the class page, take to open in Chromium.

python -m benchmarks.reviewing [SIZE | RESULTS_FOLDER]

By default, 1,000 students at `pari`. A results folder of your own is copied first.
"""

import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import psutil
from playwright.sync_api import Page, sync_playwright

from benchmarks.classes import write_class

_GRADE = [sys.executable, "-m", "graders"]
_TRIES = 5
_PAINTED = "new Promise(done => requestAnimationFrame(() => setTimeout(done)))"


def processor_seconds() -> float:
    """Of the server and the browser. On a busy machine, this is the figure to read."""
    times = (process.cpu_times() for process in psutil.Process().children(recursive=True))
    return sum(t.user + t.system + t.children_user + t.children_system for t in times)


def measure(name: str, act: Callable[[], object], page: Page) -> None:
    seconds, used = [], processor_seconds()
    for _ in range(_TRIES):
        start = time.perf_counter()
        act()
        page.evaluate(_PAINTED)
        seconds.append(time.perf_counter() - start)
    used = (processor_seconds() - used) / _TRIES
    median, most = statistics.median(seconds), max(seconds)
    print(f"{name:12} median {median:.2f} s, slowest {most:.2f} s, CPU {used:.2f} s")


def adjust(page: Page) -> None:
    page.fill("#adjust", str(int(page.input_value("#adjust") or 0) - 1))
    with page.expect_response(lambda response: response.request.method == "GET") as shown:
        page.press("#adjust", "Enter")
    shown.value.finished()


def browse(address: str, out: Path, page: Page) -> None:
    def first_link(tab: str, selector: str) -> str:
        page.goto(address + tab)
        return str(page.evaluate("s => document.querySelector(s)?.href ?? location.href", selector))

    tabs = ("questions", "queue", "students", "faults", "likeness", "downloads")
    pages = {tab: address + tab for tab in tabs}
    pages["class page"] = (out / "index.html").as_uri()
    pages["a group"] = first_link("faults", "a.fault")
    pages["a pair"] = first_link("likeness", "a.pair")
    pages["a student"] = first_link("students", "#grid td a")
    for name, url in pages.items():
        measure(name, partial(page.goto, url), page)
    measure("a decision", partial(adjust, page), page)


def main(given: str, work: Path) -> None:
    out = work / "out"
    if given.isdigit():
        write_class(work / "class", int(given))
        subprocess.run(
            [*_GRADE, "batch", work / "class", "--out", out], capture_output=True, check=True
        )
    else:
        shutil.copytree(given, out)
    start, command = time.perf_counter(), [*_GRADE, "review", str(out), "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            address = server.stdout.readline().strip()
            print(f"start {time.perf_counter() - start:.1f} s, CPU {processor_seconds():.1f} s")
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
                browse(address, out, browser.new_page())
        finally:
            server.kill()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(sys.argv[1] if sys.argv[1:] else "1000", Path(folder))
