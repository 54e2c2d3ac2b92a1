"""Texts with values written in them, such as `9h05` or `add 3 apples`: an argument, or a typed line."""

import re
from collections.abc import Sequence
from functools import cached_property

from msgspec import Struct, structs

from graders.values import Value
from graders.values import domains as d

NUMBER = r"-?\d+(?:[.,]\d+)?"
HOLE = re.compile(r"\{(?::0(\d))?\}")


class Field(Struct, frozen=True, dict=True):
    """A domain of numbers, of words or of text, or a series of either, and how it is written."""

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
        anything = ".*?" if isinstance(self.item, d.Text) and not self.item.low else ".+?"
        one = rf"-?\d{{1,30}}{decimals}" if self.numbers else f"(?:{words or anything})"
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


class Format(d.Composed, frozen=True):
    literals: tuple[str, ...]
    """What comes before each field, and after the last."""
    fields: tuple[Field, ...] = ()

    @classmethod
    def of_template(cls, template: str, domains: Sequence[d.Domain]) -> "Format":
        """Such as `{}h{:02}`."""
        pieces = HOLE.split(template)
        fields = (
            Field(domain, 2 * isinstance(domain, d.Real), int(width or 0))
            for domain, width in zip(domains, pieces[1::2], strict=True)
        )
        return cls(tuple(pieces[::2]), tuple(fields))

    @property
    def template(self) -> str:
        return self.join([f"{{:0{f.width}}}" if f.width else "{}" for f in self.fields])

    @property
    def parts(self) -> tuple[d.Domain, ...]:
        return tuple(field.domain for field in self.fields)

    def with_parts(self, parts: Sequence[d.Domain]) -> "Format":
        pairs = zip(self.fields, parts, strict=True)
        return Format(self.literals, tuple(structs.replace(f, domain=new) for f, new in pairs))

    def holds(self, value: Value, whole: d.Domain) -> bool:
        if not (isinstance(value, str) and self.is_in_range(value)):
            return False
        return self.write(self.read(value) or []) == value

    def is_in_range(self, text: str) -> bool:
        """Whatever its case, and however its numbers are padded."""
        values = self.read(text)
        pairs = zip(self.parts, values or (), strict=False)
        return values is not None and all(part.holds(value, part) for part, value in pairs)

    def is_recased(self, text: str) -> bool:
        """Whether one of its own words is in another case."""
        texts = self.cut(text) or []
        pairs = zip(self.fields, texts, strict=True)
        words = ((f, item) for f, own in pairs if f.options for item in f.items(own))
        return self.join(texts) != text or any(word not in f.options for f, word in words)

    def cut(self, text: str, is_lax: bool = False) -> list[str] | None:
        """The text of each field, in range or not. If `is_lax`, a field may hold anything."""
        holes = ("(.*?)" if is_lax else f"({field.pattern})" for field in self.fields)
        pattern = _woven([*map(re.escape, self.literals)], [*holes])
        match = re.fullmatch(pattern, text, re.IGNORECASE)
        return list(match.groups()) if match else None

    def join(self, texts: Sequence[str]) -> str:
        return _woven(self.literals, texts)

    def read(self, text: str) -> list[Value] | None:
        if (texts := self.cut(text)) is None:
            return None
        return [field.read(own) for field, own in zip(self.fields, texts, strict=True)]

    def write(self, values: Sequence[Value]) -> str:
        return self.join([f.write(value) for f, value in zip(self.fields, values, strict=True)])


class Filling(Struct, frozen=True):
    """What one field of a format holds in one text."""

    form: Format
    texts: list[str]
    index: int

    @property
    def field(self) -> Field:
        return self.form.fields[self.index]

    @property
    def text(self) -> str:
        return self.texts[self.index]

    @property
    def numbers(self) -> list[float]:
        return [*map(value_of, self.field.items(self.text))] if self.field.numbers else []

    def line_with(self, text: str) -> str:
        return self.form.join([*self.texts[: self.index], text, *self.texts[self.index + 1 :]])

    def with_item(self, item: str, at: int = -1) -> str:
        """The whole text, with this in the field or in place of one item of its series."""
        items = self.field.items(self.text)
        items[at] = item
        return self.line_with(self.field.separator.join(items))


def _woven(literals: Sequence[str], texts: Sequence[str]) -> str:
    return "".join(a + b for a, b in zip(literals, [*texts, ""], strict=True))


def one_of(words: Sequence[str]) -> d.Domain:
    return d.Either(tuple(map(d.Exactly, dict.fromkeys(words))))


def value_of(number: str) -> float:
    return float(number.replace(",", "."))


def places_of(number: str) -> int:
    return len(number.replace(",", ".").partition(".")[2])
