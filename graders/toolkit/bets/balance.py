"""Finds which of the numbers that a program prints is a balance, which a stake makes move."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from graders.toolkit.bets.game import Bet
from graders.toolkit.bets.player import Played
from graders.toolkit.numbers import Number, Place, Trend, numbers_in, trends, without_numbers

Play = Callable[[Bet], Played]
_NAMES_A_BALANCE = re.compile(r"(avez|as|reste|have|solde|balance|cagnotte|argent|money)( \w+)?$")
_MANY_TIMES, _ENDLESSLY, _MAX_READ = 8, 100, 20_000
_LEAST_START = 5


class Balance(NamedTuple):
    start: float
    places: set[Place]

    def shown_in(self, text: str) -> float | None:
        shown = [number.value for number in numbers_in(text) if number.place in self.places]
        return shown[-1] if shown else None


def moving_balance(play: Play, outcomes: Sequence[Bet], other: int) -> Balance | None:
    """It moves with the stake, and unlike a gain is not a mere multiple of it.

    `outcomes` go from a loss to the best win, and are played at the `other` stake too.
    """
    results = [stake_trends(play, bet, other) for bet in outcomes]
    moving = [{t for t in found if t.slope and t.base >= _LEAST_START} for found in results]
    # What is left once the stake is down is the same whatever the outcome.
    early = set.intersection(*moving)
    if any(found - early for found in moving):
        moving = [found - early for found in moving]
    if not any(moving):
        return None
    lost = outcomes[0]
    again = numbers_in(play(lost._replace(stake=other)).opening)
    before = [number for number in numbers_in(play(lost).opening) if number in again]
    base = _likeliest_start(moving, {number.value for number in before})
    still = [{t.place for t in found if not t.slope and t.base == base} for found in results]
    places = _places(base, moving, still, {trend.place for trend in early if trend.base == base})
    return Balance(_as_said(base, places, before, max(int(lost.stake), other)), places)


def _places(
    base: float, moving: list[set[Trend]], still: list[set[Place]], early: set[Place]
) -> set[Place]:
    # A record, or a reminder of the starting sum, stands still while the balance moves.
    impostors = {p for moved, unmoved in zip(moving, still, strict=True) if moved for p in unmoved}
    places: set[Place] = set()
    for moved, unmoved in zip(moving, still, strict=True):
        own = {trend.place for trend in moved if abs(trend.base - base) <= 1}
        places |= own - impostors or own or unmoved - impostors or early
    return places


def _as_said(base: float, places: set[Place], before: list[Number], slack: int) -> float:
    """The program's own word for the start is believed, if every round is a little off it."""
    words = {context for context, _ in places}
    said = [n.value for n in before if n.place[0] in words and abs(n.value - base) <= slack]
    return said[-1] if said and all(number.value != base for number in before) else base


def _likeliest_start(moving: list[set[Trend]], shown: set[float]) -> float:
    lost, won = moving[0], moving[-1]
    votes = Counter(base for found in moving for base in sorted({trend.base for trend in found}))
    # The bank's money may be shown too. It rises with a loss, and falls with a win.
    falling = {trend.base for trend in lost if trend.slope < 0}
    banks = {t.base for t in lost if t.slope > 0} & {t.base for t in won if t.slope < 0}
    return max(votes, key=lambda b: (b not in banks - falling, b in shown, votes[b], b in falling))


def stuck_balance(play: Play, outcomes: Sequence[Bet], least: int) -> Balance | None:
    """What the program calls a balance, before the bet and after it, and never changes."""
    games = [play(bet) for bet in outcomes]
    if not all(game.results for game in games):
        return None
    before = {number.value for number in numbers_in(games[0].opening)}
    stuck = {
        number
        for number in set.intersection(*(set(numbers_in(game.aftermath)) for game in games))
        if number.value in before
        and number.value > max(int(outcomes[0].stake), least)
        and _NAMES_A_BALANCE.search(number.place[0])
    }
    values = {number.value for number in stuck}
    return Balance(values.pop(), {number.place for number in stuck}) if len(values) == 1 else None


def stake_trends(play: Play, bet: Bet, other: int) -> list[Trend]:
    """How each number printed after a round follows its stake."""
    first, second = play(bet).aftermath, play(bet._replace(stake=other)).aftermath
    if _repeats(first) != _repeats(second) or _repeats(first) > _ENDLESSLY:
        first, second = _first_pass(first), _first_pass(second)
    return trends((int(bet.stake), first), (other, second))


def _repeats(text: str) -> int:
    """How often the commonest line with a number comes back, if that is often."""
    lines = Counter(
        without_numbers(line) for line in text[:_MAX_READ].split("\n") if re.search(r"\d", line)
    )
    most = max(lines.values(), default=0)
    return most if most >= _MANY_TIMES else 0


def _first_pass(text: str) -> str:
    """A loop that holds no question settles the same bet again and again."""
    lines: dict[str, str] = {}
    for line in text[:_MAX_READ].split("\n"):
        lines.setdefault(without_numbers(line), line)
    return "\n".join(lines.values())
