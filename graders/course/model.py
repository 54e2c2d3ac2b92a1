"""What an exercise's YAML files may hold. The loader and the JSON Schema both follow this."""

import hashlib
from collections.abc import Collection
from pathlib import Path
from typing import Literal

from msgspec import Struct, field, structs

from graders.course.answers import NO_ANSWERS, Answers
from graders.course.calls import Class, Function, Lines
from graders.course.checks import PROGRAM, Check, ManualCheck
from graders.course.program import ProgramSpec
from graders.course.records import Points, Section, Text
from graders.course.transcript import Transcript as Transcript
from graders.limits import Limits

FROZEN = "frozen.json"


class Recognition(Section, frozen=True, kw_only=True):
    """How a submission is recognised: file name patterns first, then words in its code."""

    files: tuple[str, ...] = ()
    words: tuple[str, ...] = ()


class Value(Section, frozen=True, kw_only=True):
    """A part of a dialogue that carries a result. Everything else is wording."""

    pattern: str
    optional: bool = False
    counted_in: tuple[str, ...] = ()


class Domain(Section, frozen=True, kw_only=True):
    """The values that an argument may take."""

    type: Literal["integer", "text", "boolean", "list"] = "integer"
    min: int = 0
    max: int = 100
    alphabet: str = "abc "
    items: str | None = None
    label: str | None = None


class Edit(Section, frozen=True, kw_only=True):
    """A change to the reference: `old` becomes `new` wherever it stands."""

    old: str
    new: str = ""


class Mistake(Section, frozen=True, kw_only=True):
    """A known mistake, as edits of the reference. `variants` are other ways to make it."""

    id: str
    checks: tuple[str, ...]
    hint: Text
    edits: tuple[Edit, ...]
    variants: tuple[tuple[Edit, ...], ...] = ()

    @property
    def forms(self) -> list[tuple[Edit, ...]]:
        return [self.edits, *self.variants]


class Option(Section, frozen=True, kw_only=True):
    """A choice that the exercise leaves to the course."""

    choices: tuple[str, ...]
    default: str
    edits: dict[str, tuple[Edit, ...]] = field(default_factory=dict)


class TeachersTests(Section, frozen=True, kw_only=True):
    """A pytest or unittest file in the spec's `tests/`."""

    file: str
    modules: tuple[str, ...]
    """The names under which it imports the program."""
    names: tuple[str, ...] = ()
    """What it uses of the program."""


class Spec(Section, frozen=True, kw_only=True):
    """An `exercise.yaml` file."""

    format: Literal[1, 2]
    title: Text = ""
    points: Points = 20
    entry: str = ""
    java_entry: str | None = None
    supplied: tuple[str, ...] = ()
    given: tuple[str, ...] = ()
    packages: tuple[str, ...] = ()
    recognise: Recognition = field(default_factory=Recognition)
    interface: tuple[str, ...] = ()
    limits: Limits = field(default_factory=Limits)
    values: dict[str, Value] = field(default_factory=dict)
    synonyms: dict[str, str] = field(default_factory=dict)
    domains: dict[str, Domain | str] = field(default_factory=dict)
    options: dict[str, Option] = field(default_factory=dict)
    forbid: Lines = ()
    functions: dict[str, Function] = field(default_factory=dict)
    classes: dict[str, Class] = field(default_factory=dict)
    program: ProgramSpec | None = None
    tests: TeachersTests | None = None
    checks: tuple[Check, ...] = ()

    @property
    def called_names(self) -> list[str]:
        """The functions and classes that the checks use by name."""
        names = [entry.name or key for key, entry in self.entries.items()]
        return [*dict.fromkeys([*names, *(self.tests.names if self.tests else ())])]

    @property
    def is_only_called(self) -> bool:
        """Whether no check runs the program, nor may."""
        return (
            all(c.entries or isinstance(c, ManualCheck) for c in self.checks) and not self.program
        )

    @property
    def entries(self) -> dict[str, Function | Class]:
        return {**self.functions, **self.classes}

    @property
    def in_question(self) -> list[str]:
        """The functions, classes and main program on whose inputs the teacher may be asked."""
        asked = [key for key, entry in self.entries.items() if entry.has_questions]
        return asked + [PROGRAM] * bool(self.program and self.program.ask)


class Exercise(Struct, frozen=True, kw_only=True):
    """A loaded, validated exercise."""

    id: str
    spec: Spec
    transcripts: dict[str, Transcript]
    messages: dict[str, Text]
    mistakes: tuple[Mistake, ...]
    options: dict[str, str]
    is_kit: bool
    """Exported for students: frozen answers stand in for the reference."""
    root: Path
    digest: str
    basis: str
    """The digest of all but the teacher's answers."""
    answers: Answers = NO_ANSWERS
    python: str | None = None
    """The version that the course declares."""
    waived: tuple[str, ...] = ()
    """The kinds of input that are left out of its checks."""
    is_public_part: bool = False
    """What a kit is frozen from. Its cases are made as if there were no hidden example."""
    lacks_tests: bool = False
    """Whether that leaves out some of the teacher's tests."""

    def waiving(self, kinds: Collection[str]) -> "Exercise":
        if not (waived := tuple(sorted(kinds))):
            return self
        digest = hashlib.sha256(repr((self.digest, waived)).encode()).hexdigest()
        digest = digest[: len(self.digest)]
        return structs.replace(self, waived=waived, digest=digest, basis=digest)

    @property
    def has_questions(self) -> bool:
        return not self.is_kit and bool(self.spec.in_question)

    @property
    def spec_folder(self) -> Path:
        return self.root / "specs" / self.id

    @property
    def tests_folder(self) -> Path:
        return self.spec_folder / "tests"

    @property
    def frozen_file(self) -> Path:
        return self.spec_folder / FROZEN

    @property
    def reference_folder(self) -> Path:
        return self.root / "reference" / self.id

    @property
    def template_folder(self) -> Path:
        return self.root / "student_template" / self.id


def translations(text: Text) -> dict[str, str]:
    if isinstance(text, str):
        return {"en": text, "fr": text}
    return {str(lang): words.strip() for lang, words in text.items()}


def split_target(target: str) -> tuple[str, str]:
    """`name` is in checks.py, and `module.name` in module.py."""
    module, _, name = target.rpartition(".")
    return module or "checks", name
