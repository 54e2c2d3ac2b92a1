"""Gives each hand-in to its authors, and everyone an id that stays theirs."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from msgspec import Struct, field

from graders.batch.identity.holders import hold_the_rest
from graders.batch.identity.matcher import Match, Matcher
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
    hold_the_rest(register, handins, matches)
    _read_names_as_ids(register, list(authors))

    found = {p.id: Claim(p, ids=[p.id, *p.also]) for p in register.people}
    undecided = _hand_out(handins, matches, found, authors)
    for handin, match, owners in undecided:
        match.likely += _earlier_selves(handin, match, found)
        _flag(handin, match, owners, found, roster is not None)
    _follow_the_work(found, handins)

    shown = [claim for claim in found.values() if claim.person.row is not None or claim.handins]
    _flag_namesakes(shown, authors)
    return sorted(shown, key=_order)


def _hand_out(
    handins: list[Handin],
    matches: list[Match],
    found: dict[str, Claim],
    authors: Mapping[str, Sequence[str]],
) -> list[tuple[Handin, Match, list[Claim]]]:
    """The teacher's word prevails. Returns the work on which they have said nothing."""
    by_id = {name: claim for claim in found.values() for name in claim.ids}
    undecided = []
    for handin, match in zip(handins, matches, strict=True):
        owners = [found[person.id] for person in match.owners] or [found[handin.holder]]
        asked = [name for claim in owners for name in claim.ids] + [handin.holder]
        named = [by_id[a] for name in asked for a in authors.get(name, ()) if a in by_id]
        _give(handin, named or owners, owners)
        if not named:
            undecided.append((handin, match, owners))
    return undecided


def _give(handin: Handin, owners: list[Claim], matched: list[Claim]) -> None:
    distinct = {claim.person.id: claim for claim in owners}
    handin.owners = list(distinct)
    for claim in distinct.values():
        claim.handins.append(handin)
        claim.person.content = handin.content
    for claim in matched:
        if claim.person.id not in distinct:
            to = ", ".join(distinct)
            claim.flags["reassigned"] = say("flag.reassigned", entry=handin.shown, to=to)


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
        if len({(h.number or h.label) if h.platform else h.content for h, _ in group}) > 1:
            _doubt_all_but_the_settled(group)


def _doubt_all_but_the_settled(rivals: list[tuple[Handin, Match]]) -> None:
    owners = [person.id for person in rivals[0][1].owners]
    settled = [handin for handin, _ in rivals if handin.owners == owners and not handin.holder]
    for handin, match in rivals:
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
        else:
            register.give_id(person, *_wished_ids(person, work, namesakes))


def _wished_ids(
    person: Person, work: Handin | None, namesakes: dict[str, list[Person]]
) -> list[str]:
    twins = namesakes.get(name_key(person.name))
    natural = work.natural_id if work else ""
    return [
        person.keys.get("moodle") or person.keys.get("canvas", ""),
        "" if twins and name_key(natural) == name_key(person.name) else natural,
        telling_id(person, twins) if twins else slug(person.name),
    ]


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
