"""A step that never ends takes the rest of its script with it. The other members must still be seen."""

from collections import Counter
from collections.abc import Sequence
from itertools import takewhile

from graders.oracle.frozen import Case
from graders.running.events import Result

Lines = list[int]
"""A script, as the indexes of its cases."""
_ENOUGH = 2


class Stops:
    def __init__(self, cases: Sequence[Case]) -> None:
        self._cases = cases
        self._hung: set[str] = set()
        """The members that have cost real time."""
        self._probes: Counter[tuple[str, str]] = Counter()
        """The others, each with the action after which it was stopped."""

    def remaining(self, stopped: Lines, results: list[Result], others: list[Lines]) -> list[Lines]:
        """What is still worth running, after a script that ended with these results."""
        at, failure = len(results) - 1, results[-1].error
        case = self._cases[stopped[at]]
        if not failure or case.is_example:
            return others
        is_enough = failure.kind in ("cpu", "blocked") and not failure.is_foreseen
        self._hung |= {case.part} if is_enough else set()
        if case.is_probe:
            self._probes[key := self._key(stopped, at)] += 1
            is_enough |= self._probes[key] == _ENOUGH
            others = [stopped[:at] + stopped[at + 1 :], *others]
        return [*map(self._without_stops, others)] if is_enough else others

    def _without_stops(self, lines: Lines) -> Lines:
        def is_tried(at: int) -> bool:
            case = self._cases[lines[at]]
            is_known = case.is_probe and self._probes[self._key(lines, at)] >= _ENOUGH
            return case.is_example or not (is_known or case.part in self._hung)

        reached = takewhile(
            lambda at: self._cases[lines[at]].is_probe or is_tried(at), range(len(lines))
        )
        return [lines[at] for at in reached if is_tried(at)]

    def _key(self, lines: Lines, at: int) -> tuple[str, str]:
        earlier = (self._cases[index] for index in reversed(lines[:at]))
        action = next((case.part for case in earlier if not case.is_probe), "")
        return self._cases[lines[at]].part, action
