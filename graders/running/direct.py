"""Runs a course's own program at the user's terminal, with no sandbox and no host."""

import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

from graders import languages
from graders.course import content_files, write_files
from graders.errors import InputError
from graders.submission import Submission


def run_directly(
    program: Submission, arguments: Sequence[str], data: Mapping[str, bytes]
) -> tuple[int, dict[str, bytes]]:
    """Its exit status, and the files that it wrote. It works in a folder of its own."""
    with tempfile.TemporaryDirectory(prefix="croupier-") as name:
        folder = Path(name)
        write_files(folder, program.files | dict(data))
        command = languages.named(program.language).build(folder, program.entry)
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
