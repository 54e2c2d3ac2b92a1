"""Finds which of the numbers that a program prints is the player's balance."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from graders import Number, numbers_in
from graders.toolkit import Trend, trends

from .gauge import Place
from .player import Bet, Played

_NAMES_A_BALANCE = re.compile(r"(avez|as|reste|have|solde|balance|cagnotte|argent|money)( \w+)?$")
_MANY_TIMES = 8
_LEAST_START = 5


class Balance(NamedTuple):
    start: float
    places: set[Place]

    def shown_in(self, text: str) -> float | None:
        shown = [number.value for number in numbers_in(text) if number.place in self.places]
        return shown[-1] if shown else None


def moving_balance(
    play: Callable[[Bet], Played], outcomes: Sequence[Bet], other_stake: int
) -> Balance | None:
    """It moves with the stake, and unlike a gain is not a mere multiple of it.

    `outcomes` are a loss, a win on the colour and a win on the number.
    """
    results = [stake_trends(play, bet, other_stake) for bet in outcomes]
    least = max(other_stake, int(outcomes[0].stake))
    moving = [{t for t in found if t.slope and t.base >= _LEAST_START} for found in results]
    # What is left once the stake is down is the same whatever the draw.
    before_the_spin = set.intersection(*moving)
    if any(found - before_the_spin for found in moving):
        moving = [found - before_the_spin for found in moving]
    if not any(moving):
        return None
    again = opening(play(outcomes[0]._replace(stake=other_stake)))
    before = [number for number in opening(play(outcomes[0])) if number in again]
    base = _likeliest_start(moving, {number.value for number in before})
    still = [{t.place for t in found if not t.slope and t.base == base} for found in results]
    # A record, or a reminder of the starting sum, stands still while the balance moves.
    impostors = {p for moved, unmoved in zip(moving, still, strict=True) if moved for p in unmoved}
    places: set[Place] = set()
    for moved, unmoved in zip(moving, still, strict=True):
        own = {trend.place for trend in moved if abs(trend.base - base) <= 1}
        early = {trend.place for trend in before_the_spin if trend.base == base}
        places |= own - impostors or own or unmoved - impostors or early
    # The program's own word for the start is believed, if every round is a little off it.
    words = {context for context, _ in places}
    said = [n.value for n in before if n.place[0] in words and abs(n.value - base) <= least]
    is_said = any(number.value == base for number in before)
    return Balance(said[-1] if said and not is_said else base, places)


def _likeliest_start(moving: list[set[Trend]], shown: set[float]) -> float:
    lost, _, exact = moving
    votes = Counter(base for found in moving for base in sorted({trend.base for trend in found}))
    # The bank's money may be shown too. It rises with a loss, and falls with a win.
    falling = {trend.base for trend in lost if trend.slope < 0}
    banks = {t.base for t in lost if t.slope > 0} & {t.base for t in exact if t.slope < 0}
    return max(votes, key=lambda b: (b not in banks - falling, b in shown, votes[b], b in falling))


def stuck_balance(play: Callable[[Bet], Played], outcomes: Sequence[Bet]) -> Balance | None:
    """What the program calls a balance, before the bet and after it, and never changes."""
    games = [play(bet) for bet in outcomes]
    if not all(game.results for game in games):
        return None
    before = {number.value for number in opening(games[0])}
    stuck = {
        number
        for number in set.intersection(*(set(numbers_in(game.aftermath)) for game in games))
        if number.value in before
        and number.value > max(int(outcomes[0].stake), 50)
        and _NAMES_A_BALANCE.search(number.place[0])
    }
    values = {number.value for number in stuck}
    return Balance(values.pop(), {number.place for number in stuck}) if len(values) == 1 else None


def stake_trends(play: Callable[[Bet], Played], bet: Bet, other_stake: int) -> list[Trend]:
    """How each number printed after this bet follows its stake."""
    first, second = play(bet).aftermath, play(bet._replace(stake=other_stake)).aftermath
    if _repeats(first) != _repeats(second) or _repeats(first) > 100:
        first, second = _first_pass(first), _first_pass(second)
    return trends((int(bet.stake), first), (other_stake, second))


def shape(text: str) -> str:
    """The words of a result, without those that only describe the pocket."""
    return re.sub(r"[\d.,+-]+|(?i:rouge|noir|red|black|(im)?pair)e?", "", text)


def opening(played: Played) -> list[Number]:
    return numbers_in("\n".join(played.run.outputs[: min(played.results, default=None)]))


def _repeats(text: str) -> int:
    """How often the commonest line with a number comes back, if that is often."""
    lines = Counter(shape(line) for line in text[:20_000].split("\n") if re.search(r"\d", line))
    most = max(lines.values(), default=0)
    return most if most >= _MANY_TIMES else 0


def _first_pass(text: str) -> str:
    """A loop that holds no question settles the same bet again and again."""
    lines: dict[str, str] = {}
    for line in text[:20_000].split("\n"):
        lines.setdefault(shape(line), line)
    return "\n".join(lines.values())
