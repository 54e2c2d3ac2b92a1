"""A program that we have learnt to play, and the balance that it keeps."""

from itertools import count, pairwise

from graders import Trial, numbers_in
from graders.toolkit import Script, answering, nearest

from .interval import asked_once, learn_to_go_on
from .learner import Learner
from .player import Bet, Played
from .purse import find_purse
from .scout import LOSING, WINNING


class Table:
    def __init__(self, trial: Trial) -> None:
        self.trial, self.learner = trial, Learner(trial)
        self.player = self.learner.learn()
        self.wheel, self.is_played = self.player.wheel, self.player.is_played
        run = self.player.play(Bet(self.learner.number, self.learner.stake, LOSING)).run
        self.spin = next(draw for draw in run.draws if self.wheel.spins(draw))
        if self.wheel.digits(run) and not self.wheel.reels:
            trial.undecided(trial.say("assembled"), run)
        self.pockets = self.wheel.pockets(self.spin)
        first_round = list(self.player.script.steps)
        self._sit(self.learner.stake)
        self.purse = find_purse(self.player, self.outcomes, self.usual, self.learner.start)
        self.start = self.purse.start
        is_poor = self.start is not None and self.start < 5 * self.learner.stake
        if is_poor and self.is_played(self.usual._replace(stake=2)):
            # What followed so large a stake may have been ruin.
            self.player.script, self.player.ways_out = Script(first_round), Script()
            self.player.forget()
            self._sit(2)
            self.purse.outcomes = self.outcomes
        self.play, self.shown, self.after = self.purse.play, self.purse.shown, self.purse.after

    def _sit(self, stake: int) -> None:
        """Choose a bet for each outcome, even on too small a wheel, and learn what follows it."""
        number = next((n for n in (self.learner.number, 4, 2) if n in self.pockets), 0)
        others = [pocket for pocket in self.pockets if pocket != number]
        draws = nearest(others, LOSING), nearest(others, WINNING), number
        self.outcomes = self.lost, self.won, self.exact = [Bet(number, stake, d) for d in draws]
        learn_to_go_on(self.player, self.learner.scout, self.outcomes)
        self.sound = [bet for bet in self.outcomes if not self.player.play(bet).run.is_broken]
        """A crash on one outcome is counted once, so other checks play these."""
        self.usual = max(self.outcomes, key=self._rounds_in_a_row)
        self.asked_once = asked_once(self.player, self.usual)

    def _rounds_in_a_row(self, bet: Bet) -> tuple[bool, int]:
        return bet in self.sound, len(self.player.play(bet, bet).results)

    def spins(self, played: Played) -> int:
        return sum(map(self.wheel.spins, played.run.draws))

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
