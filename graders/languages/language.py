"""What the engine needs of a language. A new one is a folder, and a host in `running/hosts`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Literal, Protocol

from msgspec import Struct

from graders.languages.failure import Failure
from graders.results import Phrase

if TYPE_CHECKING:
    from graders.languages.additions import Addition
    from graders.languages.declarations import Declaration, Wanted
    from graders.languages.flow import Node
    from graders.languages.routines import Mutant, Routines, Signatures
    from graders.languages.tokens import Statement
    from graders.values import Value
    from graders.values.steps import Step

Files = dict[str, bytes]


class Code(Protocol):
    """A program's files. A `Submission` is one."""

    @property
    def files(self) -> Files: ...

    @property
    def entry(self) -> str: ...

    def used_sources(self) -> Files: ...

    def defining_file(self, name: str) -> str: ...


class Definition(Struct, frozen=True):
    name: str
    kind: Literal["function", "class"]
    line: int
    scope: Literal["top", "member", "local"]
    """`top` is what a check can call by its name alone; `local` is inside a function or a branch."""
    modifiers: frozenset[str] | None = None
    """Such as `static`. None wherever the language does not leave the choice."""


class Outline(ABC):
    """One file, as a parser sees it. Code that does not compile is read as far as it can be."""

    @property
    @abstractmethod
    def definitions(self) -> list[Definition]:
        """In the order of the text."""

    @property
    @abstractmethod
    def imports(self) -> list[str]:
        """Dotted names."""

    @property
    @abstractmethod
    def names(self) -> frozenset[str]:
        """Every identifier in the code, and none from its comments or strings."""

    @property
    @abstractmethod
    def strings(self) -> list[str]:
        """The value of each string in it. One that has code inside, or is split, is cut there."""

    @property
    @abstractmethod
    def sought(self) -> list[str]:
        """The strings that it compares with, looks for in a text, or uses as keys."""

    @property
    @abstractmethod
    def numbers(self) -> list[str]:
        """Each number in it, in decimal, with its sign."""

    @property
    @abstractmethod
    def acts(self) -> bool:
        """Whether running it does more than define things."""

    @property
    @abstractmethod
    def reads(self) -> bool:
        """Whether it reads the keyboard or its command line."""

    @property
    def is_test(self) -> bool:
        """Whether it can only run under a test framework."""
        return False

    def calls_on(self, line: int) -> set[str]:
        """What this line calls, where a function need not show on the stack under its own name."""
        return set()

    def defines(self, name: str) -> Definition | None:
        """The definition of this name that is easiest to reach."""
        found = [definition for definition in self.definitions if definition.name == name]
        return min(found, key=lambda definition: definition.scope != "top", default=None)


class Novelty(Struct, frozen=True):
    """Code that is right, but only in a later version of its language than the one running."""

    feature: str
    """A key of the catalogue's `novelty` section."""
    needed: tuple[int, ...]
    running: tuple[int, ...]


class Cut(Struct, frozen=True):
    """A file without one part that cannot be read. The other lines keep their numbers."""

    source: bytes
    name: str
    """Of the function or class that is gone, if it is one."""
    others: frozenset[str] = frozenset()
    """The other names that may have gone with it."""


class Notation(Protocol):
    """How calls and values are written, in examples and in reports."""

    def as_python(self, text: str) -> str: ...

    def show(self, value: "Value") -> str: ...

    def expression(self, value: "Value", hint: str = "") -> str:
        """`hint` is the type that is wanted there, as the source writes it."""

    def step(self, step: "Step", hints: Sequence[str] = ()) -> str:
        """One line. Its arguments take no steps to build, and `hints` are their types."""

    def ignoring_errors(self, line: str) -> str: ...

    def assignment(self, name: str, value: "Value", hint: str) -> str: ...

    def display(self, source: str, value: "Value") -> str:
        """The line that prints this value as a report shows it."""

    def preamble(self, program: Code, names: Iterable[str], values: "Value" = ()) -> list[str]:
        """The imports with which a script runs from the program's folder."""


