"""One hand-in of a source, and the words that tell students' names from files' names."""

import re
from collections.abc import Callable
from datetime import datetime
from typing import Literal

from msgspec import Struct, field

from graders.batch.names import slug, without_copy_number, words
from graders.submission.recognition import Program

Platform = Literal[
    "", "autolab", "blackboard", "brightspace", "canvas", "canvas-quiz", "capytale", "gradescope",
    "moodle", "vpl",
]  # fmt: skip
ReadText = Callable[[str], str]
"""From a file's name. Empty if there is none."""

_NUMBERED = re.compile(r"(ex|exo|exercice|exercise|question)\d{0,2}|(q|partie|part)\d\d?")
_SERIES = "tp|td|dm|ds|hw|lab|devoir|projet|project|semaine|week|v|version|untitled"
_WORK = re.compile(
    rf"({_SERIES})\d{{0,2}}|assignment|homework|travail|rendus?|remise|submissions?|copies?|copy"
    r"|finale?|corrigee?|fixed|new|old|late|retards?|bis|main|master|src|code|programm?e?|script"
    r"|python|py|java|ipynb|notebook|tests?|nsi|snt|info|classe?|groupe?|gr"
)
_LONGEST_TITLE = 8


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
    """Or an e-mail address."""
    student_number: str = ""
    group: str = ""
    time: datetime | None = None
    offsets: list[int] = field(default_factory=list)
    """For a time with no zone: those from UTC, in minutes, that its clock may have had."""
    late: bool = False
    resubmitted: bool = False

    source: str = ""
    digest: str = ""
    """Names the copy of its files that the results folder keeps."""
    content: str = ""
    """Equal for the same files under any names."""
    serial: int = 0
    """Higher for work that the results folder saw later."""
    is_revised: bool = False
    """Whether it took the place of an earlier version in the same source."""
    withdrawn: bool = False
    """Its archive was replaced by one that lacks it."""
    holder: str = ""
    """The id under which it was shown when no roster claimed it."""
    owners: list[str] = field(default_factory=list)

    @property
    def number_kind(self) -> str:
        """The key under which a roster has its `number`."""
        return self.platform.removesuffix("-quiz")

    @property
    def natural_id(self) -> str:
        return slug(self.login or self.number or self.label)

    @property
    def shown(self) -> str:
        return self.entries[0] if self.entries else self.name


class Bundle(Struct):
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
    """The exercises' ids, titles and file names, each run together."""
    supplied: frozenset[str] = frozenset()
    several: bool = False
    """Whether a student hands in several exercises."""
    groups: frozenset[str] = frozenset()
    names_someone: Callable[[str], bool] = lambda _: False
    """On the roster."""
    seen: frozenset[str] = frozenset()
    """The keys of the names that other sources have work for."""
    is_answer: Callable[[Program], bool] = lambda _: False

    def without_exercises(self, label: str) -> str:
        """Only a whole title counts: `Pierre-feuille-ciseaux` says nothing about a Pierre."""
        parts, kept = [part for part in re.split(r"[\s_.-]+", label) if part], []
        while parts:
            runs = ("".join(words(" ".join(parts[:n]))) for n in range(1, _LONGEST_TITLE + 1))
            lengths = [
                n
                for n, run in enumerate(runs, 1)
                if run in self.exercises or _NUMBERED.fullmatch(run)
            ]
            kept += [] if lengths else parts[:1]
            parts = parts[max(lengths, default=1) :]
        return " ".join(kept)

    def is_about_work(self, word: str) -> bool:
        return word in self.exercises or bool(_NUMBERED.fullmatch(word) or _WORK.fullmatch(word))

    def is_anonymous(self, label: str) -> bool:
        """True of `exo1` and `tp 2 final`, but not of `groupe 2` or `tp-20417`."""
        rest = " ".join(words(self.without_exercises(without_copy_number(label))))
        parts = re.sub(rf"\b({_SERIES}) (\d\d?)\b", r"\1\2", rest).split()
        is_plain = bool(words(label)) and all(map(self.is_about_work, parts))
        return is_plain and not self.names_someone(label)
