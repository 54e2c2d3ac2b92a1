"""What a student's page in the app needs beyond their row."""

from collections.abc import Iterable

from msgspec import Struct

from graders.batch.settle.faults import Fault, Member
from graders.batch.settle.marks import Part, Row
from graders.batch.standing import Standing
from graders.results import CheckResult
from graders.review.groups import groups_of
from graders.similarity import Pair


class Walk(Struct, frozen=True):
    """A place in the list that is being gone through."""

    name: str
    position: int
    count: int
    previous: str | None
    next: str | None

    @classmethod
    def at(cls, index: int, listed: list[str]) -> "Walk":
        around = [None, *listed, None]
        return cls("", index + 1, len(listed), around[index], around[index + 2])


def walk(standing: Standing, row: Row, name: str, order: Iterable[str]) -> Walk:
    """In the queue, going on passes over those who are settled, and going back does not."""
    ids, left = list(standing.by_id), None
    if name == "queue":
        listed, left = [i for i in order if i in standing.by_id], {r.id for r in standing.queue}
    else:
        group = groups_of(standing).get(name) if name else None
        listed = [*dict.fromkeys(member.row.id for member in group.members)] if group else []
    if row.id not in listed:
        name, listed, left = "", ids, None
    at = listed.index(row.id)
    following = (i for i in listed[at + 1 :] if left is None or i in left)
    return Walk(name, at + 1, len(listed), listed[at - 1] if at else None, next(following, None))


class Dossier:
    def __init__(self, standing: Standing, row: Row) -> None:
        self._standing, self._row = standing, row

    def faults(self, part: Part) -> list[tuple[Fault, Member]]:
        """What awaits a decision first, then by cost."""
        own = [(f, m) for f in self._standing.faults for m in f.members if m.part is part]
        return sorted(
            own,
            key=lambda pair: (pair[1].problem.lead.status != "undecided", -pair[1].problem.cost),
        )

    def checks(self, part: Part) -> dict[str, CheckResult]:
        return {check.id: check for check in (part.settled.checks if part.settled else ())}

    def pairs(self) -> list[tuple[int, Pair]]:
        return [
            (index, pair)
            for index in range(len(self._row.parts))
            for pair in self._standing.likeness(index).pairs
            if pair.flagged and self._row.id in (pair.one, pair.other)
        ]

    def givers(self) -> dict[str, list[str]]:
        """The entries that say whose work this is, each with its authors; or else the row's own."""
        standing, own = self._standing, set(self._row.claim.ids)
        ids = {name: p.id for p in standing.memory.people for name in (p.id, *p.also)}
        found = {
            name: [ids[author] for author in authors if author in ids]
            for name, authors in standing.decisions.authors.items()
            if authors and name in ids and (name in own or own.intersection(authors))
        }
        return found or ({self._row.id: []} if self._row.claim.handins else {})

    def candidates(self) -> list[tuple[str, list[Row]]]:
        """Who may be the author, the likeliest first."""
        groups: dict[str, list[Row]] = {"likely": [], "without-work": [], "others": []}
        for row in self._standing.rows:
            flag = row.flags.get("possible-work")
            is_likely = flag and flag.values["holder"] == self._row.id
            groups["likely" if is_likely else "others" if row.has_work else "without-work"].append(
                row
            )
        return [(name, rows) for name, rows in groups.items() if rows]

    def likely(self) -> list[tuple[Row, list[str]]]:
        """Those whom this work may be from, each with the authors that it would then have."""
        return [
            (row, authors_in(str(row.flags["possible-work"].values["authors"])))
            for row in dict(self.candidates()).get("likely", ())
        ]


def authors_in(written: str) -> list[str]:
    return written.strip("[]").split(", ")
