"""What an output of the solution asks of a student's: which values, and which words."""

import re
from functools import cached_property

from msgspec import Struct

from graders.checks.dialogue import meanings
from graders.checks.dialogue.cases import Case, Part
from graders.checks.dialogue.lines import Line, Value, lines_of, slots_of, words_of
from graders.checks.dialogue.output_profile import Level, OutputProfile

_RULE_WIDTH = 8


class WantedLine(Struct, frozen=True):
    line: Line
    level: Level | None
    values: list[Value]
    keys: list[list[str]]
    """One word of each group must be there."""


class WantedOutput(Struct, frozen=True, dict=True):
    """One output of the solution, with all that a student's is read by."""

    part: Part
    case: Case
    solution: OutputProfile
    student: OutputProfile
    is_free: bool

    @cached_property
    def lines(self) -> list[WantedLine]:
        return _wanted_lines(self.part, self.case, self.solution, self.is_free)

    @cached_property
    def drawings(self) -> list[Value]:
        return [v for one in self.lines for v in one.values if v.kind == "figure" and not v.first]


def _wanted_lines(
    part: Part, case: Case, profile: OutputProfile, is_free: bool
) -> list[WantedLine]:
    levels, wanted = profile.messages.get(part.after, {}), []
    is_opening = not part.step and part.waits and not profile.opening_varies
    for line in lines_of(part, case, profile.literals):
        level = _level(line, part, case, profile, is_free)
        if level == "error" or is_opening:
            wanted.append(WantedLine(line, level, [], []))
            continue
        if not case.is_filled and (roles := profile.roles_around_a_gap(line.template)) is not None:
            values = [v for v in line.values if roles[v.slot : v.slot + 1] == ["computed"]]
            wanted.append(WantedLine(line, level, values, []))
            continue
        rivals = [t for t in sentences_among(levels) if t != line.template]
        values = [v for v in line.values if _is_wanted(line, v, level, rivals, profile)]
        if is_free:
            wanted.append(WantedLine(line, level, _in_free_wording(line, values, case), []))
            continue
        # In mid-run, a remark that has no rival only has to be made at the right times.
        is_keyed = level == "verdict" and (rivals or not part.waits)
        wanted.append(WantedLine(line, level, values, _keys(line, rivals) if is_keyed else []))
    return wanted


def _level(
    line: Line, part: Part, case: Case, profile: OutputProfile, is_free: bool
) -> Level | None:
    # A clue after the last try helps nobody, so a student may leave it out.
    if is_free and not part.waits and line.template in profile.clues:
        return "implied"
    if line.is_prompt:
        return None
    if line.template not in profile.roles:
        is_refusal = part.step in case.refused and not part.file
        return "error" if is_refusal else "implied"
    return profile.messages.get(part.after, {}).get(line.template)


def _in_free_wording(line: Line, values: list[Value], case: Case) -> list[Value]:
    """A question in the student's own words only has to show what was drawn."""
    if line.is_prompt and words_of(line.template):
        return [value for value in values if value.key in case.drawn]
    return values


def _keys(line: Line, rivals: list[str]) -> list[list[str]]:
    """`image/jpeg` is one word."""
    if re.fullmatch(r"\w+(?:[/_.][\w-]+)+", line.text.strip()) and not line.values:
        return [[word] for word in words_of(line.template)]
    return meanings.keys(line.template, rivals)


def sentences_among(levels: dict[str, Level]) -> list[str]:
    """The lines that say something in words or signs, errors aside."""
    return [t for t, level in levels.items() if level != "error" and says_something(t)]


def says_something(template: str) -> bool:
    return bool(words_of(template)) or not slots_of(template)


def _is_wanted(
    line: Line, value: Value, level: Level | None, rivals: list[str], profile: OutputProfile
) -> bool:
    role, has_words = profile.role(line, value), bool(words_of(line.template))
    if role == "computed":
        return True
    if line.is_prompt:
        return False
    if role == "constant":
        if value.kind == "figure":
            is_rule = len(set(value.text.strip())) == 1 and len(value.text) >= _RULE_WIDTH
            return bool(level) and not value.first and not is_rule
        own = profile.constants.get(line.template)
        differs = any(profile.constants.get(rival) not in (None, [], own) for rival in rivals)
        return bool(level) and (value.kind == "text" or differs or not has_words)
    # What was typed, or a count of lines, only matters where the line has nothing else to show.
    has_more = level == "verdict" or any(profile.role(line, v) == "computed" for v in line.values)
    return not has_more and not (has_words and profile.has_results)
