"""Time and memory, from one program to a large class.

python -m benchmarks.scaling [--assignment | --questions] [SIZE...]

On a busy machine, the figure to read is the CPU time.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from itertools import pairwise
from pathlib import Path

import psutil

from benchmarks.classes import WRONG_PAYOUT, write, write_assignment, write_class
from benchmarks.lessons import write_week


def megabytes_of_tree(root: int) -> tuple[float, float]:
    """A process and its descendants: with shared pages divided among them, and counted in each."""
    listing = subprocess.check_output(["ps", "-eo", "pid=,ppid=,pss=,rss="], text=True)
    processes = [tuple(map(int, line.split())) for line in listing.splitlines()]
    family = {root}
    while newcomers := {pid for pid, parent, *_ in processes if parent in family} - family:
        family |= newcomers
    own = [process for process in processes if process[0] in family]
    return sum(process[2] for process in own) / 1024, sum(process[3] for process in own) / 1024


def seconds_of_tree(root: int) -> float:
    """It falls when a sandbox ends, as that hands its time on to nobody."""
    total = 0.0
    with suppress(psutil.Error):
        for process in (psutil.Process(root), *psutil.Process(root).children(recursive=True)):
            with suppress(psutil.Error):
                total += sum(process.cpu_times()[:4])
    return total


def measure(name: str, arguments: list[str], folder: str, pause: float, cache: str = "") -> None:
    """From an empty cache, unless it shares that of an earlier one."""
    env = os.environ | {"CROUPIER_CACHE": f"{folder}/cache-{cache or name}"}
    start, samples, used = time.perf_counter(), [], [0.0]
    command = [sys.executable, "-m", "graders", *arguments]
    process = subprocess.Popen(command, cwd=folder, env=env, stdout=subprocess.DEVNULL)
    while process.poll() is None:
        samples.append(megabytes_of_tree(process.pid))
        used.append(seconds_of_tree(process.pid))
        time.sleep(pause)
    pss, rss = map(max, zip(*samples, strict=True))
    seconds, status = time.perf_counter() - start, process.returncode
    cpu = sum(max(after - before, 0) for before, after in pairwise(used))
    memory = f"PSS {pss:.0f} MB, RSS {rss:.0f} MB"
    print(f"{name}: {seconds:.1f} s, CPU {cpu:.1f} s, {memory}, status {status}", flush=True)


def with_questions(size: str, work: str) -> None:
    name, out = f"{size} students, three exercises with questions", f"{work}/{size}/out"
    measure(name, write_week(Path(work, size), int(size)), work, 0.5)
    command = [sys.executable, "-m", "graders", "questions", out, "--format", "json"]
    first = json.loads(subprocess.check_output(command))["questions"][0]
    measure(
        f"{size} students, one answer", ["questions", out, "--yes", first["id"]], work, 0.5, name
    )


def main(arguments: list[str], work: str) -> None:
    sizes = [size for size in arguments if size.isdigit()] or ["100", "1000"]
    if "--questions" in arguments:
        for size in sizes:
            with_questions(size, work)
        return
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
