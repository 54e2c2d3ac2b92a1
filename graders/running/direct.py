"""Runs a course's own program at the user's terminal, with no sandbox and no host."""

import subprocess
import sys
import tempfile
from pathlib import Path

from graders.course import write_files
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


def run_directly(program: Submission) -> int:
    with tempfile.TemporaryDirectory(prefix="croupier-") as folder:
        write_files(Path(folder), program.files)
        command = [sys.executable, "-c", _RUNNER, str(Path(folder, program.entry))]
        return subprocess.run(command, check=False).returncode
