"""Finds a program's code in any text, however it is indented, quoted or commented out there."""

import html
import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from graders import languages
from graders.authoring.handout import markup
from graders.languages.declarations import Declaration
from graders.languages.language import Language
from graders.submission.files import Files
from graders.text import shorten

_TAG = re.compile(r"</?(?:code|pre|span|div|br|p)\b[^<>]*>")
_MARGIN = re.compile(r"^[\s>#*/+|]*(?:\.\.\. |\d+[:.|]?\s+(?=[A-Za-z_]))?")
_BREAK = re.compile(r"[;{}`]")
_AFTER_A_HEADER = re.compile(r"^(def [^\n]*?\)\s*(?:->[^:]*)?:)")
_HEADERS = {
    "python": re.compile(r"def(\w+)\(.*"),
    "java": re.compile(r"[\w<>\[\],@]*?(\w+)\(.*"),
}
_TOKEN = re.compile(r"\w+|[-+*/%<>=]")
_FEWEST_TOKENS = 3
"""Below this, a body is no more than a starter's `return []`."""
_TELLING_ALONE = 12
"""With this many tokens, on several lines, a body is recognised without its header."""
_MOST_LINES_BETWEEN = 60
"""Documentation and comments may stand between two lines of a copy."""


def declared_in(sources: Files) -> Iterator[tuple[str, Declaration]]:
    """With its file. Of two that have one name, the last counts."""
    for name, data in sources.items():
        language = languages.of(name)
        found = {one.name: one for one in language.declarations(language.text(data))}
        yield from ((name, declaration) for declaration in found.values())


def is_telling(declaration: Declaration) -> bool:
    """Whether there is enough in it to give something away."""
    is_code = declaration.kind in ("routine", "script")
    return is_code and len(_TOKEN.findall(declaration.body)) >= _FEWEST_TOKENS


def first_line(declaration: Declaration) -> str:
    return shorten(declaration.body.strip("{ \t\n").partition("\n")[0], 60)


class Text:
    """Prose, data or code, to be searched for code in one language."""

    def __init__(self, text: str, language: Language, *, is_code: bool = False) -> None:
        self._text, self._language, self._is_code = text, language, is_code
        self._written = text.split("\n")
        self._places: dict[str, list[int]] = {}
        self._lines = list(self._plain(text))
        for index, (_, line) in enumerate(self._lines):
            self._places.setdefault(line, []).append(index)

    def find(self, declaration: Declaration) -> int | None:
        """The line where a whole copy of it starts."""
        wanted = [line for _, line in self._plain(declaration.body)]
        if not (wanted and is_telling(declaration)):
            return None
        is_enough = len(wanted) > 1 and len(_TOKEN.findall(declaration.body)) >= _TELLING_ALONE
        for start in self._places.get(wanted[0], ()):
            header = self._header(declaration.own_name, start)
            if (is_enough or header is not None) and self._goes_on(start, wanted[1:]):
                is_exercise = self._is_rearranged(declaration, wanted)
                return None if is_exercise else self._lines[start if header is None else header][0]
        return None

    def _header(self, name: str, start: int) -> int | None:
        """Of the function that this line is in. One that a sentence merely quotes does not count."""
        is_python = self._language.name == "python"
        for index in reversed(range(max(start - _MOST_LINES_BETWEEN, 0), start)):
            number, line = self._lines[index]
            if found := _HEADERS[self._language.name].fullmatch(line):
                is_quoted = number != self._lines[start][0] and "`" in self._written[number - 1]
                is_ours = found[1].endswith(name) or (name == "__init__" and not is_python)
                if is_ours or is_python:
                    return index if is_ours and not is_quoted else None
        return None

    def _goes_on(self, at: int, wanted: Sequence[str]) -> bool:
        for line in wanted:
            later = (index for index in self._places.get(line, ()) if index > at)
            following = next(later, None)
            if following is None or following - at > _MOST_LINES_BETWEEN:
                return False
            at = following
        return True

    def _is_rearranged(self, declaration: Declaration, wanted: Sequence[str]) -> bool:
        """Code to be mended may have all the right lines, with one too many or badly indented."""
        namesakes = [one for one in self._declarations if one.own_name == declaration.own_name]
        if any(one.code == declaration.code for one in namesakes):
            return False
        bodies = ({line for _, line in self._plain(one.body)} for one in namesakes)
        return any(body >= set(wanted) for body in bodies)

    @cached_property
    def _declarations(self) -> list[Declaration]:
        codes = [self._text] if self._is_code else [b.code for b in markup.blocks(self._text)]
        return [one for code in codes for one in self._language.declarations(code)]

    def _plain(self, text: str) -> Iterator[tuple[int, str]]:
        """Each piece of code with its line, and without spacing or comment."""
        comment = re.compile(rf"\s{self._language.comment}.*")
        for number, line in enumerate(text.split("\n"), 1):
            line = comment.sub("", _MARGIN.sub("", html.unescape(_TAG.sub("", line))))
            for piece in _BREAK.split(line):
                for part in _AFTER_A_HEADER.split(piece.strip()):
                    if plain := "".join(part.replace("'", '"').split()):
                        yield number, plain
