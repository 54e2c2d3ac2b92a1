"""Whose work is whose: what a student's page offers, and the decision."""

from msgspec import Struct

from graders.batch.cohort import Cohort
from graders.batch.settle.draft import Draft
from graders.batch.settle.marks import Row
from graders.results import Phrase, say
from graders.review.forms import Form, require
from graders.review.student_actions import decide, shown_row


class Attribution(Struct, frozen=True):
    entry: str
    """Where overrides.yaml has it, or would."""
    authors: list[str]
    is_decided: bool


def attributions(cohort: Cohort, row: Row) -> list[Attribution]:
    """The entries that say whose work this is; or else the row's own, with its present owners."""
    own, ids = set(row.claim.ids), _ids(cohort)
    decided = [
        Attribution(name, [ids[author] for author in authors if author in ids], True)
        for name, authors in cohort.decisions.authors.items()
        if authors and name in ids and (name in own or own.intersection(authors))
    ]
    if decided or not row.claim.handins:
        return decided
    return [Attribution(row.id, _owners(row), False)]


def candidates(cohort: Cohort, row: Row) -> dict[str, list[Row]]:
    """Who may be the author, the likeliest first."""
    groups: dict[str, list[Row]] = {"likely": [], "without-work": [], "others": []}
    for other in cohort.rows:
        flag = other.flags.get("possible-work")
        is_likely = flag and flag.values["holder"] == row.id
        groups["likely" if is_likely else "others" if other.has_work else "without-work"].append(
            other
        )
    return {name: rows for name, rows in groups.items() if rows}


def likely_authors(row: Row) -> list[str]:
    """Those that a work would have, if it were given to this student, whose work it may be."""
    return str(row.flags["possible-work"].values["authors"]).strip("[]").split(", ")


def attribute(form: Form, draft: Draft, cohort: Cohort) -> Phrase:
    """A 0 that was given for want of work goes when the work is found."""
    entry, named, ids = form["entry"], form.all("author"), _ids(cohort)
    if any(named) and not named[0] and entry in cohort.by_id:  # Only "and…" is filled in.
        named = [*_owners(cohort.by_id[entry]), *named]
    authors = list(dict.fromkeys(filter(None, named)))
    require({entry, *authors} <= ids.keys())
    if authors == cohort.decisions.authors.get(entry, []):
        return say("did.author", name=entry)
    name = shown_row(form, cohort).name
    draft.set(("students", entry, "author"), authors if authors[1:] else "".join(authors))
    rows = (row for row in cohort.rows if row.id in authors and row.id != entry)
    zeroed = [row for row in rows if row.problem and row.override.mark == 0]
    for row in zeroed:
        decide(draft, cohort, row, ("mark",), None)
    if zeroed:
        return say("did.author-and-zero", name=name, absent=", ".join(row.name for row in zeroed))
    return say("did.author", name=name)


def _ids(cohort: Cohort) -> dict[str, str]:
    return {name: p.id for p in cohort.memory.people for name in (p.id, *p.also)}


def _owners(row: Row) -> list[str]:
    """Nobody, for work that the roster does not know."""
    if "unmatched" in row.flags | row.dismissed:
        return []
    owners = (owner for handin in row.claim.handins for owner in handin.owners)
    return list(dict.fromkeys([row.id, *owners]))
