"""Which check bears each run that goes wrong, so that one fault costs once."""

from collections import Counter
from collections.abc import Sequence

from graders.checks.dialogue.cases import Case
from graders.checks.dialogue.follower import Outcome, Slip
from graders.checks.subject import Miss

RANGE = "range"
"""The difference of a program that draws among more or fewer outcomes than the solution."""
_RARE = 0.2
"""A fault that spoils less than this share of the ordinary runs is in a special case."""
_COMMON = 0.4
"""Where half of all good runs go wrong, a part fails with this share of its own, whatever the cause."""


class RunMiss(Miss, frozen=True, kw_only=True):
    outcome: Outcome
    slip: Slip

    @property
    def case(self) -> Case:
        return self.outcome.case


class Blame:
    def __init__(self, misses: Sequence[RunMiss], cases: Sequence[Case]) -> None:
        """`cases` are those that count, right or wrong."""
        self._misses, self._cases = [m for m in misses if m.difference != RANGE], cases
        self._of_range = [miss for miss in misses if miss.difference == RANGE]
        self._totals = Counter(case.subject for case in cases)
        self._counts = Counter((m.slip.origin, m.case.subject) for m in self._misses)
        self._in_examples = {
            m.slip.origin for m in self._misses if m.case.is_example and not m.case.refused
        }

    def charged(self, part: str) -> list[RunMiss]:
        """A fault costs the part that shows it most, and any other that it largely spoils."""
        # The points of a part with no run go with the ordinary ones, and not to an empty program.
        part = part if part in self._totals else "ordinary"
        if self._of_range and part == ("chance" if "chance" in self._totals else "ordinary"):
            return self._of_range
        if owned := [miss for miss in self._misses if self._owner(miss) == part]:
            return [miss for miss in owned if miss.case.subject == part] or owned
        here = [miss for miss in self._misses if miss.case.subject == part]
        if part == "bad-input" and self._gets_past_refusals(here):
            return []
        good = sum(not case.refused for case in self._cases)
        is_broken = 2 * sum(not miss.case.refused for miss in self._misses) >= good
        return here if is_broken and len(here) >= _COMMON * self._totals[part] else []

    def _owner(self, miss: RunMiss) -> str:
        if miss.slip.step in miss.case.refused and not miss.slip.is_in_a_value:
            return miss.case.subject
        cause = miss.slip.origin
        shares = {name: self._counts[cause, name] / total for name, total in self._totals.items()}
        is_plain = cause in self._in_examples and self._counts[cause, "ordinary"]
        if shares.get("ordinary", 0) >= _RARE or is_plain:
            return "ordinary"
        # Whatever goes wrong with good input too is not about bad input.
        most = max(
            shares, key=lambda name: (shares[name] > 0 and name != "bad-input", shares[name])
        )
        return "boundaries" if most == "ordinary" and "boundaries" in self._totals else most

    def _gets_past_refusals(self, here: list[RunMiss]) -> bool:
        """That is enough, for a program that does something."""
        is_few = len(self._misses) < len(self._cases) / 2
        works = is_few or any(miss.slip.is_in_a_value for miss in self._misses)
        is_past = len(here) < self._totals["bad-input"] or any(
            miss.slip.step > miss.case.refused[0] for miss in here
        )
        return works and is_past
