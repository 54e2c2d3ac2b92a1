"""Runs at the edges: where the solution changes its mind, and at each field's notable values."""

import re
from calendar import monthrange
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from decimal import Decimal
from itertools import islice, pairwise
from random import Random

from msgspec.structs import replace

from graders.authoring.console.spots import Prober, Spot, bisect
from graders.authoring.console.traits import Traits, in_turn, shape_of
from graders.checks.dialogue.cases import Case
from graders.checks.dialogue.stage import Take
from graders.checks.dialogue.variation import features
from graders.course.forms import Choice, Like, Numbers, Series, kind_of

_SWEEPS = 4
_SHORT_TEXT = 12
_DATE = re.compile(r"\d\d?([/.-])\d\d?\1[12]\d{3}|[12]\d{3}([/.-])\d\d?\2\d\d?")
_TELLING_YEARS = (1900, 2000, 2023, 2024, 2100)


def boundaries(prober: Prober, cases: Sequence[Case], most: int) -> list[Take]:
    """Pairs of runs, one step apart, that the solution treats differently."""
    found: dict[Hashable, list[Take]] = {}
    uses: Counter[Hashable] = Counter()
    for spot in prober.spots(cases):
        if isinstance(spot.field, Numbers) and uses[spot.key] < _SWEEPS and len(found) < most:
            uses[spot.key] += 1
            for key, pair in _sweep(prober, spot, spot.field):
                found.setdefault(key, pair)
    return [take for pair in list(found.values())[:most] for take in pair]


def _sweep(prober: Prober, spot: Spot, field: Numbers) -> Iterator[tuple[Hashable, list[Take]]]:
    takes: dict[Decimal, Take] = {}
    signs: dict[Decimal, Hashable] = {}

    def sign(number: Decimal) -> Hashable:
        if number not in takes:
            take = takes[number] = prober.put(spot, field.show(number))
            signs[number] = take.dialogue.is_broken or frozenset(features(take, prober.stage))
        return signs[number]

    def change_after(start: Decimal, end: Decimal) -> tuple[Decimal, Decimal]:
        return bisect(start, end, step, lambda number: sign(number) == sign(start))

    low, step, count = field.low, field.step, (field.high - field.low) / field.step
    constants = [Decimal(n) for n in prober.stage.literals.numbers]
    points = {low + int(count * eighth / 8) * step for eighth in range(9)}
    points |= {c for c in constants if low <= c <= field.high and not c % step}
    for start, end in pairwise(sorted(points)):
        for _ in range(3):
            if sign(start) == sign(end):
                break
            last, start = change_after(start, end)
            yield (spot.name, spot.index, sign(last), sign(start)), [takes[last], takes[start]]


def again(prober: Prober, cases: Sequence[Case]) -> list[Take]:
    """In a menu or a loop, what is just allowed once may not be allowed twice."""
    loops = [
        c
        for c in cases
        if c.ends and c.questions and not c.refused and c.questions.count(c.questions[0]) > 1
    ]
    return list(filter(prober.stage.is_fair, map(prober.twice, loops)))


def month_ends(prober: Prober, cases: Sequence[Case]) -> Iterator[Take]:
    """Where an answer is a date. Some of these fall outside its ranges, which the caller checks."""
    dates = (s for s in prober.spots(cases) if s.index == 0 and _DATE.fullmatch("".join(s.parts)))
    if not (spot := next(dates, None)):
        return
    fields = {at: field for at, field in enumerate(spot.form.fields) if isinstance(field, Numbers)}
    if len(spot.parts) != 5 or len(fields) != 3:
        return
    month, day, year = sorted(fields, key=lambda at: fields[at].high)
    days = [(int(spot.parts[year]), number) for number in range(1, 13)]
    for own_year, number in (*days, *((y, 2) for y in _TELLING_YEARS)):
        last = monthrange(own_year, number)[1]
        for end in (last - 1, last):
            date = {year: own_year, month: number, day: end}
            yield prober.put_all(
                [(replace(spot, index=at), fields[at].show(Decimal(n))) for at, n in date.items()]
            )


def notable(prober: Prober, traits: Traits, cases: Sequence[Case], most: int) -> list[Take]:
    """Each field at each of its notable values, in runs of each outcome; and all at one end."""
    uses: dict[Hashable, set[Hashable]] = defaultdict(set)
    rounds: list[list[Iterator[Take]]] = [[], [], []]
    for spot in prober.spots(cases):
        known, outcome = uses[spot.key], traits.outcome(spot.case)
        if outcome not in known and len(known) < len(rounds):
            rounds[len(known)].append(_at_each_value(prober, traits, spot))
            known.add(outcome)
    rounds[0] += [_at_the_ends(prober, case) for case in cases[:4]]
    takes = (take for found in rounds for take in in_turn(found))
    return list(filter(prober.stage.is_fair, islice(takes, most)))


