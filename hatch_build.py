"""Freezes the bundled solutions' answers as the package is built, so that a first grade is fast."""

import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class FreezeAnswers(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._work = tempfile.TemporaryDirectory()
        is_editable = version == "editable"
        folder = Path(self.root, ".frozen") if is_editable else Path(self._work.name)
        command = [sys.executable, "-B", "-m", "graders.authoring.bundled_answers", str(folder)]
        if subprocess.run(command, cwd=self.root, check=False).returncode:
            self.app.display_warning("No answers were frozen: each first grade will be slower.")
        elif not is_editable:
            build_data["force_include"][str(folder)] = "graders/_course/.frozen"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._work.cleanup()
