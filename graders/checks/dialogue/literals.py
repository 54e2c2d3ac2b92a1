"""The words and numbers that stand in a program's source. Whatever else it prints, it computed."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

from msgspec import Struct, field

from graders import languages
from graders.submission import is_source
from graders.text import fold
from graders.tokens import Token, stem, tokens

_GAP = re.compile(r"\{[^{}]*\}|%[-+,0-9.]*[sdfnicHMSYmy]|[\n\r\t\b]|\x1b\[[\d;]*m")
_MAX_SOUGHT_LENGTH = 12


class Literals(Struct, frozen=True, dict=True):
    strings: list[str]
    """Cut where a value goes in, and at line ends."""
    numbers: list[str]
    sought: list[str] = field(default_factory=list)
    """The short strings that it compares with, or looks for in a text."""

    @cached_property
    def _phrases(self) -> dict[str, set[tuple[str, ...]]]:
        index: dict[str, set[tuple[str, ...]]] = {}
        for text in (*self.strings, "True", "False"):
            if phrase := tuple(stem(t.key) for t in tokens(text) if t.kind != "symbol"):
                index.setdefault(phrase[0], set()).add(phrase)
        return index

    @cached_property
    def lines(self) -> dict[tuple[str, bool], Any]:
        """Room for the printed lines that have been read against these."""
        return {}

    @cached_property
    def numerals(self) -> set[str]:
        found = (token for text in (*self.numbers, *self.strings) for token in tokens(text))
        return {token.key.lstrip("-") for token in found if token.kind == "number"}

    @cached_property
    def constants(self) -> list[float]:
        return [float(n) if "." in n else int(n) for n in self.numbers]

    @cached_property
    def words(self) -> set[str]:
        """Its strings, as a reply may spell them."""
        return {fold(text).strip(" .") for text in self.strings} - {""}

    def shown_in(self, output: str) -> "Literals":
        """Without those that have a word or a number which this output lacks."""
        printed = {stem(token.key).lstrip("-") for token in tokens(output)}

        def is_shown(text: str) -> bool:
            words = (token for token in tokens(text) if token.kind != "symbol")
            return all(stem(token.key).lstrip("-") in printed for token in words)

        numerals = sorted(number for number in self.numerals if number in printed)
        return Literals(list(filter(is_shown, self.strings)), numerals)

    def written(self, line: Sequence[Token]) -> set[int]:
        """Which tokens belong to a string of the source, all of which is on this line."""
        places = [at for at, token in enumerate(line) if token.kind != "symbol"]
        keys = tuple(stem(line[at].key) for at in places)
        return {
            at
            for start, key in enumerate(keys)
            for phrase in self._phrases.get(key, ())
            if keys[start : start + len(phrase)] == phrase
            for at in places[start : start + len(phrase)]
        }


def literals_of(files: Mapping[str, bytes]) -> Literals:
    sources = (name for name in files if is_source(name))
    outlines = [languages.of(name).outline(files[name]) for name in sources]
    sought = map(str.strip, _pieces(text for outline in outlines for text in outline.sought))
    return Literals(
        [*dict.fromkeys(_pieces(text for outline in outlines for text in outline.strings))],
        [*dict.fromkeys(number for outline in outlines for number in outline.numbers)],
        [*dict.fromkeys(text for text in sought if len(text) <= _MAX_SOUGHT_LENGTH)],
    )


def _pieces(texts: Iterable[str]) -> Iterator[str]:
    return (piece for text in texts for piece in _GAP.split(text) if piece.strip())
