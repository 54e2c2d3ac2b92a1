"""From a form that was sent to the changes that it makes in overrides.yaml."""

import hashlib
import re
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import starmap

import msgspec
from werkzeug.datastructures import MultiDict

from graders.batch.settle import waiting
from graders.batch.settle.audit import OF_AN_AUDIT
from graders.batch.settle.draft import Draft
from graders.batch.settle.faults import Fault, Member
from graders.batch.settle.marks import WORK_STAMP, Part, Row
from graders.batch.settle.overrides import Decision, Override, Ruling
from graders.batch.standing import Standing
from graders.checks.kinds import described
from graders.errors import InputError
from graders.report.listing import Listing
from graders.results import Phrase, say, tidy
from graders.review.groups import groups_of
from graders.text import printable, shorten

MAX_COMMENT = 10_000
_QUOTED_CHARACTERS = 200


def stamp(*values: object) -> str:
    """A form says what its page showed, so that what was changed elsewhere is not overwritten."""
    return hashlib.sha256(msgspec.json.encode(values)).hexdigest()[:10]


def work_of(row: Row) -> str:
    return stamp(*(part.result.digest for part in row.parts))


class Action:
    def __init__(self, form: "MultiDict[str, str]", draft: Draft, standing: Standing) -> None:
        self._form, self._draft, self._standing = form, draft, standing
        self._value = printable(form.get("value", "").replace("\r\n", "\n")).strip()
        if len(self._value) > MAX_COMMENT:
            raise InputError("long-comment", limit=MAX_COMMENT)

    def perform(self) -> Phrase:
        """Returns what was done, for the undo button."""
        name = self._form.get("do", "")
        for_a_student: dict[str, Callable[[], None]] = {
            "check": self._check,
            "mark": self._mark,
            "adjust": self._adjust,
            "comment": self._comment,
            "line": self._line,
            "author": self._author,
            "extension": self._extension,
            "days-late": self._days_late,
            "dismiss": self._dismiss,
        }
        if name in for_a_student:
            for_a_student[name]()
            return say(f"did.{name}", name=self._row.name)
        for_many = {"group": self._group, "excuse": self._excuse, "inputs": self._inputs}
        self._require(name in for_many)
        for_many[name]()
        return say(f"did.{name}")

    def _require(self, holds: object) -> None:
        if not holds:
            raise InputError("changed-since")

    def _unless_changed(self, present: object) -> None:
        self._require(self._form.get("was") == stamp(present) or present == self._value)

    @cached_property
    def _row(self) -> Row:
        row = self._standing.by_id.get(self._form.get("student", ""))
        if not row or work_of(row) != self._form.get("work"):
            raise InputError("other-work-since")
        return row

    @cached_property
    def _part(self) -> Part:
        named = [p for p in self._row.parts if p.exercise.id == self._form.get("exercise")]
        self._require(named)
        return named[0]

    def _scope(self) -> tuple[tuple[str, ...], Decision, float]:
        """Where the decision goes in an entry, what is decided there now, and its total."""
        if self._standing.task.assignment and self._form.get("exercise"):
            part = self._part
            return ("exercises", part.exercise.id), part.decision, part.exercise.spec.points
        return (), self._row.override, self._standing.task.points

    @cached_property
    def _entries(self) -> list[str]:
        """The student's names in the file, but for those of work that others share."""
        others = {i for row in self._standing.rows if row is not self._row for i in row.claim.ids}
        return [name for name in self._row.claim.ids if name not in others] or [self._row.id]

    def _set(self, key: Sequence[str], value: object) -> None:
        draft, person = self._draft, self._row.person
        holding = [name for name in self._entries if draft.get(("students", name, *key))]
        present = [name for name in (person.id, *person.also) if draft.get(("students", name))]
        for index, name in enumerate(holding or present[:1] or [person.id]):
            draft.set(("students", name, *key), None if index else value)

    def _number(self, low: float, high: float) -> str:
        text = re.sub(r"\s", "", self._value).replace(",", ".").replace("−", "-")
        is_number = re.fullmatch(r"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)", text)
        if text and not (is_number and low <= float(text) <= high):
            raise InputError("bad-points", value=shorten(self._value, 20), low=low, high=high)
        return text and str(tidy(float(text)))

    def _check(self) -> None:
        points = {check.id: check.points for check in self._part.exercise.spec.checks}
        self._require(set(chosen := self._form.getlist("check")) <= points.keys())
        for check in chosen:
            is_word = self._value in ("passed", "failed")
            value = self._value if is_word else self._number(0, points[check])
            self._set((*self._scope()[0], "checks", check), value)

    def _mark(self) -> None:
        place, decision, out_of = self._scope()
        mark = self._number(0, out_of)
        if (mark and float(mark)) != decision.mark:
            self._unless_changed(decision.mark)
        self._set((*place, "mark"), mark)
        if mark:
            self._set((*place, "adjust"), None)

    def _adjust(self) -> None:
        place, decision, out_of = self._scope()
        points = self._number(-out_of, out_of)
        self._require(decision.mark is None)
        if float(points or 0) != decision.adjust:
            self._unless_changed(decision.adjust)
        self._set((*place, "adjust"), points if float(points or 0) else None)

    def _comment(self) -> None:
        self._unless_changed(self._row.override.comment.strip())
        self._set(["comment"], self._value)

    def _line(self) -> None:
        part, place = self._part, self._form.get("line", "")
        name, _, number = place.rpartition(":")
        key = self._form.get("key") or place
        present = part.decision.lines.get(key)
        self._require(present is None or printable(present.comment) in (self._shown, self._value))
        self._set((*self._scope()[0], "lines", key), None)
        if self._value:
            files = starmap(Listing.of, self._standing.code(self._row, part).items())
            lines = next((listing.lines for listing in files if listing.key == name), [])
            self._require(number.isdecimal() and 0 < int(number) <= len(lines))
            self._require(place == key or place not in part.decision.lines)
            code = lines[int(number) - 1].strip()[:_QUOTED_CHARACTERS]
            said = {"comment": self._value} | ({"code": code} if code else {})
            self._set((*self._scope()[0], "lines", place), said)

    @property
    def _shown(self) -> str:
        return self._form.get("was", "").replace("\r\n", "\n")

    def _author(self) -> None:
        entry = self._form.get("entry", "")
        known = {name for p in self._standing.memory.people for name in (p.id, *p.also)}
        authors = list(dict.fromkeys(filter(None, self._form.getlist("author"))))
        self._require({entry, *authors} <= known)
        self._draft.set(("students", entry, "author"), authors if authors[1:] else "".join(authors))

    def _extension(self) -> None:
        self._unless_changed(self._row.override.extension)
        if self._value and Override(extension=self._value).extra_time is None:
            raise InputError("bad-extension")
        self._set(["extension"], self._value)

    def _days_late(self) -> None:
        if not re.fullmatch("[0-9]{0,3}", self._value):
            raise InputError("bad-days")
        self._set(["days-late"], self._value and str(int(self._value)))

    def _dismiss(self) -> None:
        row, code = self._row, self._form.get("flag", "")
        self._require(code in row.flags | row.dismissed and waiting.can_dismiss(row, code))
        self._require(self._value in ("", waiting.stamp(row, code)))
        self._set(["dismissed", code], self._value)

    def _group(self) -> None:
        key = self._form.get("group", "")
        fault = groups_of(self._standing).get(key)
        self._require(
            fault and self._form.get("was") == stamp(self._standing.decisions.groups.get(key))
        )
        assert fault
        points = self._form.get("points", "")
        points = f"{self._form.get('share', '').strip(' %')}%" if points == "share" else points
        if points and Ruling(exercise="", points=points).share is None:
            raise InputError("bad-share")
        self._rule(key, fault, points, self._value)

    def _excuse(self) -> None:
        key = self._form.get("group", "")
        fault = groups_of(self._standing).get(key)
        self._require(fault and self._value in ("waived", "required", ""))
        assert fault
        points = {"waived": "passed", "required": "failed"}.get(self._value, "")
        self._rule(key + OF_AN_AUDIT, fault, points, "")

    def _rule(self, key: str, fault: Fault, points: str, comment: str) -> None:
        """For those whom the page listed, and no one who has joined the group since."""
        ticked = set(self._form.getlist("member"))
        members = [member for member in fault.members if ticket(member) in ticked]
        if not (points or comment):
            return self._draft.set(("groups", key), None)
        self._require(len({ticket(member) for member in members}) == len(ticked))
        if not members:
            raise InputError("nobody-ticked")
        shares: dict[str, dict[str, object]] = {}
        for member in members:
            work = member.part.result.digest[:WORK_STAMP]
            shares[member.row.id] = {"checks": member.checks} | ({"work": work} if work else {})
        lead = fault.example.problem.lead
        ruling = {
            "exercise": fault.example.part.exercise.id,
            "about": lead.mistake or lead.id,
            "points": points,
            "comment": comment,
            "students": shares,
        }
        return self._draft.set(("groups", key), {k: v for k, v in ruling.items() if v})

    def _inputs(self) -> None:
        exercise, kind = self._form.get("exercise", ""), self._form.get("kind", "")
        self._require(exercise in (exercise.id for exercise in self._standing.task.exercises))
        self._require(described(kind) and self._value in ("waived", "required", ""))
        self._draft.set(("inputs", exercise, kind), self._value)


def ticket(member: Member) -> str:
    return f"{member.row.id} {member.part.result.digest[:WORK_STAMP]}"
