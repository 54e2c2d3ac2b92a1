"""A program's output cut into numbers, words and symbols, and how two numbers compare."""

import math
import re
import unicodedata
from functools import lru_cache
from typing import Literal

from msgspec import Struct

from graders.text import fold

Likeness = Literal["same", "restyled", "finer", "other"]
"""`restyled`: 2.5 for 2.50, or rounded where the solution does not. `finer`: left unrounded."""

_SIGN = r"(?:(?<![\w)\]%-])-)?"
_REST = r"|[^\W\d_]+|\S"
_POINT = r"(?<!\d\.)\d+\.\d+(?!\.?\d)(?:[eE][-+]?\d+)?"
_COMMA = r"(?<!\d[,.])\d+,\d+(?![,.]?\d)"
_TOKEN = re.compile(rf"{_SIGN}(?:{_POINT}|{_COMMA}|\d+){_REST}")
_THOUSANDS = re.compile(r"(?<=\d)[ ,.'_\xa0\u202f](?=\d{3}(?!\d))")
_NOISY_PLACES = 9


class Token(Struct, frozen=True):
    kind: Literal["number", "word", "symbol"]
    text: str
    key: str
    """Without case or accents, and for a number without its style."""
    start: int
    glued: bool
    """No space comes before it."""

    @property
    def value(self) -> float:
        return _value(self.text)


@lru_cache(maxsize=4096)
def tokens(line: str) -> tuple[Token, ...]:
    line, found, end = unicodedata.normalize("NFC", line).replace("−", "-"), [], -1
    for match in _TOKEN.finditer(line):
        text = match[0]
        if text[-1].isdecimal():
            token = Token("number", text, _number_key(text), match.start(), match.start() == end)
        else:
            kind: Literal["word", "symbol"] = "word" if text.isalpha() else "symbol"
            token = Token(kind, text, fold(text), match.start(), match.start() == end)
        end = match.end()
        if token.key:
            found.append(token)
    return tuple(found)


def readings(text: str) -> list[str]:
    """`1,234` may be a decimal, two numbers or a thousand."""
    apart = re.sub(r"(?<=\d),(?=\d)", ", ", text)
    return list(dict.fromkeys([text, apart, ungrouped(text)]))


def ungrouped(text: str) -> str:
    """Without whatever may separate thousands."""
    return _THOUSANDS.sub("", text)


def stem(key: str) -> str:
    """A plural is the same word."""
    return key[:-1] if len(key) > 2 and key[-1] in "sx" and key != "pas" else key


def _number_key(text: str) -> str:
    if text.lstrip("-").isdecimal():
        return text.lstrip("0") or "0"
    return f"{_value(text) + 0:.12g}"


def _value(text: str) -> float:
    return float(text.replace(",", "."))


def _places(text: str) -> int:
    return len(text.replace(",", ".").partition(".")[2])


def likeness(expected: Token, got: Token) -> Likeness:
    if expected.text == got.text:
        return "same"
    wanted_places, shown_places = _places(expected.text), _places(got.text)
    if not (wanted_places or shown_places):
        return "same" if expected.key == got.key else "other"
    wanted, shown = expected.value, got.value
    gap = abs(wanted - shown)
    if math.isclose(wanted, shown, rel_tol=1e-11, abs_tol=1e-9):
        is_padded = 2 <= wanted_places < _NOISY_PLACES and expected.text.endswith("0")
        return "restyled" if is_padded and shown_places != wanted_places else "same"
    if wanted_places > shown_places >= 1 and gap <= 0.500001 * 10**-shown_places:
        # One decimal may hide a wrong answer, unless the solution's own run on and on.
        return "restyled" if shown_places > 1 or wanted_places > 2 else "other"
    if shown_places > wanted_places >= 1 and gap <= 0.500001 * 10**-wanted_places:
        return "finer"
    return "other"


@lru_cache(maxsize=256)
def same_words(expected: str, got: str, open_end: bool = False) -> bool:
    """Equal but for spacing, case, accents and the style of numbers."""
    wanted, shown = _pieces(expected), _pieces(got)
    if open_end and wanted and isinstance(wanted[-1], str) and len(shown) >= len(wanted):
        shown = [*shown[: len(wanted) - 1], str(shown[len(wanted) - 1])[: len(wanted[-1])]]
    if len(shown) < len(wanted) or (len(shown) > len(wanted) and not open_end):
        return False
    return all(
        likeness(a, b) == "same" if isinstance(a, Token) and isinstance(b, Token) else a == b
        for a, b in zip(wanted, shown, strict=False)
    )


def _pieces(text: str) -> list[Token | str]:
    pieces: list[Token | str] = []
    # Line by line, as most lines of a dialogue have been cut before.
    for token in (token for line in text.split("\n") for token in tokens(line)):
        if token.kind == "number":
            pieces.append(token)
        elif pieces and isinstance(pieces[-1], str):
            pieces[-1] += token.key
        else:
            pieces.append(token.key)
    return pieces


def trimmed(text: str) -> str:
    """What `exact` compares: all but line ends and trailing spaces."""
    lines = (line.rstrip() for line in text.replace("\r\n", "\n").expandtabs().split("\n"))
    return unicodedata.normalize("NFC", "\n".join(lines)).rstrip("\n")
