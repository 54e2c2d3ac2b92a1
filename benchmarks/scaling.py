"""A batch's time and memory as the class grows: python -m benchmarks.scaling [SIZE...]"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.classes import write_class


def megabytes_of_tree(root: int) -> float:
    """The resident memory of a process and all its descendants, shared pages counted each time."""
    listing = subprocess.check_output(["ps", "-eo", "pid=,ppid=,rss="], text=True)
    processes = [tuple(map(int, line.split())) for line in listing.splitlines()]
    family = {root}
    while newcomers := {pid for pid, parent, _ in processes if parent in family} - family:
        family |= newcomers
    return sum(kilobytes for pid, _, kilobytes in processes if pid in family) / 1024


for size in map(int, sys.argv[1:] or ("100", "1000")):
    with tempfile.TemporaryDirectory() as folder:
        write_class(Path(folder, "class"), size)
        start, peak = time.perf_counter(), 0.0
        command = [sys.executable, "-m", "graders", "batch", "class", "--out", "out"]
        batch = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL)
        while batch.poll() is None:
            peak = max(peak, megabytes_of_tree(batch.pid))
            time.sleep(0.5)
        seconds = time.perf_counter() - start
        print(
            f"{size} students: {seconds:.1f} s, {seconds / size:.3f} s each, {peak:.0f} MB, status {batch.returncode}"
        )