class Language(ABC):
    """From `notation` down, a plain grade may not need a part, so each is imported when used."""

    name: str
    title: str
    suffix: str
    comment: str
    """What starts a comment that runs to the end of the line."""
    has_top_level_code = False
    """Whether statements may stand outside any function, so that a file can be cut anywhere."""
    names_files_after_classes = False
    """If so, renaming a file means renaming its class."""
    has_objects = False
    """Whether its host lets a check keep hold of a program's objects."""
    compares_texts_by_identity = False
    """Whether `==` on two texts asks if they are one object."""
    has_fixed_width_integers = False
    """Whether a whole number can overflow."""
    has_packages = False
    """Whether a program may import libraries that are installed beside the grader."""
    has_tape = False
    """Whether its host can record a program line by line."""
    is_compiled = False
    """Whether each variant of a program takes a compiler's time before it runs."""

    @abstractmethod
    def command(self, entry: str) -> list[str]:
        """What a student types to run this file."""

    @abstractmethod
    def build(self, folder: Path, entry: str) -> list[str]:
        """Make a trusted program ready to run in its folder, with no host. Returns the command."""

    @abstractmethod
    def text(self, source: bytes) -> str:
        """As its compiler reads it, with plain line ends."""

    @abstractmethod
    def outline(self, source: bytes) -> Outline: ...

    @abstractmethod
    def reach(self, entry: str, files: Files, wanted: Collection[str] = ()) -> Files:
        """The entry, then those of the files that it uses, directly or not.

        Where files need no import, also those that define what is `wanted` and still absent.
        """

    @abstractmethod
    def gather(
        self, entry: str, read: Callable[[str], bytes | None], beside: Callable[[], Collection[str]]
    ) -> None:
        """Call `read` on the files that the entry may use. `beside` lists its folder."""

    def spellings(self, name: str) -> list[str]:
        """The names that a program may give to `name`."""
        return [name]

    def flow(self, source: bytes) -> "dict[int, Node]":
        """Each statement, by its first line. Only a language that `has_tape` needs it."""
        return {}

    def docstrings(self, source: str) -> Iterable[tuple[int, str]]:
        """Those of the file and of its classes, each with its first line."""
        return ()

    def without_own_tests(self, source: str, is_cautious: bool) -> str:
        """On the same lines, without the author's tests, if they could leave something behind."""
        return source

    def without_demonstration(self, source: str) -> str:
        """On the same lines, without the calls that loading it would run."""
        return source

    @property
    @abstractmethod
    def notation(self) -> Notation: ...

    def notation_for(self, signatures: "Signatures") -> Notation:
        """Where how a value is written depends on the type that is declared for it."""
        return self.notation

    @abstractmethod
    def explain(self, failure: Failure, code: str, files: Files) -> list[Phrase]:
        """Advice on an error in the line `code`, of a program with these files."""

    @abstractmethod
    def novelty(self, failure: Failure, source: bytes) -> Novelty | None:
        """If the failure, in this file, only comes of the version that is running."""

    @abstractmethod
    def cut(self, source: bytes, failure: Failure) -> Cut | None:
        """None unless the part that holds this syntax error can be told from the rest."""

    @abstractmethod
    def routines(self, program: Code) -> "Routines":
        """What the text says about each function and method."""

    @abstractmethod
    def statements(self, text: str) -> Iterator["Statement"]:
        """As tokens, without comments and layout. The text need not compile."""

    @abstractmethod
    def additions(self, ours: bytes, theirs: bytes) -> tuple[str, list["Addition"]]:
        """Our text of a supplied file, and what a student's copy has that it lacks."""

    def as_file(self, code: str, name: str) -> str:
        """Code from a statement, with what it needs around it to be this file."""
        return code

    def placed(self, text: str, additions: list["Addition"]) -> list["Addition"]:
        """Moved to where the text can use them, in a language where order matters."""
        return additions

    @abstractmethod
    def mutants(self, source: str) -> Iterator["Mutant"]:
        """Small wrong versions, each one edit away."""

    @abstractmethod
    def tie_variants(self, sources: Mapping[str, bytes]) -> Iterator[Files]:
        """Versions that settle ties in rounding another way."""

    @abstractmethod
    def declarations(self, text: str) -> Iterator["Declaration"]:
        """The text may have blanks."""

    @abstractmethod
    def starter(self, source: str, wanted: "Wanted") -> str:
        """What is wanted of a solution's file, or nothing."""
