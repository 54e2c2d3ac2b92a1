"""Python's tokens. `tokenize` gives up on broken code, and reads f-strings by its version."""

import builtins
import keyword
import re
from collections.abc import Iterator

from graders.languages.tokens import OWN, TEXT, Statement

_TOKEN = re.compile(
    r"""(?P<skip>\#[^\n]*|\\\n)
      | (?P<prefix>[A-Za-z]{0,2})
        (?P<text>"{3}.*?(?:"{3}|\Z)|'{3}.*?(?:'{3}|\Z)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?)
      | (?P<name>[^\W\d]\w*)
      | \d[\w.]*|(?:\*\*|//|<<|>>|[-+*/%&|^<>=!:])=|\*\*|//|<<|>>|->|\n|\S""",
    re.VERBOSE | re.DOTALL,
)
_DECLARED = re.compile(r"\b(?:def|class)[ \t]+(\w+)|\.(\w+)[ \t]*=(?!=)")
_KEYWORDS = frozenset(keyword.kwlist)
_BUILTINS = frozenset(dir(builtins))
_HEADS = {"if", "elif", "else", "for", "while", "def", "class", "try", "except", "finally", "with"}
# None of these can stand between brackets, so one has been left open.
_FRESH_START = {"def", "class", "return", "while", "elif", "import"}
_NESTING = dict.fromkeys("([{", 1) | dict.fromkeys(")]}", -1)


def statements(text: str) -> Iterator[Statement]:
    blocks: list[tuple[int, int]] = []
    for tokens, first, last, indent in _lines(text):
        while blocks and blocks[-1][0] >= indent:
            blocks.pop()
        scope = first if tokens[0] == "def" else blocks[-1][1] if blocks else 0
        if not all(token[0] == TEXT for token in tokens):
            yield Statement(tokens, first, last, len(blocks), scope)
        if tokens[0] in _HEADS:
            blocks.append((indent, scope))


def _lines(text: str) -> Iterator[tuple[list[str], int, int, int]]:
    """What follows a colon on its line is indented, as if it were on the next."""
    declared = _declared(text)
    tokens: list[str] = []
    line, first, line_start, indent, brackets = 1, 1, 0, -1, 0
    for found in _TOKEN.finditer(text + "\n"):
        token, kind = found[0], found.lastgroup
        if brackets and token in _FRESH_START:
            yield tokens, first, max(first, line - 1), indent
            tokens, indent, brackets = [], -1, 0
        is_colon = token == ":" and bool(tokens) and tokens[0] in _HEADS
        if not brackets and (token in ("\n", ";") or is_colon):
            if tokens:
                yield tokens + [token] * is_colon, first, line, indent
            tokens, indent = [], -1 if token == "\n" else indent + is_colon
        elif kind != "skip" and token != "\n":
            first = first if tokens else line
            if indent < 0:
                indent = len(text[line_start : found.start()].expandtabs())
            tokens.append(_spelling(found, tokens[-1:] == ["."], declared))
            brackets = max(brackets + _NESTING.get(token, 0), 0)
        if "\n" in token:
            line, line_start = line + token.count("\n"), found.end()
    if tokens:
        yield tokens, first, line - 1, indent


def _declared(text: str) -> set[str]:
    names = (defined or assigned for defined, assigned in _DECLARED.findall(text))
    return {name for name in names if not name.startswith("__")}


def _spelling(found: re.Match[str], follows_a_dot: bool, declared: set[str]) -> str:
    token = found[0]
    if found.lastgroup == "text":
        return _content(found["prefix"], found["text"])
    if found.lastgroup != "name" or token in _KEYWORDS:
        return token
    is_called = found.string[found.end() : found.end() + 8].lstrip(" ").startswith("(")
    is_given = follows_a_dot or (is_called and token in _BUILTINS)
    return token if is_given and token not in declared else OWN + token


def _content(prefix: str, quoted: str) -> str:
    text = quoted.strip(quoted[0])
    return TEXT + (re.sub(r"\{[^{}]*\}", "{}", text) if "f" in prefix.lower() else text)
