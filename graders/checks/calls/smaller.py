"""The simpler cases to try after one that goes wrong, with the solution's outcomes."""

from collections.abc import Sequence
from itertools import islice

from graders.checks.calls import asking, consulting
from graders.checks.calls.screening import Case, Screen, Suite
from graders.course.calls import Function
from graders.oracle import Oracle
from graders.values import Made
from graders.values.shrinking import simpler, size

_CANDIDATES = 150
_MAX_KEPT_CASES = 20_000


class Smaller:
    """Many students go wrong on the same input, so each round is worked out once for them all."""

    def __init__(self, oracle: Oracle, function: Function, suite: Suite) -> None:
        self._oracle, self._suite = oracle, suite
        self._screen = Screen(oracle.solution, function, suite)
        self._in_suite = {repr(case.call) for case in suite.cases}
        self._rounds: dict[tuple[str, ...], tuple[set[str], list[Case]]] = {}
        self._kept = 0

    def cases(self, path: Sequence[Case], part: str) -> list[Case]:
        """`path` has the case that each round has started from. No call is offered twice along it."""
        if len(path) == 1 and self._kept > _MAX_KEPT_CASES:
            self._rounds, self._kept = {}, 0
        key = (part, *(repr(case.call) for case in path))
        if key not in self._rounds:
            earlier = (self._rounds[key[:end]][0] for end in range(2, len(key)))
            self._rounds[key] = self._round(path[-1], part, self._in_suite.union(*earlier))
            self._kept += 1 + len(self._rounds[key][0])
        return self._rounds[key][1]

    def _round(self, case: Case, part: str, tried: set[str]) -> tuple[set[str], list[Case]]:
        screen, call = self._screen, asking.decode(self._suite.name, case.call)
        bound = size(call)
        smaller = (c for c in simpler(call) if isinstance(c, Made) and size(c) < bound)
        fresh = {key: c for c in smaller if (key := repr(asking.encode(c))) not in tried}
        calls = sorted(islice(filter(screen.inputs.holds, fresh.values()), _CANDIDATES), key=size)
        with consulting.blaming_the_solution(self._oracle):
            answered = screen.fair(calls) if calls else []
        screen.refused.clear()
        return {repr(asking.encode(call)) for call in calls}, [
            Case(asking.encode(call), result)
            for call, result in answered
            if screen.part_of(call, result) == part
            or (part in ("all", "examples") and not result.error)
        ]
