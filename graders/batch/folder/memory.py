"""What a results folder remembers from one run to the next, in batch.json."""

import hashlib
import json
import os
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct, field, structs

from graders.batch.intake.handin import Handin
from graders.batch.intake.roster import Person
from graders.errors import InputError


class Place(Struct, frozen=True):
    """A path that is found again whether the results folder moves with it or alone."""

    absolute: str
    relative: str

    @classmethod
    def of(cls, path: Path, out: Path) -> "Place":
        try:
            return cls(str(path.resolve()), os.path.relpath(path.resolve(), out.resolve()))
        except ValueError:  # On another drive.
            return cls(str(path.resolve()), str(path.resolve()))

    def find(self, out: Path) -> Path | None:
        return next((path for path in self._paths(out) if path.exists()), None)

    def is_at(self, path: Path, out: Path) -> bool:
        return path.resolve() in self._paths(out)

    def _paths(self, out: Path) -> list[Path]:
        return [(out.resolve() / self.relative).resolve(), Path(self.absolute)]


class Settings(Struct, kw_only=True, omit_defaults=True):
    course: Place | None = None
    exercise: str | None = None
    assignment: str | None = None
    roster: Place | None = None
    column: str | None = None
    scale: float | None = None
    levels: tuple[float, ...] | None = None
    seed: int | None = None
    lang: str | None = None


class KeptSource(Struct, kw_only=True):
    name: str
    place: Place
    handins: list[Handin] = field(default_factory=list)
    ignored: dict[str, str] = field(default_factory=dict)


class Seen(Struct, kw_only=True, omit_defaults=True):
    """How things stood when an override was written."""

    decision: str
    work: str | None = None
    group: str | None = None
    scheme: dict[str, float] = field(default_factory=dict)
    scores: dict[str, float | None] = field(default_factory=dict)
    """The automatic mark in each exercise that it is about. None where that was undecided."""


class Memory(Struct, kw_only=True):
    format: Literal[1, 2] = 2
    """Format 1 only lacks platforms and keys that have defaults."""
    settings: Settings = field(default_factory=Settings)
    sources: list[KeptSource] = field(default_factory=list)
    people: list[Person] = field(default_factory=list)
    seen: dict[str, Seen] = field(default_factory=dict)
    scheme: dict[str, float] = field(default_factory=dict)
    """As of the last run."""
    roster_seen: tuple[str, int] = ("", 0)
    """The roster's digest, and the serial of the latest work that it can know about."""
    carried: list[str] = field(default_factory=list)
    """Those who have results from a version that kept no copy of their work."""
    written: dict[str, str] = field(default_factory=dict)
    """The digest of each output: one that differs has been edited by a person."""

    @property
    def handins(self) -> list[Handin]:
        return [handin for source in self.sources for handin in source.handins]

    def note_roster(self, data: bytes) -> None:
        digest = hashlib.sha256(data).hexdigest()[:16]
        if digest != self.roster_seen[0]:
            self.roster_seen = digest, max((handin.serial for handin in self.handins), default=0)

    def encoded(self) -> bytes:
        # Unlike msgspec, json can hold a path that is not valid Unicode.
        return json.dumps(msgspec.to_builtins(self), indent=1).encode() + b"\n"


def read(path: Path) -> Memory:
    try:
        return structs.replace(msgspec.convert(json.loads(path.read_bytes()), Memory), format=2)
    except (ValueError, RecursionError, msgspec.ValidationError):
        raise InputError("bad-state", path=str(path)) from None
