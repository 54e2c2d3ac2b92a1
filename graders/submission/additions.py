"""What a student added to their copy of a supplied module, carried over into ours.

Ours always wins where both define a name, and only what the program uses is carried over.
"""

import re
from collections.abc import Iterable
from contextlib import suppress

from graders import languages
from graders.languages.additions import Addition
from graders.languages.python.outline import UNPARSABLE
from graders.submission.outline import encoded, text_of


def merged(
    name: str, ours: bytes, theirs: bytes, users: Iterable[bytes], called: Iterable[str]
) -> tuple[bytes, list[str]]:
    """Our module with their additions, and the names of those."""
    text, waiting = "", list[Addition]()
    with suppress(*UNPARSABLE):
        text, waiting = languages.of(name).additions(ours, theirs)
    words = {*called, *re.findall(r"\w+", "\n".join(map(text_of, users)))}
    kept: list[Addition] = []
    for _ in range(20):
        fresh = [a for a in waiting if a not in kept and any(_is_used(n, words) for n in a.names)]
        kept += fresh
        words.update(word for addition in fresh for word in re.findall(r"\w+", addition.text))
    names = [n for a in waiting if a in kept and not a.is_import for n in sorted(a.names)]
    if not names:
        return ours, []
    for addition in sorted((a for a in waiting if a in kept), key=lambda a: a.at)[::-1]:
        text = text[: addition.at] + addition.text + text[addition.at :]
    return encoded(text), list(dict.fromkeys(names))


def _is_used(name: str, words: set[str]) -> bool:
    return name in words or name == "*" or name.startswith("__") or name in ("toString", "equals")
