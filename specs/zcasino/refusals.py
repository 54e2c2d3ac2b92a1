"""The bonuses: bad stakes are refused with no crash and no change of balance."""

from graders import Trial

from .purse import HUGE
from .table import Table


def integer_stake(trial: Trial) -> None:
    table = trial.once(Table)
    for stake in ("abc", "2.5"):
        _must_refuse(table, stake)


def stake_limit(trial: Trial) -> None:
    table = trial.once(Table)
    for stake in (HUGE,) if table.start is None else (int(table.start) + 1, int(table.start) * 2):
        _must_refuse(table, stake)


def _must_refuse(table: Table, stake: int | str) -> None:
    trial, usual = table.trial, table.usual
    bad = usual._replace(stake=stake)
    is_played = table.is_played(bad, insists=False)
    for draw in (table.lost.draw, table.won.draw):
        played = table.player.play(bad._replace(draw=draw))
        # A crash further on, which a good stake meets too, is not the refusal's fault.
        at_the_stake = len(played.run.inputs) <= len(table.learner.path)
        is_excused = table.player.play(usual._replace(draw=draw)).run.is_broken and (
            is_played or not at_the_stake
        )
        if played.run.is_broken and not is_excused:
            trial.observe(stake)
            trial.fail(trial.say("bad-stake-breaks", stake=str(stake)), played.run)
        if is_played and (
            table.shown(played) not in (None, table.start) or not table.purse.is_seen
        ):
            trial.fail(trial.say("bad-stake-played", stake=str(stake)), played.run)
    if is_played:
        # It may spin for nothing, which only shows where a good stake would have counted.
        telling = [bet for bet in table.sound if table.after(bet) not in (None, table.start)]
        if not telling or table.after(telling[-1]._replace(stake=stake)) != table.start:
            trial.fail(trial.say("bad-stake-played", stake=str(stake)), played.run)
        return
    again = (
        table.play(bad, usual, retry=usual)
        if table.player.spins_early
        else table.play(bad, retry=usual)
    )
    if again.run.is_broken and not table.play(usual).run.is_broken:
        trial.fail(trial.say("bad-stake-breaks", stake=str(stake)), again.run)
    right, shown = table.shown(table.play(usual)), table.shown(again)
    if (
        None not in (right, shown)
        and shown not in (right, table.start)
        and not table.player.spins_early
    ):
        trial.fail(trial.say("bad-stake-played", stake=str(stake)), again.run)
