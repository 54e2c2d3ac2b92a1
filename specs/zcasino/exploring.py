"""Finds, by trial and error, answers that lead to a round being played."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache

from graders import Dialogue, Draw, Prompt, Trial

from .answers import NUMBERS, candidates, is_amount
from .wheel import Wheel, is_wheel_sized, suspects

LOSING, WINNING = 35, 26
"""Pockets that lose and win against any of the even numbers typed while exploring."""
Path = tuple[str, ...]
_MAX_STEPS = 9
_MAX_RUNS = 120


def answering(inputs: Sequence[str]) -> Callable[[Prompt], str | None]:
    """Types these in turn, and then stops."""
    return lambda prompt: inputs[prompt.step] if prompt.step < len(inputs) else None


class Explorer:
    def __init__(self, trial: Trial) -> None:
        self._trial = trial
        self.wheel = Wheel()
        self.deepest: Dialogue | None = None
        self.run = cache(self._run)

    def _run(
        self, path: Path, wheel: Wheel, pocket: int, until: int = 0, before: int = 0
    ) -> Dialogue:
        """Draws made before `until` inputs fall on `before`, and later ones on `pocket`."""

        def draw(draw: Draw) -> float:
            return wheel.force(draw, before if draw.step < until else pocket)

        return self._trial.converse(answering(path), draw)

    def first_round(self) -> Path | None:
        def is_played(path: Path, run: Dialogue) -> bool:
            typed = [int(answer) for answer in path if is_amount(answer)]
            may_slip = any(map(is_wheel_sized, run.draws))
            for wheel in map(Wheel, suspects(run) if any(a[:1].isdigit() for a in path) else ()):
                runs = (self.run(path, wheel, pocket) for pocket in (WINNING, *typed))
                lost = self.run(path, wheel, LOSING)
                if any(_differ_at(len(path), lost, other, may_slip) for other in runs):
                    self.wheel = wheel
                    return True
            return False

        def options(path: Path, prompt: Prompt) -> list[str]:
            return candidates(prompt, sum(map(is_amount, path)), between_rounds=False)

        def attempt(path: Path) -> Dialogue:
            return self.run(path, Wheel(), LOSING)

        # The second pass is for a program that asks different things from one line.
        found = self.search((), attempt, options, is_played)
        found = found or self.search((), attempt, options, is_played, repeats=2)
        if not found:
            return None

        def plays(path: Path) -> bool:
            return len(attempt(path).inputs) == len(path) and is_played(path, attempt(path))

        # Drop an answer that was only refused, and then asked again elsewhere.
        for step in reversed(range(len(found))):
            if plays(shorter := found[:step] + found[step + 1 :]):
                found = shorter
        # A digit that looked like a menu choice may have been taken as the number or the stake.
        for step, answer in enumerate(found):
            if answer.isdigit() and not is_amount(answer) and sum(map(is_amount, found)) < 2:
                other = (*found[:step], NUMBERS[1], *found[step + 1 :])
                found = other if plays(other) else found
        return found

    def search(
        self,
        start: Path,
        attempt: Callable[[Path], Dialogue],
        options: Callable[[Path, Prompt], Sequence[str]],
        is_goal: Callable[[Path, Dialogue], bool],
        repeats: int = 0,
    ) -> Path | None:
        """Depth first. An answer after which a prompt comes back was refused."""
        budget = _MAX_RUNS

        def paths(path: Path) -> Iterator[Path]:
            nonlocal budget
            budget -= 1
            run = attempt(path)
            if is_goal(path, run):
                yield path
                return
            sites = [prompt.site for prompt in run.prompts[len(start) :]]
            if len(sites) - len(set(sites)) > repeats:
                return
            if not self.deepest or len(run.inputs) > len(self.deepest.inputs):
                self.deepest = run
            if not run.is_waiting or len(path) - len(start) >= _MAX_STEPS:
                return
            led_to = set()
            for answer in options(path, run.prompts[-1]):
                if budget <= 0:
                    return
                # Answers that a prompt cannot tell apart, as for a name, are tried twice at most.
                child = attempt((*path, answer))
                outcome = (
                    child.is_waiting and child.prompts[-1].site,
                    is_amount(answer) and answer,
                )
                if not child.is_waiting or outcome not in led_to or is_goal((*path, answer), child):
                    led_to.add(outcome)
                    yield from paths((*path, answer))
                else:
                    budget -= 1

        return next(paths(start), None)


def first_difference(first: Dialogue, second: Dialogue) -> int | None:
    """The first step at which two runs print different things, or end differently."""
    for step, (one, other) in enumerate(zip(first.outputs, second.outputs, strict=False)):
        if one != other:
            return step
    same_end = len(first.outputs) == len(second.outputs) and first.is_broken == second.is_broken
    same_end = same_end and first.sites[-1:] == second.sites[-1:]
    return None if same_end else min(len(first.outputs), len(second.outputs)) - 1


def _differ_at(step: int, first: Dialogue, second: Dialogue, or_earlier: bool) -> bool:
    """They differ earlier too where a program lets the draw slip before the bet."""
    last, other = first.outputs[step:], second.outputs[step:]
    if or_earlier and last and other and last != other:
        return True
    return first_difference(first, second) == step
