"""Near copies: which programs of a class are alike, and where. Nothing here changes a mark."""

from graders.similarity.ranking import Comparison as Comparison
from graders.similarity.ranking import Likeness as Likeness
from graders.similarity.ranking import Pair as Pair
from graders.similarity.ranking import rank as rank
from graders.similarity.shared import Passage as Passage
from graders.similarity.shared import Span as Span
from graders.similarity.shared import shared_passages
from graders.submission import Submission


def passages(one: Submission, other: Submission, found: Likeness) -> list[Passage]:
    return shared_passages(one.used_sources(), other.used_sources(), found.common)
