"""One entry of a source, and the words that tell students' names from files' names."""

import re
from collections.abc import Callable
from datetime import datetime
from typing import Literal

from msgspec import Struct, field

from graders.batch.names import slug, words

Platform = Literal["", "moodle", "canvas", "blackboard", "vpl", "capytale"]

_EXERCISE = r"(ex|exo|exercice|exercise|q|question|partie|part)\d*"
_WORK = re.compile(
    rf"{_EXERCISE}|(tp|td|dm|ds|hw|lab|devoir|projet|project|semaine|week|v|version)\d*|assignment"
    r"|homework|travail|rendus?|remise|submissions?|copies?|copy|final|finale|corrigee?|fixed|new"
    r"|old|late|retards?|bis|main|master|src|code|programme?|script|python|py|java|ipynb|notebook"
    r"|untitled\d*|tests?|nsi|snt|info|classe?|groupe?|gr"
)


class Handin(Struct, kw_only=True, omit_defaults=True):
    label: str
    """Unique in its source, and the same when that source is read again."""
    name: str
    entries: list[str] = field(default_factory=list)
    """What it is made of, at the top of the source."""
    platform: Platform = ""
    number: str = ""
    """The platform's id for its author, or for a team."""
    login: str = ""
    group: str = ""
    time: datetime | None = None
    late: bool = False
    resubmitted: bool = False

    source: str = ""
    digest: str = ""
    """Names the copy of its files that the results folder keeps."""
    content: str = ""
    """Equal for the same files under any names."""
    serial: int = 0
    """Higher for work that the results folder saw later."""
    withdrawn: bool = False
    """Its archive was replaced by one that lacks it."""
    holder: str = ""
    """The id under which it was shown when no roster claimed it."""
    owners: list[str] = field(default_factory=list)

    @property
    def natural_id(self) -> str:
        return slug(self.login or self.number or self.label)

    @property
    def shown(self) -> str:
        return self.entries[0] if self.entries else self.name


class Entry(Struct):
    """A hand-in, with the way to its files while its source is open."""

    handin: Handin
    files: dict[str, str] = field(default_factory=dict)
    """From each file's name in the submission to its name in the source."""
    online_text: str = ""

    def add(self, top: str, file: str, name: str) -> None:
        if top not in self.handin.entries:
            self.handin.entries.append(top)
        if file and not file.endswith("/"):
            self.files[file] = name


class Clues(Struct, frozen=True, kw_only=True):
    """What the course and the roster say about the names in a source."""

    exercises: frozenset[str] = frozenset()
    """The words of the exercises' ids, titles and file names."""
    supplied: frozenset[str] = frozenset()
    several: bool = False
    """Whether a student hands in several exercises."""
    groups: frozenset[str] = frozenset()
    names_someone: Callable[[str], bool] = lambda _: False

    def is_about_work(self, word: str) -> bool:
        return self.is_exercise(word) or word.isdigit() or bool(_WORK.fullmatch(word))

    def is_exercise(self, word: str) -> bool:
        return word.rstrip("0123456789") in self.exercises or (
            word in self.exercises or bool(re.fullmatch(_EXERCISE, word))
        )

    def is_anonymous(self, label: str) -> bool:
        """True of `exo1` and `tp2 final`, but not of a student's number."""
        parts = words(label)
        return (
            all(map(self.is_about_work, parts))
            and not all(map(str.isdigit, parts))
            and not self.names_someone(label)
        )
