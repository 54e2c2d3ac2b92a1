"""Finds, by trial and error, the answers that take a program somewhere, or out."""

from collections.abc import Callable, Collection, Iterator, Sequence

from graders.running.dialogue import Dialogue, Prompt
from graders.toolkit.answers import guesses

Path = tuple[str, ...]
"""Everything typed since the program started."""
Attempt = Callable[[Path], Dialogue]
"""Runs the program on these answers, with the same chance each time. It should cache its runs."""

_MAX_STEPS = 9
_MAX_RUNS = 120
_MAX_FAREWELLS = 3


def answering(inputs: Sequence[str]) -> Callable[[Prompt], str | None]:
    """For `converse`: types these in turn, and then stops."""
    return lambda prompt: inputs[prompt.step] if prompt.step < len(inputs) else None


def retyped(path: Path, step: int, answer: str) -> Path:
    """With one answer changed."""
    return (*path[:step], answer, *path[step + 1 :])


def furthest(runs: Collection[Dialogue]) -> list[Dialogue]:
    """Those that met the most questions and draws, the shortest first."""

    def depth(run: Dialogue) -> int:
        answered = run.prompts[: len(run.inputs)]
        return len({prompt.site for prompt in answered} | {draw.site for draw in run.draws})

    deepest = max(map(depth, runs))
    return sorted((run for run in runs if depth(run) == deepest), key=lambda run: len(run.inputs))


def first_difference(first: Dialogue, second: Dialogue) -> int | None:
    """The first step at which two runs print different things, or end differently."""
    for step, (one, other) in enumerate(zip(first.outputs, second.outputs, strict=False)):
        if one != other:
            return step
    same_end = len(first.outputs) == len(second.outputs) and first.is_broken == second.is_broken
    same_end = same_end and first.sites[-1:] == second.sites[-1:]
    return None if same_end else min(len(first.outputs), len(second.outputs)) - 1


class Explorer:
    """Wording only decides what is tried first; an experiment decides what it means."""

    def __init__(
        self,
        attempt: Attempt,
        options: Callable[[Path, Prompt], Sequence[str]] = lambda _, prompt: guesses(prompt),
        matters: Callable[[str], bool] = lambda _: False,
    ) -> None:
        """`options` lists what to try at a prompt.

        Of the answers that lead to the same next prompt, as any name does, only the first is
        followed further, unless its value `matters` later on.
        """
        self._attempt, self._options, self._matters = attempt, options, matters

    def search(
        self, start: Path, is_goal: Callable[[Path, Dialogue], bool], repeats: int = 0
    ) -> Path | None:
        """Depth first from `start`. An answer after which a prompt comes back was refused.

        `repeats` allows that so many times, for a program that asks several things from one line.
        """
        budget = _MAX_RUNS

        def paths(path: Path) -> Iterator[Path]:
            nonlocal budget
            budget -= 1
            run = self._attempt(path)
            if is_goal(path, run):
                yield path
                return
            sites = [prompt.site for prompt in run.prompts[len(start) :]]
            if len(sites) - len(set(sites)) > repeats:
                return
            if not run.is_waiting or len(path) - len(start) >= _MAX_STEPS:
                return
            led_to = set()
            for answer in self._options(path, run.prompts[-1]):
                if budget <= 0:
                    return
                child = self._attempt((*path, answer))
                outcome = (
                    child.is_waiting and child.prompts[-1].site,
                    self._matters(answer) and answer,
                )
                if not child.is_waiting or outcome not in led_to or is_goal((*path, answer), child):
                    led_to.add(outcome)
                    yield from paths((*path, answer))
                else:
                    budget -= 1

        return next(paths(start), None)

    def follow_ups(self, run: Dialogue) -> list[Dialogue]:
        """The run after each answer to its last question, and after any "press Enter"."""

        def answered(path: Path) -> Dialogue:
            after = self._attempt(path)
            is_new = after.is_waiting and after.sites[-1] not in after.sites[:-1]
            return (
                paused if is_new and not (paused := self._attempt((*path, ""))).is_broken else after
            )

        start = tuple(run.inputs)
        return [answered((*start, answer)) for answer in self._options(start, run.prompts[-1])]

    def way_out(self, start: Path) -> Path | None:
        """The answers that end the program from here, without going back to an earlier prompt.

        It declines a replay, leaves a menu, and presses Enter at a last pause.
        """
        run = self._attempt(start)
        if not run.is_waiting:
            return start if run.has_exited else None
        for answer in self._options(start, run.prompts[-1]):
            path = (*start, answer)
            for _ in range(_MAX_FAREWELLS):
                after = self._attempt(path)
                if after.has_exited:
                    return path
                if not after.is_waiting or after.sites[-1] in after.sites[:-1]:
                    break
                path = (*path, "")
        return None


def without_needless(path: Path, works: Callable[[Path], bool]) -> Path:
    """Drops each answer that was only refused, and then asked again elsewhere."""
    for step in reversed(range(len(path))):
        if works(shorter := path[:step] + path[step + 1 :]):
            path = shorter
    return path
