"""Forms: a typed line as text around values, written `{1..12}/{1..31}` or `{yes|no}`."""

import re
from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import product
from string import ascii_lowercase, ascii_uppercase, digits

from msgspec import Struct

from graders.results import say
from graders.values import Value, parts
from graders.values import domains as d

NUMBER = r"-?\d+(?:[.,]\d+)?"
_RANGE = re.compile(rf"({NUMBER})\.\.({NUMBER})(?: x(\d+)\.\.(\d+)(?: by (.+))?)?")
_PIECE = re.compile(r"\{((?:\\.|[^{}\\])*)\}|((?:\\.|[^{}\\])+)")
_OPTION = re.compile(r"((?:\\.|[^|\\])*)\|")
_ALPHABETS = {"a": ascii_lowercase, "A": ascii_uppercase, "9": digits}


class Field(Struct, frozen=True, dict=True):
    """A domain of numbers, of words or of text, or a series of either, and how it is typed."""

    domain: d.Domain
    places: int = 0
    width: int = 0
    """To which a number is padded with zeros."""
    mark: str = "."
    separator: str = " "
    keeps_zeros: bool = False
    """At the end of its decimals, as a price does."""

    @property
    def item(self) -> d.Domain:
        return self.domain.item if isinstance(self.domain, d.Series) else self.domain

    @property
    def numbers(self) -> d.Whole | d.Real | None:
        return self.item if isinstance(self.item, d.Whole | d.Real) else None

    @cached_property
    def options(self) -> list[str]:
        return [str(one.value) for one in d.inside(self.item) if isinstance(one, d.Exactly)]

    @property
    def step(self) -> float:
        return 10**-self.places if self.places else 1

    @cached_property
    def pattern(self) -> str:
        words = "|".join(map(re.escape, sorted(self.options, key=len, reverse=True)))
        decimals = rf"(?:{re.escape(self.mark)}\d+)?" * (self.mark not in self.separator)
        one = rf"-?\d{{1,30}}{decimals}" if self.numbers else f"(?:{words or '.+?'})"
        is_series = isinstance(self.domain, d.Series)
        return f"{one}(?:{re.escape(self.separator)}{one})*" if is_series else one

    def items(self, text: str) -> list[str]:
        return text.split(self.separator) if isinstance(self.domain, d.Series) else [text]

    def read(self, text: str) -> Value:
        """Of a text that has its `pattern`. A word is read as its option, whatever its case."""
        values = [*map(self._read_item, self.items(text))]
        return values if isinstance(self.domain, d.Series) else values[0]

    def _read_item(self, text: str) -> Value:
        if self.numbers:
            is_whole = isinstance(self.item, d.Whole) and self.mark not in text
            return int(text) if is_whole else float(text.replace(self.mark, "."))
        same = (option for option in self.options if option.lower() == text.lower())
        return text if text in self.options else next(same, text)

    def write(self, value: Value) -> str:
        if isinstance(value, list):
            return self.separator.join(map(self.write, value))
        if not isinstance(value, int | float):
            return str(value)
        if not self.places:
            return str(round(value)).zfill(self.width)
        text = f"{round(value, self.places) + 0:.{self.places}f}"
        return (text if self.keeps_zeros else text.rstrip("0").rstrip(".")).replace(".", self.mark)


class Form(Struct, frozen=True, dict=True):
    literals: tuple[str, ...]
    """What comes before each field, and after the last."""
    fields: tuple[Field, ...] = ()

    @cached_property
    def domain(self) -> d.Record:
        return d.Record("tuple", tuple(field.domain for field in self.fields))

    def cut(self, line: str, is_lax: bool = False) -> list[str] | None:
        """The text of each field, in range or not. If `is_lax`, a field may hold anything."""
        holes = ("(.*?)" if is_lax else f"({field.pattern})" for field in self.fields)
        pattern = _woven([*map(re.escape, self.literals)], [*holes])
        match = re.fullmatch(pattern, line, re.IGNORECASE)
        return list(match.groups()) if match else None

    def read(self, line: str) -> tuple[Value, ...] | None:
        if (texts := self.cut(line)) is None:
            return None
        return tuple(field.read(text) for field, text in zip(self.fields, texts, strict=True))

    def join(self, texts: Sequence[str]) -> str:
        return _woven(self.literals, texts)

    def write(self, values: Value) -> str:
        pairs = zip(self.fields, parts(values), strict=True)
        return self.join([field.write(value) for field, value in pairs])

    def is_recased(self, line: str) -> bool:
        """Whether one of its own words is typed in another case."""
        texts = self.cut(line) or []
        pairs = zip(self.fields, texts, strict=True)
        words = ((f, item) for f, text in pairs if f.options for item in f.items(text))
        return self.join(texts) != line or any(word not in f.options for f, word in words)

    def holds(self, line: str, any_case: bool = False) -> bool:
        values = self.read(line)
        is_inside = values is not None and self.domain.holds(values, self.domain)
        return is_inside and (any_case or not self.is_recased(line))


