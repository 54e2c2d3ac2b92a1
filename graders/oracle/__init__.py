"""What the solution answers: asked live, kept in the cache, or frozen in a kit."""

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, Self, TypeVar

import msgspec

from graders import submission
from graders.cache import cache_folder, engine_digest, write_atomically
from graders.course import BUNDLED
from graders.course.model import Exercise
from graders.errors import InputError
from graders.oracle.trail import Trail
from graders.results import Finding
from graders.running.program import Program
from graders.running.sandbox import TRUSTED
from graders.submission import Submission

T = TypeVar("T")
_MAX_CACHED_ANSWERS = 20_000
_MAX_CACHED_FILES = 40


class NotFrozen(Exception):
    """A kit has no answer to this, and no solution to ask."""


class Answers(msgspec.Struct):
    """A kit's frozen.json, and a cache file."""

    format: Literal[1]
    seed: int
    answers: dict[str, msgspec.Raw]


class Oracle:
    """Asks the solution each thing once. Its host only starts when something is new."""

    is_frozen = False

    def __init__(self, exercise: Exercise, stored: Answers) -> None:
        self.exercise, self.stored = exercise, stored
        # A kit only has the cases of the seed that it was frozen with.
        self.seed = stored.seed
        self._decoded: dict[str, Any] = {}
        self._programs: list[Program] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        for program in self._programs:
            program.close()

    def save(self) -> None:
        """Keep what has been learnt for the next time, if this oracle keeps anything."""

    @cached_property
    def solution(self) -> Program:
        """To be run inside `remember` alone, or a kit will lack the answer."""
        return self._program()

    @cached_property
    def trail(self) -> Trail:
        """The solution's definitions, for requests that build on one another."""
        return Trail(self._program(), self.remember)

    def must_compute(self, key: str) -> bool:
        return not (self.is_frozen or key in self.stored.answers)

    def remember(self, key: str, shape: type[T] | None, compute: Callable[[], T]) -> T:
        """With no `shape`, the value is not plain data, and only lasts as long as this process."""
        if key not in self._decoded:
            if shape is None:
                self._decoded[key] = compute()
            else:
                if self.must_compute(key):
                    self.stored.answers[key] = msgspec.Raw(msgspec.json.encode(compute()))
                if key not in self.stored.answers:
                    raise NotFrozen
                self._decoded[key] = msgspec.json.decode(self.stored.answers[key], type=shape)
        value: T = self._decoded[key]
        return value

    def recalled(self, key: str, otherwise: T) -> T:
        """What has already been remembered in this process, if it has."""
        value: T = self._decoded.get(key, otherwise)
        return value

    def broken(self, finding: Finding, doing: str) -> InputError:
        """The error to raise when the solution itself goes wrong."""
        place = finding.places[-1] if finding.places else None
        return InputError(
            "invalid-reference",
            file=f"{place.file}:{place.line}" if place else self.exercise.spec.entry,
            doing=doing,
            problem=finding.error or finding.summary,
        )

    def _source(self) -> Submission:
        return submission.reference(self.exercise)

    def _program(self) -> Program:
        # The course's own code, which is trusted as much as its checks.py.
        self._programs.append(Program(self._source(), self.exercise, TRUSTED))
        return self._programs[-1]


class _Cached(Oracle):
    def __init__(self, exercise: Exercise, seed: int) -> None:
        self._file = cache_folder() / "answers" / file_name(exercise, seed)
        known = _read(self._file) or _read(BUNDLED / ".frozen" / self._file.name)
        super().__init__(exercise, known or Answers(1, seed, {}))
        self._saved = len(self.stored.answers)

    def save(self) -> None:
        if self._saved < len(self.stored.answers) <= _MAX_CACHED_ANSWERS:
            # A batch's other workers may have learnt something else in the meantime.
            if others := _read(self._file):
                self.stored.answers = others.answers | self.stored.answers
            self._saved = len(self.stored.answers)
            with suppress(OSError):
                self._file.parent.mkdir(0o700, exist_ok=True)
                write_atomically(self._file, msgspec.json.encode(self.stored))
                files = sorted(self._file.parent.glob("*.json"), key=lambda p: p.stat().st_mtime)
                for old in files[:-_MAX_CACHED_FILES]:
                    old.unlink()


class _Frozen(Oracle):
    is_frozen = True

    def __init__(self, exercise: Exercise) -> None:
        if not (stored := _read(exercise.frozen_file)):
            raise InputError("bad-kit", path=str(exercise.frozen_file))
        super().__init__(exercise, stored)

    def _source(self) -> Submission:
        """Never run: it only says how the solution's language spells names."""
        return Submission({self.exercise.spec.entry: b""}, self.exercise.spec.entry)


def consult(exercise: Exercise, seed: int = 0, *, cached: bool = True) -> Oracle:
    if exercise.is_kit:
        return _Frozen(exercise)
    return _Cached(exercise, seed) if cached else Oracle(exercise, Answers(1, seed, {}))


def file_name(exercise: Exercise, seed: int) -> str:
    return f"{exercise.digest}-{engine_digest()}-{seed}.json"


def _read(file: Path) -> Answers | None:
    try:
        return msgspec.json.decode(file.read_bytes(), type=Answers)
    except (OSError, msgspec.DecodeError):
        return None
