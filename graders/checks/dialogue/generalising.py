"""From the answers that the examples give at a question to the forms that it takes."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from decimal import Decimal
from itertools import pairwise

from graders.checks.dialogue.literals import Literals
from graders.course.forms import Choice, Form, Numbers, escape, value_of
from graders.course.transcript import show_line
from graders.results import END_OF_INPUT
from graders.text import fold

YES_OR_NO = frozenset(["o", "n", "y", "oui", "non", "yes", "no"])
OPERATORS = frozenset(["+", "-", "*", "/", "%", "^", "<", ">", "**", "//"])
OPTION = re.compile(r"--?[a-zA-Z][a-zA-Z-]*")
CLOCK = re.compile(r"\{0?[01]\.\.(?:12|23)\}[:h]\{00\.\.59\}")
_Piece = tuple[str, str]
"""Its kind (number, choice, text, or nothing for a separator), and its text."""


class Generaliser:
    def __init__(self, literals: Literals, offered: Collection[str], reads_numbers: bool) -> None:
        """`offered` are the words of the prompt, which may list its answers.

        With `reads_numbers`, digits that touch letters are a quantity, as in `350F`, and no text.
        """
        self._literals, self._reads_numbers = literals, reads_numbers
        self.words = {fold(text).strip(".") for text in literals.strings} - {""}
        self._offered = {word for word in offered if len(word) <= 10}
        listed = [c for text in literals.strings if set(text) <= OPERATORS for c in text]
        self._operators = {c for c in listed if len(set(listed)) > 1} | (self.words & {"**", "//"})
        splits_on_commas = "," in map(str.strip, literals.strings) and "." not in literals.strings
        mark = r"\." if splits_on_commas else "[.,]"
        self._number = rf"(?:(?<!\d\.)\d+{mark}\d+(?!\.?\d)|\d+)"

    def forms(self, answers: Sequence[str], *, widens: bool = True) -> list[str]:
        lines = list(dict.fromkeys(answers))
        fixed = [
            line for line in lines if line in ("", END_OF_INPUT) or self._is_sentinel(line, lines)
        ]
        lines = [line for line in lines if line not in fixed]
        if hands := _hands(lines):
            return [*hands, *map(show_line, fixed)]
        words = [line for line in lines if line.isalpha()]
        if series := self._series([line for line in lines if line not in words], widens):
            return [series, *self.forms(words), *map(show_line, fixed)]
        groups: dict[tuple[str, ...], list[list[_Piece]]] = defaultdict(list)
        for line in lines:
            pieces = self.pieces(line, lines)
            groups[_shape(pieces)].append(pieces)
        loose = [key for key in groups if _is_loose(key, is_alone=len(groups) == 1)]
        loose = [key for key in loose if not (self._reads_numbers and "number" in key)]
        models = ["".join(text for _, text in pieces) for key in loose for pieces in groups[key]]
        if any(map(str.isdigit, "".join(models))):
            loose += [key for key in groups if "choice" not in key and key not in loose]
        # Where any text is taken, what lies near the solution's own words is worth a try too.
        near = [key for key in groups if loose and "number" not in key and key not in loose]
        models = ["".join(t for _, t in pieces) for key in loose + near for pieces in groups[key]]
        loose += [key for key in near if "text" in key and " " in key]
        forms = [_form(found, widens) for key, found in groups.items() if key not in loose]
        return [*forms, *([_like(models)] if models else []), *map(show_line, fixed)]

    def commands(self, answers: Sequence[str]) -> list[str] | None:
        """Where most answers start with one of the solution's words: `add tent`, `list`."""
        verbs, _, rests = zip(*(line.partition(" ") for line in answers), strict=True)
        known = [verb for verb in verbs if verb.isalpha() and fold(verb) in self.words]
        if len({*known}) < 2 or 2 * len(known) < len(verbs) or not any(rests):
            return None
        # Commands that take the same kind of thing share it: what is added can be removed.
        shapes: dict[object, list[tuple[str, str]]] = defaultdict(list)
        for verb, rest in ((v, r) for v, r in zip(verbs, rests, strict=True) if r):
            shapes[_shape(self.pieces(rest))].append((verb, rest))
        return self.forms([line for line in answers if " " not in line]) + [
            f"{choice([verb for verb, _ in pairs])} {form}"
            for pairs in shapes.values()
            for form in self.forms([rest for _, rest in pairs])
        ]

    def is_choice(self, word: str, lines: Sequence[str]) -> bool:
        plain = fold(word)
        if plain in self.words:
            return True
        is_brief = all(len(line.split()) <= 1 for line in lines)
        # `n` is no string of a solution that only looks for `o`.
        has_sibling = any(fold(line) in self.words for line in lines)
        is_offered = plain in self._offered and (has_sibling or len(plain) == 1)
        return is_brief and (is_offered or all(fold(line) in YES_OR_NO for line in lines))

    def pieces(self, line: str, lines: Sequence[str] = ()) -> list[_Piece]:
        if not re.fullmatch(rf"-?{self._number}", line) and self.is_choice(line, lines or [line]):
            return [("choice", line)]
        if OPTION.fullmatch(line):
            return [("choice", line)]
        if name := re.fullmatch(r"(\w[\w.-]*)\.([a-z]{1,4}|[A-Z]{3})", line):
            return [("text", name[1]), ("", "."), ("choice", name[2])]
        pieces: list[_Piece] = []
        for text in re.findall(rf"(?<!\S)-{self._number}|{self._number}|[^\W\d_]+|\*\*|//|.", line):
            if text[-1].isdigit():
                pieces.append(("number", text))
            elif (
                (text in OPERATORS and f" {text} " in line and self._operators)
                or text in self._operators
                or ((len(text) > 1 or self._reads_numbers) and fold(text) in self.words)
            ):
                pieces.append(("choice", text))
            elif not text.isalpha():
                pieces.append(("", text))
            elif pieces[-2:-1] and pieces[-2][0] == "text" and pieces[-1][1] in " -'":
                pieces[-2:] = [("text", pieces[-2][1] + pieces[-1][1] + text)]
            else:
                pieces.append(("text", text))
        return pieces

    def _is_sentinel(self, line: str, lines: Sequence[str]) -> bool:
        """-1 or 999, to say that there is no more."""
        others = [int(other) for other in lines if other != line and other.isdecimal()]
        is_named = line in (*self._literals.numbers, *self._literals.strings)
        if not (is_named and others and line.lstrip("-").isdecimal()):
            return False
        is_only_negative = [other for other in lines if other.startswith("-")] == [line]
        return is_only_negative or (set(line) == {"9"} and int(line) > 4 * max(others))

    def _series(self, lines: Sequence[str], widens: bool) -> str | None:
        decimal_marks = (".", ",") if {",", "."} <= {*self._literals.strings} else (".",)
        for separator in (" ", ", ", ",", "; ", ";", "."):
            rows = [line.split(separator) for line in lines]
            counts, items = sorted(map(len, rows)), [item for row in rows for item in row]
            is_list = bool(counts) and (counts[0] < counts[-1] or counts[0] > 3)
            if (
                is_list
                and (separator not in decimal_marks or counts[-1] > 2)
                and all(re.fullmatch(rf"-?{self._number}", item) for item in items)
            ):
                most = counts[-1] + (counts[0] < counts[-1])
                by = "" if separator == " " else f" by {separator}"
                return f"{{{span(items, widens)} x{counts[0]}..{most}{by}}}"
        return None

    def refusals(self, refused: Sequence[str], takes: Sequence[str]) -> list[str]:
        """Forms for the same kinds of bad input as these, and no other kind."""
        forms, found, odd = [*map(Form, takes)], [], []
        for line in dict.fromkeys(refused):
            if not any(form.read(show_line(line)) is not None for form in forms):
                nears = (_out_of_range(form, self._in_words_of(form, line)) for form in forms)
                near = next(filter(None, nears), None)
                found += [near] if near else []
                odd += [] if near else [line]
        return list(dict.fromkeys([*found, *(f for line in odd for f in self._malformed(line))]))

    def _in_words_of(self, form: Form, line: str) -> str:
        """`December 80` is refused for its number, though no good answer names that month."""
        words = [f.options[0] for f in form.fields if isinstance(f, Choice)]
        word = next((word for word in words if fold(word) in self.words and word.isalpha()), "")
        if not word or form.cut(line) or len(form.fields) == 1:
            return line
        return "".join(word if kind == "choice" else text for kind, text in self.pieces(line))

    def _malformed(self, line: str) -> list[str]:
        """Other letters may do as well, but not other numbers: they might make sense."""
        if not any(kind == "text" and len(text) > 2 for kind, text in self.pieces(line)):
            return [escape(show_line(line))]
        pieces = self.pieces(line)
        return ["".join(_like([t]) if k == "text" and len(t) > 2 else escape(t) for k, t in pieces)]


