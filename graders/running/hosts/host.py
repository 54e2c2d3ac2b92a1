"""What every language's host has in common: a staging folder, a sandbox and a process."""

import shutil
import tempfile
from abc import ABC, abstractmethod
from functools import cached_property
from pathlib import Path

from graders.course import write_files
from graders.course.model import Exercise
from graders.results import Place
from graders.running.console import Console
from graders.running.sandbox import Cell, Launch, confine
from graders.running.sandbox.cell import fixed_environment, homes_in
from graders.submission import Submission

_LITTLE_ROOM = 2**20


class Host(ABC):
    """Runs one submission, again and again."""

    def __init__(self, submission: Submission, exercise: Exercise, sandbox: str) -> None:
        self.submission = submission
        self.exercise = exercise
        self.sandbox = sandbox
        self._folder: tempfile.TemporaryDirectory[str] | None = None

    @cached_property
    def root(self) -> Path:
        self._folder = tempfile.TemporaryDirectory(prefix="croupier-", ignore_cleanup_errors=True)
        return Path(self._folder.name).resolve()

    @property
    def stage(self) -> Path:
        return self.root / "stage"

    @cached_property
    def scratch(self) -> Path:
        return self.root / "work"

    @abstractmethod
    def warm(self) -> None:
        """Start the host if it is not running, without waiting for it."""

    @abstractmethod
    def open(self, reuse: bool) -> Console:
        """A console on a new run, in the last run's process if `reuse` and the program allow."""

    def open_bench(self) -> Console:
        """Likewise for calls, in a new process."""
        return self.open(reuse=False)

    @abstractmethod
    def stop(self) -> None:
        """End the host and everything that it started."""

    @property
    @abstractmethod
    def pid(self) -> int:
        """Of the running host."""

    @abstractmethod
    def rewritten(self, variant: Submission) -> object:
        """What the host needs, to run this variant of its submission."""

    def completed(self, request: dict[str, object]) -> dict[str, object]:
        """A request for calls, with whatever else this host needs to serve it."""
        return request

    def last_words(self, output: str) -> tuple[str, list[Place] | None]:
        """A dead run's own output, and where it was if it died of using up its CPU time."""
        return output, None

    def close(self) -> None:
        self.stop()
        if self._folder:
            self._folder.cleanup()

    def stage_files(self, files: dict[str, bytes]) -> None:
        """Write files where the host, which may run under another user id, can read them."""
        write_files(self.stage, files)
        for path in (self.stage, *self.stage.rglob("*")):
            path.chmod(0o755)

    def confine(self, command: list[str], readable: list[Path]) -> Launch:
        self.clear_scratch()
        return confine(self.sandbox, command, self.cell([*readable, self.stage], self.scratch))

    def clear_scratch(self) -> None:
        if self.scratch.exists():
            # Moved aside first: a program can leave behind what is hard to delete.
            spent = self.scratch.rename(Path(tempfile.mkdtemp(dir=self.root)) / "spent")
            shutil.rmtree(spent.parent, ignore_errors=True)
        self.scratch.mkdir()

    def require_room(self) -> None:
        """Raises OSError if the machine's disk is full, and not by the program's own doing."""
        try:
            _write_a_little(self.root)
        except OSError:
            self.stop()
            shutil.rmtree(self.root / "work", ignore_errors=True)
            _write_a_little(self.root)

    @property
    def hidden(self) -> list[Path]:
        return [self.exercise.spec_folder.parent, self.exercise.reference_folder.parent]

    def cell(self, readable: list[Path], scratch: Path) -> Cell:
        return Cell(
            readable=readable,
            hidden=self.hidden,
            scratch=scratch,
            limits=self.exercise.spec.limits,
        )

    def environment(self) -> dict[str, str]:
        return self.homes() | self.settings()

    def homes(self) -> dict[str, str]:
        return homes_in(self.scratch)

    def settings(self) -> dict[str, str]:
        return fixed_environment()


def _write_a_little(folder: Path) -> None:
    with tempfile.TemporaryFile(dir=folder) as file:
        file.write(bytes(_LITTLE_ROOM))
