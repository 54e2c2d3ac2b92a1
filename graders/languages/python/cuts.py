"""Takes the top-level statement that holds a syntax error out of a Python file."""

import re

from graders.languages.language import Cut
from graders.languages.python.outline import UNPARSABLE, parsed
from graders.languages.python.statements import parse

_START = re.compile(rb"(?!(?:else|elif|except|finally)\b)[^\s#)\]}]")
_DEFINITION = re.compile(rb"(?:@.*\n)*[ \t]*(?:async +)?(?:def|class) +([^\s(:\[]+)")
_RETURN = re.compile(rb"^\s*return\b", re.MULTILINE)
_MISPLACED = ("unindent does not match", "unexpected indent")
_MAX_STEPS_BACK = 30
_MAX_CUTS = 20
_MAX_BYTES = 200_000


def cut(source: bytes, line: int, message: str) -> Cut | None:
    lines = (
        source.removeprefix(b"\xef\xbb\xbf")
        .replace(b"\r\n", b"\n")
        .replace(b"\r", b"\n")
        .split(b"\n")
    )
    at = min(line, len(lines)) - 1
    starts = _starts(lines)
    if message.startswith(_MISPLACED) and re.match(rb" {1,3}(def|class) ", lines[at]):
        starts = sorted({*starts, at})
    if len(source) > _MAX_BYTES or not (span := _span(lines, starts, at)):
        return None
    removed = b"\n".join(lines[span.start : span.stop])
    defined = _DEFINITION.match(removed)
    name = defined[1].decode(errors="replace") if defined else ""
    lines[span.start : span.stop] = [b""] * len(span)
    if name:
        # Or an earlier version, or an imported function of that name, would be graded in its place.
        lines[span.start] = f"globals().pop({name!a}, None)".encode()
    others = re.findall(
        r"(?:def|class) +(\w+)" if name else r"\w+", removed.decode(errors="replace")
    )
    below = (_DEFINITION.match(lines[start]) for start in starts if start >= span.stop)
    is_replaced = defined and any(later and later[1] == defined[1] for later in below)
    return Cut(b"\n".join(lines), "" if is_replaced else name, frozenset(others))


def readable_part(source: bytes) -> bytes:
    """The file, without whatever Python cannot read in it."""
    for _ in range(_MAX_CUTS):
        try:
            parse(source)
        except UNPARSABLE as error:
            if line := getattr(error, "lineno", None):
                source = found.source if (found := cut(source, line, error.args[0])) else b""
                continue
        break
    return source


def _starts(lines: list[bytes]) -> list[int]:
    """The lines on which a top-level statement may start. A definition starts at its decorators."""
    unindented = [at for at, line in enumerate(lines) if at and _START.match(line)]
    above = zip([0, *unindented], unindented, strict=False)
    return [0, *(at for before, at in above if not lines[before].startswith(b"@"))]


def _span(lines: list[bytes], starts: list[int], at: int) -> range | None:
    """An open bracket or text is only noticed further down, so all that comes before must parse."""
    above = [start for start in reversed(starts) if start <= at][:_MAX_STEPS_BACK]
    start = next((start for start in above if parsed(b"\n".join(lines[:start]) + b"\n")), None)
    if start is None:
        return None
    stop = next((later for later in starts if later > start), len(lines))
    text, previous = b"\n".join(lines[start:stop]), max(s for s in starts if s < start or not s)
    is_rest_of_a_function = _RETURN.search(text) and not _DEFINITION.match(text)
    if is_rest_of_a_function and _DEFINITION.match(b"\n".join(lines[previous:start])):
        return range(previous, stop)
    return range(start, stop)