def _shape(pieces: Sequence[_Piece]) -> tuple[str, ...]:
    return tuple(kind or text for kind, text in pieces)


def _hands(lines: Sequence[str]) -> list[str]:
    """Short codes in any order, such as cards, where a number may stand in place of a letter."""
    rows = [line.split(" ") for line in lines]
    items = [item for row in rows for item in row]
    is_mixed = all(len({row[end][:1].isdigit() for row in rows}) == 2 for end in (0, -1))
    if not (
        is_mixed and len(items) > 2 * len(rows) and all(re.fullmatch(r"\w{1,3}", i) for i in items)
    ):
        return []
    return [" ".join([choice(items)] * count) for count in sorted({*map(len, rows)})]


def _is_loose(key: tuple[str, ...], is_alone: bool) -> bool:
    """Free text, as against a format."""
    kinds = [kind for kind in key if kind in ("number", "choice", "text")]
    is_glued = any({a, b} == {"number", "text"} for a, b in pairwise(key))
    return set(kinds) <= {"text"} or kinds.count("text") > 2 or (is_glued and not is_alone)


def _form(lines: list[list[_Piece]], widens: bool) -> str:
    fields = []
    # Either side of an operator takes what the other does. The slash of a date never changes.
    has_operator = any(
        len({text for _, text in column} & OPERATORS) > 1 for column in zip(*lines, strict=True)
    )
    operands = [text for line in lines for kind, text in line if kind == "number" and has_operator]
    is_padded = _is_padded(lines)
    for column in zip(*lines, strict=True):
        kind, texts = column[0][0], list(dict.fromkeys(text for _, text in column))
        if kind == "number" and is_padded and {*map(len, texts)} == {2}:
            fields.append(f"{{{span([*texts, '02'] if widens else texts, widens)}}}")
        elif kind == "number":
            fields.append(f"{{{span(operands or texts, widens)}}}")
        elif kind == "text" and (len(texts) > 1 or len(texts[0]) > 2):
            fields.append(_like(texts))
        else:
            fields.append(choice(texts))
    return _with_whole_clock("".join(fields))


