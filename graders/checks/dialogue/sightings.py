"""Whether a student's line shows one of the solution's values."""

from graders.checks.dialogue.cases import Case, Part
from graders.checks.dialogue.habits import Habits
from graders.checks.dialogue.lines import Line, Value
from graders.checks.dialogue.tokens import likeness
from graders.checks.dialogue.wanted import WantedLine
from graders.text import fold


class Sightings:
    def __init__(
        self, wanted: list[WantedLine], part: Part, case: Case, solution: Habits, is_free: bool
    ) -> None:
        self._part, self._case, self._solution, self._is_free = part, case, solution, is_free
        self.figures = [v for w in wanted for v in w.values if v.kind == "figure" and not v.first]

    def holds(self, wanted: WantedLine, value: Value, line: Line, at: int) -> bool:
        """Whether the student's line shows the value from this token on."""
        if value.kind == "figure" and not value.first:
            before = line.text[: line.tokens[at].start]
            is_labelled = any(c.isalpha() for c in before) and len(self.figures) == 1
            shown = line.text[len(before) if is_labelled else 0 :].rstrip()
            return shown == value.text and (is_labelled or not at)
        expected = wanted.line.tokens[value.first : value.end]
        found = line.tokens[at : at + len(expected)]
        if len(found) < len(expected):
            return False
        if value.kind == "number":
            return self._is_number(wanted.line, value.first, line, at)
        is_cased = value.kind == "text" and self._has_case(value)
        for index, (one, other) in enumerate(zip(expected, found, strict=True)):
            if one.kind == other.kind == "number":
                is_same = likeness(one, other) in ("same", "restyled")
            else:
                is_same = one.text == other.text if is_cased else one.key == other.key
            may_part = value.kind == "figure" or (
                not self._part.file and bool({one.key, expected[index - 1].key} & {*",;:"})
            )
            if not is_same or (index and not may_part and not other.glued):
                return False
        around = line.tokens[max(at - 1, 0) : at] + line.tokens[at + len(expected) :][:1]
        return value.kind == "text" or not any(t.key == expected[-1].key for t in around)

    def _has_case(self, value: Value) -> bool:
        """Case counts in text that the solution has reworked."""
        plain = fold(value.text)
        return value.text not in self._case.given_text and not any(
            plain in fold(text).replace(",", " ").split()
            for text in self._solution.literals.strings
        )

    def _is_number(self, wanted: Line, index: int, line: Line, at: int) -> bool:
        one, other = wanted.tokens[index], line.tokens[at]
        if other.kind != "number" or (alike := likeness(one, other)) == "other":
            return False
        if one.text == other.text:
            return True
        # 2024-9-8 for 2024-09-08: in the same format, the zeros are the point.
        is_padded = one.text.startswith("0") and one.text[1:2].isdigit()
        if self._is_free:
            # In anyone's words, 9:5 is no way to write 9:05.
            before, after = _glue(line, at)
            is_clock = before in ("h", ":") and not after.isalpha()
            follows_hours = (
                at > 1 and line.tokens[at - 1].glued and line.tokens[at - 2].text.isdigit()
            )
            return not (is_padded and is_clock and follows_hours)
        is_padded |= other.text.startswith("0") and one.text.isdigit() and len(one.text) > 1
        return alike != "finer" and not (is_padded and _glue(wanted, index) == _glue(line, at))


def _glue(line: Line, at: int) -> tuple[str, str]:
    before = line.tokens[at - 1].key if line.tokens[at].glued else ""
    after = line.tokens[at + 1 : at + 2]
    return before, after[0].key if after and after[0].glued else ""
