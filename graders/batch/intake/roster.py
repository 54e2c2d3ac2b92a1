"""A class list: a Moodle worksheet, a Canvas gradebook, or plain names."""

import re
from pathlib import Path
from typing import Literal

from msgspec import Struct, field

from graders.batch.intake.columns import columns_of
from graders.batch.intake.table import Table
from graders.batch.names import words
from graders.errors import InputError
from graders.text import fold, printable

_NOT_A_PERSON = re.compile(r"points possible|student test|test student|totale?|moyenne.*|average")
_PARTICIPANT = re.compile(r"(part[ie]cip|teilnehm|deelnem)\D*\d+", re.IGNORECASE)
_HEADER_WITHIN = 20
_DETAILS = 12
# Shorter numbers may be ranks in the list, which change when it is sorted.
_SHORTEST_NUMBER = 4


class Person(Struct, kw_only=True, omit_defaults=True):
    id: str = ""
    name: str
    keys: dict[str, str] = field(default_factory=dict)
    """What no two people share: `moodle` or `canvas` id, `email`, `login`, student `number`."""
    group: str = ""
    details: dict[str, str] = field(default_factory=dict)
    """A plain list's other cells, which may tell namesakes apart."""
    listed: bool = False
    """Whether a roster has ever named them."""
    row: int | None = None
    """Their place in the latest roster."""
    also: list[str] = field(default_factory=list)
    """Other ids under which decisions have been written for them."""
    content: str = ""
    """That of their latest work."""

    @property
    def is_anonymous(self) -> bool:
        """Under anonymous marking, Moodle shows a word and their number."""
        return "moodle" in self.keys and self.name.endswith(self.keys["moodle"])


class Roster:
    def __init__(self, path: Path) -> None:
        self.table = Table(path)
        rows = self.table.rows
        found = [columns_of(rows[n], rows[n + 1 :]) for n in range(len(rows[:_HEADER_WITHIN]))]
        names = {"identifier", "full", "last", "first", "graded"}
        headers = [n for n, columns in enumerate(found) if columns.keys() & names]
        self.header = max(headers, key=lambda n: len(found[n]), default=-1)
        self.headings = rows[self.header] if headers else []
        self.columns = found[self.header] if headers else _unheaded(rows, path)
        below = [n for n in range(self.header + 1, len(rows)) if rows[n] != self.headings]
        self.kind = self._kind(below)
        self.people = [person for n in below if (person := self._person(n))]
        if not self.people:
            raise InputError("empty-roster", path=str(path))
        self._drop_shared_keys(path)

    @property
    def has_teams(self) -> bool:
        return self.kind == "moodle" and any(person.group for person in self.people)

    def cell(self, row: int, column: str | int) -> str:
        return " ".join(printable(self.raw_cell(row, column)).split())

    def raw_cell(self, row: int, column: str | int) -> str:
        cells = self.table.rows[row]
        index = self.columns.get(column, len(cells)) if isinstance(column, str) else column
        return cells[index] if index < len(cells) else ""

    def _kind(self, rows: list[int]) -> Literal["moodle", "canvas", "plain"]:
        columns = self.columns
        folded = [fold(heading) for heading in self.headings]
        if {"id", "section"} <= set(folded) and folded[0] in ("student", "lastname"):
            return "canvas"
        first = columns.get("identifier", columns.get("id"))
        if first is None or "grade" not in columns:
            return "plain"
        has_participants = any(_PARTICIPANT.fullmatch(self.cell(n, first)) for n in rows)
        if has_participants or "graded" in columns or {"identifier", "maximum"} <= columns.keys():
            columns["identifier"] = first
            return "moodle"
        return "plain"

    def _person(self, row: int) -> Person | None:
        split = " ".join(filter(None, (self.cell(row, "last"), self.cell(row, "first"))))
        name = self.cell(row, "full") or split or self.cell(row, "identifier")
        if not words(name) or _NOT_A_PERSON.fullmatch(" ".join(words(name))):
            return None
        if (keys := self._keys(row)) is None:
            return None
        details = self._details(row) if self.kind == "plain" else {}
        # In a worksheet, a group is a team.
        group = self.cell(
            row, "group" if "group" in self.columns or self.kind == "moodle" else "class"
        )
        return Person(name=name, keys=keys, group=group, details=details, listed=True, row=row)

    def _keys(self, row: int) -> dict[str, str] | None:
        """None for a row of a platform's file that lacks the platform's id."""
        identifier, number = self.cell(row, "identifier"), _as_id(self.cell(row, "id"))
        keys = {"email": self.cell(row, "email"), "login": self.cell(row, "login").lstrip("#")}
        if self.kind == "plain":
            keys["login"] = keys["login"] or identifier
            keys["number"] = number if len(number) >= _SHORTEST_NUMBER else ""
        elif digits := re.search(r"\d+$", identifier if self.kind == "moodle" else number):
            keys[self.kind] = digits[0]
            keys["number"] = number if self.kind == "moodle" and number != identifier else ""
        else:
            return None
        return {kind: fold(key) for kind, key in keys.items() if words(key)}

    def _details(self, row: int) -> dict[str, str]:
        known = {self.columns.get(role) for role in ("full", "last", "first", "group", "grade")}
        return {
            "id" if n == self.columns.get("id") else fold(heading): fold(self.cell(row, n))[:60]
            for n, heading in enumerate(self.headings[:_DETAILS])
            if n not in known and self.cell(row, n)
        }

    def _drop_shared_keys(self, path: Path) -> None:
        """A parent's address, or a column of ranks, identifies nobody."""
        holders: dict[tuple[str, str], list[Person]] = {}
        for person in self.people:
            for item in person.keys.items():
                holders.setdefault(item, []).append(person)
        for (kind, key), people in holders.items():
            if len(people) > 1 and kind == self.kind:
                raise InputError("repeated-id", path=str(path), id=key)
            for person in people if len(people) > 1 else ():
                del person.keys[kind]
        ranks = [str(n) for n in range(1, len(self.people) + 1)]
        for heading in list(self.people[0].details):
            if [person.details.get(heading) for person in self.people] == ranks:
                for person in self.people:
                    del person.details[heading]


def _as_id(cell: str) -> str:
    """As it was before a spreadsheet took it for a quantity."""
    cell = re.sub(r"^#(?=[A-Za-z]*\d+$)", "", cell)  # Brightspace guards its ids from just that.
    if re.fullmatch(r"\d{1,3}([ ,.]\d{3})+", cell):
        return re.sub(r"\D", "", cell)
    if whole := re.fullmatch(r"(\d+)[.,]00?", cell):
        return whole[1]
    return "" if re.match(r"#|\d[.,]\d+e\+", cell, re.IGNORECASE) else cell


def _unheaded(rows: list[list[str]], path: Path) -> dict[str, int]:
    """With no heading, one or two columns can only be names."""
    used = sorted({n for row in rows for n, cell in enumerate(row) if cell})
    if len(used) > 2 or any(re.search(r"[\d@]", cell) for row in rows for cell in row):
        raise InputError("no-name-column", path=str(path))
    return dict(zip(("last", "first"), used, strict=False))
