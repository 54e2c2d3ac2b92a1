"""Forms: what a question takes, as text with fields, such as `{1..12}/{1..31}` or `{yes|no}`."""

import re
from collections.abc import Sequence
from decimal import Decimal
from functools import cached_property
from itertools import pairwise, product
from random import Random
from string import ascii_lowercase, ascii_uppercase, digits

from graders.results import say

_NUMBER = r"-?\d+(?:[.,]\d+)?"
_RANGE = re.compile(rf"({_NUMBER})\.\.({_NUMBER})(?: x(\d+)\.\.(\d+)(?: by (.+))?)?")
_PIECE = re.compile(r"\{((?:\\.|[^{}\\])*)\}|((?:\\.|[^{}\\])+)")
_OPTION = re.compile(r"((?:\\.|[^|\\])*)\|")
_ALPHABETS = {"a": ascii_lowercase, "A": ascii_uppercase, "1": digits}


def escape(text: str) -> str:
    return re.sub(r"[{}|\\]", r"\\\g<0>", text)


def _unescape(text: str) -> str:
    return re.sub(r"\\(.)", r"\1", text)


def _options(text: str) -> list[str]:
    return [_unescape(option) for option in _OPTION.findall(text + "|")]


class Numbers:
    """`1..20`, `0.0..9.5` or `00..59`: the bounds show the decimals and the padding."""

    pattern = _NUMBER

    def __init__(self, low: str, high: str) -> None:
        self.low, self.high = value_of(low), value_of(high)
        if self.low > self.high:
            raise ValueError(say("spec.empty-range", low=low, high=high))
        self.places = max(len(re.split("[.,]", f"{n}.")[1]) for n in (low, high))
        self.step = Decimal(1).scaleb(-self.places)
        self._mark = "," if "," in low + high else "."
        self._width = len(low) if re.fullmatch(r"0\d+", low) else 0

    def holds(self, text: str) -> bool:
        return self.low <= value_of(text) <= self.high and (self.places > 0 or _is_whole(text))

    def show(self, value: Decimal) -> str:
        text = f"{value.quantize(self.step) + 0:f}".zfill(self._width)
        return (text.rstrip("0").rstrip(".") if self.places else text).replace(".", self._mark)

    def as_bound(self, value: Decimal) -> str:
        return f"{value:.{self.places}f}".zfill(self._width).replace(".", self._mark)

    def sample(self, random: Random) -> str:
        count = int((self.high - self.low) / self.step)
        # Small numbers bring repeats and ties, and are easier to read.
        index = random.randint(0, random.choice([count, count, count, min(count, 12)]))
        value = self.low + index * self.step
        return self.show(value if random.random() < 0.7 else Decimal(round(value)))


class Series:
    """`1..20 x2..5 by ,`: several numbers on a line, with spaces between them unless it says."""

    def __init__(self, numbers: Numbers, fewest: int, most: int, separator: str) -> None:
        self.numbers, self.counts = numbers, range(fewest, max(fewest, most) + 1)
        self.separator = separator
        self.pattern = f"{_NUMBER}(?:{re.escape(separator)}{_NUMBER})*"

    def holds(self, text: str) -> bool:
        items = text.split(self.separator)
        return len(items) in self.counts and all(
            re.fullmatch(_NUMBER, item) and self.numbers.holds(item) for item in items
        )

    def sample(self, random: Random) -> str:
        items = [self.numbers.sample(random) for _ in range(random.choice(self.counts))]
        if items and random.random() < 0.3:
            items[random.randrange(len(items))] = random.choice(items)
        return self.separator.join(items)


class Choice:
    """`yes|no`, or the plain text between fields."""

    def __init__(self, options: Sequence[str]) -> None:
        self.options = list(options)
        self.pattern = "|".join(map(re.escape, sorted(options, key=len, reverse=True)))

    def holds(self, text: str) -> bool:
        return text in self.options

    def sample(self, random: Random) -> str:
        return random.choice(self.options)


