"""Rounds in a row add up to what each gives alone, so a wrong payout is not counted again."""

from collections.abc import Sequence
from functools import partial

from graders import Trial, numbers_in
from graders.toolkit.bets.game import Bet
from graders.toolkit.bets.player import STAKE

from .payouts import explain
from .roulette import Roulette, rates


def balance_carried(trial: Trial) -> None:
    table = trial.once(Roulette)
    _require_second_round(table)
    usual, twice = table.usual, table.play(table.usual, table.usual)
    if table.only_adds_up(twice.run):
        return
    start = table.known_start()
    if table.is_stuck():
        table.fail("never-changes", twice.run, cause="stuck", balance=start)

    lost, won, exact = table.outcomes
    larger = [bet._replace(number=7, stake=int(bet.stake) + 4) for bet in (won, lost)]

    def chosen(places: list[int]) -> tuple[Bet, ...]:
        return tuple([lost, won, exact, *larger][place] for place in places)

    examples = [(usual, usual), (won, lost), (exact, exact), (lost, exact, lost), (won,) * 12]
    for bets in trial.counterexamples(
        "list[int 0..4] 2..5", examples, partial(_fails, table), chosen
    )[-1:]:
        if len((played := table.play(*bets)).results) < len(bets):
            table.fail("stops-early", played.run)
        trial.observe(table.after(usual, usual) == table.after(usual))
        explain(table, bets, _expected(table, bets[:-1]) or 0, _expected(table, bets) or 0)
    if all(table.after(bet, bet) is None for bet in table.outcomes):
        table.doubt("no-balance", twice.run)


def _expected(table: Roulette, bets: Sequence[Bet]) -> float | None:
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


def _fails(table: Roulette, bets: tuple[Bet, ...]) -> bool:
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


def _is_fit(table: Roulette, bet: Bet) -> bool:
    """A crash or a wrong payout that one round shows belongs to the check of its outcome."""

    def is_right(bet: Bet) -> bool:
        return table.after(bet) in [table.known_start() + r * int(bet.stake) for r in rates(bet)]

    is_sound = not table.player.play(bet).run.is_broken
    return is_sound and (is_right(bet) or not any(map(is_right, table.sound)))


def _require_second_round(table: Roulette) -> None:
    twice = table.play(table.usual, table.usual)
    if table.asked_once:
        part = "stake" if STAKE in table.asked_once else "number"
        table.fail(f"{part}-asked-once", twice.run)
    if len(twice.results) == 2:
        return
    if table.start is not None and table.start < 2 * int(table.usual.stake):
        table.doubt("cannot-go-on", twice.run)
    if not twice.run.is_waiting:
        table.fail("one-round", twice.run, cause="one-round")
    after = table.scout.between_rounds(table.usual.draw).follow_ups(twice.run)
    if any(run.is_waiting for run in after):
        table.doubt("cannot-go-on", twice.run)
    table.fail("one-round", after[0], cause="one-round")
