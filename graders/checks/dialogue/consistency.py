"""All the outputs of a student's program, read together."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable

from graders.checks.dialogue.differences import Difference, extra
from graders.checks.dialogue.reader import Reading
from graders.checks.dialogue.surplus import Carrier


class Consistency:
    """A value keeps its place in the student's sentence, and a sentence keeps its meaning."""

    def __init__(self, readings: Iterable[Reading]) -> None:
        self._places: dict[tuple[Hashable, int], Counter[int]] = defaultdict(Counter)
        self._outcomes: dict[Hashable, Counter[Hashable]] = defaultdict(Counter)
        self._carriers: set[tuple[str, Carrier]] = set()
        self._understood: dict[tuple[str, str], bool] = {}
        self._examples: dict[tuple[str, str], Reading] = {}
        self._usual: set[str] = set()
        self._asides: set[str] = set()
        self.shuffled: Reading | None = None
        for reading in readings:
            wanted = {one.line.template for one in reading.wanted}
            said = {line.template for line in reading.match.lines}
            self._usual |= wanted & said
            if wanted and not reading.part.waits:
                self._asides |= said - wanted
            if reading.difference:
                continue
            after = reading.part.after
            for index, places in enumerate(reading.places()):
                self._places[reading.shape, index].update(places)
            self._outcomes[reading.speech][reading.outcome] += 1
            self._carriers.update((after, carrier) for carrier in reading.match.carriers)
            for line in reading.decided:
                key = after, line.template
                self._understood[key] = self._understood.get(key) or key[1] in reading.understood
                self._examples.setdefault(key, reading)
            if reading.match.is_shuffled:
                self.shuffled = self.shuffled or reading

    def difference(self, reading: Reading) -> Difference | None:
        for index, places in enumerate(reading.places()):
            if places and (seen := self._places.get((reading.shape, index))):
                usual = max(seen, key=lambda place: (seen[place], place))
                if usual not in places:
                    return reading.misplaced(index, usual)
        outcomes = self._outcomes.get(reading.speech)
        if outcomes and outcomes.most_common(1)[0][0] != reading.outcome:
            return reading.confused()
        wants = {value.key for wanted in reading.wanted for value in wanted.line.values}
        for line, value in reading.match.leftovers:
            if not wants and (reading.part.after, (line.template, value.slot)) in self._carriers:
                return extra(line, value)
        return reading.out_of_character(self._usual, self._asides)

    def unclear(self) -> list[Reading]:
        """Where two of the student's sentences might as well be swapped, or one may be missing."""
        doubts: dict[str, list[Reading]] = defaultdict(list)
        for key, is_understood in self._understood.items():
            if not is_understood:
                doubts[key[0]].append(self._examples[key])
        return next((r for r in doubts.values() if len(r) > 1 or self._says_less(r[0])), [])

    def _says_less(self, reading: Reading) -> bool:
        """Only what it leaves out sets it apart from another outcome."""
        return any(
            (other.part.after, other.part.flow) == (reading.part.after, reading.part.flow)
            and other.outcome != reading.outcome
            and set(reading.phrases) < set(other.phrases)
            for other in self._examples.values()
        )
