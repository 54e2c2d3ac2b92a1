"""The wheel and the numbers, tested through whatever dialogue the program has.

Here and in the files beside this one, a check fails only on evidence.
"""

from collections import Counter

from graders import Trial
from graders.toolkit import furthest, has_seen_everything

from .answers import is_amount
from .odds import has_right_odds
from .player import NUMBER, Bet
from .scout import POCKETS, UNKNOWN_WHEEL, Scout
from .table import Table


def draw_range(trial: Trial) -> None:
    scout = trial.once(Scout)
    if _draws_well_and_then_breaks(scout):
        return
    runs = scout.attempts.values()
    never_draws = not any(run.draws for run in runs) and has_seen_everything(trial, runs)
    never_draws &= any(run.sites for run in runs)
    if never_draws and trial.result("game.loss").status == "undecided":
        trial.fail(trial.say("never-spun"), furthest(runs)[0])
    table = trial.once(Table)
    _require_even_chances(table, _require_every_pocket(table))
    twice = table.play(table.usual, table.usual)
    if len(twice.results) == 2 and table.spins(twice) == 1:
        trial.fail(trial.say("spun-once"), twice.run)


def _require_every_pocket(table: Table) -> Counter[int]:
    """And no other. Gives how many outcomes of the draw lead to each."""
    trial, gauge, spin, pockets = table.trial, table.learner.gauge, table.spin, table.pockets
    run = table.play(table.usual).run
    if not spin.size and not gauge.place:
        wins = {table.after(Bet(n, table.usual.stake, n)) for n in (0, 12, 49)}
        if len(wins) > 1 or None in wins:
            trial.undecided(trial.say("unknown-range"), run)
    extras = [index for index, pocket in enumerate(pockets) if pocket not in POCKETS]
    if spin.size and extras and all(map(gauge.is_redrawn, extras)):
        pockets, extras = [pocket for pocket in pockets if pocket in POCKETS], []
    chances = Counter(pockets)
    if sorted(chances) != list(POCKETS):
        # The program may fold an outcome that is out of range.
        if spin.size and gauge.place and any(not gauge.shows(i, pockets[i]) for i in extras[:1]):
            trial.undecided(trial.say("unknown-range"), run)
        if not gauge.place and len(pockets) > len(POCKETS) and has_right_odds(table, table.usual):
            trial.undecided(trial.say("unknown-range"), run)
        trial.fail(trial.say("range", low=min(pockets), high=max(pockets), count=len(chances)))
    return chances


def _require_even_chances(table: Table, chances: Counter[int]) -> None:
    trial = table.trial
    if len(set(chances.values())) > 1:
        trial.fail(trial.say("uneven", pocket=chances.most_common()[-1][0]))
    if not table.spin.size and table.learner.gauge.pocket_at(0.015) == 1:
        trial.fail(trial.say("uneven", pocket=0))


def _draws_well_and_then_breaks(scout: Scout) -> bool:
    """It takes a bet and spins a right wheel, though no result ever comes of it."""
    if scout.first_round:
        return False
    run = furthest(scout.attempts.values())[0]
    wheels = [draw.outcomes for draw in run.draws if UNKNOWN_WHEEL.resembles(draw)]
    return run.is_broken and sum(map(is_amount, run.inputs)) >= 2 and wheels == [list(POCKETS)]


def all_numbers(trial: Trial) -> None:
    table = trial.once(Table)
    if NUMBER not in table.player.parts:
        trial.fail(trial.say("number-not-asked"), table.play(table.usual).run)

    def on(number: int) -> Bet:
        return Bet(number, table.usual.stake, 35 - number % 2)

    for number in (0, 49, 1, 48):
        if not table.is_played(on(number)):
            trial.observe([table.is_played(on(edge)) for edge in (0, 49)])
            trial.fail(trial.say("number-refused", number=number), table.play(on(number)).run)
