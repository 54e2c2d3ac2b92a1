"""How far each number may go: by the solution's own limits, its symmetries, and what is said."""

import re
from collections.abc import Iterator
from decimal import Decimal
from functools import partial
from itertools import combinations

from msgspec import structs

from graders.authoring.console import stated
from graders.authoring.console.spots import Prober, Spot, bisect
from graders.checks.dialogue.answers import named
from graders.checks.dialogue.cases import Case
from graders.checks.dialogue.generalising import CLOCK, choice, stretched
from graders.checks.dialogue.lines import lines_of
from graders.checks.dialogue.questions import is_idle
from graders.checks.dialogue.stage import Take
from graders.checks.dialogue.tokens import tokens
from graders.course.forms import Form, Numbers, value_of
from graders.text import fold

_AT_MOST = re.compile(r"(?:au plus|at most|jusqu'a|up to|maximum|<=?|≤|sur|out of|egale? a) (\d+)")
_AT_LEAST = re.compile(
    r"(?:au moins|at least|>=|≥|superieure? ou egale? a) ([01])\b|\b([01]) or more"
)
_NOT_NEGATIVE = re.compile(
    r"positi\w+ ou nul|non-?negative|zero or more|naturel\b(?! non nul)|\b(?:is|vaut) 0\b"
)
_UNBOUNDED = re.compile(
    r"\b(?:nombre(?! d)|entier|number(?! of)|integer|valeur|value|somme|montant|amount|secondes?"
    r"|seconds|argument)\b|^[a-z] ?[=:?]+$"
)
_ODD = re.compile(r"\b(?:impaire?|odd)\b")
_EVEN = re.compile(r"\b(?:paire?|even|parit[ey])\b")
_MAX_SPOTS = 6
_MODEST_RESULT = 10_000
_STATED_ROWS = 40


def allow_leading_zeros(prober: Prober) -> None:
    """A code of so many digits is no quantity: one digit fewer is refused, and 0 may come first."""
    for spot in prober.each_field(lambda s: isinstance(s.field, Numbers) and s.text.isdecimal()):
        rest = spot.text[1:]
        if len(rest) > 1 and len(spot.parts) == 1 and not spot.case.sizes:
            short, padded = (prober.put(spot, text) for text in (rest, f"0{rest}"))
            if spot.step in short.case.refused and prober.takes(spot, padded):
                prober.replace_field(spot, f"{{0{'0' * len(rest)}..9{'9' * len(rest)}}}")


def pool_twins(prober: Prober) -> None:
    """Numbers that the solution lets one swap, such as the sides of a triangle, share a range."""
    verdicts: dict[frozenset[object], list[bool]] = {}
    for case in prober.examples:
        spots = [spot for spot in prober.spots([case]) if isinstance(spot.field, Numbers)]
        for one, other in combinations(spots[:_MAX_SPOTS], 2):
            is_peer = one.name == other.name or len(one.parts) == len(other.parts) == 1
            if is_peer and one.key != other.key and one.text != other.text and not case.sizes:
                swapped = prober.put_all([(one, other.text), (other, one.text)]).case
                is_same = _are_near(one, other) and swapped.outputs[-1] == case.outputs[-1]
                verdicts.setdefault(frozenset([one.key, other.key]), []).append(is_same)
    pairs = [pair for pair, found in verdicts.items() if all(found)]
    runs = (
        [s for s in prober.spots([c]) if any(s.key in p for p in pairs)] for c in prober.examples
    )
    twins = max(runs, key=len)
    if len({spot.key for spot in twins}) < 2 or len(pairs) < len({s.key for s in twins}) - 1:
        return
    bounds = [n for spot in twins if spot.numbers for n in (spot.numbers.low, spot.numbers.high)]
    # What an example refuses may be fine beside other numbers: 9 is no side with 1 and 2.
    refused = (spot for spot in prober.spots(prober.examples, is_bad=True) if spot.numbers)
    bounds += [value_of(s.text) for s in refused if isinstance(s.field, Numbers)]
    for number in sorted(set(bounds)):
        take = prober.put_all([(spot, spot.numbers.show(number)) for spot in twins if spot.numbers])
        if not take.case.refused and not take.dialogue.is_broken:
            prober.cover(take.case)
    _forget_what_is_taken(prober)


def _are_near(one: Spot, other: Spot) -> bool:
    assert one.numbers and other.numbers
    low, high = sorted((abs(one.numbers.high), abs(other.numbers.high)))
    is_overlapping = max(one.numbers.low, other.numbers.low) <= low
    return bool(one.numbers.places) == bool(other.numbers.places) and (
        is_overlapping or high <= 3 * low
    )


def _forget_what_is_taken(prober: Prober) -> None:
    stage = prober.stage
    answers = [a for c in prober.examples for step in c.refused for a in named(c, step)]
    asks = {}
    for name, question in stage.questions.items():
        lines = [line for own, line in answers if own == name and not question.form_of(line)]
        bad = (f.text for f in question.bad if any(question.form_of(line, [f]) for line in lines))
        asks[name] = structs.replace(question.ask, bad=tuple(bad))
    stage.adopt(structs.replace(stage.spec, asks=asks))
    stage.set_examples(stage.examples)


