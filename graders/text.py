"""Turning untrusted bytes into text that is safe to show and easy to compare."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress

_ESCAPE_SEQUENCE = re.compile(
    r"\x1b\[[0-?]*[ -/]*[@-~]|\x1b[\]PX^_][^\x07\x1b\n]*(?:\x07|\x1b\\)|\x1b[ -/]*[0-~]"
)
# Controls, direction overrides, and the code points that XML or UTF-8 cannot hold.
_UNPRINTABLE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)
_PLAIN_LETTERS = str.maketrans(
    {"œ": "oe", "æ": "ae", "−": "-", "–": "-", "—": "-", "\ufeff": "", "\u200b": ""}
    | dict.fromkeys('"`´‘’‚“”„«»‹›ʼ', "'")
)
_ACCENTS = re.compile("[\u0300-\u036f\ufe0e\ufe0f]")


def decode(data: bytes) -> str | None:
    """The text of a file as people save it, or None if it is not text."""
    # Text in another encoding is next to never valid UTF-8, however odd the result looks.
    if b"\0" not in data:
        with suppress(UnicodeDecodeError):
            return data.decode("utf-8-sig")
    import charset_normalizer

    matches = charset_normalizer.from_bytes(
        data, cp_isolation=["utf_8", "cp1252", "latin_1", "utf_16"], threshold=1.0
    )
    match = matches.best()
    return None if match is None else str(match)


def printable(text: str) -> str:
    """The text without anything that a terminal would obey."""
    return _UNPRINTABLE.sub("", _ESCAPE_SEQUENCE.sub("", text))


def as_typed(text: str) -> str:
    """Without what comes along when it is pasted from a terminal or a PDF."""
    return unicodedata.normalize("NFC", printable(re.sub(r"\r\n?", "\n", text)))


def fold(text: str) -> str:
    """The text without case, accents, ligatures, quote styles or runs of white space."""
    text = text.casefold()
    text = _ACCENTS.sub("", unicodedata.normalize("NFKD", text.translate(_PLAIN_LETTERS)))
    return " ".join(text.split())


def squash(text: str) -> str:
    """Folded, and without any spacing: equal for texts that no mark tells apart."""
    return fold(text).replace(" ", "")


def shorten(text: str, width: int) -> str:
    return text if len(text) <= width else text[: width - 1] + "…"


def nearest(word: str, choices: Iterable[str], cutoff: float = 0.6) -> str | None:
    """The choice that `word` most likely misspells."""
    import difflib

    by_key = {squash(choice).replace("_", ""): choice for choice in choices}
    found = difflib.get_close_matches(squash(word).replace("_", ""), by_key, 1, cutoff)
    return by_key[found[0]] if found else None