def _at_each_value(prober: Prober, traits: Traits, spot: Spot) -> Iterator[Take]:
    field = spot.field
    if spot.numbers:
        items = spot.text.count(field.separator) + 1 if isinstance(field, Series) else 1
        for number in traits.notable_numbers(spot.numbers):
            yield from (prober.put_number(spot, number, item) for item in range(min(items, 4)))
    elif isinstance(field, Choice):
        yield from (prober.put(spot, option) for option in field.options if option != spot.text)
    elif isinstance(field, Like):
        for texts in _with_each_piece(field, traits):
            yield from (prober.put(spot, text) for text in islice(filter(field.holds, texts), 1))


def _with_each_piece(field: Like, traits: Traits) -> Iterator[Iterator[str]]:
    """For each notable character or word, and each place for it, the texts that have it there."""
    models = sorted(field.models, key=len)

    def placed(piece: str, place: str) -> Iterator[str]:
        for model in models:
            cuts = {"start": [0], "end": [len(model)]}.get(place, range(1, len(model)))
            for cut in cuts:
                before, after = model[:cut], model[cut:]
                if len(piece) > 1:
                    yield f"{before} {piece} {after}".strip().replace("  ", " ")
                yield from (before + piece + after, before + piece + after[1:])

    for word in traits.words:
        wholes = (word, word.upper(), word.title(), word[:-1], word + word[-1], f"{word} {word}")
        yield from (iter([text]) for text in wholes)
        for piece in (word, word.upper()):
            yield from (placed(piece, place) for place in ("start", "middle", "end"))
    for place in ("middle", "start"):
        yield from (placed(character, place) for character in traits.characters)


def _at_the_ends(prober: Prober, case: Case) -> Iterator[Take]:
    spots = [(s, s.field) for s in prober.spots([case]) if isinstance(s.field, Numbers)]
    if len(spots) > 1:
        yield prober.put_all([(spot, field.show(field.low)) for spot, field in spots])
        yield prober.put_all([(spot, field.show(field.high)) for spot, field in spots])


def near_misses(prober: Prober, traits: Traits, cases: Sequence[Case], tries: int) -> list[Take]:
    """Short texts that one character tips from one outcome to another.

    The search stays among the texts of the rarest outcome, such as the plates that are valid.
    """
    waiting: dict[Hashable, list[Spot]] = defaultdict(list)
    counts: Counter[Hashable] = Counter()
    random, found, tried, shapes = Random(0), list[Take](), set[str](), set[Hashable]()

    def note(case: Case) -> None:
        spots = [spot for spot in prober.spots([case]) if isinstance(spot.field, Like)]
        counts[outcome := traits.outcome(case)] += 1
        is_short = len(spots) == 1 and len(spots[0].text) <= _SHORT_TEXT
        if is_short and (key := (outcome, shape_of(spots[0].text))) not in shapes:
            shapes.add(key)
            waiting[outcome].append(spots[0])

    for case in cases:
        note(case)
    while len(waiting) > 1 and len(tried) < tries and any(waiting.values()):
        outcome = min(filter(waiting.__getitem__, waiting), key=counts.__getitem__)
        waiting[outcome].sort(key=lambda spot: len(spot.text))
        spot = waiting[outcome].pop(0)
        for text in _neighbours(spot, random):
            if text not in tried:
                tried.add(text)
                if prober.stage.is_fair(take := prober.put(spot, text)):
                    note(take.case)
                    is_rare = counts[outcome] == min(counts.values())
                    if is_rare or traits.outcome(take.case) != outcome:
                        found.append(take)
    return found


def _neighbours(spot: Spot, random: Random) -> Iterator[str]:
    field, text = spot.field, spot.text
    assert isinstance(field, Like)
    kinds: dict[str, list[str]] = defaultdict(list)
    # Its own characters are likelier, since a repeat is a case of its own.
    for character in (*sorted(field.allowed), *text * 8):
        kinds["0" if character == "0" else kind_of(character)].append(character)
    for at in range(len(text) + 1):
        news = [random.choice(characters) for characters in list(kinds.values())[-5:]]
        others = [text[:at] + new + text[at + 1 :] for new in ("", *news)]
        others += [text[:at] + new + text[at:] for new in news]
        yield from filter(field.holds, others)
