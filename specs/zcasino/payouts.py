"""What one round pays, for each of its three outcomes."""

import math
from collections.abc import Iterable, Sequence
from itertools import product
from typing import NoReturn

from graders import Trial, numbers_in
from graders.toolkit.bets.game import Bet
from graders.toolkit.bets.player import NUMBER
from graders.toolkit.bets.purse import ShownPurse
from graders.toolkit.bets.wheel import MAX_OUTCOMES

from .gains import judge_announced
from .roulette import POCKETS, READINGS, Roulette, rates

WINS = ("game.exact-number", "game.same-colour")
_MAX_SPINS_TRIED = 8
_BETS = "tuple[int 1..48, int 1..50, int 0..49]"


def exact_number(trial: Trial) -> None:
    table = trial.once(Roulette)
    _Payout(table, table.exact, [3]).judge()


def same_colour(trial: Trial) -> None:
    table, chosen = trial.once(Roulette), trial.options["same-colour"]
    allowed = list(READINGS.values()) if chosen == "either" else [READINGS[chosen]]
    rate = _Payout(table, table.won, allowed, WINS[:1]).judge()
    _require_one_spin(table)
    trial.remark(trial.say("reading", rate=rate))


def loss(trial: Trial) -> None:
    table = trial.once(Roulette)
    _Payout(table, table.lost, [-1], WINS).judge()


def _require_one_spin(table: Roulette) -> None:
    """Decoys are harmless. The fault is a balance that depends on two draws of one round."""
    lost = table.play(table.lost)
    if NUMBER not in table.player.parts or not 2 <= table.spins(lost) <= _MAX_SPINS_TRIED:
        return
    runs = (table.respin(lost.run.inputs, n, table.lost.number) for n in range(table.spins(lost)))
    unmoved = None, table.shown(lost)
    deciding = [run for run in runs if table.shown(lost._replace(run=run)) not in unmoved]
    if len(deciding) > 1:
        table.fail("spun-again", deciding[-1])


def _require_going_on(table: Roulette, bet: Bet) -> None:
    """With money left, this outcome alone ends the game, and its balance is never seen."""
    played = table.player.play(bet)
    has_money = table.start is not None and table.start > 2 * int(bet.stake)
    if has_money and played.run.has_exited and len(table.play(table.usual, bet).results) == 2:
        table.fail("stops-early", played.run)


class _Payout:
    """Single rounds with the outcome of `plain`, each paid at one and the same allowed rate."""

    def __init__(
        self, table: Roulette, plain: Bet, allowed: list[float], wins: Sequence[str] = ()
    ) -> None:
        """`wins` are the checks of the outcomes that pay better."""
        self.trial, self.table, self.plain, self.wins = table.trial, table, plain, wins
        self.allowed, self.rate = allowed, allowed[0]
        # The parities of number, draw and stake vary apart.
        self.parities = list(product((8, 7), (int(plain.stake), int(plain.stake) + 1)))
        self.basics = [plain, *self._bets(self.parities, edges=False)]

    def judge(self) -> float:
        trial, table, plain = self.trial, self.table, self.plain
        first, held = table.play(plain), table.after(plain)
        is_endless = getattr(first.run.ending, "limit", "") == "output"
        if first.run.is_broken and (held is None or is_endless):
            table.fail("round-breaks", first.run, number=plain.number, draw=plain.draw)
        if held is None:
            _require_going_on(table, plain)
            return judge_announced(table, self.basics, self.allowed)
        start, stake = table.known_start(), int(plain.stake)
        self.rate = min(self.allowed, key=lambda rate: abs(start + rate * stake - held))
        edges = self._bets([*self.parities, (0, stake), (49, 1), (20, int(start))], edges=True)
        for bet in trial.counterexamples(_BETS, self.basics + edges, self._fails, self._next)[-1:]:
            trial.observe([self._net_rate(basic) for basic in self.basics])
            if not table.play(bet).run.is_broken and self._is_pocket_in_doubt(bet):
                table.doubt("unknown-pocket", table.play(bet).run)
            explain(table, [bet], start, start + self.rate * int(bet.stake))
        return self.rate

    def _applies(self, bet: Bet) -> bool:
        return rates(bet) == rates(self.plain)

    def _next(self, drawn: tuple[int, int, int]) -> Bet:
        number, stake, draw = drawn
        return next(filter(self._applies, (Bet(number, stake, (draw + n) % 50) for n in POCKETS)))

    def _bets(self, pairs: Iterable[tuple[int, int]], edges: bool) -> list[Bet]:
        """With `edges`, the ball also falls at either end of the wheel, and on the stake."""
        steps = (0, 14, 15) if 23 in self.table.pockets else (0, -2, -3)
        bets = (
            Bet(number, stake, draw)
            for number, stake in pairs
            for draw in (*((stake, 0, 49) if edges else ()), *((number + n) % 50 for n in steps))
        )
        return [bet for bet in bets if self._applies(bet) and bet.draw in self.table.pockets]

    def _fails(self, bet: Bet) -> bool:
        table, start = self.table, self.table.known_start()
        change = self.rate * int(bet.stake)
        if bet.draw not in table.pockets or bet.draw not in POCKETS or int(bet.stake) > start:
            return False
        # Ruin is told in other words, may lead to a loan, and is game.broke's concern.
        if start + change == 0:
            return False
        if (held := table.after(bet)) is None:
            played = table.play(bet)
            is_wrong = played.run.is_broken and bool(played.results)
        else:
            rights = (change, math.floor(change), math.ceil(change))
            is_wrong = all(abs(start + right - held) > 0.011 for right in rights)
            if not is_wrong:
                self.trial.accept(table.play(bet).run)
        # A bet that the program refuses is another check's concern.
        return is_wrong and table.is_played(bet) and (bet in self.basics or not self._counted(bet))

    def _counted(self, bet: Bet) -> bool:
        """An odd case that a win's own faulty rule captures is that win's fault."""
        due = self.table.known_start() + self.rate * int(bet.stake)
        is_captured = (self.table.after(bet) or 0) > due or self.table.play(bet).run.is_broken
        return is_captured and any(self.trial.result(win).status == "failed" for win in self.wins)

    def _is_pocket_in_doubt(self, bet: Bet) -> bool:
        if self.table.learner.gauge.place:
            return not self.table.fell_as_meant(self.table.play(bet), bet)
        return has_right_odds(self.table, bet)

    def _net_rate(self, bet: Bet) -> float | None:
        """To the nearest half, so that rounding and the starting balance make no difference."""
        held, start = self.table.after(bet), self.table.known_start()
        return None if held is None else round(2 * (held - start) / int(bet.stake)) / 2


