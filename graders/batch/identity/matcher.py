"""Who on the roster a hand-in belongs to: on an exact id or a full, unambiguous name, or nobody."""

import re
from collections import Counter, defaultdict

from msgspec import Struct, field

from graders.batch.identity.labels import Names, aliases, halves
from graders.batch.intake.handin import Clues, Handin
from graders.batch.intake.roster import Person
from graders.batch.names import (
    holds,
    is_short_number,
    name_key,
    resemble,
    without_copy_number,
    words,
)
from graders.text import fold

# Moodle escapes a group's name for HTML, then drops what a file name cannot hold.
_LOST_IN_FILE_NAMES = re.compile(r"&?(?:amp|lt|gt|quot|#0?39);|[&<>\"`|':\\/]")
_REPLACED_BY_VPL = re.compile(r"[?.,:*\\<>|/]")
_ANONYMOUS = re.compile(r"(part[ie]cip|teilnehm|deelnem)\w*( ?\w{1,2})?( \d+)?", re.IGNORECASE)
_COMMON_FROM = 3
_MOST_AUTHORS = 8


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
        self._by_key = _by_key(people)
        self._teams: dict[str, list[Person]] = defaultdict(list)
        self._kinds_of_key: set[str] = set()
        for person in (person for person in people if person.row is not None):
            self._kinds_of_key |= person.keys.keys()
            if person.group:
                self._teams[person.group].append(person)
        self._numbers: dict[str, set[str]] = defaultdict(set)
        self._common = _common_words(handins)
        self._agreement: Counter[str] = Counter()
        """By source, how many more names agree with their ids than do not."""
        for handin in handins:
            if handin.platform == "moodle":
                self._numbers[_as_file_name(handin.name)].add(handin.number)
            if numbered := self._with_number(handin):
                self._agreement[handin.source] += 1 if _agrees(handin, numbered) else -1

    def find(self, handin: Handin) -> Match:
        if handin.platform == "moodle" and self._has_teams:
            return self._team(handin)
        if handin.number_kind in self._kinds_of_key:
            return self._numbered(handin)
        people = self._with_login(handin)
        if len(people) == 1 and (
            handin.name == handin.login or resemble(handin.name, people[0].name)
        ):
            return Match(people)
        match = self._named(handin)
        if any(_contradicts(handin, person) for person in match.owners):
            return Match(likely=match.owners)
        return match

    def _with_login(self, handin: Handin) -> list[Person]:
        """Or with the student number, or the login that an address starts with."""
        login = fold(handin.login)
        kind = "vpl login" if handin.platform == "vpl" else "alias"
        starts = self._by_key.get(("login", login.partition("@")[0]), [])
        return (
            self._by_key.get((kind, login))
            or self._by_key.get(("number", fold(handin.student_number)))
            or [person for person in starts if "email" not in person.keys]
        )

    def _numbered(self, handin: Handin) -> Match:
        person = self._with_number(handin)
        if person and _agrees(handin, person):
            return Match([person])
        # Canvas's ids are the same everywhere. Moodle's may be teams', or another site's, and
        # in a quiz's file name the id may have run into the name.
        is_trusted = self._agreement[handin.source] >= 0
        if person and (
            handin.platform == "canvas" or (is_trusted and resemble(handin.name, person.name))
        ):
            return Match([person], remark="name-differs")
        return self._question(handin)

    def _with_number(self, handin: Handin) -> Person | None:
        people = self._by_key.get((handin.number_kind, handin.number), [])
        people = [person for person in people if person.row is not None] or people
        return people[0] if len(people) == 1 else None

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
        name = _written_name(handin)
        label = f"{name} groupe {handin.group}" if handin.group else name
        is_alone = len(words(name)) == 1
        if authors := self._authors(label, is_alone):
            return Match(authors, by_name=True, remark="shared" if authors[1:] else "")
        parts = halves(label)[:_MOST_AUTHORS]
        found = {part: self._authors(part, is_alone) for part in parts if parts[1:]}
        if not (authors := [person for people in found.values() for person in people]):
            return self._question(handin)
        likely = [p for part in parts if not found[part] for p in self._likely(part)[0]]
        return Match(authors, likely, is_close=False, by_name=True, remark="shared")

    def _authors(self, label: str, is_alone: bool) -> list[Person]:
        """Unless it `is_alone` in a name, a word that could be about the work proves nothing."""

        def is_weak(text: str) -> bool:
            return not is_alone and (is_short_number(text) or self._clues.is_about_work(text))

        for text in (label, self._clues.without_exercises(label)):
            if found := self._names.authors(text, self._is_noise, is_weak):
                return [self._people[index] for index in found]
        return []

    def _is_noise(self, word: str) -> bool:
        if self._names.is_part_of_a_name(word) and not word.isdigit():
            return False
        is_code = bool(re.fullmatch(r"[a-z]{0,4}\d+[a-z]?|\d+[a-z]{1,3}\d*", word))
        return (
            is_code or word in self._common or self._clues.is_about_work(word.rstrip("0123456789"))
        )

    def _question(self, handin: Handin) -> Match:
        teams = (team for group, team in self._teams.items() if words(group) == words(handin.name))
        if members := [person for team in teams for person in team]:
            return Match(likely=members)
        likely, is_close = self._likely(_written_name(handin))
        if known := self._with_login(handin):
            return Match(likely=known)
        return Match(likely=likely, is_close=is_close)

    def _likely(self, label: str) -> tuple[list[Person], bool]:
        found, is_close = self._names.likely(label)
        return [self._people[index] for index in found], is_close


