"""The words and numbers that stand in a program's source. Whatever else it prints, it computed."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

from msgspec import Struct, field

from graders.checks.dialogue.tokens import Token, stem, tokens
from graders.checks.failures import source_lines

_STRING = r'"""(?P<a>.*?)"""|"(?P<c>(?:\\.|[^"\\\n])*)"' + r"|'(?P<d>(?:\\.|[^'\\\n])*)'"
_NUMBER = r"(?<![\w.])(?P<number>-?\d[\d_]*(?:\.\d+)?)"
_LEXERS = {
    "py": re.compile(rf"#[^\n]*|'''(?P<b>.*?)'''|{_STRING}|{_NUMBER}", re.DOTALL),
    "java": re.compile(rf"//[^\n]*|/\*.*?\*/|{_STRING}|{_NUMBER}", re.DOTALL),
}
_GAP = re.compile(r"\{[^{}]*\}|%[-+,0-9.]*[sdfnic]|\\[nrtb]|\n|(?:\\033|\\x1b)\[[\d;]*m")
_INNER = re.compile(r"""\{[^{}]*['"][^{}]*\}""")
_SPLIT = re.compile(r"""\)?\.split\((?:["']([^"'\\]+)["'])?\)""")
_SEEKS = re.compile(
    r"(?:[=!]=|\bin|\bcase|\||(?:with|replace|count|find\w*|index\w*|split|strip|search|match\w*|sub"
    r"|equals\w*|contains)\()[ (\[{]*r?$",
    re.IGNORECASE,
)
_IS_SOUGHT = re.compile(r" *(?::|(?:not )?in )")
_ESCAPE = re.compile(r"\\u([0-9a-fA-F]{4})|\\(.)")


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
    strings: list[str] = []
    numbers: list[str] = []
    sought: list[str] = []
    for name, data in files.items():
        if name.endswith((".py", ".ipynb", ".java")):
            lexer = _LEXERS["java" if name.endswith(".java") else "py"]
            source = "\n".join(source_lines(name, data))
            for is_number, text in _scan(lexer, source):
                (numbers if is_number else strings).append(text)
            sought += _sought(lexer, source)
    return Literals(*(list(dict.fromkeys(found)) for found in (strings, numbers, sought)))


def _sought(lexer: re.Pattern[str], source: str) -> Iterator[str]:
    last = 0
    for match in lexer.finditer(source):
        if match.lastgroup in ("c", "d"):
            before = source[max(match.start() - 24, 0) : match.start()]
            is_listed = last and source[last : match.start()].strip() == ","
            if is_listed or _SEEKS.search(before) or _IS_SOUGHT.match(source, match.end()):
                last = match.end()
                pieces = (piece.strip() for piece in _GAP.split(match[match.lastgroup]))
                yield from (piece for piece in pieces if 0 < len(piece) <= 12)


def _scan(lexer: re.Pattern[str], source: str) -> Iterator[tuple[bool, str]]:
    for match in lexer.finditer(source):
        if match.lastgroup == "number":
            yield True, match["number"].replace("_", "")
        elif match.lastgroup:
            text = match[match.lastgroup]
            for inner in _INNER.findall(text):
                yield from _scan(lexer, inner)
            if cut := _SPLIT.match(source, match.end()):
                text = "\n".join(text.split(cut[1]))
            for piece in filter(str.strip, _GAP.split(text)):
                yield False, _ESCAPE.sub(lambda m: m[2] or chr(int(m[1], 16)), piece)
