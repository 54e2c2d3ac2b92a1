"""The lines of a marking scheme: a record for each kind of check."""

from typing import Literal

from graders.course.records import Count, Points, Section, Text

PROGRAM = "program"
"""The main program, wherever a function or a class could be named."""
SHARED = -1.0
"""In place of a check's points: an equal share of those that the other checks leave."""


class Check(Section, frozen=True, kw_only=True):
    """What every kind has. With nothing more, it is the check of the wording."""

    id: str = ""
    title: Text = ""
    points: Points = SHARED
    hint: Text | None = None
    cases: Count = 30
    hidden: bool = False
    disabled: bool = False

    @property
    def counts(self) -> bool:
        return not (self.disabled or self.id.startswith("bonus."))

    @property
    def entries(self) -> tuple[str, ...]:
        """The keys of the `functions` or `classes` that it is about."""
        return ()

    @property
    def subjects(self) -> tuple[str, ...]:
        """Its entries, or the main program."""
        return self.entries

    @property
    def code(self) -> str:
        """The check in Python that it runs, if any."""
        return ""


class TranscriptsCheck(Check, frozen=True, kw_only=True):
    transcripts: tuple[str, ...]


class SweepCheck(Check, frozen=True, kw_only=True):
    """A function, over named `domains`."""

    function: str
    arguments: tuple[str, ...] = ()
    examples: tuple[tuple[str, ...], ...] = ()
    prints: bool = False
    distinct: bool = False
    laws: tuple[Literal["symmetric"], ...] = ()


class CallsCheck(Check, frozen=True, kw_only=True):
    """A part of the cases of one of the spec's `functions`."""

    calls: str
    part: Literal["all", "examples", "ordinary", "boundaries", "errors", "work"] = "all"
    law: str = ""
    """A check in Python that must pass too."""

    @property
    def entries(self) -> tuple[str, ...]:
        return (self.calls,)

    @property
    def code(self) -> str:
        return self.law


class ObjectsCheck(Check, frozen=True, kw_only=True):
    """Some of the spec's `classes`: their examples, one member, or all of each."""

    objects: tuple[str, ...] | str
    part: str = "all"
    law: str = ""

    @property
    def entries(self) -> tuple[str, ...]:
        return (self.objects,) if isinstance(self.objects, str) else self.objects

    @property
    def code(self) -> str:
        return self.law


class RunsCheck(Check, frozen=True, kw_only=True):
    """The runs of the spec's `program` that are about one subject."""

    runs: str

    @property
    def subjects(self) -> tuple[str, ...]:
        return (PROGRAM,)


class Focus(Section, frozen=True, kw_only=True):
    """The one value by which games are judged: always, or once one of these checks has failed."""

    value: str
    if_failed: tuple[str, ...] = ()


class GamesCheck(Check, frozen=True, kw_only=True):
    games: str
    focus: Focus | None = None


class PythonCheck(Check, frozen=True, kw_only=True):
    python: str

    @property
    def code(self) -> str:
        return self.python


class PytestCheck(Check, frozen=True, kw_only=True):
    """One of the spec's `tests`, by pytest's name for it. With no `[case]`, all of its cases."""

    test: str
    idle: bool = False
    """A program that does no work passes it, so it only counts once another test passes."""

    @property
    def function(self) -> str:
        return self.test.partition("[")[0]

    def covers(self, name: str) -> bool:
        return self.test in (name, name.partition("[")[0])


class ManualCheck(Check, frozen=True, kw_only=True):
    manual: bool


KINDS: dict[str, type[Check]] = {
    "transcripts": TranscriptsCheck,
    "function": SweepCheck,
    "calls": CallsCheck,
    "objects": ObjectsCheck,
    "runs": RunsCheck,
    "games": GamesCheck,
    "python": PythonCheck,
    "test": PytestCheck,
    "manual": ManualCheck,
}
"""Each kind, by the key that announces it."""
