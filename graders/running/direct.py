"""Runs a course's own program at the user's terminal, with no sandbox and no host."""

import shutil
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

from graders.course import content_files, write_files
from graders.errors import InputError
from graders.submission import Submission

# Leaving with Ctrl-C or Ctrl-D is no crash, and a typing slip deserves one line.
_RUNNER = """
import os, runpy, sys
sys.argv = sys.argv[1:]
sys.path[0] = os.path.dirname(sys.argv[0])
try:
    runpy.run_path(sys.argv[0], run_name="__main__")
except (KeyboardInterrupt, EOFError):
    print()
except Exception as error:
    sys.exit(f"{type(error).__name__}: {error}")
"""


def run_directly(
    program: Submission, arguments: Sequence[str], data: Mapping[str, bytes]
) -> tuple[int, dict[str, bytes]]:
    """Its exit status, and the files that it wrote. It works in a folder of its own."""
    with tempfile.TemporaryDirectory(prefix="croupier-") as name:
        folder = Path(name)
        write_files(folder, program.files | dict(data))
        command = _command(program, folder)
        before = content_files(folder)
        status = subprocess.run([*command, *arguments], cwd=folder, check=False).returncode
        return status, {n: d for n, d in content_files(folder).items() if before.get(n) != d}


def given_files(arguments: Sequence[str], others: Sequence[Path] = ()) -> dict[str, bytes]:
    """The user's files that a run needs: those that its arguments name, and these others."""
    paths = {path.name: path for path in others}
    for text in arguments:
        if len(text) < 200 and Path(text).is_file():
            if Path(text).is_absolute() or ".." in Path(text).parts:
                raise InputError("far-file", path=text)
            paths[Path(text).as_posix()] = Path(text)
    return {name: path.read_bytes() for name, path in paths.items()}


def _command(program: Submission, folder: Path) -> list[str]:
    if program.language != "java":
        return [sys.executable, "-c", _RUNNER, str(folder / program.entry)]
    java, javac = shutil.which("java"), shutil.which("javac")
    if not (java and javac):
        raise InputError("play-needs-java")
    sources = [name for name in program.files if name.endswith(".java")]
    subprocess.run(
        [javac, "-encoding", "utf-8", "-d", ".classes", *sources], cwd=folder, check=False
    )
    main = Path(program.entry).stem
    compiled = next(folder.glob(f".classes/**/{main}.class"), folder / ".classes" / main)
    return [
        java,
        "-cp",
        ".classes",
        ".".join(compiled.with_suffix("").relative_to(folder).parts[1:]),
    ]
