"""Recognises code that this Python refuses and a later one accepts.

No parser for later versions is at hand. Each new construct is replaced by an old one, and the
file is only called right if it then parses.
"""

import ast
import re
import sys
from contextlib import suppress

from graders.languages.failure import Failure
from graders.languages.language import Novelty
from graders.languages.python.outline import DEFINITIONS, parsed, source_text

_Found = tuple[tuple[int, int], str]
_MAX_CHARACTERS = 200_000
_PARAMETERS = r"\[(?:[^\[\]]|\[[^\[\]]*\])*\]"
_DEFAULTED = rf"(?=\[[^\[\]]*=){_PARAMETERS}"
_ERROR = r"[\w.]*(?:Error|Exception|Interrupt|Exit|Iteration|Warning)"
# (version, feature, pattern on code whose strings are emptied, what older versions accept)
_CONSTRUCTS = (
    ((3, 13), "type-parameters", rf"\b((?:def|class|type) +\w+) *({_DEFAULTED})", r"\1[T]"),
    ((3, 12), "type-parameters", rf"\b((?:def|class) +\w+) *{_PARAMETERS}", r"\1"),
    ((3, 12), "type-alias", rf"(?m)^([ \t]*)type +(\w+) *(?:{_PARAMETERS} *)?=", r"\1\2 ="),
    ((3, 14), "except", rf"\b(except\*?) +({_ERROR}(?: *, *{_ERROR})+) *:", r"\1 (\2):"),
    ((3, 15), "lazy-import", r"(?m)^([ \t]*)lazy +(import|from)\b", r"\1\2"),
    ((3, 15), "unpacking", r"([\[({] *)\*(?=[\w.\[\]()]+ +for\b)", r"\1"),
)
_LIBRARY = {
    (
        3,
        12,
    ): "itertools.batched math.sumprod random.binomialvariate typing.override calendar.Month calendar.Day",
    (
        3,
        13,
    ): "copy.replace math.fma typing.ReadOnly typing.TypeIs warnings.deprecated statistics.kde",
    (
        3,
        14,
    ): "operator.is_none functools.Placeholder heapq.heappush_max heapq.heappop_max heapq.heapify_max",
}
_START = re.compile(r"""#[^\n]*|(?:\b(?P<prefix>[rbuftRBUFT]{1,2}))?(?P<quote>'''|\"\"\"|'|")""")


def find(failure: Failure, source: bytes) -> Novelty | None:
    found: list[_Found] = []
    if failure.kind == "SyntaxError" and len(source) < _MAX_CHARACTERS:
        with suppress(_Unfinished, RecursionError):
            found = _new_syntax(source_text(source))
    elif failure.kind == "NameError" and _is_forward_annotation(failure, source):
        found = [((3, 14), "annotation")]
    elif failure.kind in ("AttributeError", "ImportError"):
        quoted = re.findall(r"'(\w+)'", failure.message)[:2]
        names = {".".join(quoted), ".".join(reversed(quoted))}
        found = [(v, "library") for v, added in _LIBRARY.items() if names & set(added.split())]
    running = sys.version_info[:2]
    needed, feature = max(found, default=(running, ""))
    return Novelty(feature, needed, running) if needed > running else None


def _new_syntax(text: str) -> list[_Found]:
    strings = _Strings(text)
    code, found = strings.emptied(), strings.found
    for version, feature, pattern, older in _CONSTRUCTS:
        code, count = re.subn(pattern, older, code)
        found += [(version, feature)] * bool(count)
    return found if parsed(code) else []


def _is_forward_annotation(failure: Failure, source: bytes) -> bool:
    """An annotation names a class that is defined later, or the very class that it stands in."""
    tree = parsed(source)
    if not (tree and failure.places):
        return False
    nodes = list(ast.walk(tree))
    hints = (getattr(node, part, None) for node in nodes for part in ("annotation", "returns"))
    return any(isinstance(n, DEFINITIONS) and n.name == failure.name for n in nodes) and any(
        isinstance(node, ast.Name)
        and (node.id, node.lineno) == (failure.name, failure.places[-1].line)
        for hint in filter(None, hints)
        for node in ast.walk(hint)
    )


class _Unfinished(Exception):
    """A string is wrong in every version."""


class _Strings:
    """Finds where strings end by the rules of Python 3.12, in which an f-string holds any code."""

    def __init__(self, text: str) -> None:
        self._text, self._at = text, 0
        self.found: list[_Found] = []

    def emptied(self, stops: str = "") -> str:
        """The code from here, up to one of `stops` outside any bracket, with empty strings."""
        code, depth = [], 0
        while self._at < len(self._text):
            if start := _START.match(self._text, self._at):
                self._at = start.end()
                code.append(self._string(start) if start["quote"] else "")
                continue
            character = self._text[self._at]
            if not depth and character in stops and not self._text.startswith("!=", self._at):
                return "".join(code)
            depth += (character in "([{") - (character in ")]}")
            code.append(character)
            self._at += 1
        if stops:
            raise _Unfinished
        return "".join(code)

    def _string(self, start: re.Match[str]) -> str:
        prefix = (start["prefix"] or "").lower()
        has_fields = "f" in prefix or "t" in prefix
        self._literal(start["quote"], has_fields)
        if "t" in prefix:
            self.found.append(((3, 14), "t-string"))
        elif not parsed(self._text[start.start() : self._at]):
            if not has_fields:
                raise _Unfinished
            self.found.append(((3, 12), "f-string"))
        return '"" '

    def _literal(self, end: str, has_fields: bool) -> None:
        while not self._take(end):
            if self._at >= len(self._text) or (len(end) == 1 and self._take("\n")):
                raise _Unfinished
            if self._take("\\N{"):
                self._literal("}", False)
            elif self._take("\\"):
                self._at += not self._text.startswith(("{", "}"), self._at)
            elif has_fields and end != "}" and (self._take("{{") or self._take("}}")):
                continue
            elif has_fields and self._take("{"):
                self._field()
            elif has_fields and self._take("}"):
                raise _Unfinished
            else:
                self._at += 1

    def _field(self) -> None:
        expression = self.emptied("}:!").strip().removesuffix("=")
        if not (expression and parsed(f"({expression}\n)")):
            raise _Unfinished
        any(self._take(f"!{conversion}") for conversion in "rsa")
        if self._take(":"):
            self._literal("}", True)
        elif not self._take("}"):
            raise _Unfinished

    def _take(self, text: str) -> bool:
        is_next = self._text.startswith(text, self._at)
        self._at += len(text) * is_next
        return is_next