def _is_padded(lines: list[list[_Piece]]) -> bool:
    """A date or a code whose numbers each keep their width: 14/11/2023 does not allow 1/1/2023."""
    columns = list(zip(*lines, strict=True))
    numbers = [[text for _, text in column] for column in columns if column[0][0] == "number"]
    marks = {column[0][1] for column in columns if not column[0][0]}
    is_even = all(len({*map(len, texts)}) == 1 and "".join(texts).isdecimal() for texts in numbers)
    return len(numbers) > 2 and is_even and marks <= {*"/-.:"}


def _with_whole_clock(form: str) -> str:
    """Hours and minutes go all round the dial."""
    is_half = re.search(r"(?i)\b[ap]\.?m\b", form)

    def whole(clock: re.Match[str]) -> str:
        if int(clock[2]) > (12 if is_half else 23):
            return clock[0]
        hours = "1..12" if is_half else "00..23" if re.fullmatch(r"0\d", clock[1]) else "1..23"
        return f"{{{'0..23' if clock[1] == '0' else hours}}}{clock[3]}{{00..59}}"

    return re.sub(r"\{(\d+)\.\.(\d+)\}([:h])\{\d\d\.\.[0-5]\d\}", whole, form)


def choice(options: Sequence[str]) -> str:
    options = list(dict.fromkeys(options))
    return f"{{{'|'.join(map(escape, options))}}}" if len(options) > 1 else escape(options[0])


def _like(models: Sequence[str]) -> str:
    return f"{{like {'|'.join(map(escape, models))}}}"


def span(numbers: Sequence[str], widens: bool = False) -> str:
    """From the least to the greatest. Small counts go down to 2: 1 and 0 are cases of their own."""
    values = sorted(map(value_of, numbers))
    places = max(len(re.split("[.,]", f"{number}.")[1]) for number in numbers)
    low, high = values[0], values[-1]
    if widens and low > 2:
        low = Decimal(2) if low <= 20 and not places else max(Decimal(int(low * 3 / 4)), Decimal(2))
    elif widens and places and low > 1:
        low = (low + 1) / 2
    width = max((len(n) for n in numbers if re.fullmatch(r"0\d+", n)), default=0)
    text = "..".join(f"{bound:.{places}f}".zfill(width) for bound in (low, high))
    return re.sub(r"(?<=\d)\.(?=\d)", ",", text) if any("," in n for n in numbers) else text


def stretched(form: Form, index: int, number: str) -> str:
    """The form, with this field's range reaching as far as the number."""
    pieces = list(form.pieces)
    bounds = re.match(r"\{(\S+?)\.\.([^\s}]+)", pieces[index])
    assert bounds
    pieces[index] = "{" + span([bounds[1], bounds[2], number]) + pieces[index][bounds.end() :]
    return "".join(pieces)


def _out_of_range(form: Form, line: str) -> str | None:
    if not (parts := form.cut(line)):
        return None
    pieces = list(form.pieces)
    for index, (field, part) in enumerate(zip(form.fields, parts, strict=True)):
        if field.holds(part):
            continue
        if not isinstance(field, Numbers):
            return None
        value = value_of(part)
        is_exact = not value or value % field.step
        bounds = [part, "-1"] if value < -1 and field.low >= 0 else [part]
        pieces[index] = part if is_exact else f"{{{span(bounds)}}}"
    return "".join(pieces)
