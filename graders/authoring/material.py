"""What `grade new --from` starts with, and what each kind of inference gives back."""

from collections.abc import Callable, Collection, Sequence
from pathlib import Path
from typing import Literal

from msgspec import Struct, field

from graders.authoring.formats.points import Award
from graders.course.examples import Example
from graders.course.model import Exercise
from graders.results import Phrase
from graders.submission import Submission


class Passage(Struct, frozen=True):
    """A text that may hold examples: a file of them, the statement or a docstring."""

    origin: Path
    text: str
    first_line: int = 1
    is_code: bool = False
    """Whether it is Python, whose asserts and calls are the examples."""
    is_secret: bool = False
    """Whether all its examples are hidden from students. Its text may also mark some."""
    goes_on: bool = False
    """Whether it has the variables of the passage before it, as a notebook's cell does."""


class Material(Struct, frozen=True, kw_only=True):
    exercise: Exercise
    """A draft in a temporary course: its reference folder holds the solution, and no check yet."""
    solution: Submission
    passages: list[Passage]
    statement: str
    """As students will read it. Empty if the teacher gave none."""
    given: Collection[str] = ()
    """The functions, classes and methods that students are given. They are not to be graded."""
    tested: Sequence[Example] = ()
    """The calls that the teacher's tests make."""
    awards: Sequence[Award] = ()
    data_folders: list[Path]
    """Where data files are looked for: beside the examples, then beside the solution."""
    wording: Literal["exact", "loose", "free"]
    lang: str
    progress: Callable[[Phrase], None]


class Learnt(Struct, frozen=True, kw_only=True):
    yaml: str
    """Top-level lines for exercise.yaml."""
    files: dict[str, bytes] = field(default_factory=dict)
    """By their path in the course, such as `specs/ID/examples.txt`."""
    told: list[Phrase] = field(default_factory=list)
    """For the teacher: what was assumed, what survived, and how to change either."""
    warnings: list[Phrase] = field(default_factory=list)
    """What goes ungraded, or is graded thinly. They are told first."""
    statement: str = ""
    """For a program: its first run, for the draft that is written when there is no statement."""
