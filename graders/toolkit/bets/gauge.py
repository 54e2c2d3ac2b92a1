"""Reads, from what a program prints, which pocket each outcome of its draw stands for."""

import re
from collections import Counter
from dataclasses import replace
from functools import cache

from graders.running.dialogue import Dialogue, Draw
from graders.toolkit.bets.scout import Scout
from graders.toolkit.bets.wheel import MAX_OUTCOMES, nearest
from graders.toolkit.explorer import Path, answering
from graders.toolkit.numbers import Number, Place, follow, numbers_in


class Gauge:
    """Corrects a wheel by the pockets that the program shows."""

    def __init__(self, scout: Scout, path: Path) -> None:
        """`path` plays one round. The scout's wheel is a first guess, which `self.wheel` corrects."""
        self._trial, self._game, self._path = scout.trial, scout.game, path
        self.wheel = wheel = scout.wheel
        self._result = cache(self._play)
        self.place: Place | None = None
        """Where the result shows the pocket, if it does."""
        self._spin = next(draw for draw in self._result(0).draws if wheel.spins(draw))
        if wheel.reels:
            self._spin = Draw(len(wheel.pockets(self._spin)), [], (), self._spin.step)
        if self._game.losing in wheel.pockets(self._spin):
            self._calibrate()

    def pocket_at(self, outcome: float) -> float | None:
        """The pocket shown when the wheel's draw has this index or fraction."""
        return self._read(outcome, self.place) if self.place else None

    def shows(self, outcome: int, pocket: int) -> bool:
        """Whether this pocket stands among the usual words, which other numbers may share."""
        words = self.place[0] if self.place else None
        alike = (number.value for number in self._numbers(outcome) if number.place[0] == words)
        return pocket in (self.pocket_at(outcome), *alike)

    def _play(self, outcome: float) -> Dialogue:
        return self._trial.converse(answering(self._path), lambda d: self.wheel.pick(d, outcome))

    def _outcome(self, pocket: int) -> float:
        pockets = self.wheel.pockets(self._spin)
        index = pockets.index(nearest(pockets, pocket))
        return index if self._spin.size else (index + 0.5) / self.wheel.span

    def _numbers(self, outcome: float) -> list[Number]:
        return numbers_in(self._result(outcome).outputs[-1])

    def _read(self, outcome: float, place: Place) -> float | None:
        shown, usual = self._numbers(outcome), self._numbers(self._usual)
        # The words around the pocket may change with the result, and then its position tells.
        places = [number.place for number in shown]
        if place not in places and len(shown) == len(usual):
            places = [number.place for number in usual]
        return shown[places.index(place)].value if place in places else None

    def _calibrate(self) -> None:
        spin, game = self._spin, self._game
        self._usual, alike = self._outcome(game.losing), self._outcome(game.also_losing)
        pairs = follow(*(self._result(outcome).outputs[-1] for outcome in (self._usual, alike)))
        gap = abs(game.losing - game.also_losing)
        moved = [one for one, other in pairs if gap - 1 <= abs(one.value - other) <= gap + 1]
        if len({number.value for number in moved}) == 1:
            self.place = moved[-1].place
            if not spin.size:
                self._measure_fraction()
                return
            self.wheel = replace(self.wheel, offset=int(moved[-1].value) - game.losing)
            pockets = self.wheel.pockets(spin)
            probes = (0, int(self._outcome(game.winning)), spin.size - 1)
            if all(self.pocket_at(index) in (None, pockets[index]) for index in probes):
                return
        if 0 < spin.size <= MAX_OUTCOMES and any(n.value != other for n, other in pairs):
            self._tabulate()

    def _measure_fraction(self) -> None:
        low, high = self.pocket_at(0), self.pocket_at(0.999999)
        if low is not None and high is not None:
            self.wheel = replace(
                self.wheel, offset=int(low), measured_span=max(int(high - low) + 1, 1)
            )

    def _tabulate(self) -> None:
        """Try every outcome, as the pockets may be in any order."""
        outcomes, bound = range(self._spin.size), 2 * self.wheel.wanted.stop
        columns = {}
        for number in self._numbers(self._usual):
            shown = [self._read(outcome, number.place) for outcome in outcomes]
            pockets = tuple(int(v) for v in shown if v is not None and v.is_integer() and v < bound)
            if len(pockets) == len(outcomes) and len(set(pockets)) >= self.wheel.fewest:
                columns[number.place] = pockets
        if len(set(columns.values())) > 1:
            # Neighbours are shown too. The ball is on a number typed when the result is rarest.
            results = [
                (*(n.value for n in self._numbers(outcome) if n.place not in columns),)
                for outcome in outcomes
            ]
            hit = results.index(Counter(results).most_common()[-1][0])
            typed = set(map(int, re.findall(r"\d+", " ".join(self._path))))
            columns = {place: column for place, column in columns.items() if column[hit] in typed}
        if len(set(columns.values())) == 1:
            self.place, table = columns.popitem()
            self.wheel = replace(self.wheel, table=table)
