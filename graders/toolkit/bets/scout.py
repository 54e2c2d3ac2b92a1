"""Finds, by trial and error, answers that lead to a round being played."""

from functools import cache
from itertools import permutations
from math import prod

from graders.running.dialogue import Dialogue, Draw, Prompt
from graders.toolkit.answers import NAME, written_words
from graders.toolkit.bets.game import AMOUNTS, Game, is_amount
from graders.toolkit.bets.wheel import Wheel, line_of
from graders.toolkit.explorer import (
    Explorer,
    Path,
    answering,
    first_difference,
    retyped,
    without_needless,
)
from graders.toolkit.numbers import numbers_in
from graders.toolkit.trial import Trial


class Scout:
    def __init__(self, trial: Trial, game: Game) -> None:
        self.trial, self.game, self._losing = trial, game, game.losing
        self._written = written_words(trial)
        self.wheel = self._unknown = Wheel(game.pockets)
        """As far as it is known."""
        self.attempts: dict[Path, Dialogue] = {}
        """Every run made in search of a first round."""
        self._forced = cache(self._force)
        self.first_round = self._find_first_round()
        if self.first_round:
            self._join_reels(self.first_round)

    def run(self, path: Path, pocket: int, until: int = 0, before: int = 0) -> Dialogue:
        """Draws made before `until` inputs fall on `before`, and later ones on `pocket`."""
        return self._forced(path, self.wheel, pocket, until, before)

    def choices(self, prompt: Prompt) -> list[str]:
        """What to try at a question between two rounds."""
        return self.game.answers(prompt, self._written)

    def between_rounds(self, pocket: int) -> Explorer:
        return Explorer(lambda path: self.run(path, pocket), lambda _, p: self.choices(p))

    def _force(self, path: Path, wheel: Wheel, pocket: int, until: int, before: int) -> Dialogue:
        def draw(draw: Draw) -> float:
            return wheel.force(draw, before if draw.step < until else pocket)

        return self.trial.converse(answering(path), draw)

    def _find_first_round(self) -> Path | None:
        def options(path: Path, prompt: Prompt) -> list[str]:
            return self.game.answers(prompt, self._written, sum(map(is_amount, path)))

        explorer = Explorer(self._attempt, options, is_amount)
        # The second pass is for a program that asks different things from one line.
        found = explorer.search((), self._is_played) or explorer.search((), self._is_played, 2)
        return self._tidied(found) if found else None

    def _attempt(self, path: Path) -> Dialogue:
        return self.attempts.setdefault(path, self._forced(path, self._unknown, self._losing, 0, 0))

    def _is_played(self, path: Path, run: Dialogue) -> bool:
        """Whether some draw decides what comes next. It is then taken for the wheel."""
        pockets = self._losing, self.game.winning, *map(int, filter(is_amount, path))
        may_slip = any(map(self._unknown.resembles, run.draws))
        for wheel in self._unknown.suspects(run) if any(a[:1].isdigit() for a in path) else ():
            runs = (self._forced(path, wheel, pocket, 0, 0) for pocket in pockets)
            lost = next(runs)
            if any(_differ_at(len(path), lost, other, may_slip) for other in runs):
                self.wheel = wheel
                return True
        return False

    def _tidied(self, found: Path) -> Path:
        def plays(path: Path) -> bool:
            run = self._attempt(path)
            return len(run.inputs) == len(path) and self._is_played(path, run)

        found = without_needless(found, plays)
        for step, answer in enumerate(found):
            if is_amount(answer) and self._is_free_text(found, step):
                found = retyped(found, step, NAME)
        # A digit that looked like a menu choice may have been taken as the number or the stake.
        for step, answer in enumerate(found):
            if answer.isdigit() and not is_amount(answer) and sum(map(is_amount, found)) < 2:
                unused = next((n for n in AMOUNTS[1:] if n not in found), AMOUNTS[1])
                found = other if plays(other := retyped(found, step, unused)) else found
        return found

    def _is_free_text(self, path: Path, step: int) -> bool:
        """Such as a name or a currency: a word does as well, and is only ever repeated."""
        if self.game.wants_digits(self.run(path, self._losing).prompts[step]):
            return False
        for pocket in (self._losing, self.game.winning, int(path[step])):
            typed, worded = (self.run(p, pocket).outputs for p in (path, retyped(path, step, NAME)))
            if typed != [output.replace(NAME, path[step]) for output in worded]:
                return False
        return True

    def _join_reels(self, path: Path) -> None:
        """In the order by which a loss, a win and the number played each pay their own."""
        game, parts = self.game, self.wheel.digits(self.run(path, self._losing))
        digits = {(line_of(draw), draw.size): None for draw in parts}
        if len(digits) != len(parts) or prod(draw.size for draw in parts) != len(game.pockets):
            return
        for order in permutations(digits):
            wheel = Wheel(game.pockets, reels=order)
            for number in map(int, filter(is_amount, path)):
                pockets = game.losing, game.also_losing, game.winning, number
                lost, *others = (self._sums(path, wheel, pocket) for pocket in pockets)
                if lost == others[0] and len({*others}) == 3:
                    self.wheel = wheel
                    return

    def _sums(self, path: Path, wheel: Wheel, pocket: int) -> tuple[float, ...]:
        """The numbers of the result that cannot be the pocket, or its digits."""
        shown = numbers_in(self._forced(path, wheel, pocket, 0, 0).outputs[-1])
        return tuple(number.value for number in shown if number.value >= self.game.pockets.stop)


def _differ_at(step: int, first: Dialogue, second: Dialogue, or_earlier: bool) -> bool:
    """They differ earlier too where a program lets the draw slip before the bet."""
    last, other = first.outputs[step:], second.outputs[step:]
    if or_earlier and last and other and last != other:
        return True
    return first_difference(first, second) == step