def follow_what_is_said(prober: Prober, statement: str) -> None:
    """Fit each number to what its prompt or the statement allows, and keep it odd if told."""
    statement = stated.plain(statement)
    for spot in prober.each_field(lambda s: isinstance(s.field, Numbers) and not s.case.sizes):
        if span := stated.span_of(prober, spot, statement):
            _fit(prober, spot, *map(Decimal, span))
    is_alone = len({spot.key for spot in prober.spots(prober.examples) if spot.numbers}) == 1
    for spot in prober.each_field(lambda s: s.numbers and len(s.parts) == 1 and not s.case.sizes):
        said = fold(spot.name) + " " + statement * is_alone
        is_fitted = (spot.name, spot.index) in prober.spans
        for choices in () if is_fitted else _further(prober, spot, statement, is_alone):
            takes = (prober.put_number(spot, Decimal(number)) for number in choices)
            if take := next((t for t in takes if _is_modest(prober, spot, t)), None):
                prober.cover(take.case)
        if _ODD.search(said) and not _EVEN.search(said):
            _keep_odd(prober, spot.name)


def _fit(prober: Prober, spot: Spot, low: Decimal, high: Decimal) -> None:
    field = spot.field
    assert isinstance(field, Numbers)
    prober.spans[spot.name, spot.index] = low, high
    if field.low < low or field.high > high:
        ends = max(field.low, low), min(field.high, high)
        old, new = spot.form.pieces[spot.index], f"{{{'..'.join(map(field.as_bound, ends))}}}"
        prober.replace_field(spot, new)
        for form in prober.stage.questions[spot.name].bad:
            if form.pieces[spot.index : spot.index + 1] == [old]:
                prober.replace(spot.name, form, form.text.replace(old, new))
    for end in (low, high):
        if _is_modest(prober, spot, take := prober.put_number(spot, end), rows=_STATED_ROWS):
            prober.cover(take.case)


def _further(prober: Prober, spot: Spot, statement: str, is_alone: bool) -> Iterator[list[int]]:
    """For each end of the range, the numbers to try, the boldest first."""
    assert spot.numbers
    low, high, prompt = spot.numbers.low, int(spot.numbers.high), fold(spot.name)
    spans = [[int(n) for n in ends if n] for ends in stated.SPAN.findall(f"{prompt} {statement}")]
    if len(spans) == 1 and (is_alone or stated.SPAN.search(prompt)) and spans[0][0] <= low:
        yield from ([end] for end in spans[0] if high <= spans[0][1])
        return
    floors = {int("".join(found)) for found in _AT_LEAST.findall(statement)}
    if is_alone and len(floors) == 1:
        yield [*floors]
    elif is_alone and _NOT_NEGATIVE.search(statement):
        yield [0]
    caps = [end for _, end in spans] + [*map(int, _AT_MOST.findall(f"{prompt} {statement}"))]
    if re.search(r"\bnotes?\b", prompt) and 10 < high < 20 and "combien" not in prompt:
        yield [20] * ("nombre" not in prompt)
    # A result that overflows would look like any other.
    elif _UNBOUNDED.search(prompt) and not prober.stage.solution.language.has_fixed_width_integers:
        bold = [100] * is_alone + [max(3 * high, 9), 2 * high]
        cap = min((cap for cap in caps if cap >= high), default=max(bold))
        yield sorted({min(number, cap) for number in bold}, reverse=True)


def _is_modest(prober: Prober, spot: Spot, take: Take, rows: int = 0) -> bool:
    """The run is like the examples: no longer, and with results of about their size."""

    def largest(case: Case) -> float:
        found = tokens(case.outputs[-1][:2000])
        return max((abs(float(t.key)) for t in found if t.kind == "number"), default=0)

    rows = max(rows, *(2 * case.outputs[-1].count("\n") + 5 for case in prober.examples))
    shown: float = max(map(largest, prober.examples))
    return (
        prober.stage.is_fair(take, stretches=True)
        and take.case.refused == spot.case.refused
        and take.case.questions == spot.case.questions
        and take.case.outputs[-1].count("\n") <= rows
        and largest(take.case) <= max(_MODEST_RESULT, 30 * shown)
    )


def _keep_odd(prober: Prober, name: str) -> None:
    spots = [spot for spot in prober.spots(prober.examples) if spot.name == name]
    field = spots[0].field
    is_short = isinstance(field, Numbers) and not field.places and field.high - field.low < 120
    if isinstance(field, Numbers) and is_short and all(value_of(s.text) % 2 for s in spots):
        last = prober.spans.get((name, 0), (0, field.high + 2))[1]
        odd = [*map(str, range(int(field.low) | 1, int(last) + 1, 2))]
        prober.replace_field(spots[0], choice(odd[:12] + [s.text for s in spots]))


