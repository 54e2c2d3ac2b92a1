"""No mark changes and nothing leaks, with eight busy processes per core.

python -m benchmarks.steadiness [DIALOGUES] [--short] [--only NAME]...
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from benchmarks.classes import ENDLESS, NEEDS_A_FORK, PARI, WRONG_PAYOUT, everywhere
from graders import submission
from graders.checks.dialogue.declared import DeclaredValues, Patterns
from graders.checks.dialogue.follower import follow
from graders.checks.dialogue.player import Alignment, Player
from graders.checks.runs.recordings import case_of_transcript
from graders.course.model import Edit
from graders.grading import Grader
from graders.running import sandbox
from graders.running.program import Program

DIALOGUES_PER_HOST = 100
BUSY_PER_CORE = 8
SHORT_CHECKS = ["rule.pair", "rule.same-suit", "transcript.seed-55"]
# Each ends by itself if the benchmark is killed.
_BUSY = "import os\nparent = os.getppid()\nwhile os.getppid() == parent: sum(range(10**5))"
_PAIR = "def estUnePaire(carte1: int, carte2: int) -> bool:"
_JAVA_PAIR = "boolean estUnePaire(int carte1, int carte2) {"
_JAVA_MAIN = "public static void main(String[] arguments) {"
_JAVA_DEEP = "public static int deep(int n) { return n == 0 ? 0 : 1 + deep(n - 1); }\n"
_SLOW = "for _ in range(25_000_000 * (carte1 == 0 and carte2 == 13)): pass"
_JAVA_SLOW = "for (long i = 0; i < 300_000_000L && carte1 == 0 && carte2 == 13; i++);"
_NO_LIMIT = "import sys\nsys.setrecursionlimit(10**7)\n"
_DEEP = f"{_NO_LIMIT}def deep(n): return n and 1 + deep(n - 1)\n"


def after(line: str, code: str, before: str = "") -> list[Edit]:
    return [Edit(old=line, new=f"{before}{line}\n    {code}")]


# The language, the edits, and whether the program is still right.
PROGRAMS = {
    "right": ("python", [], True),
    "slow": ("python", after(_PAIR, _SLOW), True),
    "deep": ("python", after("def main() -> None:", "deep(50_000)", _DEEP), True),
    "endless": ("python", after(_PAIR, "while carte1 != -1: carte1 += 2"), False),
    "endless-everywhere": ("python", everywhere(ENDLESS["a loop"]), False),
    "endless-recursion": (
        "python",
        after(_PAIR, "return estUnePaire(carte2, carte1)", _NO_LIMIT),
        False,
    ),
    "endless-in-c": (
        "python",
        after(_PAIR, "sum(range(10**15 * (carte1 == 0 and carte2 == 13)))"),
        False,
    ),
    "java-right": ("java", [], True),
    "java-slow": ("java", after(_JAVA_PAIR, _JAVA_SLOW), True),
    "java-deep": ("java", after(_JAVA_MAIN, "deep(50_000);", _JAVA_DEEP), True),
    "java-endless-recursion": (
        "java",
        after(_JAVA_PAIR, "if (carte1 >= 0) return estUnePaire(carte2, carte1);"),
        False,
    ),
    "java-endless": ("java", after(_JAVA_PAIR, "while (carte1 >= 0) carte2++;"), False),
}


@contextmanager
def busy_machine() -> Iterator[None]:
    """Each in a session of its own: Linux shares the cores between sessions, then within each."""
    command = [sys.executable, "-S", "-c", _BUSY]
    count = BUSY_PER_CORE * (os.cpu_count() or 1)
    processes = [subprocess.Popen(command, start_new_session=True) for _ in range(count)]
    try:
        yield
    finally:
        for process in processes:
            process.kill()
        for process in processes:
            process.wait()


def marks_are_steady(names: list[str], checks: list[str]) -> bool:
    steady = True
    with Grader(PARI) as grader:
        for name in names:
            language, edits, is_right = PROGRAMS[name]
            program = submission.reference(PARI, language, edits)
            assert not edits or program != submission.reference(PARI, language), name
            started = time.monotonic()
            idle = grader.grade(program, checks)
            loaded = time.monotonic()
            with busy_machine():
                busy = grader.grade(program, checks)
            verdicts = [
                [(c.status, c.finding and c.finding.cause) for c in r.checks] for r in (idle, busy)
            ]
            holds = verdicts[0] == verdicts[1] and is_right == (idle.score == idle.max_score)
            print(
                f"{name}: {idle.score:g} idle ({loaded - started:.1f} s),",
                f"{busy.score:g} busy ({time.monotonic() - loaded:.1f} s)",
                "" if holds else "CHANGED OR WRONG",
                flush=True,
            )
            steady &= holds
    return steady


def verdicts(count: int) -> Counter[tuple[bool, str, bool, int]]:
    """How often each (is wrong, transcript) got each (verdict, step)."""
    cases = {name: case_of_transcript(one) for name, one in PARI.transcripts.items()}
    reader, level = DeclaredValues(Patterns(PARI.spec), lambda _: False), sandbox.choose("auto")
    seen: Counter[tuple[bool, str, bool, int]] = Counter()
    for host in range(count // DIALOGUES_PER_HOST):
        is_wrong = host % 2 == 1
        edits = [WRONG_PAYOUT] * is_wrong + [NEEDS_A_FORK] * (host % 4 < 2)
        source = submission.reference(PARI, edits=edits)
        with Program(source, PARI, level) as program:
            player = Player(program, "loose", [], with_synonyms=False)
            for name in [*cases] * (DIALOGUES_PER_HOST // len(cases)):
                program.played.clear()
                slip = follow(
                    cases[name], player.play(cases[name], Alignment()), reader, program
                ).slip
                seen[is_wrong, name, not slip, slip.step if slip else 0] += 1
    return seen


def resources(folder: str) -> tuple[int, ...]:
    listing = subprocess.check_output(["ps", "-eww", "-o", "args="], text=True)
    hosts = sum(folder in line for line in listing.splitlines())
    return hosts, len(os.listdir("/proc/self/fd")), len(os.listdir(folder))


def dialogues_are_steady(count: int, folder: str) -> bool:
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


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dialogues", nargs="?", type=int, help="for each transport (default: 1000)")
    parser.add_argument(
        "--short", action="store_true", help="three checks for each program, and no dialogues"
    )
    parser.add_argument(
        "--only", action="append", choices=PROGRAMS, help="this program, and no dialogues"
    )
    options = parser.parse_args()
    steady = marks_are_steady(options.only or list(PROGRAMS), SHORT_CHECKS if options.short else [])
    count = options.dialogues or (0 if options.short or options.only else 1000)
    if count:
        with tempfile.TemporaryDirectory() as folder, busy_machine():
            steady &= dialogues_are_steady(count, folder)
    return steady


if __name__ == "__main__":
    sys.exit(not main())
