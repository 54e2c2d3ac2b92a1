"""Finds, by trial and error, answers that lead to a round being played."""

from functools import cache
from itertools import permutations
from math import prod

from graders import Dialogue, Draw, Prompt, Trial, numbers_in
from graders.toolkit import (
    NAME,
    Explorer,
    Path,
    Wheel,
    answering,
    first_difference,
    line_of,
    retyped,
    without_needless,
    written_words,
)

from .answers import NUMBERS, candidates, is_amount, wants_a_number

POCKETS = range(50)
UNKNOWN_WHEEL = Wheel(POCKETS)
LOSING, WINNING = 35, 26
"""Pockets that lose and win against any of the even numbers typed while exploring."""


class Scout:
    def __init__(self, trial: Trial) -> None:
        self._trial = trial
        self._written = written_words(trial)
        self.wheel = UNKNOWN_WHEEL
        self.attempts: dict[Path, Dialogue] = {}
        """Every run made in search of a first round."""
        self.run = cache(self._run)
        self.first_round = self._find_first_round()
        if self.first_round:
            self._join_reels(self.first_round)

    def choices(self, prompt: Prompt) -> list[str]:
        """What to try at a question between two rounds."""
        return candidates(prompt, self._written)

    def between_rounds(self, wheel: Wheel, pocket: int) -> Explorer:
        return Explorer(lambda path: self.run(path, wheel, pocket), lambda _, p: self.choices(p))

    def _run(
        self, path: Path, wheel: Wheel, pocket: int, until: int = 0, before: int = 0
    ) -> Dialogue:
        """Draws made before `until` inputs fall on `before`, and later ones on `pocket`."""

        def draw(draw: Draw) -> float:
            return wheel.force(draw, before if draw.step < until else pocket)

        return self._trial.converse(answering(path), draw)

    def _find_first_round(self) -> Path | None:
        def options(path: Path, prompt: Prompt) -> list[str]:
            amounts = sum(map(is_amount, path))
            return candidates(prompt, self._written, amounts, between_rounds=False)

        explorer = Explorer(self._attempt, options, is_amount)
        # The second pass is for a program that asks different things from one line.
        found = explorer.search((), self._is_played) or explorer.search((), self._is_played, 2)
        return self._tidied(found) if found else None

    def _attempt(self, path: Path) -> Dialogue:
        return self.attempts.setdefault(path, self.run(path, UNKNOWN_WHEEL, LOSING))

    def _is_played(self, path: Path, run: Dialogue) -> bool:
        """Whether some draw decides what comes next. It is then taken for the wheel."""
        typed = [int(answer) for answer in path if is_amount(answer)]
        may_slip = any(map(UNKNOWN_WHEEL.resembles, run.draws))
        for wheel in UNKNOWN_WHEEL.suspects(run) if any(a[:1].isdigit() for a in path) else ():
            runs = (self.run(path, wheel, pocket) for pocket in (WINNING, *typed))
            lost = self.run(path, wheel, LOSING)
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
                unused = next((n for n in NUMBERS[1:] if n not in found), NUMBERS[1])
                found = other if plays(other := retyped(found, step, unused)) else found
        return found

    def _is_free_text(self, path: Path, step: int) -> bool:
        """Such as a name or a currency: a word does as well, and is only ever repeated."""
        asked = self.run(path, self.wheel, LOSING).prompts[step]
        if wants_a_number(asked):
            return False
        for pocket in (LOSING, WINNING, int(path[step])):
            runs = (self.run(p, self.wheel, pocket) for p in (path, retyped(path, step, NAME)))
            typed, worded = (run.outputs for run in runs)
            if typed != [output.replace(NAME, path[step]) for output in worded]:
                return False
        return True

    def _join_reels(self, path: Path) -> None:
        """In the order by which the number played, its colour and the other each pay their own."""
        run = self.run(path, self.wheel, LOSING)
        parts = self.wheel.digits(run)
        digits = {(line_of(draw), draw.size): None for draw in parts}
        if len(digits) != len(parts) or prod(draw.size for draw in parts) != len(POCKETS):
            return
        for order in permutations(digits):
            wheel = Wheel(POCKETS, reels=order)
            for number in (int(answer) for answer in path if is_amount(answer)):
                pockets = (number, (number + 2) % 50, (number + 12) % 50, (number + 15) % 50)
                hit, *near, miss = (self._large_numbers(path, wheel, p) for p in pockets)
                if near[0] == near[1] and len({hit, near[0], miss}) == 3:
                    self.wheel = wheel
                    return

    def _large_numbers(self, path: Path, wheel: Wheel, pocket: int) -> tuple[float, ...]:
        """Those of the result that cannot be the pocket, or its digits."""
        shown = numbers_in(self.run(path, wheel, pocket).outputs[-1])
        return tuple(number.value for number in shown if number.value >= len(POCKETS))


def _differ_at(step: int, first: Dialogue, second: Dialogue, or_earlier: bool) -> bool:
    """They differ earlier too where a program lets the draw slip before the bet."""
    last, other = first.outputs[step:], second.outputs[step:]
    if or_earlier and last and other and last != other:
        return True
    return first_difference(first, second) == step