def below_the_range(prober: Prober) -> list[Take]:
    """Where an example is above the range that the statement gives, the same error from below."""
    found: list[Take] = []
    for spot in [*prober.spots(prober.examples, is_bad=True)]:
        low, high = prober.spans.get((spot.name, 0), (0, 0))
        is_above = isinstance(spot.field, Numbers) and value_of(spot.text) > high
        stage, form = prober.stage, f"{{1..{low - 1}}}"
        ask = stage.spec.asks[spot.name]
        if is_above and low > 1 and len(spot.parts) == 1 and form not in ask.bad:
            takes = [prober.put(spot, str(number)) for number in sorted({1, low - 1})]
            refusal = _reply(prober, spot.case, spot.step)
            if all(_reply(prober, take.case, spot.step) == refusal for take in takes):
                prober.revise(spot.name, structs.replace(ask, bad=(*ask.bad, form)))
                found += [stage.play(take.case.run) for take in takes]
    return found


def find_limits(prober: Prober) -> list[Take]:
    """Between a number that is taken and one that is refused, the last and the first."""
    found: list[Take] = []
    for place in range(len([*prober.spots(prober.examples, is_bad=True)])):
        for bad in [*prober.spots(prober.examples, is_bad=True)][place : place + 1]:
            takes = prober.stage.questions[bad.name].takes
            twin = next((form for form in takes if form.cut("".join(bad.parts))), None)
            if twin and len(twin.fields) == len(bad.form.fields):
                found += _limit(prober, bad, twin)
    return found


def _limit(prober: Prober, bad: Spot, twin: Form) -> Iterator[Take]:
    field = twin.fields[bad.index]
    if not isinstance(field, Numbers) or field.holds(bad.text) or value_of(bad.text) % field.step:
        return
    # Any other number that is out of range would hide this one.
    others = [
        (structs.replace(bad, index=at), other.show(other.high))
        for at, other in enumerate(twin.fields)
        if at != bad.index and isinstance(other, Numbers) and not other.holds(bad.parts[at])
    ]
    value, refusal = value_of(bad.text), _reply(prober, bad.case, bad.step)

    def put(number: Decimal) -> Take:
        return prober.put_all([(bad, field.show(number)), *others])

    def is_taken(number: Decimal) -> bool:
        take = put(number)
        is_calm = not (take.dialogue.is_broken or take.case.status)
        return is_calm and _reply(prober, take.case, bad.step) != refusal

    inside = field.high if value > field.high else field.low
    if not is_taken(inside) or is_taken(value):
        return
    last, first = bisect(inside, value, field.step, is_taken)
    prober.replace(bad.name, twin, stretched(twin, bad.index, field.show(last)))
    yield put(last)
    # Zero is a kind of bad input of its own.
    if first * value > 0 and isinstance(bad.field, Numbers):
        form = prober.replace(bad.name, bad.form, stretched(bad.form, bad.index, field.show(first)))
        for spot, text in others:
            if isinstance(spot.field, Numbers):
                form = prober.replace(bad.name, form, stretched(form, spot.index, text))
        yield put(first)


def _reply(prober: Prober, case: Case, step: int) -> object:
    literals = prober.stage.literals
    return is_idle(prober.stage, case, step), [
        (part.flow, [line.template for line in lines_of(part, case, literals)])
        for part in [part for part in case.parts() if part.step == step][:1]
    ]


def beyond(prober: Prober) -> tuple[list[Take], list[Take]]:
    """Runs with a number outside its range, the nearest first, and those at the solution's limit."""
    constants = {abs(Decimal(n)) for n in prober.stage.literals.numbers} - {Decimal(0)}
    found: list[tuple[Decimal, Take]] = []
    limits: list[Take] = []
    for spot in prober.each_field(lambda s: s.numbers and not CLOCK.search(s.form.text)):
        assert spot.numbers
        step, high, low = spot.numbers.step, spot.numbers.high, spot.numbers.low
        put = partial(prober.put_number, spot)
        for number in _outside(spot.numbers, constants):
            if prober.stage.is_fair(take := put(number), stretches=True):
                further = put(number + step if number > high else number - step)
                is_deliberate = further.case.raises or not further.dialogue.is_broken
                # Where the solution itself stops taking numbers, the exercise goes that far.
                if spot.step in further.case.refused and is_deliberate:
                    limits.append(take)
                found.append((max(number - high, low - number) / (abs(high) + 1), take))
    return [take for _, take in sorted(found, key=lambda pair: pair[0])], limits


def _outside(field: Numbers, constants: set[Decimal]) -> list[Decimal]:
    """No sign is new among them."""
    step, high, low = field.step, field.high, field.low
    far = {c + by * step for c in constants for by in (-1, 0, 1)}
    far |= {(end // c + by) * c for c in constants if c > 2 for end in (low, high) for by in (0, 1)}
    far |= {high + 1, high + 2, high * 2, high * 10 + 7, Decimal(1), low // 2, low - abs(low)}
    outside = [n for n in far if 0 < high < n or 0 < n < low or n < low < 0]
    outside = [n for n in outside if abs(n) <= 1000 * (abs(high) + 10) and not n % step]
    return sorted(outside, key=lambda number: (abs(number - high), number))[:24]
