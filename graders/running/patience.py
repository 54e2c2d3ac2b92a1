"""How long to wait for a part of a program that has already hung.

The first hang gets the whole limit and later ones much less, so a program that hangs
everywhere is graded quickly. Each function, and the main program, has an account of its own, so
sound parts keep their whole limit. Nothing here looks at a clock, or depends on the machine's load.
"""

from collections import Counter

from graders.course.limits import Limits
from graders.results import Place

_SHARES = (1.0, 0.25, 0.075)
_HANGS_PER_PART = 12
_HANGS_IN_ALL = 60
_CHEAP_STOPS = 60
_MAX_KNOWN_PLACES = 100


class OutOfPatience(Exception):
    """This part of the program has hung so often that it is not run again."""


class Patience:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self.hangs: Counter[str] = Counter()
        """Those that counted steps did not catch, and that cost real time, by part."""
        self.endless: list[tuple[str, int]] = []
        """The file and line of each loop that ran out of steps, and each print that never stopped."""
        self.overflows: list[tuple[str, int]] = []
        """Likewise for each call that went past the limit on recursion."""
        self._stops = 0

    @property
    def known_stops(self) -> dict[str, object]:
        """What a host is told, so that it stops the same runaway sooner."""
        return {"endless": self.endless, "overflows": self.overflows}

    @property
    def is_worn(self) -> bool:
        return bool(self.hangs) or self._stops > _CHEAP_STOPS

    def cpu_seconds(self, part: str) -> float:
        if self.hangs[part] >= _HANGS_PER_PART or self.hangs.total() >= _HANGS_IN_ALL:
            raise OutOfPatience
        return self._limits.cpu_seconds * _SHARES[min(self.hangs[part], len(_SHARES) - 1)]

    def note(self, part: str, limit: str, places: list[Place]) -> None:
        self._stops += limit in ("steps", "RecursionError", "StackOverflowError")
        if limit in ("cpu", "blocked"):
            self.hangs[part] += 1
        elif limit in ("steps", "output") and places:
            _add(self.endless, places[-1])
        elif limit == "RecursionError" and places:
            # The innermost place may be a sound function, which took the last frame.
            _add(self.overflows, Counter(places).most_common(1)[0][0])


def _add(known: list[tuple[str, int]], place: Place) -> None:
    if len(known) < _MAX_KNOWN_PLACES and (place.file, place.line) not in known:
        known.append((place.file, place.line))
