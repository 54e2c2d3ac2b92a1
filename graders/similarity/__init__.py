"""Near copies: which programs of a class are alike, and where. Nothing here changes a mark."""

from graders.similarity.common_passages import Passage as Passage
from graders.similarity.common_passages import Span as Span
from graders.similarity.common_passages import shared_passages
from graders.similarity.comparison import Comparison as Comparison
from graders.similarity.comparison import Likeness as Likeness
from graders.similarity.comparison import Pair as Pair
from graders.similarity.comparison import rank as rank
from graders.submission import Submission


def passages(one: Submission, other: Submission, found: Likeness) -> list[Passage]:
    return shared_passages(one.used_sources(), other.used_sources(), found.common)
