"""The bonuses: bad stakes are refused with no crash and no change of balance."""

from graders import Trial

from .exploring import LOSING
from .table import Table


def integer_stake(trial: Trial) -> None:
    table = trial.once(Table)
    for stake in ("abc", "2.5"):
        _must_refuse(table, stake)


def stake_limit(trial: Trial) -> None:
    table = trial.once(Table)
    start = int(table.known_start())
    for stake in (start + 1, start * 2):
        _must_refuse(table, stake)


def _must_refuse(table: Table, stake: int | str) -> None:
    trial, usual = table.trial, table.usual
    bad = usual._replace(stake=stake)
    for draw in (LOSING, 26):
        played = table.player.play(bad._replace(draw=draw))
        # A crash further on, which a good stake meets too, is not the refusal's fault.
        at_the_stake = len(played.run.inputs) <= len(table.learner.path)
        if played.run.is_broken and (at_the_stake or not table.player.play(usual).run.is_broken):
            trial.observe(stake)
            trial.fail(trial.say("bad-stake-breaks", stake=str(stake)), played.run)
        changed = table.balance(played) not in (None, table.start)
        if table.is_played(bad) and (changed or table.start is None):
            trial.fail(trial.say("bad-stake-played", stake=str(stake)), played.run)
    if table.is_played(bad):
        if table.balance(table.play(bad._replace(draw=26))) != table.start:
            trial.fail(trial.say("bad-stake-played", stake=str(stake)), played.run)
        return
    again = (
        table.play(bad, usual, retry=usual)
        if table.player.spins_early
        else table.play(bad, retry=usual)
    )
    if again.run.is_broken and not table.play(usual).run.is_broken:
        trial.fail(trial.say("bad-stake-breaks", stake=str(stake)), again.run)
    right, shown = table.balance(table.play(usual)), table.balance(again)
    if (
        None not in (right, shown)
        and shown not in (right, table.start)
        and not table.player.spins_early
    ):
        trial.fail(trial.say("bad-stake-played", stake=str(stake)), again.run)
