"""What `grade new --from` is asked to do, and what it tells the teacher afterwards."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from msgspec import Struct

from graders.results import Phrase


class Request(Struct, frozen=True, kw_only=True):
    exercise_id: str
    source: Path
    course: Path
    statement: Path | None = None
    examples: Path | None = None
    starter: Path | None = None
    tests: Path | None = None
    also: Sequence[Path] = ()
    trust: bool = False
    wording: Literal["exact", "loose", "free"] = "loose"
    forbid: Sequence[str] = ()
    lang: str = "en"
    sandbox: str = "auto"


class Told(Struct):
    """What there is to tell the teacher."""

    warnings: list[Phrase]
    """What goes ungraded, or is graded thinly."""
    rest: list[Phrase]
