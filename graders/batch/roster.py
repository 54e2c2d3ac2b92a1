"""A class list: a Moodle worksheet, a Canvas gradebook, or plain names."""

import re
from pathlib import Path
from typing import Literal

from msgspec import Struct

from graders.batch.layouts import Handin
from graders.batch.names import name_key, spellings, words
from graders.batch.table import Table
from graders.errors import InputError
from graders.text import printable

_HEADINGS = {
    "identifier": "identifier|identifiant",
    "id": "id|numero|no|n|matricule|code permanent|student id|id number|numero d ?(etudiant|identification)",
    "full": "full name|nom complet|student( name)?|eleves?|etudiante?s?|nom (et )?prenom|prenom (et )?nom",
    "last": "noms?( de famille)?|names?|last ?name|surname|family name",
    "first": "prenoms?|first ?name|given name",
    "login": "(adresse )?(de )?(courriel|e ?mail|mel)( address)?|(sis )?login( id)?|username|github",
    "group": "groupe?",
    "grade": "grade|note",
    "maximum": "maximum grade|note maximale",
    "comments": "feedback comments|feedback par commentaires",
    "section": "section",
}
_NOT_A_PERSON = re.compile(r"points possible|student test|test student|totale?|moyenne.*|average")
_HEADER_WITHIN = 20


class Person(Struct, frozen=True):
    row: int
    name: str
    platform_id: str
    aliases: tuple[str, ...]
    group: str


class Roster:
    def __init__(self, path: Path) -> None:
        self.table = Table(path)
        rows = self.table.rows
        found = [_columns(row) for row in rows[:_HEADER_WITHIN]]
        headers = [
            n for n, c in enumerate(found) if c.keys() & {"identifier", "full", "last", "first"}
        ]
        self.header = max(headers, key=lambda n: len(found[n]), default=-1)
        self.columns = found[self.header] if headers else _unheaded(rows, path)
        self.kind: Literal["moodle", "canvas", "plain"] = "plain"
        if {"identifier", "grade"} <= self.columns.keys():
            self.kind = "moodle"
        elif {"id", "section"} <= self.columns.keys() and "ID" in rows[self.header]:
            self.kind = "canvas"
        below = (
            n
            for n in range(self.header + 1, len(rows))
            if not headers or rows[n] != rows[self.header]
        )
        self.people = [person for n in below if (person := self._person(n))]
        if not self.people:
            raise InputError("empty-roster", path=str(path))

    def cell(self, row: int, column: str | int) -> str:
        cells = self.table.rows[row]
        index = self.columns.get(column, len(cells)) if isinstance(column, str) else column
        return " ".join(printable(cells[index]).split()) if index < len(cells) else ""

    def match(self, handins: list[Handin]) -> dict[int, Handin]:
        """By row. Namesakes that no id tells apart match nobody: a guess could swap two marks."""
        index: dict[tuple[str, str], list[Person]] = {}
        for person in self.people:
            keys = {
                ("name", spelling) for spelling in (name_key(person.name), *spellings(person.name))
            }
            keys |= {("name", "".join(words(alias))) for alias in person.aliases}
            for key in (*keys, ("id", person.platform_id), ("group", name_key(person.group))):
                if key[1]:
                    index.setdefault(key, []).append(person)
        claims: dict[int, list[Handin]] = {}
        for handin in handins:
            for person in self._owners(handin, index):
                claims.setdefault(person.row, []).append(handin)
        return {row: claimed[0] for row, claimed in claims.items() if len(claimed) == 1}

    def _owners(self, handin: Handin, index: dict[tuple[str, str], list[Person]]) -> list[Person]:
        # A team's folder carries the group's id, which may also be some participant's.
        if self.kind == "moodle" and (team := index.get(("group", name_key(handin.name)))):
            return team
        if handin.platform_id and self.kind != "plain":
            return index.get(("id", handin.platform_id), [])[:1]
        parts = words(re.sub(r"\(\d+\)", "", handin.name))
        # The name may stand among other words, as in `tp2-dupont-elise`; the longest match wins.
        for length in range(min(len(parts), 8), 0, -1):
            runs = [parts[start : start + length] for start in range(len(parts) - length + 1)]
            keys = [key for run in runs for key in (" ".join(sorted(run)), "".join(run))]
            if found := {
                person.row: person for key in keys for person in index.get(("name", key), ())
            }:
                return list(found.values()) if len(found) == 1 else []
        return []

    def _person(self, row: int) -> Person | None:
        split = " ".join(filter(None, (self.cell(row, "last"), self.cell(row, "first"))))
        name = self.cell(row, "full") or split or self.cell(row, "identifier")
        if not words(name) or _NOT_A_PERSON.fullmatch(" ".join(words(name))):
            return None
        number = re.search(r"\d+$", self.cell(row, "identifier" if self.kind == "moodle" else "id"))
        if self.kind != "plain" and not number:
            return None
        aliases = (
            self.cell(row, "login").partition("@")[0],
            self.cell(row, "identifier"),
            self.cell(row, "id"),
        )
        platform_id = number[0] if number and self.kind != "plain" else ""
        return Person(
            row, name, platform_id, tuple(a for a in aliases if len(a) > 2), self.cell(row, "group")
        )


def _columns(row: list[str]) -> dict[str, int]:
    columns: dict[str, int] = {}
    for index, cell in enumerate(row):
        for role, pattern in _HEADINGS.items():
            if re.fullmatch(pattern, " ".join(words(cell))):
                columns.setdefault(role, index)
    return columns


def _unheaded(rows: list[list[str]], path: Path) -> dict[str, int]:
    """With no heading, one or two columns can only be names."""
    used = sorted({n for row in rows for n, cell in enumerate(row) if cell})
    if len(used) > 2 or any(re.search(r"[\d@]", cell) for row in rows for cell in row):
        raise InputError("no-name-column", path=str(path))
    return dict(zip(("last", "first"), used, strict=False))
