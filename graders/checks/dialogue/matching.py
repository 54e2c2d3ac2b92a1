"""Looks for the solution's values in a student's output, in order, and for any left over."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import Literal

from msgspec import Struct, field

from graders.checks.dialogue import meanings
from graders.checks.dialogue.cases import Case, Part
from graders.checks.dialogue.habits import Habits
from graders.checks.dialogue.lines import Line, Value, lines_of, words_of
from graders.checks.dialogue.tokens import Token, likeness, readings, stem, tokens
from graders.checks.dialogue.wanted import WantedLine
from graders.text import fold

Carrier = tuple[str, int]
"""A slot of one of the student's templates."""


class Difference(Struct, frozen=True):
    kind: Literal["wrong", "missing", "extra", "drawing", "other-symbols", "inexact"]
    expected: str
    got: str
    template: str
    """The solution's line that it is about."""


class Match(Struct, kw_only=True):
    lines: list[Line]
    difference: Difference | None = None
    is_shuffled: bool = False
    """The values are there in another order, under labels that are the student's own."""
    carriers: set[Carrier] = field(default_factory=set)
    leftovers: list[tuple[Line, Value]] = field(default_factory=list)


class _Spot(Struct, frozen=True):
    row: int
    at: int
    token: Token
    value: Value | None


