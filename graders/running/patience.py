"""How long to wait for a part of a program that has already hung.

The first hang gets the whole limit and later ones much less, so a program that hangs
everywhere is graded quickly. Each function, and the main program, has an account of its own, so
sound parts keep their whole limit. Nothing here looks at a clock, or depends on the machine's load.
"""

from collections import Counter

from graders.languages.failure import Failure
from graders.limits import Limits
from graders.results import Place

_SHARES = (1.0, 0.2, 0.075)
_HANGS_PER_PART, _HANGS_WITH_NO_ANSWER = 12, 4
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
        self.stuck: list[str] = []
        """Each operation that used up a whole limit by itself, which a host does not start again."""
        self._stops = 0
        self._answered: set[str] = set()

    @property
    def known_stops(self) -> dict[str, object]:
        """What a host is told, so that it stops the same runaway sooner."""
        return {"endless": self.endless, "overflows": self.overflows, "stuck": self.stuck}

    @property
    def is_worn(self) -> bool:
        return bool(self.hangs) or self._stops > _CHEAP_STOPS

    def cpu_seconds(self, part: str) -> float:
        most = _HANGS_PER_PART if part in self._answered else _HANGS_WITH_NO_ANSWER
        if self.hangs[part] >= most or self.hangs.total() >= _HANGS_IN_ALL:
            raise OutOfPatience
        return self._limits.cpu_seconds * _SHARES[min(self.hangs[part], len(_SHARES) - 1)]

    def note_answer(self, part: str) -> None:
        self._answered.add(part)

    def note_no_start(self, part: str) -> None:
        """It broke down before it was given anything. If by hanging, it will always hang."""
        if self.hangs[part] > 1:
            self.hangs[part] = _HANGS_PER_PART

    def note(self, part: str, failure: Failure) -> None:
        limit, places = failure.kind, failure.places
        self._stops += limit in ("steps", "RecursionError", "StackOverflowError")
        if failure.is_foreseen:
            self._stops += 1
        elif limit in ("cpu", "blocked"):
            self.stuck += [failure.stuck] if failure.stuck and not self.hangs[part] else []
            self.hangs[part] += 1
        elif limit in ("steps", "output") and places:
            _add(self.endless, places[-1])
        elif limit == "RecursionError" and places:
            # The innermost place may be a sound function, which took the last frame.
            _add(self.overflows, Counter(places).most_common(1)[0][0])


def _add(known: list[tuple[str, int]], place: Place) -> None:
    if len(known) < _MAX_KNOWN_PLACES and (place.file, place.line) not in known:
        known.append((place.file, place.line))
