"""One output of a student's program, read against the solution's."""

from collections.abc import Hashable

from graders.checks.dialogue import meanings
from graders.checks.dialogue.cases import Case, Part
from graders.checks.dialogue.differences import Difference
from graders.checks.dialogue.lines import Line, lines_of, slots_of, words_of
from graders.checks.dialogue.matcher import Matcher
from graders.checks.dialogue.meanings import Sentence
from graders.checks.dialogue.output_profile import OutputProfile
from graders.checks.dialogue.tables import data_difference
from graders.checks.dialogue.wanted import WantedOutput, says_something, sentences_among
from graders.tokens import same_words, trimmed


class ExactText:
    """Every character is a value."""

    def difference(self, parts: tuple[Part, Part], cases: tuple[Case, Case]) -> Difference | None:
        if trimmed(parts[0].text) == trimmed(parts[1].text):
            return None
        return Difference("inexact", "", "", "".join(filter(str.isalpha, parts[0].text))[:40])

    def excuses_wording(self, parts: tuple[Part, Part], is_open: bool) -> bool:
        return False


class LearntValues:
    """A value is whatever varies from one run to another."""

    def __init__(
        self, profiles: tuple[OutputProfile, OutputProfile], is_free: bool = False
    ) -> None:
        self._profiles, self._is_free = profiles, is_free
        self.readings: list[Reading] = []

    def difference(self, parts: tuple[Part, Part], cases: tuple[Case, Case]) -> Difference | None:
        self.readings.append(reading := Reading(parts, cases, self._profiles, self._is_free))
        if parts[0].text == parts[1].text:
            reading.difference = None
        return reading.difference

    def excuses_wording(self, parts: tuple[Part, Part], is_open: bool) -> bool:
        return False


