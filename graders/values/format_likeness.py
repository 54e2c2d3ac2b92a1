"""The formats of the lines that are like some examples. `likeness` gives each field's domain."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from itertools import pairwise, product
from string import ascii_lowercase, ascii_uppercase, digits

from msgspec import Struct, structs

from graders.text import fold
from graders.values import Value
from graders.values import domains as d
from graders.values.formats import Field, Format, one_of, places_of, value_of
from graders.values.likeness import domain_like

OPTION = re.compile(r"--?[a-zA-Z][a-zA-Z-]*")
_FILE_NAME = re.compile(r"(\w[\w.-]*)\.([a-z]\w{0,3}|[A-Z]{3})")
_SEPARATORS = (" ", ", ", ",", "; ", ";", ".")
_LONGEST_CODE = 2
_ALPHABETS = {"a": ascii_lowercase, "A": ascii_uppercase, "9": digits}


_Shape = tuple[str, ...]


class _Piece(Struct, frozen=True):
    kind: str
    """`number`, `word` for one of the solution's, `text`, or nothing for a separator."""
    text: str


def formats_like(
    lines: Sequence[str], constants: Sequence[Value], offered: Collection[str] = ()
) -> list[Format]:
    """`constants` are the solution's. `offered` are words that may well be among the choices."""
    return _Inference(list(dict.fromkeys(lines)), constants, offered).forms()


