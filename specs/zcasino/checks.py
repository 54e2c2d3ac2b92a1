"""The wheel and the numbers, tested through whatever dialogue the program has.

Here and in the files beside this one, a check fails only on evidence.
"""

from collections import Counter

from graders import Trial
from graders.toolkit import furthest, has_seen_everything
from graders.toolkit.bets.game import Bet, is_amount
from graders.toolkit.bets.player import NUMBER
from graders.toolkit.bets.scout import Scout

from .payouts import has_right_odds
from .roulette import POCKETS, Roulette, scouted


def draw_range(trial: Trial) -> None:
    scout = trial.once(scouted)
    if _draws_well_and_then_breaks(scout):
        return
    runs = scout.attempts.values()
    never_draws = not any(run.draws for run in runs) and has_seen_everything(trial, runs)
    never_draws &= any(run.sites for run in runs)
    if never_draws and trial.result("game.loss").status == "undecided":
        trial.fail(trial.say("never-spun"), furthest(runs)[0])
    table = trial.once(Roulette)
    _require_even_chances(table, _require_every_pocket(table))
    twice = table.play(table.usual, table.usual)
    if len(twice.results) == 2 and table.spins(twice) == 1:
        table.fail("spun-once", twice.run)


def _require_every_pocket(table: Roulette) -> Counter[int]:
    """And no other. Gives how many outcomes of the draw lead to each."""
    gauge, pockets, run = table.learner.gauge, table.pockets, table.play(table.usual).run
    if not table.spin.size and not gauge.place:
        wins = {table.after(Bet(n, table.usual.stake, n)) for n in (0, 12, 49)}
        if len(wins) > 1 or None in wins:
            table.doubt("unknown-range", run)
    extras = [index for index, pocket in enumerate(pockets) if pocket not in POCKETS]
    if table.spin.size and extras and all(table.is_redrawn(pockets[at]) for at in extras):
        pockets, extras = [pocket for pocket in pockets if pocket in POCKETS], []
    chances = Counter(pockets)
    if sorted(chances) != list(POCKETS):
        if _may_fold(table, len(pockets), extras):
            table.doubt("unknown-range", run)
        table.fail("range", low=min(pockets), high=max(pockets), count=len(chances))
    return chances


def _may_fold(table: Roulette, outcomes: int, extras: list[int]) -> bool:
    """The program may bring an outcome that is out of range back into it."""
    if not (gauge := table.learner.gauge).place:
        return outcomes > len(POCKETS) and has_right_odds(table, table.usual)
    return bool(table.spin.size and extras) and not gauge.shows(extras[0], table.pockets[extras[0]])


def _require_even_chances(table: Roulette, chances: Counter[int]) -> None:
    if len(set(chances.values())) > 1:
        table.fail("uneven", pocket=chances.most_common()[-1][0])
    if not table.spin.size and table.learner.gauge.pocket_at(0.015) == 1:
        table.fail("uneven", pocket=0)


def _draws_well_and_then_breaks(scout: Scout) -> bool:
    """It takes a bet and spins a right wheel, though no result ever comes of it."""
    if scout.first_round:
        return False
    run = furthest(scout.attempts.values())[0]
    wheels = [draw.outcomes for draw in run.draws if scout.wheel.resembles(draw)]
    return run.is_broken and sum(map(is_amount, run.inputs)) >= 2 and wheels == [list(POCKETS)]


def all_numbers(trial: Trial) -> None:
    table = trial.once(Roulette)
    if NUMBER not in table.player.parts:
        table.fail("number-not-asked", table.play(table.usual).run)

    def on(number: int) -> Bet:
        return Bet(number, table.usual.stake, 35 - number % 2)

    for number in (0, 49, 1, 48):
        if not table.is_played(on(number)):
            trial.observe([table.is_played(on(edge)) for edge in (0, 49)])
            table.fail("number-refused", table.play(on(number)).run, number=number)
