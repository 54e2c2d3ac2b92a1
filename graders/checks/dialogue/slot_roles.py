"""What fills each slot of a program's templates: a constant, an echo, a count or a result."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from graders.checks.dialogue.cases import Case, Part
from graders.checks.dialogue.lines import Line
from graders.checks.dialogue.literals import Literals

Role = Literal["constant", "echo", "counter", "computed"]


class Seen(Struct, frozen=True):
    """One output of one run."""

    case: Case
    part: Part
    lines: list[Line]

    @property
    def is_refusal(self) -> bool:
        return self.part.step in self.case.refused and not self.part.file

    @property
    def counts(self) -> Counter[str]:
        return Counter(line.template for line in self.lines if not line.is_prompt)

    @property
    def answer(self) -> str:
        return self.case.run.lines[self.part.step - 1] if self.part.step else ""


class Slots:
    """What filled each slot of each template, over all the runs."""

    def __init__(self, seen: list[list[Seen]]) -> None:
        self._fillings: dict[tuple[str, int], set[tuple[str, ...]]] = defaultdict(set)
        self._origins: dict[tuple[str, int], set[object]] = {}
        """Those that explain every filling of the slot."""
        self._kinds: dict[str, dict[int, str]] = {}
        self._recurring: set[str] = set()
        for parts in seen:
            self._add_run(parts)

    def _add_run(self, parts: list[Seen]) -> None:
        in_run: Counter[str] = Counter()
        shown: set[str] = set()
        asked: list[tuple[str, ...]] = []
        for one in parts:
            in_part: Counter[str] = Counter()
            for line in one.lines:
                in_run[line.template] += 1
                in_part[line.template] += 1
                if line.is_prompt or one.part.waits or in_run[line.template] > 1:
                    self._recurring.add(line.template)
                counts = (in_run[line.template], in_part[line.template], one.part.step)
                self._add_line(line, one, counts, shown, asked)
                shown.update(v.key for v in line.values if not line.is_prompt)
            asked = [(v.key,) for line in one.lines if line.is_prompt for v in line.values]

    def _add_line(
        self,
        line: Line,
        one: Seen,
        counts: tuple[int, ...],
        shown: set[str],
        asked: list[tuple[str, ...]],
    ) -> None:
        """`shown` are the values printed so far in the run, `asked` those of the last prompt."""
        for slot in self._kinds.setdefault(line.template, {v.slot: v.kind for v in line.values}):
            key, filling = (line.template, slot), line.slot(slot)
            self._fillings[key].add(filling)
            if self._origins.get(key) == set():
                continue
            found = set(_origins(filling, one, counts))
            if not line.is_prompt:
                found.update(("asked", at) for at, own in enumerate(asked) if own == filling)
            elif shown.issuperset(filling):
                found.add("shown")
            self._origins[key] = self._origins.get(key, found) & found

    def roles_and_constants(
        self, literals: Literals
    ) -> tuple[dict[str, list[Role]], dict[str, list[str]]]:
        roles: dict[str, list[Role]] = {}
        constants: dict[str, list[str]] = {}
        for template, slots in self._kinds.items():
            roles[template] = [self._role(template, slot, literals) for slot in slots]
            for (slot, kind), role in zip(slots.items(), roles[template], strict=True):
                if role == "constant":
                    (filling,) = self._fillings[template, slot]
                    constants.setdefault(template, []).extend(filling if kind == "number" else ())
        return roles, constants

    def _role(self, template: str, slot: int, literals: Literals) -> Role:
        kind, origins = self._kinds[template][slot], self._origins[template, slot]
        first, *others = self._fillings[template, slot]
        is_written = kind != "number" or all(k.lstrip("-") in literals.numerals for k in first)
        if not others and is_written and (kind != "text" or not origins):
            return "constant"
        if not origins or kind == "figure":
            return "computed"
        if not all(isinstance(origin, int) for origin in origins):
            return "echo"
        # Told once, at the end, a count of tries is a result like any other.
        return "counter" if template in self._recurring else "computed"


def _origins(filling: tuple[str, ...], one: Seen, counts: tuple[int, ...]) -> Iterator[object]:
    """The ways in which a slot could have been filled without computing anything."""
    case, joined = one.case, "".join(filling)
    given = case.given[: len(case.run.arguments) + one.part.step]
    yield from _as_counts(joined, counts) if len(filling) == 1 else ()
    everything: list[str] = []
    for index, line in enumerate(given):
        keys = [token.key for token in line if token.kind != "symbol"]
        everything += keys
        spots: list[object] = [at for at, key in enumerate(keys) if (key,) == filling]
        if filling == tuple(keys) or joined == "".join(token.key for token in line):
            spots.append("whole")
        asked = index - len(case.run.arguments)
        question = case.questions[asked] if 0 <= asked < len(case.questions) else None
        is_latest = question and question not in case.questions[asked + 1 : one.part.step]
        for spot in spots:
            yield from (("first", index, spot), ("last", len(given) - index, spot))
            if is_latest:
                yield "answer", question, spot
    for start in range(len(everything) - len(filling) + 1) if len(filling) > 1 else ():
        if tuple(everything[start : start + len(filling)]) == filling:
            yield "stretch", start, len(filling)
            yield "all but", start, len(everything) - len(filling)


def _as_counts(text: str, counts: tuple[int, ...]) -> Iterator[int]:
    for way, count in enumerate(counts) if text.isdecimal() and len(text) < 5 else ():
        if abs(int(text) - count) <= 1:
            yield way * 10 + int(text) - count
