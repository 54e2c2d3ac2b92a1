"""A program that we have learnt to play, and the balance that it keeps."""

from collections.abc import Sequence
from itertools import count, pairwise

from graders.running.dialogue import Dialogue, Draw
from graders.toolkit.bets.game import Bet, NotUnderstood
from graders.toolkit.bets.interval import asked_once, learn_to_go_on
from graders.toolkit.bets.learner import Learner
from graders.toolkit.bets.player import NUMBER, STAKE, Played
from graders.toolkit.bets.purse import HUGE, find_purse
from graders.toolkit.bets.scout import Scout
from graders.toolkit.bets.wheel import nearest
from graders.toolkit.explorer import answering, first_difference
from graders.toolkit.numbers import numbers_in
from graders.toolkit.script import Script


class Table:
    """`play(*bets)` gives the run, `after(*bets)` what the player then holds, and `start` at first."""

    def __init__(self, scout: Scout) -> None:
        """The scout must have found a first round. It may raise `NotUnderstood`."""
        assert scout.first_round
        self.scout, self.game, self.learner = scout, scout.game, Learner(scout, scout.first_round)
        self.player = self.learner.learn()
        self.wheel, self.is_played = scout.wheel, self.player.is_played
        self._probes = self.game.losing, self.game.winning
        run = self.player.play(Bet(self.learner.number, self.learner.stake, self.game.losing)).run
        self.spin = next(draw for draw in run.draws if self.wheel.spins(draw))
        if self.wheel.digits(run) and not self.wheel.reels:
            raise NotUnderstood("assembled", run)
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
        draws = *(nearest(others, probe) for probe in self._probes), number
        self.outcomes = self.lost, self.won, self.exact = [Bet(number, stake, d) for d in draws]
        learn_to_go_on(self.player, self.outcomes)
        self.sound = [bet for bet in self.outcomes if not self.player.play(bet).run.is_broken]
        """A crash on one outcome is counted once, so other checks play these."""
        self.usual = max(self.outcomes, key=self._rounds_in_a_row)
        self.asked_once = asked_once(self.player, self.usual)

    def _rounds_in_a_row(self, bet: Bet) -> tuple[bool, int]:
        return bet in self.sound, len(self.player.play(bet, bet).results)

    def words(self, played: Played) -> str:
        return self.game.shape(played.aftermath)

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

    def respin(self, inputs: Sequence[str], spin: int, pocket: int) -> Dialogue:
        """A lost round, but for one of its spins, which falls on this pocket."""
        spins = count()

        def draw(draw: Draw) -> float:
            is_chosen = self.wheel.spins(draw) and next(spins) == spin
            return self.wheel.force(draw, pocket if is_chosen else self.game.losing)

        return self.scout.trial.converse(answering(inputs), draw)

    def is_redrawn(self, pocket: int) -> bool:
        """Whether the program throws this pocket away, and draws another."""
        usual, again = (self.respin(self.learner.path, 0, p) for p in (self.game.losing, pocket))
        return len(again.draws) > len(usual.draws) and again.outputs == usual.outputs

    def has_no_balance(self) -> bool:
        """None is found, and a loss beyond any is followed by the same questions as any loss."""
        if self.start is not None:
            return False
        huge = self.lost._replace(stake=HUGE)
        usual, ruinous = (self.player.play(bet).run for bet in (self.lost, huge))
        return self.is_played(huge, insists=False) and usual.sites == ruinous.sites

    def goes_on(
        self, played: Played, since: int, pocket: int, *, may_confirm: bool = False
    ) -> Dialogue | None:
        """A run that shows that the game is not over after `since` inputs, or None if it is."""
        run, step = played.run, len(played.run.inputs)
        if run.has_exited:
            return None
        if run.is_broken or self._asks_for_a_bet(run, since):
            return run
        after = self.scout.between_rounds(pocket).follow_ups(run)
        leaves = any(other.has_exited and not other.inputs[step].isdigit() for other in after)
        if may_confirm and leaves:
            return None
        if self._takes_a_bet(run, pocket):
            return run
        if betting := next((r for r in after if self._asks_for_a_bet(r, step + 1)), None):
            return betting
        # A question that wants a number crashes on words.
        ends = any(r.has_exited for r in after) and not any(r.is_waiting for r in after)
        return None if leaves or ends else run

    def ends_anyway(self, played: Played) -> bool:
        """It ends here as it does after any first round, so that the ending proves nothing."""

        def ends_alike(bet: Bet) -> bool:
            other = self.player.play(bet, bet)
            if len(other.results) > 1 or other.run.sites != played.run.sites or other.run.is_broken:
                return False
            if (left := self.shown(other)) is not None and left <= 0:
                return False
            return self.goes_on(other, len(other.run.inputs), bet.draw) is None

        return not self.asked_once and all(map(ends_alike, (self.lost, self.won)))

    def _asks_for_a_bet(self, run: Dialogue, since: int) -> bool:
        asked = "".join(map(self.player.wants, run.prompts[since:]))
        return STAKE in asked or (NUMBER in asked and run.is_waiting)

    def _takes_a_bet(self, run: Dialogue, pocket: int) -> bool:
        """A last question that we have not met may be the stake again, in other words."""
        staked = (*run.inputs, str(self.usual.stake), str(self.usual.number))
        lost, won = (self.scout.run(staked, p, len(run.inputs) + 1, pocket) for p in self._probes)
        return first_difference(lost, won) is not None
