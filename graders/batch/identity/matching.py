"""Who on the roster a hand-in belongs to: on an exact id or a full, unambiguous name, or nobody."""

import re
from collections import Counter, defaultdict

from msgspec import Struct, field

from graders.batch.identity.labels import Names, aliases, halves
from graders.batch.intake.handin import Clues, Handin
from graders.batch.intake.roster import Person
from graders.batch.names import holds, name_key, resemble, without_copy_number, words
from graders.text import fold

# Moodle escapes a group's name for HTML, then drops what a file name cannot hold.
_LOST_IN_FILE_NAMES = re.compile(r"&?(?:amp|lt|gt|quot|#0?39);|[&<>\"`|':\\/]")
_ANONYMOUS = re.compile(r"(part[ie]cip|teilnehm|deelnem)\w*( ?\w{1,2})?( \d+)?", re.IGNORECASE)
_COMMON_FROM = 3


class Match(Struct):
    owners: list[Person] = field(default_factory=list)
    likely: list[Person] = field(default_factory=list)
    is_close: bool = True
    """False when the likely people share only one word with the label."""
    by_name: bool = False
    remark: str = ""
    """The code of a flag, for a match that holds but deserves a look."""


class Matcher:
    def __init__(self, people: list[Person], has_teams: bool, handins: list[Handin], clues: Clues):
        self._people, self._has_teams, self._clues = people, has_teams, clues
        self._names = Names(people)
        self._by_key: dict[tuple[str, str], list[Person]] = defaultdict(list)
        self._teams: dict[str, list[Person]] = defaultdict(list)
        for person in people:
            for key in {*person.keys.items(), *(("login", alias) for alias in aliases(person))}:
                self._by_key[key].append(person)
            if person.group and person.row is not None:
                self._teams[person.group].append(person)
        self._platforms = {kind for p in people if p.row is not None for kind in p.keys}
        self._numbers: dict[str, set[str]] = defaultdict(set)
        for handin in handins:
            if handin.platform == "moodle":
                self._numbers[_as_file_name(handin.name)].add(handin.number)
        self._common = self._common_words(handins)
        self._agreement: Counter[str] = Counter()
        """By source, how many more names agree with their ids than do not."""
        for handin in handins:
            if holder := self._holder(handin):
                self._agreement[handin.source] += 1 if _agrees(handin, holder) else -1

    def find(self, handin: Handin) -> Match:
        if handin.platform == "moodle" and self._has_teams:
            return self._team(handin)
        if handin.platform in self._platforms:
            return self._numbered(handin)
        holders = self._by_key.get(("login", fold(handin.login)), [])
        if len(holders) == 1 and (
            handin.name == handin.login or resemble(handin.name, holders[0].name)
        ):
            return Match(holders)
        match = self._named(handin)
        if handin.login and any(self._contradicts(handin, person) for person in match.owners):
            return Match(likely=match.owners)
        return match

    def _contradicts(self, handin: Handin, person: Person) -> bool:
        return "login" in person.keys and fold(handin.login) not in aliases(person)

    def _numbered(self, handin: Handin) -> Match:
        holder = self._holder(handin)
        if holder and _agrees(handin, holder):
            return Match([holder])
        # Canvas's ids are the same everywhere. Moodle's may be teams', or another site's.
        is_trusted = self._agreement[handin.source] >= 0
        if holder and (
            handin.platform == "canvas" or (is_trusted and resemble(handin.name, holder.name))
        ):
            return Match([holder], remark="name-differs")
        return self._question(handin)

    def _holder(self, handin: Handin) -> Person | None:
        holders = self._by_key.get((handin.platform, handin.number), [])
        holders = [person for person in holders if person.row is not None] or holders
        return holders[0] if len(holders) == 1 else None

    def _team(self, handin: Handin) -> Match:
        """The number is the group's, and may well be some participant's too."""
        name = _as_file_name(handin.name)
        groups = [group for group in self._teams if _as_file_name(group) == name]
        if not groups:
            groups = [g for g in self._teams if fold(_as_file_name(g)) == fold(name)]
            groups = [g for g in groups if _as_file_name(g) not in self._numbers]
        members = [person for group in groups for person in self._teams[group]]
        if groups:
            is_clear = len(groups) == len(self._numbers[name]) == 1
            return Match(members) if is_clear else Match(likely=members)
        # Older versions give each member a copy, named after both the group and the member.
        for person in self._by_key.get(("moodle", handin.number), ()):
            own = name_key(person.name), name_key(f"{_as_file_name(person.group)} {person.name}")
            if name_key(name) in own:
                return Match([person])
        return self._question(handin)

    def _named(self, handin: Handin) -> Match:
        label = handin.name if handin.platform else without_copy_number(handin.name)
        label = f"{label} groupe {handin.group}" if handin.group else label
        if authors := self._authors(label):
            return Match(authors, by_name=True, remark="shared" if authors[1:] else "")
        parts = halves(label)
        authors = [
            person for part in parts[: 8 if parts[1:] else 0] for person in self._authors(part)
        ]
        if not authors:
            return self._question(handin)
        unread = [part for part in parts if not self._authors(part)]
        likely = [self._people[n] for part in unread for n in self._names.likely(part)[0]]
        return Match(authors, likely, is_close=False, by_name=True, remark="shared")

    def _authors(self, label: str) -> list[Person]:
        readings = (
            self._names.authors(text, self._is_noise)
            for text in (label, self._clues.without_exercises(label))
        )
        return [self._people[index] for index in next(filter(None, readings), ())]

    def _is_noise(self, word: str) -> bool:
        if self._names.is_part_of_a_name(word) and not word.isdigit():
            return False
        is_code = bool(re.fullmatch(r"[a-z]{0,4}\d+[a-z]?|\d+[a-z]{1,3}\d*", word))
        return (
            is_code or word in self._common or self._clues.is_about_work(word.rstrip("0123456789"))
        )

    def _question(self, handin: Handin) -> Match:
        team = [
            p for g, team in self._teams.items() if words(g) == words(handin.name) for p in team
        ]
        likely, is_close = self._names.likely(handin.name)
        return Match(
            likely=team or [self._people[n] for n in likely], is_close=is_close or bool(team)
        )

    def _common_words(self, handins: list[Handin]) -> set[str]:
        """Those that start most of a source's names, as a title does in GitHub's clones."""
        sizes = Counter(handin.source for handin in handins)
        names = [(handin.source, words(handin.name)) for handin in handins]
        starts = Counter(
            (source, *parts[:n]) for source, parts in names for n in range(1, len(parts))
        )
        return {
            start[-1]
            for start, count in starts.items()
            if count >= _COMMON_FROM and count * 2 > sizes[start[0]]
        }


def _agrees(handin: Handin, person: Person) -> bool:
    names = (handin.name, person.name)
    if handin.name == handin.number or any(map(_ANONYMOUS.fullmatch, names)):
        return True
    own = set(words(handin.name))
    return holds(*names) or (len(own) > 1 and own < set(words(person.name)))


def _as_file_name(group: str) -> str:
    return " ".join(_LOST_IN_FILE_NAMES.sub("", group).replace("_", " ").split())
