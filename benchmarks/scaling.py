"""Time and memory, from one program to a large class.

python -m benchmarks.scaling [--assignment] [SIZE...]
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.classes import WRONG_PAYOUT, write, write_assignment, write_class


def megabytes_of_tree(root: int) -> tuple[float, float]:
    """A process and its descendants: with shared pages divided among them, and counted in each."""
    listing = subprocess.check_output(["ps", "-eo", "pid=,ppid=,pss=,rss="], text=True)
    processes = [tuple(map(int, line.split())) for line in listing.splitlines()]
    family = {root}
    while newcomers := {pid for pid, parent, *_ in processes if parent in family} - family:
        family |= newcomers
    own = [process for process in processes if process[0] in family]
    return sum(process[2] for process in own) / 1024, sum(process[3] for process in own) / 1024


def measure(name: str, arguments: list[str], folder: str, pause: float) -> None:
    """From an empty cache."""
    env = os.environ | {"CROUPIER_CACHE": f"{folder}/cache-{name}"}
    start, samples = time.perf_counter(), []
    command = [sys.executable, "-m", "graders", *arguments]
    process = subprocess.Popen(command, cwd=folder, env=env, stdout=subprocess.DEVNULL)
    while process.poll() is None:
        samples.append(megabytes_of_tree(process.pid))
        time.sleep(pause)
    pss, rss = map(max, zip(*samples, strict=True))
    seconds, status = time.perf_counter() - start, process.returncode
    print(f"{name}: {seconds:.1f} s, PSS {pss:.0f} MB, RSS {rss:.0f} MB, status {status}")


def main(arguments: list[str], work: str) -> None:
    sizes = [size for size in arguments if size != "--assignment"] or ["100", "1000"]
    if "--assignment" in arguments:
        for size in sizes:
            command = write_assignment(Path(work, size), int(size))
            measure(f"{size} students, three exercises", command, work, 0.5)
            measure(f"{size} students, three exercises, again", command, work, 0.5)
        return
    measure("one wrong program", [str(write(Path(work, "one"), WRONG_PAYOUT))], work, 0)
    for size in sizes:
        write_class(Path(work, size), int(size))
        measure(f"{size} students", ["batch", size, "--out", f"out-{size}"], work, 0.5)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(sys.argv[1:], folder)
