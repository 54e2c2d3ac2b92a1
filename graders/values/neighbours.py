"""Values that are one small step away from another."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from random import Random
from typing import TypeVar

from msgspec import structs

from graders.values import Action, Items, Made, Value, parts, rebuilt
from graders.values import domains as d
from graders.values.formats import Format
from graders.values.generator import Generator
from graders.values.options import option_for

T = TypeVar("T")
_MOST_CHARACTERS = 40


def near(generator: Generator, value: Value, domain: d.Domain) -> Value:
    """With one random change, somewhere inside. What is new in it comes from the domain."""
    return _Editor(generator, domain).near(value, domain)


def with_constants(value: Value, constants: Sequence[Value]) -> Iterator[Value]:
    """With each constant, and what lies just beside it, in place of each part of the same type."""
    if isinstance(value, bool):
        return
    if isinstance(value, int | float):
        numbers = (c for c in constants if type(c) is int or type(c) is type(value) is float)
        yield from (type(value)(c + step) for c in numbers for step in (0, -1, 1))
    elif isinstance(value, str):
        texts = [c for c in constants if isinstance(c, str) and c]
        yield from (other for text in texts for other in (text, value + text, text + value))
        yield from (value.replace(c, "") for c in [*dict.fromkeys(value)][:_MOST_CHARACTERS])
        yield from (other for text in texts for other in _with_fellows(value, text))
    inside = parts(value)
    for at in range(len(inside)) if len(inside) < 5 else (0, len(inside) // 2, len(inside) - 1):
        for other in with_constants(inside[at], constants):
            with suppress(TypeError):
                yield rebuilt(value, [*inside[:at], other, *inside[at + 1 :]])


def _with_fellows(value: str, members: str) -> Iterator[str]:
    """A constant such as "+-*/" is a set. Each other member in turn stands for those in the value."""
    is_set = len(members) <= _MOST_CHARACTERS and not any(map(str.isalpha, members))
    if is_set and (present := {*members} & {*value} - {" "}):
        for member in (c for c in members if c not in present):
            yield "".join(member if c in present else c for c in value)


class _Editor:
    def __init__(self, generator: Generator, whole: d.Domain) -> None:
        self._generator, self._random, self._whole = generator, generator.random, whole

    def near(self, value: Value, domain: d.Domain) -> Value:
        option = option_for(value, domain, self._whole)
        is_choice = isinstance(domain, d.Either) and self._random.random() < 0.2
        if is_choice or option is None or isinstance(option, d.Exactly | d.Shared):
            return self._draw(domain)
        # Few edits leave a graph a graph.
        if getattr(option, "links", "") and self._random.random() < 0.8:
            return self._draw(option)
        match value:
            case int() | float():
                return self._number(value, option)
            case str():
                return self._text(value, option)
            case dict():
                return self._dict(value, option)
            case Made() if isinstance(option, d.Built):
                return self._object(value, option)
        return self._container(value, option)

    def _draw(self, domain: d.Domain) -> Value:
        return self._generator.draw(domain, self._whole)

    def _number(self, number: float, domain: d.Domain) -> Value:
        if self._random.random() < 0.5:
            return self._draw(domain)
        return round(number + self._random.choice((-1, 1, -2, 2, number, 9 * number)), 9)

    def _text(self, text: str, domain: d.Domain) -> Value:
        random, roll = self._random, self._random.random()
        if random.random() < 0.3 and (shown := self._generator.shown_words(domain))[2:]:
            return random.choice(shown)
        if isinstance(domain, Format) and (fields := domain.read(text)) and roll < 0.8:
            return domain.write(self._one_changed(fields, domain.parts))
        if roll < 0.3 and (runs := [*re.finditer(r"\d{1,18}", text)]):
            run = random.choice(runs)
            number = random.choice([int(run[0]), *self._generator.numbers]) + random.randint(-1, 1)
            return f"{text[: run.start()]}{number}{text[run.end() :]}"
        if " " in text.strip() and roll < 0.6:
            words = text.split(" ")
            return " ".join(
                edited(self._random, words, random.choice(words + self._generator.texts))
            )
        alphabet = domain.alphabet if isinstance(domain, d.Text) else text or "a"
        kind = random.choice([*dict.fromkeys(map(d.kind_of, alphabet))])
        letter = random.choice([c for c in alphabet if d.kind_of(c) == kind])
        return "".join(edited(self._random, [*text], letter))

    def _container(self, value: Value, domain: d.Domain) -> Value:
        items = parts(value)
        if isinstance(domain, d.Record) and len(domain.fields) == len(items) > 0:
            return rebuilt(value, self._one_changed(items, domain.fields))
        if not isinstance(domain, d.Series) or not isinstance(value, list | tuple | set | Items):
            return self._draw(domain)
        if items and self._random.random() < 0.45:
            return rebuilt(value, self._one_changed(items, [domain.item] * len(items)))
        items = edited(self._random, items, self._draw(domain.item))
        if domain.ordered:
            items.sort(key=domain.key, reverse=domain.ordered == "descending")
        return rebuilt(value, items)

    def _dict(self, value: dict[Value, Value], domain: d.Domain) -> Value:
        if isinstance(domain, d.Record) and value and value.keys() == set(domain.keys):
            return domain.of(self._one_changed([value[k] for k in domain.keys], domain.fields))
        if not isinstance(domain, d.Mapping):
            return self._draw(domain)
        if value and self._random.random() < 0.5:
            values = self._one_changed([*value.values()], [domain.value] * len(value))
            return dict(zip(value, values, strict=True))
        entry = self._draw(domain.key), self._draw(domain.value)
        return dict(edited(self._random, [*value.items()], entry))

    def _object(self, made: Made, domain: d.Built) -> Made:
        random = self._random
        if made.arguments and random.random() < 0.25:
            start = self._container(Made(made.name, made.arguments), domain.start)
            return domain.of(start, [*made.then])
        action, then = random.choice(domain.actions), [*made.then]
        same = [at for at, done in enumerate(then) if done.name == action.kind]
        if same and (action.kind.endswith("=") or random.random() < 0.4):
            changed = self._container(then[at := random.choice(same)], action)
            return domain.of(structs.replace(made, then=()), [*then[:at], changed, *then[at + 1 :]])
        fresh = Action(action.kind, tuple(map(self._draw, action.fields)))
        then = [*then, fresh] if action.kind.endswith("=") else edited(self._random, then, fresh)
        return domain.of(structs.replace(made, then=()), [*then])

    def _one_changed(self, items: list[Value], domains: Sequence[d.Domain]) -> list[Value]:
        at = self._random.randrange(len(items))
        return [*items[:at], self.near(items[at], domains[at]), *items[at + 1 :]]


def edited(random: Random, items: list[T], new: T) -> list[T]:
    """With one item put in, or some replaced, taken out, repeated or swapped."""
    if not items or random.random() < 0.3:
        at = random.choice((0, len(items), random.randint(0, len(items))))
        return [*items[:at], new, *items[at:]]
    items, at, other = [*items], random.randrange(len(items)), random.randrange(len(items))
    match random.randrange(6):
        case 0:
            items[at] = new
        case 1:
            del items[at]
        case 2:
            del items[at : max(at + 1, other)]
        case 3:
            items[at:at] = items[min(at, other) : max(at, other) + 1]
        case 4:
            items[at], items[other] = items[other], items[at]
        case _:
            items[at] = items[other]
    return items
