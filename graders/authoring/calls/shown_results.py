"""The result that an example shows, as people type one: `true`, `1 + 3 = 4`, `6  # since…`."""

import ast
import re
from collections.abc import Iterator

from graders.course.examples import is_unfinished
from graders.languages.python.outline import UNPARSABLE, parsed

_STRAIGHT = str.maketrans("‘’“”−–", "''\"\"--")
_TEXT = r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'"""
_CONSTANTS = {"true": True, "vrai": True, "false": False, "faux": False, "none": None, "null": None}
_CONSTANT = re.compile(rf"{_TEXT}|(?i:\b({'|'.join(_CONSTANTS)})\b)")
_COMMENT = re.compile(rf"({_TEXT})|(?:#|//).*")
_LEADING_VALUE = re.compile(rf"{_TEXT}|[\[({{].*[\])}}]|[-+]?\w+(?:\.\w+)?")
_ERROR = re.compile(r"Traceback\b|\w+(Error|Exception)\b")


def straightened(code: str) -> str:
    """With the quotes and minus signs that a word processor took away, if Python needs them."""
    plain = re.sub(r"« ?| ?»", '"', code.translate(_STRAIGHT))
    return plain if parsed(code) is None and parsed(plain) else code


def with_constants(code: str) -> str:
    def spelt(found: re.Match[str]) -> str:
        return str(_CONSTANTS[found[1].lower()]) if found[1] else found[0]

    return _CONSTANT.sub(spelt, code)


def readings(shown: str) -> Iterator[str]:
    """Whatever it may mean. The example holds if the solution gives any of them."""
    first = _first_line(shown)
    yield from (shown, first, plain_value(shown) or first)
    if leading := _LEADING_VALUE.match(first):
        yield _as_python(leading[0])
    if re.fullmatch(r"-?\d+,\d+", first):
        yield first.replace(",", ".")


def plain_value(shown: str) -> str | None:
    """The literal that is all of its first line, or that a chain of `=` ends with."""
    first = _first_line(shown)
    last = first.rpartition("=")[2].strip() if re.fullmatch(r"[^,;]* = [^=]*", first) else first
    return next((text for text in map(_as_python, (first, last)) if _is_literal(text)), None)


def has_a_gap(code: str) -> bool:
    """As in `[1, 2, ...]`, which Python reads without a word."""
    return "..." in re.sub(_TEXT, "", _COMMENT.sub(r"\1", code))


def names_an_error(shown: str) -> bool:
    return bool(_ERROR.match(shown.strip()))


def _first_line(shown: str) -> str:
    """With the lines that it runs over, and without a comment or the sentence's punctuation."""
    first, *rest = _COMMENT.sub(r"\1", shown.strip()).split("\n")
    while rest and is_unfinished(first):
        first += " " + rest.pop(0).strip()
    return first.lstrip("`*$ ").rstrip("`*$|.,; ")


def _is_literal(text: str) -> bool:
    try:
        ast.literal_eval(text if parsed(text) else "")
    except (*UNPARSABLE, TypeError):
        return False
    return not has_a_gap(text)


def _as_python(text: str) -> str:
    return with_constants(straightened(text))
