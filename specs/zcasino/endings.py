"""How a player leaves: a stake of 0, and the final balance."""

import re

from graders import Trial, numbers_in
from graders.toolkit.bets.game import Bet

from .roulette import Roulette


def stop(trial: Trial) -> None:
    table = trial.once(Roulette)
    usual, nothing = table.usual, table.usual._replace(stake=0)
    can_go_on = len(table.player.play(usual, usual).results) == 2
    for bets in ([nothing], [usual, nothing])[: 1 + can_go_on]:
        played = table.player.play(*bets)
        zeros = (n for n, typed in enumerate(played.run.inputs, 1) if "0" in re.split(r"\W", typed))
        since = max(zeros, default=0)
        if run := table.goes_on(played, since, usual.draw, may_confirm=True):
            if trial.options["way-out"] == "any" and table.player.ways_out.steps:
                return
            table.fail("zero-goes-on", run)
    if table.words(played) == table.words(table.player.play(usual)) and table.ends_anyway(played):
        table.fail("zero-is-played", played.run, cause="one-round")


def final_balance(trial: Trial) -> None:
    table = trial.once(Roulette)
    if not table.purse.is_seen:
        _judge_unseen(table)
        return
    balances = {
        bet: table.after(bet) for bet in table.sound or table.outcomes if bet != table.exact
    }
    for bet, balance in balances.items():
        staying, left = table.player.play(bet), table.player.play(bet, leave=True)
        if balance is None or balance in (n.value for n in numbers_in(_seen(table, bet))):
            continue
        if (shown := table.shown(staying)) not in (None, balance):
            line = staying.line_showing(shown)
            table.fail("shown-late", left.run, at=line, balance=balance, shown=shown or 0)
        table.fail("final-not-shown", left.run, balance=balance)
    if all(table.after(bet) is None for bet in table.outcomes):
        table.doubt("no-balance", table.play(table.usual).run)


def _seen(table: Roulette, bet: Bet) -> str:
    """All that a player who leaves after this bet reads, from its result on.

    What a program says while it refuses to let them go is no farewell.
    """
    left = table.player.play(bet, leave=True)
    is_refused = left.run.is_waiting and table.goes_on(
        left, len(left.run.inputs), bet.draw, may_confirm=True
    )
    return (table.player.play(bet) if is_refused else left).aftermath


def _judge_unseen(table: Roulette) -> None:
    """No printed balance was found. It may be there all the same, in a form that we cannot read."""
    usual = table.usual
    other = next((bet for bet in reversed(table.sound) if bet != usual), table.exact)
    games = [table.player.play(first, usual, leave=True) for first in (usual, other)]
    if table.only_adds_up(games[0].run):
        return
    if all(len(game.results) == 2 for game in games) and games[0].aftermath == games[1].aftermath:
        table.fail("never-shown", games[0].run)
    if table.ends_anyway(table.player.play(usual)):
        table.fail("only-gains", games[0].run, cause="one-round")
    table.doubt("no-balance", table.play(usual).run)
