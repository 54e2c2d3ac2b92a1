"""Parts for playing a program whose wording is its own. docs/toolkit.md describes them."""

from graders.toolkit.answers import NAME as NAME
from graders.toolkit.answers import asks_to_confirm as asks_to_confirm
from graders.toolkit.answers import guesses as guesses
from graders.toolkit.answers import offered as offered
from graders.toolkit.answers import question as question
from graders.toolkit.answers import seems_to_want as seems_to_want
from graders.toolkit.answers import ways_to_leave as ways_to_leave
from graders.toolkit.answers import written_words as written_words
from graders.toolkit.coverage import has_seen_everything as has_seen_everything
from graders.toolkit.explorer import Explorer as Explorer
from graders.toolkit.explorer import Path as Path
from graders.toolkit.explorer import answering as answering
from graders.toolkit.explorer import first_difference as first_difference
from graders.toolkit.explorer import furthest as furthest
from graders.toolkit.explorer import retyped as retyped
from graders.toolkit.explorer import without_needless as without_needless
from graders.toolkit.numbers import Trend as Trend
from graders.toolkit.numbers import trends as trends
from graders.toolkit.script import Script as Script
