"""What the checks found, as data. Reports choose the words and the language."""

import hashlib
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct, field, structs

Status = Literal["passed", "failed", "skipped", "undecided", "error"]
FindingKind = Literal[
    "", "hang", "missing", "unavailable", "asked-more", "beforehand", "unvouched", "beyond"
]
"""What grading must know of a finding. `unavailable`: this system, not the program, lacks something.

`beforehand`: the fault comes before what the check is about. `unvouched`: it waits on a question.
`beyond`: advice, on an input unlike any example.
"""
Translations = dict[str, str]
END_OF_INPUT = "\x04"


class Phrase(Struct, frozen=True, omit_defaults=True):
    """A message not yet worded: a catalogue key, or an exercise's own `translations`."""

    key: str
    values: "dict[str, str | int | float | Phrase]" = field(default_factory=dict)
    translations: Translations | None = None


def say(key: str, /, **values: "str | float | Phrase") -> Phrase:
    return Phrase(key, values)


def joined(phrases: Sequence[Phrase], separator: str) -> Phrase:
    template = separator.join(f"{{{index}}}" for index in range(len(phrases)))
    values: dict[str, str | int | float | Phrase] = {str(at): one for at, one in enumerate(phrases)}
    return Phrase("text", values, {"en": template})


def as_phrase(text: Phrase | str) -> Phrase:
    """A plain string is the same in every language."""
    return Phrase("text", {}, {"en": text}) if isinstance(text, str) else text


class Place(Struct, frozen=True, omit_defaults=True):
    """A line of the student's own code."""

    file: str
    line: int
    function: str = ""
    code: str = ""
    cell: int | None = None


class Clue(Struct, frozen=True):
    """A line to look at, and what it was seen to do."""

    place: Place
    why: Phrase


class Moment(Struct, frozen=True, omit_defaults=True):
    """A line that has just run. With no `file`, it is a statement of the finding's `calls`."""

    line: int
    file: str = ""
    function: str = ""
    call: int = 0
    """The same for all the moments of one call."""
    depth: int = 0
    is_entry: bool = False
    """The function starts here, and `changed` has its arguments."""
    changed: dict[str, str] = field(default_factory=dict)
    printed: str = ""
    returned: str | None = None
    raised: str = ""
    choice: Literal["", "true", "false", "end"] = ""
    """How a test came out, or that a `for` loop has no item left."""
    skipped: int = 0
    """How many moments were left out before it."""


class Trace(Struct, frozen=True, omit_defaults=True):
    """The student's own program on the input of a finding, line by line."""

    moments: list[Moment]
    is_cut: bool = False
    """Whether the program went on."""
    code: dict[str, dict[int, tuple[int, str]]] = field(default_factory=dict)
    """By file and line: its number as the student sees it, which differs in a notebook, and its text."""


class Line(Struct, frozen=True, omit_defaults=True):
    """A line of a terminal: what the program printed, then what was typed."""

    printed: str
    typed: str | None = None
    marked: bool = False


class Exchange(Struct, frozen=True):
    """Everything up to one answer, as expected and as obtained."""

    expected: list[Line]
    obtained: list[Line]


class Rung(Struct, frozen=True):
    """The most steps that were counted on inputs of one size."""

    size: int
    expected: int
    got: int
    is_cut: bool = False
    """Whether the program was stopped there, so that it needs more."""


class Counterexample(Struct, frozen=True):
    """The case that a finding shows, in a form that other programs can be tried on."""

    subject: str
    case: str
    """As that subject encodes it."""

    @property
    def key(self) -> str:
        return hashlib.sha256(f"{self.subject} {self.case}".encode()).hexdigest()[:12]


