"""What the solution answers: asked live, kept in the cache, or frozen in a kit."""

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property, partial
from pathlib import Path
from typing import Any, Self, TypeVar

import msgspec

from graders import submission
from graders.cache import cache_folder, engine_digest, write_atomically
from graders.course import BUNDLED
from graders.course.answers import ALSO_FOLDER
from graders.course.model import Exercise
from graders.errors import InputError
from graders.oracle.frozen import Frozen, Suite
from graders.oracle.trail import Trail, key_of
from graders.results import Finding
from graders.running import sandbox as sandboxes
from graders.running.program import Program
from graders.running.sandbox import TRUSTED
from graders.submission import Submission

T = TypeVar("T")
_MAX_CACHED_ANSWERS = 20_000
_MAX_CACHED_FILES, _MAX_GROUNDWORK_FILES = 40, 400


class NotFrozen(Exception):
    """A kit has no answer to this, and no solution to ask."""


class Oracle:
    """Asks the solution each thing once. Its host only starts when something is new."""

    is_frozen = False

    def __init__(self, exercise: Exercise, stored: Frozen, sandbox: str) -> None:
        """`sandbox` is for the programs that are taken as right, which students wrote."""
        self.exercise, self.stored, self._sandbox = exercise, stored, sandbox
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

    def suite(self, key: str, compute: Callable[[], Suite]) -> Suite:
        if key not in self.stored.suites:
            if self.is_frozen:
                raise NotFrozen
            self.stored.suites[key] = compute()
        return self.stored.suites[key]

    def groundwork(self, key: str, shape: type[T], compute: Callable[[], T]) -> T:
        """What no answer of the teacher's changes. It outlives them, and is never in a kit."""
        return self.remember(f"groundwork:{key}", None, compute)

    def right_programs(self, name: str) -> dict[str, Program]:
        """Those that are known to be right in this function, class or program, by their file."""
        exercise = self.exercise
        given = sorted(exercise.spec_folder.glob(f"{ALSO_FOLDER}/*"))
        paths = [path for one in given if (path := _entry_of(one, exercise))]
        paths += [exercise.spec_folder / n for a in exercise.answers.about(name) for n in a.right]
        return {
            path.relative_to(exercise.spec_folder).as_posix(): self.remember(
                f"right:{path}", None, partial(self._right_program, path)
            )
            for path in paths
        }

    def _right_program(self, path: Path) -> Program:
        program = submission.stored(path, self.exercise)
        self._programs.append(Program(program, self.exercise, sandboxes.choose(self._sandbox)))
        return self._programs[-1]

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
    def __init__(self, exercise: Exercise, seed: int, sandbox: str) -> None:
        self._file = cache_folder() / "answers" / file_name(exercise, seed)
        known = _read(self._file, Frozen) or _read(BUNDLED / ".frozen" / self._file.name, Frozen)
        super().__init__(exercise, known or Frozen(format=2, seed=seed), sandbox)
        self._saved = self._count

    @property
    def _count(self) -> int:
        return len(self.stored.answers) + len(self.stored.suites)

    def save(self) -> None:
        if self._saved < self._count <= _MAX_CACHED_ANSWERS:
            # A batch's other workers may have learnt something else in the meantime.
            if others := _read(self._file, Frozen):
                self.stored.answers = others.answers | self.stored.answers
                self.stored.suites = others.suites | self.stored.suites
            self._saved = self._count
            _keep(self._file, self.stored, _MAX_CACHED_FILES)

    def groundwork(self, key: str, shape: type[T], compute: Callable[[], T]) -> T:
        name = key_of(self.exercise.basis, engine_digest(), self.seed, key)
        file = cache_folder() / "groundwork" / f"{name}.json"

        def kept() -> T:
            if (found := _read(file, shape)) is None:
                _keep(file, found := compute(), _MAX_GROUNDWORK_FILES)
            return found

        return super().groundwork(key, shape, kept)


class _Frozen(Oracle):
    is_frozen = True

    def __init__(self, exercise: Exercise) -> None:
        super().__init__(exercise, _read(exercise.frozen_file, Frozen) or _older(exercise), TRUSTED)

    def _source(self) -> Submission:
        """Never run: it only says how the solution's language spells names."""
        return Submission({self.exercise.spec.entry: b""}, self.exercise.spec.entry)


def consult(
    exercise: Exercise, seed: int = 0, *, cached: bool = True, sandbox: str = "auto"
) -> Oracle:
    if exercise.is_kit:
        return _Frozen(exercise)
    if cached:
        return _Cached(exercise, seed, sandbox)
    return Oracle(exercise, Frozen(format=2, seed=seed), sandbox)


def file_name(exercise: Exercise, seed: int) -> str:
    return f"{exercise.digest}-{engine_digest()}-{seed}.json"


def _older(exercise: Exercise) -> Frozen:
    from graders.oracle.migration import migrated

    try:
        return migrated(exercise.frozen_file.read_bytes(), exercise)
    except (OSError, msgspec.DecodeError):
        raise InputError("bad-kit", path=str(exercise.frozen_file)) from None


def _entry_of(given: Path, exercise: Exercise) -> Path | None:
    """Of a file or a folder under also/."""
    if given.is_dir():
        sources = sorted(path for path in given.iterdir() if submission.is_source(path.name))
        return min(sources, key=lambda path: path.name != exercise.spec.entry, default=None)
    return given if submission.is_source(given.name) else None


def _read(file: Path, shape: type[T]) -> T | None:
    try:
        return msgspec.json.decode(file.read_bytes(), type=shape)
    except (OSError, msgspec.DecodeError):
        return None


def _keep(file: Path, content: object, most: int) -> None:
    with suppress(OSError):
        file.parent.mkdir(0o700, exist_ok=True)
        write_atomically(file, msgspec.json.encode(content))
        files = sorted(file.parent.glob("*.json"), key=lambda path: path.stat().st_mtime)
        for old in files[:-most]:
            old.unlink()
