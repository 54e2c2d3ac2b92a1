"""A form as it was sent. It names the state that it wants, so sending it twice does no harm."""

import hashlib
import re

import msgspec
from werkzeug.datastructures import MultiDict

from graders.errors import InputError
from graders.results import tidy
from graders.text import printable, shorten

MAX_COMMENT = 10_000


def stamp(*values: object) -> str:
    """Stands in a form for what its page showed."""
    return hashlib.sha256(msgspec.json.encode(values)).hexdigest()[:10]


def require(holds: object) -> None:
    """What the page offered must still be there."""
    if not holds:
        raise InputError("changed-since")


def plain(text: str) -> str:
    return printable(text.replace("\r\n", "\n")).strip()


def numeral(typed: object) -> str:
    """One spelling for a number, as in `12.5` for `12,50`. Anything else is left as text."""
    text = re.sub(r"\s", "", "" if typed is None else str(typed))
    text = text.replace(",", ".").replace("−", "-")
    is_number = re.fullmatch(r"[+-]?([0-9]{1,9}\.?[0-9]*|\.[0-9]+)", text)
    return str(tidy(float(text))) if is_number else text


class Form:
    def __init__(self, fields: "MultiDict[str, str]") -> None:
        self._fields = fields
        self.value = plain(self["value"])
        if len(self.value) > MAX_COMMENT:
            raise InputError("long-comment", limit=MAX_COMMENT)

    def __getitem__(self, name: str) -> str:
        return self._fields.get(name, "")

    def all(self, name: str) -> list[str]:
        return self._fields.getlist(name)

    def number(self, low: float, high: float) -> str:
        """Empty if the field is."""
        text = numeral(self.value)
        if text and not (re.fullmatch(r"-?[0-9]+(\.[0-9]+)?", text) and low <= float(text) <= high):
            raise InputError("bad-points", value=shorten(self.value, 20), low=low, high=high)
        return text

    def require_text_seen(self, present: str) -> None:
        """`was` holds what the page showed, or has sent since. Nothing else may be overwritten."""
        if plain(present) not in map(plain, ["", self.value, *self.all("was")]):
            raise InputError("changed-to", value=shorten(plain(present), 300))

    def require_number_seen(self, present: float | None) -> None:
        if present is not None and numeral(present) not in map(
            numeral, [self.value, *self.all("was")]
        ):
            raise InputError("changed-to", value=present)
