"""How a player leaves: a stake of 0, and the final balance."""

import re

from graders import Dialogue, Trial, numbers_in
from graders.toolkit import first_difference

from .gains import keeps_a_total, takes_any_stake
from .player import NUMBER, STAKE, Bet, Played, shape
from .scout import LOSING, WINNING
from .table import Table


def follow_ups(table: Table, run: Dialogue, pocket: int) -> list[Dialogue]:
    return table.learner.scout.between_rounds(table.wheel, pocket).follow_ups(run)


def asks_for_a_bet(table: Table, run: Dialogue, since: int) -> bool:
    asked = "".join(map(table.player.wants, run.prompts[since:]))
    return STAKE in asked or (NUMBER in asked and run.is_waiting)


def goes_on(
    table: Table, played: Played, since: int, pocket: int, *, may_confirm: bool = False
) -> Dialogue | None:
    """A run that shows that the game is not over after `since` inputs, or None if it is."""
    run = played.run
    if run.has_exited:
        return None
    if run.is_broken or asks_for_a_bet(table, run, since):
        return run
    # The last question is one that we have not met. It may be the stake again, in other words.
    staked = (*run.inputs, str(table.usual.stake), str(table.usual.number))
    spins = (
        table.learner.scout.run(staked, table.wheel, p, len(run.inputs) + 1, pocket)
        for p in (LOSING, WINNING)
    )
    after = follow_ups(table, run, pocket)
    leaves = [r for r in after if r.has_exited and not r.inputs[len(run.inputs)].isdigit()]
    if may_confirm and leaves:
        return None
    if first_difference(*spins) is not None:
        return run
    if betting := next((r for r in after if asks_for_a_bet(table, r, len(run.inputs) + 1)), None):
        return betting
    # A question that wants a number crashes on words.
    ends = any(r.has_exited for r in after) and not any(r.is_waiting for r in after)
    return None if leaves or ends else run


def ends_anyway(table: Table, played: Played) -> bool:
    """It ends here as it does after any first round, so that the ending proves nothing."""

    def ends_alike(bet: Bet) -> bool:
        other = table.player.play(bet, bet)
        if len(other.results) > 1 or other.run.sites != played.run.sites or other.run.is_broken:
            return False
        if (left := table.shown(other)) is not None and left <= 0:
            return False
        return goes_on(table, other, len(other.run.inputs), bet.draw) is None

    return not table.asked_once and all(map(ends_alike, (table.lost, table.won)))


def stop(trial: Trial) -> None:
    table = trial.once(Table)
    usual, nothing = table.usual, table.usual._replace(stake=0)
    can_go_on = len(table.player.play(usual, usual).results) == 2
    for bets in ([nothing], [usual, nothing])[: 1 + can_go_on]:
        played = table.player.play(*bets)
        since = max(
            (n + 1 for n, typed in enumerate(played.run.inputs) if "0" in re.split(r"\W", typed)),
            default=0,
        )
        if run := goes_on(table, played, since, usual.draw, may_confirm=True):
            if trial.options["way-out"] == "any" and table.player.ways_out.steps:
                return
            trial.fail(trial.say("zero-goes-on"), run)
    is_just_played = shape(played.aftermath) == shape(table.player.play(usual).aftermath)
    if is_just_played and ends_anyway(table, played):
        trial.fail(trial.say("zero-is-played"), played.run, cause="one-round")


def final_balance(trial: Trial) -> None:
    table = trial.once(Table)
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
            trial.fail(
                trial.say("shown-late", balance=balance, shown=shown or 0),
                left.run,
                at=staying.line_showing(shown),
            )
        trial.fail(trial.say("final-not-shown", balance=balance), left.run)
    if all(table.after(bet) is None for bet in table.outcomes):
        trial.undecided(trial.say("no-balance"), table.play(table.usual).run)


def _seen(table: Table, bet: Bet) -> str:
    """All that a player who leaves after this bet reads, from its result on.

    What a program says while it refuses to let them go is no farewell.
    """
    left = table.player.play(bet, leave=True)
    is_refused = left.run.is_waiting and goes_on(
        table, left, len(left.run.inputs), bet.draw, may_confirm=True
    )
    return (table.player.play(bet) if is_refused else left).aftermath


def _judge_unseen(table: Table) -> None:
    """No printed balance was found. It may be there all the same, in a form that we cannot read."""
    trial, usual = table.trial, table.usual
    other = next((bet for bet in reversed(table.sound) if bet != usual), table.exact)
    games = [table.player.play(first, usual, leave=True) for first in (usual, other)]
    if table.start is None and takes_any_stake(table):
        if keeps_a_total(table):
            return
        trial.fail(trial.say("keeps-no-balance"), games[0].run, cause="no-balance")
    if all(len(game.results) == 2 for game in games) and games[0].aftermath == games[1].aftermath:
        trial.fail(trial.say("never-shown"), games[0].run)
    if ends_anyway(table, table.player.play(usual)):
        trial.fail(trial.say("only-gains"), games[0].run, cause="one-round")
    trial.undecided(trial.say("no-balance"), table.play(usual).run)
