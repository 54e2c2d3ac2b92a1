"""The rules of the game, and a student's program that has been learnt as one that plays it."""

import re
from typing import Any, NoReturn

from graders import Dialogue, Prompt, Trial, numbers_in
from graders.toolkit import question
from graders.toolkit.bets.game import Bet, Game, NotUnderstood
from graders.toolkit.bets.scout import Scout
from graders.toolkit.bets.table import Table

from .unplayable import give_up

POCKETS = range(50)
READINGS = {"half": 0.5, "one-and-a-half": 1.5}
COLOURS = {"noir": "rouge", "black": "red", "pair": "impair", "Noir": "Rouge", "n": "r", "N": "R"}


def rates(bet: Bet) -> list[float]:
    if bet.draw == bet.number:
        return [3]
    return [-1] if (bet.draw - bet.number) % 2 else list(READINGS.values())


def _colours(answer: str, prompt: Prompt) -> tuple[str, ...]:
    is_asked = re.search(r"couleur|colou?r|rouge|impair", question(prompt))
    return next((pair for pair in COLOURS.items() if is_asked and answer in pair), ())


GAME = Game(
    POCKETS,
    rates,
    number=12,
    losing=35,
    also_losing=29,
    winning=26,
    adjectives=r"(?i:rouge|noir|red|black|(im)?pair)e?",
    words=["noir"],
    kinds=_colours,
)


def scouted(trial: Trial) -> Scout:
    return Scout(trial, GAME)


class Roulette(Table):
    def __init__(self, trial: Trial) -> None:
        self.trial, scout = trial, trial.once(scouted)
        if not scout.first_round:
            give_up(trial, scout)
        try:
            super().__init__(scout)
        except NotUnderstood as doubt:
            self.doubt(*doubt.args)

    def fail(self, key: str, run: Dialogue | None = None, /, **facts: Any) -> NoReturn:
        at, cause = facts.pop("at", ""), facts.pop("cause", "")
        self.trial.fail(self.trial.say(key, **facts), run, at=at, cause=cause)

    def doubt(self, key: str, run: Dialogue, **facts: Any) -> NoReturn:
        self.trial.undecided(self.trial.say(key, **facts), run)

    def known_start(self) -> float:
        if self.start is None:
            self.doubt("no-balance", self.play(self.usual).run)
        return self.start

    def only_adds_up(self, run: Dialogue) -> bool:
        """With no starting sum, it must at least add up the gains and losses of its rounds."""
        if not self.has_no_balance():
            return False
        lost, exact = self.lost, self.exact._replace(stake=2 * int(self.lost.stake))
        for bets in ((lost, lost, lost), (exact, lost), (lost, exact, lost, exact)):
            total = abs(sum(rates(bet)[0] * int(bet.stake) for bet in bets))
            shown = numbers_in(self.player.play(*bets, leave=True).aftermath)
            if total not in (abs(number.value) for number in shown):
                self.fail("keeps-no-balance", run, cause="no-balance")
        return True

    def is_stuck(self) -> bool:
        return all(self.after(bet) == self.start for bet in self.outcomes)
