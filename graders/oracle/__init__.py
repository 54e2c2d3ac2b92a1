"""The reference solution's answers: asked once, then remembered in the cache or frozen in a kit."""

import hashlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, Literal, TypeVar

import msgspec

from graders import submission
from graders.cache import cache_folder, engine_digest, write_atomically
from graders.checks import failures
from graders.checks.dialogue.comparison import Script
from graders.course.model import Exercise
from graders.errors import InputError
from graders.results import Finding
from graders.running.events import Result
from graders.running.program import Program
from graders.running.sandbox import TRUSTED
from graders.submission import Submission

T = TypeVar("T")
_MAX_CACHED_ANSWERS = 20_000
_MAX_CACHED_FILES = 40


class NotFrozen(Exception):
    """A kit has no answer to this, and no reference to ask."""


class Answers(msgspec.Struct):
    """A kit's frozen.json, and a cache file."""

    format: Literal[1]
    seed: int
    answers: dict[str, msgspec.Raw]


class Reference(Program):
    """A program whose host only starts when it is asked something new."""

    def __init__(self, exercise: Exercise, seed: int, *, cached: bool = True) -> None:
        source = (
            Submission({"kit.py": b""}, "kit.py")
            if exercise.is_kit
            else submission.reference(exercise)
        )
        # The course's own code, which is trusted as much as its checks.py.
        super().__init__(source, exercise, TRUSTED)
        self._file = exercise.frozen_file if exercise.is_kit else None
        if cached and not exercise.is_kit:
            self._file = (
                cache_folder() / "answers" / f"{exercise.digest}-{engine_digest()}-{seed}.json"
            )
        self.stored = self._open(seed)
        self._stored_before = len(self.stored.answers)
        self._decoded: dict[str, Any] = {}
        self._trail: list[dict[str, object]] = []
        self._trail_key, self._sent = "", 0

    def save(self) -> None:
        if self._file and self._stored_before < len(self.stored.answers) <= _MAX_CACHED_ANSWERS:
            self._stored_before = len(self.stored.answers)
            with suppress(OSError):
                self._file.parent.mkdir(0o700, exist_ok=True)
                write_atomically(self._file, msgspec.json.encode(self.stored))
                files = sorted(self._file.parent.glob("*.json"), key=lambda p: p.stat().st_mtime)
                for old in files[:-_MAX_CACHED_FILES]:
                    old.unlink()

    def must_compute(self, key: str) -> bool:
        return not (self.exercise.is_kit or key in self.stored.answers)

    def remember(self, key: str, shape: type[T] | None, compute: Callable[[], T]) -> T:
        """With no `shape`, the value is not plain data, and only lasts as long as this process."""
        if key not in self._decoded:
            if shape is None:
                self._decoded[key] = compute()
            else:
                if key not in self.stored.answers:
                    if self.exercise.is_kit:
                        raise NotFrozen
                    self.stored.answers[key] = msgspec.Raw(msgspec.json.encode(compute()))
                self._decoded[key] = msgspec.json.decode(self.stored.answers[key], type=shape)
        value: T = self._decoded[key]
        return value

    def script(self, inputs: Sequence[str]) -> Script:
        def play() -> Script:
            run = self.play(inputs, sites=False)
            if run.is_broken:
                raise self.broken(failures.of_dialogue(run, self), f"typing {list(inputs)}")
            return Script(run.outputs, run.inputs, run.has_exited)

        return self.remember(_key("play", inputs), Script, play)

    def answers(self, function: str, cases: Sequence[Sequence[object]]) -> list[Result]:
        self.load()
        results = self.sweep(function, cases)
        if results and (failure := results[-1].error):
            call = f"calling {function} with {list(cases[len(results) - 1])}"
            raise self.broken(failures.of_failure(failure, self), call)
        return results

    def load(self, seed: int = 0) -> Result:
        self._trail, self._trail_key, self._sent = [], "", 0
        return Result()

    def request(self, request: dict[str, object]) -> list[Result]:
        """An answer depends on everything asked since the load, so that is its key."""
        self._trail.append(request)
        self._trail_key = _key(self._trail_key, request)
        return self.remember(self._trail_key, list[Result], self._catch_up)

    def failed(self, finding: Finding) -> InputError:
        return self.broken(finding, "running " + "; ".join(finding.calls[-3:]))

    def broken(self, finding: Finding, doing: str) -> InputError:
        place = finding.places[-1] if finding.places else None
        return InputError(
            "invalid-reference",
            file=f"{place.file}:{place.line}" if place else self.submission.entry,
            doing=doing,
            problem=finding.error or finding.summary,
        )

    def _catch_up(self) -> list[Result]:
        if not (self._sent and self._bench):
            self._sent = 0
            if (loaded := self._load(0)).error:
                return [loaded]
        results = [self._send(request) for request in self._trail[self._sent :]]
        self._sent = len(self._trail)
        return results[-1]

    def _open(self, seed: int) -> Answers:
        try:
            if self._file:
                return msgspec.json.decode(self._file.read_bytes(), type=Answers)
        except (OSError, msgspec.DecodeError):
            if self.exercise.is_kit:
                raise InputError("bad-kit", path=str(self._file)) from None
        return Answers(1, seed, {})


def _key(*parts: object) -> str:
    return hashlib.sha256(msgspec.json.encode(parts)).hexdigest()[:20]
