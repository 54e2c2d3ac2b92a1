"""How long console exercises take to make and to grade, beside `pari`.

    python -m benchmarks.console [NAME...]

The exercises are those of tests/console/exercises. The answer graded is the first right one, which
is written unlike the solution. Seconds are on the wall, then of CPU time.
"""

import re
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).parent.parent
_REPEATS = 3


def timed(*arguments: str | Path) -> tuple[float, float]:
    def used() -> float:
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    start, before = time.perf_counter(), used()
    done = subprocess.run(
        [sys.executable, "-m", "graders", *arguments], capture_output=True, check=False
    )
    if done.returncode > 1:
        raise SystemExit(done.stderr.decode())
    return time.perf_counter() - start, used() - before


def graded(*arguments: str | Path) -> str:
    """Without the sandbox, whose processes' CPU time would not be seen."""
    wall, cpu = min(timed(*arguments, "--sandbox", "none") for _ in range(_REPEATS))
    return f"grade {wall:5.2f} {cpu:5.2f}"


def measure(path: Path, folder: Path) -> str:
    _, *parts = re.split(r"(?m)^=== (.*)\n", path.read_text(encoding="utf-8"))
    sections = dict(zip(parts[::2], parts[1::2], strict=True))
    entry, _, wording = parts[0].partition(" ")
    for heading, text in sections.items():
        if ":" not in heading:
            (folder / heading.split()[0]).write_text(text, encoding="utf-8")
    course = ("--course", str(folder / "course"))
    given = ("--from", str(folder / entry), "--examples", str(folder / "examples.txt"))
    wall, cpu = timed("new", "made", *given, "--wording", wording or "loose", *course)
    rights = (t for h, t in sections.items() if h.endswith(("none", "wording")) and " -> " not in t)
    (folder / entry).write_text(next(rights, parts[1]), encoding="utf-8")
    return f"{graded(folder / entry, '--exercise', 'made', *course)}   new {wall:5.1f} {cpu:5.1f}"


def main() -> None:
    print(f"{'pari':10}", graded(ROOT / "reference/pari/pari.py"), flush=True)
    for path in sorted((ROOT / "tests/console/exercises").glob("*.txt")):
        if path.stem in sys.argv[1:] or not sys.argv[1:]:
            with tempfile.TemporaryDirectory() as folder:
                print(f"{path.stem:10}", measure(path, Path(folder)), flush=True)


if __name__ == "__main__":
    main()
