"""A site's size, and how long a student waits: `python -m benchmarks.web PYODIDE_DIR [VISITS]`."""

import shutil
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import psutil
from playwright.sync_api import Browser, Page, sync_playwright

from graders.course import BUNDLED, content_files

RUNS = 5
EXAMPLE = BUNDLED / "docs/examples/second"
PARI = (BUNDLED / "reference/pari/pari.py").read_bytes()
PROGRAMS = {
    "second": {
        "right": (EXAMPLE / "solution.py").read_bytes(),
        "wrong": (EXAMPLE / "student.py").read_bytes(),
    },
    "pari": {"right": PARI, "wrong": PARI.replace(b" or ecart == 12", b"")},
}
# In milliseconds since the navigation began, once the editor has been painted.
WATCH = """new MutationObserver((_, observer) => {
  if (!document.querySelector(".cm-line")) return;
  observer.disconnect();
  requestAnimationFrame(() => setTimeout(() => { window.editorAt = performance.now(); }));
}).observe(document, { childList: true, subtree: true });"""
UNTIL_READY = """() => new Promise((resolve) => {
  const look = () => document.body.dataset.state === "ready" && resolve(performance.now());
  new MutationObserver(look).observe(document.body, { attributes: true });
  look();
})"""


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass


def export(folder: Path, pyodide: str) -> None:
    course = folder / "course"
    grade = partial(subprocess.run, check=True, stdout=subprocess.DEVNULL)
    command = [sys.executable, "-m", "graders"]
    grade([*command, "new", "second", "--from", EXAMPLE / "solution.py", "--course", course])
    (course / "course.yaml").write_text("format: 1\nexercises: {pari: {}}\n")
    options = ["--out", str(folder / "site"), "--course", str(course), "--pyodide", pyodide]
    grade([*command, "export", "web", *PROGRAMS, *options])


def cpu() -> float:
    """Of the browser's processes that hold pages."""
    children = psutil.Process().children(recursive=True)
    return sum(sum(p.cpu_times()[:2]) for p in children if "=renderer" in "".join(p.cmdline()))


def check(page: Page) -> tuple[float, float]:
    before = cpu()
    start = page.evaluate("() => { const t = performance.now(); window.check.click(); return t; }")
    return (page.evaluate(UNTIL_READY) - start) / 1000, cpu() - before


def visit(browser: Browser, address: str) -> dict[str, tuple[float, float | None]]:
    """Wall and CPU seconds, starting with nothing in the browser's caches."""
    times: dict[str, tuple[float, float | None]] = {}
    with browser.new_context() as context:
        page = context.new_page()
        page.add_init_script(WATCH)
        for when, load in (("first visit", partial(page.goto, address)), ("reload", page.reload)):
            before = cpu()
            load()
            ready = page.evaluate(UNTIL_READY) / 1000
            times[f"Editor usable, {when}"] = page.evaluate("editorAt") / 1000, None
            times[f"Python ready, {when}"] = ready, cpu() - before
            time.sleep(1)
        for exercise, programs in PROGRAMS.items():
            page.click(f"#exercises a[href='#{exercise}']")
            for verdict, source in programs.items():
                page.set_input_files("#chooser", {"name": "a.py", "mimeType": "", "buffer": source})
                page.click("#dismiss")
                times[f"First check of {exercise}, {verdict}"] = check(page)
                times[f"Later check of {exercise}, {verdict}"] = check(page)
                assert ("20 / 20" in page.inner_text("#status")) == (verdict == "right")
    return times


def main() -> None:
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        export(Path(name), sys.argv[1])
        size = sum(map(len, content_files(Path(name, "site")).values()))
        server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=name))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        address = f"http://127.0.0.1:{server.server_port}/site/"
        visits = [
            visit(browser, address) for _ in range(int(sys.argv[2]) if sys.argv[2:] else RUNS)
        ]
    print(
        f"The site: {size / 1e6:.1f} MB\n\n| Median of {len(visits)} | Wall | CPU |\n|---|---|---|"
    )
    for label in visits[0]:
        wall = statistics.median(times[label][0] for times in visits)
        used = statistics.median(times[label][1] or 0 for times in visits)
        print(f"| {label} | {wall:.2f} s | {f'{used:.2f} s' if used else ''} |")


if __name__ == "__main__":
    main()
