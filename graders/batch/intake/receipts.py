"""What a platform says of when work was handed in, and how Moodle's worksheet says it."""

import re
from collections import Counter
from datetime import datetime, timedelta
from functools import lru_cache

from msgspec import Struct

from graders.batch.intake.dates import date_in, duration_in, has_year
from graders.batch.intake.roster import Roster
from graders.text import fold

# In other languages, a draft is known by the "(not submitted)" that follows the word.
_DRAFT = re.compile(r"\b(draft|brouillon|entwurf|borrador|bozza|rascunho|concept)\b|^\D+\(\D+\)$")
_EARLY = re.compile(r"\b(early|avance|fruh|fruher|antes|anticipo)\b")


class Receipt(Struct, frozen=True, kw_only=True):
    submitted: datetime | None = None
    offsets: tuple[int, ...] = ()
    """As in a Handin."""
    due: datetime | None = None
    """This student's own, if the platform has given them one."""
    is_late: bool | None = None
    """The platform's own verdict, if it gives one."""
    delay: timedelta | None = None
    """Counted from the platform's due date."""
    may_have_no_due: bool = False
    """Whether the platform calls nobody late, so that its verdict may mean nothing."""
    is_draft: bool = False
    is_replaced: bool = False
    """Whether the work replaces an earlier version, which the worksheet may be about."""


def receipt_in_worksheet(roster: Roster, row: int, is_replaced: bool) -> Receipt:
    """A status is sentences between dashes. One with a year is an extension; any other number, a delay."""
    sentences = re.split(r"(?:^| )-(?= |$)", roster.cell(row, "status"))
    is_draft = bool(_DRAFT.search(fold(sentences[0])))
    if (modified := roster.cell(row, "submitted")) == "-":
        return Receipt(is_draft=is_draft)  # Any delay only runs to the day of the download.
    extensions = list(filter(has_year, sentences))
    delays = [text for text in sentences if text not in extensions and _is_delay(text)]
    own_due = roster.cell(row, "due")
    dues = [*extensions, own_due if own_due != _usual_due(roster) else ""]
    submitted, has_due = date_in(modified), _has_due(roster)
    return Receipt(
        submitted=submitted,
        due=next(filter(None, map(date_in, dues)), None),
        is_late=bool(delays) if delays or submitted or (has_due and modified) else None,
        delay=duration_in(delays[0]) if len(delays) == 1 else None,
        may_have_no_due=not has_due,
        is_draft=is_draft,
        is_replaced=is_replaced,
    )


def _is_delay(sentence: str) -> bool:
    return bool(re.search(r"\d", sentence)) and not _EARLY.search(fold(sentence))


@lru_cache(maxsize=1)
def _has_due(roster: Roster) -> bool:
    statuses = (roster.cell(person.row or 0, "status") for person in roster.people)
    return has_year(_usual_due(roster)) or any(re.search(r"\d", text) for text in statuses)


@lru_cache(maxsize=1)
def _usual_due(roster: Roster) -> str:
    return Counter(roster.cell(p.row or 0, "due") for p in roster.people).most_common(1)[0][0]
