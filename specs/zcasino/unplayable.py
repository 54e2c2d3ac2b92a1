"""The verdict on a program in which no round could be played."""

import re
from typing import NoReturn

from graders import Dialogue, Trial, numbers_in, require_sound
from graders.toolkit import furthest, has_seen_everything
from graders.toolkit.bets.game import is_amount
from graders.toolkit.bets.scout import Scout

_OWN_FAULTS = ("TypeError", "NameError", "UnboundLocalError", "AttributeError", "ZeroDivisionError")


def give_up(trial: Trial, scout: Scout) -> NoReturn:
    runs = furthest(scout.attempts.values())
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
    sound = [run for run in numeric if not run.is_broken]
    accepted = [run for run in sound if run.has_exited or run.sites[-2:-1] != run.sites[-1:]]
    firsts = [run for run in accepted if len(run.inputs) == len(accepted[0].inputs)]
    if is_whole and len(set(map(_computed, firsts or sound))) == 1:
        trial.fail(trial.say("plays-nothing"), numeric[0])
    if refusals := _refuses_every_number(trial, scout, run):
        trial.fail(trial.say("refuses-every-number"), refusals)
    trial.undecided(trial.say("no-round" if run.draws else "no-draw"), run)


def _refuses_every_number(trial: Trial, scout: Scout, run: Dialogue) -> Dialogue | None:
    """The furthest question asks for a number from 0 to 49, and comes back after each of them."""
    asked = run.prompts[-1]
    sources = map(trial.student.language.outline, trial.student.submission.used_sources().values())
    if not (run.is_waiting and scout.game.asks_number(asked)):
        return None
    # It may want several things on one line.
    if any({"split", "re", "eval", "partition"} & outline.names for outline in sources):
        return None
    start, pockets = tuple(run.inputs[: asked.step]), tuple(map(str, scout.game.pockets))
    tries = scout.run((*start, *pockets), 0)
    sites = {prompt.site for prompt in tries.prompts[asked.step :]}
    if tries.is_waiting and not tries.draws and sites == {asked.site}:
        return scout.run((*start, "12", "7"), 0)
    return None


def _error(run: Dialogue) -> str:
    error = getattr(run.ending, "error", None)
    return error.kind if error else ""


def _computed(run: Dialogue) -> tuple[object, ...]:
    """The last output, without what merely repeats an answer."""
    typed = set(map(float, filter(str.isdecimal, run.inputs)))
    numbers = {number.value for number in numbers_in(run.outputs[-1])}
    earlier = {number.value for number in numbers_in(run.outputs[0])}
    return re.sub(r"[\d.]+", "", run.outputs[-1]), *sorted(numbers - typed - earlier)
