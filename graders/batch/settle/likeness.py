"""A fingerprint that programs share when they differ only in names, comments and layout."""

import builtins
import hashlib
import keyword
import re

from graders import languages
from graders.submission import Submission
from graders.text import squash

MIN_TOKENS = 300
"""Below this, independent programs match by chance."""

_STRING = r"""[A-Za-z]{0,2}(?:"{3}.*?"{3}|'{3}.*?'{3}|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')"""
_COMMENTS = {
    "python": r"#[^\n]*|^[ \t]*(?:\"{3}.*?\"{3}|'{3}.*?'{3})",
    "java": r"//[^\n]*|/\*.*?\*/",
}
_KEPT = {*keyword.kwlist, "public", "static", "void", "new", "do", "switch", "case"} | (
    set(dir(builtins)) - {"max", "min", "sum", "id", "list", "type"}
)


def fingerprint(program: Submission) -> str:
    """Empty for a program too short to compare."""
    text = "\n".join(languages.of(name).text(data) for name, data in program.used_sources().items())
    pattern = (
        rf"(?P<comment>{_COMMENTS[program.language]})|(?P<text>{_STRING})|(?P<name>[^\W\d]\w*)|\S"
    )
    names: dict[str, str] = {}
    tokens = []
    for token in re.finditer(pattern, text[:200_000], re.DOTALL | re.MULTILINE):
        if token["text"]:
            tokens.append(squash(re.sub(r"\{[^{}]*\}", "{}", token[0])))
        elif token["name"] and token[0] not in _KEPT:
            tokens.append(names.setdefault(token[0], f"name{len(names)}"))
        elif not token["comment"] and token[0] != "\\":
            tokens.append(token[0])
    if len(tokens) < MIN_TOKENS:
        return ""
    return hashlib.sha256(" ".join(tokens).encode()).hexdigest()[:16]
