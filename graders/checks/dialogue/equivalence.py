"""Whether a student's line shows one of the solution's values."""

from graders.checks.dialogue.lines import Line, Value
from graders.checks.dialogue.wanted import WantedLine, WantedOutput
from graders.text import fold
from graders.tokens import likeness


def shows(output: WantedOutput, wanted: WantedLine, value: Value, line: Line, at: int) -> bool:
    """From this token of the student's line on."""
    if value.kind == "figure" and not value.first:
        before = line.text[: line.tokens[at].start]
        is_labelled = any(c.isalpha() for c in before) and len(output.drawings) == 1
        shown = line.text[len(before) if is_labelled else 0 :].rstrip()
        return shown == value.text and (is_labelled or not at)
    if len(line.tokens) - at < value.end - value.first:
        return False
    if value.kind == "number":
        return _is_number(wanted.line, value.first, line, at, output.is_free)
    return _is_text(output, wanted.line, value, line, at)


def _is_text(output: WantedOutput, wanted: Line, value: Value, line: Line, at: int) -> bool:
    expected = wanted.tokens[value.first : value.end]
    is_cased = value.kind == "text" and _has_case(output, value)
    for index, (one, other) in enumerate(zip(expected, line.tokens[at:], strict=False)):
        if one.kind == other.kind == "number":
            is_same = likeness(one, other) in ("same", "restyled")
        else:
            is_same = one.text == other.text if is_cased else one.key == other.key
        may_part = value.kind == "figure" or (
            not output.part.file and bool({one.key, expected[index - 1].key} & {*",;:"})
        )
        if not is_same or (index and not may_part and not other.glued):
            return False
    around = line.tokens[max(at - 1, 0) : at] + line.tokens[at + len(expected) :][:1]
    return value.kind == "text" or not any(t.key == expected[-1].key for t in around)


def _has_case(output: WantedOutput, value: Value) -> bool:
    """Case counts in text that the solution has reworked."""
    plain = fold(value.text)
    return value.text not in output.case.given_text and not any(
        plain in fold(text).replace(",", " ").split() for text in output.solution.literals.strings
    )


def _is_number(wanted: Line, index: int, line: Line, at: int, is_free: bool) -> bool:
    one, other = wanted.tokens[index], line.tokens[at]
    if other.kind != "number" or (alike := likeness(one, other)) == "other":
        return False
    if one.text == other.text:
        return True
    # 2024-9-8 for 2024-09-08: in the same format, the zeros are the point.
    is_padded = one.text.startswith("0") and one.text[1:2].isdigit()
    if is_free:
        # In anyone's words, 9:5 is no way to write 9:05.
        before, after = _glue(line, at)
        is_clock = before in ("h", ":") and not after.isalpha()
        follows_hours = at > 1 and line.tokens[at - 1].glued and line.tokens[at - 2].text.isdigit()
        return not (is_padded and is_clock and follows_hours)
    is_padded |= other.text.startswith("0") and one.text.isdigit() and len(one.text) > 1
    return alike != "finer" and not (is_padded and _glue(wanted, index) == _glue(line, at))


def _glue(line: Line, at: int) -> tuple[str, str]:
    before = line.tokens[at - 1].key if line.tokens[at].glued else ""
    after = line.tokens[at + 1 : at + 2]
    return before, after[0].key if after and after[0].glued else ""
