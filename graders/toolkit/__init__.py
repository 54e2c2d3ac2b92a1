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
from graders.toolkit.balance import Balance, Staked, moving_balance, stake_trends, without_numbers
from graders.toolkit.coverage import has_seen_everything
from graders.toolkit.explorer import (
    Explorer,
    Path,
    answering,
    first_difference,
    furthest,
    retyped,
    without_needless,
)
from graders.toolkit.gauge import Gauge
from graders.toolkit.numbers import Trend, trends
from graders.toolkit.script import Script
from graders.toolkit.wheel import Wheel, line_of, nearest

__all__ = [
    "NAME",
    "Balance",
    "Explorer",
    "Gauge",
    "Path",
    "Script",
    "Staked",
    "Trend",
    "Wheel",
    "answering",
    "asks_to_confirm",
    "first_difference",
    "furthest",
    "guesses",
    "has_seen_everything",
    "line_of",
    "moving_balance",
    "nearest",
    "offered",
    "question",
    "retyped",
    "seems_to_want",
    "stake_trends",
    "trends",
    "ways_to_leave",
    "without_needless",
    "without_numbers",
    "written_words",
]
