"""People's names, compared whatever their order, case, accents and separators."""

import hashlib
import re
from difflib import SequenceMatcher

from graders.text import fold

_COPY = re.compile(r"( ?\(\d{1,2}\)|( -)? (copie|copy|kopie|copia)( \d)?)+$", re.IGNORECASE)


def words(name: str) -> list[str]:
    # Moodle drops apostrophes from file names.
    return re.findall(r"[^\W_]+", fold(name).replace("'", ""))


def name_key(name: str) -> str:
    return " ".join(sorted(words(name)))


def spellings(name: str) -> list[list[str]]:
    """The name's words, starting from each in turn: the orders in which it is run together."""
    parts = words(name)
    return [parts[start:] + parts[:start] for start in range(len(parts))]


def holds(text: str, name: str) -> bool:
    """Whether every word of the name is in the text, run together or not."""
    joined = "".join(words(text))
    return all(word in joined for word in words(name))


def resemble(one: str, other: str) -> bool:
    """Far too weak to match on: it only shows that an id has not gone to a stranger."""
    shared = any(
        len(word) > 2 and holds(text, word)
        for text, name in ((one, other), (other, one))
        for word in words(name)
    )
    return shared or nearly_same(one, other)


def nearly_same(one: str, other: str) -> bool:
    """Equal but for a slip of the keys. Numbers never slip: s01 is not s02."""
    keys = name_key(one), name_key(other)
    numbers = [re.findall(r"\d+", key) for key in keys]
    return numbers[0] == numbers[1] and SequenceMatcher(None, *keys).ratio() >= 0.85


def is_short_number(text: str) -> bool:
    """Short enough to be an exercise's, a course's, a room's or a year's."""
    return text.isdigit() and len(text) <= 4


def without_copy_number(label: str) -> str:
    """Browsers and file managers number or mark the second file of one name."""
    return _COPY.sub("", label) or label


def slug(text: str) -> str:
    """Safe as a file name and in an address."""
    plain = "-".join(words(text))
    ascii_only = re.sub(r"[^a-z0-9-]", "", plain)[:60].strip("-")
    if ascii_only and ascii_only == plain:
        return plain
    return f"{ascii_only}-{hashlib.sha256(plain.encode()).hexdigest()[:6]}".strip("-")
