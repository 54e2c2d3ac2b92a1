"""Experiments on the solution: its other choices, how far its numbers go, and its boundaries."""

from collections.abc import Callable, Hashable, Iterator
from decimal import Decimal
from itertools import pairwise

from msgspec import Struct, structs

from graders.checks.dialogue.cases import Case
from graders.checks.dialogue.generalising import OPERATORS, YES_OR_NO, choice, stretched
from graders.checks.dialogue.lines import lines_of
from graders.checks.dialogue.stage import Stage, Take, named
from graders.checks.dialogue.variation import Varier, features
from graders.course.forms import Choice, Form, Numbers, Series, value_of
from graders.text import fold

_NONSENSE = "zqx"
_MAX_CANDIDATES = 80
_TABLE = 5
"""So many different outcomes are a table, whose every entry is part of the exercise."""


class Spot(Struct, frozen=True):
    """One field of one answer in a run."""

    case: Case
    step: int
    position: int
    """Among the arguments."""
    name: str
    form: Form
    index: int
    parts: list[str]

    @property
    def key(self) -> Hashable:
        return self.name, self.form.text, self.index


class Prober:
    def __init__(self, stage: Stage, varier: Varier) -> None:
        self._stage, self._varier = stage, varier
        self.limits: list[Take] = []
        """Runs with the last number that the solution takes."""

    def spots(self, cases: list[Case], is_bad: bool = False) -> Iterator[Spot]:
        for case in cases:
            for step in range(len(case.outputs)):
                for position, (name, line) in enumerate(named(case, step)):
                    question = self._stage.questions.get(name)
                    if question and (step in case.refused) == is_bad:
                        form = question.form_of(line, question.bad if is_bad else None)
                        parts = form.read(line, True) if form else None
                        for index in range(len(parts or ())):
                            assert form and parts
                            yield Spot(case, step, position, name, form, index, parts)

    def put(self, spot: Spot, text: str) -> Take:
        line = "".join([*spot.parts[: spot.index], text, *spot.parts[spot.index + 1 :]])
        run, plan = spot.case.run, list(zip(spot.case.questions, spot.case.run.lines, strict=False))
        if spot.step:
            plan[spot.step - 1] = spot.name, line
        else:
            before, after = run.arguments[: spot.position], run.arguments[spot.position + 1 :]
            run = structs.replace(run, arguments=(*before, line, *after))
        return self._varier.follow(run, plan, is_faithful=True)

    def _replace(self, name: str, old: Form, new: str) -> None:
        spec = self._stage.spec
        ask = spec.asks[name]
        takes, bad = (tuple(new if f == old.text else f for f in fs) for fs in (ask.takes, ask.bad))
        ask = structs.replace(ask, takes=takes, bad=bad)
        self._stage.adopt(structs.replace(spec, asks=spec.asks | {name: ask}))

    def _each_field(self, is_wanted: Callable[[Spot], bool]) -> Iterator[Spot]:
        """The first use of each such field. The forms may change in between."""
        done: set[Hashable] = set()
        while True:
            examples = sorted(
                (t.case for t in self._stage.examples), key=lambda c: (not c.ends, c.size)
            )
            for spot in filter(is_wanted, self.spots(examples)):
                position = self._stage.spec.asks[spot.name].takes.index(spot.form.text)
                if (key := (spot.name, position, spot.index)) not in done:
                    done.add(key)
                    yield spot
                    break
            else:
                return

    def add_choices(self) -> None:
        """The solution's other strings that do something of their own there."""
        strings = [*dict.fromkeys(text.strip() for text in self._stage.literals.strings)]
        words = {fold(text).strip(".") for text in strings}

        def is_choice(spot: Spot) -> bool:
            text = spot.parts[spot.index]
            is_named = fold(text) in words and (
                any(map(str.isalpha, text)) or len(words & OPERATORS) > 1
            )
            return isinstance(spot.form.fields[spot.index], Choice) and is_named

        for spot in self._each_field(is_choice):
            field, model = spot.form.fields[spot.index], spot.parts[spot.index]
            assert isinstance(field, Choice)
            if any(o in strings or f".{o}" in strings for o in field.options):
                spelt = [text.removeprefix(".") for text in strings]
            else:
                styles = (s for s in (str.lower, str.title, str.upper) if s(model) == model)
                spelt = [*map(next(styles, str), strings)]
            known = {fold(option) for option in field.options}
            candidates = [t for t in spelt if fold(t) not in known and _is_like(t, model)]
            nonsense = self._effect(spot, _NONSENSE)
            seen = {self._effect(spot, option) for option in field.options}
            new, twins = list[str](), list[str]()
            for text in dict.fromkeys(candidates[:_MAX_CANDIDATES]):
                if (effect := self._effect(spot, text)) and effect != nonsense:
                    (twins if effect in seen or fold(text) in YES_OR_NO else new).append(text)
                    seen.add(effect)
            pieces = list(spot.form.pieces)
            pieces[spot.index] = choice([*field.options, *new, *twins * (len(seen) >= _TABLE)])
            self._replace(spot.name, spot.form, "".join(pieces))

    def _effect(self, spot: Spot, text: str) -> Hashable:
        """What comes of this word, but for its being printed back. None if it is refused."""
        take = self.put(spot, text)
        if take.dialogue.is_broken or spot.step in take.case.refused:
            return None
        lines = tuple(take.case.run.lines[spot.step :])
        is_on_plan = lines == spot.case.run.lines[spot.step : spot.step + len(lines)]
        outputs = take.case.outputs[spot.step : None if is_on_plan else spot.step + 1]
        said = fold("".join(outputs))
        is_echoed = any("{like" in form.text for form in self._stage.questions[spot.name].takes)
        return (
            frozenset(take.dialogue.reached)
            if is_echoed and fold(text) in said
            else said.replace(fold(text), "")
        )

    def find_limits(self) -> list[Take]:
        """Between a number that is taken and one that is refused, the last and the first."""
        found: list[Take] = []
        examples = [take.case for take in self._stage.examples]
        for place in range(len([*self.spots(examples, is_bad=True)])):
            bad = next(iter([*self.spots(examples, is_bad=True)][place:]), None)
            takes = self._stage.questions[bad.name].takes if bad else []
            twin = next((f for f in takes if bad and f.cut("".join(bad.parts))), None)
            if not (bad and twin and len(twin.fields) == len(bad.form.fields)):
                continue
            field, part = twin.fields[bad.index], bad.parts[bad.index]
            if not isinstance(field, Numbers) or field.holds(part) or value_of(part) % field.step:
                continue
            value, refusal = value_of(part), self._reply(bad.case, bad.step)

            def is_taken(
                number: Decimal,
                bad: Spot = bad,
                field: Numbers = field,
                refusal: object = refusal,
            ) -> bool:
                take = self.put(bad, field.show(number))
                is_calm = not take.dialogue.is_broken and bad.step not in take.case.refused
                return is_calm and self._reply(take.case, bad.step) != refusal

            inside = field.high if value > field.high else field.low
            if not is_taken(inside):
                continue
            last, first = _bisect(inside, value, field.step, is_taken)
            self._replace(bad.name, twin, stretched(twin, bad.index, field.show(last)))
            found.append(self.put(bad, field.show(last)))
            # Zero is a kind of bad input of its own.
            if first * value > 0 and isinstance(bad.form.fields[bad.index], Numbers):
                self._replace(bad.name, bad.form, stretched(bad.form, bad.index, field.show(first)))
                found.append(self.put(bad, field.show(first)))
        return found

    def _reply(self, case: Case, step: int) -> object:
        parts = [part for part in case.parts() if part.step == step][:1]
        return [
            (p.flow, [x.template for x in lines_of(p, case, self._stage.literals)]) for p in parts
        ]

    def beyond(self) -> list[Take]:
        """Runs with a number outside its range, the nearest first. No sign is new in them."""
        constants = {abs(Decimal(n)) for n in self._stage.literals.numbers} - {Decimal(0)}
        found: list[tuple[Decimal, Take]] = []
        for spot in self._each_field(lambda spot: numbers_of(spot) is not None):
            field = numbers_of(spot)
            assert field
            step, high, low = field.step, field.high, field.low
            far = {c + by * step for c in constants for by in (-1, 0, 1)} | {high + 1, high + 2}
            far |= {
                (edge // c + by) * c
                for c in constants
                if c > 2
                for edge in (low, high)
                for by in (0, 1)
            }
            far |= {high * 2, high * 10 + 7, Decimal(1), low // 2, low - abs(low)}
            outside = [n for n in far if 0 < high < n or 0 < n < low or n < low < 0]
            outside = [n for n in outside if abs(n) <= 1000 * max(abs(high), 10) and not n % step]
            for _, number in sorted((abs(n - high), n) for n in outside)[:24]:
                take = self.put(spot, _with_item(spot, field.show(number)))
                if self._stage.is_fair(take, stretches=True):
                    # Where the solution itself stops taking numbers, the exercise surely goes that far.
                    further = self.put(
                        spot,
                        _with_item(spot, field.show(number + step * (1 if number > high else -1))),
                    )
                    if spot.step in further.case.refused and not further.dialogue.is_broken:
                        self.limits.append(take)
                    found.append((max(number - high, low - number) / (abs(high) + 1), take))
        return [take for _, take in sorted(found, key=lambda pair: pair[0])]

    def cover(self, case: Case) -> None:
        """Widen the ranges so that they hold this run's numbers."""
        for step in range(len(case.outputs)):
            for name, line in named(case, step):
                question = self._stage.questions.get(name)
                if not question or step in case.refused or question.form_of(line):
                    continue
                form = next((form for form in question.takes if form.cut(line)), None)
                for index, part in enumerate(form.cut(line) or () if form else ()):
                    assert form
                    field = form.fields[index]
                    if isinstance(field, Numbers | Series):
                        for item in part.split(getattr(field, "separator", " ")):
                            self._replace(name, form, wider := stretched(form, index, item))
                            form = Form(wider)

    def boundaries(self, cases: list[Case], most: int) -> list[Take]:
        """Pairs of runs, one step apart, that the solution treats differently."""
        found: dict[Hashable, list[Take]] = {}
        uses: dict[Hashable, int] = {}
        for spot in self.spots(cases):
            field = spot.form.fields[spot.index]
            if isinstance(field, Numbers) and uses.get(spot.key, 0) < 3 and len(found) < most:
                uses[spot.key] = uses.get(spot.key, 0) + 1
                for key, pair in self._sweep(spot, field):
                    found.setdefault(key, pair)
        return [take for pair in list(found.values())[:most] for take in pair]

    def _sweep(self, spot: Spot, field: Numbers) -> Iterator[tuple[Hashable, list[Take]]]:
        takes: dict[Decimal, Take] = {}

        def sign(number: Decimal) -> Hashable:
            if number not in takes:
                takes[number] = self.put(spot, field.show(number))
            take = takes[number]
            return take.dialogue.is_broken or frozenset(features(take, self._stage))

        low, step, count = field.low, field.step, (field.high - field.low) / field.step
        constants = [Decimal(n) for n in self._stage.literals.numbers]
        points = {low + int(count * eighth / 8) * step for eighth in range(9)}
        points |= {c for c in constants if low <= c <= field.high and not c % step}
        for start, end in pairwise(sorted(points)):
            for _ in range(3):
                if (before := sign(start)) == sign(end):
                    break
                last, start = _bisect(start, end, step, lambda n, b=before: sign(n) == b)  # type: ignore[misc]
                yield (spot.name, spot.index, before, sign(start)), [takes[last], takes[start]]


def numbers_of(spot: Spot) -> Numbers | None:
    field = spot.form.fields[spot.index]
    return (
        field.numbers
        if isinstance(field, Series)
        else field
        if isinstance(field, Numbers)
        else None
    )


def _with_item(spot: Spot, number: str) -> str:
    field = spot.form.fields[spot.index]
    if not isinstance(field, Series):
        return number
    return field.separator.join([*spot.parts[spot.index].split(field.separator)[:-1], number])


def _bisect(
    inside: Decimal, outside: Decimal, step: Decimal, holds: Callable[[Decimal], bool]
) -> tuple[Decimal, Decimal]:
    while abs(outside - inside) > step:
        middle = inside + int((outside - inside) / step / 2) * step
        if middle == inside:
            break
        inside, outside = (middle, outside) if holds(middle) else (inside, middle)
    return inside, outside


def _is_like(text: str, model: str) -> bool:
    is_word = any(map(str.isalpha, model))
    return 0 < len(text) <= 30 and (text[-1].isalnum() if is_word else text in OPERATORS)
