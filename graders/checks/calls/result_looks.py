"""Objects of the classes that methods are declared to return, from which to learn what to observe."""

import re
from collections.abc import Iterable, Iterator

from graders.checks.calls.inputs import Inputs
from graders.checks.calls.reference import Reference
from graders.course.calls import CONSTRUCTOR
from graders.languages.routines import reached
from graders.values import Made

_EACH = 6


def makers(reference: Reference, names: Iterable[str]) -> list[tuple[str, Made]]:
    """For `natures.looks_for`. None unless one of these routines gives an object of the program's."""
    routines = reference.routines
    kinds = {key.partition(".")[0] for key in routines if "." in key}
    own = [routines[name] for name in names if name in routines]
    results = {word for r in own for one in r.overloads for word in re.findall(r"\w+", one.result)}
    if kinds.isdisjoint(results):
        return []
    # The result may be of a subclass, or hold other objects.
    built = (one.name for routine in own for one in reached(routines, routine.name))
    wanted = results | {name.partition(".")[0] for name in built if name.endswith(CONSTRUCTOR)}
    return [(kind, made) for kind in sorted(kinds & wanted) for made in _objects(reference, kind)]


def _objects(reference: Reference, kind: str) -> Iterator[Made]:
    constructor = reference.routines.get(f"{kind}.{CONSTRUCTOR}")
    if not (constructor and constructor.is_public):
        return
    for sighting in (s for example in reference.examples for s in example.sightings):
        if sighting.call.name == constructor.name and sighting.can_be_repeated:
            yield Made(kind, sighting.call.arguments)
    for overload in (one for one in constructor.overloads if one.is_public):
        yield from Inputs(kind, overload.parameters, (), constants=()).smallest(_EACH)
