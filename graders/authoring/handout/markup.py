"""The structure of a statement or a skeleton: its code, its folds, and what it marks as secret."""

import html
import re
import textwrap
from collections.abc import Iterator
from typing import NamedTuple

from graders.text import fold

_COMMENT = re.compile(r"(?ms)(^```.*?^```|`[^`\n]*`)|<!--.*?-->")
_FOLD = re.compile(
    r"""<details\b[^>]*>(?:\s*<summary\b[^>]*>(?P<summary>.*?)</summary>)?.*?(?:</details>|\Z)
      | ^(?P<margin>[ \t]*)(?P<opener>\?{3}|!{3}|={3}[ ]")(?P<admonition>[^\n]*)
            (?:\n(?:(?P=margin)[ \t][^\n]*|[ \t]*(?=\n)))*
      | ^[ \t]*(?P<colons>:{3,})(?P<container>[^:\n][^\n]*).*?(?:^[ \t]*(?P=colons)[ \t]*$|\Z)
      | ^>[ ]*\[!(?P<callout>[^\n]*)(?:\n>[^\n]*)*
      | \\begin\{(?P<environment>sol\w*|corr\w*)\}.*?\\end\{(?P=environment)\}""",
    re.VERBOSE | re.DOTALL | re.MULTILINE | re.IGNORECASE,
)
_TITLES = ("summary", "admonition", "container", "callout", "environment")
_CORRECTION = re.compile(r"\b(solution|corrige|correction|reponse|answer)s?\b")
# nbgrader's markers, and the sections of a pyodide-mkdocs file.
_REGION = re.compile(
    r"(?ms)^([ \t]*)[^\n]*BEGIN (SOLUTION|HIDDEN TESTS|MARK SCHEME).*?(?:END \2[^\n]*|\Z)"
    r"|^[ \t]*#+ *HASHED +AUTOTEST[^\n]*"
)
_SECTION = re.compile(
    r"(?ms)^[ \t]*#[ \t-]*(?:PMT|PYODIDE)[ \t]*:[ \t]*(?!(?:env|code|tests)\b)"
    r".*?(?=^[ \t]*(?:#[ \t-]*(?:PMT|PYODIDE)[ \t]*:|```)|\Z)"
)
_FENCE = re.compile(
    r"(?ms)^[ \t>]*(`{3,}|~{3,})[^\n`]*\n(?P<fenced>.*?)^[ \t>]*\1"
    r"|<pre\b[^>]*>(?P<html>.*?)</pre>"
)
_UNFENCED = re.compile(
    r"(?m)^(?:[ \t]*(?:def|class|public|private|static) | {4}|\t).*\n"
    r"(?:(?:(?:def|class|public|private|static) |[ \t@{}]|\w+ = ).*\n|\n)*"
)


class Block(NamedTuple):
    code: str
    line: int


def without_secrets(text: str, blank: str = "...") -> str:
    """Without the regions that it marks as the teacher's own. A solution leaves a `blank`."""

    def left(region: re.Match[str]) -> str:
        return region[1] + blank if region[2] == "SOLUTION" else ""

    return _SECTION.sub("", _REGION.sub(left, text))


def public(statement: str) -> str:
    """Without comments, secret regions, and folds whose title announces a correction."""
    text = _FOLD.sub(_unless_a_correction, _COMMENT.sub(r"\1", statement))
    return without_secrets(text)


def corrections(statement: str) -> list[int]:
    """The lines where those folds and regions start."""
    return sorted(_line_at(statement, start) for start, _ in _secret_spans(statement))


def secret_lines(text: str) -> set[int]:
    """The lines of all that `public` leaves out."""
    comments = [found.span() for found in _COMMENT.finditer(text) if not found[1]]
    return {
        line
        for start, end in (*comments, *_secret_spans(text))
        for line in range(_line_at(text, start), _line_at(text, end - 1) + 1)
    }


def _secret_spans(text: str) -> list[tuple[int, int]]:
    marked = (*_REGION.finditer(text), *_SECTION.finditer(text))
    return [*_corrections_between(text, 0, len(text)), *(found.span() for found in marked)]


def _corrections_between(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    for found in _FOLD.finditer(text, start, end):
        if _is_a_correction(found):
            yield found.span()
        elif "\n" in found[0]:
            yield from _corrections_between(text, text.index("\n", found.start()), found.end())


def unfolded(statement: str) -> str:
    """What a reader sees without clicking."""
    return _FOLD.sub(lambda found: found[0] if found["opener"] == "!!!" else "", public(statement))


def blocks(text: str) -> Iterator[Block]:
    """Its stretches of code, whether fenced, indented or bare."""
    for found in _FENCE.finditer(text):
        if (code := found["fenced"]) is None:
            code = html.unescape(re.sub(r"</?\w[^<>]*>", "", found["html"]))
        elif found[0].lstrip().startswith(">"):
            code = re.sub(r"(?m)^[ \t]*> ?", "", code)
        yield _block(code, _line_at(text, found.start()) + 1)
    rest = _FENCE.sub(lambda found: "-" + "\n" * found[0].count("\n"), text) + "\n"
    for found in _UNFENCED.finditer(rest):
        yield _block(found[0], _line_at(rest, found.start()))


def _block(code: str, line: int) -> Block:
    return Block(textwrap.dedent(code.replace("\xa0", " ")), line)


def _is_a_correction(found: re.Match[str]) -> bool:
    title = next((found[name] for name in _TITLES if found[name]), "")
    return bool(_CORRECTION.search(fold(title)))


def _unless_a_correction(found: re.Match[str]) -> str:
    if _is_a_correction(found):
        return ""
    first, end, inside = found[0].partition("\n")
    return first + end + _FOLD.sub(_unless_a_correction, inside)


def _line_at(text: str, position: int) -> int:
    return text.count("\n", 0, position) + 1