class _Inference:
    def __init__(
        self, lines: list[str], constants: Sequence[Value], offered: Collection[str]
    ) -> None:
        self._lines, self._constants = lines, constants
        texts = [text for text in constants if isinstance(text, str)]
        self._words = {fold(text).strip(" .") for text in texts} - {""}
        splits_on_commas = "," in map(str.strip, texts) and "." not in texts
        mark = r"\." if splits_on_commas else "[.,]"
        self._number = rf"(?:(?<!\d[.,])\d+{mark}\d+(?![.,]?\d)|\d+)"
        # What a solution tests for has its siblings in an `else`: `n` for `o`, `remove` for `add`.
        firsts = Counter(fold(line.partition(" ")[0]) for line in lines)
        if not self._words.isdisjoint(firsts):
            self._words |= {w for w, count in firsts.items() if count > 1 and w.isalpha()}
            self._words |= {w for w in firsts if w.isalpha() and w in offered}

    def forms(self) -> list[Format]:
        lines = self._lines
        if series := self._series(lines):
            return [series]
        words = [line for line in lines if line.isalpha()]
        if words and (series := self._series([line for line in lines if line not in words])):
            return [series, *self._by_shape(words)]
        return self._by_shape(lines)

    def _series(self, lines: list[str]) -> Format | None:
        for separator in _SEPARATORS if lines else ():
            rows = [line.split(separator) for line in lines]
            counts, items = sorted(map(len, rows)), [item for row in rows for item in row]
            may_be_decimal = separator in ".," and counts[-1] < 3
            if may_be_decimal or not (counts[0] < counts[-1] or counts[0] > 3):
                continue
            if all(re.fullmatch(rf"-?{self._number}", item) for item in items):
                field = self._numbers(items)
            elif counts[-1] > 2 and all(fold(item) in self._words for item in items):
                field = Field(one_of(items))
            else:
                continue
            series = domain_like([[*map(field.read, row)] for row in rows])
            if isinstance(series, d.Series):
                series = structs.replace(series, item=field.domain)
                return Format(
                    ("", ""), (structs.replace(field, domain=series, separator=separator),)
                )
        return None

    def _by_shape(self, lines: list[str]) -> list[Format]:
        groups: dict[_Shape, list[list[_Piece]]] = defaultdict(list)
        for pieces in map(self._pieces, lines):
            groups[tuple(piece.kind or piece.text for piece in pieces)].append(pieces)
        free, near = _free_shapes(groups)
        models = ["".join(p.text for p in line) for s in free + near for line in groups[s]]
        free += [shape for shape in near if "text" in shape and " " in shape]
        forms = [self._form(found) for shape, found in groups.items() if shape not in free]
        return forms + ([Format(("", ""), (Field(text_like(models)),))] if models else [])

    def _pieces(self, line: str) -> list[_Piece]:
        is_number = re.fullmatch(rf"-?{self._number}", line)
        if OPTION.fullmatch(line) or (fold(line) in self._words and not is_number):
            return [_Piece("word", line)]
        if name := _FILE_NAME.fullmatch(line):
            return [_Piece("text", name[1]), _Piece("", "."), _Piece("word", name[2])]
        pieces: list[_Piece] = []
        for text in re.findall(rf"(?<!\S)-{self._number}|{self._number}|[^\W\d_]+|\*\*|//|.", line):
            kind = self._kind(text, line)
            goes_on = [p.kind for p in pieces[-2:]] == ["text", ""] and pieces[-1].text in " -'"
            if kind == "text" and goes_on:
                pieces[-2:] = [_Piece(kind, pieces[-2].text + pieces[-1].text + text)]
            else:
                pieces.append(_Piece(kind, text))
        return pieces

    def _kind(self, text: str, line: str) -> str:
        if text[-1].isdecimal():
            return "number"
        if text.isalpha():
            is_unit = len(text) <= _LONGEST_CODE and self._all_have_units
            return "word" if is_unit or (len(text) > 1 and fold(text) in self._words) else "text"
        # A sign that stands alone, and that the solution names, is one choice among others.
        return "word" if text in self._words and f" {text} " in line else ""

    @property
    def _all_have_units(self) -> bool:
        lettered = [line for line in self._lines if any(map(str.isalpha, line))]
        return all(re.fullmatch(r"[-\d.,]+ ?[^\W\d]{1,2}\d*", line) for line in lettered)

    def _form(self, lines: list[list[_Piece]]) -> Format:
        columns = [
            (column[0].kind, [piece.text for piece in column])
            for column in zip(*lines, strict=True)
        ]
        numbers = [texts for kind, texts in columns if kind == "number"]
        # 14/11/2023 does not allow 1/1/2023.
        is_padded = len(numbers) > 2 and all(len({*map(len, texts)}) == 1 for texts in numbers)
        is_padded &= all(texts[0] in "/-.:" for kind, texts in columns if not kind)
        literals, fields = [""], []
        for at, (kind, texts) in enumerate(columns):
            if not kind:
                literals[-1] += texts[0]
                continue
            follows_hours = at > 1 and columns[at - 1][1][0] in ":h"
            keeps_width = len(columns) > 1 and (is_padded or follows_hours)
            fields.append(self._field(kind, texts, keeps_width, len(columns) == 1))
            literals.append("")
        return Format(tuple(literals), tuple(fields))

    def _field(self, kind: str, texts: list[str], keeps_width: bool, is_alone: bool) -> Field:
        if kind != "number":
            is_code = kind == "word" or all(len(text) <= _LONGEST_CODE for text in texts)
            return Field(one_of(texts) if is_code else text_like(texts))
        field = self._numbers(texts)
        if keeps_width and {*map(len, texts)} == {2} and not field.places:
            return structs.replace(field, width=2)
        if {*map(places_of, texts)} == {2} and not is_alone:
            return structs.replace(field, keeps_zeros=True)
        least = min(map(len, texts))
        is_long = least > 3 and not is_alone
        if isinstance(field.domain, d.Whole) and field.domain.low > 0 and is_long:
            # Beside other fields, a long number keeps its length, as a year does.
            return Field(structs.replace(field.domain, low=10 ** (least - 1)))
        return field

    def _numbers(self, texts: list[str]) -> Field:
        places = max(map(places_of, texts))
        values: list[Value] = [value_of(text) if places else int(text) for text in texts]
        # Twice the same few numbers would be taken for the only ones.
        domain = domain_like([*dict.fromkeys(values)], self._constants)
        if not isinstance(domain, d.Whole | d.Real):
            domain = d.Real() if places else d.Whole()
        if places and isinstance(domain, d.Real) and domain.low > 0:
            domain = structs.replace(domain, low=max(domain.low, 10**-places))
        width = max((len(text) for text in texts if re.fullmatch(r"0\d+", text)), default=0)
        return Field(domain, places, width, "," if any("," in text for text in texts) else ".")


def _free_shapes(shapes: Collection[_Shape]) -> tuple[list[_Shape], list[_Shape]]:
    """And then, where any text is taken, those of the solution's words: texts may lie near them."""
    free = [shape for shape in shapes if _is_free(shape, shapes)]
    if any("number" in shape for shape in free):
        free = [shape for shape in shapes if shape in free or "word" not in shape]
    return free, [shape for shape in shapes if free and "number" not in shape and shape not in free]


def _is_free(shape: _Shape, shapes: Collection[_Shape]) -> bool:
    """Free text, as against a format."""
    kinds = [kind for kind in shape if kind in ("number", "word", "text")]
    is_glued = any({a, b} == {"number", "text"} for a, b in pairwise(shape))
    return set(kinds) <= {"text"} or kinds.count("text") > 2 or (is_glued and len(shapes) > 1)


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
