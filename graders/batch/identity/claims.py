"""Gives each hand-in to its authors, and everyone an id that stays theirs."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from msgspec import Struct, field

from graders.batch.identity.matching import Match, Matcher
from graders.batch.identity.register import Register, telling_id, traits
from graders.batch.intake.handin import Clues, Handin
from graders.batch.intake.roster import Person, Roster
from graders.batch.names import name_key, nearly_same, slug, without_copy_number
from graders.results import Phrase, say


class Claim(Struct):
    """A person, and the work that is theirs."""

    person: Person
    handins: list[Handin] = field(default_factory=list)
    ids: list[str] = field(default_factory=list)
    """Those under which decisions count for them, their own first."""
    flags: dict[str, Phrase] = field(default_factory=dict)


def claims(
    handins: list[Handin],
    roster: Roster | None,
    register: Register,
    clues: Clues,
    authors: Mapping[str, Sequence[str]],
) -> list[Claim]:
    """In the roster's order, then the others'. `authors` has every id of overrides.yaml."""
    if roster:
        register.enrol(roster.people)
    listed = [person for person in register.people if person.listed]
    matcher = Matcher(listed, bool(roster and roster.has_teams), handins, clues)
    matches = [matcher.find(handin) for handin in handins]
    _doubt_rivals(handins, matches)
    _name_newcomers(register, handins, matches)
    _hold_the_rest(register, handins, matches)
    _read_names_as_ids(register, list(authors))

    found = {p.id: Claim(p, ids=[p.id, *p.also]) for p in register.people}
    by_id = {name: claim for claim in found.values() for name in claim.ids}
    undecided = []
    for handin, match in zip(handins, matches, strict=True):
        owners = [found[person.id] for person in match.owners] or [found[handin.holder]]
        asked = [name for claim in owners for name in claim.ids] + [handin.holder]
        named = [by_id[a] for name in asked for a in authors.get(name, ()) if a in by_id]
        handin.owners = list(dict.fromkeys(claim.person.id for claim in named or owners))
        for owner in handin.owners:
            found[owner].handins.append(handin)
            found[owner].person.content = handin.content
        if not named:
            undecided.append((handin, match, owners))
        for claim in owners if named else ():
            if claim.person.id not in handin.owners:
                to = ", ".join(handin.owners)
                claim.flags["reassigned"] = say("flag.reassigned", entry=handin.shown, to=to)
    for handin, match, owners in undecided:
        match.likely += _earlier_selves(handin, match, found)
        _flag(handin, match, owners, found, roster is not None)
    _follow_the_work(found, handins)

    shown = [claim for claim in found.values() if claim.person.row is not None or claim.handins]
    _flag_namesakes(shown, authors)
    return sorted(shown, key=_order)


def _order(claim: Claim) -> tuple[bool, int, str, str]:
    person = claim.person
    return person.row is None, person.row or 0, name_key(person.name), person.id


def _doubt_rivals(handins: list[Handin], matches: list[Match]) -> None:
    """`Martin Lea` beside `Martin_Léa` may be a second pupil, whom the roster lacks."""
    rivals = defaultdict(list)
    for handin, match in zip(handins, matches, strict=True):
        if match.by_name and not handin.withdrawn and not handin.login:
            key = handin.source, name_key(handin.name), *map(id, match.owners)
            rivals[key].append((handin, match))
    for group in rivals.values():
        # The same files twice are one piece of work, unless a platform has told them apart.
        if len({h.label if h.platform else h.content for h, _ in group}) < 2:
            continue
        owners = [person.id for person in group[0][1].owners]
        settled = [handin for handin, _ in group if handin.owners == owners and not handin.holder]
        for handin, match in group:
            if len(settled) != 1 or settled[0] is not handin:
                match.likely, match.owners = match.owners, []


def _name_newcomers(register: Register, handins: list[Handin], matches: list[Match]) -> None:
    """Those new to the roster keep the id under which their work was shown without it."""
    own: dict[int, Handin] = {}
    for handin, match in zip(handins, matches, strict=True):
        if len(match.owners) == 1:
            own.setdefault(id(match.owners[0]), handin)
    holders = {person.id: person for person in register.people if not person.listed}
    sharers = defaultdict(set)
    for handin, match in zip(handins, matches, strict=True):
        sharers[handin.holder].add(tuple(map(id, match.owners)))
    namesakes = register.namesakes()
    newcomers = [person for person in register.people if not person.id]
    for person in sorted(newcomers, key=lambda p: (name_key(p.name), p.group, str(p.keys))):
        work = own.get(id(person))
        if work and work.holder in holders and len(sharers[work.holder]) == 1:
            holder = holders.pop(work.holder)
            register.people[:] = [other for other in register.people if other is not holder]
            person.id, person.also = holder.id, holder.also
            continue
        twins = namesakes.get(name_key(person.name))
        natural = work.natural_id if work else ""
        register.give_id(
            person,
            person.keys.get("moodle") or person.keys.get("canvas", ""),
            "" if twins and name_key(natural) == name_key(person.name) else natural,
            telling_id(person, twins) if twins else slug(person.name),
        )


def _hold_the_rest(register: Register, handins: list[Handin], matches: list[Match]) -> None:
    """Work that matches nobody is shown under its own name, with an id of its own."""
    holders = {person.id: person for person in register.people if not person.listed}
    held: dict[str, list[Handin]] = defaultdict(list)
    for handin in handins:
        handin.holder = handin.holder if handin.holder in holders else ""
        held[handin.holder].append(handin)
    by_name, by_key = defaultdict(list), {}
    for person in holders.values():
        by_name[name_key(without_copy_number(person.name))].append(person)
        by_key.update(dict.fromkeys(person.keys.items(), person))
    fresh = [(h, m) for h, m in zip(handins, matches, strict=True) if not (m.owners or h.holder)]
    rivals = defaultdict(list)
    for handin, _ in fresh:
        rivals[handin.source, name_key(handin.name)].append(handin)
    for handin, match in fresh:
        keys: dict[str, str] = {handin.platform: handin.number} if handin.number else {}
        keys |= {"login": handin.login} if handin.login else {}
        name = name_key(without_copy_number(handin.name))
        holder = next((by_key[key] for key in keys.items() if key in by_key), None)
        if holder and handin.platform == "moodle" and name_key(holder.name) != name:
            holder = None
        if not holder:
            is_alone = len(by_name[name]) == len(rivals[handin.source, name_key(handin.name)]) == 1
            fitting = [
                person
                for person in by_name[name]
                if not keys.keys() & person.keys.keys()
                and _may_hold(person, held[person.id], handin, is_alone, len(match.likely) > 1)
            ]
            holder = fitting[0] if len(fitting) == 1 else None
        if not holder:
            holder = Person(name=handin.name, keys=keys)
            register.give_id(holder, handin.natural_id)
            register.people.append(holder)
            by_name[name].append(holder)
            by_key.update(dict.fromkeys(keys.items(), holder))
        handin.holder = holder.id
        held[holder.id].append(handin)
    for holder in holders.values():
        holder.name = held[holder.id][0].name if held[holder.id] else holder.name


def _may_hold(
    person: Person, theirs: list[Handin], handin: Handin, is_alone: bool, has_namesakes: bool
) -> bool:
    """`is_alone` when no other folder has this name, and `has_namesakes` when the roster has."""
    is_clear = is_alone and not has_namesakes
    if not theirs:
        return is_clear or person.name == handin.name or person.content == handin.content != ""
    for other in theirs:
        is_copy = without_copy_number(other.label) == without_copy_number(handin.label)
        is_copy = is_copy and not handin.platform and not has_namesakes
        if other.content == handin.content != "" and (is_copy or other.source != handin.source):
            return True
    elsewhere = all(other.source != handin.source for other in theirs)
    return elsewhere and is_clear and person.name.casefold() == handin.name.casefold()


def _read_names_as_ids(register: Register, written: list[str]) -> None:
    """A decision may stand under a full name. It stays theirs if a namesake comes later."""
    known = {name for person in register.people for name in (person.id, *person.also)}
    by_name = defaultdict(list)
    for person in register.people:
        by_name[name_key(person.name)].append(person)
    for name in written:
        if name not in known and len(people := by_name[name_key(name)]) == 1:
            people[0].also.append(name)


def _earlier_selves(handin: Handin, match: Match, found: dict[str, Claim]) -> list[Person]:
    """Those whose work this was under another name, or whose name the roster has respelt."""
    gone = [person.name for person in match.owners if person.row is None]
    if not gone and (match.owners or match.likely):
        return []
    return [
        claim.person
        for claim in found.values()
        if not claim.handins
        and (
            claim.person.content == handin.content != ""
            or any(nearly_same(claim.person.name, n) for n in gone)
        )
    ]


def _flag(
    handin: Handin, match: Match, owners: list[Claim], found: dict[str, Claim], has_roster: bool
) -> None:
    likely = [found[person.id] for person in match.likely if person.row is not None]
    ids = ", ".join(f"{claim.person.id} ({claim.person.name})" for claim in likely)
    for claim in owners:
        if match.remark:
            names = ", ".join(owner.person.name for owner in owners)
            claim.flags[match.remark] = say(f"flag.{match.remark}", entry=handin.shown, names=names)
        if has_roster and claim.person.row is None:
            key = "flag.unmatched-likely" if likely else "flag.unmatched"
            claim.flags["unmatched"] = say(key, id=claim.person.id, likely=ids)
    for claim in likely:
        if match.is_close or not claim.handins:
            holder = owners[0].person.id
            claim.flags["possible-work"] = say(
                "flag.possible-work",
                entry=handin.shown,
                holder=holder,
                authors=f"[{holder}, {claim.person.id}]" if match.owners else claim.person.id,
            )


def _follow_the_work(found: dict[str, Claim], handins: list[Handin]) -> None:
    """What was decided about unclaimed work still counts once its author is known."""
    owners = defaultdict(set)
    for handin in handins:
        owners[handin.holder].add(tuple(handin.owners))
    for holder, sets in owners.items():
        # One who keeps a share of their own work is a student, whose decisions are theirs alone.
        if holder and len(sets) == 1 and holder not in min(sets):
            for owner in sets.pop():
                found[owner].ids += [i for i in found[holder].ids if i not in found[owner].ids]


def _flag_namesakes(shown: list[Claim], authors: Mapping[str, Sequence[str]]) -> None:
    """Those whom nothing tells apart."""
    groups = defaultdict(list)
    for claim in shown:
        person = claim.person
        name = person.name if person.listed else name_key(without_copy_number(person.name))
        groups[name, person.listed, *sorted(traits(person).items())].append(claim)
    for group in (group for group in groups.values() if len(group) > 1):
        for claim in group:
            own = claim.person.id
            if claim.person.listed:
                claim.flags["namesake"] = say("flag.namesake")
            elif not authors.get(own):
                others = ", ".join(c.person.id for c in group[:6] if c is not claim)
                claim.flags["same-name"] = say("flag.same-name", id=own, others=others)
