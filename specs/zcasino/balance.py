"""Finds which of the numbers that a program prints is the player's balance."""

import re
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from graders import numbers_in
from graders.toolkit import Trend, trends

from .exploring import LOSING, WINNING
from .gauge import Place
from .player import Bet, Played

_NAMES_A_BALANCE = re.compile(r"(avez|as|reste|have|solde|balance|cagnotte|argent|money)( \w+)?$")
_ENDLESS_OUTPUT = 10_000


class Balance(NamedTuple):
    start: float
    places: set[Place]


def moving_balance(play: Callable[[Bet], Played], usual: Bet, other_stake: int) -> Balance | None:
    """It moves with the stake, and unlike a gain is not a mere multiple of it."""
    results = [
        _trends(play, usual._replace(draw=draw), other_stake)
        for draw in (LOSING, WINNING, usual.number)
    ]
    moving = [{t for t in found if t.slope and t.base >= other_stake} for found in results]
    # What is left once the stake is down is the same whatever the draw.
    before_the_spin = set.intersection(*moving)
    if any(found - before_the_spin for found in moving):
        moving = [found - before_the_spin for found in moving]
    starts = Counter(sorted(trend.base for found in moving for trend in found))
    if not starts:
        return None
    # The bank's money may be shown too, and it is the player's that falls with a loss.
    falling = {trend.base for trend in moving[0] if trend.slope < 0}
    start = max(starts, key=lambda base: (base in falling, starts[base]))
    still = [{t.place for t in found if not t.slope and t.base == start} for found in results]
    # A record, or a reminder of the starting sum, stands still while the balance moves.
    impostors = {p for moved, unmoved in zip(moving, still, strict=True) if moved for p in unmoved}
    places: set[Place] = set()
    for moved, unmoved in zip(moving, still, strict=True):
        own = {trend.place for trend in moved if abs(trend.base - start) <= 1}
        early = {trend.place for trend in before_the_spin if trend.base == start}
        places |= own - impostors or own or unmoved - impostors or early
    return Balance(start, places)


def stuck_balance(play: Callable[[Bet], Played], usual: Bet) -> Balance | None:
    """What the program calls a balance, before the bet and after it, and never changes."""
    games = [play(usual._replace(draw=draw)) for draw in (LOSING, WINNING, usual.number)]
    if not all(game.results for game in games):
        return None
    before = numbers_in("\n".join(games[0].run.outputs[: games[0].results[0]]))
    stuck = {
        number
        for number in set.intersection(*(set(numbers_in(game.aftermath)) for game in games))
        if number.value in (earlier.value for earlier in before)
        and number.value > max(int(usual.stake), 50)
        and _NAMES_A_BALANCE.search(number.place[0])
    }
    values = {number.value for number in stuck}
    return Balance(values.pop(), {number.place for number in stuck}) if len(values) == 1 else None


def _trends(play: Callable[[Bet], Played], bet: Bet, other_stake: int) -> list[Trend]:
    first, second = play(bet), play(bet._replace(stake=other_stake))
    if first.run.is_broken and len(first.aftermath) > _ENDLESS_OUTPUT:
        return []
    return trends((int(bet.stake), first.aftermath), (other_stake, second.aftermath))
