"""The bonuses: bad stakes are refused with no crash and no change of balance."""

from graders import Trial
from graders.toolkit.bets.game import Bet
from graders.toolkit.bets.purse import HUGE

from .roulette import Roulette


def integer_stake(trial: Trial) -> None:
    table = trial.once(Roulette)
    for stake in ("abc", "2.5"):
        _must_refuse(table, stake)


def stake_limit(trial: Trial) -> None:
    table = trial.once(Roulette)
    for stake in (HUGE,) if table.start is None else (int(table.start) + 1, int(table.start) * 2):
        _must_refuse(table, stake)


def _must_refuse(table: Roulette, stake: int | str) -> None:
    bad = table.usual._replace(stake=stake)
    is_played = table.is_played(bad, insists=False)
    for draw in (table.lost.draw, table.won.draw):
        played, good = (table.player.play(bet._replace(draw=draw)) for bet in (bad, table.usual))
        # A crash further on, which a good stake meets too, is not the refusal's fault.
        is_further = is_played or len(played.run.inputs) > len(table.learner.path)
        if played.run.is_broken and not (good.run.is_broken and is_further):
            table.trial.observe(stake)
            table.fail("bad-stake-breaks", played.run, stake=str(stake))
        if is_played and not (table.purse.is_seen and table.shown(played) in (None, table.start)):
            table.fail("bad-stake-played", played.run, stake=str(stake))
    if not is_played:
        _must_go_on(table, bad)
        return
    # It may spin for nothing, which only shows where a good stake would have counted.
    telling = [bet for bet in table.sound if table.after(bet) not in (None, table.start)]
    if not telling or table.after(telling[-1]._replace(stake=stake)) != table.start:
        table.fail("bad-stake-played", played.run, stake=str(stake))


def _must_go_on(table: Roulette, bad: Bet) -> None:
    """A good stake that follows the refusal is played as any other."""
    usual, is_early = table.usual, table.player.spins_early
    again = table.play(bad, *[usual] * is_early, retry=usual)
    if again.run.is_broken and not table.play(usual).run.is_broken:
        table.fail("bad-stake-breaks", again.run, stake=str(bad.stake))
    right, shown = table.shown(table.play(usual)), table.shown(again)
    if right is not None and shown not in (None, right, table.start) and not is_early:
        table.fail("bad-stake-played", again.run, stake=str(bad.stake))
