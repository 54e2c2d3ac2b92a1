"""Functions that remember earlier calls, as those that fill and read one global table do."""

from msgspec import structs

from graders.checks.calls import requests, scripts
from graders.checks.calls.examples import Observed, Sighting
from graders.languages.routines import Routines, draws_at_random
from graders.running.program import Program
from graders.values import steps


def with_history_noted(solution: Program, routines: Routines, example: Observed) -> Observed:
    """Its calls are made in turn, and then each in a fresh load, to see which ones differ."""
    own = [one for one in example.sightings if _is_of_a_function(one, routines)]
    if len(own) < 2:
        return example
    lines = [steps.encode(steps.Step(sighting.call)) for sighting in own]
    in_turn, *alone = requests.perform(solution, [lines, *([line] for line in lines)])
    dependent = {
        sighting.call.name
        for sighting, first, [second] in zip(own, in_turn, alone, strict=False)
        if scripts.outcome(first) != scripts.outcome(second)
    }
    noted = [structs.replace(s, needs_history=s.call.name in dependent) for s in example.sightings]
    return structs.replace(example, sightings=noted)


def _is_of_a_function(sighting: Sighting, routines: Routines) -> bool:
    name = sighting.call.name
    is_plain = name in routines and "." not in name and not sighting.is_nested
    return is_plain and sighting.can_be_repeated and not draws_at_random(routines, name)
