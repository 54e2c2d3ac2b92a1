"""Judges a round by the sum that it announces, where no balance can be read after it."""

from collections.abc import Sequence

from graders import numbers_in
from graders.toolkit import stake_trends

from .player import Bet, at_two_stakes, shape
from .purse import HUGE, rates
from .table import Table


def judge_announced(table: Table, bets: Sequence[Bet], allowed: Sequence[float]) -> float:
    """The rate that these bets, all of one outcome, are paid at."""
    trial = table.trial
    if not any(_announced(table, bet) - {1} for bet in (table.won, table.exact)):
        run = table.play(bets[0]).run
        if table.start is None and takes_any_stake(table):
            trial.fail(trial.say("nothing-paid"), run, cause="no-balance")
        trial.undecided(trial.say("no-balance"), run)
    # What is handed back may include the stake, if it does so for both wins.
    back = 4 in _announced(table, table.exact) and 0.5 not in _announced(table, table.won)
    rate = next((r for r in allowed if r + back in _announced(table, bets[0])), allowed[0])
    for bet in filter(table.is_played, bets):
        played, sums = table.play(bet), _announced(table, bet)
        if played.run.is_broken and not sums:
            trial.fail(trial.say("round-breaks", number=bet.number, draw=bet.draw), played.run)
        if _is_lost(table, bet) if rate < 0 else sums & {rate, rate + back}:
            continue
        facts = bet._asdict() | {"due": abs(rate) * int(bet.stake)}
        # A balance may be kept unseen, and this round paid without a word.
        if not sums - {1} and rate > 0 and table.start is not None:
            trial.undecided(trial.say("no-balance"), played.run)
        trial.fail(trial.say("announced-loss" if rate < 0 else "announced", **facts), played.run)
    return rate


def _announced(table: Table, bet: Bet) -> set[float]:
    """The sums printed with the result, in stakes."""
    if not (other := table.player.other_stake(bet)):
        return set()
    found = stake_trends(*at_two_stakes(table.player.play, bet, other))
    return {round(trend.slope, 2) for trend in found if trend.slope and abs(trend.base) < 1}


def _is_lost(table: Table, bet: Bet) -> bool:
    """Nothing but the stake is announced, and not in the words of a win."""
    sums = _announced(table, bet)
    words, winning = (shape(table.play(b).aftermath) for b in (bet, table.won))
    is_told_as_won = words == winning and 1 in sums - _announced(table, table.won)
    return sums <= {1, -1} and not is_told_as_won


def takes_any_stake(table: Table) -> bool:
    """A loss beyond any balance is played, and is followed by the same questions as any loss."""
    huge = table.lost._replace(stake=HUGE)
    usual, ruinous = (table.player.play(bet).run for bet in (table.lost, huge))
    return table.is_played(huge, insists=False) and usual.sites == ruinous.sites


def keeps_a_total(table: Table) -> bool:
    """With no starting sum, it still adds up the gains and losses of its rounds."""
    lost, exact = table.lost, table.exact._replace(stake=2 * int(table.lost.stake))
    for bets in ((lost, lost, lost), (exact, lost), (lost, exact, lost, exact)):
        total = abs(sum(rates(bet)[0] * int(bet.stake) for bet in bets))
        shown = numbers_in(table.player.play(*bets, leave=True).aftermath)
        if total not in (abs(number.value) for number in shown):
            return False
    return True
