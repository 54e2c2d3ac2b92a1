"""The rules, tested through whatever dialogue the program has. A check fails only on evidence."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import product

from hypothesis import strategies as st

from graders import Trial, numbers_in

from .endings import follow_ups
from .exploring import LOSING
from .odds import READINGS, has_right_odds
from .player import NUMBER, Bet, Played
from .table import Table
from .wheel import POCKETS

WINS = ("game.exact-number", "game.same-colour")
_MAX_SPINS_TRIED = 8
inner_numbers = st.integers(1, 48)


def draw_range(trial: Trial) -> None:
    table = trial.once(Table)
    gauge, spin = table.learner.gauge, table.spin
    pockets = table.wheel.pockets(spin)
    chances = Counter(pockets)
    run = table.play(table.usual).run
    if not spin.size and not gauge.place:
        wins = {table.balance(table.play(Bet(n, table.usual.stake, n))) for n in (0, 12, 49)}
        if len(wins) > 1 or None in wins:
            trial.undecided(trial.say("unknown-range"), run)
    if sorted(chances) != list(POCKETS):
        # The program may fold or redraw an outcome that is out of range.
        extra = next((index for index, pocket in enumerate(pockets) if pocket not in POCKETS), None)
        if spin.size and gauge.place and extra and gauge.pocket_at(extra) != pockets[extra]:
            trial.undecided(trial.say("unknown-range"), run)
        if not gauge.place and len(pockets) > len(POCKETS) and has_right_odds(table, table.usual):
            trial.undecided(trial.say("unknown-range"), run)
        trial.fail(trial.say("range", low=min(pockets), high=max(pockets), count=len(chances)))
    if len(set(chances.values())) > 1:
        trial.fail(trial.say("uneven", pocket=chances.most_common()[-1][0]))
    if not spin.size and gauge.pocket_at(0.015) == 1:
        trial.fail(trial.say("uneven", pocket=0))
    twice = table.play(table.usual, table.usual)
    if len(twice.results) == 2 and sum(map(table.wheel.spins, twice.run.draws)) == 1:
        trial.fail(trial.say("spun-once"), twice.run)


def all_numbers(trial: Trial) -> None:
    table = trial.once(Table)
    if NUMBER not in table.player.parts:
        trial.undecided(trial.say("no-number"), table.play(table.usual).run)
    for number in (0, 49, 1, 48):
        if not _can_play(table, number):
            trial.observe([_can_play(table, edge) for edge in (0, 49)])
            played = table.play(Bet(number, table.usual.stake, 35 - number % 2))
            trial.fail(trial.say("number-refused", number=number), played.run)


def _can_play(table: Table, number: int) -> bool:
    return table.is_played(Bet(number, table.usual.stake, 35 - number % 2))


def exact_number(trial: Trial) -> None:
    _payout(trial, lambda number, draw: draw == number, [3])


def same_colour(trial: Trial) -> None:
    chosen = trial.options["same-colour"]
    rates = list(READINGS.values()) if chosen == "either" else [READINGS[chosen]]
    rate = _payout(
        trial, lambda number, draw: draw != number and draw % 2 == number % 2, rates, WINS[:1]
    )
    _require_one_spin(trial.once(Table))
    trial.remark(trial.say("reading", rate=rate))


def _require_one_spin(table: Table) -> None:
    """Decoys are harmless. The fault is a balance that depends on two draws of one round."""
    lost = table.play(table.usual)
    spins = sum(map(table.wheel.spins, lost.run.draws))
    if NUMBER not in table.player.parts or not 2 <= spins <= _MAX_SPINS_TRIED:
        return
    deciding = [
        respun
        for spin in range(spins)
        if table.balance(respun := table.respin(lost, spin, table.usual.number))
        not in (None, table.balance(lost))
    ]
    if len(deciding) > 1:
        table.trial.fail(table.trial.say("spun-again"), deciding[-1].run)


def loss(trial: Trial) -> None:
    _payout(trial, lambda number, draw: draw % 2 != number % 2, [-1], WINS)


def _payout(
    trial: Trial, applies: Callable[[int, int], bool], rates: list[float], wins: Sequence[str] = ()
) -> float:
    """Single rounds with this outcome, each paid at one and the same of these rates.

    `wins` are the checks of the outcomes that pay better.
    """
    table = trial.once(Table)
    pockets = [pocket for pocket in table.wheel.pockets(table.spin) if pocket in POCKETS]
    usual = int(table.usual.stake)
    plain = next(
        (Bet(12, usual, d) for d in (12, 26, 35, *pockets) if applies(12, d) and d in pockets), None
    )
    if plain is None:
        trial.undecided(trial.say("unknown-range"))
    first = table.play(plain)
    if (first.run.is_broken and table.balance(first) is None) or len(first.aftermath) > 50_000:
        trial.fail(trial.say("round-breaks", number=plain.number, draw=plain.draw), first.run)
    start = table.known_start()
    rate = min(rates, key=lambda r: abs(start + r * usual - (table.balance(first) or 0)))

    def fails(bet: Bet) -> bool:
        if bet.draw not in pockets or int(bet.stake) > start or not applies(bet.number, bet.draw):
            return False
        played = table.play(bet)
        shown = table.balance(played)
        if shown is None:
            wrong = played.run.is_broken and bool(played.results)
        else:
            change = rate * int(bet.stake)
            # Ruin is told in other words, may lead to a loan, and is game.broke's concern.
            if start + change == 0:
                return False
            wrong = all(
                abs(start + c - shown) > 0.011
                for c in (change, math.floor(change), math.ceil(change))
            )
        # A bet that the program refuses is another check's concern.
        return wrong and table.is_played(bet) and (bet in basics or not is_counted(bet))

    def is_counted(bet: Bet) -> bool:
        """An odd case that a win's own faulty rule captures is that win's fault."""
        paid = (table.balance(table.play(bet)) or 0) > start + rate * int(bet.stake)
        return paid and any(trial.result(check).status == "failed" for check in wins)

    def bets(pairs: Iterable[tuple[int, int]], edges: bool) -> list[Bet]:
        return [
            Bet(number, stake, draw)
            for number, stake in pairs
            for draw in ((stake, 0, 49) if edges else ())
            + (number, (number + 14) % 50, (number + 15) % 50)
            if applies(number, draw)
        ]

    # The parities of number, draw and stake vary apart, and a stake may equal the draw.
    parities = list(product((8, 7), (usual, usual + 1)))
    basics = [plain, *bets(parities, edges=False)]
    examples = basics + bets([*parities, (0, usual), (49, 1), (20, int(start))], edges=True)
    cases = st.tuples(inner_numbers, st.integers(1, 50), st.integers(0, 49)).map(
        lambda case: Bet(
            *case[:2], next(d % 50 for d in range(case[2], 100) if applies(case[0], d % 50))
        )
    )
    for bet in trial.counterexamples(cases, examples, fails)[-1:]:
        trial.observe([_net_rate(table, basic) for basic in basics])
        played = table.play(bet)
        if not played.run.is_broken and _is_pocket_in_doubt(table, played, bet):
            trial.undecided(trial.say("unknown-pocket"), played.run)
        _explain(table, played, bet, start, start + rate * int(bet.stake))
    if table.balance(first) is None:
        trial.undecided(trial.say("no-balance"), first.run)
    return rate


def _is_pocket_in_doubt(table: Table, played: Played, bet: Bet) -> bool:
    if table.learner.gauge.place:
        return not table.fell_as_meant(played, bet)
    return has_right_odds(table, bet)


def _net_rate(table: Table, bet: Bet) -> float | None:
    """To the nearest half, so that rounding and the starting balance make no difference."""
    shown = table.balance(table.play(bet))
    return None if shown is None else round(2 * (shown - table.known_start()) / int(bet.stake)) / 2


def _explain(table: Table, played: Played, bet: Bet, before: float, expected: float) -> None:
    trial, shown = table.trial, table.balance(played)
    if shown is None:
        trial.fail(trial.say("round-breaks", number=bet.number, draw=bet.draw), played.run)
    printed = {number.value for number in numbers_in(played.aftermath)}
    if expected in printed - {*bet, before, 0, 49, 50, abs(expected - before), table.start}:
        trial.undecided(trial.say("two-balances", expected=expected, shown=shown), played.run)
    facts = bet._asdict() | {"before": before, "expected": expected, "shown": shown}
    trial.fail(trial.say("arithmetic", **facts), played.run)


def balance_carried(trial: Trial) -> None:
    """Rounds in a row add up to what each gives alone, so a wrong payout is not counted again."""
    table = trial.once(Table)
    usual = table.usual
    twice = table.play(usual, usual)
    if len(twice.results) < 2:
        if table.start is not None and table.start < 2 * int(usual.stake):
            trial.undecided(trial.say("cannot-go-on"), twice.run)
        if twice.run.is_waiting and not all(r.has_exited for r in follow_ups(table, twice.run)):
            trial.undecided(trial.say("cannot-go-on"), twice.run)
        trial.fail(trial.say("one-round"), twice.run)
    start = table.known_start()
    spins_once = sum(map(table.wheel.spins, twice.run.draws)) == 1

    def expected(bets: Sequence[Bet]) -> float | None:
        total = start
        for bet in bets:
            alone = table.balance(table.play(bet))
            if (
                alone is None
                or int(bet.stake) >= total
                or (spins_once and bet.draw != bets[0].draw)
            ):
                return None
            if abs(alone - start) > 5 * int(bet.stake):
                return None
            total += alone - start
        return total

    def fails(bets: tuple[Bet, ...]) -> bool:
        right, played = expected(bets), table.play(*bets)
        shown = table.balance(played)
        if right is None or played.refused:
            return False
        if len(played.results) < len(bets):
            return not played.run.is_waiting
        if shown is None or abs(shown - right) <= 0.011 or not table.fell_as_meant(played, *bets):
            return False
        # In a list of past rounds, the place of the balance may hold an earlier one.
        earlier = [expected(bets[:count]) for count in range(len(bets))]
        printed = {number.value for number in numbers_in(played.aftermath)}
        return not (shown in earlier and right in printed.difference(earlier))

    stake = int(usual.stake)
    lost, won, exact = (Bet(12, stake, draw) for draw in (LOSING, 26, 12))
    if all(table.balance(table.play(bet)) == start for bet in (lost, won, exact)):
        trial.fail(trial.say("never-changes", balance=start), twice.run)
    rounds = st.lists(
        st.sampled_from([lost, won, exact, Bet(7, stake + 4, 26), Bet(7, stake + 4, 35)]),
        min_size=2,
        max_size=5,
    )
    examples = [(lost, lost), (won, lost), (exact, won), (lost, exact, lost), (won,) * 12]
    for bets in trial.counterexamples(rounds.map(tuple), examples, fails)[-1:]:
        played = table.play(*bets)
        if len(played.results) < len(bets):
            trial.fail(trial.say("stops-early"), played.run)
        trial.observe(table.balance(twice) == table.balance(table.play(usual)))
        _explain(table, played, bets[-1], expected(bets[:-1]) or 0, expected(bets) or 0)
    if table.balance(twice) is None:
        trial.undecided(trial.say("no-balance"), twice.run)


def gain_function(trial: Trial) -> None:
    if not trial.defines("calculer_gain"):
        return
    for number, draw, gain in (
        (7, 7, 30),
        (0, 0, 30),
        (7, 8, -10),
        (0, 49, -10),
        (7, 9, 5),
        (0, 48, 5),
    ):
        got = trial.load().calculer_gain(number, 10, draw)
        trial.expect(got, 15 if gain == 5 and got == 15 else gain)