class Like:
    """`like CS50|PI3.14`: text whose kinds of character follow one another as in the models."""

    pattern = ".+?"

    def __init__(self, models: Sequence[str]) -> None:
        self.models = list(models)
        self._pairs = {pair for model in models for pair in _pairs(model)}
        lengths = [len(model) for model in models]
        # Models that all have one length, such as single letters or codes, mean it.
        is_fixed = len(set(lengths)) == 1 and (len(models) > 2 or lengths[0] == 1)
        slack = 0 if is_fixed else 2
        self._lengths = range(max(min(lengths) - slack, 1), max(lengths) + slack + 1)
        self._own = "".join(models)
        kinds = sorted({kind_of(character) for character in self._own})
        # A few letters (ACGT, IVX, 0 and 1) over a lot of text are an alphabet of their own.
        is_narrow = len(self._own) >= max(12, 3 * len(set(self._own))) and len(set(self._own)) <= 7
        self._alphabets = [] if is_narrow else [_ALPHABETS[k] for k in kinds if k in _ALPHABETS]
        self.allowed = set(self._own).union(*self._alphabets)
        # In a code or a password, where letters touch digits, anything may follow anything.
        if any(re.search(r"[^\W\d]\d|\d[^\W\d]", model) for model in models):
            marks = [kind for kind in kinds if kind != " "]
            self._pairs |= set(product(["start", *marks], [*marks, "end"]))
        # Where one word is all in capitals and another has none, case is free.
        words = [model for model in models if len(model) > 1 and model.isalpha()]
        if any(map(str.islower, words)) and any(map(str.isupper, words)) and " " not in kinds:
            self._pairs |= set(product("aA", "aA"))
        # In prose, any word may be in capitals, and come first or last.
        if {"a", "A", " "} <= set(kinds):
            self._pairs |= {
                *product(["start", " "], "aA"),
                *product("aA", [" ", "end"]),
                ("A", "A"),
            }

    def holds(self, text: str) -> bool:
        return (
            len(text) in self._lengths
            and self.allowed.issuperset(text)
            and self._pairs.issuperset(_pairs(text))
        )

    def sample(self, random: Random) -> str:
        model = random.choice(self.models)
        return model if random.random() < 0.4 else self.vary(model, random)

    def vary(self, text: str, random: Random, hints: Sequence[str] = ()) -> str:
        """A text a few edits away. `hints` are pieces that the solution looks for."""
        for _ in range(30):
            other = text
            for _ in range(random.choice([1, 1, 2, 3])):
                other = self._edit(other, random, hints)
            if other != text and self.holds(other):
                return other
        return text

    def _edit(self, text: str, random: Random, hints: Sequence[str]) -> str:
        at, model = random.randint(0, len(text)), random.choice(self.models)
        new = random.choice(random.choice([self._own, *self._alphabets]) or " ")
        words, hint = text.split(" "), random.choice([*hints, new])
        cut = random.randrange(len(words))
        word = random.choice([words[cut], words[cut].upper(), hint, *model.split(" ")[:1]])
        return random.choice(
            [
                text[:at] + new + text[at:],
                text[:at] + new + text[at + 1 :],
                text[:at] + text[at + 1 :],
                text[:at] + text[at : at + 1] + text[at:],
                text[:at] + text[at : at + 1].swapcase() + text[at:],
                text[:at] + model[random.randint(0, len(model)) :],
                text[:at] + text[at : at + 1].swapcase() + text[at + 1 :],
                random.choice([text[:at], text[at:], text + new]),
                random.choice([hint + text, text + hint, text[:at] + hint + text[at:], hint]),
                random.choice([text.lower(), text.upper(), text.title(), text.capitalize()]),
                " ".join(random.sample(words + model.split(" "), len(words))),
                " ".join([*words[:cut], word, *words[cut + random.randint(0, 1) :]]),
                text[:at] + text[:at][::-1][random.randint(0, 1) :],
            ]
        )


Field = Numbers | Series | Choice | Like


class Form:
    """Raises ValueError, with the remedy, for text that is no form."""

    def __init__(self, text: str) -> None:
        pieces = list(_PIECE.finditer(text))
        if "".join(piece[0] for piece in pieces) != text:
            raise ValueError(say("spec.lone-brace", form=text))
        self.text, self.pieces = text, [piece[0] for piece in pieces]
        self.fields: list[Field] = [
            Choice([_unescape(piece[2])]) if piece[1] is None else _field(piece[1])
            for piece in pieces
        ]

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        return re.compile("".join(f"({field.pattern})" for field in self.fields), re.IGNORECASE)

    def cut(self, line: str) -> list[str] | None:
        """The text of each field, if the line has this shape, in range or not."""
        match = self._pattern.fullmatch(line)
        return list(match.groups()) if match else None

    def read(self, line: str, any_case: bool = False) -> list[str] | None:
        """The text of each field, if the line has this form."""
        if (parts := self.cut(line)) is None:
            return None
        fits = (
            field.holds(part) or (any_case and isinstance(field, Choice))
            for field, part in zip(self.fields, parts, strict=True)
        )
        return parts if all(fits) else None

    def sample(self, random: Random) -> str:
        return "".join(field.sample(random) for field in self.fields)


def _field(text: str) -> Field:
    if text.startswith("like "):
        return Like(_options(text.removeprefix("like ")))
    if found := _RANGE.fullmatch(text):
        numbers = Numbers(found[1], found[2])
        if not found[3]:
            return numbers
        return Series(numbers, int(found[3]), int(found[4]), _unescape(found[5] or " "))
    if len(options := _options(text)) < 2:
        raise ValueError(say("spec.no-field", field=text))
    return Choice(options)


def value_of(number: str) -> Decimal:
    return Decimal(number.replace(",", "."))


def _is_whole(number: str) -> bool:
    return number.lstrip("-").isdigit()


def kind_of(character: str) -> str:
    if character.isalpha():
        return "A" if character.isupper() else "a"
    return "1" if character.isdigit() else character


def _pairs(text: str) -> list[tuple[str, str]]:
    return list(pairwise(["start", *map(kind_of, text), "end"]))
