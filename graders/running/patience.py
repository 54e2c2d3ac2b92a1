"""How long to wait for a program that has already hung.

The first hang gets the whole limit and later ones much less, so a program that hangs
everywhere is graded in seconds while its sound parts still run. The account is kept in
nominal seconds, which do not depend on the machine's load.
"""

from graders.course.limits import Limits

_SHARES = (1.0, 0.25, 0.075)
_BUDGET_IN_CPU_LIMITS = 3
_SECONDS_TO_NOTICE_A_BLOCK = 0.15


class Patience:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self.hangs = 0
        self._lost = 0.0

    @property
    def cpu_seconds(self) -> float:
        return self._limits.cpu_seconds * _SHARES[min(self.hangs, len(_SHARES) - 1)]

    @property
    def wall_seconds(self) -> float:
        return max(self._limits.wall_seconds, self._limits.cpu_seconds * 2)

    @property
    def exhausted(self) -> bool:
        return self._lost >= self._limits.cpu_seconds * _BUDGET_IN_CPU_LIMITS

    def note(self, limit: str, overhead: float = 0) -> None:
        """`overhead` is what it cost to stop the program, beyond its limit."""
        overhead += _SECONDS_TO_NOTICE_A_BLOCK if limit == "blocked" else 0
        if limit in ("cpu", "blocked", "wall"):
            self._lost += self.wall_seconds if limit == "wall" else self.cpu_seconds + overhead
            self.hangs += 1
