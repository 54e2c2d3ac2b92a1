"""Croupier beside check50 3.5.0, interleaved: python -m benchmarks.compare CHECK50 [ROUNDS]"""

import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from benchmarks.classes import (
    ENDLESS,
    NEEDS_A_FORK,
    PARI,
    WRONG_PAYOUT,
    WRONG_PROMPT,
    everywhere,
    write,
    write_class,
)
from graders import submission
from graders.course import Course, transcript, write_files

GRADE = str(Path(sys.executable).with_name("grade"))
CLASS_SIZE = 60
Measure = tuple[float, float]
"""Seconds, and the peak megabytes of the largest process outside the sandbox."""


def measure(command: Sequence[object], cwd: Path, cache: Path | None = None) -> Measure:
    env = os.environ | ({"CROUPIER_CACHE": str(cache)} if cache else {})
    env.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed package has its bytecode.
    start = time.perf_counter()
    process = subprocess.Popen([*map(str, command)], cwd=cwd, env=env, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in (0, 1):
        sys.exit(f"{command} exited with {process.returncode}")
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def interleave(name: str, contenders: dict[str, Callable[[], Measure]], rounds: int) -> None:
    """The first contender is the one that the others are compared with."""
    samples = (
        [[run() for run in contenders.values()] for _ in range(rounds + 1)][1:]
        if rounds
        else [[run() for run in contenders.values()]]
    )
    medians = [
        statistics.median(seconds for seconds, _ in column) for column in zip(*samples, strict=True)
    ]
    for index, label in enumerate(contenders):
        peak = max(sample[index][1] for sample in samples)
        print(
            f"{name:17}{label:22}{medians[index]:7.3f} s{medians[0] / medians[index]:6.1f}x{peak:6.0f} MB",
            flush=True,
        )


def check50_command(check50: str, folder: Path, language: str) -> list[object]:
    checks = shutil.copytree(
        Path(__file__).with_name("check50_pari"), folder / f"checks-{language}"
    )
    runs = {name: transcript.split(recorded.text) for name, recorded in PARI.transcripts.items()}
    (checks / "runs.json").write_text(json.dumps(runs), encoding="utf-8")
    if language == "java":
        (checks / "java").touch()
    return [check50, "--dev", checks, "--log-level", "error", "-o", "json"]


def main(check50: str, rounds: int, folder: Path) -> None:
    warm = folder / "cache"
    theirs = {
        language: check50_command(check50, folder, language) for language in ("python", "java")
    }

    def fresh() -> Path:
        return Path(tempfile.mkdtemp(dir=folder))

    def one_submission(name: str, entry: Path, language: str) -> None:
        ours, here = [GRADE, entry.name], entry.parent
        if "right" in name:
            said = subprocess.run(
                [*map(str, theirs[language])], cwd=here, capture_output=True, check=True
            )
            assert all(result["passed"] for result in json.loads(said.stdout)["results"])
        contenders = {
            "check50": lambda: measure(theirs[language], here),
            "grade, warm cache": lambda: measure(ours, here, warm),
            "grade, cold": lambda: measure(ours, here, fresh()),
        }
        interleave(name, contenders, rounds)

    right = write(folder / "right")
    one_submission("python right", right, "python")
    one_submission("forked right", write(folder / "forked", NEEDS_A_FORK), "python")
    one_submission("python wrong", write(folder / "wrong", WRONG_PROMPT, WRONG_PAYOUT), "python")
    one_submission("java right", write(folder / "java", language="java"), "java")

    # A whole grade varies by more than isolation costs, so this times only what it changes.
    def isolated(level: str) -> Callable[[], Measure]:
        command = [sys.executable, "-m", "benchmarks.first_run", level]
        return lambda: (float(subprocess.check_output(command)), 0)

    interleave(
        "first run",
        {level: isolated(level) for level in ("none", "bubblewrap", "landlock")},
        rounds * 3,
    )
    for exercise in Course().exercises():
        command = [GRADE, exercise.reference_folder / exercise.spec.entry]
        caches = {"cold": fresh, "warm cache": lambda: warm}
        interleave(
            exercise.id,
            {
                k: partial(lambda c, cache: measure(c, folder, cache()), command, v)
                for k, v in caches.items()
            },
            3,
        )
        wrong = []
        for mistake in exercise.mistakes:
            program = submission.reference(exercise, edits=mistake.forms[0])
            write_files(here := fresh(), program.files)
            wrong.append(measure([GRADE, here / program.entry], folder, fresh())[0])
        median, worst = statistics.median(wrong), max(wrong)
        print(f"{exercise.id:17}{'mistakes, cold':22}{median:7.3f} s, at worst {worst:.3f} s")
    for name, statement in ENDLESS.items():
        seconds, _ = measure([GRADE, write(fresh(), *everywhere(statement))], folder, fresh())
        print(f"{'hangs everywhere':17}{name:22}{seconds:7.3f} s")
    interleave("start-up", {"grade --help": lambda: measure([GRADE, "--help"], folder)}, rounds)

    entries = write_class(folder / "class", CLASS_SIZE)

    def their_class() -> Measure:
        start = time.perf_counter()
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            peaks = [
                peak for _, peak in pool.map(lambda e: measure(theirs["python"], e.parent), entries)
            ]
        return time.perf_counter() - start, max(peaks)

    def our_class(cache: Callable[[], Path]) -> Measure:
        """The median of three, since a short run is more at the mercy of the machine."""
        command = [GRADE, "batch", folder / "class", "--out"]
        return sorted(measure([*command, fresh()], folder, cache()) for _ in range(3))[1]

    contenders = {
        "check50": their_class,
        "batch, cold": lambda: our_class(fresh),
        "batch, warm cache": lambda: our_class(lambda: warm),
    }
    interleave(f"class of {CLASS_SIZE}", contenders, 0)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as work:
        main(str(Path(sys.argv[1]).resolve()), int(sys.argv[2]) if sys.argv[2:] else 7, Path(work))
