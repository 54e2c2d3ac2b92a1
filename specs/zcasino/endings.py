"""How the game ends: ruin, a stake of 0, and the final balance."""

import re

from graders import Dialogue, Trial, numbers_in
from graders.toolkit import first_difference

from .answers import candidates
from .exploring import LOSING, WINNING
from .player import NUMBER, STAKE, Bet, Played
from .table import Table


def follow_ups(table: Table, run: Dialogue, pocket: int = LOSING) -> list[Dialogue]:
    """The run after each answer to its last question, and after any "press Enter"."""
    answers = candidates(run.prompts[-1], 2, between_rounds=True)
    replay = table.learner.scout.run
    return [replay((*run.inputs, answer, ""), table.wheel, pocket) for answer in answers]


def _asks_for_a_bet(table: Table, run: Dialogue, since: int) -> bool:
    asked = "".join(map(table.player.wants, run.prompts[since:]))
    return STAKE in asked or (NUMBER in asked and run.is_waiting)


def _goes_on(
    table: Table, played: Played, since: int, pocket: int = LOSING, *, may_confirm: bool = False
) -> Dialogue | None:
    """A run that shows that the game is not over after `since` inputs, or None if it is."""
    run = played.run
    if run.has_exited:
        return None
    if run.is_broken or _asks_for_a_bet(table, run, since):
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
    goes_on = next((r for r in after if _asks_for_a_bet(table, r, len(run.inputs) + 1)), None)
    return goes_on or (None if leaves or all(r.has_exited for r in after) else run)


def broke(trial: Trial) -> None:
    table = trial.once(Table)
    start = table.known_start()
    losing = _losing_bet(table)
    # Under a maximum stake, ruin takes several rounds.
    ways = ([losing._replace(stake=int(start / n))] * n for n in (1, 2, 4, 5, 10) if not start % n)
    ruin = next((bets for bets in ways if table.is_played(bets[0])), None)
    played = table.player.play(*ruin or [losing._replace(stake=int(start))])
    if not ruin or (len(ruin) > 1 and len(played.results) < len(ruin)):
        trial.undecided(trial.say("cannot-go-broke"), played.run)
    since = played.results[-1] if played.results else len(played.run.inputs)
    if run := _goes_on(table, played, since, losing.draw):
        left = table.balance_in("\n".join(run.outputs[since:]))
        asks_again = any(
            p.step >= since and p.site == q.site for p in run.prompts for q in run.prompts[:1]
        )
        restarts = table.learner.start is not None and asks_again
        if left or restarts or (left is None and trial.result("game.loss").status != "passed"):
            trial.undecided(trial.say("not-broke"), run)
        trial.fail(trial.say("goes-on-broke"), run)
    played = table.player.play(losing._replace(stake=int(start) - 1))
    if (
        played.run.has_exited
        and table.balance(played) == 1
        and not table.player.play(losing).run.has_exited
        # Under a minimum stake, the last dollar could not be played anyway.
        and table.is_played(losing._replace(stake=1))
    ):
        trial.fail(trial.say("stops-early"), played.run)


def _losing_bet(table: Table) -> Bet:
    """One that loses in this program, even if its colour rule is wrong."""
    usual = table.usual
    others = [(7, WINNING), (usual.number, WINNING), (7, LOSING), (usual.number, 0)]
    bets = (usual, *(usual._replace(number=number, draw=draw) for number, draw in others))
    left = table.known_start() - int(usual.stake)
    return next((bet for bet in bets if table.balance(table.play(bet)) == left), usual)


def stop(trial: Trial) -> None:
    table = trial.once(Table)
    nothing = table.usual._replace(stake=0)
    can_go_on = len(table.player.play(table.usual, table.usual).results) == 2
    for bets in ([nothing], [table.usual, nothing])[: 1 + can_go_on]:
        played = table.player.play(*bets)
        since = max(
            (n + 1 for n, typed in enumerate(played.run.inputs) if "0" in re.split(r"\W", typed)),
            default=0,
        )
        if run := _goes_on(table, played, since, may_confirm=True):
            if trial.options["way-out"] == "any" and table.player.ways_out.steps:
                return
            trial.fail(trial.say("zero-goes-on"), run)


def final_balance(trial: Trial) -> None:
    table = trial.once(Table)
    if table.start is None and (run := _leaves_knowing_nothing(table)):
        trial.fail(trial.say("never-shown"), run)
    table.known_start()
    for draw in (LOSING, WINNING):
        bet = table.usual._replace(draw=draw)
        during, left = table.play(bet), table.player.play(bet, leave=True)
        balance = table.balance(during)
        if balance is not None and balance not in (n.value for n in numbers_in(left.aftermath)):
            trial.fail(trial.say("final-not-shown", balance=balance), left.run)
    if table.balance(table.play(table.usual)) is None:
        trial.undecided(trial.say("no-balance"), table.play(table.usual).run)


def _leaves_knowing_nothing(table: Table) -> Dialogue | None:
    """A whole game of two rounds whose end reads the same, whether the first was won or lost."""
    usual = table.usual
    games = [
        table.player.play(first, usual, leave=True)
        for first in (usual, usual._replace(draw=usual.number))
    ]
    are_whole = all(game.run.has_exited and len(game.results) == 2 for game in games)
    return games[0].run if are_whole and games[0].aftermath == games[1].aftermath else None
