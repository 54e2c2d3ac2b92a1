"""No verdict changes and nothing leaks under load: python -m benchmarks.steadiness [DIALOGUES]"""

import os
import subprocess
import sys
import tempfile
from collections import Counter

from benchmarks.classes import NEEDS_A_FORK, PARI, WRONG_PAYOUT
from graders import submission
from graders.checks.dialogue.comparison import Comparison, Script
from graders.checks.dialogue.patterns import ValueReader
from graders.course import transcript
from graders.running import sandbox
from graders.running.program import Program

DIALOGUES_PER_HOST = 100


def verdicts(count: int) -> Counter[tuple[bool, str, bool, int]]:
    """How often each (is wrong, transcript) got each (verdict, step)."""
    scripts = {
        name: Script(*transcript.split(t.text), t.ends) for name, t in PARI.transcripts.items()
    }
    reader, level = ValueReader(PARI.spec), sandbox.choose("auto")
    seen: Counter[tuple[bool, str, bool, int]] = Counter()
    for host in range(count // DIALOGUES_PER_HOST):
        is_wrong = host % 2 == 1
        edits = [WRONG_PAYOUT] * is_wrong + [NEEDS_A_FORK] * (host % 4 < 2)
        source = submission.reference(PARI, edits=edits)
        with Program(source, PARI, level) as program:
            for name in [*scripts] * (DIALOGUES_PER_HOST // len(scripts)):
                program.played.clear()
                comparison = Comparison(scripts[name], program, reader, lambda _: False)
                seen[is_wrong, name, comparison.agrees, comparison.step] += 1
    return seen


def resources(folder: str) -> tuple[int, ...]:
    listing = subprocess.check_output(["ps", "-eww", "-o", "args="], text=True)
    hosts = sum(folder in line for line in listing.splitlines())
    return hosts, len(os.listdir("/proc/self/fd")), len(os.listdir(folder))


def main(count: int, folder: str) -> bool:
    tempfile.tempdir = folder
    steady, outcomes = True, set()
    for transport in ("pty", "pipes"):
        os.environ["CROUPIER_TRANSPORT"] = transport
        before = resources(folder)
        seen = verdicts(count)
        leaks = [after - earlier for earlier, after in zip(before, resources(folder), strict=True)]
        outcomes |= set(seen)
        changed = len(outcomes) - len({outcome[:2] for outcome in outcomes})
        print(
            f"{transport}: {seen.total()} dialogues, {changed} changed verdicts; leaked processes, descriptors, files: {leaks}"
        )
        steady &= not changed and not any(leaks)
    return steady


if __name__ == "__main__":
    hogs = [
        subprocess.Popen([sys.executable, "-c", "while True: pass"])
        for _ in range(os.cpu_count() or 1)
    ]
    try:
        with tempfile.TemporaryDirectory() as work:
            sys.exit(not main(int(sys.argv[1]) if sys.argv[1:] else 10_000, work))
    finally:
        for hog in hogs:
            hog.kill()