class Finding(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Why a check did not simply pass, with the evidence."""

    summary: Phrase
    kind: FindingKind = ""
    notes: list[Phrase] = field(default_factory=list)
    calls: list[str] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)
    expected: str | None = None
    got: str | None = None
    wanted: str = ""
    """What the solution gives, where the program stops. It is only shown on an input in doubt."""
    dialogue: list[Exchange] = field(default_factory=list)
    inputs: list[str] = field(default_factory=list)
    """The lines typed. END_OF_INPUT among them is Ctrl-D."""
    arguments: list[str] = field(default_factory=list)
    files: dict[str, bytes] = field(default_factory=dict)
    """The data files that the run started with."""
    draws: list[float] | None = None
    """Its random draws, as fractions of 1, when they were given ahead."""
    drawn: list[str] = field(default_factory=list)
    """What those draws came to, where that was a number."""
    step: int | None = None
    """Which output is wrong: the one that follows this many inputs."""
    forced: bool = False
    """Whether the grader chose the run's random draws."""
    places: list[Place] = field(default_factory=list)
    error: str = ""
    pictures: tuple[str, str] | None = None
    work: list[Rung] = field(default_factory=list)
    counterexample: Counterexample | None = None
    cause: str = ""
    """Equal for findings that come from one fault; empty when that is not known."""
    clues: list[Clue] = field(default_factory=list)
    """The strongest first."""
    trace: Trace | None = None

    def in_doubt(self, kind: FindingKind, note: Phrase) -> "Finding":
        """On an input that nobody vouched for, both results are shown, and neither is called wrong."""
        has_both = self.expected is not None or (self.dialogue and not self.places)
        solution = [say("standing.solution-gives", value=self.wanted)] if self.wanted else []
        return structs.replace(
            self,
            kind=kind,
            summary=say("standing.differs") if has_both else self.summary,
            notes=[*self.notes, *solution, note],
        )

    @property
    def marked(self) -> list[Place]:
        """The lines to look at. The likeliest comes last, as in a traceback."""
        return [*(clue.place for clue in reversed(self.clues)), *self.places]


class CheckResult(Struct, frozen=True, kw_only=True):
    id: str
    title: Translations
    status: Status
    max_score: float
    finding: Finding | None = None
    hint: Translations | None = None
    mistake: str | None = None
    hidden: bool = False
    awarded: float | None = None
    """Points that an instructor gave in place of the automatic ones."""

    @property
    def score(self) -> float:
        if self.awarded is not None:
            return self.awarded
        return self.max_score if self.status == "passed" else 0

    @property
    def is_to_check(self) -> bool:
        """It keeps its points, but differs from the solution on an input that nobody vouched for."""
        kind = self.finding.kind if self.finding else ""
        return self.status == "passed" and kind in ("beyond", "unvouched")

    @property
    def awaits_answer(self) -> bool:
        kind = self.finding.kind if self.finding else ""
        return self.status == "undecided" and kind == "unvouched"

    @property
    def is_bonus(self) -> bool:
        return self.id.startswith("bonus.")

    @property
    def counts(self) -> bool:
        """False for bonuses and advice, which never change the mark."""
        return self.max_score > 0 and not self.is_bonus


class Divergence(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Where a program parts from the solution, in one function, class or main program."""

    subject: str
    is_wrong: bool = False
    is_partial: bool = False
    """Whether it was too slow to be tried on every case."""
    cases: list[int] = field(default_factory=list)
    reordered: dict[int, str] = field(default_factory=dict)
    """The cases where only the order differs, and which order."""
    outcomes: dict[int, str] = field(default_factory=dict)
    habits: list[str] = field(default_factory=list)
    """Rules that it would break, such as `unchanged` or `forbid sort sorted`."""


class Report(Struct, frozen=True, kw_only=True):
    """The result of grading one submission."""

    grader: str
    spec: str
    exercise: str
    title: Translations
    language: str
    entry: str
    seed: int
    sandbox: str
    checks: list[CheckResult]
    partial: bool = False
    starts: bool = True
    notes: list[Phrase] = field(default_factory=list)
    """The choices made while reading the submission."""
    divergences: list[Divergence] = field(default_factory=list)
    """For a class's questions."""

    @property
    def score(self) -> float:
        return _total([check.score for check in self.checks if check.counts])

    @property
    def max_score(self) -> float:
        return _total([check.max_score for check in self.checks if check.counts])

    @property
    def undecided(self) -> float:
        return _total([c.max_score for c in self.checks if c.counts and c.status == "undecided"])

    @property
    def awaiting(self) -> float:
        """Those of the undecided points that wait on a question."""
        return _total([c.max_score for c in self.checks if c.counts and c.awaits_answer])

    @property
    def bonus(self) -> float:
        return _total([check.score for check in self.checks if check.is_bonus])

    def on_vouched_inputs(self) -> "Report":
        """For a platform that must have a number: what waits on a question is not yet lost."""
        waiting = [c for c in self.checks if c.finding and c.finding.kind == "unvouched"]
        checks = [structs.replace(c, status="passed") if c in waiting else c for c in self.checks]
        notes = [*self.notes, say("standing.vouched-alone")] if waiting else self.notes
        return structs.replace(self, checks=checks, notes=notes)

    @property
    def has_error(self) -> bool:
        return any(check.status == "error" for check in self.checks)


def tidy(points: float) -> float:
    """Without binary noise, and an integer where it is whole."""
    points = round(points, 4)
    return int(points) if points == int(points) else points


def _total(points: list[float]) -> float:
    return tidy(sum(points))
