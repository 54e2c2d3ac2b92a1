"""How each platform names the files of a class's archive. platforms.py reads them all."""

import re
from collections.abc import Callable

from msgspec import Struct

from graders.batch.intake import manifests
from graders.batch.intake.handin import Bundle, Platform, ReadText


class Layout(Struct, frozen=True, kw_only=True):
    """A pattern matches a file's whole name. Its groups may be:

    label       what the files of one hand-in share
    name, number, login, time, late     as in a Handin
    file        the name that the student gave; without it, the file is not their work
    text        set if the file is text typed into the platform
    version     of one label's versions, only the highest counts
    upload      of two files with one name, the higher counts
    question    keeps files with one name apart
    wrapper     folders above the hand-in
    """

    platform: Platform
    patterns: tuple[str, ...]
    is_unmistakable: bool = False
    """Whether one such name is enough. Otherwise half of the entries must fit."""
    manifest: str = ""
    """A file without which the names mean nothing."""
    copy_mark: str = ""
    """What the platform adds to a file's name when it is uploaded again."""
    completed: Callable[[list[Bundle], ReadText], list[Bundle]] = lambda bundles, _: bundles
    """Adds what the platform wrote beside the work."""

    def match(self, name: str) -> re.Match[str] | None:
        return next(filter(None, (re.fullmatch(p, name) for p in self.patterns)), None)


_STAMP = r"\d{4}(?:-\d\d){5}"
_ADDRESS = r"(?P<label>(?P<login>[^/@ ]+@[^/@_ ]+))"
# A hyphen cannot be part of a module's or a class's name, so Canvas added it.
_CANVAS_COPY = r"-(\d|[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12})(?=\.\w+$)"

LAYOUTS = (
    # Élise Dupont_4821_assignsubmission_file/tp.py
    Layout(
        platform="moodle",
        patterns=(
            r"(?P<label>(?P<wrapper>(?:.*/)??)(?P<name>[^/]*?)(?:_(?P<number>\d+))?)"
            r"_assignsubmission_(?:file(?:_?/|_)(?P<file>.*)"
            r"|(?P<text>onlinetext)(?:_?/|_).*\.html|[a-z]+[_/].*)",
        ),
        is_unmistakable=True,
    ),
    # Dupont Élise 12 edupont/2026-10-05-17-58-00/tp.py. The number is no participant's.
    Layout(
        platform="vpl",
        patterns=(
            r"(?P<label>(?P<name>[^/]+?)(?: \d+ (?P<login>[^/ ]+))?)"
            rf"/(?P<version>(?P<time>{_STAMP}))(?:/(?P<file>.*)|\.ceg/.*)",
        ),
        completed=manifests.with_vpl_report,
    ),
    # Title_edupont_attempt_2026-10-05-17-58-00_tp.py
    Layout(
        platform="blackboard",
        patterns=(
            rf"(?P<label>(?P<login>[^/]+_[^/]+?)_[^\W\d_]+_(?P<time>{_STAMP}))"
            r"(?:\.txt|_(?P<file>[^/]+))",
        ),
        completed=manifests.with_blackboard_receipts,
    ),
    # 31201-8841 - Élise Dupont - Oct 5, 2026 915 AM/tp.py
    Layout(
        platform="brightspace",
        patterns=(
            r"(?P<label>(?P<number>\d+)-\d+ - (?P<name>[^/]+?) ?- "
            r"(?P<time>(?=[^/]{0,40}\d{4})(?:(?!- )[^/])+?))(?:/| ?- )(?P<file>.*)",
        ),
        is_unmistakable=True,
    ),
    # submission_7001/tp.py
    Layout(
        platform="gradescope",
        patterns=(r"(?P<label>submission_\d+)/(?:metadata\.yml|(?P<file>.*))",),
        is_unmistakable=True,
        manifest=manifests.GRADESCOPE,
        completed=manifests.with_gradescope_submitters,
    ),
    # elise@example.org_3_tp.py, or 3_elise@example.org_my_tp.py if the file's name has a `_`.
    Layout(
        platform="autolab",
        patterns=(
            rf"{_ADDRESS}(?:_(?P=login))?_(?P<version>\d+)_(?P<file>[^/]+)",
            rf"(?P<version>\d+)_{_ADDRESS}_(?P<file>[^/_]+_[^/_]+)",
        ),
    ),
    # dupont_elise1234_question_55_98765_tp.py
    Layout(
        platform="canvas-quiz",
        patterns=(
            r"(?P<name>[^/]*?)_?(?P<label>(?P<number>\d+))_(?P<question>question_\d+)"
            r"_(?P<upload>\d+)_(?P<file>[^/]+)",
        ),
        is_unmistakable=True,
        copy_mark=_CANVAS_COPY,
    ),
    # dupontélise_LATE_1234_98765_tp.py
    Layout(
        platform="canvas",
        patterns=(
            r"(?:(?P<name>[^/]*?)_)??(?:(?P<late>LATE|late)_)?"
            r"(?P<label>(?P<number>\d+|anon_[A-Za-z0-9]+))_"
            r"(?:(?P<upload>\d+)_(?P<file>[^/]+)|(?:(?P<text>text)|link)\.html)",
        ),
        copy_mark=_CANVAS_COPY,
    ),
)
