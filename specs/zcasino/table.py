"""A program that we have learnt to play, and the balance that it shows."""

from functools import partial
from itertools import count, pairwise

from graders import Trial, numbers_in
from graders.toolkit import answering

from .balance import Balance, moving_balance, stuck_balance
from .exploring import LOSING
from .going_on import learn_to_go_on
from .learning import Learner
from .player import Bet, Played
from .wheel import is_assembled


class Table:
    def __init__(self, trial: Trial) -> None:
        self.trial, self.learner = trial, Learner(trial)
        self.player = self.learner.learn()
        self.wheel = self.player.wheel
        self.usual = Bet(self.learner.number, self.learner.stake, LOSING)
        learn_to_go_on(self.player, self.learner.scout, self.usual)
        run = self.player.play(self.usual).run
        self.spin = next(draw for draw in run.draws if self.wheel.spins(draw))
        if is_assembled(run, self.spin):
            trial.undecided(trial.say("assembled"), run)
        self._leaves = False
        found = self._find_balance()
        self.start = found.start if found else None
        self._places = found.places if found else set()
        modest = self.usual._replace(stake=2)
        if (
            self.start is not None
            and self.start < 5 * self.learner.stake
            and self.is_played(modest)
        ):
            self.usual, self.learner.stake = modest, 2
            learn_to_go_on(self.player, self.learner.scout, modest)

    def play(self, *bets: Bet, retry: Bet | None = None) -> Played:
        return self.player.play(*bets, leave=self._leaves, retry=retry)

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
        spins = count()
        run = self.trial.converse(
            answering(played.run.inputs),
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

    def _find_balance(self) -> Balance | None:
        stake = self.learner.stake
        others = (s for s in (stake + 4, stake * 2, stake - 2) if s)
        other = next((s for s in others if self.is_played(self.usual._replace(stake=s))), 0)
        # Some programs show the balance only to a player who leaves.
        for leaves in (False, True) if other else ():
            if found := moving_balance(partial(self.player.play, leave=leaves), self.usual, other):
                self._leaves, asked = leaves, self.learner.start
                is_asked = asked is not None and abs(asked - found.start) <= stake
                return found._replace(start=asked) if asked and is_asked else found
        return stuck_balance(self.player.play, self.usual)
