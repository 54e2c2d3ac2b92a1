"""Judges a round by the sum that it announces, where no balance can be read after it."""

from collections.abc import Sequence

from graders.toolkit.bets.balance import stake_trends
from graders.toolkit.bets.game import Bet

from .roulette import Roulette


def judge_announced(table: Roulette, bets: Sequence[Bet], allowed: Sequence[float]) -> float:
    """The rate that these bets, all of one outcome, are paid at."""
    if not any(_announced(table, bet) - {1} for bet in (table.won, table.exact)):
        run = table.play(bets[0]).run
        if table.has_no_balance():
            table.fail("nothing-paid", run, cause="no-balance")
        table.doubt("no-balance", run)
    # What is handed back may include the stake, if it does so for both wins.
    back = 4 in _announced(table, table.exact) and 0.5 not in _announced(table, table.won)
    rate = next((r for r in allowed if r + back in _announced(table, bets[0])), allowed[0])
    for bet in filter(table.is_played, bets):
        played, sums = table.play(bet), _announced(table, bet)
        if played.run.is_broken and not sums:
            table.fail("round-breaks", played.run, number=bet.number, draw=bet.draw)
        if _is_lost(table, bet) if rate < 0 else sums & {rate, rate + back}:
            continue
        facts = bet._asdict() | {"due": abs(rate) * int(bet.stake)}
        # A balance may be kept unseen, and this round paid without a word.
        if not sums - {1} and rate > 0 and table.start is not None:
            table.doubt("no-balance", played.run)
        table.fail("announced-loss" if rate < 0 else "announced", played.run, **facts)
    return rate


def _announced(table: Roulette, bet: Bet) -> set[float]:
    """The sums printed with the result, in stakes."""
    if not (other := table.player.other_stake(bet)):
        return set()
    found = stake_trends(table.player.play, bet, other)
    return {round(trend.slope, 2) for trend in found if trend.slope and abs(trend.base) < 1}


def _is_lost(table: Roulette, bet: Bet) -> bool:
    """Nothing but the stake is announced, and not in the words of a win."""
    sums = _announced(table, bet)
    words, winning = (table.words(table.play(b)) for b in (bet, table.won))
    is_told_as_won = words == winning and 1 in sums - _announced(table, table.won)
    return sums <= {1, -1} and not is_told_as_won
