"""Looks for the solution's values in a student's output, in order, and for any left over."""

from collections import Counter, defaultdict
from functools import partial
from itertools import pairwise

from msgspec import Struct, field

from graders.checks.dialogue import meanings
from graders.checks.dialogue.cases import Case, Part
from graders.checks.dialogue.differences import Difference, extra, is_twin, listed
from graders.checks.dialogue.equivalence import shows
from graders.checks.dialogue.lines import Kind, Line, Value, lines_of, words_of
from graders.checks.dialogue.surplus import Carrier, Surplus
from graders.checks.dialogue.wanted import WantedLine, WantedOutput
from graders.tokens import Token, readings, stem

_MAX_LABELS = 12


class Match(Struct, kw_only=True):
    lines: list[Line]
    difference: Difference | None = None
    is_shuffled: bool = False
    """The values are there in another order, under labels that are the student's own."""
    carriers: set[Carrier] = field(default_factory=set)
    leftovers: list[tuple[Line, Value]] = field(default_factory=list)


class _Place(Struct, frozen=True):
    row: int
    at: int
    token: Token
    value: Value | None


class Matcher:
    def __init__(self, output: WantedOutput) -> None:
        self._output, self._surplus, self.holds = output, Surplus(output), partial(shows, output)
        self._lines: list[Line] = []
        self._names: dict[str, str] = {}
        """For each word that tells one value's label from the others, the label."""

    def match(self, got: Part, student: Case) -> Match:
        first = None
        for text in [got.text] if got.file else readings(got.text):
            read = Part(text, got.step, got.after, got.flow, got.file)
            self._lines = lines_of(read, student, self._output.student.literals)
            if not (found := self._match()).difference:
                return found
            first = first or found
        assert first
        return first

    def _match(self) -> Match:
        places = [
            _Place(row, at, token, next((v for v in line.values if v.first <= at < v.end), None))
            for row, line in enumerate(self._lines)
            for at, token in enumerate(line.tokens)
        ]
        result = Match(lines=self._lines)
        # A number of the student's wording must not stand in for a value that is also there.
        for is_picky in (True, False):
            taken, lacking = self._in_order(places, is_picky)
            if not lacking:
                break
        labelled = self._labelled()
        if lacking and (shuffled := self._in_any_order(places, labelled)):
            taken, lacking = shuffled, None
            result.is_shuffled = len({*labelled} - {self._label(s) for s in shuffled}) > 1
        lacking = lacking or self._mislabelled(taken, labelled)
        result.carriers = {(self._lines[s.row].template, s.value.slot) for s in taken if s.value}
        result.leftovers = self._surplus.leftovers(self._lines)
        if lacking:
            result.difference = self._lack(*lacking, result.leftovers)
        else:
            result.difference = self._misquoted() or self._extra(result, {s.row for s in taken})
        return result

    def _misquoted(self) -> Difference | None:
        """What was typed need not be repeated, but the solution's own sentence must not misquote it."""
        said: dict[str, list[Line]] = defaultdict(list)
        for wanted in self._output.lines:
            if wanted.level != "error" and not wanted.line.is_prompt:
                said[wanted.line.template].append(wanted.line)
        for template, lines in said.items():
            twins = [own for own in self._lines if own.template == template]
            for line, twin in zip(lines, twins, strict=True) if len(twins) == len(lines) else ():
                for value in line.values:
                    is_echo = self._output.solution.role(line, value) in ("echo", "counter")
                    if is_echo and not any(self._quotes(value, own) for own in twin.values):
                        shown = [own for own in twin.values if own.slot == value.slot]
                        return Difference("wrong", value.text, listed(shown), template)
        return None

    def _quotes(self, value: Value, own: Value) -> bool:
        """A name that the solution puts in capitals is not quoted as it was typed."""
        typed = self._output.case.typed_text
        is_recased = (
            value.text not in typed and not value.text.islower() and not self._output.is_free
        )
        return is_twin(value, own) and not (
            is_recased and own.text != value.text and own.text in typed and value.kind == "text"
        )

    def _in_order(
        self, places: list[_Place], is_picky: bool
    ) -> tuple[list[_Place], tuple[WantedLine, Value | None] | None]:
        taken: list[_Place] = []
        start, is_grid = 0, self._is_grid()
        for wanted in self._output.lines:
            cursor, row = start, places[start - 1].row if start else -1
            for value in wanted.values:
                for index in range(cursor, len(places)):
                    place, line = places[index], self._lines[places[index].row]
                    if (
                        is_picky
                        and place.value
                        and self._output.student.role(line, place.value) != "computed"
                    ):
                        continue
                    if is_grid and not words_of(wanted.line.template):
                        is_first = value is wanted.values[0]
                        if (place.row == row) == is_first or not self._is_placed(wanted, line):
                            continue
                    if self.holds(wanted, value, line, place.at):
                        taken.append(place)
                        cursor, row = index + value.end - value.first, place.row
                        break
                else:
                    return taken, (wanted, value)
            for group in wanted.keys:
                indexes = (
                    i for i in range(start, len(places)) if stem(places[i].token.key) in group
                )
                if (found := next(indexes, None)) is None:
                    return taken, (wanted, None)
                taken.append(places[found])
                cursor = max(cursor, found + 1)
            start = cursor
        return taken, None

    def _is_grid(self) -> bool:
        """Rows of numbers are a drawing too."""
        rows = [w for w in self._output.lines if w.values and not words_of(w.line.template)]
        return len(rows) > 1 and any(
            a.kind == b.kind == "number" and a.slot == b.slot
            for row in rows
            for a, b in pairwise(row.values)
        )

    def _is_placed(self, wanted: WantedLine, line: Line) -> bool:
        is_shaped = len({len(w.values) for w in self._output.lines if w.values}) > 1
        is_indented = len({w.line.tokens[0].start for w in self._output.lines if w.values}) > 2
        is_free = self._output.is_free or not (is_shaped and is_indented)
        return is_free or wanted.line.tokens[0].start == line.tokens[0].start

    def _labelled(self) -> dict[str, tuple[WantedLine, Value]]:
        """The values by a word of each one's label, if that tells them all apart."""
        values = [(w, value) for w in self._output.lines for value in w.values]
        if not 1 < len(values) <= _MAX_LABELS:
            return {}
        labels = [meanings.label_of(w.line, value.first) for w, value in values]
        counts = Counter(word for words in labels for word in set(words))
        telling = [[word for word in words if counts[word] == 1] for words in labels]
        self._names = {word: words[0] for words in telling for word in words}
        names = [words[0] if words else "" for words in telling]
        return (
            dict(zip(names, values, strict=True)) if names.count("") <= self._output.is_free else {}
        )

    def _label(self, place: _Place) -> str:
        words = meanings.label_of(self._lines[place.row], place.at)
        return next((self._names[word] for word in words if word in self._names), "")

    def _in_any_order(
        self, places: list[_Place], labelled: dict[str, tuple[WantedLine, Value]]
    ) -> list[_Place]:
        taken: list[_Place] = []
        for name, (wanted, value) in labelled.items():
            fitting = [
                place
                for place in places
                if place not in taken
                and self.holds(wanted, value, self._lines[place.row], place.at)
                and (self._output.is_free or self._label(place) == name)
            ]
            if not fitting:
                return []
            taken.append(min(fitting, key=lambda place: self._label(place) != name))
        said = {stem(place.token.key) for place in places}
        has_keys = all(said.intersection(group) for w in self._output.lines for group in w.keys)
        return taken if has_keys else []

    def _mislabelled(
        self, taken: list[_Place], labelled: dict[str, tuple[WantedLine, Value]]
    ) -> tuple[WantedLine, Value] | None:
        """Two values, each under the solution's word for the other."""
        wrong = [
            labelled[name]
            for place in taken
            if place.value
            and (name := self._label(place))
            and name in labelled
            and not self.holds(*labelled[name], self._lines[place.row], place.at)
        ]
        return wrong[0] if len(wrong) > 1 else None

    def _lack(
        self, wanted: WantedLine, value: Value | None, leftovers: list[tuple[Line, Value]]
    ) -> Difference:
        if value is None:
            return self._lack_of_words(wanted)
        if value.kind == "figure" and not value.first:
            return self._lack_of_drawing()
        return self._lack_of_value(wanted, value, [v for _, v in leftovers if v.kind == value.kind])

    def _lack_of_words(self, wanted: WantedLine) -> Difference:
        known = {w.line.template for w in self._output.lines}
        got = next((ln.text.strip() for ln in self._said() if ln.template not in known), "")
        return Difference(
            "wrong" if got else "missing", wanted.line.text.strip(), got, wanted.line.template
        )

    def _lack_of_drawing(self) -> Difference:
        drawn = {c for ln in self._said() for v in ln.values if v.kind == "figure" for c in v.text}
        own = {c for figure in self._output.drawings for c in figure.text}
        is_other = self._output.is_free and bool(drawn - own - {" "})
        return Difference("other-symbols" if is_other else "drawing", "", "", "<F")

    def _lack_of_value(self, wanted: WantedLine, value: Value, others: list[Value]) -> Difference:
        """`others` are the student's values of that kind that stand for none of the solution's."""
        template, text = wanted.line.template, wanted.line.text.strip()
        shown = self._shown(value.kind)
        if len(others) == 1:
            return Difference("wrong", value.text, others[0].text, template)
        expected = listed(self._expected(value.kind))
        if wanted.line.is_prompt and (asked := self._prompts_with_values()):
            return Difference("wrong", text, asked[0].text.strip(), template)
        if not shown or (not others and not any(is_twin(value, v) for v in shown)):
            is_alone = len(wanted.values) == 1
            return Difference("missing", value.text if is_alone else text, "", template)
        if expected == listed(shown):
            # The values are all there, so it is what goes with each that differs.
            lines = [ln.text.strip() for ln in self._said() if ln.values]
            return Difference("wrong", text, " ⏎ ".join(lines[:3]), template)
        return Difference("wrong", expected, listed(shown), template)

    def _said(self) -> list[Line]:
        return [line for line in self._lines if not line.is_prompt]

    def _prompts_with_values(self) -> list[Line]:
        return [line for line in self._lines if line.is_prompt and line.values]

    def _expected(self, kind: Kind) -> list[Value]:
        return [v for wanted in self._output.lines for v in wanted.values if v.kind == kind]

    def _shown(self, kind: Kind) -> list[Value]:
        """Among the student's computed values, or among all of them if none is computed."""
        printed = [(line, v) for line in self._said() for v in line.values]
        computed = [v for line, v in printed if self._output.student.role(line, v) == "computed"]
        return [v for v in computed or [v for _, v in printed] if v.kind == kind]

    def _extra(self, result: Match, rows: set[int]) -> Difference | None:
        for line, value in result.leftovers:
            if self._surplus.is_unwanted(line, value, result.carriers):
                return extra(line, value)
        keyed = {w.line.template for w in self._output.lines if w.keys}
        for row, line in enumerate(self._lines):
            if line.template in keyed and row not in rows:
                return Difference("extra", "", line.text.strip(), line.template)
        return None
