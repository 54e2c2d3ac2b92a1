"""A printed line, as a template of the program's own words with slots for what it computed."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from msgspec import Struct

from graders.checks.dialogue.cases import Case, Part
from graders.checks.dialogue.literals import Literals
from graders.tokens import Token, stem, tokens

Kind = Literal["number", "text", "figure"]
MARKS = {"number": "<N>", "text": "<T>", "figure": "<F"}
BLANK = "\N{MODIFIER LETTER LOW MACRON}"
"""An underscore that reads as a letter."""
_BLANKED = re.compile(r"(?<![\w'])(?:[^\W\d](?: [^\W\d]){2,19}|[^\W\d]{3,20})(?![\w'])")
_LIST_SYMBOLS = frozenset(",;'|->")
_PUNCTUATION = frozenset(".,;:!?'()[]")
_MAX_LINES, _MAX_WIDTH = 400, 2000


class Value(Struct, frozen=True):
    kind: Kind
    slot: int
    """Which of the template's slots. The items of a list share one."""
    first: int
    end: int
    text: str
    key: str


class Line(Struct, frozen=True):
    text: str
    tokens: tuple[Token, ...]
    template: str
    values: list[Value]
    is_prompt: bool

    @property
    def sentence(self) -> str:
        text = self.text
        for value in self.values:
            text = text.replace(value.text, "…", 1)
        return text.strip()

    def slot(self, index: int) -> tuple[str, ...]:
        return tuple(value.key for value in self.values if value.slot == index)


def lines_of(part: Part, case: Case, literals: Literals) -> list[Line]:
    *whole, last = part.text.expandtabs().split("\n")
    texts = [text[:_MAX_WIDTH] for text in (*whole, last) if text.strip()]
    # Java programs often print their question on a line of its own.
    asks = part.waits and bool(texts) and (last.strip() or texts[-1].rstrip()[-1] in ":?")
    texts[_MAX_LINES:-1] = []
    if "_" in part.text and any(len(line) == 1 and line.isalpha() for line in case.run.lines):
        texts = [_with_blanks(text, case) for text in texts]
    return [
        _line(text, literals, case, bool(asks) and index == len(texts) - 1)
        for index, text in enumerate(texts)
    ]


def _with_blanks(text: str, case: Case) -> str:
    """Where letters are typed one by one, `m_l__` is one word, and so is `m _ l _ _`."""

    def word(found: re.Match[str]) -> str:
        is_blanked = "_" in found[0] and found[0] not in case.typed_text
        return found[0].replace(" ", "").replace("_", BLANK) if is_blanked else found[0]

    return _BLANKED.sub(word, text)


@lru_cache(maxsize=4096)
def words_of(template: str) -> list[str]:
    return [piece for piece in template.split() if piece.isalpha()]


@lru_cache(maxsize=4096)
def slots_of(template: str) -> list[str]:
    return [piece[:2] for piece in template.split() if piece.startswith(tuple(MARKS.values()))]


def _line(text: str, literals: Literals, case: Case, is_prompt: bool) -> Line:
    """One that is all in the source's words reads alike in every run, so it is remembered."""
    known: dict[tuple[str, bool], Line] = literals.lines
    if line := known.get((text, is_prompt)):
        return line
    line = _read(text, literals, case, is_prompt)
    if all(value.kind != "text" for value in line.values):
        known[text, is_prompt] = line
    return line


def _read(text: str, literals: Literals, case: Case, is_prompt: bool) -> Line:
    found = tokens(text)
    written = literals.written(found)
    figure = len(found) if is_prompt else _figure_start(found, written)
    pieces: list[str] = []
    values: list[Value] = []
    spans = dict(_computed_texts(found[:figure], written, case))
    at = 0
    while at < figure:
        token, end = found[at], spans.get(at, at + 1)
        # The digit of `x1` is part of a name.
        is_index = token.glued and {at - 1, at} <= written and found[at - 1].kind == "word"
        if at in spans or (token.kind == "number" and not is_index):
            kind: Kind = "text" if at in spans else "number"
            slot = values[-1].slot + 1 if values else 0
            between = found[values[-1].end : at] if values else ()
            if values and values[-1].kind == kind and all(t.key in _LIST_SYMBOLS for t in between):
                slot -= 1
                del pieces[len(pieces) - len(between) :]
            else:
                pieces.append(MARKS[kind])
            shown = text[token.start : found[end - 1].start + len(found[end - 1].text)]
            values.append(Value(kind, slot, at, end, shown, "".join(t.key for t in found[at:end])))
        else:
            pieces.append(stem(token.key).replace(" ", ""))
        at = end
    if figure < len(found):
        pieces.append(_figure_mark(found, figure))
        drawn = text[found[figure].start if figure else 0 :].rstrip()
        slot = values[-1].slot + 1 if values else 0
        values.append(Value("figure", slot, figure, len(found), drawn, drawn))
    return Line(text, found, " ".join(pieces), values, is_prompt)


