"""Everyone whom a results folder has ever shown. An id is given once, and never to another."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import count

from graders.batch.intake.roster import Person
from graders.batch.names import name_key, resemble, slug, words

Pairs = list[tuple[Person, Person]]


class Register:
    def __init__(self, people: list[Person]) -> None:
        self.people = people
        self._taken = {name for person in people for name in (person.id, *person.also)}

    def enrol(self, roster: list[Person]) -> None:
        """Each of the roster's people takes over their earlier record. Newcomers have no id yet."""
        known = [person for person in self.people if person.listed]
        pairs = _recognised(known, roster)
        for old, new in pairs:
            new.id, new.also, new.content = old.id, old.also, old.content
            new.keys = old.keys | new.keys
        found = {old.id for old, _ in pairs}
        others = [person for person in self.people if person.id not in found]
        for person in others:
            person.row = None
        self.people[:] = roster + others

    def give_id(self, person: Person, *wishes: str) -> None:
        """The first wish that is free; failing that, the last one with a number."""
        numbered = (f"{wishes[-1]}-{n}" for n in count(2))
        person.id = next(
            wish
            for group in (wishes, numbered)
            for wish in group
            if wish and wish not in self._taken
        )
        self._taken.add(person.id)

    def namesakes(self) -> dict[str, list[Person]]:
        """The listed people who share a name, those who have left included."""
        groups = _by_name(person for person in self.people if person.listed)
        return {name: people for name, people in groups.items() if len(people) > 1}


def telling_id(person: Person, namesakes: list[Person]) -> str:
    """The name, with whatever tells this person from the others: never a place in the list."""
    others = [other for other in namesakes if other is not person]
    for trait, value in traits(person).items():
        if all(traits(other).get(trait) != value for other in others):
            return slug(f"{person.name} {value.partition('@')[0]}")
    return slug(f"{person.name} {person.group or 1}")


def _are_alike(one: Person, other: Person) -> bool:
    return traits(one) == traits(other)


def traits(person: Person) -> dict[str, str]:
    return (
        _group(person)
        | person.keys
        | {f"cell {name}": text for name, text in person.details.items()}
    )


def _by_name(people: Iterable[Person]) -> dict[str, list[Person]]:
    groups = defaultdict(list)
    for person in people:
        groups[name_key(person.name)].append(person)
    return groups


def _recognised(known: list[Person], roster: list[Person]) -> Pairs:
    before = _by_name(known)
    last = sorted((p for p in known if p.row is not None), key=lambda person: person.row or 0)
    is_unsorted = [p.name for p in last] == [p.name for p in roster]
    pairs = [
        pair
        for name, people in _by_name(roster).items()
        for pair in _among_namesakes(before.get(name, []), people, is_unsorted)
    ]
    # A name may be corrected, or revealed after anonymous marking, while its id stays.
    olds, news = _unpaired(known, roster, pairs)
    renamed = _sharing(olds, news, lambda person: person.keys.items())
    return pairs + [
        (old, new)
        for old, new in renamed
        if resemble(old.name, new.name) or old.is_anonymous or new.is_anonymous
    ]


def _among_namesakes(olds: list[Person], news: list[Person], is_unsorted: bool) -> Pairs:
    pairs = _sharing(olds, news, lambda person: person.keys.items())
    if len(olds) == len(news) == 1 and not pairs:
        return [(olds[0], news[0])] if _may_be(olds[0], news[0]) else []
    clues: tuple[Callable[[Person], Iterable[Hashable]], ...] = (
        lambda person: [name_key(person.group)] if person.group else [],
        lambda person: person.details.items(),
        lambda person: [(name_key(person.group), cell) for cell in person.details.items()],
        lambda person: [person.name, (person.name, name_key(person.group))],
    )
    for clue in clues:
        for old, new in _sharing(olds, news, clue):
            is_free = not any(old is o or new is n for o, n in pairs)
            if is_free and _may_be(old, new) and not _differ(_group(old), _group(new)):
                pairs.append((old, new))
    return pairs + _in_order(*_unpaired(olds, news, pairs), is_unsorted)


def _in_order(olds: list[Person], news: list[Person], is_unsorted: bool) -> Pairs:
    """Rows that nothing tells apart can only be taken in order."""
    olds = sorted((old for old in olds if old.row is not None), key=lambda old: old.row or 0)
    if len(olds) != len(news):
        return []
    pairs = list(zip(olds, news, strict=True))
    is_blind = all(_are_alike(olds[0], person) for person in (*olds, *news))
    is_same = is_unsorted and all(_are_alike(olds[0], old) for old in olds)
    differ = any(_differ(traits(old), traits(new)) for old, new in pairs)
    return pairs if (is_blind or is_same) and not differ else []


def _may_be(old: Person, new: Person) -> bool:
    """One who left, and one who then appears in another group or as Thomas Martin, are two people."""
    has_changed = words(old.name) != words(new.name) or _differ(_group(old), _group(new))
    return not (_differ(old.keys, new.keys) or (has_changed and old.row is None))


def _group(person: Person) -> dict[str, str]:
    return {"group": name_key(person.group)} if person.group else {}


def _differ(one: dict[str, str], other: dict[str, str]) -> bool:
    """Spreadsheets drop a number's leading zeros."""
    return any(
        other.get(name, value).lstrip("0") != value.lstrip("0") for name, value in one.items()
    )


def _unpaired(
    olds: list[Person], news: list[Person], pairs: Pairs
) -> tuple[list[Person], list[Person]]:
    paired = {id(person) for pair in pairs for person in pair}
    return [p for p in olds if id(p) not in paired], [p for p in news if id(p) not in paired]


def _sharing(
    olds: list[Person], news: list[Person], clues: Callable[[Person], Iterable[Hashable]]
) -> Pairs:
    """The pairs that have a clue to themselves, when no other clue points elsewhere."""
    holders: dict[Hashable, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
    for side, people in enumerate((olds, news)):
        for index, person in enumerate(people):
            for clue in clues(person):
                holders[clue][side].append(index)
    links = {(old[0], new[0]) for old, new in holders.values() if len(old) == len(new) == 1}
    return [(olds[old], news[new]) for old, new in sorted(_exclusive(links))]


def _exclusive(links: set[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    ends: dict[tuple[int, int], int] = defaultdict(int)
    for link in links:
        for end in enumerate(link):
            ends[end] += 1
    return (link for link in links if all(ends[end] == 1 for end in enumerate(link)))