def _woven(literals: Sequence[str], texts: Sequence[str]) -> str:
    return "".join(a + b for a, b in zip(literals, [*texts, ""], strict=True))


@lru_cache(maxsize=512)
def parse(text: str) -> Form:
    """Raises ValueError, with the remedy, for text that is no form."""
    pieces = list(_PIECE.finditer(text))
    if "".join(piece[0] for piece in pieces) != text:
        raise ValueError(say("spec.lone-brace", form=text))
    literals, fields = [""], []
    for piece in pieces:
        if piece[1] is None:
            literals[-1] = _unescape(piece[2])
        else:
            fields.append(_field(piece[1]))
            literals.append("")
    return Form(tuple(literals), tuple(fields))


def _field(text: str) -> Field:
    if text.startswith("like "):
        return Field(text_like(_options(text.removeprefix("like "))))
    if found := _RANGE.fullmatch(text):
        return _range(*found.groups())
    if len(options := _options(text)) < 2:
        raise ValueError(say("spec.no-field", field=text))
    return Field(one_of(options))


def _range(low: str, high: str, fewest: str | None, most: str, separator: str | None) -> Field:
    """The bounds show the decimals and the padding."""
    least, greatest = value_of(low), value_of(high)
    if least > greatest:
        raise ValueError(say("spec.empty-range", low=low, high=high))
    places, width = max(map(places_of, (low, high))), len(low) * bool(re.fullmatch(r"0\d+", low))
    domain: d.Domain = d.Real(least, greatest) if places else d.Whole(int(low), int(high))
    if fewest:
        longest = max(int(fewest), int(most))
        domain = d.Series(kind="list", item=domain, low=int(fewest), high=longest)
    mark = "," if "," in low + high else "."
    return Field(domain, places, width, mark, _unescape(separator or " "))


def one_of(words: Sequence[str]) -> d.Domain:
    return d.Either(tuple(map(d.Exactly, dict.fromkeys(words))))


def text_like(models: Sequence[str]) -> d.Text:
    """Of about their length, with kinds of character that follow one another as in the models."""
    own, lengths = "".join(models), [len(model) for model in models]
    # Models that all have one length, such as single letters or codes, mean it.
    slack = 0 if len(set(lengths)) == 1 and (len(models) > 2 or lengths[0] == 1) else 2
    kinds = sorted(set(map(d.kind_of, own)))
    # A few letters (ACGT, IVX, 0 and 1) over a lot of text are an alphabet of their own.
    is_narrow = len(own) >= max(12, 3 * len(set(own))) and len(set(own)) <= 7
    letters = own + ("" if is_narrow else "".join(_ALPHABETS.get(kind, "") for kind in kinds))
    return d.Text(
        alphabet="".join(sorted(set(letters))),
        like=(*models, *_other_shapes(models, kinds)),
        low=max(min(lengths) - slack, 1),
        high=max(lengths) + slack,
    )


def _other_shapes(models: Sequence[str], kinds: list[str]) -> list[str]:
    shapes = []
    # In a code or a password, where letters touch digits, anything may follow anything.
    if any(re.search(r"[^\W\d]\d|\d[^\W\d]", model) for model in models):
        shapes += [a + b for a, b in product(kinds, kinds) if " " not in (a, b)]
    # Where one word is all in capitals and another has none, case is free.
    words = [model for model in models if len(model) > 1 and model.isalpha()]
    if any(map(str.islower, words)) and any(map(str.isupper, words)) and " " not in kinds:
        shapes += ["aAAa"]
    # In prose, any word may be in capitals, and come first or last.
    return shapes + (["a AA a", "A"] if {"a", "A", " "} <= set(kinds) else [])


def value_of(number: str) -> float:
    return float(number.replace(",", "."))


def places_of(number: str) -> int:
    return len(number.replace(",", ".").partition(".")[2])


def _unescape(text: str) -> str:
    return re.sub(r"\\(.)", r"\1", text)


def _options(text: str) -> list[str]:
    return [_unescape(option) for option in _OPTION.findall(text + "|")]
