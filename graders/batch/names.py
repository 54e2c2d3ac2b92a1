"""People's names, compared whatever their order, case, accents and separators."""

import hashlib
import re

from graders.text import fold


def words(name: str) -> list[str]:
    # Moodle drops apostrophes from file names.
    return re.findall(r"[^\W_]+", fold(name).replace("'", ""))


def name_key(name: str) -> str:
    return " ".join(sorted(words(name)))


def spellings(name: str) -> set[str]:
    """The name run together, as platforms write it, starting from any of its words."""
    parts = words(name)
    return {"".join(parts[start:] + parts[:start]) for start in range(len(parts))}


def slug(text: str) -> str:
    """Safe as a file name and in an address."""
    plain = "-".join(words(text))
    ascii_only = re.sub(r"[^a-z0-9-]", "", plain)[:60].strip("-")
    if ascii_only and ascii_only == plain:
        return plain
    return f"{ascii_only}-{hashlib.sha256(plain.encode()).hexdigest()[:6]}".strip("-")
