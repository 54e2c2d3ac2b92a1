"""A program that we have learnt to play, and the balance that it shows."""

import re
from collections import Counter
from itertools import count, pairwise

from graders import Trial, follow, numbers_in

from .exploring import LOSING, WINNING
from .going_on import learn_to_go_on
from .learning import Learner
from .player import Bet, Played
from .wheel import is_assembled

_NAMES_A_BALANCE = re.compile(r"(avez|as|reste|have|solde|balance|cagnotte|argent|money)( \w+)?$")


class Table:
    def __init__(self, trial: Trial) -> None:
        self.trial, self.learner = trial, Learner(trial)
        self.player = self.learner.learn()
        self.wheel = self.player.wheel
        self.usual = Bet(self.learner.number, self.learner.stake, LOSING)
        learn_to_go_on(self.player, self.learner.explorer, self.usual)
        run = self.player.play(self.usual).run
        self.spin = next(draw for draw in run.draws if self.wheel.spins(draw))
        if is_assembled(run, self.spin):
            trial.undecided(trial.say("assembled"), run)
        self.start: float | None = None
        self._places: set[tuple[str, int]] = set()
        # Some programs show the balance only to a player who leaves.
        for self._leaves in (False, True):
            if self._find_balance():
                break
        else:
            self._find_stuck_balance()
        modest = self.usual._replace(stake=2)
        if (
            self.start is not None
            and self.start < 5 * self.learner.stake
            and self.is_played(modest)
        ):
            self.usual, self.learner.stake = modest, 2
            learn_to_go_on(self.player, self.learner.explorer, modest)

    def play(self, *bets: Bet, retry: Bet | None = None) -> Played:
        return self.player.play(*bets, leave=self._leaves and self.start is not None, retry=retry)

    def balance(self, played: Played) -> float | None:
        """After the last round, or None if it is not shown."""
        return self.balance_in(played.aftermath)

    def balance_in(self, text: str) -> float | None:
        shown = [number.value for number in numbers_in(text) if number.place in self._places]
        return shown[-1] if shown else None

    def fell_as_meant(self, played: Played, *bets: Bet) -> bool:
        """No result shows another pocket than the one that was forced."""
        place = self.learner.gauge.place
        spans = pairwise([*played.results, len(played.run.outputs)])
        results = (numbers_in("\n".join(played.run.outputs[start:end])) for start, end in spans)
        return not any(
            place
            and any(number.place[0] == place[0] for number in shown)
            and all(abs(number.value) != bet.draw for number in shown)
            for bet, shown in zip(bets, results, strict=False)
        )

    def respin(self, played: Played, spin: int, pocket: int) -> Played:
        """The same lost round, but for one of its spins, which falls on this pocket."""
        inputs, spins = played.run.inputs, count()
        run = self.trial.converse(
            lambda prompt: inputs[prompt.step] if prompt.step < len(inputs) else None,
            lambda draw: self.wheel.force(
                draw, pocket if self.wheel.spins(draw) and next(spins) == spin else LOSING
            ),
        )
        return played._replace(run=run)

    def known_start(self) -> float:
        if self.start is None:
            self.trial.undecided(self.trial.say("no-balance"), self.play(self.usual).run)
        return self.start

    def is_played(self, bet: Bet) -> bool:
        """The draw decides what follows the bet, as it would not after a refusal."""
        draws = (bet.draw, bet.draw - 1, bet.number)
        games = [self.player.play(bet._replace(draw=draw)) for draw in draws]
        return len({game.aftermath for game in games if game.results}) > 1

    def _find_balance(self) -> bool:
        """The balance moves with the stake, and unlike a gain is not a mere multiple of it."""
        small = self.learner.stake
        large = next(
            (
                s
                for s in (small + 4, small * 2, small - 2)
                if s and self.is_played(self.usual._replace(stake=s))
            ),
            small,
        )
        moving: list[list[tuple[tuple[str, int], float]]] = []
        still: list[list[tuple[tuple[str, int], float]]] = []
        falling: set[float] = set()
        for draw in (LOSING, WINNING, self.usual.number) if large != small else ():
            bets = (self.usual._replace(stake=stake, draw=draw) for stake in (small, large))
            first, second = (self.player.play(bet, leave=self._leaves) for bet in bets)
            pairs = (
                []
                if first.run.is_broken and len(first.aftermath) > 10_000
                else follow(first.aftermath, second.aftermath)
            )
            bases = [
                (n, n.value - (other - n.value) / (large - small) * small, other)
                for n, other in pairs
            ]
            moving.append(
                [(n.place, base) for n, base, other in bases if other != n.value and base >= large]
            )
            falling |= {base for n, base, other in bases if draw == LOSING and other < n.value}
            still.append([(n.place, base) for n, base, other in bases if other == n.value])
        starts = Counter(base for found in moving for _, base in found)
        if not starts:
            return False
        # The bank's money may be shown too, and it is the player's that falls with a loss.
        self.start = max(starts, key=lambda base: (base in falling, starts[base]))
        # A record, or a reminder of the starting sum, stands still while the balance moves.
        impostors = {
            p for m, s in zip(moving, still, strict=True) if m for p, v in s if v == self.start
        }
        for found, unmoved in zip(moving, still, strict=True):
            own = {place for place, base in found if abs(base - self.start) <= 1}
            self._places |= (
                own - impostors or own or {p for p, v in unmoved if v == self.start} - impostors
            )
        asked = self.learner.start
        if asked is not None and abs(asked - self.start) <= small:
            self.start = asked
        return True

    def _find_stuck_balance(self) -> None:
        """What the program calls a balance, before the bet and after it, and never changes."""
        self._leaves = False
        games = [
            self.play(self.usual._replace(draw=d)) for d in (LOSING, WINNING, self.usual.number)
        ]
        if not all(game.results for game in games):
            return
        before = "\n".join(games[0].run.outputs[: games[0].results[0]])
        after = set.intersection(*(set(numbers_in(game.aftermath)) for game in games))
        stuck = {
            number
            for number in after
            if number.value in (n.value for n in numbers_in(before))
            and number.value > max(self.usual.number, int(self.usual.stake), 50)
            and _NAMES_A_BALANCE.search(number.place[0])
        }
        if len({number.value for number in stuck}) == 1:
            self.start, self._places = next(iter(stuck)).value, {number.place for number in stuck}