class Reading:
    def __init__(
        self,
        parts: tuple[Part, Part],
        cases: tuple[Case, Case],
        profiles: tuple[OutputProfile, OutputProfile],
        is_free: bool = False,
    ) -> None:
        """Each pair is the solution's, then the student's."""
        (self.part, got), (case, student), (self._solution, own) = parts, cases, profiles
        self._levels = self._solution.messages.get(self.part.after, {})
        output = WantedOutput(self.part, case, *profiles, is_free)
        self.wanted, self._matcher = output.lines, Matcher(output)
        self.match = self._matcher.match(got, student)
        self._is_free, self._is_refusal = is_free, self.part.step in case.refused
        self._gives_up = self.part.step in case.refused and self.part.flow == "end"
        # A menu or a question that names every outcome says none of them.
        opening = lines_of(next(student.parts()), student, own.literals) if got.step else []
        menu = {line.template for line in opening}
        self._said = [line for line in self.match.lines if line.template not in menu]
        self.understood: set[str] = set()
        """The solution's lines that the student's are known to mean."""
        self.difference = self.match.difference
        if (contradiction := self._contradiction()) and not (
            self.difference and self.difference.kind == "wrong"
        ):
            self.difference = contradiction
        if not self.difference and not self._said and (owed := self._owed()):
            self.difference = Difference("missing", owed.text.strip(), "", owed.template)
        if self.difference and not self.part.file and self._is_restyled(got):
            self.difference = None
        if not self.difference and (case.run.files or self.part.file):
            self.difference = data_difference(self.part, got, case, is_free)

    def _is_restyled(self, got: Part) -> bool:
        """Only the case or spacing of labels differs, however the two programs' lines are read."""
        shown = [text for text in got.text.expandtabs().split("\n") if text.strip()]
        lines = [wanted.line for wanted in self.wanted]
        return len(lines) == len(shown) and all(map(_has_same_values, lines, shown))

    def out_of_character(self, usual: set[str], asides: set[str]) -> Difference | None:
        """Told from the program's other runs.

        `usual` are the solution's lines that it prints word for word in those, and `asides` all
        that it adds to them.
        """
        own = [line for line in self.match.lines if not line.is_prompt]
        here = {wanted.line.template for wanted in self.wanted}
        others = [line for line in own if line.template not in here]
        if self._is_refusal or self.part.file:
            return None
        is_silent = not self.wanted and self.part.after in self._solution.silences
        if is_silent and not self._is_free:
            for line in (line for line in others if line.template not in asides):
                return Difference("extra", "", line.text.strip(), "silence")
        return self._stand_in(own, others, usual)

    def _stand_in(self, own: list[Line], others: list[Line], usual: set[str]) -> Difference | None:
        for line in (wanted.line for wanted in self.wanted if not wanted.line.is_prompt):
            if line.template in usual and all(line.template != x.template for x in own):
                for other in (other for other in others if _stands_in(other, line, usual)):
                    return Difference("wrong", line.text.strip(), other.text.strip(), line.template)
        return None

    @property
    def decided(self) -> list[Line]:
        """The solution's lines whose words carry a result."""
        return [
            wanted.line
            for wanted in self.wanted
            if wanted.level == "verdict"
            or (wanted.level == "label" and self._parallels(wanted.line.template))
        ]

    @property
    def outcome(self) -> Hashable:
        return "error" if self._gives_up else tuple(meanings.gist(x.template) for x in self.decided)

    @property
    def phrases(self) -> tuple[str, ...]:
        """What the student's program says here, its values aside."""
        words = (v.key for _, v in self.match.leftovers if v.kind != "number")
        return *(line.template for line in self.match.lines), *words

    @property
    def speech(self) -> Hashable:
        labels = sum(wanted.level == "label" for wanted in self.wanted)
        return self.part.after, self.part.flow, labels, self.phrases

    @property
    def shape(self) -> Hashable:
        sides = [wanted.line for wanted in self.wanted], self.match.lines
        return self.part.after, *(
            tuple((line.template, len(line.values)) for line in lines) for lines in sides
        )

    def places(self) -> list[set[int]]:
        """For each value wanted, which of the student's it could be."""
        shown = [(line, value) for line in self.match.lines for value in line.values]
        values = [(w, v) for w in self.wanted for v in w.values if v.kind != "figure"]
        return [
            {i for i, (ln, v) in enumerate(shown) if self._matcher.holds(w, value, ln, v.first)}
            for w, value in values[:6]
        ]

    def misplaced(self, index: int, place: int) -> Difference:
        wanted, value = [(w, v) for w in self.wanted for v in w.values if v.kind != "figure"][index]
        shown = [value for line in self.match.lines for value in line.values][place]
        return Difference("wrong", value.text, shown.text, wanted.line.template)

    def confused(self) -> Difference:
        line = next(iter(self.decided or [wanted.line for wanted in self.wanted]), None)
        said = sorted((ln for ln in self._said if not ln.is_prompt), key=lambda ln: len(ln.values))
        got = said[0].text.strip() if said else ""
        if line is None:
            return Difference("extra", "", got, "")
        return Difference("wrong" if got else "missing", line.text.strip(), got, line.template)

    def _owed(self) -> Line | None:
        """The first line in place of which the student's program may not be silent."""
        is_silent = all(line.is_prompt for line in self.match.lines)
        # After a series of clues, to stop asking is itself an answer.
        stops = not self.part.waits and any(clue in self._levels for clue in self._solution.clues)
        for wanted in self.wanted:
            if self._gives_up or (wanted.level == "verdict" and is_silent and not stops):
                return wanted.line
        return None

    def _parallels(self, template: str) -> list[str]:
        """The lines that the solution may print in place of this one."""
        here, level = {wanted.line.template for wanted in self.wanted}, self._levels.get(template)
        return [
            other
            for other in sentences_among(self._levels)
            if other not in here
            and meanings.gist(other) != meanings.gist(template)
            and (slots_of(other) == slots_of(template) or self._levels[other] == level == "verdict")
        ]

    def _contradiction(self) -> Difference | None:
        """The solution's own words, or plain opposites, used the wrong way round."""
        here = {wanted.line.template for wanted in self.wanted}
        said = [line for line in self._said if says_something(line.template)]
        for wanted in self.wanted:
            template = wanted.line.template
            if wanted.level in (None, "error") or not says_something(template):
                continue
            # A line that says another of those wanted here is accounted for.
            lines = [ln for ln in said if ln.template == template or ln.template not in here]
            right, is_understood = Sentence(template, wanted.line.sentence), True
            for other in self._parallels(template):
                rival = Sentence(other, self._solution.sentences.get(other, ""))
                sure = self._levels[other] == wanted.level == "verdict"
                stances = {
                    meanings.stance(
                        Sentence(line.template, line.sentence), right, rival, sure
                    ): line
                    for line in lines
                }
                is_understood &= "right" in stances
                if "rival" in stances and "right" not in stances and len(self.decided) < 2:
                    got = stances["rival"].text.strip()
                    return Difference("wrong", wanted.line.text.strip(), got, template)
            if is_understood:
                self.understood.add(template)
        return self._other_verdict(said, here)

    def _other_verdict(self, said: list[Line], here: set[str]) -> Difference | None:
        for line in said:
            if self._is_free and not self.part.waits and line.template in self._solution.clues:
                continue
            if line.template not in here and self._levels.get(line.template) == "verdict":
                got, known = line.text.strip(), self.decided[:1]
                if not known:
                    return Difference("extra", "", got, line.template)
                return Difference("wrong", known[0].text.strip(), got, known[0].template)
        return None


def _has_same_values(line: Line, shown: str) -> bool:
    text, shown = line.text.rstrip(), shown.rstrip()
    cut = line.tokens[line.values[0].first].start if line.values else len(text)
    label, rest = text[:cut], text[cut:]
    is_labelled = any(map(str.isalpha, label)) and shown.endswith(rest)
    return text == shown or (is_labelled and same_words(label, shown.removesuffix(rest)))


def _stands_in(other: Line, line: Line, usual: set[str]) -> bool:
    """It is that line with a value left out, or the solution's line for another case."""
    words, own = words_of(line.template), words_of(other.template)
    if words == own:
        return bool(words) and len(other.values) < len(line.values)
    is_other = meanings.gist(other.template) != meanings.gist(line.template)
    return bool(words and own and line.values) and is_other and other.template in usual