class Matcher:
    def __init__(
        self, wanted: list[WantedLine], part: Part, case: Case, own: Habits, solution: Habits
    ) -> None:
        """`own` are the student's habits."""
        self._wanted, self._part, self._case = wanted, part, case
        self._own, self._solution = own, solution
        self._is_free = False
        self._lines: list[Line] = []

    def match(self, got: Part, student: Case, is_free: bool) -> Match:
        self._is_free, first = is_free, None
        for text in [got.text] if got.file else readings(got.text):
            read = Part(text, got.step, got.after, got.flow, got.file)
            self._lines = lines_of(read, student, self._own.literals)
            if not (found := self._match()).difference:
                return found
            first = first or found
        assert first
        return first

    def holds(self, wanted: WantedLine, value: Value, line: Line, at: int) -> bool:
        """Whether the student's line shows the value from this token on."""
        if value.kind == "figure" and not value.first:
            before = line.text[: line.tokens[at].start]
            is_labelled = any(c.isalpha() for c in before) and len(self._figures) == 1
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

    @property
    def _figures(self) -> list[Value]:
        return [v for w in self._wanted for v in w.values if v.kind == "figure" and not v.first]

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
        if self._is_free or one.text == other.text:
            return True
        # 2024-9-8 for 2024-09-08: in the same format, the zeros are the point.
        is_padded = one.text.startswith("0") and one.text[1:2].isdigit()
        return alike != "finer" and not (is_padded and _glue(wanted, index) == _glue(line, at))

    def _match(self) -> Match:
        spots = [
            _Spot(row, at, token, next((v for v in line.values if v.first <= at < v.end), None))
            for row, line in enumerate(self._lines)
            for at, token in enumerate(line.tokens)
        ]
        result = Match(lines=self._lines)
        # A number of the student's wording must not stand in for a value that is also there.
        for is_picky in (True, False):
            taken, lacking = self._in_order(spots, is_picky)
            if not lacking:
                break
        labelled = self._labelled()
        if lacking and (shuffled := self._in_any_order(spots, labelled)):
            taken, lacking = shuffled, None
            result.is_shuffled = not set(labelled) <= {self._label(s) for s in shuffled}
        lacking = lacking or self._mislabelled(taken, labelled)
        result.carriers = {(self._lines[s.row].template, s.value.slot) for s in taken if s.value}
        result.leftovers = self._leftovers()
        if lacking:
            result.difference = self._lack(*lacking, result.leftovers)
        else:
            result.difference = self._misquoted() or self._surplus(result, {s.row for s in taken})
        return result

    def _misquoted(self) -> Difference | None:
        """What was typed need not be repeated, but the solution's own sentence must not misquote it."""
        for wanted in self._wanted:
            line = wanted.line
            twins = [own for own in self._lines if own.template == line.template]
            if len(twins) == 1 and wanted.level != "error" and not line.is_prompt:
                for value in line.values:
                    shown = [own for own in twins[0].values if own.slot == value.slot]
                    is_echo = self._solution.role(line, value) in ("echo", "counter")
                    if is_echo and not any(_is_twin(value, own) for own in shown):
                        return Difference("wrong", value.text, _listed(shown), line.template)
        return None

    def _in_order(
        self, spots: list[_Spot], is_picky: bool
    ) -> tuple[list[_Spot], tuple[WantedLine, Value | None] | None]:
        taken: list[_Spot] = []
        start, is_grid = 0, self._is_grid()
        for wanted in self._wanted:
            cursor, row = start, spots[start - 1].row if start else -1
            for value in wanted.values:
                for index in range(cursor, len(spots)):
                    spot, line = spots[index], self._lines[spots[index].row]
                    if is_picky and spot.value and self._own.role(line, spot.value) != "computed":
                        continue
                    if is_grid and not words_of(wanted.line.template):
                        is_first = value is wanted.values[0]
                        if (spot.row == row) == is_first or not self._is_placed(wanted, line):
                            continue
                    if self.holds(wanted, value, line, spot.at):
                        taken.append(spot)
                        cursor, row = index + value.end - value.first, spot.row
                        break
                else:
                    return taken, (wanted, value)
            for group in wanted.keys:
                places = (i for i in range(start, len(spots)) if stem(spots[i].token.key) in group)
                if (place := next(places, None)) is None:
                    return taken, (wanted, None)
                taken.append(spots[place])
                cursor = max(cursor, place + 1)
            start = cursor
        return taken, None

    def _is_grid(self) -> bool:
        """Rows of numbers are a drawing too."""
        rows = [w for w in self._wanted if w.values and not words_of(w.line.template)]
        return len(rows) > 1 and any(
            a.kind == b.kind == "number" and a.slot == b.slot
            for row in rows
            for a, b in pairwise(row.values)
        )

    def _is_placed(self, wanted: WantedLine, line: Line) -> bool:
        is_shaped = len({len(w.values) for w in self._wanted if w.values}) > 1
        is_indented = len({w.line.tokens[0].start for w in self._wanted if w.values}) > 2
        is_free = self._is_free or not (is_shaped and is_indented)
        return is_free or wanted.line.tokens[0].start == line.tokens[0].start

    def _labelled(self) -> dict[str, tuple[WantedLine, Value]]:
        """The values by the word before each, if that tells them all apart."""
        values = [(w, value) for w in self._wanted for value in w.values]
        found = {meanings.label_before(w.line, value.first): (w, value) for w, value in values}
        return found if len(found) == len(values) > 1 and "" not in found else {}

    def _label(self, spot: _Spot) -> str:
        return meanings.label_before(self._lines[spot.row], spot.at)

    def _in_any_order(
        self, spots: list[_Spot], labelled: dict[str, tuple[WantedLine, Value]]
    ) -> list[_Spot]:
        taken: list[_Spot] = []
        for name, (wanted, value) in labelled.items():
            fitting = [
                spot
                for spot in spots
                if spot not in taken
                and self.holds(wanted, value, self._lines[spot.row], spot.at)
                and (self._is_free or self._label(spot) == name)
            ]
            if not fitting:
                return []
            taken.append(min(fitting, key=lambda spot: self._label(spot) != name))
        said = {stem(spot.token.key) for spot in spots}
        has_keys = all(said.intersection(group) for w in self._wanted for group in w.keys)
        return taken if has_keys else []

    def _mislabelled(
        self, taken: list[_Spot], labelled: dict[str, tuple[WantedLine, Value]]
    ) -> tuple[WantedLine, Value] | None:
        """Two values, each under the solution's word for the other."""
        wrong = [
            labelled[name]
            for spot in taken
            if spot.value
            and (name := self._label(spot)) in labelled
            and not self.holds(*labelled[name], self._lines[spot.row], spot.at)
        ]
        return wrong[0] if len(wrong) > 1 else None

    def _leftovers(self) -> list[tuple[Line, Value]]:
        """What the student computed, beyond all that the solution shows."""
        stock = [value for wanted in self._wanted for value in wanted.line.values]
        left = []
        for line in self._lines:
            for value in line.values:
                if self._own.role(line, value) == "computed" and not line.is_prompt:
                    if twin := next((v for v in stock if _is_twin(v, value)), None):
                        stock.remove(twin)
                    else:
                        left.append((line, value))
        return left

    def _lack(
        self, wanted: WantedLine, value: Value | None, leftovers: list[tuple[Line, Value]]
    ) -> Difference:
        template, said = wanted.line.template, [ln for ln in self._lines if not ln.is_prompt]
        if value is None:
            rival = (ln for ln in said if all(ln.template != w.line.template for w in self._wanted))
            got = next((line.text.strip() for line in rival), "")
            return Difference(
                "wrong" if got else "missing", wanted.line.text.strip(), got, template
            )
        if value.kind == "figure" and not value.first:
            drawn = {c for ln in said for v in ln.values if v.kind == "figure" for c in v.text}
            own = {c for figure in self._figures for c in figure.text}
            is_other = self._is_free and bool(drawn - own - {" "})
            return Difference("other-symbols" if is_other else "drawing", "", "", "<F")
        kind, own_values = value.kind, [(ln, v) for ln in said for v in ln.values]
        shown = [v for ln, v in own_values if self._own.role(ln, v) == "computed"]
        shown = [v for v in shown or [v for _, v in own_values] if v.kind == kind]
        others = [v for _, v in leftovers if v.kind == kind]
        if len(others) == 1:
            return Difference("wrong", value.text, others[0].text, template)
        expected = _listed([v for w in self._wanted for v in w.values if v.kind == kind])
        if wanted.line.is_prompt and (
            asked := [ln for ln in self._lines if ln.is_prompt and ln.values]
        ):
            return Difference("wrong", wanted.line.text.strip(), asked[0].text.strip(), template)
        if not shown or (not others and not any(_is_twin(value, v) for v in shown)):
            is_alone = len(wanted.values) == 1
            return Difference(
                "missing", value.text if is_alone else wanted.line.text.strip(), "", template
            )
        return Difference("wrong", expected, _listed(shown), template)

    def _surplus(self, result: Match, rows: set[int]) -> Difference | None:
        values = [value for wanted in self._wanted for value in wanted.line.values]
        typed = {t.key for t in tokens(self._case.typed_text)} | {*self._case.drawn}
        is_refusal = self._part.step in self._case.refused and not self._part.file
        for line, value in result.leftovers:
            is_known = any(_is_twin(v, value) for v in values) or all(
                t.key in typed for t in line.tokens[value.first : value.end]
            )
            is_result = "computed" in self._solution.roles.get(line.template, ()) and (
                self._solution.messages.get(self._part.after, {}).get(line.template) != "error"
            )
            if (line.template, value.slot) in result.carriers or (
                not is_known and not self._is_free and (is_result or not is_refusal)
            ):
                return extra(line, value)
        keyed = Counter(w.line.template for w in self._wanted if w.keys)
        for row, line in enumerate(self._lines):
            if line.template in keyed and row not in rows:
                return Difference("extra", "", line.text.strip(), line.template)
        return None


def extra(line: Line, value: Value) -> Difference:
    kind: Literal["drawing", "extra"] = "drawing" if value.kind == "figure" else "extra"
    return Difference(kind, "", value.text, "<F" if value.kind == "figure" else line.template)


def _is_twin(one: Value, other: Value) -> bool:
    if one.kind == other.kind == "number":
        return likeness(tokens(one.text)[0], tokens(other.text)[0]) != "other"
    first, second = ("".join(filter(str.isalnum, value.key)) for value in (one, other))
    if "figure" in (one.kind, other.kind):
        return one.key.replace(" ", "") == other.key.replace(" ", "")
    return first == second and len(other.key) <= len(one.key) + 1


def _glue(line: Line, at: int) -> tuple[str, str]:
    before = line.tokens[at - 1].key if line.tokens[at].glued else ""
    after = line.tokens[at + 1 : at + 2]
    return before, after[0].key if after and after[0].glued else ""


def _listed(values: Sequence[Value]) -> str:
    return ", ".join([*(value.text for value in values[:12]), *(["…"] * (len(values) > 12))])
