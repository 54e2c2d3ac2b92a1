"""The decisions about one student."""

import re
from collections.abc import Callable
from functools import cached_property
from itertools import starmap

from graders.batch.cohort import Cohort
from graders.batch.settle import agenda
from graders.batch.settle.draft import Draft, Key
from graders.batch.settle.marks import Part, Row
from graders.batch.settle.overrides import Decision, Override
from graders.errors import InputError
from graders.report.source_code import Listing
from graders.review.forms import Form, require, stamp

_QUOTED_CHARACTERS = 200


def work_of(row: Row) -> str:
    return stamp(*(part.result.digest for part in row.parts))


def shown_row(form: Form, cohort: Cohort) -> Row:
    """The student that the form names, as long as their work is what its page showed."""
    row = cohort.by_id.get(form["student"])
    if not row or work_of(row) != form["work"]:
        raise InputError("other-work-since")
    return row


def decide(draft: Draft, cohort: Cohort, row: Row, key: Key, value: object) -> None:
    """For this student alone. Those who share their work keep what was decided about it."""
    own = []
    for name in row.claim.ids:
        partners = [r for r in cohort.rows if r is not row and name in r.claim.ids]
        if not partners or name == row.id:
            own.append(name)
        elif shared := draft.get(("students", name, *key)):
            for partner in partners:
                _inherit(draft, partner, key, shared)
            draft.set(("students", name, *key), None)
    holding = [name for name in own if draft.get(("students", name, *key))]
    for index, name in enumerate(holding or [_entry_of(draft, row)]):
        draft.set(("students", name, *key), None if index else value)


def _inherit(draft: Draft, row: Row, key: Key, shared: object) -> None:
    place = ("students", _entry_of(draft, row), *key)
    draft.set(place, row.override.comment if key == ("comment",) else draft.get(place) or shared)


def _entry_of(draft: Draft, row: Row) -> str:
    """The name under which the file already knows them, or else their id."""
    names = (row.id, *row.person.also)
    return next((name for name in names if draft.get(("students", name))), row.id)


class StudentActions:
    def __init__(self, form: Form, draft: Draft, cohort: Cohort) -> None:
        self._form, self._draft, self._cohort = form, draft, cohort
        self.row = shown_row(form, cohort)
        self.by_name: dict[str, Callable[[], None]] = {
            "check": self._check,
            "mark": self._mark,
            "adjust": self._adjust,
            "comment": self._comment,
            "line": self._line,
            "extension": self._extension,
            "days-late": self._days_late,
            "dismiss": self._dismiss,
        }

    @cached_property
    def _part(self) -> Part:
        named = [part for part in self.row.parts if part.exercise.id == self._form["exercise"]]
        require(named)
        return named[0]

    def _scope(self) -> tuple[Key, Decision, float]:
        """Where the decision goes in an entry, what is decided there now, and its total."""
        if self._cohort.task.assignment and self._form["exercise"]:
            part = self._part
            return ("exercises", part.exercise.id), part.decision, part.exercise.spec.points
        return (), self.row.override, self._cohort.task.points

    def _set(self, key: Key, value: object) -> None:
        decide(self._draft, self._cohort, self.row, key, value)

    def _check(self) -> None:
        form = self._form
        points = {check.id: check.points for check in self._part.exercise.spec.checks}
        require(set(form.all("check")) <= points.keys())
        for check in form.all("check"):
            is_word = form.value in ("passed", "failed")
            value = form.value if is_word else form.number(0, points[check])
            self._set((*self._scope()[0], "checks", check), value)

    def _mark(self) -> None:
        place, decision, out_of = self._scope()
        mark = self._form.number(0, out_of)
        self._form.require_number_seen(decision.mark)
        self._set((*place, "mark"), mark)

    def _adjust(self) -> None:
        place, decision, out_of = self._scope()
        points = self._form.number(-out_of, out_of)
        self._form.require_number_seen(decision.adjust or None)
        self._set((*place, "adjust"), points if float(points or 0) else None)

    def _comment(self) -> None:
        self._form.require_text_seen(self.row.override.comment)
        self._set(("comment",), self._form.value)

    def _line(self) -> None:
        """`key` is where the comment is stored, if it has since followed its code to `line`."""
        form, comments, place = self._form, self._part.decision.lines, self._form["line"]
        key = form["key"] if form["key"] in comments else place
        for present in filter(None, map(comments.get, (key, place))):
            form.require_text_seen(present.comment)
        self._set((*self._scope()[0], "lines", key), None)
        if form.value:
            code = self._code_at(place).strip()[:_QUOTED_CHARACTERS]
            said = {"comment": form.value} | ({"code": code} if code else {})
            self._set((*self._scope()[0], "lines", place), said)

    def _code_at(self, place: str) -> str:
        name, _, number = place.rpartition(":")
        files = starmap(Listing.of, self._cohort.code(self.row, self._part).items())
        lines = next((listing.lines for listing in files if listing.key == name), [])
        require(number.isdecimal() and 0 < int(number) <= len(lines))
        return lines[int(number) - 1]

    def _extension(self) -> None:
        extension = self._form.value
        if extension and Override(extension=extension).extra_time is None:
            raise InputError("bad-extension")
        self._form.require_text_seen(self.row.override.extension)
        self._set(("extension",), extension)

    def _days_late(self) -> None:
        days = self._form.value
        if not re.fullmatch("[0-9]{0,3}", days):
            raise InputError("bad-days")
        self._form.require_number_seen(self.row.override.days_late)
        self._set(("days-late",), days and str(int(days)))

    def _dismiss(self) -> None:
        row, code = self.row, self._form["flag"]
        require(code in row.flags | row.dismissed and agenda.can_dismiss(row, code))
        require(self._form.value in ("", agenda.stamp(row, code)))
        self._set(("dismissed", code), self._form.value)