def _by_key(people: list[Person]) -> dict[tuple[str, str], list[Person]]:
    found = defaultdict(list)
    for person in people:
        keys = set(person.keys.items())
        for alias in aliases(person):
            keys |= {("alias", alias), ("vpl login", _REPLACED_BY_VPL.sub("_", alias))}
        for key in keys:
            found[key].append(person)
    return found


def _common_words(handins: list[Handin]) -> set[str]:
    """Those that start most of a source's names, as a title does in GitHub's clones."""
    sizes = Counter(handin.source for handin in handins)
    names = [(handin.source, words(handin.name)) for handin in handins]
    starts = Counter((source, *parts[:n]) for source, parts in names for n in range(1, len(parts)))
    return {
        start[-1]
        for start, count in starts.items()
        if count >= _COMMON_FROM and count * 2 > sizes[start[0]]
    }


def _written_name(handin: Handin) -> str:
    """An address may start with a whole name."""
    if not handin.platform:
        return without_copy_number(handin.name)
    return handin.name.partition("@")[0] if handin.name == handin.login else handin.name


def _contradicts(handin: Handin, person: Person) -> bool:
    """Whether the roster gives them another login, address or number than the platform does."""
    theirs = {_REPLACED_BY_VPL.sub("_", alias) for alias in aliases(person)}
    said = {
        "email" if "@" in handin.login else "login": _REPLACED_BY_VPL.sub("_", fold(handin.login)),
        "number": fold(handin.student_number),
    }
    if "@" in handin.login and "@" in person.keys.get("login", ""):
        said["login"] = said["email"]
    return any(key and kind in person.keys and key not in theirs for kind, key in said.items())


def _agrees(handin: Handin, person: Person) -> bool:
    names = (handin.name, person.name)
    if handin.name == handin.number or person.is_anonymous or any(map(_ANONYMOUS.fullmatch, names)):
        return True
    # Canvas drops accented letters from the names of a quiz's files.
    if handin.platform == "canvas-quiz" and holds(handin.name, _ascii(person.name) or person.name):
        return True
    own = set(words(handin.name))
    return holds(*names) or (len(own) > 1 and own < set(words(person.name)))


def _ascii(name: str) -> str:
    return " ".join(words(name.encode("ascii", "ignore").decode()))


def _as_file_name(group: str) -> str:
    return " ".join(_LOST_IN_FILE_NAMES.sub("", group).replace("_", " ").split())
