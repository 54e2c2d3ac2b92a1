"""Time and memory, from one program to a large class: python -m benchmarks.scaling [SIZE...]"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.classes import WRONG_PAYOUT, write, write_class


def megabytes_of_tree(root: int) -> float:
    """The resident memory of a process and all its descendants, shared pages counted each time."""
    listing = subprocess.check_output(["ps", "-eo", "pid=,ppid=,rss="], text=True)
    processes = [tuple(map(int, line.split())) for line in listing.splitlines()]
    family = {root}
    while newcomers := {pid for pid, parent, _ in processes if parent in family} - family:
        family |= newcomers
    return sum(kilobytes for pid, _, kilobytes in processes if pid in family) / 1024


def measure(name: str, arguments: list[str], folder: str, pause: float) -> None:
    """From an empty cache."""
    env = os.environ | {"CROUPIER_CACHE": f"{folder}/cache-{name}"}
    start, peak = time.perf_counter(), 0.0
    command = [sys.executable, "-m", "graders", *arguments]
    process = subprocess.Popen(command, cwd=folder, env=env, stdout=subprocess.DEVNULL)
    while process.poll() is None:
        peak = max(peak, megabytes_of_tree(process.pid))
        time.sleep(pause)
    print(
        f"{name}: {time.perf_counter() - start:.1f} s, {peak:.0f} MB, status {process.returncode}"
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as work:
        measure("one wrong program", [str(write(Path(work, "one"), WRONG_PAYOUT))], work, 0)
        for size in sys.argv[1:] or ("100", "1000"):
            write_class(Path(work, size), int(size))
            measure(f"{size} students", ["batch", size, "--out", f"out-{size}"], work, 0.5)
