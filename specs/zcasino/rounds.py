"""Rounds in a row add up to what each gives alone, so a wrong payout is not counted again."""

from collections.abc import Sequence
from functools import partial

from graders import Trial, numbers_in

from .endings import follow_ups
from .gains import keeps_a_total, takes_any_stake
from .payouts import explain
from .player import STAKE, Bet
from .purse import rates
from .table import Table


def balance_carried(trial: Trial) -> None:
    table = trial.once(Table)
    _require_second_round(table)
    usual, twice = table.usual, table.play(table.usual, table.usual)
    if table.start is None and takes_any_stake(table):
        if keeps_a_total(table):
            return
        trial.fail(trial.say("keeps-no-balance"), twice.run, cause="no-balance")
    start = table.known_start()
    if all(table.after(bet) == start for bet in table.outcomes):
        trial.fail(trial.say("never-changes", balance=start), twice.run, cause="stuck")

    lost, won, exact = table.outcomes
    larger = [bet._replace(number=7, stake=int(bet.stake) + 4) for bet in (won, lost)]

    def chosen(places: list[int]) -> tuple[Bet, ...]:
        return tuple([lost, won, exact, *larger][place] for place in places)

    examples = [(usual, usual), (won, lost), (exact, exact), (lost, exact, lost), (won,) * 12]
    for bets in trial.counterexamples(
        "list[int 0..4] 2..5", examples, partial(_fails, table), chosen
    )[-1:]:
        if len((played := table.play(*bets)).results) < len(bets):
            trial.fail(trial.say("stops-early"), played.run)
        trial.observe(table.after(usual, usual) == table.after(usual))
        explain(table, bets, _expected(table, bets[:-1]) or 0, _expected(table, bets) or 0)
    if all(table.after(bet, bet) is None for bet in table.outcomes):
        trial.undecided(trial.say("no-balance"), twice.run)


def _expected(table: Table, bets: Sequence[Bet]) -> float | None:
    start = total = table.known_start()
    is_spun_once = table.spins(table.play(table.usual, table.usual)) == 1
    for bet in bets:
        alone = table.after(bet)
        if alone is None or int(bet.stake) >= total or not _is_fit(table, bet):
            return None
        is_stale = is_spun_once and bet.draw != bets[0].draw
        if is_stale or abs(alone - start) > 5 * int(bet.stake):
            return None
        total += alone - start
    return total


def _fails(table: Table, bets: tuple[Bet, ...]) -> bool:
    if (right := _expected(table, bets)) is None or (played := table.play(*bets)).refused:
        return False
    if len(played.results) < len(bets):
        return not played.run.is_waiting
    held = table.after(*bets)
    if held is None or abs(held - right) <= 0.011 or not table.fell_as_meant(played, *bets):
        return False
    # In a list of past rounds, the place of the balance may hold an earlier one.
    earlier = [_expected(table, bets[:count]) for count in range(len(bets))]
    printed = {number.value for number in numbers_in(played.aftermath)}
    return not (held in earlier and right in printed.difference(earlier))


def _is_fit(table: Table, bet: Bet) -> bool:
    """A crash or a wrong payout that one round shows belongs to the check of its outcome."""

    def is_right(bet: Bet) -> bool:
        return table.after(bet) in [table.known_start() + r * int(bet.stake) for r in rates(bet)]

    is_sound = not table.player.play(bet).run.is_broken
    return is_sound and (is_right(bet) or not any(map(is_right, table.sound)))


def _require_second_round(table: Table) -> None:
    trial, twice = table.trial, table.play(table.usual, table.usual)
    if table.asked_once:
        part = "stake" if STAKE in table.asked_once else "number"
        trial.fail(trial.say(f"{part}-asked-once"), twice.run)
    if len(twice.results) == 2:
        return
    if table.start is not None and table.start < 2 * int(table.usual.stake):
        trial.undecided(trial.say("cannot-go-on"), twice.run)
    if not twice.run.is_waiting:
        trial.fail(trial.say("one-round"), twice.run, cause="one-round")
    after = follow_ups(table, twice.run, table.usual.draw)
    if any(run.is_waiting for run in after):
        trial.undecided(trial.say("cannot-go-on"), twice.run)
    trial.fail(trial.say("one-round"), after[0], cause="one-round")
