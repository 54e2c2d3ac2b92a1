"""Parts for playing a program whose wording is its own. docs/toolkit.md describes them."""

from graders.toolkit.answers import (
    NAME,
    asks_to_confirm,
    guesses,
    offered,
    question,
    seems_to_want,
    ways_to_leave,
    written_words,
)
from graders.toolkit.coverage import has_seen_everything
from graders.toolkit.exploring import (
    Explorer,
    Path,
    answering,
    first_difference,
    furthest,
    retyped,
    without_needless,
)
from graders.toolkit.numbers import Trend, trends
from graders.toolkit.script import Script

__all__ = [
    "NAME",
    "Explorer",
    "Path",
    "Script",
    "Trend",
    "answering",
    "asks_to_confirm",
    "first_difference",
    "furthest",
    "guesses",
    "has_seen_everything",
    "offered",
    "question",
    "retyped",
    "seems_to_want",
    "trends",
    "ways_to_leave",
    "without_needless",
    "written_words",
]
