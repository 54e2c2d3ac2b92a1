"""A student's file as highlighted lines, with the lines to look at and the comments on them."""

from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING

from markupsafe import Markup, escape
from msgspec import Struct, field

from graders import languages
from graders.results import Place
from graders.submission.notebook import MARK
from graders.text import printable

if TYPE_CHECKING:
    from pygments.lexer import Lexer

MAX_CHARACTERS = 100_000
# A page may hold a whole class's code, so each colour is a short tag.
_TAGS = (
    ("Token.Comment", "i"),
    ("Token.Literal.String", "q"),
    ("Token.Literal.Number", "var"),
    ("Token.Keyword", "b"),
    ("Token.Operator.Word", "b"),
    ("Token.Name.Function", "dfn"),
    ("Token.Name.Class", "dfn"),
)


class Listing(Struct, kw_only=True):
    name: str
    lines: list[str]
    is_cut: bool
    marks: dict[int, str] = field(default_factory=dict)
    """A style, by line from 1."""
    comments: dict[int, list[tuple[str, str]]] = field(default_factory=dict)
    """By line: each comment's key, and its text."""

    @classmethod
    def of(cls, name: str, text: str, most: int = MAX_CHARACTERS) -> "Listing":
        lines = [printable(line) for line in text[:most].rstrip("\n").split("\n")]
        return cls(name=name, lines=lines, is_cut=len(text) > most)

    @property
    def key(self) -> str:
        """Its name as overrides.yaml can hold it."""
        return printable(self.name).replace("\xa0", " ")

    def mark(self, places: Iterable[Place]) -> None:
        for place in places:
            if place.file == self.name:
                self.marks[self.line_of(place)] = "look"

    def line_of(self, place: Place) -> int:
        """A notebook's places count from the top of their cell."""
        if place.cell is not None and (heading := f"{MARK}{place.cell}") in self.lines:
            return self.lines.index(heading) + 1 + place.line
        return place.line

    def find(self, line: int, code: str) -> int | None:
        """Where that line is now. A comment is never put on other code than it was about."""
        if 0 < line <= len(self.lines) and self.lines[line - 1].strip().startswith(code):
            return line
        found = [n for n, text in enumerate(self.lines, 1) if code and text.strip() == code]
        return found[0] if len(found) == 1 else None

    def html(self) -> Markup:
        items = []
        for number, code in enumerate(self._highlighted(), 1):
            style = f' class="{self.marks[number]}"' if number in self.marks else ""
            said = "".join(
                f'<p class="said" data-place="{escape(key)}">{escape(printable(text))}</p>'
                for key, text in self.comments.get(number, ())
            )
            items.append(f"<li{style}><code>{code}</code>{said}")
        return Markup("".join(items))

    def _highlighted(self) -> list[str]:
        lexer = _lexer(languages.of(self.name.lower()).name)
        pieces = []
        for _, kind, text in lexer.get_tokens_unprocessed("\n".join(self.lines) + "\n"):
            text = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
            if tag := _tag(kind):
                text = f"<{tag}>{text}</{tag}>".replace("\n", f"</{tag}>\n<{tag}>")
            pieces.append(text)
        return "".join(pieces).replace("</q><q>", "").split("\n")[: len(self.lines)]


@cache
def _lexer(language: str) -> "Lexer":
    from pygments.lexers import get_lexer_by_name

    return get_lexer_by_name(language)


@cache
def _tag(kind: object) -> str:
    return next((tag for name, tag in _TAGS if str(kind).startswith(name)), "")
