"""The output folder's memory: results as they come, so that any run can be resumed."""

from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import Literal

import msgspec

from graders.batch.jobs import Outcome
from graders.batch.overrides import FILE_NAME as OVERRIDES
from graders.batch.source import OUTPUT_MARKER
from graders.cache import write_atomically
from graders.errors import InputError


class State(msgspec.Struct):
    format: Literal[1] = 1
    exercise: str = ""
    written: list[str] = []
    """The outputs of the last run, which the next may replace or remove."""
    overrides: dict[str, tuple[str, str]] = {}
    """For each override, its own digest and that of the submission when it was first seen."""


class Store:
    def __init__(self, out: Path, exercise_id: str) -> None:
        self.out, self._own = out, out / OUTPUT_MARKER
        if out.exists() and not (self._own.is_dir() or _is_as_good_as_empty(out)):
            raise InputError("occupied", path=str(out))
        self.state = State(exercise=exercise_id)
        if (self._own / "state.json").exists():
            try:
                self.state = msgspec.json.decode(
                    (self._own / "state.json").read_bytes(), type=State
                )
            except msgspec.DecodeError:
                raise InputError("bad-state", path=str(self._own / "state.json")) from None
        if self.state.exercise != exercise_id:
            raise InputError("other-exercise", path=str(out), exercise=self.state.exercise)
        self._own.mkdir(parents=True, exist_ok=True)
        self.save_state()

    def save_state(self) -> None:
        write_atomically(self._own / "state.json", msgspec.json.encode(self.state))

    def get(self, key: str) -> Outcome | None:
        with suppress(OSError, msgspec.DecodeError):
            return msgspec.json.decode(
                (self._own / "results" / f"{key}.json").read_bytes(), type=Outcome
            )
        return None

    def put(self, key: str, outcome: Outcome) -> None:
        """A fault is not kept, so that the next run tries again."""
        if outcome.report and not outcome.is_fault:
            write_atomically(self._own / "results" / f"{key}.json", msgspec.json.encode(outcome))

    def finish(self, keys: Collection[str], written: list[str]) -> None:
        """Remove what an earlier run left and this one has outdated."""
        stale = [path for path in self._own.glob("results/*") if path.stem not in keys]
        stale += [
            self.out / name for name in set(self.state.written) - set(written) if ".." not in name
        ]
        for path in (*stale, *self.out.glob("**/.*.partial")):
            path.unlink(missing_ok=True)
        self.state.written = written
        self.save_state()


def _is_as_good_as_empty(folder: Path) -> bool:
    harmless = {OVERRIDES, ".DS_Store", "Thumbs.db"}
    return folder.is_dir() and all(path.name in harmless for path in folder.iterdir())
