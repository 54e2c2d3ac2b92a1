"""What a program is made of, in ways that survive renaming, reordering and inserted lines."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator

from graders import languages
from graders.languages.language import Files
from graders.languages.tokens import OWN, TEXT, Statement

MAX_CHARACTERS = 100_000
_RUN = 4
_USES_APART = 3

Line = tuple[str, Statement]
"""A statement, with the name of its file."""


def lines_of(files: Files) -> list[Line]:
    lines: list[Line] = []
    room = MAX_CHARACTERS
    for name, data in files.items():
        language = languages.of(name)
        text = language.text(data)[:room]
        room -= len(text)
        lines += ((name, statement) for statement in language.statements(text))
    return lines


def shape(statement: Statement) -> str:
    """Without its strings, and with its names numbered in the order in which they come."""
    return " ".join(TEXT if token[0] == TEXT else token for token in _numbered(statement.tokens))


def fingerprint(lines: list[Line]) -> str:
    """Equal for programs that differ only in names, comments and layout. A block is no layout."""
    tokens = (token for _, line in lines for token in (f"\n{line.depth}", *line.tokens))
    return hashlib.sha256(repr(list(_numbered(tokens))).encode()).hexdigest()[:16]


def traits(lines: list[Line]) -> set[int]:
    """One that comes twice is two traits. The numbers hold for this process only."""
    counted = Counter(_traits(lines))
    return {hash((trait, n)) for trait, count in counted.items() for n in range(count)}


def _traits(lines: list[Line]) -> Iterator[Hashable]:
    uses: dict[tuple[str, int, str], list[int]] = defaultdict(list)
    blocks: list[str] = []
    for file, statement in lines:
        own = shape(statement)
        del blocks[statement.depth :]
        yield own
        if blocks:
            yield blocks[-1], own
        blocks.append(own)
        plain = ["", *(t[0] if t[0] in (OWN, TEXT) else t for t in statement.tokens), ""]
        yield from zip(*(plain[start:] for start in range(_RUN)), strict=False)
        for place, token in enumerate(statement.tokens):
            if token[0] == TEXT:
                yield "".join(token.casefold().split())
            elif token[0] == OWN:
                around = tuple(plain[max(place - 1, 0) : place + 4])
                uses[file, statement.scope, token].append(hash(around))
    # That one variable is used in these two ways holds under any name, wherever the lines move.
    for places in uses.values():
        for apart in range(1, _USES_APART + 1):
            yield from map(frozenset, zip(places, places[apart:], strict=False))


def _numbered(tokens: Iterable[str]) -> Iterator[str]:
    names: dict[str, str] = {}
    return (names.setdefault(t, f"{OWN}{len(names)}") if t[0] == OWN else t for t in tokens)
