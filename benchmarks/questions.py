"""How long a teacher waits for each answer, in a class that has done three exercises.

python -m benchmarks.questions [SIZE]

Every question gets a yes or a no, as a statement would have it: first with
`grade questions`, then with keys in `grade review`.
"""

import json
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import psutil
from playwright.sync_api import Page, sync_playwright

from benchmarks.lessons import write_week

_GRADE = [sys.executable, "-m", "graders"]
_LEAST_READING_MS = 600


def is_allowed(exercise: str) -> bool:
    """The statement of `longest` leaves ties open, and promises plain words."""
    return exercise != "longest"


@contextmanager
def timed(name: str, out: Path, process: psutil.Process) -> Iterator[None]:
    """On a busy machine, the figure to read is the CPU time of that process and its workers."""

    def stamps() -> set[tuple[Path, int]]:
        return {(file, file.stat().st_mtime_ns) for file in out.glob(".croupier-batch/results/*")}

    before, start, used = stamps(), time.perf_counter(), sum(process.cpu_times()[:4])
    yield
    seconds, used = time.perf_counter() - start, sum(process.cpu_times()[:4]) - used
    print(f"  {name:26}{seconds:5.2f} s, CPU {used:.2f} s, {len(stamps() - before)} regraded")


def by_command(out: Path) -> list[dict[str, str]]:
    def remaining(*answer: str) -> list[dict[str, str]]:
        command = [*_GRADE, "questions", str(out), *answer, "--format", "json"]
        return list(json.loads(subprocess.check_output(command))["questions"])

    print("grade questions")
    asked, questions = [], remaining()
    while questions:
        asked.append(question := questions[0])
        said = "yes" if is_allowed(question["exercise"]) else "no"
        with timed(_name(question), out, psutil.Process()):
            questions = remaining(f"--{said}", question["id"])
    return asked


def by_keys(out: Path, asked: list[dict[str, str]], page: Page, server: psutil.Process) -> None:
    for question in asked:
        shown = page.locator(f"[data-question='{question['id']}']")
        shown.wait_for()
        page.wait_for_timeout(_LEAST_READING_MS)
        with timed(_name(question), out, server):
            page.keyboard.press("y" if is_allowed(question["exercise"]) else "n")
            shown.wait_for(state="detached", timeout=120_000)


def _name(question: dict[str, str]) -> str:
    said = "yes" if is_allowed(question["exercise"]) else "no"
    return f"{said}, {question['exercise']}, {'blocking' if question['blocking'] else 'optional'}"


def main(size: int, work: Path) -> None:
    subprocess.run([*_GRADE, *write_week(work / "one", size)], capture_output=True, check=True)
    shutil.copytree(work / "one", work / "two")
    asked, out = by_command(work / "one/out"), work / "two/out"
    print("grade review")
    command = [*_GRADE, "review", str(out), "--no-browser", "--lang", "en"]
    with psutil.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            with sync_playwright() as playwright:
                page = playwright.chromium.launch(
                    executable_path=shutil.which("chromium")
                ).new_page()
                page.goto(server.stdout.readline().strip())
                by_keys(out, asked, page, server)
                print(page.inner_text("#progress"))
        finally:
            server.kill()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(int(sys.argv[1]) if sys.argv[1:] else 35, Path(folder))
