"""One row per student: the single source of every mark that is exported."""

import hashlib
from collections import defaultdict

import msgspec
from msgspec import Struct, field

from graders.batch.jobs import Outcome
from graders.batch.layouts import Handin
from graders.batch.names import name_key, slug
from graders.batch.overrides import Override, settle
from graders.batch.roster import Person, Roster
from graders.batch.store import State
from graders.results import Phrase, Report, say, tidy


class Work(Struct):
    """What one hand-in came to."""

    handin: Handin
    outcome: Outcome = field(default_factory=Outcome)
    digest: str = ""
    fingerprint: str = ""
    other_entries: list[str] = field(default_factory=list)


class Row(Struct, kw_only=True):
    id: str
    name: str
    work: Work | None
    person: Person | None = None
    settled: Report | None = None
    """The report, after the instructor's decisions on its checks."""
    mark: float | None = None
    comment: str = ""
    flags: dict[str, Phrase] = field(default_factory=dict)
    """Why a person should look, by a stable code."""

    @property
    def report(self) -> Report | None:
        return self.work.outcome.report if self.work else None

    @property
    def problem(self) -> str | None:
        return self.work.outcome.problem if self.work else "missing"


def build(works: list[Work], roster: Roster | None) -> list[Row]:
    """In the roster's order, then those who match nobody in it."""
    by_id = {work.handin.id: work for work in works}
    matched = roster.match([work.handin for work in works]) if roster else {}
    taken, rows = set(by_id), []
    for person in roster.people if roster else ():
        handin = matched.get(person.row)
        is_own = handin and sum(other is handin for other in matched.values()) == 1
        if handin and is_own:
            row_id = handin.id
        else:
            row_id = base = person.platform_id or slug(person.name)
            while row_id in taken:
                row_id = f"{base}-{person.row + 1}" if row_id == base else row_id + "x"
            taken.add(row_id)
        rows.append(
            Row(
                id=row_id,
                name=person.name,
                work=by_id[handin.id] if handin else None,
                person=person,
            )
        )
    claimed = {handin.id for handin in matched.values()}
    for work in sorted(works, key=lambda work: (name_key(work.handin.name), work.handin.id)):
        if work.handin.id not in claimed:
            flags = {"unmatched": say("flag.unmatched")} if roster else {}
            rows.append(Row(id=work.handin.id, name=work.handin.name, work=work, flags=flags))
    return rows


def mark(rows: list[Row], overrides: dict[str, Override], state: State, out_of: float) -> None:
    for row in rows:
        override = overrides.get(row.id, Override())
        row.comment = override.comment.strip()
        row.settled = report = row.report and settle(row.report, override.checks)
        doubts = _doubts(row, override)
        if override.mark is not None:
            row.mark = tidy(override.mark)
        elif report and not doubts:
            row.mark = tidy(min(max(report.score + override.adjust, 0), out_of))
        else:
            row.flags = doubts | row.flags
        if row.id not in overrides and row.work:
            row.flags |= _remarks(row.work)
        elif row.id in overrides and _has_changed(row, override, state):
            row.flags["changed"] = say("flag.changed")


def flag_likenesses(rows: list[Row], models: set[str], starters: set[str]) -> None:
    """`models` and `starters` are the fingerprints of the references and of the starters."""
    groups: dict[str, list[Row]] = defaultdict(list)
    for row in rows:
        if row.work and row.work.fingerprint not in ("", *starters):
            groups[row.work.fingerprint].append(row)
    for fingerprint, group in groups.items():
        for row in group:
            others = [other.name for other in group if other.work is not row.work]
            if fingerprint in models:
                row.flags["like-reference"] = say("flag.like-reference")
            elif others:
                names = ", ".join(others[:5]) + (", …" if others[5:] else "")
                row.flags["identical"] = say("flag.identical", names=names)


def _doubts(row: Row, override: Override) -> dict[str, Phrase]:
    """What keeps the automatic mark from being final."""
    if not (report := row.settled):
        message = row.work.outcome.message if row.work else None
        return {row.problem or "": message or say("flag.missing")}
    if any(check.status == "error" and check.counts for check in report.checks):
        return {"grader-fault": say("report.has-error")}
    if report.undecided:
        waiting = [
            check.id for check in report.checks if check.counts and check.status == "undecided"
        ]
        return {
            "undecided": say("flag.undecided", points=report.undecided, checks=", ".join(waiting))
        }
    if not report.starts and not (override.checks or override.adjust):
        return {"never-starts": say("flag.never-starts", score=report.score)}
    return {}


def _remarks(work: Work) -> dict[str, Phrase]:
    remarks = {}
    if work.other_entries and work.outcome.report:
        others = ", ".join(work.other_entries[:5])
        remarks["ambiguous-entry"] = say(
            "flag.ambiguous", entry=work.outcome.report.entry, others=others
        )
    if work.handin.resubmitted:
        remarks["resubmitted"] = say("flag.resubmitted")
    return remarks


def _has_changed(row: Row, override: Override, state: State) -> bool:
    """Since this override was first seen. Editing it in any way shows that it has been reviewed."""
    own = hashlib.sha256(msgspec.json.encode(override)).hexdigest()[:16]
    current = row.work.digest if row.work else ""
    if state.overrides.get(row.id, ("", ""))[0] != own:
        state.overrides[row.id] = (own, current)
    return state.overrides[row.id][1] != current
