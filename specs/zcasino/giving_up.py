"""The verdict on a program in which no round could be played."""

import re
from typing import NoReturn

from graders import Dialogue, Trial, numbers_in, require_sound
from graders.toolkit import has_seen_everything

from .answers import is_amount
from .exploring import Scout

_OWN_FAULTS = ("TypeError", "NameError", "UnboundLocalError", "AttributeError", "ZeroDivisionError")


def furthest(scout: Scout) -> list[Dialogue]:
    """The attempts that met the most questions and draws, the shortest first."""

    def depth(run: Dialogue) -> int:
        answered = run.prompts[: len(run.inputs)]
        return len({prompt.site for prompt in answered} | {draw.site for draw in run.draws})

    deepest = max(map(depth, scout.attempts.values()))
    runs = [run for run in scout.attempts.values() if depth(run) == deepest]
    return sorted(runs, key=lambda run: len(run.inputs))


def give_up(trial: Trial, scout: Scout) -> NoReturn:
    runs = furthest(scout)
    run = runs[0]
    if _error(run) in ("ModuleNotFoundError", "FileNotFoundError"):
        trial.undecided(trial.say("cannot-run"), run)
    if not run.sites:
        require_sound(trial, run)
        trial.fail(trial.say("asks-nothing"), run)
    # A crash on a plain number is the program's, unless it was not what the program asked for.
    numeric = [run for run in runs if run.inputs and is_amount(run.inputs[-1])]
    if numeric and _error(numeric[0]) in _OWN_FAULTS:
        require_sound(trial, numeric[0])
    is_whole = has_seen_everything(trial, scout.attempts.values())
    if is_whole and len({_computed(run) for run in numeric if not run.is_broken}) == 1:
        trial.fail(trial.say("plays-nothing"), numeric[0])
    trial.undecided(trial.say("no-round" if run.draws else "no-draw"), run)


def _error(run: Dialogue) -> str:
    error = getattr(run.ending, "error", None)
    return error.kind if error else ""


def _computed(run: Dialogue) -> tuple[object, ...]:
    """The last output, without what merely repeats an answer."""
    typed = set(map(float, filter(str.isdecimal, run.inputs)))
    numbers = {number.value for number in numbers_in(run.outputs[-1])}
    earlier = {number.value for number in numbers_in(run.outputs[0])}
    return re.sub(r"[\d.]+", "", run.outputs[-1]), *sorted(numbers - typed - earlier)