def _figure_mark(found: Sequence[Token], start: int) -> str:
    """A whole line drawn with one symbol is known by it."""
    symbols = {token.text for token in found[start:] if token.kind == "symbol"}
    return f"<F{symbols.pop() if not start and len(symbols) == 1 else ''}>"


def _figure_start(found: Sequence[Token], written: set[int]) -> int:
    """Where a drawing begins: the symbols and lone letters that end the line."""
    start = len(found)
    while start and _may_draw(found[start - 1]):
        start -= 1
    if start:
        while start < len(found) and (found[start].glued or found[start].text in ":="):
            start += 1
    tail = found[start:]
    symbols = {token.key for token in tail if token.kind == "symbol"}
    if not start:
        is_drawn = len(tail) > 1 or bool(symbols) or (bool(tail) and len(tail[0].text) > 1)
        is_said = bool(written) and symbols <= _PUNCTUATION and bool(symbols)
        return 0 if is_drawn and not is_said else len(found)
    return start if symbols - _PUNCTUATION else len(found)


def _may_draw(token: Token) -> bool:
    is_one_letter = len(set(token.key)) == 1 and BLANK not in token.key
    return token.kind == "symbol" or (token.kind == "word" and is_one_letter)


def _computed_texts(found: Sequence[Token], written: set[int], case: Case) -> list[tuple[int, int]]:
    """Words that are not the source's, each with what is joined to it: `first_name`, `CS50`."""
    spans: list[tuple[int, int]] = []
    for at, token in enumerate(found):
        floor = spans[-1][1] if spans else 0
        if token.kind != "word" or at in written or at < floor:
            continue
        first, end = _widened(found, at, floor, written, case)
        first, end = _with_true_edges(found, first, end, case.typed_text)
        if spans and _is_one_text(found[floor : first + 1]):
            first = spans.pop()[0]
        spans.append((first, end))
    return spans


def _widened(
    found: Sequence[Token], word: int, floor: int, written: set[int], case: Case
) -> tuple[int, int]:
    """The span of a word with all that sticks to it, from `floor` at the earliest."""

    def sticks(at: int) -> bool:
        token = found[at]
        if token.kind == "number" and _is_in_a_word(token.text, case.typed_text):
            return True
        return at not in written and (token.kind != "symbol" or token.text in case.given_text)

    first, end = word, word + 1
    while first > floor and found[first].glued and sticks(first - 1):
        first -= 1
    while end < len(found) and found[end].glued and sticks(end):
        end += 1
    return first, end


def _with_true_edges(found: Sequence[Token], first: int, end: int, typed: str) -> tuple[int, int]:
    # At its edges, a symbol that only a data file holds is likelier to be punctuation.
    while found[first].kind == "symbol" and found[first].text not in typed:
        first += 1
    while found[end - 1].kind == "symbol" and found[end - 1].text not in typed:
        end -= 1
    # A name that was given stays whole, even if the source has a part of it: `notes.py`.
    whole = "".join(token.text for token in found[first : end + 1])
    if end < len(found) and found[end].glued and whole in typed.split("\n"):
        end += 1
    return first, end


def _is_one_text(glue: Sequence[Token]) -> bool:
    """Whether the tokens after one span, up to the first of the next, join the two."""
    is_list = any(t.key in ",;'" or t.kind != "symbol" for t in glue[:-1])
    return all(t.glued for t in glue) and not is_list


def _is_in_a_word(number: str, typed: str) -> bool:
    own = re.escape(number)
    return number in typed and bool(re.search(rf"[^\W\d]{own}|{own}[^\W\d]", typed))


def label(output: str, literals: Literals) -> str:
    """The source's own words in the prompt that ends an output. Empty if it has none."""
    last = output.rpartition("\n")[2]
    if not last.strip():
        last = output.strip().rpartition("\n")[2]
        last = last if last.endswith((":", "?")) else ""
    found = tokens(last[:_MAX_WIDTH])
    written = literals.written(found)
    if not any(found[at].kind == "word" and len(found[at].text) > 1 for at in written):
        return last.strip() if len(written) == 1 and len(found) <= 2 else ""
    pieces = (
        ("" if token.glued else " ")
        + (token.text if at in written or token.kind == "symbol" else "…")
        for at, token in enumerate(found)
    )
    return re.sub(r"…[… ]*…", "…", "".join(pieces)).strip()
