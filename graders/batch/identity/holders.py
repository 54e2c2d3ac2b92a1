"""Work that matches nobody is shown under its own name: it has a holder, with an id of its own."""

from collections import Counter, defaultdict

from graders.batch.identity.matcher import Match
from graders.batch.identity.register import Register
from graders.batch.intake.handin import Handin
from graders.batch.intake.roster import Person
from graders.batch.names import name_key, without_copy_number


def hold_the_rest(register: Register, handins: list[Handin], matches: list[Match]) -> None:
    holders = _Holders(register, handins)
    fresh = [(h, m) for h, m in zip(handins, matches, strict=True) if not (m.owners or h.holder)]
    uses = Counter((handin.source, name_key(handin.name)) for handin, _ in fresh)
    for handin, match in fresh:
        holders.hold(handin, uses[handin.source, name_key(handin.name)] == 1, len(match.likely) > 1)
    holders.rename()


class _Holders:
    def __init__(self, register: Register, handins: list[Handin]) -> None:
        self._register = register
        self._earlier = {person.id: person for person in register.people if not person.listed}
        self._work: dict[str, list[Handin]] = defaultdict(list)
        self._by_name: dict[str, list[Person]] = defaultdict(list)
        self._by_key: dict[tuple[str, str], Person] = {}
        for handin in handins:
            handin.holder = handin.holder if handin.holder in self._earlier else ""
            self._work[handin.holder].append(handin)
        for person in self._earlier.values():
            self._index(person)

    def hold(self, handin: Handin, is_alone: bool, has_namesakes: bool) -> None:
        """`is_alone` when no other folder has this name, and `has_namesakes` when the roster has."""
        holder = self._with_key(handin) or self._with_name(handin, is_alone, has_namesakes)
        if not holder:
            holder = Person(name=handin.name, keys=_keys(handin))
            self._register.give_id(holder, handin.natural_id)
            self._register.people.append(holder)
            self._index(holder)
        handin.holder = holder.id
        self._work[holder.id].append(handin)

    def rename(self) -> None:
        """Each goes by the name that their work has now."""
        for holder in self._earlier.values():
            holder.name = next((handin.name for handin in self._work[holder.id]), holder.name)

    def _index(self, person: Person) -> None:
        self._by_name[_name(person)].append(person)
        self._by_key.update(dict.fromkeys(person.keys.items(), person))

    def _with_key(self, handin: Handin) -> Person | None:
        holder = next(filter(None, map(self._by_key.get, _keys(handin).items())), None)
        is_stranger = holder and name_key(holder.name) != _name(handin)
        return None if is_stranger and handin.platform == "moodle" else holder

    def _with_name(self, handin: Handin, is_alone: bool, has_namesakes: bool) -> Person | None:
        named = self._by_name[_name(handin)]
        is_clear = is_alone and len(named) == 1 and not has_namesakes
        fitting = [
            person
            for person in named
            if not _keys(handin).keys() & person.keys.keys()
            and self._may_hold(person, handin, is_clear, has_namesakes)
        ]
        return fitting[0] if len(fitting) == 1 else None

    def _may_hold(
        self, person: Person, handin: Handin, is_clear: bool, has_namesakes: bool
    ) -> bool:
        if not (theirs := self._work[person.id]):
            return is_clear or person.name == handin.name or person.content == handin.content != ""
        if any(_is_copy(handin, other, has_namesakes) for other in theirs):
            return True
        elsewhere = all(other.source != handin.source for other in theirs)
        return elsewhere and is_clear and person.name.casefold() == handin.name.casefold()


def _is_copy(handin: Handin, other: Handin, has_namesakes: bool) -> bool:
    is_duplicate = without_copy_number(other.label) == without_copy_number(handin.label)
    is_duplicate = is_duplicate and not handin.platform and not has_namesakes
    return other.content == handin.content != "" and (is_duplicate or other.source != handin.source)


def _name(named: Person | Handin) -> str:
    return name_key(without_copy_number(named.name))


def _keys(handin: Handin) -> dict[str, str]:
    keys = {handin.number_kind: handin.number, "login": handin.login}
    return {kind: key for kind, key in keys.items() if key}
