"""What a student added to their copy of a supplied module, carried over into ours.

Ours always wins where both define a name, and only what the program uses is carried over.
"""

import re
from collections.abc import Iterable
from contextlib import suppress

from graders import languages
from graders.languages.additions import Addition
from graders.languages.python.outline import UNPARSABLE
from graders.submission.plain_source import encoded, text_of


def merged(
    name: str, ours: bytes, theirs: bytes, users: Iterable[bytes], called: Iterable[str]
) -> tuple[bytes, list[str]]:
    """Our module with their additions, and the names of those."""
    text, waiting = "", list[Addition]()
    with suppress(*UNPARSABLE):
        text, waiting = languages.of(name).additions(ours, theirs)
    kept, names = needed(waiting, users, called)
    return (inserted(text, kept), names) if names else (ours, [])


def needed(
    additions: list[Addition], users: Iterable[bytes], called: Iterable[str]
) -> tuple[list[Addition], list[str]]:
    """Those that are used, directly or not, and the names that they define."""
    words = {*called, *re.findall(r"\w+", "\n".join(map(text_of, users)))}
    kept: list[Addition] = []
    for _ in range(20):
        fresh = [a for a in additions if a not in kept and any(_is_used(n, words) for n in a.names)]
        kept += fresh
        words.update(word for addition in fresh for word in re.findall(r"\w+", addition.text))
    kept = [addition for addition in additions if addition in kept]
    names = [name for addition in kept if not addition.is_import for name in sorted(addition.names)]
    return kept, list(dict.fromkeys(names))


def inserted(text: str, additions: list[Addition]) -> bytes:
    for addition in sorted(additions, key=lambda a: a.at)[::-1]:
        text = text[: addition.at] + addition.text + text[addition.at :]
    return encoded(text)


def _is_used(name: str, words: set[str]) -> bool:
    return name in words or name == "*" or name.startswith("__") or name in ("toString", "equals")