def explain(table: Roulette, bets: Sequence[Bet], before: float, expected: float) -> NoReturn:
    """The verdict on a last bet that does not leave the balance expected."""
    purse, bet = table.purse, bets[-1]
    played, held = table.play(*bets), table.after(*bets)
    if held is None or played.run.is_broken:
        table.fail("round-breaks", played.run, number=bet.number, draw=bet.draw)
    facts = bet._asdict() | {"before": before, "expected": expected, "shown": held}
    if not isinstance(purse, ShownPurse):
        table.fail("arithmetic-hidden", played.run, **facts)
    if table.shown(played) != held:
        table.fail("arithmetic-later", table.play(*bets, table.usual).run, **facts)
    # The right sum under another name may be the true balance, unless the next round says no.
    numbers = numbers_in(played.aftermath)
    names = {number.place[0] for number in numbers if number.value == held}
    others = {number.value for number in numbers if number.place[0] not in names}
    others -= {*bet, before, 0, 49, 50, abs(expected - before), table.start}
    if expected in others and purse.next_round(*bets) != held:
        table.doubt("two-balances", played.run, expected=expected, shown=held)
    cause = "stuck" if table.is_stuck() else ""
    table.fail("arithmetic", played.run, at=played.line_showing(held), cause=cause, **facts)


def has_right_odds(table: Roulette, bet: Bet) -> bool:
    """Over all outcomes of the draw, which needs no idea of the pocket for each.

    So has a bet on the next number, whose exact win comes from another outcome.
    """
    if table.start is None or len(table.pockets) > MAX_OUTCOMES:
        return False
    hits = _exact_wins(table, bet)
    return bool(hits) and _exact_wins(table, bet._replace(number=bet.number ^ 1)) not in ([], hits)


def _exact_wins(table: Roulette, bet: Bet) -> list[int]:
    """Their outcomes, if 1 in 50 is an exact win, 24 are lesser wins and 25 are losses."""
    pockets = table.pockets
    balances = [table.after(bet._replace(draw=pocket)) for pocket in pockets]

    def paying(*rates: float) -> list[int]:
        rights = [table.known_start() + rate * int(bet.stake) for rate in rates]
        return [
            outcome
            for outcome, balance in enumerate(balances)
            if balance is not None and any(abs(balance - right) <= 0.5 for right in rights)
        ]

    shares = ((1, paying(3)), (24, paying(*READINGS.values())), (25, paying(-1)))
    is_right = all(50 * len(outcomes) == share * len(pockets) for share, outcomes in shares)
    return paying(3) if is_right else []


def gain_function(trial: Trial) -> None:
    if not trial.defines("calculer_gain"):
        return
    for number, draw in ((7, 7), (0, 0), (7, 8), (0, 49), (7, 9), (0, 48)):
        gains = [int(10 * rate) for rate in rates(Bet(number, 10, draw))]
        got = trial.load().calculer_gain(number, 10, draw)
        trial.expect(got, gains[-1] if got == gains[-1] else gains[0])
